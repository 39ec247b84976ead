//! Finds the faces at one bearing from the eye, among many.

use super::aim::bearing;
use super::faces::Face;
use crate::base::Point;

/// Far more than the rounding of a bearing, or of a distance as a share of itself.
const SLACK: f64 = 1e-9;
const FAN: usize = 8;

/// The bearings that some faces cover, and how near any can be.
#[derive(Clone, Copy, Debug)]
struct FaceGroup {
    first: f64,
    last: f64,
    nearest: f64,
    /// All of them lie at least `depth` along `normal`. That tells long parallel faces apart.
    normal: Point,
    depth: f64,
}

impl FaceGroup {
    /// Round leaves in the order of their first bearings.
    fn around<'a>(leaves: &[Leaf], face: &impl Fn(usize) -> &'a Face) -> Self {
        let Face { from, to, .. } = *face(leaves[0].face);
        let (first, normal) = (leaves[0].first, (to - from).left());
        let mut all = Self { first, last: first, nearest: f64::MAX, normal, depth: f64::MAX };
        for leaf in leaves {
            let Face { from, to, .. } = *face(leaf.face);
            all.last = all.last.max(leaf.last);
            all.nearest = all.nearest.min(leaf.nearest);
            all.depth = all.depth.min(normal.dot(from)).min(normal.dot(to));
        }
        all
    }

    /// No ray along `direction` meets one of them sooner.
    #[inline]
    fn distance(&self, direction: Point) -> f64 {
        self.nearest.max(self.depth / self.normal.dot(direction).abs()) * (1.0 - SLACK)
    }
}

/// One face, or one side of a face that lies across +x.
#[derive(Clone, Copy, Debug)]
struct Leaf {
    first: f64,
    last: f64,
    nearest: f64,
    face: usize,
}

/// A packed tree over faces in the order of their bearings.
#[derive(Clone, Debug, Default)]
pub(super) struct Bearings {
    leaves: Vec<Leaf>,
    /// Tier after tier. A node of the first holds `FAN` leaves, and of each other `FAN` nodes.
    nodes: Vec<FaceGroup>,
    tier_starts: Vec<usize>,
}

impl Bearings {
    pub fn clear(&mut self) {
        self.tier_starts.clear();
    }

    pub fn is_built(&self) -> bool {
        !self.tier_starts.is_empty()
    }

    /// Takes `count` faces that are measured from the eye, and look toward it.
    pub fn build<'a>(&mut self, count: usize, face: impl Fn(usize) -> &'a Face) {
        let Self { leaves, nodes, tier_starts } = self;
        leaves.clear();
        for (index, face) in (0..count).map(&face).enumerate() {
            let [first, last] = [bearing(face.to) - SLACK, bearing(face.from) + SLACK];
            let last = if last < first { last + 4.0 } else { last };
            let nearest = face.distance_to(Point::ZERO);
            let turns = [-4.0, 0.0, 4.0].map(|turn| [first + turn, last + turn]).into_iter();
            let within = turns.filter(|&[first, last]| first <= 4.0 && last >= 0.0);
            leaves.extend(within.map(|[first, last]| Leaf { first, last, nearest, face: index }));
        }
        leaves.sort_unstable_by(|a, b| a.first.total_cmp(&b.first));
        nodes.clear();
        tier_starts.push(0);
        let mut span = 1;
        while span == 1 || span * FAN < leaves.len() {
            span *= FAN;
            nodes.extend(leaves.chunks(span).map(|group| FaceGroup::around(group, &face)));
            tier_starts.push(nodes.len());
        }
    }

    /// Visits the faces that may lie along `direction`, roughly from near to far, and not far past
    /// the distance that `visit` last returned.
    pub fn search(&self, direction: Point, range: f64, visit: impl FnMut(usize) -> f64) {
        let mut search = Search { direction, bearing: bearing(direction), range, visit };
        self.descend(self.tier_starts.len() - 2, 0, &mut search);
    }

    fn descend(&self, tier: usize, group: usize, search: &mut Search<impl FnMut(usize) -> f64>) {
        let nodes = &self.nodes[self.tier_starts[tier]..self.tier_starts[tier + 1]];
        let (mut found, mut count) = ([(0.0, 0); FAN], 0);
        for (node, index) in nodes[group * FAN..].iter().take(FAN).zip(group * FAN..) {
            if (node.first..=node.last).contains(&search.bearing) {
                found[count] = (node.distance(search.direction), index);
                count += 1;
            }
        }
        found[..count].sort_unstable_by_key(|(distance, _)| distance.to_bits());
        for &(distance, index) in &found[..count] {
            if distance > search.range {
                return;
            } else if tier > 0 {
                self.descend(tier - 1, index, search);
            } else {
                for leaf in self.leaves[index * FAN..].iter().take(FAN) {
                    if (leaf.first..=leaf.last).contains(&search.bearing) {
                        search.range = (search.visit)(leaf.face);
                    }
                }
            }
        }
    }
}

struct Search<V> {
    direction: Point,
    bearing: f64,
    range: f64,
    visit: V,
}
