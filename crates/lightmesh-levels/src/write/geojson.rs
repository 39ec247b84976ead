use std::io::{self, Write};

use lightmesh::{Measures, Point, Region, Status};

use super::{ViewWriter, write_number, write_point};

/// Views as a GeoJSON feature collection. An empty region has a null geometry.
pub struct ViewGeoJson<W> {
    out: W,
    is_first: bool,
}

impl<W: Write> ViewGeoJson<W> {
    /// Opens the collection.
    ///
    /// # Errors
    /// The destination failed.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
        Ok(Self { out, is_first: true })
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
        write!(out, "{separator}\n{}", r#"{"type":"Feature","properties":{"#)?;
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
            write_point(out, corner)?;
            out.write_all(b"],[")?;
        }
        write_point(out, first)?;
        out.write_all(b"]]]}}")
    }

    fn finish(mut self) -> io::Result<()> {
        self.out.write_all(b"\n]}\n")
    }
}
