//! Lights, the light level at a point, and the meshes that draw them.

mod background;
mod beam;
mod camera;
mod color;
mod frame;
mod lighting;
mod penumbra;
mod pool;
mod sectors;
mod settings;
mod shape;
mod sheet;
mod soak;
mod source;
mod texture;
mod viewer;
mod walls;

pub use background::Background;
pub use camera::{Camera, Look, ToneMap};
pub use color::Color;
pub(crate) use color::check_brightness;
pub use frame::{Frame, LightData, LightMesh, LightVertex, Patch, Veil};
pub use lighting::{LightId, LightLevels, Lighting};
pub use settings::{Falloff, Light, Spot};
pub use texture::{Image, MAX_IMAGE_SIDE, Texture};
pub use viewer::{FogColors, Viewer};
