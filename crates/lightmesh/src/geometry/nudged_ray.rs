//! Rays that never tie: each leans a hair to one side, so it passes through no grid point.

use std::cmp::Ordering;

use super::grid_point::{GridPoint, Segment};
use crate::base::Point;

/// A direction from the origin, turned by a hair.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NudgedRay {
    pub along: GridPoint,
    pub leans_right: bool,
}

impl NudgedRay {
    #[inline]
    pub fn left_of(along: GridPoint) -> Self {
        Self { along, leans_right: false }
    }

    #[inline]
    pub fn right_of(along: GridPoint) -> Self {
        Self { along, leans_right: true }
    }

    /// Whether a corner that is not straight behind lies to the left.
    #[inline]
    pub fn has_on_left(self, corner: GridPoint) -> bool {
        self.along.cross(corner) + i64::from(self.leans_right) > 0
    }

    /// Whether it crosses an edge that has the origin on its left.
    #[inline]
    pub fn crosses(self, edge: Segment) -> bool {
        !self.has_on_left(edge.from) & self.has_on_left(edge.to)
    }

    /// What any edge adds to the winding number of the point just beside the origin on this ray.
    #[inline]
    pub fn winding(self, edge: Segment) -> i32 {
        match edge.facing() {
            Some((facing, side)) if self.crosses(facing) => [1, -1][side],
            _ => 0,
        }
    }

    /// Orders two edges that it crosses, nearest first.
    #[inline]
    pub fn compare_depths(self, a: Segment, b: Segment) -> Ordering {
        let aside = GridPoint::new(-self.along.y, self.along.x);
        let aside = if self.leans_right { -aside } else { aside };
        a.compare_depths(b, self.along).then_with(|| a.compare_depths(b, aside))
    }
}

impl Segment {
    /// This segment with the origin on its left, and the side (0 left, 1 right) that the origin
    /// was on. `None` if it is seen edge-on.
    #[inline]
    pub fn facing(self) -> Option<(Self, usize)> {
        match self.from.cross(self.to).cmp(&0) {
            Ordering::Greater => Some((self, 0)),
            Ordering::Less => Some((self.reversed(), 1)),
            Ordering::Equal => None,
        }
    }

    /// Orders two facing segments by where `ray` meets their lines, nearest first.
    #[inline]
    pub fn compare_depths(self, other: Self, ray: GridPoint) -> Ordering {
        let depth =
            |a: Self, b: Self| i128::from(a.from.cross(a.to)) * i128::from(ray.cross(b.along()));
        depth(self, other).cmp(&depth(other, self))
    }

    /// The direction in which two facing segments cross, true to 2^-29 radians.
    pub fn ray_to_crossing(self, other: Self) -> GridPoint {
        let (own, others) = (self.from.cross(self.to), other.from.cross(other.to));
        let blend = |a: i32, b: i32| {
            (i128::from(others) * i128::from(a) - i128::from(own) * i128::from(b)) as f64
        };
        let (a, b) = (self.along(), other.along());
        let ray = GridPoint::ray(Point::new(blend(a.x, b.x), blend(a.y, b.y)));
        let ray = if a.cross(b) > 0 { ray } else { -ray };
        // Rounded the wrong way, it would follow a wall that it grazes far behind the other.
        let steepness = |along: GridPoint| ray.cross(along) as f64 / along.to_point().length();
        let (grazed, steep) =
            if steepness(a) < steepness(b) { (self, other) } else { (other, self) };
        if grazed.compare_depths(steep, ray).is_le() {
            return ray;
        }
        let left = GridPoint::new(-ray.y.signum(), ray.x.signum());
        if grazed.along().cross(steep.along()) > 0 { ray - left } else { ray + left }
    }

    /// Whether `grid_point` is within about `distance` of this segment's line; it may err toward yes.
    #[inline]
    pub fn is_in_line_with(self, grid_point: GridPoint, distance: i32) -> bool {
        self.side(grid_point).abs() <= self.along().manhattan() * i64::from(distance)
    }

    /// Whether an eye at `grid_point` stands on this wall. Where a shallow crossing cuts the wall next to
    /// the eye, rounding may put the cut many grid units away, and the piece past it must count too.
    #[inline]
    pub fn is_underfoot(self, grid_point: GridPoint, tolerance: i32) -> bool {
        self.is_near(grid_point, tolerance)
            || (self.is_in_line_with(grid_point, 1) && self.is_near(grid_point, 1 << 16))
    }

    /// Whether the shorter of the two lies along the longer, but for rounding.
    pub fn runs_along(self, other: Self) -> bool {
        let is_longer = self.along().manhattan() > other.along().manhattan();
        let (long, short) = if is_longer { (self, other) } else { (other, self) };
        long.is_in_line_with(short.from, 1) && long.is_in_line_with(short.to, 1)
    }
}

impl GridPoint {
    /// A number that never falls as a ray turns counter-clockwise from -y round to -y again.
    /// Rays that point the same way get the same number.
    #[inline]
    pub fn bearing(self) -> u32 {
        let slope = f64::from(self.y) / self.manhattan() as f64;
        let is_right = self.x > 0 || (self.x == 0 && self.y < 0);
        let quarters = if is_right { 1.0 + slope } else { 3.0 - slope };
        (quarters * f64::from(1 << 30)) as u32
    }
}
