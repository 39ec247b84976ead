use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The largest magnitude that a coordinate or a length may have.
pub const MAX_COORDINATE: f64 = 1e15;

/// A position or a direction, in the user's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate. Angles run from +x toward +y.
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` radians, with the same bits on every platform.
    pub fn from_angle(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::new(cos, sin)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies to the left.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// This vector turned a quarter turn to the left.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector turned by the angle of the unit vector `turn`.
    #[inline]
    pub(crate) fn turned(self, turn: Self) -> Self {
        self * turn.x + self.left() * turn.y
    }

    /// The angle from this vector to `other`, from -π to π.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// A stand-in for the angle from +x, with no arc tangent: it grows from 0 to 4 round the turn, by
    /// at most 1 a radian.
    #[inline]
    pub(crate) fn pseudo_angle(self) -> f64 {
        let share = self.x / (self.x.abs() + self.y.abs());
        if self.y >= 0.0 { 1.0 - share } else { 3.0 + share }
    }

    /// The square of the distance to a segment.
    #[inline]
    pub(crate) fn squared_distance_to(self, ends: [Self; 2]) -> f64 {
        let [a, b] = ends.map(|end| end - self);
        let along = b - a;
        let is_beside = (a.dot(along) < 0.0) & (b.dot(along) > 0.0);
        let to_line = a.cross(b) * a.cross(b) / along.dot(along);
        std::hint::select_unpredictable(is_beside, to_line, a.dot(a).min(b.dot(b)))
    }

    /// The larger of the coordinates' magnitudes.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        // One instruction, where `max` takes four to look for NaN.
        if self.x.abs() > self.y.abs() { self.x.abs() } else { self.y.abs() }
    }

    /// Whether both coordinates are finite and within [`MAX_COORDINATE`].
    #[inline]
    pub fn is_usable(self) -> bool {
        self.x.abs() <= MAX_COORDINATE && self.y.abs() <= MAX_COORDINATE
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `Debug` switches to exponents, so 1e300 does not fill the screen.
        write!(f, "({:?}, {:?})", self.x, self.y)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $other:ty, |$a:ident, $b:ident| $x:expr, $y:expr) => {
        impl $name<$other> for Point {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self::new($x, $y)
            }
        }
    };
}
operator!(Add, add, Point, |a, b| a.x + b.x, a.y + b.y);
operator!(Sub, sub, Point, |a, b| a.x - b.x, a.y - b.y);
operator!(Mul, mul, f64, |a, k| a.x * k, a.y * k);
operator!(Div, div, f64, |a, k| a.x / k, a.y / k);

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// Anything that is a pair of coordinates: arrays, tuples, and with their features `glam` and
/// `mint` vectors.
pub trait IntoPoint: Copy {
    /// Whether the coordinates are `f32`. A scene widens its contact tolerance to their precision.
    const IS_F32: bool = false;

    /// The same coordinates as a [`Point`].
    fn into_point(self) -> Point;
}

impl IntoPoint for Point {
    #[inline]
    fn into_point(self) -> Point {
        self
    }
}

impl<P: IntoPoint> IntoPoint for &P {
    const IS_F32: bool = P::IS_F32;

    #[inline]
    fn into_point(self) -> Point {
        (*self).into_point()
    }
}

macro_rules! pairs_of {
    ($number:ty: $($pair:ty),+) => {$(
        impl IntoPoint for $pair {
            const IS_F32: bool = size_of::<$number>() == 4 && 0.5 as $number != 0 as $number;

            #[inline]
            fn into_point(self) -> Point {
                let [x, y] = <[$number; 2]>::from(self);
                Point::new(x.into(), y.into())
            }
        }
    )+};
}
pairs_of!(f64: [f64; 2], (f64, f64));
pairs_of!(f32: [f32; 2], (f32, f32));
pairs_of!(i32: [i32; 2], (i32, i32));
#[cfg(feature = "glam")]
const _: () = {
    pairs_of!(f64: glam::DVec2);
    pairs_of!(f32: glam::Vec2);
    pairs_of!(i32: glam::IVec2);
};
#[cfg(feature = "mint")]
const _: () = {
    pairs_of!(f64: mint::Point2<f64>, mint::Vector2<f64>);
    pairs_of!(f32: mint::Point2<f32>, mint::Vector2<f32>);
};

macro_rules! from_point {
    ($number:ty: $($pair:ty),+) => {$(
        impl From<Point> for $pair {
            #[inline]
            fn from(point: Point) -> Self {
                [point.x as $number, point.y as $number].into()
            }
        }
    )+};
}
from_point!(f64: [f64; 2], (f64, f64));
from_point!(f32: [f32; 2]);
#[cfg(feature = "glam")]
const _: () = {
    from_point!(f64: glam::DVec2);
    from_point!(f32: glam::Vec2);
};
#[cfg(feature = "mint")]
from_point!(f64: mint::Point2<f64>);
