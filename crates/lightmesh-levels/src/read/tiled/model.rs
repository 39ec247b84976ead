//! What Tiled's files hold, under the names that its JSON uses.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::{Fault, Place};
use crate::json::{self, ListOrObject, Xy};
use crate::read::picker::Custom;

/// Reads a map, a tileset or a template, as XML or JSON.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    let text = crate::read::text(bytes);
    if text.trim_start().starts_with('{') {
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
    #[serde(default, deserialize_with = "custom")]
    pub properties: Custom,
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
    pub offsetx: f64,
    pub offsety: f64,
    #[serde(deserialize_with = "custom")]
    pub properties: Custom,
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
    #[serde(deserialize_with = "custom")]
    pub properties: Custom,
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
    pub columns: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: String,
    pub imagewidth: u32,
    pub transparentcolor: String,
    pub tileoffset: Xy,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: Grid,
    pub tiles: Vec<Tile>,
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
    #[serde(deserialize_with = "custom")]
    pub properties: Custom,
}

fn custom<'de, D: Deserializer<'de>>(source: D) -> Result<Custom, D::Error> {
    #[derive(Deserialize)]
    struct Property {
        name: String,
        #[serde(default)]
        value: Value,
    }
    // Before Tiled 1.2 they were an object.
    Ok(match ListOrObject::<Vec<Property>, serde_json::Map<_, _>>::deserialize(source)? {
        ListOrObject::List(list) => list.into_iter().map(|it| (it.name, it.value)).collect(),
        ListOrObject::Object(object) => object.into_iter().collect(),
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
