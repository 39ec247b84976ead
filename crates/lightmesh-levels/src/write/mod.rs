//! Writes levels, drawings and views. Views are written one at a time, so any number can stream.

mod csv;
mod drawing;
mod features;
mod geojson;
mod polygons;
mod routes;
mod text;
mod uvtt;

use std::io::{self, Write};

use lightmesh::{Point, Region};

pub use crate::native::write_level as level_json;
pub use crate::picture::linked_pictures;
pub use csv::{ViewCsv, csv_header, csv_long_row, csv_row, measures_at};
pub use drawing::{Drawing, ViewSvg};
pub use features::{level_geojson, shadows_geojson};
pub use geojson::ViewGeoJson;
#[doc(hidden)]
pub use polygons::polygons;
pub use routes::Route;
pub(crate) use text::write_number;
pub use uvtt::UniversalVtt;

/// One eye's view, to be written.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// What the user calls the eye.
    pub id: Option<&'a [u8]>,
    /// The eye, in the user's coordinates.
    pub eye: Point,
    /// What it sees.
    pub region: &'a Region,
}

/// A kind of file that holds one view after another: its start, a lead and a body for each view,
/// and its end. Bodies are most of the work, and can be made on any thread and in any order.
///
/// Each method fails only if its destination does.
pub trait ViewFormat: Sync {
    /// Writes what comes before the first view.
    fn start(&self, out: &mut impl Write) -> io::Result<()>;

    /// Writes what depends on a view's position in the file.
    fn lead(&self, _out: &mut impl Write, _index: usize) -> io::Result<()> {
        Ok(())
    }

    /// Writes the rest of a view.
    fn body(&self, out: &mut impl Write, view: View) -> io::Result<()>;

    /// Writes what comes after the last view.
    fn end(&self, _out: &mut impl Write) -> io::Result<()> {
        Ok(())
    }
}
