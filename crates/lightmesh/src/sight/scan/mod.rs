//! Regions found without a triangulation: from rays that a caster answers, and from tiles.

mod aim;
mod bearings;
mod caster;
mod faces;
mod join;
mod ray_scan;
mod refine;
mod rows;
mod scene_caster;
mod tile_scan;

pub use caster::{Caster, RayHit};
pub use ray_scan::{MAX_RAYS, Ray, RayPurpose, RayScan};
pub(super) use rows::Pending;
pub use tile_scan::TileScan;
