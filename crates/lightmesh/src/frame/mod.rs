//! What one camera draws.

mod background;
mod buffers;
mod camera;
mod mesher;
mod slices;

pub use background::Background;
pub use buffers::{FogColors, Frame, LightMesh, LightVertex, Veil};
pub use camera::{Camera, Look, ToneMap};
pub(crate) use mesher::LightMesher;
