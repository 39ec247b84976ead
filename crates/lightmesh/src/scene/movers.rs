//! The moving layer: occluders that were added or moved since the triangulation was made.
//!
//! Their edges are snapped but not noded, so they may cross anything.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::{Cover, Layout, Occluder, OccluderId, cover};
use crate::geometry::{Cell, CellBox, Met, Quadtree, Ray, Segment};

/// Edges that share one box.
const RUN: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub id: OccluderId,
    /// Whether, from outside, the edges that face away are all hidden by those that face the eye.
    pub is_convex: bool,
    edges: Vec<(Segment, Cover)>,
    /// The box round each run of edges.
    runs: smallvec::SmallVec<[CellBox; 1]>,
}

impl Mover {
    /// The edges in short runs, each with its box.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (CellBox, &[(Segment, Cover)])> {
        self.runs.iter().copied().zip(self.edges.chunks(RUN))
    }

    /// The edges of the runs that overlap `area`.
    #[inline]
    pub fn edges_in(&self, area: CellBox) -> impl Iterator<Item = (Segment, Cover)> {
        self.runs().filter(move |run| run.0.overlaps(area)).flat_map(|run| run.1.iter().copied())
    }

    /// How often the outline winds round the point just beside `cell` on `ray`.
    pub fn winding(&self, cell: Cell, ray: Ray) -> i32 {
        let line = Segment::new(cell, cell + ray.along);
        let runs = self.runs().filter(|run| line.line_nears(run.0, 0));
        runs.flat_map(|run| run.1)
            .map(|&(edge, cover)| cover.winding(edge.seen_from(cell), ray))
            .sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Movers {
    /// By an occluder's index, its place in `movers`, which is its key in `tree`.
    keys: HashMap<u32, u32>,
    movers: Vec<Mover>,
    vacant: Vec<u32>,
    tree: Quadtree,
}

impl Movers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn contains(&self, index: u32) -> bool {
        self.keys.contains_key(&index)
    }

    /// Adds an occluder, or follows it to where it now stands.
    pub fn put(&mut self, id: OccluderId, occluder: &Occluder, layout: &Layout) {
        let (key, is_new) = match self.keys.entry(id.index) {
            Entry::Occupied(entry) => (*entry.get(), false),
            Entry::Vacant(entry) => {
                let key = self.vacant.pop().unwrap_or(self.movers.len() as u32);
                let edges = Vec::with_capacity(occluder.shape().points().len());
                let is_convex = occluder.shape().is_convex();
                let mover = Mover { id, is_convex, edges, runs: Default::default() };
                match self.movers.get_mut(key as usize) {
                    Some(old) => *old = mover,
                    None => self.movers.push(mover),
                }
                (*entry.insert(key), true)
            }
        };
        let Mover { edges, runs, .. } = &mut self.movers[key as usize];
        edges.clear();
        cover::snap(id.index, occluder, layout, |edge, cover| edges.push((edge, cover)));
        runs.clear();
        runs.extend(
            edges.chunks(RUN).map(|run| {
                run.iter().fold(CellBox::EMPTY, |all, (edge, _)| all.union(edge.bounds()))
            }),
        );
        let bounds = runs.iter().copied().reduce(CellBox::union);
        // One with no edges left must still be somewhere.
        let bounds = bounds.unwrap_or(CellBox::at(Cell::new(-Cell::LIMIT, -Cell::LIMIT)));
        if is_new { self.tree.insert(key, bounds) } else { self.tree.update(key, bounds) }
    }

    pub fn remove(&mut self, index: u32) {
        if let Some(key) = self.keys.remove(&index) {
            self.tree.remove(key);
            self.movers[key as usize].edges = Vec::new();
            self.vacant.push(key);
        }
    }

    /// Visits the boxes that overlap `area`, roughly from `eye` outward: those round one mover, and
    /// those round a group, which is opened only if `visit` returns true.
    #[inline]
    pub fn search<'a>(
        &'a self,
        area: CellBox,
        eye: Cell,
        mut visit: impl FnMut(CellBox, Option<&'a Mover>) -> bool,
    ) {
        self.tree.search(area, eye, &mut |met| match met {
            Met::Group(bounds) => visit(bounds, None),
            Met::Item(bounds, key) => visit(bounds, Some(&self.movers[key as usize])),
        });
    }

    /// Visits the movers whose boxes overlap `area`.
    #[inline]
    pub fn for_each_in<'a>(&'a self, area: CellBox, mut visit: impl FnMut(&'a Mover)) {
        self.search(area, area.min, |_, mover| {
            mover.map(&mut visit);
            true
        });
    }
}
