//! What one camera draws.

mod background;
mod buffers;
mod camera;
mod cards;
mod mesher;
mod slices;
mod slots;

pub use background::Background;
pub use buffers::{
    BounceMesh, BounceVertex, FogColors, Frame, LightMesh, LightVertex, MeshChanges, Veil,
};
pub use camera::{Camera, Look, ToneMap};
pub use cards::{Card, CardKind, CardLight, CardMesh, CardPictures};
pub(crate) use mesher::LightMesher;
