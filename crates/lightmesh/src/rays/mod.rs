//! Approximate regions, joined up from rays that a caster answers.

mod aim;
mod bearings;
mod caster;
mod faces;
mod join;
mod ray_scan;
mod refine;
mod scene_caster;
mod tile_scan;

pub use caster::{Caster, RayHit};
pub use ray_scan::{MAX_RAYS, Ray, RayPurpose, RayScan};
pub use tile_scan::TileScan;
