//! Douglas–Peucker simplification that keeps rings apart.
//!
//! A stretch of a ring is replaced by its chord only if the stretch's convex hull holds no other
//! corner of the shape. Hulls of stretches that do not cross can then not overlap, so neither can
//! chords cross, nor can a hole slip out of its outline. Where two rings touch, the shared corner
//! lies in both hulls, so it stays and no light leaks there.

use super::hull::Hull;
use crate::base::Point;
use crate::geometry::{GridPoint, Segment, SegmentIndex, Shape};

/// Below this depth stretches are halved, which bounds the work by n log n even on a spiral.
const DEEPEST_FREE_SPLIT: u32 = 32;

impl Shape {
    /// The shape with fewer corners, nowhere more than `tolerance` from this one.
    ///
    /// No ring vanishes, rings that did not cross still do not, and rings that touched still
    /// touch. A shape with a bad number stays as it is, as does any for a tolerance not above 0.
    pub fn simplified(&self, tolerance: f64) -> Self {
        let Some((grid, grid_points)) = (tolerance > 0.0).then(|| self.on_grid()).flatten() else {
            return self.clone();
        };
        let mut simplifier = Simplifier::new(&grid_points, tolerance * grid.scale);
        let mut first = 0;
        let rings = self.rings().map(|ring| {
            first += ring.len();
            let kept = simplifier.kept(
                first - ring.len(),
                &grid_points[first - ring.len()..first],
                self.is_closed(),
            );
            kept.iter().map(|&index| ring[index]).collect::<Vec<Point>>()
        });
        self.with_rings(rings, self.is_f32())
    }
}

pub(crate) struct Simplifier {
    tolerance: f64,
    /// Every corner of the shape.
    corners: SegmentIndex,
    /// The ring in hand, twice over so that any stretch is a slice; its first index and its length.
    ring: Vec<GridPoint>,
    first: usize,
    length: usize,
    kept: Vec<usize>,
    hull: Hull,
}

impl Simplifier {
    pub fn new(grid_points: &[GridPoint], tolerance: f64) -> Self {
        let corners = SegmentIndex::new(grid_points.len(), |index| {
            Segment::new(grid_points[index], grid_points[index])
        });
        let (ring, kept, hull) = Default::default();
        Self { tolerance, corners, ring, first: 0, length: 0, kept, hull }
    }

    /// Which corners of a ring stay, in order.
    pub fn kept(&mut self, first: usize, ring: &[GridPoint], is_closed: bool) -> &[usize] {
        (self.first, self.length) = (first, ring.len());
        self.kept.clear();
        self.ring.clear();
        self.ring.extend(ring.iter().chain(ring));
        if ring.len() <= if is_closed { 4 } else { 2 } {
            self.kept.extend(0..ring.len());
        } else if is_closed {
            let anchors = anchors(ring);
            for (k, &from) in anchors.iter().enumerate() {
                self.split(from, anchors.get(k + 1).copied().unwrap_or(anchors[0] + ring.len()), 0);
            }
        } else {
            self.split(0, ring.len() - 1, 0);
            self.kept.push(ring.len() - 1);
        }
        &self.kept
    }

    /// Keeps what is needed of `from..to`.
    fn split(&mut self, from: usize, to: usize, depth: u32) {
        if to - from > 1 {
            let chord = Segment::new(self.ring[from], self.ring[to]);
            let middle = (from + to) / 2;
            let (mut farthest, mut squared) = (middle, 0.0);
            for index in from + 1..to {
                let offset = chord.nearest_to(self.ring[index]) - self.ring[index].to_point();
                if offset.dot(offset) > squared {
                    (farthest, squared) = (index, offset.dot(offset));
                }
            }
            let distance = f64::sqrt(squared);
            if distance > self.tolerance || !self.is_clear(from, to, distance) {
                let at = if depth < DEEPEST_FREE_SPLIT { farthest } else { middle };
                self.split(from, at, depth + 1);
                return self.split(at, to, depth + 1);
            }
        }
        if from < to {
            self.kept.push(from % self.length);
        }
    }

    /// Whether the stretch, which lies within `distance` of its chord, can give way to it.
    fn is_clear(&mut self, from: usize, to: usize, distance: f64) -> bool {
        let Self { corners, ring, first, length, hull, .. } = self;
        let chord = Segment::new(ring[from], ring[to]);
        let margin = (distance + 2.0).min(f64::from(GridPoint::LIMIT) * 2.0) as i32;
        let (mut is_clear, mut is_wrapped, mut is_shared) =
            (chord.from != chord.to, false, [false; 2]);
        corners.for_each_near(chord, margin, |index, Segment { from: corner, .. }| {
            let index = index.wrapping_sub(*first);
            let is_own =
                index < *length && [index, index + *length].iter().any(|i| (from..=to).contains(i));
            if is_own || !is_clear || !chord.is_near(corner, margin) {
                return;
            }
            if corner == chord.from || corner == chord.to {
                is_shared[usize::from(corner == chord.to)] = true;
                // Where a ring touches itself, the loop between could fold flat.
                is_clear = index >= *length;
                return;
            }
            if !std::mem::replace(&mut is_wrapped, true) {
                hull.wrap(&ring[from..=to]);
            }
            is_clear = !hull.holds(corner);
        });
        // Another stretch between the same two corners could fall on the same chord.
        is_clear && is_shared != [true; 2]
    }
}

/// Four corners that span the ring, in order: two far apart, and the farthest to either side.
fn anchors(ring: &[GridPoint]) -> [usize; 4] {
    let best = |score: &dyn Fn(GridPoint) -> i64| {
        (0..ring.len()).max_by_key(|&i| score(ring[i])).unwrap_or(0)
    };
    let farthest_from =
        |i: usize| best(&|grid_point| (grid_point - ring[i]).dot(grid_point - ring[i]));
    let a = farthest_from(0);
    let b = farthest_from(a);
    let axis = Segment::new(ring[a], ring[b]);
    let mut anchors = [
        a,
        b,
        best(&|grid_point| axis.side(grid_point)),
        best(&|grid_point| -axis.side(grid_point)),
    ];
    anchors.sort_unstable();
    anchors
}
