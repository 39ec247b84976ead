//! Level files and tables, in and out.
//!
//! ```
//! use lightmesh_levels::{Options, parse};
//!
//! let text = "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))";
//! let level = parse("room.wkt".as_ref(), text.as_bytes(), &Options::default())?.level;
//! assert_eq!(level.scene()?.view(lightmesh::Eye::at([1, 1]).range(9.0))?.area(), 12.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod files;
mod json;
mod native;
mod picture;
mod projection;
mod read;
pub mod table;
pub mod write;

pub use error::{FileError, Place, printable};
pub use files::{Disk, Files, InMemory};
#[doc(hidden)]
pub use native::level_schema;
pub use picture::decode_image;
pub use projection::Projection;
pub use read::{
    Caller, Coordinates, Format, Heights, Loaded, Options, UNLIT_MAP, parse, read, read_from,
};
