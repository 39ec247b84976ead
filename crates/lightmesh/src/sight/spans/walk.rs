//! Follows the lines of a beam from barrier to barrier, parting them where their ways part.

use std::ops::Range;

use super::path::Face;
use crate::base::Point;
use crate::geometry::{Beam, Envelope, Nearness, Slice};

/// Among more barriers than this, a slice is halved first if that parts them.
const CROWD: usize = 24;

/// A part of a beam that no barrier crosses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub from: f64,
    pub to: f64,
    pub near: Nearness,
    pub far: Nearness,
    /// The barrier at its far side, unless the beam ends there.
    pub exit: Option<Face>,
    /// Whether only rounding parts its sides. The next cell then starts where this one did.
    pub is_thin: bool,
}

impl Cell {
    /// Counter-clockwise.
    #[inline]
    pub fn corners(&self, beam: &Beam) -> [Point; 4] {
        let Self { from, to, near, far, .. } = *self;
        [(from, near), (from, far), (to, far), (to, near)].map(|(s, line)| beam.point(s, line))
    }
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    slice: Slice,
    face: Face,
    nearest: f64,
}

#[derive(Debug)]
struct Task<S> {
    front: Slice,
    /// The candidates of the task that made it, of which it has crossed one.
    among: Range<usize>,
    crossed: Option<usize>,
    state: S,
}

/// `S` is what a line carries.
#[derive(Debug)]
pub(crate) struct Walk<S> {
    /// A stack of lists, each from near to far.
    candidates: Vec<Candidate>,
    tasks: Vec<Task<S>>,
    envelope: Envelope,
}

impl<S> Default for Walk<S> {
    fn default() -> Self {
        Self { candidates: Vec::new(), tasks: Vec::new(), envelope: Envelope::default() }
    }
}

impl<S: Clone> Walk<S> {
    /// Takes the barriers that cross a beam, each with its index. Lines run against a beam that
    /// is not `outward`. Returns their list.
    pub fn aim(
        &mut self,
        (beam, is_outward): (&Beam, bool),
        barriers: impl Iterator<Item = (u32, [Point; 2])>,
    ) -> Range<usize> {
        self.candidates.clear();
        self.candidates.extend(barriers.filter_map(|(barrier, ends @ [a, b])| {
            // Seen so nearly edge-on, a barrier's distance is all rounding.
            let slice = beam.project(ends).filter(|it| it.to - it.from > 1e-12)?;
            let is_from_right = ((a - beam.apex).cross(b - beam.apex) < 0.0) == is_outward;
            let nearest = slice.end.at(slice.from).max(slice.end.at(slice.to));
            Some(Candidate { slice, face: Face { barrier, is_from_right }, nearest })
        }));
        self.candidates.sort_unstable_by(|a, b| {
            b.nearest.total_cmp(&a.nearest).then(a.face.barrier.cmp(&b.face.barrier))
        });
        0..self.candidates.len()
    }

    /// Lists those of a list that lie before `end`, but for one. Lists made after the first are lost.
    pub fn narrow(&mut self, among: Range<usize>, end: Slice, but: Option<usize>) -> Range<usize> {
        self.candidates.truncate(among.end);
        for index in among.clone().filter(|&index| Some(index) != but) {
            let candidate = self.candidates[index];
            if candidate.slice.is_before(end) {
                self.candidates.push(candidate);
            }
        }
        among.end..self.candidates.len()
    }

    /// Visits the cells from the apex out to `end`, each with a copy of the state that the cell
    /// before it left. The lines of a cell go on if `visit` returns true.
    pub fn run(
        &mut self,
        (among, end): (Range<usize>, Slice),
        contact: f64,
        state: S,
        mut visit: impl FnMut(Cell, &mut S) -> bool,
    ) {
        self.tasks.push(Task {
            front: Slice { end: Nearness::APEX, ..end },
            among,
            crossed: None,
            state,
        });
        while let Some(Task { front, among, crossed, state }) = self.tasks.pop() {
            let end = Slice { end: end.end, ..front };
            // Among rows of long walls, a copy at each step would cost the square of their number.
            let is_next_row = crossed == Some(among.start) && self.is_row(among.start + 1, front);
            let among = if is_next_row {
                among.start + 1..among.end
            } else {
                self.narrow(among, end, crossed)
            };
            if !is_next_row && self.is_crowded(among.clone(), front) {
                for half in
                    [Slice { from: front.middle(), ..front }, Slice { to: front.middle(), ..front }]
                {
                    self.tasks.push(Task {
                        front: half,
                        among: among.clone(),
                        crossed: None,
                        state: state.clone(),
                    });
                }
                continue;
            }
            let Self { candidates, tasks, envelope } = self;
            envelope.reset(end);
            let mut farthest = 0.0;
            for candidate in &candidates[among.clone()] {
                if candidate.nearest < farthest {
                    break;
                } else if envelope.add(candidate.slice) {
                    farthest = envelope.least_nearness();
                }
            }
            for &Slice { mut from, to: last, end: far } in &envelope.slices {
                while from < last {
                    let is_there = |&index: &usize| {
                        let slice = candidates[index].slice;
                        slice.end == far && (slice.from..slice.to).contains(&from)
                    };
                    let crossed = if far == end.end { None } else { among.clone().find(is_there) };
                    let to = crossed.map_or(last, |index| candidates[index].slice.to.min(last));
                    let depth = |s| 1.0 / far.at(s) - 1.0 / front.end.at(s);
                    let is_thin = depth(from).max(depth(to)) <= contact;
                    let exit = crossed.map(|index| candidates[index].face);
                    let mut state = state.clone();
                    if visit(Cell { from, to, near: front.end, far, exit, is_thin }, &mut state)
                        && exit.is_some()
                    {
                        let front = Slice { from, to, end: if is_thin { front.end } else { far } };
                        tasks.push(Task { front, among: among.clone(), crossed, state });
                    }
                    from = to;
                }
            }
        }
    }

    /// Whether there is such a candidate, and it lies right across the slice.
    #[inline]
    fn is_row(&self, index: usize, slice: Slice) -> bool {
        self.candidates
            .get(index)
            .is_some_and(|it| it.slice.from <= slice.from && it.slice.to >= slice.to)
    }

    fn is_crowded(&self, among: Range<usize>, slice: Slice) -> bool {
        let is_aside = |it: &&Candidate| !(it.slice.from..it.slice.to).contains(&slice.middle());
        among.len() > CROWD
            && slice.to - slice.from > 1e-9
            && 2 * self.candidates[among.clone()].iter().filter(is_aside).count() > among.len()
    }
}
