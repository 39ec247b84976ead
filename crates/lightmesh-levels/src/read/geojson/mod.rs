//! GeoJSON: buildings with their heights, or any outlines.

mod model;
mod tags;

use std::borrow::Cow;

use lightmesh::{Body, Occluder, Point, Rules, Shape};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Reader;
use super::globe::{self, Declared};
use crate::error::Fault;
use crate::json::{self, ListOrObject};
use crate::native::{LightKeys, Properties};
use model::{Kind, Nest, Object};
pub use tags::Heights;
use tags::{Role, Tags};

type JsonObject = Map<String, Value>;

#[derive(Default)]
struct Tally {
    points: usize,
    other_features: usize,
    open_barriers: usize,
    underground: usize,
    parts: usize,
    unreadable_heights: usize,
    usual_barriers: usize,
    with_height: usize,
    without_height: usize,
}

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let mut root: Object = json::parse(text)?;
    let crs = root.crs.take();
    let features = match root.kind {
        Kind::FeatureCollection => {
            root.features.ok_or_else(|| Fault::at("features", "the collection needs this list"))?
        }
        _ => vec![root],
    };
    let features: Vec<_> = features.into_iter().map(split).collect();
    let is_ours = features.iter().any(|(properties, _)| properties.contains_key("lightmesh"));
    let declared = match crs.as_deref() {
        Some(Value::Null) if is_ours => Declared::Plain,
        None | Some(Value::Null) => Declared::MostlyDegrees,
        Some(crs) => Declared::named(reader, &crs_name(crs), Declared::MostlyDegrees)?,
    };
    // An extract of OpenStreetMap also holds roads, parks and borders.
    let is_town = features.iter().any(|(properties, _)| tags(properties).is_from_osm());
    let (mut tally, unit) = (Tally::default(), declared.unit(reader));
    for (index, (properties, geometry)) in features.into_iter().enumerate() {
        let item = format_args!("features[{index}]");
        let Some(geometry) = geometry else { continue };
        let fault = |cause: serde_json::Error| Fault::at(item, cause);
        let kind = properties.get("lightmesh").and_then(Value::as_str);
        if let (Some("light"), Some(Nest::Position(at))) = (kind, &geometry.coordinates) {
            let light = Box::<LightKeys>::deserialize(&properties).map_err(fault)?.light_at(*at);
            reader.add_light(light.map_err(|cause| Fault::at(item, cause))?, item)?;
            continue;
        }
        let role =
            if is_town && kind.is_none() { tags(&properties).role() } else { Role::Building };
        if tally.leaves_out(role) {
            continue;
        }
        let body = reader.options.polygons.unwrap_or(match (kind, role) {
            (Some("wall"), _) | (_, Role::Fence) => Body::Wall,
            (Some("floor"), _) => Body::Floor,
            _ => Body::Solid,
        });
        let mut occluders = Vec::new();
        tally.points += collect(&geometry, body, &mut occluders).ok_or_else(|| {
            Fault::at(item, format!("its geometry is not nested as a {:?}'s is", geometry.kind))
        })?;
        let (rules, tag) = match kind {
            _ if occluders.is_empty() => continue,
            Some(_) => Box::<Properties>::deserialize(&properties)
                .map(|it| (it.record, it.beside.tag))
                .map_err(fault)?,
            None => (tally.rules(&properties, unit), id(&properties)),
        };
        for mut occluder in occluders {
            (occluder.rules, occluder.tag) = (rules, tag.as_deref().map(Into::into));
            reader.add(occluder, item)?;
        }
    }
    tally.report(reader, is_town);
    globe::project(reader, &declared)
}

