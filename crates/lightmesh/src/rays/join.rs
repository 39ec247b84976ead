//! Joins a scan's samples into the wedges of a region.
//!
//! Hits on one flat surface become one wall. Where the depth jumps across a gap that was halved as
//! far as allowed, the nearer side takes the gap, so that no light passes through its corner.

use super::refine::Sample;
use crate::base::{OccluderId, Point};
use crate::geometry::{GridPoint, Segment};
use crate::sight::{Stop, Wedge};

/// A gap is a jump if it is this many times as deep as it is wide.
const JUMP: f64 = 16.0;
/// A hit within this many grid units is at the eye.
const AT_EYE: f64 = 16.0;
/// A corner nearer than this many grid units gives too coarse a ray.
const COARSE: f64 = 4096.0;

/// One end of a stretch: a unit vector, and a distance in grid units that is infinite for an arc.
#[derive(Clone, Copy)]
struct StretchEnd {
    direction: Point,
    distance: f64,
}

impl StretchEnd {
    fn at(self) -> Point {
        self.direction * self.distance
    }
}

/// A wall, an arc or a dark sector.
#[derive(Clone, Copy)]
struct ScannedStretch {
    from: StretchEnd,
    to: StretchEnd,
    owner: OccluderId,
}

pub(super) struct Joiner<'a> {
    wedges: &'a mut Vec<Wedge>,
    /// Grid units in one of the user's.
    scale: f64,
    hair: f64,
    /// The first stretch, the last stretch that was finished, and the one that is growing.
    first: Option<ScannedStretch>,
    last: Option<ScannedStretch>,
    growing: Option<ScannedStretch>,
}

impl<'a> Joiner<'a> {
    pub fn new(wedges: &'a mut Vec<Wedge>, scale: f64, hair: f64) -> Self {
        Self { wedges, scale, hair, first: None, last: None, growing: None }
    }

    pub fn join(mut self, samples: &[Sample], is_cone: bool) {
        // The first stretch is laid last, since the turn may start in the middle of a wall.
        let mut opening = None;
        for [a, b] in samples.array_windows() {
            let stretch = self.stretch(a, b);
            if let Some(growing) = &mut self.growing
                && continues(growing, &stretch)
            {
                growing.to = stretch.to;
            } else if !a.is_beside(b, self.hair) {
                opening = opening.or_else(|| self.growing.take());
                self.start(Some(stretch));
            }
        }
        if let (true, [first, .., last]) = (is_cone, samples) {
            self.shut(last.direction, first.direction);
        }
        match (&mut self.growing, opening) {
            (Some(growing), Some(stretch)) if continues(growing, &stretch) => {
                growing.to = stretch.to
            }
            _ => self.start(opening),
        }
        self.start(None);
        if let (Some(last), Some(first)) = (self.last, self.first) {
            let ray = ray_between(&last, &first);
            while let [_, .., wedge] = self.wedges[..]
                && !is_before(wedge.ray, ray)
            {
                self.wedges.pop();
            }
            while let [_, wedge, ..] = self.wedges[..]
                && !is_before(ray, wedge.ray)
            {
                self.wedges.remove(0);
            }
            self.wedges[0].ray = ray;
        }
        for index in 0..self.wedges.len() {
            let left = self.wedges[(index + 1) % self.wedges.len()].ray;
            let Wedge { ray, end: Stop { wall, owner } } = &mut self.wedges[index];
            if owner.is_wall() {
                *wall = Segment::new(reaching(wall.from, *ray, -1), reaching(wall.to, left, 1));
            }
        }
    }

    fn stretch(&self, a: &Sample, b: &Sample) -> ScannedStretch {
        let (near, far) = if a.distance <= b.distance { (a, b) } else { (b, a) };
        let width = near.distance * a.direction.cross(b.direction);
        let is_jump = a.is_unresolved && far.distance - near.distance > JUMP * width;
        let owner = match near.owner {
            _ if near.distance * self.scale < AT_EYE => OccluderId::SOLID,
            _ if near.is_corner && far.is_hit() && !is_jump => far.owner,
            owner => owner,
        };
        let [from, to] = [a, b].map(|sample| {
            let distance = match owner {
                OccluderId::OPEN => f64::INFINITY,
                OccluderId::SOLID => 0.0,
                _ => self.scale * if is_jump { near.distance } else { sample.distance },
            };
            StretchEnd { direction: sample.direction, distance }
        });
        ScannedStretch { from, to, owner }
    }

