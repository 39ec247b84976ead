//! What the light build adds to the geometry build.

pub mod fog;
pub mod lighting;
mod moves;
mod texture;
mod values;
pub mod viewport;
