//! Counts the edges among each node's neighbours, for 32 nodes at once.
//!
//! With a running count of a node's neighbours along the indices, those within any run take one
//! subtraction. Nodes that lie close share most of their neighbours, and so read each run once.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Graph;

pub(super) const LANES: usize = 32;

/// A count for each node in hand, modulo 2¹⁶.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Counts([u16; LANES]);

impl Counts {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u16, u16) -> u16) -> Self {
        let mut joined = self;
        for lane in 0..LANES {
            joined.0[lane] = join(self.0[lane], other.0[lane]);
        }
        joined
    }
}

/// How many neighbours come before each index.
#[derive(Default)]
pub(super) struct Triangles(Vec<Counts>);

impl Triangles {
    /// For each of these nodes, the number of edges from one of its neighbours to another.
    pub fn count(&mut self, graph: &Graph, nodes: &[u32]) -> [u64; LANES] {
        dispatch!(Level::new(), _ => self.count_inline(graph, nodes))
    }

    #[inline(always)]
    fn count_inline(&mut self, graph: &Graph, nodes: &[u32]) -> [u64; LANES] {
        let all = || nodes.iter().flat_map(|&node| graph.neighbours(node as usize));
        let (low, high) = all()
            .fold((graph.len(), 0), |(low, high), run| (low.min(run.start), high.max(run.end)));
        let before = &mut self.0;
        before.clear();
        before.resize(high.saturating_sub(low) + 1, Counts::default());
        for (lane, &node) in nodes.iter().enumerate() {
            for Range { start, end } in graph.neighbours(node as usize) {
                let [start, end] = [start, end].map(|node| node - low);
                before[start].0[lane] = before[start].0[lane].wrapping_add(1);
                before[end].0[lane] = before[end].0[lane].wrapping_sub(1);
            }
        }
        let (mut is_neighbour, mut count) = (Counts::default(), Counts::default());
        for entry in before.iter_mut() {
            is_neighbour = is_neighbour.zip(std::mem::replace(entry, count), u16::wrapping_add);
            count = count.zip(is_neighbour, u16::wrapping_add);
        }
        let mut totals = [0; LANES];
        for other in low..high {
            let is_neighbour = before[other - low + 1].zip(before[other - low], u16::wrapping_sub);
            if is_neighbour.0.iter().fold(0, |any, lane| any | lane) == 0 {
                continue;
            }
            // Where each edge has one back, those to later nodes stand for both.
            let runs = graph.runs(other);
            let runs =
                &runs[runs.partition_point(|it| graph.is_mutual && it.nodes().start < other)..];
            // No count may reach 2¹⁶, as that of four of the longest runs does not.
            let part = if graph.degrees[other] < 1 << 16 { runs.len().max(1) } else { 4 };
            for runs in runs.chunks(part) {
                let mut shared = Counts::default();
                for Range { start, end } in runs.iter().map(|run| run.nodes()) {
                    let [start, end] =
                        [start, end].map(|node| before[node.max(low).min(high) - low]);
                    shared = shared.zip(end.zip(start, u16::wrapping_sub), u16::wrapping_add);
                }
                let shared = shared.zip(is_neighbour, u16::wrapping_mul);
                totals.iter_mut().zip(shared.0).for_each(|(total, it)| *total += u64::from(it));
            }
        }
        totals.map(|total| if graph.is_mutual { 2 * total } else { total })
    }
}

#[test]
fn a_hall_has_more_neighbours_than_a_lane_holds() {
    let area = crate::base::Rect::new([0, 0], [33_000, 2]);
    let (hall, eye) = (crate::scene::Scene::bounded(area, []).unwrap(), [0, 0].into());
    let cells = hall.cells(&crate::survey::Lattice::new(area, 1.0).unwrap(), &eye).unwrap();
    let graph = hall.graph(&cells, &eye, &Default::default()).unwrap();
    assert_eq!(
        Triangles::default().count(&graph, &[0, 40_000])[..3],
        [65_999 * 65_998, 65_999 * 65_998, 0]
    );
}
