//! GeoJSON: buildings with their heights, or any outlines.

use geojson::{Feature, GeoJson, GeometryValue, JsonObject, Position};
use lightmesh::{Body, Occluder, Point, Rules, Shape};
use serde::Deserialize;
use serde_json::Value;

use super::Reader;
use super::globe::{self, Declared};
use crate::error::Fault;
use crate::json;
use crate::native::{LightKeys, Properties};

/// The height of a storey, in metres.
const STOREY: f64 = 3.0;
const FOOT: f64 = 0.3048;

#[derive(Default)]
struct Tally {
    points: usize,
    other_features: usize,
    parts: usize,
    unreadable_heights: usize,
    with_height: usize,
    without_height: usize,
}

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let (features, members) = match json::parse(text)? {
        GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
        GeoJson::Feature(mut one) => {
            let members = one.foreign_members.take();
            (vec![one], members)
        }
        GeoJson::Geometry(mut one) => {
            let members = one.foreign_members.take();
            (vec![Feature::from(one)], members)
        }
    };
    // An extract of OpenStreetMap also holds roads, parks and borders.
    let is_town =
        features.iter().any(|feature| feature.property("building").is_some_and(Value::is_string));
    let mut tally = Tally::default();
    for (index, feature) in features.into_iter().enumerate() {
        let item = format!("features[{index}]");
        let Some(geometry) = feature.geometry else { continue };
        let properties = feature.properties.unwrap_or_default();
        let is = |key| properties.get(key).is_some_and(|value| !value.is_null() && value != "no");
        if is_town && !(is("building") || is("building:part") || is("barrier")) {
            tally.other_features += 1;
            continue;
        }
        tally.parts += usize::from(is("building:part"));
        let fault = |cause: serde_json::Error| Fault::at(&item, cause);
        let (body, rules) =
            match (properties.get("lightmesh").and_then(Value::as_str), &geometry.value) {
                (Some("light"), GeometryValue::Point { coordinates }) => {
                    let at = Some(point(coordinates).into());
                    let light =
                        LightKeys { at, ..LightKeys::deserialize(&properties).map_err(fault)? };
                    reader.add_light(
                        light.build().map_err(|cause| Fault::at(&item, cause))?,
                        &item,
                    )?;
                    continue;
                }
                (Some(kind), _) => {
                    let body = [("wall", Body::Wall), ("floor", Body::Floor)]
                        .into_iter()
                        .find(|it| it.0 == kind);
                    (
                        body.map(|it| it.1),
                        Properties::deserialize(&properties).map_err(fault)?.rules(),
                    )
                }
                (None, _) => (None, heights(&properties, &mut tally)),
            };
        let (mut occluders, body) = (Vec::new(), reader.options.polygons.or(body));
        tally.points += collect(&geometry.value, body.unwrap_or(Body::Solid), &mut occluders);
        for mut occluder in occluders {
            occluder.rules = rules;
            reader.add(occluder, &item)?;
        }
    }
    reader.warn_of(tally.points, "points block nothing and are left out");
    reader.warn_of(
        tally.other_features,
        "features that are neither buildings nor barriers are left out",
    );
    reader.warn_of(
        tally.parts,
        "building parts stand within their buildings, and do not replace them",
    );
    reader.warn_of(tally.unreadable_heights, "heights that are not lengths are ignored");
    if tally.without_height > 0 && (is_town || tally.with_height > 0) {
        reader.note(format!(
            "features with no height or levels block at every height ({})",
            tally.without_height
        ));
    }
    let declared = match members.as_ref().and_then(|members| members.get("crs")) {
        None => Declared::MostlyDegrees,
        Some(crs) => match &crs["properties"]["name"] {
            Value::String(name) => Declared::named(name),
            _ => Declared::named(&crs["properties"]["code"].to_string()),
        },
    };
    globe::project(reader, declared)
}

/// Adds the geometry's outlines, and returns the number of its points.
fn collect(geometry: &GeometryValue, body: Body, found: &mut Vec<Occluder>) -> usize {
    let line = |line: &Vec<Position>| Occluder::wall(Shape::polyline(line.iter().map(point)));
    let polygon = |rings: &Vec<Vec<Position>>| {
        let mut rings = rings.iter().map(|ring| ring.iter().map(point));
        Some(Occluder::new(Shape::polygon_with_holes(rings.next()?, rings), body))
    };
    match geometry {
        GeometryValue::Point { .. } => return 1,
        GeometryValue::MultiPoint { coordinates } => return coordinates.len(),
        GeometryValue::LineString { coordinates } => found.push(line(coordinates)),
        GeometryValue::MultiLineString { coordinates } => {
            found.extend(coordinates.iter().map(line))
        }
        GeometryValue::Polygon { coordinates } => found.extend(polygon(coordinates)),
        GeometryValue::MultiPolygon { coordinates } => {
            found.extend(coordinates.iter().filter_map(polygon))
        }
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().map(|inner| collect(&inner.value, body, found)).sum();
        }
    }
    0
}

/// A position that lacks a number gets one that the occluder's check reports.
fn point(position: &Position) -> Point {
    let [x, y] = [0, 1].map(|axis| position.as_slice().get(axis).copied().unwrap_or(f64::NAN));
    Point::new(x, y)
}

fn heights(properties: &JsonObject, tally: &mut Tally) -> Rules {
    let mut first = |keys: &[(&str, f64)]| {
        keys.iter().find_map(|&(key, unit)| {
            let (_, value) = properties.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
            let length = value.as_f64().or_else(|| metres(value.as_str()?));
            tally.unreadable_heights +=
                usize::from(length.is_none() && !value.is_null() && value != "");
            // Data sets write 0 or -1 where they do not know.
            length.filter(|&length| length > 0.0).map(|length| length * unit)
        })
    };
    let tops = [("height", 1.0), ("building:height", 1.0), ("render_height", 1.0)];
    let height =
        first(&tops).or_else(|| first(&[("building:levels", STOREY), ("num_floors", STOREY)]));
    let base =
        first(&[("min_height", 1.0), ("render_min_height", 1.0), ("building:min_level", STOREY)]);
    *if height.is_some() { &mut tally.with_height } else { &mut tally.without_height } += 1;
    let height = height.unwrap_or(f64::INFINITY);
    Rules { height, base: base.filter(|&base| base < height).unwrap_or(0.0), ..Rules::default() }
}

/// Reads `12`, `12,5 m`, `40 ft` and `7'4"`.
fn metres(text: &str) -> Option<f64> {
    let number =
        |text: &str| text.trim().replace(',', ".").parse().ok().filter(|x: &f64| x.is_finite());
    if let Some((feet, inches)) = text.split_once('\'') {
        return Some(
            (number(feet)? + number(inches.trim_end_matches('"')).unwrap_or(0.0) / 12.0) * FOOT,
        );
    }
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    match &*unit.trim().to_lowercase() {
        "" | "m" | "meters" | "metres" => number(digits),
        "ft" | "feet" => Some(number(digits)? * FOOT),
        _ => None,
    }
}
