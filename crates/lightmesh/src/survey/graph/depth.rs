//! Breadth-first searches: from 512 sources at once, each a bit of one vector.
//!
//! Each step either spreads from the frontier or gathers into the nodes that are still to be reached,
//! whichever reads fewer runs (Beamer, Asanović and Patterson, "Direction-optimizing breadth-first
//! search", 2012).

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Graph;
use crate::base::{BadValue, Error};
use crate::geometry::ones;
use crate::survey::progress::Progress;

pub(super) const SOURCES: usize = 512;
/// A run is marked in spans of a power of two, up to 2 to the power of this.
const TOP_TIER: usize = 6;

/// Some of the sources of a search.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
struct Sources([u64; SOURCES / 64]);

impl Sources {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let mut joined = self;
        for word in 0..SOURCES / 64 {
            joined.0[word] = join(self.0[word], other.0[word]);
        }
        joined
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        *self = self.zip(other, |a, b| a | b);
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

/// A counter for each source, as one vector for each of their bits.
#[derive(Default)]
struct Tally([Sources; super::NODE_BITS as usize + 1]);

impl Tally {
    #[inline(always)]
    fn add(&mut self, mut carry: Sources) {
        for digit in &mut self.0 {
            (*digit, carry) = (digit.zip(carry, |a, b| a ^ b), digit.zip(carry, |a, b| a & b));
            if carry.is_empty() {
                break;
            }
        }
    }

    fn counts(&self) -> [u32; SOURCES] {
        let mut counts = [0; SOURCES];
        for (power, digit) in self.0.iter().enumerate() {
            for (first, &word) in (0..).step_by(64).zip(&digit.0) {
                ones(word).for_each(|bit| counts[first + bit] += 1 << power);
            }
        }
        counts
    }
}

/// What a search finds for one source.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// How many other nodes it reaches, and in how many steps in all.
    pub others: u32,
    pub steps: u64,
    /// The sum of `c log₂ c` over the numbers of nodes at each depth.
    pub concentration: f64,
    /// How many nodes its neighbours see, itself included.
    pub seen_by_neighbours: u32,
}

#[derive(Default)]
pub(super) struct Search {
    visited: Vec<Sources>,
    /// In tier `t`, an entry stands for the `2^t` nodes from its own on: a sparse table. It is empty
    /// between steps.
    tiers: [Vec<Sources>; TOP_TIER + 1],
    /// The nodes that have just been reached, each with the sources that reached it.
    frontier: Vec<(u32, Sources)>,
    /// The nodes that the lowest tier marks.
    marked: Vec<u32>,
}

impl Search {
    pub fn run(
        &mut self,
        graph: &Graph,
        sources: &[u32],
        radius: u32,
        progress: &Progress,
    ) -> Result<Vec<Reach>, Error> {
        dispatch!(Level::new(), _ => self.run_inline(graph, sources, radius, progress))
    }

    #[inline(always)]
    fn run_inline(
        &mut self,
        graph: &Graph,
        sources: &[u32],
        radius: u32,
        progress: &Progress,
    ) -> Result<Vec<Reach>, Error> {
        self.visited.clear();
        self.frontier.clear();
        for table in self.tiers.iter_mut().chain([&mut self.visited]) {
            table.resize(graph.len(), Sources::default());
        }
        let mut all = Sources::default();
        for (bit, &node) in sources.iter().enumerate() {
            all.0[bit / 64] |= 1 << (bit % 64);
            self.visited[node as usize].0[bit / 64] = 1 << (bit % 64);
            self.frontier.push((node, self.visited[node as usize]));
        }
        let mut reaches = vec![Reach::default(); sources.len()];
        for depth in 1..=radius.max(2) {
            let has_all = reaches.iter().all(|it| it.others as usize + 1 == graph.len());
            if self.frontier.is_empty() || has_all && depth > 2 {
                break;
            }
            progress.advance(0)?;
            // The second step must also find what has been reached before.
            if !(depth > 2 && graph.is_mutual && self.gather(graph, all)) {
                self.spread(graph);
            }
            let (mut seen, mut found) = (Tally::default(), Tally::default());
            self.frontier.clear();
            for &node in &self.marked {
                let arrived = std::mem::take(&mut self.tiers[0][node as usize]);
                let new = arrived.zip(self.visited[node as usize], |a, b| a & !b);
                if depth == 2 {
                    seen.add(arrived);
                }
                if !new.is_empty() {
                    self.visited[node as usize].add(new);
                    self.frontier.push((node, new));
                    found.add(new);
                }
            }
            for ((reach, count), seen) in reaches.iter_mut().zip(found.counts()).zip(seen.counts())
            {
                reach.seen_by_neighbours += seen;
                if count > 0 && depth <= radius {
                    reach.others += count;
                    reach.steps += u64::from(count) * u64::from(depth);
                    reach.concentration += f64::from(count) * libm::log2(count.into());
                }
            }
        }
        Ok(reaches)
    }

