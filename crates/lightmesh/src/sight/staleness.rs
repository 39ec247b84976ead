//! Whether a region has outlived the edits made since it was taken.

use std::sync::atomic::{AtomicU64, Ordering};

use super::region::Region;
use super::ring;
use crate::base::{Point, Rect};
use crate::geometry::{GridBox, GridPoint};
use crate::scene::Scene;

/// The latest revision of its scene for which a region is known to be right; 0 for none.
#[derive(Debug, Default)]
pub(crate) struct Stamp(AtomicU64);

impl Stamp {
    #[inline]
    pub fn set(&self, revision: u64) {
        self.0.store(revision, Ordering::Relaxed);
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Stamp {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl Scene {
    /// Whether taking this view again would give the same region, since no edit has come near it.
    ///
    /// `true` is certain. `false` may be a false alarm: an edit is judged by the box round its
    /// occluder, and only the last 4,096 moves are remembered from one asking to the next.
    #[inline]
    pub fn is_current(&self, region: &Region) -> bool {
        region.stamp.get() == self.revision() || self.renew(region)
    }

    fn renew(&self, region: &Region) -> bool {
        let Some(mut places) = self.changes().since(region.stamp.get()) else { return false };
        // A mounted eye steps off the walls near it by up to 16 tolerances.
        let margin = 20.0 * f64::from(region.tolerance) / region.grid.scale;
        let margin = margin.max(20.0 * self.contact_tolerance());
        let eye = Rect::new(region.eye, region.eye);
        let reach = match region.range {
            Some(range) => eye.padded(range + margin),
            None if region.is_cut => eye.padded(region.farthest_of_hull() + margin),
            None => region.bounds().unwrap_or(eye).padded(margin),
        };
        let is_current = !places.any(|place| place.overlaps(reach) && region.nears(place, margin));
        if is_current {
            region.stamp.set(self.revision());
        }
        is_current
    }
}

impl Region {
    /// Whether any of `place` may be in view, or within `margin` of the eye.
    pub(crate) fn nears(&self, place: Rect, margin: f64) -> bool {
        if place.padded(margin).contains(self.eye) {
            return true;
        }
        let place = place.padded(margin / 8.0);
        let units = Rect::new(self.grid.to_units(place.min), self.grid.to_units(place.max));
        let grid = Rect::new(Point::ZERO, Point::ZERO).padded(f64::from(2 * GridPoint::LIMIT));
        let [min, max] =
            [units.min, units.max].map(|corner| GridPoint::nearest(grid.clamp(corner)));
        !self.wedges.is_empty()
            && !ring::hides_box(&self.wedges, GridBox { min, max }, self.range_in_units())
    }
}
