//! Shortest paths as GeoJSON.

use std::io::{self, Write};

use lightmesh::{Path, Point};

use super::features::write_geometry;
use super::{ViewFormat, ViewGeoJson};

/// A pair of points and the way between them, to be written.
#[derive(Clone, Debug)]
pub struct Route {
    /// What the user calls the pair.
    pub id: Option<Vec<u8>>,
    /// x1, y1, x2 and y2, in the user's coordinates.
    pub given: [f64; 4],
    /// The same two points in the level.
    pub ends: [Point; 2],
    /// The way, if there is one.
    pub path: Option<Path>,
}

impl ViewGeoJson {
    /// Writes a route as the feature with this index, between [`Self::start`] and [`Self::end`].
    /// Where there is no way, its length and its geometry are null.
    ///
    /// # Errors
    /// The destination failed.
    pub fn route<W: Write>(&self, out: &mut W, index: usize, route: &Route) -> io::Result<()> {
        let ([x1, y1, x2, y2], length) = (route.given, route.path.as_ref().map(|it| it.length));
        let mut properties =
            serde_json::json!({"x1": x1, "y1": y1, "x2": x2, "y2": y2, "length": length});
        if let Some(id) = &route.id {
            properties["id"] = String::from_utf8_lossy(id).into();
        }
        self.lead(out, index)?;
        serde_json::to_writer(&mut *out, &properties)?;
        match &route.path {
            Some(path) => {
                write_geometry(out, "LineString", |out| self.write_path(out, &path.points))
            }
            None => out.write_all(br#","geometry":null}"#),
        }
    }
}
