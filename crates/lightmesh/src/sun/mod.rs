//! Sun, sprite, drop and blob shadows as meshes.

mod axes;
mod bins;
mod cards;
mod casters;
mod field;
mod finder;
mod footprint;
mod hours;
mod lazy;
mod meshes;
mod query;
mod settings;
mod shading;
mod shadows;
mod shapes;
mod sheet;
mod sprite;
mod sweep;
mod throw;

use meshes::clamp_uv;
pub use meshes::{
    OutlineVertex, RoofVertex, SilhouetteVertex, SpriteBatch, SpriteVertex, SunMesh, SunMeshes,
};
pub use settings::{MAX_SHADOW_STRETCH, Outlines, Sun};
pub use shading::{SunShading, round_foot};
pub use shadows::SunShadows;
pub use sprite::{Sprite, SpriteShadow};
