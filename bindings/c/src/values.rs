//! Points, rectangles, colours and transforms.

use bytemuck::{Pod, Zeroable};
use lightmesh::{Color, IntoPoint, Point, Rect, Transform};

/// A position or a direction. Angles are radians, from +x toward +y.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LmPoint {
    pub x: f64,
    pub y: f64,
}

/// An upright rectangle.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LmRect {
    pub min: LmPoint,
    pub max: LmPoint,
}

/// A colour or an amount of light, in linear sRGB. White is 1; light may be brighter.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LmColor {
    pub r: f32,
    pub g: f32,
    pub b: f32,
}

/// An affine map: any mix of moving, turning, scaling, flipping and shearing.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LmTransform {
    /// Where the direction (1, 0) goes.
    pub x_axis: LmPoint,
    /// Where the direction (0, 1) goes.
    pub y_axis: LmPoint,
    /// Where the origin goes.
    pub translation: LmPoint,
}

/// Turns about the origin by `angle`, then moves the origin to `position`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_transform_pose(position: LmPoint, angle: f64) -> LmTransform {
    Transform::pose(position, angle).into()
}

/// A colour from sRGB bytes, as colour pickers give them.
#[unsafe(no_mangle)]
pub extern "C" fn lm_color_srgb(r: u8, g: u8, b: u8) -> LmColor {
    Color::srgb(r, g, b).into()
}

impl LmPoint {
    /// The direction, unless it is zero.
    pub fn direction(self) -> Option<Point> {
        Some(self.into_point()).filter(|&direction| direction != Point::ZERO)
    }
}

impl LmRect {
    /// The rectangle, unless it is zeroed.
    #[inline]
    pub fn optional(self) -> Option<Rect> {
        let Self { min, max } = self;
        let bits = min.x.to_bits() | min.y.to_bits() | max.x.to_bits() | max.y.to_bits();
        (bits != 0).then(|| self.into())
    }
}

impl IntoPoint for LmPoint {
    fn into_point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl From<Point> for LmPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<LmRect> for Rect {
    fn from(LmRect { min, max }: LmRect) -> Self {
        Self::new(min, max)
    }
}

impl From<Rect> for LmRect {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl From<LmColor> for Color {
    fn from(LmColor { r, g, b }: LmColor) -> Self {
        Self { r, g, b }
    }
}

impl From<Color> for LmColor {
    fn from(Color { r, g, b }: Color) -> Self {
        Self { r, g, b }
    }
}

impl From<Transform> for LmTransform {
    fn from(Transform { x_axis, y_axis, translation }: Transform) -> Self {
        Self { x_axis: x_axis.into(), y_axis: y_axis.into(), translation: translation.into() }
    }
}

impl From<LmTransform> for Transform {
    fn from(it: LmTransform) -> Self {
        let [x_axis, y_axis, translation] =
            [it.x_axis, it.y_axis, it.translation].map(LmPoint::into_point);
        Self { x_axis, y_axis, translation }
    }
}
