use std::io::{self, Write};

use lightmesh::{Measures, Point, Region, Status};

use super::{ViewWriter, write_number, write_point};
use crate::Projection;

/// Views as a GeoJSON feature collection. An empty region has a null geometry.
pub struct ViewGeoJson<W> {
    out: W,
    projection: Option<Projection>,
    is_first: bool,
}

impl<W: Write> ViewGeoJson<W> {
    /// Opens the collection. With a `projection` it is in longitude and latitude.
    ///
    /// # Errors
    /// The destination failed.
    pub fn new(mut out: W, projection: Option<Projection>) -> io::Result<Self> {
        open_collection(&mut out, projection)?;
        Ok(Self { out, projection, is_first: true })
    }
}

impl<W: Write> ViewWriter for ViewGeoJson<W> {
    type Summary = (Vec<Point>, Measures, Status);

    fn summarize(region: &Region) -> Self::Summary {
        (region.outline(), region.measures(), region.status())
    }

    fn write(&mut self, id: Option<&[u8]>, eye: Point, view: &Self::Summary) -> io::Result<()> {
        let (out, (outline, measures, status)) = (&mut self.out, view);
        let separator = if std::mem::take(&mut self.is_first) { "" } else { "," };
        writeln!(out, "{separator}")?;
        out.write_all(br#"{"type":"Feature","properties":{"#)?;
        if let Some(id) = id {
            write!(out, r#""id":{},"#, serde_json::Value::from(String::from_utf8_lossy(id)))?;
        }
        let numbers = Measures::NAMES.into_iter().zip(measures.values());
        for (name, value) in [("x", eye.x), ("y", eye.y)].into_iter().chain(numbers) {
            write!(out, r#""{name}":"#)?;
            write_number(out, value)?;
            out.write_all(b",")?;
        }
        write!(out, r#""status":"{}"}},"geometry":"#, status.name())?;
        let [first, _, _, ..] = outline[..] else { return out.write_all(b"null}") };
        out.write_all(br#"{"type":"Polygon","coordinates":[[["#)?;
        for &corner in outline {
            write_point(out, to_user(self.projection, corner))?;
            out.write_all(b"],[")?;
        }
        write_point(out, to_user(self.projection, first))?;
        out.write_all(b"]]]}}")
    }

    fn finish(mut self) -> io::Result<()> {
        self.out.write_all(b"\n]}\n")
    }
}

/// A null `crs` tells readers that the coordinates are not longitude and latitude.
pub(super) fn open_collection(
    out: &mut impl Write,
    projection: Option<Projection>,
) -> io::Result<()> {
    let crs = if projection.is_some() { "" } else { r#""crs":null,"# };
    write!(out, r#"{{"type":"FeatureCollection",{crs}"features":["#)
}

pub(super) fn to_user(projection: Option<Projection>, point: Point) -> Point {
    projection.map_or(point, |projection| projection.to_degrees(point))
}
