//! Visibility graph analysis (Turner, Doxa, O'Sullivan and Penn, "From isovists to visibility
//! graphs", 2001). No pair of cells is ever tested: each view is filled into the lattice, which
//! gives a node's neighbours as runs of indices, and every measure works on those runs.

mod clustering;
mod depth;
mod measures;
mod through;

use std::ops::Range;

use super::cells::Cells;
use super::progress::{Progress, try_map};
use crate::base::{BadValue, Error};
use crate::geometry::PointRows;
use crate::scene::{Occluder, Scene};
use crate::sight::{Eye, RunFinder};
pub use measures::GraphMeasures;

/// The most nodes that a [`Graph`] may have.
pub const MAX_GRAPH_NODES: usize = 1 << NODE_BITS;
/// The most runs of neighbours that a [`Graph`] may hold, at four bytes each. A node has about one
/// for each row of cells that it sees, and one more for each shadow that parts a row.
pub const MAX_GRAPH_RUNS: usize = 300_000_000;

const NODE_BITS: u32 = 18;
const LONGEST_RUN: usize = (1 << (32 - NODE_BITS)) - 1;
/// Nodes whose runs share an allocation.
const BLOCK: usize = 64;
/// How many nodes are looked from, to judge a graph's size before it is made.
const TRIALS: usize = 256;

/// Nodes in a row: the first in the low bits, and their number in the others.
#[derive(Clone, Copy, Debug)]
struct Run(u32);

impl Run {
    #[inline(always)]
    fn nodes(self) -> Range<usize> {
        let start = self.0 as usize % MAX_GRAPH_NODES;
        start..start + (self.0 >> NODE_BITS) as usize
    }
}

#[derive(Clone, Debug, Default)]
struct Block {
    runs: Vec<Run>,
    /// Where each node's runs start, and the last one's end.
    starts: Vec<u32>,
}

impl Block {
    /// Adds neighbours, which come after all those that its last node has so far.
    #[inline]
    fn add(&mut self, mut nodes: Range<usize>) {
        let has_own = self.starts.last().is_some_and(|&start| (start as usize) < self.runs.len());
        if let Some(last) = self.runs.pop_if(|last| has_own && last.nodes().end == nodes.start) {
            nodes.start = last.nodes().start;
        }
        while !nodes.is_empty() {
            let length = nodes.len().min(LONGEST_RUN);
            self.runs.push(Run((length << NODE_BITS | nodes.start) as u32));
            nodes.start += length;
        }
    }
}

/// Which [`Cells`] see which. Its nodes are their places among them.
///
/// ```
/// use lightmesh::{Eye, Lattice, Occluder, Progress, Rect, Scene, Shape};
///
/// let area = Rect::new([0, 0], [2, 2]);
/// let scene = Scene::bounded(area, [Occluder::wall(Shape::segment([1.0, 0.0], [1.0, 1.2]))])?;
/// let (eye, progress) = (Eye::at([0, 0]), Progress::new());
/// let graph = scene.graph(&scene.cells(&Lattice::new(area, 1.0)?, &eye)?, &eye, &progress)?;
/// assert_eq!(graph.step_depth(&[0])?, [Some(0), Some(3), Some(1), Some(2)]);
/// assert_eq!(graph.measures(None, &progress)?[0].mean_depth, 2.0);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    cells: Cells,
    blocks: Vec<Block>,
    degrees: Vec<u32>,
    /// Whether each edge is known to have one back.
    is_mutual: bool,
}

