//! The corners that light gets to, found as it spreads.
//!
//! Wherever a share of the source is seen, the hard view or a penumbra that adds light lies over
//! that place. So the corners in the hard view start the work, each such penumbra brings in the
//! corners that it touches, and the rest are never looked at.

use super::sectors::{span, turn};
use super::walls::{Wall, Walls};
use crate::base::Point;
use crate::geometry::{Beam, Slice};
use crate::sight::{Edge, EdgeKind};

/// A corner this near a lit place, as a share of its size, counts as in it. One too many only costs
/// time.
const SLACK: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Dark,
    Waiting,
    Done,
}

#[derive(Debug, Default)]
pub(super) struct Corners {
    /// Of both ends of each wall.
    states: Vec<[State; 2]>,
    waiting: Vec<(u32, u8)>,
}

impl Corners {
    /// Starts with the corners on a source of this radius, and in the view from its `center`.
    pub fn start(&mut self, walls: &Walls, (center, radius): (Point, f64), edges: &[Edge]) {
        self.states.clear();
        self.states.resize(walls.all.len(), [State::Dark; 2]);
        self.waiting.clear();
        for (index, wall) in walls.toward(([0.0; 2], 1.0), radius) {
            self.wake(index, wall, |end| end.dot(end) <= radius * radius * (1.0 + SLACK));
        }
        for edge in edges {
            let ends @ [a, b] = [edge.from - center, edge.to - center];
            match edge.kind {
                EdgeKind::Arc { sweep } => {
                    let directions = (ends.map(turn), f64::from(sweep > 6.0));
                    let is_wide = sweep > std::f64::consts::PI;
                    for (index, wall) in walls.toward(directions, f64::INFINITY) {
                        self.wake(index, wall, |end| {
                            let [right, left] = is_between(ends, end);
                            (right & left) | (is_wide & (right | left))
                        });
                    }
                }
                EdgeKind::Wall(_) | EdgeKind::Bounds if a.cross(b) > 0.0 => {
                    let farthest = a.dot(a).max(b.dot(b)).sqrt() * (1.0 + SLACK);
                    let behind = -SLACK * farthest * (b - a).magnitude();
                    let sectors = walls.toward((span(ends), 0.0), farthest);
                    let aside = |end: Point, way: f64| end + end.left() * (way * SLACK);
                    let part = || {
                        (
                            Beam { apex: Point::ZERO, right: aside(a, -1.0), left: aside(b, 1.0) },
                            farthest,
                        )
                    };
                    walls.narrowed(sectors, part).for_each(|(index, wall)| {
                        self.wake(index, wall, |end| {
                            let [right, left] = is_between(ends, end);
                            right & left & ((b - a).cross(end - a) >= behind)
                        });
                    });
                }
                _ => {}
            }
        }
    }

    /// Brings in the ends of these walls that lie in a part of a beam, before its `slices` end.
    pub fn reach(
        &mut self,
        walls: &Walls,
        near: &[u32],
        (beam, [from, to]): (Beam, [f64; 2]),
        slices: &[Slice],
    ) {
        let [to_right, to_left] = beam.duals();
        for &index in near {
            self.wake(index as usize, &walls.all[index as usize], |end| {
                let left = to_left.dot(end - beam.apex);
                let along = left + to_right.dot(end - beam.apex);
                let holds = |slice: &Slice| {
                    let (s, clamped) = (left / along, (left / along).max(slice.from).min(slice.to));
                    (s - clamped).abs() <= SLACK && along * slice.end.at(clamped) <= 1.0 + SLACK
                };
                (left >= (from - SLACK) * along) & (left <= (to + SLACK) * along) && {
                    let first = slices.partition_point(|it| it.to < left / along - SLACK);
                    let near = slices[first..].iter();
                    near.take_while(|it| it.from <= left / along + SLACK).any(holds)
                }
            });
        }
    }

    #[inline(always)]
    fn wake(&mut self, index: usize, wall: &Wall, is_lit: impl Fn(Point) -> bool) {
        for (end, state) in self.states[index].iter_mut().enumerate() {
            if *state == State::Dark && is_lit(wall.ends[end]) {
                *state = State::Waiting;
                self.waiting.push((index as u32, end as u8));
            }
        }
    }

    /// A corner that light gets to, and that is not done with.
    pub fn next(&mut self, walls: &Walls) -> Option<Point> {
        let mut ends = std::iter::from_fn(|| self.waiting.pop());
        let (wall, end) =
            ends.find(|&(wall, end)| self.states[wall as usize][end as usize] == State::Waiting)?;
        Some(walls.all[wall as usize].ends[end as usize])
    }

    /// Is done with whichever end of this wall is at `corner`.
    #[inline]
    pub fn finish(&mut self, index: usize, wall: &Wall, corner: Point) {
        for (state, end) in self.states[index].iter_mut().zip(wall.ends) {
            if end == corner {
                *state = State::Done;
            }
        }
    }
}

/// Whether `point` is about left of the first direction, and whether right of the second.
#[inline(always)]
fn is_between([right, left]: [Point; 2], point: Point) -> [bool; 2] {
    let slack = |side: Point| -SLACK * side.dot(point).max(0.0);
    [right.cross(point) >= slack(right), point.cross(left) >= slack(left)]
}
