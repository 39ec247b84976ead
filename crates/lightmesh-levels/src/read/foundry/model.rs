//! What a Foundry scene holds. Where versions differ, the older spelling comes first.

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
    pub grid_distance: Option<f64>,
    pub shift_x: Option<f64>,
    pub shift_y: Option<f64>,
    pub img: Option<String>,
    pub background: Option<Backdrop>,
    pub levels: Vec<Storey>,
    pub darkness: Option<f64>,
    pub global_light: Value,
    pub environment: Value,
    pub flags: Value,
    pub walls: Vec<Wall>,
    pub lights: Vec<Lamp>,
    pub tokens: Vec<IgnoredAny>,
    pub tiles: Vec<IgnoredAny>,
    pub drawings: Vec<IgnoredAny>,
    pub sounds: Vec<IgnoredAny>,
    pub regions: Vec<IgnoredAny>,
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
}

#[derive(Deserialize)]
pub(super) struct Wall {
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
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lamp {
    pub x: f64,
    pub y: f64,
    pub rotation: Option<f64>,
    pub hidden: Option<bool>,
    /// `"u"` for a light that no wall stops.
    pub t: Option<String>,
    pub walls: Option<bool>,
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

    pub fn is_animated(&self) -> bool {
        self.glow().animation["type"].as_str().is_some_and(|kind| !kind.is_empty())
    }
}
