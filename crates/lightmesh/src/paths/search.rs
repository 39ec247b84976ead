//! A* over the links between corners or, with no goal to aim at, Dijkstra's search.
//!
//! How far a disc goes round a corner depends on how it arrives, so the search's states are
//! arrivals, not corners. It follows only links that keep the path taut, and drops an arrival if
//! another could get to the same point of the arc sooner. For a point that leaves one to a corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::footing::Places;
use super::graph::{Graph, Link, Passage};
use super::islands::Islands;
use super::tangent::{Angle, Bend, Leg, QUARTER_TURN, RADIANS, WOBBLE, angle_of};
use super::walls::{SLACK, Walls};
use crate::base::{Error, Point};
use crate::geometry::GridPoint;

const NONE: u32 = u32::MAX;

/// Lengths that differ by less than this differ by rounding alone.
const TIE: f64 = 1e-3;

/// A search with an aim tries the goal from this many arrivals before it takes a view from there.
/// Most short paths are found by then.
const BLIND_TRIES: usize = 12;

/// Marks the index of a waiting [`Departure`].
const DEPARTURE: u32 = 1 << 31;

/// Where a path has come from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    /// The start with this index.
    Start(u32),
    /// The arrival with this index.
    Arrival(u32),
}

/// A path that has come onto a corner's arc.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub length: f64,
    pub corner: u32,
    pub heading: Angle,
    pub origin: Origin,
    pub bend: Bend,
    part: Option<u8>,
    /// The place of its last leg among the links of the corner before.
    link: u32,
    /// The arrival before it at the same corner.
    earlier: u32,
}

/// A first leg. Most lead away from the goal, so each is swept only when its turn comes.
#[derive(Clone, Copy, Debug)]
struct Departure {
    leg: Leg,
    start: u32,
    corner: u32,
    bend: Bend,
}

/// What one search knows of a corner.
#[derive(Clone, Copy, Debug)]
struct Visit {
    search: u32,
    /// The latest arrival.
    latest: u32,
    /// The last goal that had it in view.
    goal: u32,
    /// These describe the shortest arrival.
    length: f64,
    normal: Angle,
    bend: Bend,
    part: Option<u8>,
}

impl Visit {
    const BLANK: Self = Self {
        search: 0,
        latest: NONE,
        goal: 0,
        length: f64::INFINITY,
        normal: 0,
        bend: Bend::Left,
        part: None,
    };

    /// Whether the shortest arrival makes another needless. Where the two are nearly as long, it must
    /// also have every way on that the other has, or rounding could lose both.
    #[inline]
    fn beats(&self, other: &Arrival, radius: f64) -> bool {
        let normal = other.bend.normal(other.heading);
        let arc = f64::from((normal.wrapping_sub(self.normal) as i32).unsigned_abs()) * RADIANS;
        let is_before =
            (self.bend == other.bend) & (self.bend.turn(self.normal, normal) < QUARTER_TURN);
        let margin = if is_before { -TIE } else { 8.0 * SLACK };
        (self.length + radius * arc + margin <= other.length)
            & other.part.is_some()
            & (self.part == other.part)
    }
}

