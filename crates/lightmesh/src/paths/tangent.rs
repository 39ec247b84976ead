//! The legs of a disc's paths: lines that touch the circles round corners.

use std::f64::consts::TAU;

use crate::base::Point;

/// An angle from +x toward +y in 2^-32 turns, so that sums wrap round by themselves.
pub(super) type Angle = u32;

pub(super) const QUARTER_TURN: Angle = 1 << 30;
pub(super) const HALF_TURN: Angle = 1 << 31;
pub(super) const RADIANS: f64 = TAU / (1_u64 << 32) as f64;

/// Rounding can make a path that runs straight past a corner turn away from it by this much.
pub(super) const WOBBLE: Angle = 2;

pub(super) fn angle_of(direction: Point) -> Angle {
    (libm::atan2(direction.y, direction.x) / RADIANS + 0.5).floor() as i64 as Angle
}

pub(super) fn direction_of(angle: Angle) -> Point {
    Point::from_angle(f64::from(angle) * RADIANS)
}

/// The way that a path bends round a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bend {
    /// Counter-clockwise, with the corner on its left.
    Left,
    Right,
}

impl Bend {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// How the same path bends when it is walked backward.
    #[inline]
    pub fn reversed(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// How far to a path's left the corner lies.
    #[inline]
    pub fn offset(self, radius: f64) -> f64 {
        if self == Self::Left { radius } else { -radius }
    }

    /// An angle that is measured this way round, from one that is counter-clockwise, or the reverse.
    #[inline]
    pub fn signed(self, angle: Angle) -> Angle {
        if self == Self::Left { angle } else { angle.wrapping_neg() }
    }

    /// The direction from the corner to a path that passes it with this heading.
    #[inline]
    pub fn normal(self, heading: Angle) -> Angle {
        heading.wrapping_sub(self.signed(QUARTER_TURN))
    }

    /// How far it turns from one angle to another, plus [`WOBBLE`].
    #[inline]
    pub fn turn(self, from: Angle, to: Angle) -> Angle {
        self.signed(to.wrapping_sub(from)).wrapping_add(WOBBLE)
    }
}

/// A straight part of a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub from: Point,
    pub to: Point,
    /// A unit vector.
    pub heading: Point,
}

impl Leg {
    /// The leg that has each of two points at an offset to its left; an end of the path has none.
    /// An end that is inside the other's circle is joined to the nearest point of that circle.
    #[inline]
    pub fn between((a, a_offset): (Point, f64), (b, b_offset): (Point, f64)) -> Option<Self> {
        let (along, shift) = (b - a, b_offset - a_offset);
        let (whole, are_circles) = (along.dot(along), a_offset != 0.0 && b_offset != 0.0);
        let heading = match whole - shift * shift {
            _ if whole == 0.0 => return None,
            ahead if ahead >= 0.0 => (along * ahead.sqrt() - along.left() * shift) / whole,
            _ if are_circles => return None,
            _ => along.left() * (-shift.signum() / whole.sqrt()),
        };
        Some(Self {
            from: a - heading.left() * a_offset,
            to: b - heading.left() * b_offset,
            heading,
        })
    }

    #[inline]
    pub fn length(self) -> f64 {
        (self.to - self.from).length()
    }
}
