//! The boundary of some spans.

use super::cutter::{ARC, NO_WALL, Span, point_on};
use crate::base::{OccluderId, Point};
use crate::geometry::Nearness;
use crate::sight::{Edge, EdgeKind};

/// Where a side of a span starts or ends.
#[derive(Clone, Copy, Debug)]
struct Event {
    /// The quadrant and the bits of the line.
    line: (u32, u64, u64),
    s: f64,
    /// 1 where a far side starts or a near side ends, and otherwise −1.
    step: i32,
    owner: u64,
}

/// An end of a piece of the boundary that does not point at the eye.
#[derive(Clone, Copy, Debug)]
struct End {
    turn: f64,
    distance: f64,
    piece: u32,
}

/// Rings of edges in grid units from the eye, with the spans on their left.
#[derive(Debug, Default)]
pub(crate) struct Rings {
    pub edges: Vec<Edge>,
    /// Where each ends among the edges.
    ends: Vec<usize>,
    events: Vec<Event>,
    /// Each with the turn at which it ends, and the piece that follows it until it is used.
    pieces: Vec<(Edge, f64, Option<u32>)>,
    departures: Vec<End>,
    arrivals: Vec<End>,
}

impl Rings {
    pub fn iter(&self) -> impl Iterator<Item = &[Edge]> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.edges[start..end])
    }

    /// Edges shorter than `resolution` are left out. `cone` holds the turns of a cone's sides.
    pub fn trace<'a>(
        &mut self,
        spans: impl Iterator<Item = &'a Span>,
        (range, resolution): (f64, f64),
        cone: &[f64],
    ) {
        self.find_pieces(spans, range);
        let Self { edges, ends, pieces, departures, arrivals, .. } = self;
        // Along each direction the boundary leaves as often as it comes, and in the same order.
        for ends in [&mut *departures, &mut *arrivals] {
            ends.sort_unstable_by(|a, b| {
                a.turn.total_cmp(&b.turn).then(a.distance.total_cmp(&b.distance))
            });
        }
        for (arrival, departure) in arrivals.iter().zip(&*departures) {
            pieces[arrival.piece as usize].2 = Some(departure.piece);
        }
        edges.clear();
        ends.clear();
        for first in 0..pieces.len() {
            let (start, origin, mut at) = (edges.len(), pieces[first].0.from, first);
            let mut go = |to: Point, kind: EdgeKind| {
                let from = edges[start..].last().map_or(origin, |edge| edge.to);
                match (edges[start..].last_mut(), kind) {
                    _ if (to - from).magnitude() <= resolution => {}
                    (Some(last), _) if goes_on(last, to, kind) => {
                        if let (EdgeKind::Arc { sweep }, EdgeKind::Arc { sweep: more }) =
                            (&mut last.kind, kind)
                        {
                            *sweep += more;
                        }
                        last.to = to;
                    }
                    _ => edges.push(Edge { from, to, kind }),
                }
            };
            while let Some(next) = pieces[at].2.take() {
                let (edge, turn, _) = pieces[at];
                at = next as usize;
                go(edge.to, edge.kind);
                go(
                    pieces[at].0.from,
                    if cone.contains(&turn) { EdgeKind::ConeSide } else { EdgeKind::Shadow },
                );
            }
            if let Some(last) = edges[start..].last_mut() {
                last.to = origin;
                ends.push(edges.len());
            }
        }
    }

    /// Adds up the sides that lie on each line: where two spans meet, theirs cancel.
    fn find_pieces<'a>(&mut self, spans: impl Iterator<Item = &'a Span>, range: f64) {
        let Self { events, pieces, departures, arrivals, .. } = self;
        events.clear();
        for span in spans {
            for ((Nearness(right, left), owner), step) in
                span.sides.into_iter().zip(span.owners).zip([-1, 1])
            {
                let line = (span.quadrant, right.to_bits(), left.to_bits());
                events.extend([(span.from, step), (span.to, -step)].map(|(s, step)| Event {
                    line,
                    s,
                    step,
                    owner,
                }));
            }
        }
        events.sort_unstable_by_key(|event| (event.line, event.s.to_bits()));
        pieces.clear();
        departures.clear();
        arrivals.clear();
        let (mut count, mut from, mut owner) = (0, 0.0, NO_WALL);
        for group in events.chunk_by(|a, b| a.line == b.line && a.s == b.s) {
            let Event { line: (number, right, left), s, .. } = group[0];
            let after = count + group.iter().map(|event| event.step).sum::<i32>();
            let starter = group.iter().find(|event| event.step > 0).filter(|_| after > 0);
            let next_owner = starter.map_or(NO_WALL, |event| OccluderId::from_bits(event.owner));
            if after == count && (count <= 0 || next_owner == owner) {
                continue;
            }
            let line = Nearness(f64::from_bits(right), f64::from_bits(left));
            for _ in 0..count.abs() {
                let directions = if count > 0 { [from, s] } else { [s, from] };
                let points @ [from, to] = directions.map(|s| point_on(number, s, line, range));
                let [departure, arrival] = [0, 1].map(|k| End {
                    turn: (f64::from(number) + directions[k]) % 4.0,
                    distance: points[k].magnitude(),
                    piece: pieces.len() as u32,
                });
                let kind = match owner {
                    _ if line == ARC => EdgeKind::Arc { sweep: from.angle_to(to) },
                    NO_WALL => EdgeKind::Shadow,
                    OccluderId::BOUNDS => EdgeKind::Bounds,
                    owner => EdgeKind::Wall(owner),
                };
                pieces.push((Edge { from, to, kind }, arrival.turn, None));
                departures.push(departure);
                arrivals.push(arrival);
            }
            (count, from, owner) = (after, s, next_owner);
        }
    }
}

/// Whether an edge to `to` only makes the last one longer.
fn goes_on(last: &Edge, to: Point, kind: EdgeKind) -> bool {
    let (before, after) = (last.to - last.from, to - last.to);
    match (last.kind, kind) {
        (EdgeKind::Arc { .. }, EdgeKind::Arc { .. }) => true,
        _ => last.kind == kind && before.cross(after).abs() <= 1e-12 * before.dot(after),
    }
}
