//! Writes levels, drawings and views. Views are written one at a time, so any number can stream.

mod csv;
mod drawing;
mod features;
mod geojson;
mod svg;

use std::io::{self, Write};

use lightmesh::{Point, Region};

pub use crate::native::write_level as level_json;
pub use csv::{CsvRows, ViewCsv};
pub use drawing::Drawing;
pub use features::level_geojson;
pub use geojson::ViewGeoJson;
pub use svg::ViewSvg;

/// A file that takes one view after another.
pub trait ViewWriter {
    /// What is kept of a region until it is written.
    type Summary: Send;

    /// Does the work that can run on any thread.
    fn summarize(region: &Region) -> Self::Summary;

    /// Writes the view from `eye`, which is in the user's coordinates.
    ///
    /// # Errors
    /// The destination failed.
    fn write(&mut self, id: Option<&[u8]>, eye: Point, view: &Self::Summary) -> io::Result<()>;

    /// Ends the file.
    ///
    /// # Errors
    /// The destination failed.
    fn finish(self) -> io::Result<()>;
}

/// Writes the shortest decimal that reads back as `value`.
#[inline]
pub(crate) fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value + 0.0);
    out.write_all(text.strip_suffix(".0").unwrap_or(text).as_bytes())
}

/// Writes `x,y`.
#[inline]
fn write_point(out: &mut impl Write, point: Point) -> io::Result<()> {
    write_number(out, point.x)?;
    out.write_all(b",")?;
    write_number(out, point.y)
}
