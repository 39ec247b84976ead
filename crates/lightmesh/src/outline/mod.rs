//! Outlines from sprite alpha and from grids of solid cells.

mod alpha;
mod contour;
mod hull;
mod regions;
mod rings;
mod simplify;
mod trace;

pub use alpha::{Alpha, MAX_SPRITE_PIXELS};
pub(crate) use simplify::Simplifier;
pub use trace::Tracer;
