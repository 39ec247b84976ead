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
        let count = distances.len();
        for (index, distance) in distances.iter_mut().enumerate() {
            *distance = self.distance_toward(self.bearing(index, count));
        }
    }

    /// What each beam of [`Self::range_scan`] hits: nothing if the range or the bounds end it.
    pub fn range_scan_hits(&self, count: usize) -> Vec<Option<OccluderId>> {
        let hit_along = |ray: GridPoint| {
            let reach = self.units_along(ray);
            let mut walls = self.stops_along(ray).filter(|stop| stop.owner.is_wall());
            let stop = walls.find(|stop| hit(stop.wall, ray).length() == reach)?;
            (stop.owner != OccluderId::BOUNDS).then_some(stop.owner)
        };
        let rays = (0..count).map(|it| GridPoint::ray(Point::from_angle(self.bearing(it, count))));
        rays.map(|ray| if self.is_empty() { None } else { hit_along(ray) }).collect()
    }

    #[inline]
    fn bearing(&self, index: usize, count: usize) -> f64 {
        let (index, count) = (index as f64, count as f64);
        let turn = if self.fov >= TAU || count == 1.0 {
            TAU * index / count
        } else {
            self.fov * (index / (count - 1.0) - 0.5)
        };
        self.facing % TAU + turn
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
