use bevy::prelude::*;
use lightmesh::Shape;

/// How far the sides of a curve may lie inside it, as a share of its radius. It gives 32 sides.
const ROUNDNESS: f64 = 0.005;

/// A shape that can block light: one of Bevy's primitives, or the engine's own [`Shape`].
pub trait Outline2d {
    /// The outline, before its entity's transform.
    fn outline(self) -> Shape;
}

macro_rules! outlines {
    ($($primitive:ty: |$it:ident| $shape:expr;)*) => {$(
        impl Outline2d for $primitive {
            fn outline(self) -> Shape {
                let $it = self;
                $shape
            }
        }
    )*};
}

outlines! {
    Shape: |it| it;
    Rectangle: |it| Shape::rectangle(-it.half_size, it.half_size);
    Rect: |it| Shape::rectangle(it.min, it.max);
    Circle: |it| Ellipse::new(it.radius, it.radius).outline();
    Ellipse: |it| {
        let tolerance = ROUNDNESS * f64::from(it.half_size.max_element());
        Shape::ellipse(Vec2::ZERO, it.half_size.as_dvec2().into(), 0.0, tolerance)
    };
    Annulus: |it| {
        let [outer, inner] = [it.outer_circle, it.inner_circle].map(Circle::outline);
        Shape::polygon_with_holes(outer.rings().flatten(), inner.rings())
    };
    Capsule2d: |it| {
        let (end, radius) = (Vec2::Y * it.half_length, f64::from(it.radius));
        Shape::capsule(-end, end, radius, ROUNDNESS * radius)
    };
    Rhombus: |it| {
        Shape::polygon([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| way * it.half_diagonals))
    };
    Triangle2d: |it| Shape::polygon(it.vertices);
    RegularPolygon: |it| Shape::polygon(it.vertices(0.0));
    Polygon: |it| Shape::polygon(it.vertices);
    ConvexPolygon: |it| Shape::polygon(it.vertices());
    Segment2d: |it| Shape::polyline(it.vertices);
    Polyline2d: |it| Shape::polyline(it.vertices);
}
