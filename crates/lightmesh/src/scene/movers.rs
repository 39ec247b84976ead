//! The moving layer: occluders that were added or moved since the triangulation was made.
//!
//! Their edges are snapped but not noded, so they may cross anything. They are kept in short runs,
//! so that a query pays only for the part of a large outline that is near it.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::cover;
use super::cover::Cover;
use super::layout::Layout;
use super::occluder::{Body, Occluder};
use super::winding_grid::{WindingGrid, change_along};
use crate::base::OccluderId;
use crate::geometry::{GridBox, GridPoint, MovingIndex, NudgedRay, Segment};

/// The most edges in a run.
const RUN: usize = 8;

/// From this many edges on, a solid keeps [`WindingGrid`].
const LARGE: usize = 1024;

/// How much of its occluder a run stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Whole,
    Part,
    /// No edges, but the box round all the parts of a solid.
    Inside,
}

/// A few neighbouring edges of one occluder.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub id: OccluderId,
    pub bounds: GridBox,
    pub edges: SmallVec<[(Segment, Cover); 4]>,
    /// Whether, from outside, the occluder's edges that face away are all hidden by the others.
    pub is_convex: bool,
    scope: Scope,
}

impl Run {
    /// Of each solid, exactly one run says yes, and its box holds all of the solid.
    #[inline]
    pub fn spans_occluder(&self) -> bool {
        self.scope != Scope::Part
    }

    #[inline]
    fn winding(&self, grid_point: GridPoint, ray: NudgedRay) -> i32 {
        self.edges.iter().map(|&(edge, cover)| cover.winding(edge.seen_from(grid_point), ray)).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Movers {
    /// By an occluder's index, the places of its runs, which are their keys in `tree`.
    keys: HashMap<u32, SmallVec<[u32; 2]>>,
    runs: Vec<Run>,
    vacant: Vec<u32>,
    tree: MovingIndex,
    /// By a large solid's index.
    winding_grids: HashMap<u32, WindingGrid>,
    snapped: Vec<(Segment, Cover)>,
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
        let Self { keys, runs, vacant, tree, winding_grids, snapped } = self;
        snapped.clear();
        cover::snap(id.index, occluder, layout, |edge, cover| snapped.push((edge, cover)));
        let (keys, mut used) = (keys.entry(id.index).or_default(), 0);
        let known = keys.first().map(|&key| runs[key as usize].is_convex);
        let is_convex = known.unwrap_or_else(|| occluder.shape().is_convex());
        let mut keep = |edges: &[(Segment, Cover)], bounds: GridBox, scope: Scope| {
            if used == keys.len() {
                keys.push(vacant.pop().unwrap_or(runs.len() as u32));
            }
            tree.put(keys[used], bounds, edges.iter().map(|&(edge, _)| edge));
            let (key, new) =
                (keys[used] as usize, Run { id, bounds, edges: SmallVec::new(), is_convex, scope });
            match runs.get_mut(key) {
                Some(old) => *old = Run { edges: std::mem::take(&mut old.edges), ..new },
                None => runs.push(new),
            }
            runs[key].edges.clear();
            runs[key].edges.extend_from_slice(edges);
            used += 1;
        };
        let around = |edges: &[(Segment, Cover)]| {
            GridBox::around(edges.iter().map(|(edge, _)| edge.bounds()))
        };
        let whole = around(snapped);
        if snapped.len() >= LARGE && occluder.body() == Body::Solid {
            winding_grids.entry(id.index).or_default().take(snapped, whole);
        } else if !winding_grids.is_empty() {
            winding_grids.remove(&id.index);
        }
        if snapped.len() > RUN {
            let paths = snapped.chunk_by(|before, after| before.0.to == after.0.from);
            paths
                .flat_map(|path| path.chunks(RUN))
                .for_each(|run| keep(run, around(run), Scope::Part));
            if occluder.body() == Body::Solid {
                keep(&[], whole, Scope::Inside);
            }
        } else if !snapped.is_empty() {
            keep(snapped, whole, Scope::Whole);
        }
        for key in keys.drain(used..) {
            tree.remove(key);
            vacant.push(key);
        }
    }

    pub fn remove(&mut self, index: u32) {
        self.winding_grids.remove(&index);
        for key in self.keys.remove(&index).unwrap_or_default() {
            self.tree.remove(key);
            self.vacant.push(key);
        }
    }

    #[inline]
    pub fn run(&self, key: u32) -> &Run {
        &self.runs[key as usize]
    }

    /// The run that [spans](Run::spans_occluder) the solid with this index, if that moves.
    pub fn spanning(&self, index: u32) -> Option<&Run> {
        self.keys.get(&index)?.last().map(|&key| self.run(key))
    }

    /// How often the outline of a run's occluder winds round the point just beside `grid_point` on `ray`.
    pub fn winding(&self, run: &Run, grid_point: GridPoint, ray: NudgedRay) -> i32 {
        if run.scope == Scope::Whole {
            return run.winding(grid_point, ray);
        }
        if let Some(winding) = self.gridded_winding(run, grid_point) {
            return winding;
        }
        let whole = if run.scope == Scope::Inside { run.bounds } else { GridBox::GRID };
        let (line, mut winding) = (Segment::new(grid_point, grid_point + ray.along), 0);
        self.search(whole.ahead_of(grid_point, ray.along), grid_point, |bounds, key| {
            let is_met = line.line_nears(bounds, 0);
            let part = key.map(|key| self.run(key)).filter(|part| is_met && part.id == run.id);
            winding += part.map_or(0, |part| part.winding(grid_point, ray));
            is_met
        });
        winding
    }

    /// The winding number inside a large solid's box, unless `grid_point` is on its outline.
    fn gridded_winding(&self, run: &Run, grid_point: GridPoint) -> Option<i32> {
        let grid = self.winding_grids.get(&run.id.index);
        let grid =
            grid.filter(|_| run.scope == Scope::Inside && run.bounds.contains(grid_point))?;
        let ((path, mut winding), mut is_on_outline) = (grid.path_to(grid_point), false);
        self.for_each_in(path.bounds(), |part| {
            for &edge in part.edges.iter().filter(|_| part.id == run.id) {
                winding += change_along(path, edge);
                is_on_outline |= edge.0.is_near(grid_point, 0);
            }
        });
        (!is_on_outline).then_some(winding)
    }

    /// Visits the boxes that overlap `area`, roughly from `eye` outward: those round one run, with
    /// its key, and those round a group, which is opened only if `visit` returns true.
    #[inline]
    pub fn search(
        &self,
        area: GridBox,
        eye: GridPoint,
        visit: impl FnMut(GridBox, Option<u32>) -> bool,
    ) {
        self.tree.search(area, eye, visit);
    }

    /// Visits the runs whose hulls overlap `area`, and some others.
    #[inline]
    pub fn for_each_in<'a>(&'a self, area: GridBox, mut visit: impl FnMut(&'a Run)) {
        self.search(area, area.min, |_, key| {
            key.into_iter().for_each(|key| visit(self.run(key)));
            true
        });
    }
}
