//! What an eye sees.

mod batch;
mod boundary;
mod expansion;
mod eye;
mod fan;
mod line;
mod measures;
mod query;
mod region;
mod ring;
pub(crate) mod scan;
mod stance;
mod view;

pub(crate) use boundary::part_in_circle;
pub use boundary::{Edge, EdgeKind};
pub use eye::Eye;
pub use fan::Fan;
pub use measures::Measures;
pub use region::{Region, Status};