/// A feature's properties and its geometry, or those of a bare geometry.
fn split(mut object: Object) -> (JsonObject, Option<Object>) {
    let mut properties = match object.properties.take() {
        Some(ListOrObject::Object(properties)) => properties,
        _ => Map::new(),
    };
    // Overpass keeps the tags in an object, and GDAL keeps most in an hstore: "key"=>"value",...
    if let Some(Value::Object(tags)) = properties.get_mut("tags").map(Value::take) {
        properties.extend(tags);
    }
    if let Some(Value::String(store)) = properties.remove("other_tags") {
        let pairs = store.split(r#"",""#).filter_map(|pair| pair.split_once(r#""=>""#));
        for (key, value) in pairs {
            let value = value.strip_suffix('"').unwrap_or(value).replace(r#"\""#, "\"");
            properties.entry(key.trim_start_matches('"')).or_insert(value.into());
        }
    }
    properties.extend(object.id.take().map(|id| ("@id".into(), *id)));
    let is_feature = object.kind == Kind::Feature;
    (properties, if is_feature { object.geometry.map(|it| *it) } else { Some(object) })
}

/// The feature's own id, or else the one among its properties.
fn id(properties: &JsonObject) -> Option<String> {
    ["@id", "id", "osm_id"].into_iter().find_map(|key| match properties.get(key)? {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

fn tags<'a>(properties: &'a JsonObject) -> Tags<impl Fn(&str) -> Option<Cow<'a, str>>> {
    Tags(|key: &str| {
        let mut given = properties.iter().filter(|(name, _)| name.eq_ignore_ascii_case(key));
        given.find_map(|(_, value)| match value {
            Value::Null => None,
            Value::String(text) => Some(text.into()),
            other => Some(other.to_string().into()),
        })
    })
}

/// The member as GeoJSON had it in 2008 and in its drafts, or as people type it.
fn crs_name(crs: &Value) -> String {
    let properties = &crs["properties"];
    let names = ["name", "code", "urn", "href"].map(|key| &properties[key]);
    let name = names.into_iter().find(|name| !name.is_null()).unwrap_or(crs);
    name.as_str().map_or_else(|| name.to_string(), Into::into)
}

/// Adds the geometry's outlines and counts its points, unless it is not nested as its type says.
fn collect(geometry: &Object, body: Body, found: &mut Vec<Occluder>) -> Option<usize> {
    fn list(nest: &Nest) -> Option<impl Iterator<Item = &Nest>> {
        let Nest::List(items) = nest else { return None };
        Some(items.iter().filter(|item| !is_empty(item)))
    }
    fn is_empty(nest: &Nest) -> bool {
        matches!(nest, Nest::List(items) if items.iter().all(is_empty))
    }
    let position = |nest: &Nest| if let Nest::Position(at) = nest { Some(*at) } else { None };
    let path = |nest: &Nest| list(nest)?.map(position).collect::<Option<Vec<Point>>>();
    let line = |nest: &Nest| Some(Occluder::wall(Shape::polyline(path(nest)?)));
    let polygon = |nest: &Nest| {
        let rings: Vec<_> = list(nest)?.map(path).collect::<Option<_>>()?;
        Some(Occluder::new(Shape::polygon_with_holes(rings.first()?, &rings[1..]), body))
    };
    match (geometry.kind, geometry.coordinates.as_ref().filter(|nest| !is_empty(nest))) {
        (Kind::GeometryCollection, _) => {
            let parts = geometry.geometries.iter().flatten().flatten();
            return parts.map(|part| collect(part, body, found)).sum();
        }
        (Kind::Feature | Kind::FeatureCollection, _) => return None,
        (_, None) => {}
        (Kind::Point, Some(nest)) => return position(nest).map(|_| 1),
        (Kind::MultiPoint, Some(nest)) => return Some(path(nest)?.len()),
        (Kind::LineString, Some(nest)) => found.push(line(nest)?),
        (Kind::Polygon, Some(nest)) => found.push(polygon(nest)?),
        (kind, Some(nest)) => {
            for part in list(nest)? {
                found.push(if kind == Kind::MultiPolygon { polygon(part) } else { line(part) }?);
            }
        }
    }
    Some(0)
}

impl Tally {
    /// Counts a feature that blocks nothing.
    fn leaves_out(&mut self, role: Role) -> bool {
        *match role {
            Role::Other => &mut self.other_features,
            Role::OpenBarrier => &mut self.open_barriers,
            Role::Underground => &mut self.underground,
            Role::Building | Role::Fence | Role::Bank => return false,
        } += 1;
        true
    }

    fn rules(&mut self, properties: &JsonObject, unit: f64) -> Rules {
        let tags = tags(properties);
        let Heights { base, top, unreadable } = tags.heights(unit);
        self.parts += usize::from(tags.has("building:part"));
        self.usual_barriers += usize::from(tags.is_usual_barrier());
        self.unreadable_heights += unreadable;
        *if top.is_some() { &mut self.with_height } else { &mut self.without_height } += 1;
        Rules { base, height: top.unwrap_or(f64::INFINITY), ..Rules::default() }
    }

    fn report(&self, reader: &mut Reader, is_town: bool) {
        for (count, text) in [
            (self.points, "points block nothing and are left out"),
            (self.other_features, "features that are neither buildings nor barriers are left out"),
            (self.open_barriers, "kerbs and other barriers that hide nothing are left out"),
            (self.underground, "underground features are left out"),
            (self.parts, "building parts stand within their buildings, and do not replace them"),
            (self.unreadable_heights, "heights that are not lengths are ignored"),
        ] {
            reader.warn_of(count, text);
        }
        if self.usual_barriers > 0 {
            let (height, count) = (tags::BARRIER, self.usual_barriers);
            reader
                .note(format!("barriers with no height are taken to be {height} m high ({count})"));
        }
        if self.without_height > 0 && (is_town || self.with_height > 0) {
            let count = self.without_height;
            reader
                .note(format!("features with no height or levels block at every height ({count})"));
        }
    }
}
