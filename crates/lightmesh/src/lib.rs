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

mod base;
mod bounce;
mod fog;
mod frame;
mod geometry;
#[doc(hidden)]
pub mod internals;
mod level;
mod light;
mod lighting;
mod outline;
mod paths;
mod rays;
mod scene;
mod shadow;
mod sight;
mod sprite;
mod sun;
mod survey;
mod tabletop;
mod tiles;

pub use base::{
    BadValue, Color, Error, FogError, GridKind, Image, IntoPoint, MAX_COORDINATE, MAX_FOG_CELLS,
    MAX_IMAGE_SIDE, MAX_LINKS, MAX_PATCHES, MAX_PIECES, MapGrid, OccluderId, Point, Rect, Texture,
};
pub use bounce::{Bounce, MAX_PROBES};
pub use fog::{Fog, FogRaster, FogState};
pub use frame::{
    Background, BounceMesh, BounceVertex, Camera, Card, CardKind, CardLight, CardMesh,
    CardPictures, FogColors, Frame, LightMesh, LightVertex, Look, MeshChanges, ToneMap, Veil,
};
pub use geometry::{MAX_CURVE_POINTS, Shape, Transform};
pub use level::Level;
pub use light::{Falloff, Light, LightData, Silhouette, Spot, Target, Viewer};
pub use lighting::{Illumination, LightId, LightLevels, Lighting, Viewport};
pub use outline::{Alpha, MAX_SPRITE_PIXELS, Tracer};
pub use paths::{CornerGraph, Move, Path, Pathfinder, Walker};
pub use rays::{Caster, MAX_RAYS, Ray, RayHit, RayPurpose, RayScan, TileScan};
pub use scene::{Body, Channels, Occluder, Rules, Scene, SceneBuilder, Side};
pub use shadow::Patch;
pub use sight::{Edge, EdgeKind, Eye, Fan, Hit, Measures, Region, Status, Sweep, sweep};
pub use sprite::{Sprite, SpriteShadow};
pub use sun::{
    MAX_SHADOW_STRETCH, OutlineVertex, Outlines, RoofVertex, SilhouetteVertex, SpriteBatch,
    SpriteVertex, Sun, SunMesh, SunMeshes, SunShading, SunShadows, TintVertex, round_foot,
};
pub use survey::{
    Cells, Date, Gap, Graph, GraphMeasures, Lattice, MAX_GRAPH_NODES, MAX_GRAPH_RUNS,
    MAX_PATH_SUNS, MAX_SAMPLES, Progress, Sensor, Sky, Sunshine, Surface,
};
pub use tiles::{CellMask, MAX_TILES_ACROSS, TileEdge, TileLayer, TileMap};