    /// Darkens what lies outside the cone, at most a quarter turn at a time.
    fn shut(&mut self, from: Point, to: Point) {
        let end = |direction| StretchEnd { direction, distance: 0.0 };
        let quarters = std::iter::successors(Some(from), |&direction| {
            (direction.cross(to) <= 0.0 || direction.dot(to) < -0.1).then(|| direction.left())
        });
        let mut starts = quarters.take(4).peekable();
        while let Some(from) = starts.next() {
            let to = starts.peek().copied().unwrap_or(to);
            self.start(Some(ScannedStretch {
                from: end(from),
                to: end(to),
                owner: OccluderId::CONE,
            }));
        }
    }

    /// Turns the growing stretch into a wedge, and starts on the next.
    fn start(&mut self, next: Option<ScannedStretch>) {
        let Some(stretch) = std::mem::replace(&mut self.growing, next) else { return };
        let mut ray = ray_between(self.last.as_ref().unwrap_or(&stretch), &stretch);
        if self.last.replace(stretch).is_none() {
            (self.first, ray) = (Some(stretch), GridPoint::ray(stretch.from.direction));
        }
        // Rounding has left the wedge before this one with no width.
        if let Some(empty) = self.wedges.pop_if(|wedge| !is_before(wedge.ray, ray)) {
            ray = empty.ray;
        }
        let ends = [stretch.from, stretch.to].map(|end| {
            if stretch.owner.is_wall() { GridPoint::nearest(end.at()) } else { GridPoint::ZERO }
        });
        self.wedges.push(Wedge {
            ray,
            end: Stop { wall: Segment::new(ends[0], ends[1]), owner: stretch.owner },
        });
    }
}

/// Whether one wedge can hold both spans.
fn continues(stretch: &ScannedStretch, next: &ScannedStretch) -> bool {
    let (from, to) = (stretch.from.direction, next.to.direction);
    if stretch.owner != next.owner || !stretch.owner.is_wall() {
        return stretch.owner == next.owner && from.dot(to) > 0.0;
    }
    let is_on_chord = |end: StretchEnd| {
        let (chord, offset) = (next.to.at() - stretch.from.at(), end.at() - stretch.from.at());
        chord.cross(offset).powi(2) <= chord.dot(chord)
    };
    let is_under_half_turn = from.dot(to) > 0.0 || from.cross(to) > 0.5;
    is_under_half_turn && is_on_chord(stretch.to) && is_on_chord(next.from)
}

/// The ray that divides two spans passes through the nearer of their ends.
fn ray_between(before: &ScannedStretch, after: &ScannedStretch) -> GridPoint {
    let is_before_nearer =
        before.to.distance < after.from.distance || before.owner == OccluderId::CONE;
    let end =
        if is_before_nearer && after.owner != OccluderId::CONE { before.to } else { after.from };
    match end.distance.is_finite() && end.distance >= COARSE {
        true => GridPoint::nearest(end.at()),
        false => GridPoint::ray(end.direction),
    }
}

/// For two rays less than half a turn apart, unless rounding has swapped them.
fn is_before(right: GridPoint, left: GridPoint) -> bool {
    right.cross(left) > 0 || right.dot(left) < 0
}

/// A wall's end, moved sideways if it falls short of `ray` on its left (1) or right (-1).
fn reaching(end: GridPoint, ray: GridPoint, side: i64) -> GridPoint {
    if ray.cross(end) * side >= 0 {
        return end;
    }
    let direction = ray.to_point() / ray.to_point().length();
    // One grid unit past, so that rounding cannot put it back.
    GridPoint::nearest(direction * end.to_point().length() + direction.left() * side as f64)
}
