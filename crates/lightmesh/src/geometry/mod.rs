//! Shapes as users give them, and the integer grid on which every decision is made.

mod beam;
pub(crate) mod bits;
mod box_index;
mod clip;
mod convex;
mod grid;
mod grid_point;
mod hierarchy;
mod index;
mod lanes;
pub(crate) mod mesh_outline;
mod moving_index;
mod noding;
mod nudged_ray;
mod point_rows;
mod quadtree;
mod shape;
mod transform;
mod tree;

pub(crate) use beam::{Beam, Envelope, Nearness, Slice};
pub(crate) use bits::{Bits, ones};
pub(crate) use box_index::BoxIndex;
pub(crate) use clip::clip_path;
pub(crate) use convex::{Convex, Linear};
pub(crate) use grid::Grid;
pub(crate) use grid_point::{GridBox, GridPoint, Segment};
pub(crate) use hierarchy::Hierarchy;
pub(crate) use index::SegmentIndex;
pub(crate) use lanes::{Columns, MOST_LANES, Points};
pub(crate) use moving_index::MovingIndex;
pub(crate) use noding::{Label, Pieces};
pub(crate) use nudged_ray::NudgedRay;
pub(crate) use point_rows::{PointRows, Row};
pub use shape::{MAX_CURVE_POINTS, Shape};
pub(crate) use shape::{chords_for, is_convex};
pub use transform::Transform;
