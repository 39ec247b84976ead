//! Views as GeoJSON, and the parts that they share with a level's features.

use std::io::{self, Write};

use lightmesh::{Measures, Point, Shape};

use super::text::{write_each, write_number, write_numbers};
use super::{View, ViewFormat};
use crate::Projection;

/// Views as a GeoJSON feature collection. An empty region has a null geometry.
pub struct ViewGeoJson {
    /// With one, outlines are in the coordinates of the level's file.
    pub projection: Option<Projection>,
}

impl ViewFormat for ViewGeoJson {
    fn start(&self, out: &mut impl Write) -> io::Result<()> {
        // A null `crs` tells readers that the coordinates are not longitude and latitude.
        let crs = match self.projection.map(|projection| projection.epsg()) {
            None => r#""crs":null,"#,
            Some(None) => "",
            Some(Some(code)) => &format!(
                r#""crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{code}"}}}},"#
            ),
        };
        write!(out, r#"{{"type":"FeatureCollection",{crs}"features":["#)
    }

    fn lead(&self, out: &mut impl Write, index: usize) -> io::Result<()> {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        out.write_all(br#"{"type":"Feature","properties":"#)
    }

    fn body(&self, out: &mut impl Write, View { id, eye, region }: View) -> io::Result<()> {
        out.write_all(b"{")?;
        if let Some(id) = id {
            write!(out, r#""id":{},"#, serde_json::Value::from(String::from_utf8_lossy(id)))?;
        }
        let numbers = Measures::NAMES.into_iter().zip(region.measures().values());
        for (name, value) in [("x", eye.x), ("y", eye.y)].into_iter().chain(numbers) {
            write!(out, r#""{name}":"#)?;
            write_number(out, value)?;
            out.write_all(b",")?;
        }
        write!(out, r#""status":"{}"}},"geometry":"#, region.status().name())?;
        let shapes = region.shapes();
        let polygon = |out: &mut _, shape: &Shape| {
            write_list(out, shape.rings(), |out, ring| self.write_ring(out, ring))
        };
        match &shapes[..] {
            [] => return out.write_all(b"null}"),
            [shape] => {
                out.write_all(br#"{"type":"Polygon","coordinates":"#)?;
                polygon(out, shape)?;
            }
            _ => {
                out.write_all(br#"{"type":"MultiPolygon","coordinates":"#)?;
                write_list(out, &shapes, polygon)?;
            }
        }
        out.write_all(b"}}")
    }

    fn end(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}

impl ViewGeoJson {
    pub(super) fn write_position(&self, out: &mut impl Write, point: Point) -> io::Result<()> {
        out.write_all(b"[")?;
        let Point { x, y } = self.projection.map_or(point, |it| it.to_file(point));
        write_numbers(out, [x, y])?;
        out.write_all(b"]")
    }

    pub(super) fn write_path<'a>(
        &self,
        out: &mut impl Write,
        points: impl IntoIterator<Item = &'a Point>,
    ) -> io::Result<()> {
        write_list(out, points, |out, &point| self.write_position(out, point))
    }

    pub(super) fn write_ring(&self, out: &mut impl Write, ring: &[Point]) -> io::Result<()> {
        self.write_path(out, ring.iter().chain(ring.first()))
    }
}

pub(super) fn write_list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    write_each(out, items, write)?;
    out.write_all(b"]")
}
