use std::f64::consts::TAU;

use smallvec::SmallVec;

use super::region::is_in_range;
use crate::base::{BadValue, FieldValue, IntoPoint, OccluderId, Point, Record, Rect, Unit, record};
use crate::geometry::{GridPoint, NudgedRay};
use crate::scene::{Channels, Filter, Strictness};

record! {
    /// Where a view is taken from, and what limits it. Any point converts into an eye that sees all
    /// round.
    ///
    /// ```
    /// use lightmesh::Eye;
    /// let guard = Eye::at([3.0, 4.0]).range(12.0).cone(90_f64.to_radians(), 60_f64.to_radians());
    /// assert_eq!(guard.range, Some(12.0));
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Eye {
        /// Where it stands.
        pub position: Point [Plain, "the eye", required] = Point::ZERO,
        /// How far it sees, if not as far as the bounds.
        pub range: Option<f64> [Length, "the range"] = None,
        /// The direction in which it looks, in radians.
        pub facing: f64 [Angle, "the facing"] = 0.0,
        /// The whole width of its cone in radians. A full turn or more sees all round.
        pub fov: f64 [Spread, "the field of view"] = TAU,
        /// How high above the ground it is.
        pub height: f64 [Length, "the eye's height"] = 0.0,
        /// It is stopped by walls that block any of these.
        pub channels: Channels [Plain, "the channels"] = Channels::SIGHT,
        /// How far the chords of an outline or a mesh may lie inside the arcs that they stand for.
        /// The default is 1/2000 of the range.
        pub arc_tolerance: Option<f64> [Length, "the arc tolerance"] = None,
        /// Where it stands on a thin wall, a direction toward the only side that it sees.
        mount: Option<Point> [Direction, "the mounting"] = None,
        /// Occluders that it sees through, such as its own body.
        ignored: FewIds [Plain, "the ignored occluders"] = SmallVec::new(),
        /// It sees nothing outside this rectangle, as if the scene had these bounds.
        pub clip: Option<Rect> [Plain, "the clip rectangle"] = None,
        /// How high the things are that it looks for. By default they are level with it. Otherwise its
        /// region lacks the dead ground behind low walls, and may have holes.
        pub target_height: Option<f64> [Length, "the target height"] = None,
    }
}

/// Ids, of which the first two take no allocation.
pub type FewIds = SmallVec<[OccluderId; 2]>;

impl FieldValue for FewIds {}

impl FieldValue for Eye {
    fn check_as(&self, _: &str, _: Unit) -> Result<(), BadValue> {
        self.check()
    }
}

impl<P: IntoPoint> From<P> for Eye {
    #[inline]
    fn from(position: P) -> Self {
        Self::at(position)
    }
}

impl From<&Eye> for Eye {
    #[inline]
    fn from(eye: &Eye) -> Self {
        // Copying even an empty slice is a library call.
        let ignored = if eye.ignored.is_empty() { SmallVec::new() } else { eye.ignored.clone() };
        Self { ignored, ..*eye }
    }
}

/// The directions that a cone admits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cone {
    Full,
    Shut,
    /// Counter-clockwise from the first ray to the second.
    Between(GridPoint, GridPoint),
}

impl Cone {
    #[inline]
    pub fn is_shut(self) -> bool {
        matches!(self, Self::Shut)
    }

    #[inline]
    pub fn admits(self, ray: NudgedRay) -> bool {
        let Self::Between(right, left) = self else { return !self.is_shut() };
        if ray.leans_right {
            !right.is_along(ray.along) && right.compare_turns(ray.along, left).is_le()
        } else {
            right.compare_turns(ray.along, left).is_lt()
        }
    }
}

impl Eye {
    /// An eye that sees all round, on [`Channels::SIGHT`].
    #[inline]
    pub fn at(position: impl IntoPoint) -> Self {
        Self { position: position.into_point(), ..Self::blank() }
    }

