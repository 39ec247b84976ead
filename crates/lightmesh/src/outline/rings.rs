use crate::{IntoPoint, Point, Shape};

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
}
