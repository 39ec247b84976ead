//! Tells the formats apart.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::text;
use crate::error::{Fault, Place};
use crate::json::{self, ListOrObject};

/// The formats that levels are read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The project's own JSON.
    #[default]
    Lightmesh,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// A Universal VTT map.
    UniversalVtt,
    /// A Foundry VTT scene, or a pack of them.
    Foundry,
    /// GeoJSON.
    GeoJson,
    /// Well-known text.
    Wkt,
    /// A Moving AI grid.
    MovingAi,
    /// A ROS occupancy map.
    Ros,
    /// A black-and-white picture.
    Plan,
    /// A CAD drawing.
    Dxf,
    /// A vector drawing.
    Svg,
}

/// The top-level keys that give a JSON file away.
#[derive(Deserialize)]
struct Marks {
    #[serde(rename = "type")]
    kind: Option<serde_json::Value>,
    tilewidth: Option<IgnoredAny>,
    #[serde(rename = "jsonVersion")]
    json_version: Option<IgnoredAny>,
    resolution: Option<IgnoredAny>,
    line_of_sight: Option<IgnoredAny>,
    scenes: Option<IgnoredAny>,
    grid: Option<IgnoredAny>,
    bounds: Option<IgnoredAny>,
    width: Option<IgnoredAny>,
    walls: Option<ListOrObject<Vec<ListOrObject<IgnoredAny, Wall>>, IgnoredAny>>,
}

#[derive(Deserialize)]
struct Wall {
    c: Option<IgnoredAny>,
}

impl Format {
    pub(crate) fn of(name: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match extension.as_str() {
            "json" => Self::of_json(&text(bytes))?,
            "tmx" | "tmj" => Self::Tiled,
            "ldtk" => Self::Ldtk,
            "ldtkl" => return Err(Place::File.fault(
                "this is one level of an LDtk project; open the .ldtk file, and pick the level by its name",
            )),
            "dd2vtt" | "uvtt" | "df2vtt" => Self::UniversalVtt,
            "db" => Self::Foundry,
            "geojson" => Self::GeoJson,
            "dxf" => Self::Dxf,
            "svg" => Self::Svg,
            "dwg" => return Err(Place::File.fault("DWG is not read; save the drawing as DXF")),
            "wkt" => Self::Wkt,
            "map" => Self::MovingAi,
            "yaml" | "yml" => Self::Ros,
            "png" | "pgm" | "pbm" | "bmp" | "gif" | "jpg" | "jpeg" | "webp" => Self::Plan,
            "tsx" | "tsj" | "tx" | "tj" => return Err(not_a_map()),
            _ => {
                return Err(Place::File.fault(
                    "unknown format; a level's name ends in .json, .tmx, .tmj, .ldtk, .dd2vtt, \
                     .uvtt, .df2vtt, .db, .geojson, .wkt, .dxf, .svg, .map, .yaml or .png",
                ));
            }
        })
    }

    /// What has no other format's marks is ours, whose reader says best what is wrong with it.
    fn of_json(text: &str) -> Result<Self, Fault> {
        let marks = match serde_json::from_str::<ListOrObject<Vec<Marks>, Marks>>(text) {
            Ok(ListOrObject::Object(marks)) => marks,
            Ok(ListOrObject::List(all)) if all.iter().any(Marks::is_foundry) => {
                return Ok(Self::Foundry);
            }
            Err(error) if error.is_eof() => {
                return json::parse::<IgnoredAny>(text).and(Ok(Self::Lightmesh));
            }
            Err(error) if error.is_syntax() => {
                return json::parse::<serde_json::Value>(text).and(Ok(Self::Lightmesh));
            }
            _ => return Ok(Self::Lightmesh),
        };
        let geometries = ["Point", "LineString", "Polygon", "Collection", "Feature"];
        Ok(match marks.kind.as_ref().and_then(|kind| kind.as_str()).unwrap_or_default() {
            "tileset" | "template" => return Err(not_a_map()),
            kind if geometries.iter().any(|end| kind.ends_with(end)) => Self::GeoJson,
            _ if marks.tilewidth.is_some() => Self::Tiled,
            _ if marks.json_version.is_some() => Self::Ldtk,
            _ if marks.resolution.and(marks.line_of_sight).is_some() => Self::UniversalVtt,
            _ if marks.is_foundry() => Self::Foundry,
            _ => Self::Lightmesh,
        })
    }
}

impl Marks {
    fn is_foundry(&self) -> bool {
        let has_ends = |wall: &_| matches!(wall, ListOrObject::Object(Wall { c: Some(_) }));
        match &self.walls {
            Some(ListOrObject::List(walls)) if !walls.is_empty() => walls.iter().any(has_ends),
            _ => self.bounds.is_none() && self.scenes.or(self.grid.and(self.width)).is_some(),
        }
    }
}

fn not_a_map() -> Fault {
    Place::File.fault("this is a Tiled tileset or template; open a map that uses it")
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lightmesh => "Lightmesh JSON",
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
            Self::UniversalVtt => "Universal VTT",
            Self::Foundry => "Foundry VTT",
            Self::GeoJson => "GeoJSON",
            Self::Wkt => "WKT",
            Self::MovingAi => "Moving AI",
            Self::Ros => "ROS map",
            Self::Plan => "picture",
            Self::Dxf => "DXF",
            Self::Svg => "SVG",
        })
    }
}
