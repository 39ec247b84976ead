//! What a Foundry scene holds. Where versions differ, the older spelling comes first.

use lightmesh::{GridKind, MapGrid};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

/// A scene, or an adventure that holds some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Scene {
    #[serde(rename = "_id")]
    pub id: Option<String>,
    #[serde(rename = "$$deleted")]
    pub is_deleted: bool,
    pub name: String,
    pub scenes: Vec<Scene>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub padding: Option<f64>,
    /// The size of a square, or an object.
    pub grid: Value,
    grid_distance: Option<f64>,
    grid_type: Option<u64>,
    grid_units: Option<String>,
    pub shift_x: Option<f64>,
    pub shift_y: Option<f64>,
    pub img: Option<String>,
    pub background: Option<Backdrop>,
    pub levels: Vec<Storey>,
    pub initial_level: Option<String>,
    pub foreground: Value,
    pub weather: Value,
    darkness: Option<f64>,
    pub global_light: Value,
    pub global_light_threshold: Option<f64>,
    pub environment: Value,
    pub flags: Value,
    pub walls: Vec<Wall>,
    pub lights: Vec<Lamp>,
    pub tokens: Vec<IgnoredAny>,
    pub tiles: Vec<IgnoredAny>,
    pub drawings: Vec<IgnoredAny>,
    pub sounds: Vec<IgnoredAny>,
    pub regions: Vec<IgnoredAny>,
    pub notes: Vec<IgnoredAny>,
    pub templates: Vec<IgnoredAny>,
}

impl Scene {
    /// The size of a cell, in pixels.
    pub fn square(&self) -> f64 {
        self.grid.as_f64().or(self.grid["size"].as_f64()).unwrap_or(100.0)
    }

    fn distance(&self) -> f64 {
        self.grid["distance"].as_f64().or(self.grid_distance).unwrap_or(5.0)
    }

    pub fn pixels_per_unit(&self) -> f64 {
        self.square() / self.distance()
    }

    pub fn map_grid(&self) -> MapGrid {
        let kind = match self.grid["type"].as_u64().or(self.grid_type) {
            Some(0) => GridKind::Gridless,
            Some(2) => GridKind::HexOddRows,
            Some(3) => GridKind::HexEvenRows,
            Some(4) => GridKind::HexOddColumns,
            Some(5) => GridKind::HexEvenColumns,
            _ => GridKind::Square,
        };
        let unit = self.grid["units"].as_str().or(self.grid_units.as_deref()).unwrap_or_default();
        MapGrid {
            kind,
            distance: self.distance(),
            unit: unit.into(),
            ..MapGrid::squares(self.square())
        }
    }

    pub fn darkness(&self) -> f64 {
        let level = self.environment["darknessLevel"].as_f64().or(self.darkness);
        level.unwrap_or(0.0).clamp(0.0, 1.0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub src: Option<String>,
    pub offset_x: Option<f64>,
    pub offset_y: Option<f64>,
}

/// One of a scene's "levels", from version 14.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Storey {
    #[serde(rename = "_id")]
    pub id: String,
    pub name: String,
    pub background: Option<Backdrop>,
    pub foreground: Value,
}

impl Storey {
    pub fn names(&self) -> [&String; 2] {
        [&self.name, &self.id]
    }
}

#[derive(Deserialize)]
pub(super) struct Wall {
    #[serde(rename = "_id")]
    pub id: Option<String>,
    #[serde(default)]
    pub threshold: Value,
    pub c: [f64; 4],
    pub sense: Option<u8>,
    pub sight: Option<u8>,
    pub light: Option<u8>,
    pub sound: Option<u8>,
    #[serde(rename = "move")]
    pub movement: Option<u8>,
    pub dir: Option<u8>,
    pub door: Option<u8>,
    pub ds: Option<u8>,
    #[serde(default)]
    pub levels: Vec<String>,
    #[serde(default)]
    flags: Value,
}

impl Wall {
    /// The bottom and the top that the Wall Height module gives it.
    pub fn heights(&self) -> [Option<f64>; 2] {
        [("wallHeightBottom", "bottom"), ("wallHeightTop", "top")].map(|(old, new)| {
            finite(&self.flags["wall-height"][new])
                .or_else(|| finite(&self.flags["wallHeight"][old]))
        })
    }
}

/// Modules store what was typed into their forms, and so often text.
fn finite(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lamp {
    pub x: f64,
    pub y: f64,
    pub rotation: Option<f64>,
    pub hidden: Option<bool>,
    elevation: Option<f64>,
    #[serde(default)]
    flags: Value,
    /// `"u"` for a light that no wall stops, and `"g"` for one that gives vision.
    pub t: Option<String>,
    pub walls: Option<bool>,
    vision: Option<bool>,
    pub darkness_threshold: Option<f64>,
    #[serde(flatten)]
    pub flat: Glow,
    pub config: Option<Glow>,
    #[serde(default)]
    pub levels: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Glow {
    pub dim: Option<f64>,
    pub bright: Option<f64>,
    pub angle: Option<f64>,
    pub tint_color: Option<String>,
    pub color: Option<String>,
    pub tint_alpha: Option<f64>,
    pub alpha: Option<f64>,
    pub coloration: Option<u8>,
    pub luminosity: Option<f64>,
    pub negative: Option<bool>,
    #[serde(default, alias = "lightAnimation")]
    pub animation: Value,
    pub darkness: Option<Darkness>,
}

/// The scene's darkness in which a light is on.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Darkness {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Lamp {
    pub fn glow(&self) -> &Glow {
        self.config.as_ref().unwrap_or(&self.flat)
    }

    /// Before version 12, only the Levels module gave a light one.
    pub fn elevation(&self) -> f64 {
        self.elevation.or_else(|| finite(&self.flags["levels"]["rangeBottom"])).unwrap_or(0.0)
    }

    pub fn gives_vision(&self) -> bool {
        self.vision == Some(true) || matches!(self.t.as_deref(), Some("g" | "u"))
    }

    pub fn is_animated(&self) -> bool {
        self.glow().animation["type"].as_str().is_some_and(|kind| !kind.is_empty())
    }
}
