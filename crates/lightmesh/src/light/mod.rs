//! Lights, the light level at a point, and the meshes that draw them.

mod background;
mod color;
mod lamp;
mod texture;

pub use background::Background;
pub use color::Color;
pub(crate) use color::check_brightness;
pub use lamp::{Falloff, Light, Spot};
pub use texture::{Image, MAX_IMAGE_SIDE, Texture};
