//! A level, or its shadows, as GeoJSON.

use std::io::{self, Write};

use lightmesh::{Body, Level, Occluder, Point, Shape};
use serde::Serialize;

use super::geojson::write_list;
use super::polygons::{doubled_area, polygons};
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

/// Writes shadows as features, each with its `area`. One that a single occluder casts also has that
/// one's `occluder` index, `tag` and `height`.
///
/// # Errors
/// The destination failed.
pub fn shadows_geojson<'a, W: Write>(
    mut out: W,
    shadows: impl IntoIterator<Item = (Option<(usize, &'a Occluder)>, &'a [Shape])>,
    projection: Option<Projection>,
) -> io::Result<()> {
    let (file, out) = (ViewGeoJson { projection }, &mut out);
    file.start(out)?;
    for (index, (caster, shapes)) in shadows.into_iter().enumerate() {
        let area = shapes.iter().flat_map(Shape::rings).map(doubled_area).sum::<f64>() / 2.0;
        let mut properties = serde_json::json!({"area": area});
        if let Some((index, Occluder { tag, rules, .. })) = caster {
            (properties["occluder"], properties["tag"]) = (index.into(), tag.as_deref().into());
            properties["height"] = rules.height.into();
        }
        file.lead(out, index)?;
        serde_json::to_writer(&mut *out, &properties)?;
        let polygon = |out: &mut W, shape: &Shape| {
            write_list(out, shape.rings(), |out, ring| file.write_ring(out, ring))
        };
        write_geometry(out, "MultiPolygon", |out| write_list(out, shapes, polygon))?;
    }
    file.end(out)
}

/// Ends a feature with its geometry.
pub(super) fn write_geometry<W: Write>(
    out: &mut W,
    kind: &str,
    coordinates: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, r#","geometry":{{"type":"{kind}","coordinates":"#)?;
    coordinates(out)?;
    out.write_all(b"}}")
}
