//! A level as GeoJSON.

use std::io::{self, Write};

use lightmesh::{Body, Level, Point, Rect};
use serde::Serialize;
use serde_json::{Value, json};

use super::geojson::{open_collection, to_user};
use crate::Projection;
use crate::native::{LightKeys, Properties, placed_rings};

/// Writes a level's walls and lights as features, in longitude and latitude if it has a projection.
///
/// Their properties are the keys of the project's own format, and `lightmesh`: `wall`, `solid`,
/// `floor` or `light`.
///
/// # Errors
/// The destination failed.
pub fn level_geojson(
    mut out: impl Write,
    level: &Level,
    projection: Option<Projection>,
) -> io::Result<()> {
    let position = |point: &Point| <[f64; 2]>::from(to_user(projection, *point));
    let occluders = level.occluders.iter().filter_map(|occluder| {
        let rings: Vec<Vec<Point>> = placed_rings(occluder).filter(|ring| ring.len() > 1).collect();
        let closed = |ring: &Vec<Point>| ring.iter().chain(ring.first()).map(position).collect::<Vec<_>>();
        let path = rings.first()?;
        let geometry = if occluder.shape().is_closed() {
            let all: Vec<Vec<_>> = polygons(&rings).into_iter().map(|it| it.into_iter().map(closed).collect()).collect();
            match &all[..] {
                [one] => json!({"type": "Polygon", "coordinates": one}),
                _ => json!({"type": "MultiPolygon", "coordinates": all}),
            }
        } else {
            json!({"type": "LineString", "coordinates": path.iter().map(position).collect::<Vec<_>>()})
        };
        let kind = match occluder.body() {
            Body::Wall => "wall",
            Body::Solid => "solid",
            Body::Floor => "floor",
        };
        Some(feature(kind, Properties::of(occluder.rules), geometry))
    });
    let lights = level.lights.iter().map(|light| {
        let geometry = json!({"type": "Point", "coordinates": position(&light.position)});
        feature("light", LightKeys { at: None, ..LightKeys::of(light) }, geometry)
    });
    open_collection(&mut out, projection)?;
    for (index, feature) in occluders.chain(lights).enumerate() {
        write!(out, "{}\n{feature}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"\n]}\n")
}

fn feature(kind: &str, keys: impl Serialize, geometry: Value) -> Value {
    let mut feature = json!({"type": "Feature", "properties": keys});
    (feature["properties"]["lightmesh"], feature["geometry"]) = (kind.into(), geometry);
    feature
}

/// Each outline with its holes. A hole belongs to the smallest outline that holds it.
fn polygons(rings: &[Vec<Point>]) -> Vec<Vec<&Vec<Point>>> {
    let area =
        |ring: &[Point]| edges(ring).map(|(a, b)| (a - ring[0]).cross(b - ring[0])).sum::<f64>();
    let mut sized: Vec<_> = rings.iter().map(|ring| (area(ring), ring)).collect();
    sized.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (holes, outlines) =
        sized.split_at(sized.partition_point(|it| it.0 < 0.0).min(sized.len() - 1));
    let boxes: Vec<_> = outlines.iter().filter_map(|it| Rect::around(it.1)).collect();
    let mut polygons: Vec<_> = outlines.iter().map(|it| vec![it.1]).collect();
    for &(area, hole) in holes {
        // Rings may share corners, but not edges.
        let probe = (hole[0] + hole[1]) / 2.0;
        let large_enough = outlines.partition_point(|it| it.0 < -area)..outlines.len() - 1;
        let mut around = large_enough.filter(|&index| boxes[index].contains(probe));
        let index = around.find(|&index| encloses(outlines[index].1, probe));
        polygons[index.unwrap_or(outlines.len() - 1)].push(hole);
    }
    polygons
}

fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn encloses(ring: &[Point], point: Point) -> bool {
    let is_crossed = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
    };
    edges(ring).filter(is_crossed).count() % 2 == 1
}
