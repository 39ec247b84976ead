//! What one eye sees.

use std::cell::RefCell;

use lightmesh::{Edge, EdgeKind, Fan, IntoPoint, Measures, Point, RayScan, Region, Shape, Status};

use crate::boundary::{In, InOut, New, Out, Owned, Ref, Refs};
use crate::mesh::{LmMesh, Vertex};
use crate::result::{LmResult, guard};
use crate::scene::LmOccluderId;
use crate::shape::{self, LmShape};
use crate::values::LmPoint;

/// All that one eye sees. Keep one and refill it, so that its memory is reused.
pub struct LmRegion {
    pub region: Region,
    pub scan: RayScan,
}

/// Whether an eye could look at all, and if not, why its region is empty.
#[repr(u32)]
pub enum LmStatus {
    /// The eye stands in free space.
    Ok,
    /// The eye is inside a solid, or off every floor.
    InsideSolid,
    /// The eye is outside the scene's bounds.
    OutsideBounds,
}

/// The isovist measures of a region.
#[repr(C)]
pub struct LmMeasures {
    pub area: f64,
    /// The length of the whole edge, shadow edges included.
    pub perimeter: f64,
    /// The length of the shadow edges, behind which something could hide.
    pub occlusivity: f64,
    /// 1 for a disc, near 0 for a sliver.
    pub compactness: f64,
    /// The distance from the eye to the region's centroid.
    pub drift: f64,
    /// The distance to the nearest wall in view. The bounds and the range count as walls.
    pub nearest: f64,
    /// The distance to the farthest point in view.
    pub farthest: f64,
}

/// What an edge of a region runs along.
#[repr(u32)]
pub enum LmEdgeKind {
    /// The lit face of an occluder.
    Wall,
    /// A line straight toward or away from the eye, between seen and hidden.
    Shadow,
    /// The limit of the range: an arc round the eye.
    Arc,
    /// The scene's bounds.
    Bounds,
    /// A side of the cone.
    ConeSide,
}

/// One edge of a region, which lies on its left.
#[repr(C)]
pub struct LmEdge {
    pub from: LmPoint,
    pub to: LmPoint,
    /// The angle of an arc; otherwise 0.
    pub sweep: f64,
    /// The owner of a wall; otherwise zero.
    pub occluder: LmOccluderId,
    pub kind: LmEdgeKind,
}

thread_local! {
    static OUTLINE: RefCell<Vec<Point>> = RefCell::default();
    static EDGES: RefCell<Vec<Edge>> = RefCell::default();
    static FAN: RefCell<Fan> = RefCell::default();
}

impl From<Measures> for LmMeasures {
    fn from(measures: Measures) -> Self {
        measures.values().into()
    }
}

impl From<[f64; 7]> for LmMeasures {
    fn from(values: [f64; 7]) -> Self {
        let [area, perimeter, occlusivity, compactness, drift, nearest, farthest] = values;
        Self { area, perimeter, occlusivity, compactness, drift, nearest, farthest }
    }
}

pub fn joined(polygons: Vec<Shape>) -> Shape {
    Shape::from_rings(polygons.iter().flat_map(Shape::rings))
}

impl From<&Edge> for LmEdge {
    fn from(edge: &Edge) -> Self {
        let none = LmOccluderId::default();
        let (kind, occluder, sweep) = match edge.kind {
            EdgeKind::Wall(id) => (LmEdgeKind::Wall, id.into(), 0.0),
            EdgeKind::Shadow => (LmEdgeKind::Shadow, none, 0.0),
            EdgeKind::Arc { sweep } => (LmEdgeKind::Arc, none, sweep),
            EdgeKind::Bounds => (LmEdgeKind::Bounds, none, 0.0),
            EdgeKind::ConeSide => (LmEdgeKind::ConeSide, none, 0.0),
        };
        Self { from: edge.from.into(), to: edge.to.into(), sweep, occluder, kind }
    }
}

/// An empty region.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_new(region: New<LmRegion>) -> LmResult {
    guard(|| region.make(|| Ok(LmRegion { region: Region::default(), scan: RayScan::corners() })))
}

/// Whether the eye could look at all.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_status(region: Ref<LmRegion>, status: Out<LmStatus>) -> LmResult {
    guard(|| {
        status.put(match region.get()?.region.status() {
            Status::Ok => LmStatus::Ok,
            Status::InsideSolid => LmStatus::InsideSolid,
            Status::OutsideBounds => LmStatus::OutsideBounds,
        })
    })
}

/// The area, with true arcs.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_area(region: Ref<LmRegion>, area: Out<f64>) -> LmResult {
    guard(|| area.put(region.get()?.region.area()))
}

/// All the isovist measures.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_measures(region: Ref<LmRegion>, measures: Out<LmMeasures>) -> LmResult {
    guard(|| measures.put(region.get()?.region.measures().into()))
}

