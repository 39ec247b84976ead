//! Sun, sprite, drop and blob shadows as meshes.

mod meshes;
mod settings;
mod shading;
mod sprite;

pub use meshes::{
    OutlineVertex, RoofVertex, SilhouetteVertex, SpriteBatch, SpriteVertex, SunMesh, SunMeshes,
    clamp_uv,
};
pub use settings::{MAX_SHADOW_STRETCH, Outlines, Sun};
pub use shading::{SunShading, round_foot};
pub use sprite::{Sprite, SpriteShadow};
