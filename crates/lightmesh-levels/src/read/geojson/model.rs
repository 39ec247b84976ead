//! What a GeoJSON file holds.
//!
//! The `geojson` crate refuses the empty geometries that PostGIS and Shapely write.

use std::fmt;

use lightmesh::Point;
use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::json::ListOrObject;

/// A collection of features, a feature or a geometry.
#[derive(Deserialize)]
pub(super) struct Object {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub id: Option<Box<Value>>,
    pub features: Option<Vec<Object>>,
    pub geometry: Option<Box<Object>>,
    /// PHP writes an empty object as a list.
    pub properties: Option<ListOrObject<[IgnoredAny; 0], Map<String, Value>>>,
    pub geometries: Option<Vec<Option<Object>>>,
    pub coordinates: Option<Nest>,
    /// It is `Some(Null)` where the file says so.
    #[serde(default, deserialize_with = "present")]
    pub crs: Option<Box<Value>>,
}

fn present<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Box<Value>>, D::Error> {
    Box::deserialize(source).map(Some)
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub(super) enum Kind {
    FeatureCollection,
    Feature,
    GeometryCollection,
    Point,
    MultiPoint,
    LineString,
    MultiLineString,
    Polygon,
    MultiPolygon,
}

/// Coordinates, at any depth.
pub(super) enum Nest {
    Number(f64),
    Position(Point),
    List(Vec<Nest>),
}

impl<'de> Deserialize<'de> for Nest {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(NestForm)
    }
}

struct NestForm;

impl<'de> Visitor<'de> for NestForm {
    type Value = Nest;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a list")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Nest, E> {
        Ok(Nest::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Nest, E> {
        Ok(Nest::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Nest, E> {
        Ok(Nest::Number(number as f64))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Nest, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if let (Nest::Number(x), true) = (&item, items.is_empty()) {
                let y = list.next_element()?;
                let y = y.ok_or_else(|| A::Error::custom("a position needs two numbers"))?;
                while list.next_element::<IgnoredAny>()?.is_some() {}
                return Ok(Nest::Position(Point::new(*x, y)));
            }
            items.push(item);
        }
        Ok(Nest::List(items))
    }
}
