//! Plain values, and the errors that name them.

mod color;
mod disjoint_sets;
mod error;
mod fog_error;
mod id;
mod limits;
mod map_grid;
mod point;
mod record;
mod rect;
mod revision;
mod texture;
mod threads;

pub use color::Color;
pub(crate) use disjoint_sets::DisjointSets;
pub use error::{BadValue, Error};
pub use fog_error::FogError;
pub use id::OccluderId;
pub use limits::{MAX_FOG_CELLS, MAX_LINKS, MAX_PATCHES, MAX_PIECES};
pub use map_grid::{GridKind, MapGrid};
pub use point::{IntoPoint, MAX_COORDINATE, Point};
pub use record::{Field, Fields, Record, Unit, Visit};
pub(crate) use record::{FieldValue, record};
pub use rect::Rect;
pub(crate) use revision::fresh_revision;
pub use texture::{Image, MAX_IMAGE_SIDE, Texture};
pub(crate) use threads::{both, map_in_parallel, sort_in_parallel};
