//! Draws Lightmesh's frames on a GPU, within the limits of WebGL2.
//!
//! A [`Renderer`] draws a [`Frame`](lightmesh::Frame) on your device and into your texture. With
//! the `offscreen` feature, `Offscreen` opens a device of its own and hands back the pixels.

mod atlas;
mod cards;
mod error;
mod glows;
mod masks;

mod ground;
mod layers;
mod lights;
mod lines;
mod memory;
#[cfg(feature = "offscreen")]
mod offscreen;
mod pipelines;
mod renderer;
mod shapes;
mod sun;
mod uniforms;

pub use error::GpuError;
pub use glows::Glow;
pub use lines::Line;
#[cfg(feature = "offscreen")]
pub use offscreen::Offscreen;
pub use renderer::{Renderer, Target, Work};
pub use wgpu;

#[cfg(all(doctest, feature = "offscreen"))]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
