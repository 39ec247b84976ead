//! Draws Lightmesh's regions on the CPU.

mod coverage;
mod picture;
mod plan;

pub use picture::{MAX_PIXELS, Picture, TooLarge, picture_size};
pub use plan::Plan;
