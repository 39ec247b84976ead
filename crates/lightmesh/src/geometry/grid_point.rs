//! Exact geometry on the integer grid.
//!
//! Grid points lie within ±2^29, so differences and rays stay within ±2^30 and every cross or dot
//! product fits an `i64` with two bits to spare.

use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};

use crate::base::Point;

/// A grid point, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub(crate) struct GridPoint {
    pub x: i32,
    pub y: i32,
}

impl GridPoint {
    pub const ZERO: Self = Self::new(0, 0);
    /// The largest magnitude of a grid point's coordinates.
    pub const LIMIT: i32 = 1 << 29;
    /// Rays along the axes, counter-clockwise from +x.
    pub const AXES: [Self; 4] = {
        let long = Self::LIMIT;
        [Self::new(long, 0), Self::new(0, long), Self::new(-long, 0), Self::new(0, -long)]
    };

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The grid point nearest to `point`, which must be within ±2^30.
    #[inline]
    pub fn nearest(point: Point) -> Self {
        Self::new(round(point.x) as i32, round(point.y) as i32)
    }

    /// The four grid points that surround `point`.
    pub fn around(point: Point) -> [Self; 4] {
        let least = Self::new(point.x.floor() as i32, point.y.floor() as i32);
        GridBox { min: least, max: least + Self::new(1, 1) }.corners()
    }

    /// A ray along `direction`, which must be finite and not zero, true to 2^-29 radians.
    ///
    /// It is scaled by a power of two, so a direction such as (2, 1) stays exact.
    #[inline]
    pub fn ray(direction: Point) -> Self {
        const EXPONENT: u64 = 0x7ff << 52;
        let power = f64::from_bits(direction.magnitude().to_bits() & EXPONENT);
        Self::nearest(direction / power.max(f64::MIN_POSITIVE) * f64::from(Self::LIMIT))
    }

    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// |x| + |y|: a cheap upper bound of the length.
    #[inline]
    pub fn manhattan(self) -> i64 {
        i64::from(self.x).abs() + i64::from(self.y).abs()
    }

    #[inline]
    pub fn to_point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// Whether the two rays point the same way.
    #[inline]
    pub fn is_along(self, other: Self) -> bool {
        self.cross(other) == 0 && self.dot(other) > 0
    }

    /// Orders two rays by how far each is turned counter-clockwise from this one.
    #[inline]
    pub fn compare_turns(self, a: Self, b: Self) -> Ordering {
        let past_half = |ray: Self| {
            let side = self.cross(ray);
            side < 0 || (side == 0 && self.dot(ray) < 0)
        };
        past_half(a).cmp(&past_half(b)).then(0.cmp(&a.cross(b)))
    }

    /// The position of a grid point along the Z-order curve.
    #[inline]
    pub fn z_order(self) -> u64 {
        let spread = |coordinate: i32| {
            let mut bits = (coordinate + Self::LIMIT) as u64;
            bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
            bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
            bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
            bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
            (bits | bits << 1) & 0x5555_5555_5555_5555
        };
        spread(self.x) | spread(self.y) << 1
    }
}

/// Rounds to the nearest integer, for magnitudes under 2^51.
///
/// Adding 1.5 × 2^52 pushes the fraction out of the mantissa. `f64::round` is a library call on
/// plain x86-64.
#[inline]
pub(super) fn round(value: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    value + SHIFT - SHIFT
}

impl Add for GridPoint {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for GridPoint {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for GridPoint {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// An upright box on the grid, its edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridBox {
    pub min: GridPoint,
    pub max: GridPoint,
}

impl GridBox {
    /// Holds every grid point.
    pub const GRID: Self = Self {
        min: GridPoint::new(-GridPoint::LIMIT, -GridPoint::LIMIT),
        max: GridPoint::new(GridPoint::LIMIT, GridPoint::LIMIT),
    };
    /// Holds nothing, and overlaps nothing.
    pub const EMPTY: Self =
        Self { min: GridPoint::new(i32::MAX, i32::MAX), max: GridPoint::new(i32::MIN, i32::MIN) };

