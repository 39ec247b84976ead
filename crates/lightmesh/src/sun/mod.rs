//! Sun, sprite, drop and blob shadows as meshes.

mod bins;
mod cards;
mod casters;
mod footprint;
mod meshes;
mod query;
mod settings;
mod shading;
mod shadows;
mod shapes;
mod sprite;
mod sweep;

pub use meshes::{
    OutlineVertex, RoofVertex, SilhouetteVertex, SpriteBatch, SpriteVertex, SunMesh, SunMeshes,
    clamp_uv,
};
pub use settings::{MAX_SHADOW_STRETCH, Outlines, Sun};
pub use shading::{SunShading, round_foot};
pub use shadows::SunShadows;
pub use sprite::{Sprite, SpriteShadow};
