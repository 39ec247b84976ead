//! CAD drawings, as seen from above.

use std::collections::{HashMap, HashSet};
use std::f64::consts::TAU;

use dxf::entities::{Entity, EntityType, Insert, MLine, Spline};
use dxf::{Block, Drawing, Vector};
use lightmesh::{Body, MAX_PIECES, Occluder, Point, Shape, Transform};

use super::curves::{add_arc, add_bulge, spline, spline_through};
use super::layers::{Layers, Verdict};
use crate::error::{Fault, Place, excerpt};
use crate::read::Reader;

/// Deeper than this, a block must hold itself.
const MOST_NESTING: usize = 64;

struct Plan<'a, 'r> {
    reader: &'a mut Reader<'r>,
    blocks: HashMap<String, &'a Block>,
    /// The layers that are off or frozen, in lower case.
    hidden: HashSet<String>,
    layers: Layers,
    /// Entities and copies of blocks, which can multiply without adding a wall.
    visits: usize,
    unread: usize,
    missing_blocks: usize,
}

/// Where an entity stands among the blocks that hold it.
#[derive(Clone, Copy)]
struct Within<'a> {
    place: Transform,
    layer: &'a str,
    verdict: Verdict,
    depth: usize,
}

pub(in crate::read) fn parse(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let drawing = Drawing::load(&mut &bytes[..])
        .map_err(|cause| Place::File.fault(format!("it is not sound DXF: {cause}")))?;
    let off = drawing.layers().filter(|it| !it.is_layer_on).map(|it| it.name.to_lowercase());
    let mut plan = Plan {
        blocks: drawing.blocks().map(|block| (block.name.to_lowercase(), block)).collect(),
        hidden: off.chain(frozen_layers(&String::from_utf8_lossy(bytes))).collect(),
        layers: Layers::new(reader),
        reader,
        visits: 0,
        unread: 0,
        missing_blocks: 0,
    };
    let model =
        Within { place: Transform::IDENTITY, layer: "0", verdict: Verdict::default(), depth: 0 };
    let mut entities = drawing.entities().filter(|it| !it.common.is_in_paper_space);
    entities.try_for_each(|entity| plan.add(entity, model))?;
    let Plan { layers, unread, missing_blocks, .. } = plan;
    reader.warn_of(
        unread,
        "meshes, regions, 3D solids and proxies are left out; explode them to lines",
    );
    reader.warn_of(missing_blocks, "blocks that are missing, or lie in other files, are left out");
    layers.report(reader)
}

/// The `dxf` crate does not keep a layer's flags.
fn frozen_layers(text: &str) -> Vec<String> {
    let (mut lines, mut frozen) = (text.lines().map(str::trim), Vec::new());
    let (mut kind, mut name) = ("", "");
    while let Some((code, value)) =
        lines.next().zip(lines.next()).filter(|it| *it != ("2", "ENTITIES"))
    {
        match code {
            "0" => kind = value,
            "2" => name = value,
            "70" if kind == "LAYER" && value.parse().is_ok_and(|flags: u16| flags % 2 == 1) => {
                frozen.push(name.to_lowercase())
            }
            _ => {}
        }
    }
    frozen
}

fn flat(point: &dxf::Point) -> Point {
    Point::new(point.x, point.y)
}

fn flat_vector(vector: &Vector) -> Point {
    Point::new(vector.x, vector.y)
}

