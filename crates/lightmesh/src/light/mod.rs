//! Lights, the light level at a point, and the meshes that draw them.

mod background;
mod beam;
mod camera;
mod color;
mod corners;
mod explore;
mod frame;
mod lamp;
mod lamps;
mod levels;
mod lighting;
mod penumbra;
mod pool;
mod room;
mod sectors;
mod settings;
mod sheet;
mod soak;
mod source;
mod spill;
mod target;
mod texture;
mod viewer;
mod walls;

pub use background::Background;
pub use camera::{Camera, Look, ToneMap};
pub use color::Color;
pub(crate) use color::check_brightness;
pub use frame::{Frame, LightData, LightMesh, LightVertex, Patch, Veil};
pub use levels::LightLevels;
pub use lighting::{LightId, Lighting};
pub use settings::{Falloff, Light, Spot};
pub use target::Target;
pub use texture::{Image, MAX_IMAGE_SIDE, Texture};
pub use viewer::{FogColors, Viewer};
