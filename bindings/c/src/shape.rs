//! Outlines: given, or traced from a sprite.

use lightmesh::{Alpha, Rect, Shape};

use crate::boundary::{In, Mut, New, Out, Owned, Ref};
use crate::fields::LmFrame;
use crate::records::LmTracer;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::texture::Textures;
use crate::values::{LmPoint, LmRect};

/// An outline: one open path, or closed rings. A scene copies the shapes that it is given.
pub struct LmShape(pub Shape);

pub fn make(shape: New<LmShape>, make: impl FnOnce() -> Outcome<Shape>) -> LmResult {
    guard(|| {
        shape.make(|| {
            let made = make()?;
            made.check()?;
            Ok(LmShape(made))
        })
    })
}

/// An open path through `points`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_polyline(
    points: In<LmPoint>,
    count: usize,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || Ok(Shape::polyline(points.slice(count)?)))
}

/// A closed ring with any holes, each of either winding. `points` holds the outline and then the
/// holes, and `hole_starts` the index at which each hole begins.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_polygon(
    points: In<LmPoint>,
    count: usize,
    hole_starts: In<u32>,
    hole_count: usize,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || {
        let (points, starts) = (points.slice(count)?, hole_starts.slice(hole_count)?);
        let starts = starts.iter().map(|&start| start as usize);
        let cuts: Vec<usize> = [0].into_iter().chain(starts).chain([count]).collect();
        Failure::check(cuts.is_sorted(), "the holes' starts must rise, and lie among the points")?;
        let holes = cuts[1..].windows(2).map(|hole| &points[hole[0]..hole[1]]);
        Ok(Shape::polygon_with_holes(&points[..cuts[1]], holes))
    })
}

/// An upright rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_rectangle(area: LmRect, shape: New<LmShape>) -> LmResult {
    let Rect { min, max } = area.into();
    make(shape, || Ok(Shape::rectangle(min, max)))
}

/// A circle, as a polygon that is nowhere more than `tolerance` inside it.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_circle(
    center: LmPoint,
    radius: f64,
    tolerance: f64,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || Ok(Shape::circle(center, radius, tolerance)))
}

/// An ellipse whose first radius lies at `angle`, flattened like a circle.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_ellipse(
    center: LmPoint,
    radii: LmPoint,
    angle: f64,
    tolerance: f64,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || Ok(Shape::ellipse(center, [radii.x, radii.y], angle, tolerance)))
}

/// All that is within `radius` of the line from `a` to `b`, flattened like a circle.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_capsule(
    a: LmPoint,
    b: LmPoint,
    radius: f64,
    tolerance: f64,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || Ok(Shape::capsule(a, b, radius, tolerance)))
}

/// The outline of a triangle mesh, holes and islands included.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_mesh_outline(
    positions: In<LmPoint>,
    position_count: usize,
    indices: In<u32>,
    index_count: usize,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || {
        Ok(Shape::mesh_outline(positions.slice(position_count)?, indices.slice(index_count)?))
    })
}

/// The outline of a picture's opaque pixels. `bytes` runs row by row from the top, with either the
/// alpha or the RGBA of each pixel. `frame` picks a part of a sheet; it may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_trace(
    tracer: In<LmTracer>,
    bytes: In<u8>,
    byte_count: usize,
    width: u32,
    height: u32,
    frame: In<LmFrame>,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || {
        let mut alpha = Alpha::from_bytes(width, height, bytes.slice(byte_count)?)?;
        if let Some(frame) = frame.optional() {
            alpha = alpha.frame([frame.left, frame.top], [frame.width, frame.height])?;
        }
        Ok(tracer.get()?.read(Textures::NONE)?.trace(alpha)?)
    })
}

/// A shape with fewer corners, nowhere more than `tolerance` from `source`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_simplified(
    source: Ref<LmShape>,
    tolerance: f64,
    shape: New<LmShape>,
) -> LmResult {
    make(shape, || Ok(source.get()?.0.simplified(tolerance)))
}

/// The smallest convex polygon that holds `source`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_convex_hull(source: Ref<LmShape>, shape: New<LmShape>) -> LmResult {
    make(shape, || Ok(source.get()?.0.convex_hull()))
}

/// Says whether the points were computed as `float`. A scene then seals the gaps that their
/// rounding leaves at junctions.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_set_f32(shape: Mut<LmShape>, is_f32: bool) -> LmResult {
    guard(|| shape.get().map(|mut shape| shape.0 = shape.0.clone().with_f32(is_f32)))
}

/// Whether the shape is rings, and not an open path.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_is_closed(shape: Ref<LmShape>, is_closed: Out<bool>) -> LmResult {
    guard(|| is_closed.put(shape.get()?.0.is_closed()))
}

/// The points of the path, or of one ring after another. Outlines run counter-clockwise and holes
/// clockwise.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_points(
    shape: Ref<LmShape>,
    points: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all: Vec<_> = shape.get()?.0.rings().flatten().map(|&point| point.into()).collect();
        points.fill(capacity, count, all.into_iter())
    })
}

/// How many of the shape's points each ring has.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_ring_sizes(
    shape: Ref<LmShape>,
    sizes: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let mut all: Vec<_> = shape.get()?.0.rings().map(|ring| ring.len() as u32).collect();
        all.retain(|&size| size > 0);
        sizes.fill(capacity, count, all.into_iter())
    })
}

/// Frees a shape.
#[unsafe(no_mangle)]
pub extern "C" fn lm_shape_free(shape: Owned<LmShape>) {
    drop(shape);
}
