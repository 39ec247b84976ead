//! What an eye sees.

mod batch;
mod boundary;
mod crowd;
mod currency;
mod expansion;
mod exposure;
mod eye;
mod fan;
mod frontier;
mod line;
mod measures;
mod moving;
mod nearby;
mod overlay;
mod party;
mod query;
mod range_scan;
mod raycast;
mod region;
mod ring;
pub(crate) mod scan;
mod slope;
mod splice;
mod stance;
mod sweep;
mod trace;
mod view;

pub(crate) use boundary::part_in_circle;
pub use boundary::{Edge, EdgeKind};
pub use eye::Eye;
pub use fan::Fan;
pub use measures::Measures;
pub use raycast::Hit;
pub use region::{Region, Status};
pub use sweep::{Sweep, sweep};
