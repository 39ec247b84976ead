use crate::base::{IntoPoint, Point};

/// An affine map: any mix of moving, turning, scaling, flipping and shearing.
///
/// ```
/// use lightmesh::{Point, Transform};
/// let doubled_then_moved = Transform::IDENTITY.scaled([2, 2]).translated([10, 0]);
/// assert_eq!(doubled_then_moved.apply([1, 1]), Point::new(12.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Transform {
    /// Where the direction (1, 0) goes.
    pub x_axis: Point,
    /// Where the direction (0, 1) goes.
    pub y_axis: Point,
    /// Where the origin goes.
    pub translation: Point,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self {
        x_axis: Point::new(1.0, 0.0),
        y_axis: Point::new(0.0, 1.0),
        translation: Point::ZERO,
    };

    /// Moves the origin to `position`.
    #[inline]
    pub fn at(position: impl IntoPoint) -> Self {
        Self { translation: position.into_point(), ..Self::IDENTITY }
    }

    /// Turns about the origin by `angle` radians, then moves the origin to `position`.
    pub fn pose(position: impl IntoPoint, angle: f64) -> Self {
        let x_axis = Point::from_angle(angle);
        Self { x_axis, y_axis: x_axis.left(), translation: position.into_point() }
    }

    /// This map, then a move by `offset`.
    pub fn translated(self, offset: impl IntoPoint) -> Self {
        self.then(Self::at(offset))
    }

    /// This map, then a turn about the origin by `angle` radians.
    pub fn rotated(self, angle: f64) -> Self {
        self.then(Self::pose(Point::ZERO, angle))
    }

    /// This map, then a stretch along each axis. A negative factor flips.
    pub fn scaled(self, factors: impl IntoPoint) -> Self {
        let Point { x, y } = factors.into_point();
        self.then(Self { x_axis: Point::new(x, 0.0), y_axis: Point::new(0.0, y), ..Self::IDENTITY })
    }

    /// This map, then `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.apply_to_direction(self.x_axis),
            y_axis: next.apply_to_direction(self.y_axis),
            translation: next.apply(self.translation),
        }
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: impl IntoPoint) -> Point {
        self.apply_to_direction(point.into_point()) + self.translation
    }

    #[inline]
    pub(crate) fn apply_to_direction(&self, direction: Point) -> Point {
        self.x_axis * direction.x + self.y_axis * direction.y
    }

    /// Whether the map swaps left and right.
    #[inline]
    pub(crate) fn flips(&self) -> bool {
        self.x_axis.cross(self.y_axis) < 0.0
    }
}
