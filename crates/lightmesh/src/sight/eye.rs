use std::f64::consts::TAU;

use smallvec::SmallVec;

use super::region::is_in_range;
use crate::base::{BadValue, IntoPoint, OccluderId, Point};
use crate::geometry::{GridPoint, NudgedRay};
use crate::scene::{Channels, Filter};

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
    pub position: Point,
    /// How far it sees, if not as far as the bounds.
    pub range: Option<f64>,
    /// The direction in which it looks, in radians.
    pub facing: f64,
    /// The whole width of its cone in radians. A full turn or more sees all round.
    pub fov: f64,
    /// How high above the ground it is. A region is the level slice at this height.
    pub height: f64,
    /// It is stopped by walls that block any of these.
    pub channels: Channels,
    /// How far the chords of an outline or a mesh may lie inside the arcs that they stand for.
    /// The default is 1/2000 of the range.
    pub arc_tolerance: Option<f64>,
    mount: Option<Point>,
    ignored: SmallVec<[OccluderId; 2]>,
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
        Self {
            position: position.into_point(),
            range: None,
            facing: 0.0,
            fov: TAU,
            height: 0.0,
            channels: Channels::SIGHT,
            arc_tolerance: None,
            mount: None,
            ignored: SmallVec::new(),
        }
    }

    /// Sees no farther than `range`.
    #[inline]
    pub fn range(self, range: f64) -> Self {
        Self { range: Some(range), ..self }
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
        BadValue::check_point("the eye", self.position)?;
        BadValue::check_length("the range", self.range.unwrap_or(0.0))?;
        BadValue::check_length("the arc tolerance", self.arc_tolerance.unwrap_or(0.0))?;
        BadValue::check_length("the eye's height", self.height)?;
        BadValue::check_angle("the facing", self.facing)?;
        BadValue::check(self.fov >= 0.0, "the field of view", self.fov, "0 or more")?;
        self.mount.map_or(Ok(()), |mount| BadValue::check_direction("the mounting", mount))
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter<'_> {
        Filter { channels: self.channels, ignored: &self.ignored, height: self.height }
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
