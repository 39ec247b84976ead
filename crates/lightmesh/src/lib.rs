//! Exact 2D visibility, light and shadow.
//!
//! Build a [`Scene`] from any soup of walls and solids, then ask it for the [`Region`] that an
//! [`Eye`] sees.
//!
//! ```
//! use lightmesh::{Occluder, Rect, Scene, Shape};
//!
//! let pillar = Occluder::solid(Shape::rectangle([4, 4], [6, 6]));
//! let scene = Scene::bounded(Rect::new([0, 0], [10, 10]), [pillar])?;
//! let region = scene.view([2, 5])?;
//! assert_eq!(region.area(), 70.0);
//! assert!(!region.contains([8, 5]));
//! # Ok::<(), lightmesh::Error>(())
//! ```

mod error;
mod fog;
mod geometry;
mod level;
mod light;
mod outline;
mod scene;
mod sight;
mod sun;
mod survey;
mod tiles;

pub use error::{BadValue, Error};
pub use fog::{Fog, FogError, FogRaster, FogState, MAX_FOG_CELLS};
pub use geometry::noding::MAX_PIECES;
pub use geometry::{IntoPoint, MAX_COORDINATE, MAX_CURVE_POINTS, Point, Rect, Shape, Transform};
pub use level::Level;
pub use light::{
    Background, Camera, Color, Falloff, FogColors, Frame, Image, Light, LightData, LightId,
    LightLevels, LightMesh, LightVertex, Lighting, Look, MAX_IMAGE_SIDE, Patch, Spot, Target,
    Texture, ToneMap, Veil, Viewer,
};
pub use outline::{Alpha, MAX_SPRITE_PIXELS, Tracer};
pub use scene::{Body, Channels, Occluder, OccluderId, Rules, Scene, SceneBuilder, Side};
pub use sight::scan::{Caster, MAX_RAYS, Ray, RayHit, RayPurpose, RayScan, TileScan};
pub use sight::{Edge, EdgeKind, Eye, Fan, Hit, Measures, Region, Status, Sweep, sweep};
pub use sun::{
    MAX_SHADOW_STRETCH, OutlineVertex, Outlines, RoofVertex, SilhouetteVertex, Sprite, SpriteBatch,
    SpriteShadow, SpriteVertex, Sun, SunMesh, SunMeshes, SunShading, SunShadows, round_foot,
};
pub use survey::{Gap, Lattice, MAX_SAMPLES};
pub use tiles::{CellMask, MAX_TILES_ACROSS, TileEdge, TileLayer, TileMap};