/// Whether `point` is seen, the region's edge included.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_contains(
    region: Ref<LmRegion>,
    point: LmPoint,
    contains: Out<bool>,
) -> LmResult {
    guard(|| contains.put(region.get()?.region.contains(point)))
}

/// For each of `count` points, whether it is seen.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_contains_each(
    region: Ref<LmRegion>,
    points: In<LmPoint>,
    count: usize,
    contains: Out<bool>,
) -> LmResult {
    guard(|| {
        let region = &region.get()?.region;
        contains.put_all(points.slice(count)?.iter().map(|point| region.contains(point)))
    })
}

/// The share of a shape that is in view, from 0 to 1: of its area, or of an open path's length.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_visible_fraction(
    region: Ref<LmRegion>,
    shape: Ref<LmShape>,
    fraction: Out<f64>,
) -> LmResult {
    guard(|| fraction.put(region.get()?.region.visible_fraction(&shape.get()?.0)?))
}

/// The share of a true disc that is in view, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_visible_fraction_of_circle(
    region: Ref<LmRegion>,
    center: LmPoint,
    radius: f64,
    fraction: Out<f64>,
) -> LmResult {
    guard(|| fraction.put(region.get()?.region.visible_fraction_of_circle(center, radius)?))
}

/// The distances along `count` evenly spread bearings: all round from the facing, or across the
/// cone from its right side to its left.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_range_scan(
    region: Ref<LmRegion>,
    mut distances: Out<f64>,
    count: usize,
) -> LmResult {
    guard(|| {
        region.get()?.region.range_scan_into(distances.zeroed(count)?);
        Ok(())
    })
}

/// What each beam of a range scan hits: zero if the range or the bounds end it.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_range_scan_hits(
    region: Ref<LmRegion>,
    mut hits: Out<LmOccluderId>,
    count: usize,
) -> LmResult {
    guard(|| {
        hits.room(count)?;
        let all = region.get()?.region.range_scan_hits(count).into_iter();
        hits.put_all(all.map(|hit| hit.map(Into::into).unwrap_or_default()))
    })
}

/// The direction from the eye to the region's centroid, from 0 to a full turn. If there is none, NaN.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_drift_angle(region: Ref<LmRegion>, angle: Out<f64>) -> LmResult {
    guard(|| angle.put(region.get()?.region.drift_angle().unwrap_or(f64::NAN)))
}

/// The corners, counter-clockwise, with arcs flattened. The first is not repeated.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_outline(
    region: Ref<LmRegion>,
    points: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        OUTLINE.with_borrow_mut(|outline| {
            region.get()?.region.outline_into(outline);
            points.fill(capacity, count, outline.iter().map(|&point| point.into()))
        })
    })
}

/// The edges, counter-clockwise, each with what it runs along. Arcs stay whole.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_edges(
    region: Ref<LmRegion>,
    edges: Out<LmEdge>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        EDGES.with_borrow_mut(|all| {
            region.get()?.region.edges_into(all);
            edges.fill(capacity, count, all.iter().map(Into::into))
        })
    })
}

/// The region as white triangles round the eye, with `origin` taken from every position. In UV
/// space the eye is at (0.5, 0.5), u grows in the direction that it faces, and the range is 0.5 away.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_fan(
    region: Ref<LmRegion>,
    origin: LmPoint,
    mut mesh: InOut<LmMesh>,
) -> LmResult {
    guard(|| {
        FAN.with_borrow_mut(|fan| {
            fan.origin = origin.into_point();
            region.get()?.region.fan_into(fan);
            let vertices = fan.positions.iter().zip(&fan.uvs);
            let white = |(&position, &uv)| Vertex { position, uv, color: [1.0; 4] };
            mesh.get()?.fill(fan.origin, vertices.map(white), &fan.indices)
        })
    })
}

/// The region as polygons, laid out as a union is. Its holes are the dead ground of an eye with a
/// target height.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_shapes(region: Ref<LmRegion>, shape: New<LmShape>) -> LmResult {
    shape::make(shape, || Ok(joined(region.get()?.region.shapes())))
}

/// All that any of the regions holds: each outline, followed by its holes. Arcs are flattened.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_union(
    regions: Refs<LmRegion>,
    count: usize,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || {
        Ok(joined(Region::union(regions.get(count)?.iter().map(|it| &it.region))))
    })
}

/// What every one of the regions holds, laid out as a union is.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_intersection(
    regions: Refs<LmRegion>,
    count: usize,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || {
        Ok(joined(Region::intersection(regions.get(count)?.iter().map(|it| &it.region))))
    })
}

/// Frees a region.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_free(region: Owned<LmRegion>) {
    drop(region);
}