    /// Sees no farther than `range`.
    #[inline]
    pub fn range(self, range: f64) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sees nothing outside `area`. In a scene without bounds, it then needs no range.
    pub fn clip(self, area: Rect) -> Self {
        Self { clip: Some(area), ..self }
    }

    /// Looks for things this high above the ground, over and under walls.
    pub fn target_height(self, height: f64) -> Self {
        Self { target_height: Some(height), ..self }
    }

    /// Sees only within a cone `fov` radians wide, centred on the direction `facing`.
    #[inline]
    pub fn cone(self, facing: f64, fov: f64) -> Self {
        Self { facing, fov, ..self }
    }

    /// Looks from `height` above the ground, and so over lower walls.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Is stopped only by walls that block one of `channels`.
    pub fn channels(self, channels: Channels) -> Self {
        Self { channels, ..self }
    }

    /// Sees through this occluder, such as its own body. Call it again for more.
    pub fn ignoring(mut self, id: OccluderId) -> Self {
        self.ignored.push(id);
        self
    }

    /// Where it stands on a thin wall, sees only the side that `direction` points to, as a torch
    /// lights one room.
    pub fn mounted(self, direction: impl IntoPoint) -> Self {
        Self { mount: Some(direction.into_point()), ..self }
    }

    /// Sets [`Self::arc_tolerance`](#structfield.arc_tolerance).
    pub fn arc_tolerance(self, tolerance: f64) -> Self {
        Self { arc_tolerance: Some(tolerance), ..self }
    }

    /// Reports the first bad number.
    #[inline]
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    /// Whether a point is within its clip rectangle, if it has one.
    #[inline]
    pub(crate) fn may_see(&self, point: Point) -> bool {
        self.clip.is_none_or(|clip| clip.contains(point))
    }

    /// Where the world ends for it, in a scene with these bounds. They must share its position.
    pub(crate) fn limits(&self, bounds: Option<Rect>) -> Option<Rect> {
        self.clip.into_iter().chain(bounds).reduce(Rect::intersection)
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter<'_> {
        let (channels, heights) = (self.channels, [self.height; 2]);
        let (source, strictness) = (Some(&self.position), Strictness::ByRules);
        Filter { channels, ignored: &self.ignored, heights, strictness, source, target: None }
    }

    /// The height at which its lines end.
    #[inline]
    pub(crate) fn aim(&self) -> f64 {
        self.target_height.unwrap_or(self.height)
    }

    #[inline]
    pub(crate) fn is_sloped(&self) -> bool {
        self.aim() != self.height
    }

    /// Refuses an eye whose lines are not level, for a method that follows no others.
    pub(crate) fn check_level(&self) -> Result<(), BadValue> {
        let expected = "the eye's own height, except for a scene's own views";
        BadValue::check(!self.is_sloped(), "the target height", self.aim(), expected)
    }

    /// Whether an offset in grid units, `scale` to the unit, is in range.
    #[inline]
    pub(super) fn reaches(&self, offset: Point, scale: f64) -> bool {
        self.range.is_none_or(|range| range > 0.0 && is_in_range(offset, range * scale))
    }

    #[inline]
    pub(crate) fn mount(&self) -> Option<Point> {
        self.mount
    }

    #[inline]
    pub(crate) fn admitted(&self) -> Cone {
        if self.fov >= TAU {
            return Cone::Full;
        }
        // A huge facing would swallow the width.
        let facing = self.facing % TAU;
        let ray = |turn: f64| GridPoint::ray(Point::from_angle(facing + turn));
        let (right, left) = (ray(-self.fov / 2.0), ray(self.fov / 2.0));
        // Rounding can close or swap two rays that all but coincide.
        if self.fov < 1.0 && right.cross(left) <= 0 {
            Cone::Shut
        } else if self.fov > TAU - 1.0 && left.cross(right) <= 0 {
            Cone::Full
        } else {
            Cone::Between(right, left)
        }
    }
}
