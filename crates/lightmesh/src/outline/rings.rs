//! Shapes from rings that are already wound.

use crate::base::{IntoPoint, Point};
use crate::geometry::Shape;

impl Shape {
    /// Any number of islands and holes, wound as [`Self::rings`] gives them: outlines
    /// counter-clockwise and holes clockwise.
    pub fn from_rings<P: IntoPoint>(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Self {
        let rings = rings.into_iter().map(|ring| {
            let mut ring: Vec<Point> = ring.into_iter().map(P::into_point).collect();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
            ring
        });
        Self::of_rings(rings, P::IS_F32)
    }

    /// Other points for this shape's path or rings.
    pub(crate) fn with_rings(&self, rings: impl Iterator<Item = Vec<Point>>, is_f32: bool) -> Self {
        match self.is_closed() {
            true => Self::of_rings(rings, is_f32),
            false => Self::polyline(rings.flatten()),
        }
    }
}
