//! What Tiled's files hold, under the names that its JSON uses.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::properties::Properties;
use crate::error::{Fault, Place};
use crate::json::{self, ListOrObject, Xy};

/// Reads a map, a tileset or a template, as XML or JSON.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    let text = crate::read::text(bytes);
    if text.trim_start().starts_with(['{', '[']) {
        return json::parse(&text);
    }
    serde_path_to_error::deserialize(super::xml::parse(&text)?).map_err(|error| {
        let place = error.path().iter().next().map(|_| Place::Item(error.path().to_string()));
        place.unwrap_or(Place::File).fault(error.inner())
    })
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Orientation,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub hexsidelength: u32,
    #[serde(default)]
    pub staggeraxis: String,
    #[serde(default)]
    pub staggerindex: String,
    #[serde(default)]
    pub skewx: f64,
    #[serde(default)]
    pub skewy: f64,
    #[serde(default)]
    pub renderorder: String,
    #[serde(default)]
    pub backgroundcolor: String,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub properties: Properties,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Oblique,
    Staggered,
    Hexagonal,
}

/// A layer of any kind: it has tiles, objects, a picture or more layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: String,
    /// Old files move a picture by these, in pixels.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub properties: Properties,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub encoding: String,
    pub compression: String,
    pub objects: Vec<Object>,
    pub draworder: String,
    pub image: String,
    pub transparentcolor: String,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

/// What is not set comes from the template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub x: f64,
    pub y: f64,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Xy>>,
    pub polyline: Option<Vec<Xy>>,
    pub text: Option<IgnoredAny>,
    pub properties: Properties,
}

impl Object {
    /// Whether it is something other than a rectangle.
    pub fn has_shape(&self) -> bool {
        let has_points = self.polygon.is_some() || self.polyline.is_some();
        has_points || self.ellipse || self.capsule || self.point || self.text.is_some()
    }
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A tileset, or just its `firstgid` and the `source` file that holds the rest.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: String,
    pub transparentcolor: String,
    pub tileoffset: Xy,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: Grid,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, the properties of those tiles by their ids.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub orientation: Orientation,
    pub width: u32,
    pub height: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub image: String,
    pub imagewidth: u32,
    pub imageheight: u32,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub objectgroup: Option<Box<Layer>>,
    pub animation: Vec<Frame>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
}

/// Before Tiled 1.2 they were an object, by their ids.
fn tiles<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Tile>, D::Error> {
    Ok(match ListOrObject::<Vec<Tile>, BTreeMap<u32, Tile>>::deserialize(source)? {
        ListOrObject::List(list) => list,
        ListOrObject::Object(by_id) => {
            by_id.into_iter().map(|(id, it)| Tile { id, ..it }).collect()
        }
    })
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(DataForm)
    }
}

struct DataForm;

impl<'de> Visitor<'de> for DataForm {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles, or text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Data::Numbers)
    }
}