    #[inline]
    pub fn at(grid_point: GridPoint) -> Self {
        Self { min: grid_point, max: grid_point }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: GridPoint::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: GridPoint::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The least box that holds them all.
    #[inline]
    pub fn around(boxes: impl Iterator<Item = Self>) -> Self {
        boxes.fold(Self::EMPTY, Self::union)
    }

    /// The part of this box that is within `margin` of `reach`.
    #[inline]
    pub fn within_reach(self, reach: Self, margin: i32) -> Self {
        let (least, most) = (
            |a: i32, b: i32| a.max(b.saturating_sub(margin)),
            |a: i32, b: i32| a.min(b.saturating_add(margin)),
        );
        Self {
            min: GridPoint::new(least(self.min.x, reach.min.x), least(self.min.y, reach.min.y)),
            max: GridPoint::new(most(self.max.x, reach.max.x), most(self.max.y, reach.max.y)),
        }
    }

    /// The length of the longer side.
    #[inline]
    pub fn width(self) -> u32 {
        self.max.x.abs_diff(self.min.x).max(self.max.y.abs_diff(self.min.y))
    }

    /// Whether it spans a sixteenth of the grid. Many segments that long have boxes that all overlap.
    #[inline]
    pub fn is_long(self) -> bool {
        self.width() >= GridPoint::LIMIT as u32 / 8
    }

    /// The part of this box that a ray from `grid_point` can pass through.
    pub fn ahead_of(self, grid_point: GridPoint, along: GridPoint) -> Self {
        let end = |along: i32, least: i32, here: i32, most: i32| {
            [least, here, most][(along.signum() + 1) as usize]
        };
        let x = end(along.x, self.min.x, grid_point.x, self.max.x);
        Self::at(grid_point)
            .union(Self::at(GridPoint::new(x, end(along.y, self.min.y, grid_point.y, self.max.y))))
    }

    /// This box grown by `margin`, at most 2^30, on every side.
    #[inline]
    pub fn padded(self, margin: i32) -> Self {
        let margin = GridPoint::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(self, grid_point: GridPoint) -> bool {
        self.overlaps(Self::at(grid_point))
    }

    /// A box that holds every grid point within `range` of `center`, with a grid unit or two to spare.
    #[inline]
    pub fn within(range: f64, center: GridPoint) -> Self {
        Self::at(center).padded((range as i32).min(2 * GridPoint::LIMIT - 2) + 2)
    }

    /// This box with `origin` moved to zero.
    #[inline]
    pub fn seen_from(self, origin: GridPoint) -> Self {
        Self { min: self.min - origin, max: self.max - origin }
    }

    /// The corners, counter-clockwise from `min`.
    pub fn corners(self) -> [GridPoint; 4] {
        let Self { min, max } = self;
        [min, GridPoint::new(max.x, min.y), max, GridPoint::new(min.x, max.y)]
    }

    /// The sides, counter-clockwise.
    pub fn sides(self) -> [Segment; 4] {
        let corners = self.corners();
        [0, 1, 2, 3].map(|k| Segment::new(corners[k], corners[(k + 1) % 4]))
    }
}

/// The straight line between two grid points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub(crate) struct Segment {
    pub from: GridPoint,
    pub to: GridPoint,
}

impl Segment {
    #[inline]
    pub const fn new(from: GridPoint, to: GridPoint) -> Self {
        Self { from, to }
    }

    #[inline]
    pub fn along(self) -> GridPoint {
        self.to - self.from
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    /// This segment with `origin` moved to zero.
    #[inline]
    pub fn seen_from(self, origin: GridPoint) -> Self {
        Self::new(self.from - origin, self.to - origin)
    }

    #[inline]
    pub fn middle(self) -> GridPoint {
        GridPoint::new((self.from.x + self.to.x) >> 1, (self.from.y + self.to.y) >> 1)
    }

    #[inline]
    pub fn bounds(self) -> GridBox {
        GridBox::at(self.from).union(GridBox::at(self.to))
    }

    /// Positive when `grid_point` is to the left of the line, zero when on it.
    #[inline]
    pub fn side(self, grid_point: GridPoint) -> i64 {
        self.along().cross(grid_point - self.from)
    }

    /// Whether the ends of `other` lie strictly on opposite sides of this line.
    #[inline]
    pub fn separates(self, other: Self) -> bool {
        self.side(other.from).signum() * self.side(other.to).signum() < 0
    }

    /// Whether the two cross at a point that is an end of neither.
    #[inline]
    pub fn crosses(self, other: Self) -> bool {
        self.separates(other) && other.separates(self)
    }

    /// Whether the line comes within `margin` of the box; it may err toward yes.
    #[inline]
    pub fn line_nears(self, area: GridBox, margin: i32) -> bool {
        let along = self.along();
        let (size, diagonal) = (area.max - area.min, Self::new(area.min, area.max));
        let reach = GridPoint::new(along.y.abs(), along.x.abs()).dot(size) / 2;
        self.side(diagonal.middle()).abs() <= reach + along.manhattan() * i64::from(margin + 1)
    }

    /// The point of this segment nearest to `grid_point`.
    #[inline]
    pub fn nearest_to(self, grid_point: GridPoint) -> Point {
        let along = self.along();
        let (done, whole) = (along.dot(grid_point - self.from), along.dot(along));
        let share = if done <= 0 { 0.0 } else { (done as f64 / whole as f64).min(1.0) };
        self.from.to_point() + along.to_point() * share
    }

    /// Whether all of this segment is at least `distance` from the origin.
    #[inline]
    pub fn is_beyond(self, distance: f64) -> bool {
        let (from, to) = (self.from.to_point(), self.to.to_point());
        let (along, limit) = (to - from, distance * distance);
        let passes_by = (from.dot(along) < 0.0) & (to.dot(along) > 0.0);
        let cuts_circle = from.cross(to) * from.cross(to) < limit * along.dot(along);
        !((from.dot(from) < limit) | (to.dot(to) < limit) | (passes_by & cuts_circle))
    }

    /// Whether `grid_point` is at most `distance` from this segment.
    #[inline]
    pub fn is_near(self, grid_point: GridPoint, distance: i32) -> bool {
        let (along, distance) = (self.along(), i64::from(distance));
        let side = self.side(grid_point);
        if side.abs() > along.manhattan() * distance {
            return false;
        }
        let is_near_end =
            |end: GridPoint| (grid_point - end).dot(grid_point - end) <= distance * distance;
        let (done, whole) = (along.dot(grid_point - self.from), along.dot(along));
        if done <= 0 || done >= whole {
            return is_near_end(self.from) || is_near_end(self.to);
        }
        i128::from(side).pow(2) <= i128::from(distance * distance) * i128::from(whole)
    }
}
