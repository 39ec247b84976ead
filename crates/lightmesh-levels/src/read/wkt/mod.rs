//! Well-known text: any number of geometries, one after another.

mod syntax;

use std::f64::consts::TAU;

use lightmesh::{Body, MAX_PIECES, Occluder, Point, Shape};

use super::Reader;
use super::globe::{self, Declared};
use crate::error::{Fault, Place, excerpt};
use syntax::{Geometry, Kind, Parser};

/// The angle of a chord that lies a thousandth of the radius inside its arc, as for other curves.
const CHORD_ANGLE: f64 = 0.089;

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let body = reader.options.polygons.unwrap_or(Body::Wall);
    let mut found = Found { reader, text, body, points: 0, chords: 0 };
    let (mut parser, mut system, mut is_empty) = (Parser::new(text), None, true);
    while let Some((srid, geometry)) = parser.next()? {
        // To PostGIS, these mean that the system is not known.
        let srid = srid.filter(|srid| !matches!(*srid, "0" | "-1"));
        if let Some((first, other)) = system.zip(srid).filter(|(first, other)| first != other) {
            let [first, other] = [first, other].map(excerpt);
            let cause = format!("its SRID is {other}, but an earlier geometry's is {first}");
            return Err(found.fault(&geometry, cause));
        }
        (system, is_empty) = (system.or(srid), false);
        found.add(&geometry)?;
    }
    if is_empty {
        return Err(Place::File.fault("the file holds no geometry"));
    }
    let points = found.points;
    reader.warn_of(points, "points block nothing and are left out");
    let declared = match system {
        Some(srid) => Declared::named(reader, srid, Declared::SeldomDegrees)?,
        None => Declared::SeldomDegrees,
    };
    globe::project(reader, &declared)
}

struct Found<'f, 'a> {
    reader: &'f mut Reader<'a>,
    text: &'f str,
    body: Body,
    points: usize,
    /// Arcs multiply what a file holds.
    chords: usize,
}

impl Found<'_, '_> {
    fn fault(&self, geometry: &Geometry, cause: impl std::fmt::Display) -> Fault {
        Place::in_text(self.text, geometry.offset).fault(cause)
    }

    fn add(&mut self, geometry: &Geometry) -> Result<(), Fault> {
        let occluder = match geometry.kind {
            Kind::Point => {
                self.points += geometry.positions.len();
                return Ok(());
            }
            // A TIN is one surface, so the edges between its triangles are no walls.
            Kind::Many(Some(Kind::Triangle)) => {
                let mut corners = Vec::new();
                for ring in geometry.parts.iter().filter_map(|triangle| triangle.parts.first()) {
                    let [a, b, c, _] = self.path(ring)?[..] else {
                        return Err(self.fault(ring, "a triangle's ring has four positions"));
                    };
                    corners.extend([a, b, c]);
                }
                let indices: Vec<u32> = (0..corners.len() as u32).collect();
                Occluder::new(Shape::mesh_outline(&corners, &indices), self.body)
            }
            Kind::Many(_) => return geometry.parts.iter().try_for_each(|part| self.add(part)),
            Kind::Polygon | Kind::Triangle => {
                let rings = geometry.parts.iter().map(|ring| self.path(ring));
                let rings: Vec<_> = rings.collect::<Result<_, _>>()?;
                let Some((outline, holes)) = rings.split_first() else { return Ok(()) };
                Occluder::new(Shape::polygon_with_holes(outline, holes), self.body)
            }
            Kind::Line | Kind::Arcs | Kind::Compound => {
                Occluder::wall(Shape::polyline(self.path(geometry)?))
            }
        };
        occluder.check().map_err(|cause| self.fault(geometry, cause))?;
        if occluder.bounds().is_some() { self.reader.add(occluder, "its geometry") } else { Ok(()) }
    }

    /// The points along a curve.
    fn path(&mut self, curve: &Geometry) -> Result<Vec<Point>, Fault> {
        let positions = &curve.positions;
        match curve.kind {
            Kind::Line => Ok(positions.clone()),
            Kind::Arcs if positions.len() % 2 == 1 || positions.is_empty() => {
                let arcs = positions.windows(3).step_by(2).flat_map(|it| arc(it[0], it[1], it[2]));
                let path: Vec<_> = arcs.take(MAX_PIECES).chain(positions.last().copied()).collect();
                self.chords += path.len();
                if self.chords > MAX_PIECES {
                    return Err(self.fault(curve, format!("the arcs make over {MAX_PIECES} walls")));
                }
                Ok(path)
            }
            Kind::Arcs => Err(self.fault(curve, "a CIRCULARSTRING has an odd number of positions")),
            Kind::Compound => {
                let parts = curve.parts.iter().map(|part| self.path(part));
                let mut path = parts.collect::<Result<Vec<_>, _>>()?.concat();
                path.dedup();
                Ok(path)
            }
            _ => Err(self.fault(curve, "only a line or a curve can stand here")),
        }
    }
}

/// The arc from `start` through `middle`, without its `end`. One that ends where it starts is a
/// circle, of which `middle` is the far side.
fn arc(start: Point, middle: Point, end: Point) -> Vec<Point> {
    let (a, b) = (middle - start, end - start);
    let turn = a.cross(b);
    // Past a radius of 10⁹ chords, rounding would move the points more than straightening does.
    if start != end && turn.abs() <= 1e-9 * b.dot(b) {
        return vec![start, middle];
    }
    let center = match start == end {
        true => a / 2.0,
        false => (a * b.dot(b) - b * a.dot(a)).left() / (2.0 * turn),
    };
    let (from, to, way) = (-center, b - center, if turn < 0.0 { -1.0 } else { 1.0 });
    let angle = libm::atan2(way * from.cross(to), from.dot(to));
    let angle = if angle > 0.0 && start != end { angle } else { angle + TAU };
    let count = (angle / CHORD_ANGLE).ceil().max(2.0);
    let point = |step: u32| {
        let Point { x: cosine, y: sine } = Point::from_angle(way * angle * f64::from(step) / count);
        start + from * (cosine - 1.0) + from.left() * sine
    };
    (0..count as u32).map(point).collect()
}
