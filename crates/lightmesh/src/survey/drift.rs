//! Which way a view leans.

use std::f64::consts::TAU;

use crate::base::Point;
use crate::sight::{Edge, EdgeKind, Region};

impl Region {
    /// The direction from the eye to the region's centroid, in radians from 0 to a full turn. There
    /// is none if the region is empty, or the eye stands at its centroid.
    pub fn drift_angle(&self) -> Option<f64> {
        let (radius, mut moment, mut size) = (self.range().unwrap_or(0.0), Point::ZERO, 0.0);
        for Edge { from, to, kind } in self.edges() {
            let (from, to) = (from - self.eye(), to - self.eye());
            // Six times the first moment of the sector, or of the triangle, between it and the eye.
            let part = match kind {
                EdgeKind::Arc { .. } => (from - to).left() * (2.0 * radius * radius),
                _ => (from + to) * from.cross(to),
            };
            (moment, size) = (moment + part, size + from.length() * from.dot(from));
        }
        let angle = libm::atan2(moment.y, moment.x);
        (moment.length() > 1e-9 * size)
            .then(|| if angle < 0.0 { (angle + TAU) % TAU } else { angle })
    }
}