impl Scene {
    /// Joins each cell to the others whose centres `eye` [sees](Self::sees) from its own.
    ///
    /// This and the graph's measures run on rayon's current thread pool, and give the same bits on
    /// any number of threads.
    ///
    /// # Errors
    /// [`Error::GraphTooLarge`], at once; [`Error::Stopped`]; the eye is not level; or as [`Self::sees`].
    pub fn graph(&self, cells: &Cells, eye: &Eye, progress: &Progress) -> Result<Graph, Error> {
        let (height, expected) = (eye.aim(), "the eye's height, since a graph is level");
        BadValue::check(height == eye.height, "the target height", height, expected)?;
        let (count, too_large) = (cells.len(), Error::GraphTooLarge { cells: cells.len() });
        if count > MAX_GRAPH_NODES {
            return Err(too_large);
        }
        let (rows, mut eye) = (PointRows::level(&Vec::from_iter(cells.centers())), eye.clone());
        if eye.range.is_none() && self.bounds().is_none() {
            eye.clip = eye.clip.or(Some(cells.lattice().area()));
        }
        let look = |finder: &mut RunFinder, nodes: Range<usize>| {
            let (mut block, mut eye) = (Block { starts: vec![0], runs: Vec::new() }, eye.clone());
            for node in nodes {
                eye.position = rows.point(node);
                finder.for_each_run(self, &eye, (&rows, count), |run| {
                    match run.contains(&node) {
                        true => [run.start..node, node + 1..run.end]
                            .into_iter()
                            .for_each(|it| block.add(it)),
                        false => block.add(run),
                    }
                })?;
                block.starts.push(block.runs.len() as u32);
                progress.advance(0)?;
            }
            block.runs.shrink_to_fit();
            Ok::<_, Error>(block)
        };
        // No node has more runs than half the nodes.
        let (mut finder, mut runs) = (RunFinder::default(), 0);
        for trial in (0..TRIALS).filter(|_| count.saturating_mul(count / 2) > MAX_GRAPH_RUNS) {
            let node = (2 * trial + 1) * count / (2 * TRIALS);
            runs += look(&mut finder, node..node + 1)?.runs.len();
            if runs / TRIALS > MAX_GRAPH_RUNS / count {
                return Err(too_large);
            }
        }
        progress.begin(count);
        let blocks = try_map((0..count).step_by(BLOCK).collect(), |finder, first| {
            let block = look(finder, first..count.min(first + BLOCK))?;
            progress.advance(BLOCK).and(Ok(block))
        })?;
        let is_two_sided = |it: &Occluder| it.rules.one_way.is_none() && !it.rules.lit;
        let is_mutual = eye.fov >= std::f64::consts::TAU
            && self.occluders().all(|(_, it)| {
                is_two_sided(it) && (it.rules.terrain | it.rules.thresholded()).0 == 0
            });
        let mut graph = Graph { cells: cells.clone(), blocks, degrees: Vec::new(), is_mutual };
        let degree = |node| graph.runs(node).iter().map(|run| run.nodes().len() as u32).sum();
        graph.degrees = (0..count).map(degree).collect();
        Ok(graph)
    }
}

impl Graph {
    /// Its nodes.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The number of its edges. Two nodes that see each other have two.
    pub fn edge_count(&self) -> u64 {
        self.degrees.iter().copied().map(u64::from).sum()
    }

    /// The nodes that this one sees, as runs in rising order. A node that it lacks sees none.
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = Range<usize>> {
        let runs = if node < self.len() { self.runs(node) } else { &[] };
        runs.iter().map(|run| run.nodes())
    }

    fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    fn runs(&self, node: usize) -> &[Run] {
        let (Block { runs, starts }, at) = (&self.blocks[node / BLOCK], node % BLOCK);
        &runs[starts[at] as usize..starts[at + 1] as usize]
    }

    /// The nodes along a Z-order curve, so that any stretch of them see much the same.
    fn nodes_by_place(&self) -> Vec<u32> {
        let spread =
            |number: u32| (0..26).map(move |bit| u64::from(number >> bit & 1) << (2 * bit));
        let mut nodes: Vec<u32> = (0..self.len() as u32).collect();
        nodes.sort_by_cached_key(|&node| {
            let [x, y] = self.cells.lattice().place(self.cells.indices()[node as usize]);
            spread(x as u32).sum::<u64>() + 2 * spread(y as u32).sum::<u64>()
        });
        nodes
    }
}
