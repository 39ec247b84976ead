//! Points and shapes as users give them, and the integer grid on which every decision is made.

mod box_index;
mod cell;
pub(crate) mod clip;
mod convex;
mod grid;
mod hierarchy;
mod index;
pub(crate) mod lanes;
pub(crate) mod mesh_outline;
mod moving_index;
pub(crate) mod noding;
mod point;
mod quadtree;
mod ray;
mod rect;
mod shape;
mod transform;
mod tree;

pub(crate) use box_index::BoxIndex;
pub(crate) use cell::{Cell, CellBox, Segment};
pub(crate) use convex::{Convex, Linear};
pub(crate) use grid::Grid;
pub(crate) use hierarchy::Hierarchy;
pub(crate) use index::SegmentIndex;
pub(crate) use moving_index::MovingIndex;
pub use point::{IntoPoint, MAX_COORDINATE, Point};
pub(crate) use ray::Ray;
pub use rect::Rect;
pub(crate) use shape::chords_for;
pub(crate) use shape::is_convex;
pub use shape::{MAX_CURVE_POINTS, Shape};
pub use transform::Transform;
pub(crate) use tree::SegmentTree;