fn cross(a: &Vector, b: &Vector) -> Vector {
    Vector::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

fn unit(&Vector { x, y, z }: &Vector) -> Vector {
    match (x * x + y * y + z * z).sqrt() {
        0.0 => Vector::z_axis(),
        length => Vector::new(x / length, y / length, z / length),
    }
}

/// From an entity's own plane to the plan, by DXF's "arbitrary axis" rule. A mirrored entity has
/// its normal pointing down.
fn plane(normal: &Vector, elevation: f64) -> Transform {
    let normal = unit(normal);
    let is_upright = normal.x.abs().max(normal.y.abs()) < 1.0 / 64.0;
    let x = unit(&cross(&if is_upright { Vector::y_axis() } else { Vector::z_axis() }, &normal));
    let (x_axis, y_axis) = (flat_vector(&x), flat_vector(&cross(&normal, &x)));
    Transform { x_axis, y_axis, translation: flat_vector(&normal) * elevation }
}

/// A wall along an ellipse, from one angle counter-clockwise to another.
fn arc(axes @ [center, x, y]: [Point; 3], from: f64, to: f64) -> Shape {
    let sweep = (to - from).rem_euclid(TAU);
    let is_whole = !(1e-9..TAU - 1e-9).contains(&sweep);
    let start = Point::from_angle(from);
    let mut path = Vec::from_iter((!is_whole).then_some(center + x * start.x + y * start.y));
    add_arc(&mut path, axes, from, if is_whole { TAU } else { sweep });
    if is_whole { Shape::polygon(path) } else { Shape::polyline(path) }
}

/// Each vertex has the bulge of the edge that leaves it.
fn polyline(vertices: impl Iterator<Item = (Point, f64)>, is_closed: bool) -> Shape {
    let (mut path, mut bulge) = (Vec::new(), 0.0);
    for (point, next) in vertices {
        add_bulge(&mut path, std::mem::replace(&mut bulge, next), point);
    }
    match path.first() {
        Some(&first) if is_closed => {
            add_bulge(&mut path, bulge, first);
            Shape::polygon(path)
        }
        _ => Shape::polyline(path),
    }
}

fn curve(it: &Spline) -> Option<Shape> {
    if it.control_points.is_empty() {
        let mut points: Vec<_> = it.fit_points.iter().map(flat).collect();
        points.extend(points.first().copied().filter(|_| it.is_closed()));
        points.dedup();
        let tangents = [flat(&it.start_tangent), flat(&it.end_tangent)];
        return Some(Shape::polyline(spline_through(&points, tangents)));
    }
    let weights = it.weight_values.iter().copied().chain(std::iter::repeat(1.0));
    let points: Vec<_> = it.control_points.iter().map(flat).zip(weights).collect();
    spline(it.degree_of_curve.try_into().ok()?, &it.knot_values, &points).map(Shape::polyline)
}

/// The parallel lines of a multiline, and the caps on its ends.
fn lines(it: &MLine) -> Vec<Shape> {
    let count = usize::try_from(it.style_element_count).unwrap_or(0).clamp(1, 16);
    let stride = it.parameters.len() / (count * it.vertices.len()).max(1);
    let point = |vertex: usize, line: usize| {
        let offset = it.parameters.get((vertex * count + line) * stride).copied().unwrap_or(0.0);
        flat(&it.vertices[vertex])
            + it.miter_directions.get(vertex).map_or(Point::ZERO, flat_vector) * offset
    };
    let line =
        |line| polyline((0..it.vertices.len()).map(|at| (point(at, line), 0.0)), it.is_closed());
    let ends = it.vertices.len().checked_sub(1).filter(|_| !it.is_closed()).map(|last| [0, last]);
    let caps =
        ends.into_iter().flatten().map(|at| Shape::polyline((0..count).map(|it| point(at, it))));
    (0..count).map(line).chain(caps).collect()
}

impl<'a> Plan<'a, '_> {
    fn visit(&mut self) -> Result<(), Fault> {
        self.visits += 1;
        let refusal = || Place::File.fault(format!("its blocks make over {MAX_PIECES} entities"));
        if self.visits > MAX_PIECES { Err(refusal()) } else { Ok(()) }
    }

    fn add(&mut self, entity: &'a Entity, outer: Within<'a>) -> Result<(), Fault> {
        use EntityType::*;
        self.visit()?;
        // In a block, what lies on layer 0 takes the layer of the reference.
        let layer = if entity.common.layer == "0" { outer.layer } else { &entity.common.layer };
        let is_hidden = !self.layers.are_chosen() && self.hidden.contains(&layer.to_lowercase());
        let (item, world) = (format_args!("layer {}", excerpt(layer)), Transform::IDENTITY);
        let round = |center: &dxf::Point, radius: f64| {
            [flat(center), Point::new(radius, 0.0), Point::new(0.0, radius)]
        };
        let (shapes, own) = match &entity.specific {
            _ if is_hidden || !entity.common.is_visible => return Ok(()),
            Insert(it) => return self.insert(it, Within { layer, ..outer }),
            Line(it) => (vec![lightmesh::Shape::segment(flat(&it.p1), flat(&it.p2))], world),
            Circle(it) => {
                (vec![arc(round(&it.center, it.radius), 0.0, 0.0)], plane(&it.normal, it.center.z))
            }
            Arc(it) => {
                let [from, to] = [it.start_angle, it.end_angle].map(f64::to_radians);
                (vec![arc(round(&it.center, it.radius), from, to)], plane(&it.normal, it.center.z))
            }
            Ellipse(it) => {
                let minor =
                    flat_vector(&cross(&unit(&it.normal), &it.major_axis)) * it.minor_axis_ratio;
                let axes = [flat(&it.center), flat_vector(&it.major_axis), minor];
                (vec![arc(axes, it.start_parameter, it.end_parameter)], world)
            }
            LwPolyline(it) => {
                let vertices = it.vertices.iter().map(|it| (Point::new(it.x, it.y), it.bulge));
                (
                    vec![polyline(vertices, it.is_closed())],
                    plane(&it.extrusion_direction, entity.common.elevation),
                )
            }
            Polyline(it) if !it.is_polyface_mesh() && !it.is_3d_polygon_mesh() => {
                let vertices = it.vertices().filter(|it| !it.is_spline_frame_control_point());
                let shape =
                    polyline(vertices.map(|it| (flat(&it.location), it.bulge)), it.is_closed());
                (
                    vec![shape],
                    if it.is_3d_polyline() { world } else { plane(&it.normal, it.location.z) },
                )
            }
            Spline(it) => {
                let fault =
                    || Fault::at(item, "a spline's knots do not fit its degree and its points");
                (vec![curve(it).ok_or_else(fault)?], world)
            }
            MLine(it) => (lines(it), world),
            Solid(it) => {
                let corners =
                    [&it.first_corner, &it.second_corner, &it.fourth_corner, &it.third_corner];
                (
                    vec![lightmesh::Shape::polygon(corners.map(flat))],
                    plane(&it.extrusion_direction, it.first_corner.z),
                )
            }
            Polyline(_) | Face3D(_) | Solid3D(_) | Region(_) | Body(_) | Trace(_)
            | ProxyEntity(_) => (Vec::new(), world),
            _ => return Ok(()),
        };
        let verdict = self.layers.judge(outer.verdict, layer);
        if !self.layers.takes(verdict) {
            return Ok(());
        }
        self.unread += usize::from(shapes.is_empty());
        for shape in shapes.into_iter().filter(|it| it.rings().flatten().nth(1).is_some()) {
            let body = self.body(&entity.specific, &shape);
            self.reader
                .add(Occluder::new(shape, body).placed(own.then(outer.place)).tag(layer), item)?;
        }
        Ok(())
    }

    fn body(&self, entity: &EntityType, shape: &Shape) -> Body {
        match entity {
            EntityType::Solid(_) => Body::Solid,
            _ => self.reader.options.polygons.filter(|_| shape.is_closed()).unwrap_or(Body::Wall),
        }
    }

    fn insert(&mut self, it: &'a Insert, outer: Within<'a>) -> Result<(), Fault> {
        let verdict = self.layers.match_only(outer.verdict, &it.name);
        // A block on a layer brings all that it holds, but layer 0 is where things land by default.
        let verdict =
            if outer.layer == "0" { verdict } else { self.layers.judge(verdict, outer.layer) };
        let block = self.blocks.get(&it.name.to_lowercase()).copied();
        let Some(block) =
            block.filter(|block| block.xref_path_name.is_empty() || !block.entities.is_empty())
        else {
            self.missing_blocks += usize::from(self.layers.takes(verdict));
            return Ok(());
        };
        if outer.depth == MOST_NESTING {
            return Err(Fault::at(format_args!("block {}", excerpt(&it.name)), "it holds itself"));
        }
        let scaled =
            Transform::at(-flat(&block.base_point)).scaled([it.x_scale_factor, it.y_scale_factor]);
        let posed = Transform::pose(flat(&it.location), it.rotation.to_radians());
        let posed = posed.then(plane(&it.extrusion_direction, it.location.z)).then(outer.place);
        for row in (0..it.row_count.max(1)).map(f64::from) {
            for column in (0..it.column_count.max(1)).map(f64::from) {
                self.visit()?;
                let place = scaled
                    .translated([column * it.column_spacing, row * it.row_spacing])
                    .then(posed);
                let within = Within { place, verdict, depth: outer.depth + 1, ..outer };
                block.entities.iter().try_for_each(|entity| self.add(entity, within))?;
            }
        }
        Ok(())
    }
}
