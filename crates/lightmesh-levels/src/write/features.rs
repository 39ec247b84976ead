//! A level as GeoJSON.

use std::io::{self, Write};

use lightmesh::{Body, Level, Point};
use serde::Serialize;

use super::geojson::write_list;
use super::polygons::polygons;
use super::{ViewFormat, ViewGeoJson};
use crate::Projection;
use crate::native::{LightKeys, Properties, placed_rings};

#[derive(Serialize)]
struct Marked<T> {
    lightmesh: &'static str,
    #[serde(flatten)]
    keys: T,
}

/// Writes a level's walls and lights as features, in its file's coordinates if it has a projection.
///
/// Their properties are the keys of the project's own format, and `lightmesh`: `wall`, `solid`,
/// `floor` or `light`.
///
/// # Errors
/// The destination failed.
pub fn level_geojson<W: Write>(
    mut out: W,
    level: &Level,
    projection: Option<Projection>,
) -> io::Result<()> {
    let (file, out, mut indices) = (ViewGeoJson { projection }, &mut out, 0..);
    file.start(out)?;
    for occluder in &level.occluders {
        let rings: Vec<Vec<Point>> = placed_rings(occluder).filter(|ring| ring.len() > 1).collect();
        let Some(path) = rings.first() else { continue };
        let lightmesh = match occluder.body() {
            Body::Wall => "wall",
            Body::Solid => "solid",
            Body::Floor => "floor",
        };
        file.lead(out, indices.next().unwrap_or_default())?;
        serde_json::to_writer(
            &mut *out,
            &Marked { lightmesh, keys: Properties::of_occluder(occluder) },
        )?;
        let polygon = |out: &mut W, rings: &Vec<&[Point]>| {
            write_list(out, rings, |out, ring| file.write_ring(out, ring))
        };
        match occluder.shape().is_closed().then(|| polygons(&rings)).as_deref() {
            None => write_geometry(out, "LineString", |out| file.write_path(out, path)),
            Some([one]) => write_geometry(out, "Polygon", |out| polygon(out, one)),
            Some(all) => write_geometry(out, "MultiPolygon", |out| write_list(out, all, polygon)),
        }?;
    }
    for (index, light) in indices.zip(&level.lights) {
        file.lead(out, index)?;
        let keys = LightKeys::of(light).without("position");
        serde_json::to_writer(&mut *out, &Marked { lightmesh: "light", keys })?;
        write_geometry(out, "Point", |out| file.write_position(out, light.position))?;
    }
    file.end(out)
}

/// Ends a feature with its geometry.
fn write_geometry<W: Write>(
    out: &mut W,
    kind: &str,
    coordinates: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, r#","geometry":{{"type":"{kind}","coordinates":"#)?;
    coordinates(out)?;
    out.write_all(b"}}")
}
