//! Shortens a triangulation's edges.
//!
//! A line of sight crosses edges in proportion to their length. Delaunay's triangles are the
//! roundest, not the shortest, and swapping each diagonal for a shorter one saves a tenth of the
//! steps of a view.

use super::mesh::{Exit, Mesh, Step};
use crate::geometry::{GridPoint, Segment};

impl Mesh {
    pub(super) fn shorten_edges(&mut self) {
        let mut to_do = Vec::new();
        for triangle in 0..self.triangle_count() as u32 {
            to_do.push(triangle);
            while let Some(triangle) = to_do.pop() {
                if let Some(other) = (0..3).find_map(|edge| self.flip_if_shorter(triangle, edge)) {
                    to_do.extend([triangle, other]);
                }
            }
        }
    }

    /// Turns triangles c-a-b and d-b-a into c-a-d and d-b-c, and returns the second.
    #[inline]
    fn flip_if_shorter(&mut self, triangle: u32, k: usize) -> Option<u32> {
        let (Segment { from: a, to: b }, across) = self.exits(triangle)[k];
        if !across.is_step() {
            return None;
        }
        let (own, theirs) = (self.steps[3 * triangle as usize + k], self.steps[across.0 as usize]);
        let (c, d, other) = (own.far, theirs.far, across.0 / 3);
        if (d - c).dot(d - c) >= (b - a).dot(b - a)
            || !Segment::new(c, d).separates(Segment::new(a, b))
        {
            return None;
        }
        // Each new triangle has the diagonal opposite its first corner.
        self.set_triangle(triangle, [a, d, c], [Exit(3 * other), own.left, theirs.right]);
        self.set_triangle(other, [b, c, d], [Exit(3 * triangle), theirs.left, own.right]);
        for step in [3 * triangle, 3 * other].into_iter().flat_map(|first| [first + 1, first + 2]) {
            self.lead_back_to(step);
        }
        Some(other)
    }

    /// Makes whatever lies beyond a step's entrance lead into that step.
    fn lead_back_to(&mut self, step: u32) {
        let (_, out) = self.exits(step / 3)[step as usize % 3];
        if out.is_step() {
            let (first, k) = (out.0 as usize / 3 * 3, out.0 as usize % 3);
            self.steps[first + (k + 2) % 3].right = Exit(step);
            self.steps[first + (k + 1) % 3].left = Exit(step);
        } else if out != Exit::OPEN {
            self.set_beyond(out.back(), step);
        }
    }

    fn set_triangle(&mut self, triangle: u32, corners: [GridPoint; 3], exits: [Exit; 3]) {
        for k in 0..3 {
            self.steps[3 * triangle as usize + k] =
                Step { far: corners[k], right: exits[(k + 1) % 3], left: exits[(k + 2) % 3] };
        }
    }
}
