//! Sun, sprite, drop and blob shadows as meshes.

mod axes;
mod bins;
mod blurs;
mod cards;
mod extrusion;
mod field;
mod finder;
mod footprint;
mod lazy;
mod mesher;
mod meshes;
mod prisms;
mod query;
mod settings;
mod shading;
mod shadows;
mod shapes;
mod throw;

pub(crate) use blurs::Blurs;
pub(crate) use cards::Figure;
pub(crate) use mesher::SunMesher;
pub use meshes::{
    OutlineVertex, RoofVertex, SilhouetteVertex, SpriteBatch, SpriteVertex, SunMesh, SunMeshes,
    TintVertex,
};
pub use settings::{MAX_SHADOW_STRETCH, Outlines, Sun};
pub use shading::{SunShading, round_foot};
pub use shadows::SunShadows;
