use crate::geometry::{Segment, SegmentTree};

/// Segments that keep their order, and can be found by place.
pub(super) struct Edges {
    pub segments: Vec<Segment>,
    tree: SegmentTree,
    /// The index of each of the tree's segments.
    indices: Vec<u32>,
}

impl Edges {
    pub fn new(segments: Vec<Segment>) -> Self {
        let mut indices: Vec<u32> = (0..segments.len() as u32).collect();
        indices.sort_by_cached_key(|&index| segments[index as usize].middle().z_order());
        let tree =
            SegmentTree::new(indices.iter().map(|&index| segments[index as usize]).collect());
        Self { segments, tree, indices }
    }

    /// Visits every segment within `margin` of `probe`, and some that are farther.
    pub fn for_each_near(
        &self,
        probe: Segment,
        margin: i32,
        mut visit: impl FnMut(usize, Segment),
    ) {
        self.tree
            .for_each_near(probe, margin, 0, |slot, it| visit(self.indices[slot] as usize, it));
    }
}

/// Whether a scene with this contact tolerance joins the two.
pub(super) fn touch(a: Segment, b: Segment, tolerance: i32) -> bool {
    let ends_near =
        |a: Segment, b: Segment| b.is_near(a.from, tolerance) || b.is_near(a.to, tolerance);
    a.bounds().padded(tolerance).overlaps(b.bounds())
        && (ends_near(a, b) || ends_near(b, a) || a.crosses(b))
}
