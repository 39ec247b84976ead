//! Distances read from a region.

use std::f64::consts::TAU;

use super::ends::hit;
use super::region::{Region, Stop};
use crate::base::{OccluderId, Point};
use crate::geometry::GridPoint;

impl Region {
    /// How far the eye sees in the direction `angle`: to a wall, the bounds or the range.
    /// There may be dead ground on the way.
    pub fn distance_toward(&self, angle: f64) -> f64 {
        if self.is_empty() || !angle.is_finite() {
            return 0.0;
        }
        self.units_along(GridPoint::ray(Point::from_angle(angle))) / self.grid.scale
    }

    /// How far a ray goes, in grid units. One between two wedges goes as far as either.
    #[inline]
    pub(super) fn units_along(&self, ray: GridPoint) -> f64 {
        if self.is_cut {
            return self.spans_along(ray.to_point()).map(|[_, far]| far).fold(0.0, f64::max);
        }
        let length = |Stop { wall, owner }| match owner {
            OccluderId::OPEN => f64::INFINITY,
            _ if owner.is_wall() => hit(wall, ray).length(),
            _ => 0.0,
        };
        self.stops_along(ray).map(length).fold(0.0, f64::max).min(self.range_in_units())
    }

    /// The distances along `count` evenly spread bearings: a lidar scan, or a polar shadow map.
    ///
    /// All round, bearing `k` is the facing plus `k / count` of a turn. In a cone, the first and the
    /// last bearing are its right and left sides.
    pub fn range_scan(&self, count: usize) -> Vec<f64> {
        let mut distances = vec![0.0; count];
        self.range_scan_into(&mut distances);
        distances
    }

    /// Fills `distances` with [`Self::range_scan`].
    pub fn range_scan_into(&self, distances: &mut [f64]) {
        let count = distances.len() as f64;
        for (index, distance) in distances.iter_mut().enumerate() {
            let turn = if self.fov >= TAU || count == 1.0 {
                TAU * index as f64 / count
            } else {
                self.fov * (index as f64 / (count - 1.0) - 0.5)
            };
            *distance = self.distance_toward(self.facing % TAU + turn);
        }
    }

    /// The occluders whose faces end the view, in the order of their indices.
    pub fn occluders(&self) -> Vec<OccluderId> {
        let mut owners = Vec::new();
        self.for_each_side(|stretch| owners.push(stretch.owner));
        owners.retain(|&owner| owner.is_wall() && owner != OccluderId::BOUNDS);
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
