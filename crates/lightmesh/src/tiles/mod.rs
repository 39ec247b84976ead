//! Worlds made of square tiles.

mod centers;
mod coverage;
mod edges;
mod layer;
mod map;
mod mask;
mod view;

pub use edges::TileEdge;
pub use layer::TileLayer;
pub use map::{MAX_TILES_ACROSS, TileMap};
pub use mask::CellMask;
pub(crate) use view::TILES;
