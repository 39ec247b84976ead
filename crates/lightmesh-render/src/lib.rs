//! Draws Lightmesh's frames and regions on the CPU.
//!
//! A [`Renderer`] turns a [`Frame`](lightmesh::Frame) into pixels, or into a light map for another
//! engine; a [`Plan`] draws views over a level's walls.

mod band;
mod bloom;
mod blueprint;
mod bounce;
mod cards;
mod coverage;
mod develop;
mod edges;
mod ground;
mod lanes;
mod light_map;
mod lights;
mod masks;
mod picture;
mod plan;
mod reader;
mod renderer;
mod sampler;
mod screen;
mod seams;
mod shine;
mod silhouettes;
mod sun;
mod tabletop;
mod triangle;
mod veil;
mod walls;

pub use light_map::SpriteLight;
pub use picture::{MAX_PIXELS, Picture, TooLarge, picture_size};
pub use plan::Plan;
pub use renderer::{MAX_SIDE, RenderError, Renderer, byte_count};
pub use walls::paint_walls;
