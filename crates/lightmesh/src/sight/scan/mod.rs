//! Regions found without a triangulation: from rays that a caster answers, and from tiles.

mod rows;

pub(super) use rows::Pending;
