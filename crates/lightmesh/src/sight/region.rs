use std::mem::take;

use super::ring;
use super::ring::Sector;
use super::spans::Span;
use super::staleness::Stamp;
use super::view::ViewScratch;
use crate::base::{IntoPoint, OccluderId, Point};
use crate::geometry::{Grid, GridPoint, Segment};

/// What ends a wedge of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Stop {
    /// From right to left, with the eye at zero. It spans the wedge, and may reach past it.
    pub wall: Segment,
    /// One of the reserved ids if there is no wall.
    pub owner: OccluderId,
}

impl Stop {
    /// One of the ends that have no wall.
    #[inline]
    pub fn bare(owner: OccluderId) -> Self {
        Self { wall: Segment::default(), owner }
    }

    /// Whether the wedge ends at the eye itself.
    #[inline]
    pub fn is_dark(self) -> bool {
        self.owner.index >= OccluderId::SOLID.index
    }
}

/// A sector of less than half a turn, and what ends it.
pub(crate) type Wedge = Sector<Stop>;

impl Wedge {
    /// The wedge as plain words.
    #[inline(always)]
    pub fn to_words(self) -> [u32; 8] {
        let Self { ray, end: Stop { wall: Segment { from, to }, owner } } = self;
        let [a, b, c, d, e, f] = [ray.x, ray.y, from.x, from.y, to.x, to.y].map(|it| it as u32);
        [a, b, c, d, e, f, owner.index, owner.generation]
    }
}

/// Whether an eye could look at all, and if not, why its region is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The eye stands in free space.
    #[default]
    Ok,
    /// The eye is inside a solid, or off every floor.
    InsideSolid,
    /// The eye is outside the scene's bounds.
    OutsideBounds,
}

impl Status {
    /// The name that files use: `ok`, `inside_solid` or `outside_bounds`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::InsideSolid => "inside_solid",
            Self::OutsideBounds => "outside_bounds",
        }
    }
}

/// All that one eye sees: a closed area round it. It is star-shaped, unless the eye has a
/// [target height](crate::Eye::target_height) and there is dead ground.
///
/// Area, perimeter and containment are those of the true arcs; only outlines and meshes are
/// flattened. A region owns its data and its scratch space, so refilling one with
/// [`Scene::view_into`](crate::Scene::view_into) allocates nothing once it is warm.
#[derive(Debug, Default)]
pub struct Region {
    pub(crate) status: Status,
    pub(crate) is_approximate: bool,
    pub(crate) stamp: Stamp,
    pub(crate) eye: Point,
    pub(super) range: Option<f64>,
    pub(super) facing: f64,
    pub(super) fov: f64,
    pub(super) arc_tolerance: Option<f64>,
    /// The scene's grid, with the eye at zero.
    pub(crate) grid: Grid,
    /// The contact tolerance in grid units.
    pub(crate) tolerance: i32,
    /// Counter-clockwise round the whole turn, or none.
    pub(crate) wedges: Vec<Wedge>,
    /// Whether the wedges are only its hull, and it holds just the spans. Those are in the order
    /// of their first directions.
    pub(super) is_cut: bool,
    pub(super) spans: Vec<Span>,
    pub(crate) scratch: ViewScratch,
}

impl Clone for Region {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Keeps this region's memory.
    fn clone_from(&mut self, source: &Self) {
        let (mut wedges, scratch) = (take(&mut self.wedges), take(&mut self.scratch));
        wedges.clone_from(&source.wedges);
        let mut spans = take(&mut self.spans);
        spans.clone_from(&source.spans);
        *self = Self { wedges, spans, scratch, stamp: source.stamp.clone(), ..*source };
    }
}

impl Region {
    /// Whether the eye could look at all.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Where the eye stands, on the scene's grid.
    pub fn eye(&self) -> Point {
        self.eye
    }

    /// How far the eye sees, if it has a range.
    pub fn range(&self) -> Option<f64> {
        self.range
    }

    /// Whether it was joined up from a finite number of rays, and so may cut corners.
    pub fn is_approximate(&self) -> bool {
        self.is_approximate
    }

    /// Whether nothing is seen.
    pub fn is_empty(&self) -> bool {
        self.wedges.is_empty() || (self.is_cut && self.spans.is_empty())
    }

    /// Whether `point` is seen, the region's edge included. Takes O(log n) for n edges.
    pub fn contains(&self, point: impl IntoPoint) -> bool {
        let point = point.into_point();
        self.judge(point, |wall, grid_point| {
            wall.side(grid_point) >= 0 || wall.is_near(grid_point, self.tolerance)
        }) && (!self.is_cut || self.spans_hold(self.grid.to_units(point)))
    }

    /// As [`Self::contains`], or `None` if the point may be on the wall that ends the view there,
    /// or the line to it runs along that wall, or only a span could tell.
    pub(super) fn contains_clearly(&self, point: Point) -> Option<bool> {
        let mut is_clear = true;
        let contains = self.judge(point, |wall, grid_point| {
            is_clear &= !wall.is_in_line_with(grid_point, 2 * self.tolerance)
                && !wall.runs_along(Segment::new(GridPoint::ZERO, grid_point));
            wall.side(grid_point) >= 0
        });
        (is_clear && !(contains && self.is_cut)).then_some(contains)
    }

    #[inline]
    fn judge(&self, point: Point, mut is_before: impl FnMut(Segment, GridPoint) -> bool) -> bool {
        let offset = self.grid.to_units(point);
        if self.wedges.is_empty() || !is_in_range(offset, self.range_in_units()) {
            return false;
        }
        if offset == Point::ZERO {
            return true;
        }
        let is_on_grid = offset.magnitude() <= 2.0 * f64::from(GridPoint::LIMIT);
        let ray = if is_on_grid { GridPoint::nearest(offset) } else { GridPoint::ray(offset) };
        self.stops_along(ray).any(|Stop { wall, owner }| {
            if !owner.is_wall() {
                return owner == OccluderId::OPEN;
            }
            is_on_grid && is_before(wall, ray)
        })
    }

    /// What ends the wedge that holds `ray`, or both wedges that it divides.
    #[inline]
    pub(super) fn stops_along(&self, ray: GridPoint) -> impl Iterator<Item = Stop> {
        let index = ring::find(&self.wedges, ray);
        let before = index.checked_sub(1).unwrap_or(self.wedges.len() - 1);
        let divides = self.wedges[index].ray.cross(ray) == 0;
        [index].into_iter().chain(divides.then_some(before)).map(|index| self.wedges[index].end)
    }

    /// The range in grid units, infinite if there is none.
    #[inline]
    pub(crate) fn range_in_units(&self) -> f64 {
        self.range.map_or(f64::INFINITY, |range| range * self.grid.scale)
    }
}

/// Whether an offset from the eye is in range, both in grid units.
#[inline]
pub(super) fn is_in_range(offset: Point, range: f64) -> bool {
    // Rounding the eye and the point can add up to one and a half grid units.
    offset.length() <= range.min(f64::MAX) + 1.5
}
