//! Bodies that move, and the shortest ways round walls.
//!
//! Every body is a disc: a point is one a little wider than the contact tolerance. One sweep of a
//! disc decides what stops a move and which legs a path may have, so moves can always follow paths.
//! All geometry here is in grid units, but not rounded to them.

mod corner;
mod corner_graph;
mod finder;
mod footing;
mod graph;
mod hiding;
mod islands;
mod moves;
mod probes;
mod search;
mod space;
mod sweep;
mod tangent;
mod walker;
mod walls;

pub use corner_graph::CornerGraph;
pub use finder::{Path, Pathfinder};
pub use moves::Move;
pub use walker::Walker;
