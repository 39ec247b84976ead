//! Finds segments by place, and knows each by its position in the caller's list.

use super::grid_point::{GridBox, Segment};
use super::tree::SegmentTree;

#[derive(Debug)]
pub(crate) struct SegmentIndex {
    tree: SegmentTree,
    /// The index of each of the tree's segments.
    indices: Vec<u32>,
}

impl SegmentIndex {
    pub fn new(count: usize, segment: impl Fn(usize) -> Segment) -> Self {
        let mut indices: Vec<u32> = (0..count as u32).collect();
        indices.sort_by_cached_key(|&index| SegmentTree::order(segment(index as usize)));
        let tree = SegmentTree::new(indices.iter().map(|&index| segment(index as usize)).collect());
        Self { tree, indices }
    }

    /// As [`SegmentTree::for_each_where`].
    pub fn for_each_where(
        &self,
        area: GridBox,
        is_met: impl Fn(GridBox) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        self.tree.for_each_where(area, is_met, |slot| visit(self.indices[slot] as usize));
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