/// A whole path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub length: f64,
    pub origin: Origin,
    pub last: Leg,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    pub graph: Graph,
    pub islands: Option<Islands>,
    pub starts: Places,
    pub arrivals: Vec<Arrival>,
    departures: Vec<Departure>,
    /// Counts the searches, and the goals of all searches.
    number: u32,
    goal: u32,
    aim: Option<Point>,
    has_set_out: bool,
    /// By corner.
    visits: Vec<Visit>,
    /// The bits of each waiting arrival's or departure's least length to the aim, and its index.
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Search {
    /// Whether its counters will soon run out.
    pub fn is_spent(&self) -> bool {
        self.number.max(self.goal) > u32::MAX / 2
    }

    /// Begins again. With an aim, it may be asked only for the way there.
    pub fn start(&mut self, walls: &Walls, from: Point, aim: Option<Point>) {
        (self.starts, self.aim, self.has_set_out) = (walls.footholds(from), aim, false);
        self.number += 1;
        self.arrivals.clear();
        self.departures.clear();
        self.waiting.clear();
    }

    /// The shortest way to a point, unless there is none within the limit.
    pub fn way_to(&mut self, walls: &Walls, to: Point, limit: f64) -> Result<Option<Way>, Error> {
        if !self.starts.iter().any(|&start| (to - start).length() <= limit + walls.radii.rest) {
            return Ok(None);
        }
        let (goals, mut best) = (walls.goal_footholds(to), Best { way: None, limit });
        for start in 0..self.starts.len() as u32 {
            self.try_finish(walls, Origin::Start(start), &goals, &mut best);
        }
        let is_straight = best.way.is_some() && self.starts.len() * goals.len() == 1;
        if is_straight || goals.is_empty() || self.is_parted(walls, &goals) {
            return Ok(best.way);
        }
        self.set_out(walls);
        for _ in 0..self.aim.map_or(0, |_| BLIND_TRIES) {
            let Some(index) = self.advance(walls, best.limit)? else { return Ok(best.way) };
            self.try_finish(walls, Origin::Arrival(index), &goals, &mut best);
        }
        self.watch(walls, &goals, &mut best);
        // By then the search has cost as much as finding the islands does.
        let patience = walls.query.stage.mesh.triangle_count() / 16;
        while let Some(index) = self.advance(walls, best.limit)? {
            if self.visits[self.arrivals[index as usize].corner as usize].goal == self.goal {
                self.try_finish(walls, Origin::Arrival(index), &goals, &mut best);
            }
            if self.islands.is_none() && self.arrivals.len() > patience {
                self.islands = Some(Islands::new(walls));
                if self.is_parted(walls, &goals) {
                    break;
                }
            }
        }
        Ok(best.way)
    }

    fn is_parted(&self, walls: &Walls, goals: &[Point]) -> bool {
        self.islands.as_ref().is_some_and(|islands| islands.part(walls, &self.starts, goals))
    }

    /// Sets off from the starts toward every corner in view, once in each search.
    pub fn set_out(&mut self, walls: &Walls) {
        if std::mem::replace(&mut self.has_set_out, true) {
            return;
        }
        for (start, from) in (0..).zip(self.starts.clone()) {
            self.look_from(walls, from);
            for place in 0..2 * self.graph.in_view.len() {
                let (corner, bend) = (self.graph.in_view[place / 2], Bend::BOTH[place % 2]);
                if let Some(leg) = self.graph.leg_to(walls, (from, 0.0), corner, bend) {
                    let index = DEPARTURE | self.departures.len() as u32;
                    self.departures.push(Departure { leg, start, corner, bend });
                    self.wait(index, leg.length(), GridPoint::nearest(leg.to));
                }
            }
        }
    }

    fn depart(&mut self, walls: &Walls, Departure { leg, start, corner, bend }: Departure) {
        if walls.is_clear(leg.from, leg.to, walls.radii.leg()) {
            let link = self.graph.link(leg, corner, bend);
            self.add(Arrival::by(&link, 0, Origin::Start(start), 0.0), link.end);
        }
    }

    /// Marks the corners from which a goal may be reached, and tries the arrivals that they have had.
    fn watch(&mut self, walls: &Walls, goals: &[Point], best: &mut Best) {
        self.goal += 1;
        for &goal in goals {
            self.look_from(walls, goal);
            for place in 0..self.graph.in_view.len() {
                let (corner, number) = (self.graph.in_view[place], self.goal);
                let visit = self.visit(corner);
                visit.goal = number;
                let mut index = visit.latest;
                while let Some(&Arrival { earlier, .. }) = self.arrivals.get(index as usize) {
                    self.try_finish(walls, Origin::Arrival(index), &[goal], best);
                    index = earlier;
                }
            }
        }
    }

    fn look_from(&mut self, walls: &Walls, point: Point) {
        self.graph.look_from(walls, point);
        self.visits.resize(self.graph.nodes.len(), Visit::BLANK);
    }

    #[inline]
    fn visit(&mut self, corner: u32) -> &mut Visit {
        let visit = &mut self.visits[corner as usize];
        if visit.search != self.number {
            *visit = Visit { search: self.number, ..Visit::BLANK };
        }
        visit
    }

    #[inline]
    fn add(&mut self, mut arrival: Arrival, end: GridPoint) {
        let (index, Arrival { length, bend, part, .. }) = (self.arrivals.len() as u32, arrival);
        let visit = self.visit(arrival.corner);
        arrival.earlier = std::mem::replace(&mut visit.latest, index);
        if length < visit.length {
            *visit = Visit { length, normal: bend.normal(arrival.heading), bend, part, ..*visit };
        }
        self.arrivals.push(arrival);
        self.wait(index, length, end);
    }

    #[inline]
    fn wait(&mut self, index: u32, length: f64, end: GridPoint) {
        let rest = self.aim.map_or(0.0, |aim| (aim - end.to_point()).length());
        self.waiting.push(Reverse(((length + rest).to_bits(), index)));
    }

    /// Goes on from the most promising arrival and returns it, unless none can end within the limit.
    #[inline]
    pub fn advance(&mut self, walls: &Walls, limit: f64) -> Result<Option<u32>, Error> {
        while let Some(&Reverse((least, index))) = self.waiting.peek()
            && f64::from_bits(least) <= limit + 1.0
        {
            self.waiting.pop();
            if index >= DEPARTURE {
                self.depart(walls, self.departures[(index - DEPARTURE) as usize]);
                continue;
            }
            let arrival = self.arrivals[index as usize];
            let visit = &self.visits[arrival.corner as usize];
            let is_beaten =
                visit.length < arrival.length && visit.beats(&arrival, walls.radii.path);
            if !is_beaten && self.takes_its_link(&arrival) {
                self.go_on(walls, index)?;
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether it is the first to come by its last leg, and so the shortest.
    #[inline]
    fn takes_its_link(&mut self, arrival: &Arrival) -> bool {
        let Origin::Arrival(before) = arrival.origin else { return true };
        let Arrival { corner, bend, .. } = self.arrivals[before as usize];
        let link =
            &mut self.graph.nodes[corner as usize].links[bend as usize][arrival.link as usize];
        std::mem::replace(&mut link.taken, self.number) != self.number
    }

    #[inline]
    fn go_on(&mut self, walls: &Walls, index: u32) -> Result<(), Error> {
        let Arrival { length, corner, heading, bend, .. } = self.arrivals[index as usize];
        self.graph.update_links(walls, corner)?;
        self.visits.resize(self.graph.nodes.len(), Visit::BLANK);
        let (node, radius) = (&self.graph.nodes[corner as usize], walls.radii.path);
        let normal = bend.normal(heading);
        let (room, has_one_way) = (node.corner.room(bend, normal), node.corner.has_one_way);
        for place in 0..node.links[bend as usize].len() {
            let node = &self.graph.nodes[corner as usize];
            let link = node.links[bend as usize][place];
            let turn = bend.turn(heading, link.heading);
            if (turn > room) | (link.passage == Passage::Blocked) {
                continue;
            }
            let next =
                Arrival::by(&link, place, Origin::Arrival(index), length + arc(turn, radius));
            let visit = &self.visits[link.to as usize];
            if !((visit.search == self.number) & visit.beats(&next, radius))
                && link.taken != self.number
                && (!has_one_way || node.corner.lets_round(walls, (bend, normal), turn))
                && self.graph.is_clear(walls, (corner, bend), place)
            {
                self.add(next, link.end);
            }
        }
        Ok(())
    }

    /// Takes one last leg to each goal, if that makes a better way.
    pub fn try_finish(&self, walls: &Walls, origin: Origin, goals: &[Point], best: &mut Best) {
        for &goal in goals {
            let way = self.finish(walls, origin, goal, best.limit);
            if let Some(way) = way.filter(|way| best.way.is_none() || way.length < best.limit) {
                *best = Best { way: Some(way), limit: way.length };
            }
        }
    }

    fn finish(&self, walls: &Walls, origin: Origin, goal: Point, limit: f64) -> Option<Way> {
        let (last, before) = match origin {
            Origin::Start(index) => {
                (Leg { from: self.starts[index as usize], to: goal, heading: Point::ZERO }, 0.0)
            }
            Origin::Arrival(index) => {
                let Arrival { length, corner, heading, bend, .. } = self.arrivals[index as usize];
                let (corner, radius) =
                    (&self.graph.nodes[corner as usize].corner, walls.radii.path);
                let last = Leg::between((corner.at.to_point(), bend.offset(radius)), (goal, 0.0));
                let last = last
                    .filter(|last| length + last.length() <= limit && corner.holds(last, bend))?;
                let (turn, normal) =
                    (bend.turn(heading, angle_of(last.heading)), bend.normal(heading));
                let gets_round = turn <= corner.room(bend, normal)
                    && (!corner.has_one_way || corner.lets_round(walls, (bend, normal), turn));
                (last, gets_round.then(|| length + arc(turn, radius))?)
            }
        };
        let length = before + last.length();
        (length <= limit && walls.is_clear(last.from, last.to, walls.radii.leg())).then_some(Way {
            length,
            origin,
            last,
        })
    }

    /// The point round which paths from here bend, how far to their left it lies, and their length so far.
    pub fn pivot(&self, walls: &Walls, origin: Origin) -> (Point, f64, f64) {
        match origin {
            Origin::Start(index) => (self.starts[index as usize], 0.0, 0.0),
            Origin::Arrival(index) => {
                let Arrival { length, corner, bend, .. } = self.arrivals[index as usize];
                let middle = self.graph.nodes[corner as usize].corner.at.to_point();
                (middle, bend.offset(walls.radii.path), length)
            }
        }
    }

    /// The arrivals along a way from last to first, each with how far the path turns there.
    pub fn bends(&self, way: &Way) -> impl Iterator<Item = (&Arrival, Angle)> {
        let (mut origin, mut heading) = (way.origin, angle_of(way.last.heading));
        std::iter::from_fn(move || {
            let Origin::Arrival(index) = origin else { return None };
            let arrival = &self.arrivals[index as usize];
            origin = arrival.origin;
            Some((
                arrival,
                arrival
                    .bend
                    .turn(arrival.heading, std::mem::replace(&mut heading, arrival.heading)),
            ))
        })
    }

    pub fn heap_bytes(&self) -> usize {
        self.graph.heap_bytes()
            + self.islands.as_ref().map_or(0, Islands::heap_bytes)
            + self.visits.capacity() * size_of::<Visit>()
            + self.arrivals.capacity() * size_of::<Arrival>()
            + self.departures.capacity() * size_of::<Departure>()
            + self.waiting.capacity() * size_of::<(u64, u32)>()
    }
}

/// The shortest way so far, and how long a better one may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub way: Option<Way>,
    pub limit: f64,
}

impl Arrival {
    #[inline]
    fn by(link: &Link, place: usize, origin: Origin, before: f64) -> Self {
        let Link { to: corner, heading, bend, part, .. } = *link;
        Self {
            length: before + link.length,
            corner,
            heading,
            origin,
            bend,
            part,
            link: place as u32,
            earlier: NONE,
        }
    }
}

#[inline]
fn arc(turn: Angle, radius: f64) -> f64 {
    f64::from(turn.saturating_sub(WOBBLE)) * RADIANS * radius
}