    /// As [`Self::spread`], for the nodes that not `all` sources have reached, if that is quicker.
    #[inline(always)]
    fn gather(&mut self, graph: &Graph, all: Sources) -> bool {
        let to_spread: usize = self.frontier.iter().map(|it| graph.runs(it.0 as usize).len()).sum();
        let to_prepare = 2 * TOP_TIER * graph.len();
        if to_spread < to_prepare {
            return false;
        }
        self.marked.clear();
        self.marked.extend((0..).zip(&self.visited).filter(|it| *it.1 != all).map(|it| it.0));
        // A run is read in half the time that it is written, and often not at all.
        let to_gather =
            self.marked.iter().map(|&it| graph.runs(it as usize).len()).sum::<usize>() / 2;
        if to_prepare + to_gather > to_spread {
            return false;
        }
        self.frontier.iter().for_each(|&(node, sources)| self.tiers[0][node as usize] = sources);
        for tier in 0..TOP_TIER {
            let [.., lower, upper] = &mut self.tiers[..tier + 2] else { continue };
            for node in 0..(graph.len() + 1).saturating_sub(2 << tier) {
                upper[node] = lower[node].zip(lower[node + (1 << tier)], |a, b| a | b);
            }
        }
        self.frontier.clear();
        for &node in &self.marked {
            let mut reached = self.visited[node as usize];
            for runs in graph.runs(node as usize).chunks(8) {
                for run in runs {
                    for_each_span(run.nodes(), |tier, start| reached.add(self.tiers[tier][start]));
                }
                if reached.zip(all, |a, b| a ^ b).is_empty() {
                    break;
                }
            }
            self.frontier.push((node, reached));
        }
        self.tiers.iter_mut().for_each(|table| table.fill(Sources::default()));
        self.frontier.iter().for_each(|&(node, sources)| self.tiers[0][node as usize] = sources);
        true
    }

    /// Marks each neighbour of the frontier in the lowest tier, with the sources that arrive there.
    #[inline(always)]
    fn spread(&mut self, graph: &Graph) {
        self.marked.clear();
        let edges = self.frontier.iter().map(|it| u64::from(graph.degrees[it.0 as usize]));
        // In a maze the frontier is small, and a pass over the tiers would cost more than its edges.
        if edges.sum::<u64>() < (graph.len() * TOP_TIER) as u64 {
            for &(node, sources) in &self.frontier {
                for other in graph.runs(node as usize).iter().flat_map(|run| run.nodes()) {
                    if self.tiers[0][other].is_empty() {
                        self.marked.push(other as u32);
                    }
                    self.tiers[0][other].add(sources);
                }
            }
            return;
        }
        let (mut low, mut high) = (graph.len(), 0);
        for &(node, sources) in &self.frontier {
            let runs = graph.runs(node as usize);
            let (Some(first), Some(last)) = (runs.first(), runs.last()) else { continue };
            (low, high) = (low.min(first.nodes().start), high.max(last.nodes().end));
            for run in runs {
                for_each_span(run.nodes(), |tier, start| self.tiers[tier][start].add(sources));
            }
        }
        for tier in (0..TOP_TIER).rev() {
            let [.., lower, upper] = &mut self.tiers[..tier + 2] else { continue };
            for node in low..(high + 1).saturating_sub(2 << tier) {
                let sources = std::mem::take(&mut upper[node]);
                lower[node].add(sources);
                lower[node + (1 << tier)].add(sources);
            }
        }
        let marked = (low..high).filter(|&node| !self.tiers[0][node].is_empty());
        self.marked.extend(marked.map(|node| node as u32));
    }
}

/// Visits the tier and the first node of each of the spans that together cover a run.
#[inline(always)]
fn for_each_span(Range { mut start, end }: Range<usize>, mut visit: impl FnMut(usize, usize)) {
    let tier = (((end - start) | 1).ilog2() as usize).min(TOP_TIER);
    visit(tier, start);
    visit(tier, end - (1 << tier));
    while start + (2 << tier) < end {
        start += 1 << tier;
        visit(tier, start);
    }
}

impl Graph {
    /// For each node, the fewest steps to it from any of `sources`, if it is reached at all.
    /// [`Cells::nearest`](crate::Cells::nearest) gives the nodes at some points.
    ///
    /// # Errors
    /// A source is no node of the graph.
    pub fn step_depth(&self, sources: &[usize]) -> Result<Vec<Option<u32>>, Error> {
        let (mut depths, mut queue) = (vec![None; self.len()], Vec::new());
        for &source in sources {
            BadValue::check(source < self.len(), "a source", source, "a node of the graph")?;
            queue.extend(depths[source].replace(0).is_none().then_some(source));
        }
        // From each node, a later one that is no farther on than the next which has not been met.
        let mut skips: Vec<usize> = (0..=self.len()).collect();
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            for Range { start: mut other, end } in self.neighbours(node) {
                while other < end {
                    if skips[other] == other {
                        if depths[other].is_none() {
                            depths[other] = depths[node].map(|depth| depth + 1);
                            queue.push(other);
                        }
                        skips[other] = other + 1;
                    }
                    skips[other] = skips[skips[other]];
                    other = skips[other];
                }
            }
            done += 1;
        }
        Ok(depths)
    }
}
