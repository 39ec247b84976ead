//! Worlds made of square tiles.

pub(crate) mod bits;
mod centers;
mod coverage;
mod edges;
mod layer;
mod map;
mod mask;

pub use edges::TileEdge;
pub use layer::TileLayer;
pub use map::{MAX_TILES_ACROSS, TileMap};
pub use mask::CellMask;
