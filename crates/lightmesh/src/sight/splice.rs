//! Lays walls that were never noded over a ring of wedges, keeping the nearer in each direction.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::region::{Stop, Wedge};
use crate::base::OccluderId;
use crate::geometry::GridPoint;

/// So few parts are laid one by one, however they overlap.
const FEW: usize = 16;

/// A wall, or the part of one between two rays.
#[derive(Clone, Copy, Debug)]
pub(super) struct WallPart {
    bearing: u32,
    right: GridPoint,
    left: GridPoint,
    stop: Stop,
}

impl WallPart {
    #[inline]
    pub fn whole(stop: Stop) -> Self {
        Self::between(stop.wall.from, stop.wall.to, stop)
    }

    #[inline]
    fn between(right: GridPoint, left: GridPoint, stop: Stop) -> Self {
        Self { bearing: right.bearing(), right, left, stop }
    }
}

/// Cuts parts that overlap many times over down to their visible parts. Laid one by one, each
/// would pass over all the wedges that the others had made.
pub(super) fn flatten(parts: &mut Vec<WallPart>, spare: &mut Vec<Wedge>) {
    let span = |part: &WallPart| u64::from(part.left.bearing().wrapping_sub(part.bearing));
    if parts.len() > 2 * FEW && parts.iter().map(span).sum::<u64>() >> 32 >= FEW as u64 / 4 {
        flatten_from(0, parts, spare);
    }
}

fn flatten_from(first: usize, parts: &mut Vec<WallPart>, ring: &mut Vec<Wedge>) {
    let half = (parts.len() - first) / 2;
    if half > FEW {
        flatten_from(first + half, parts, ring);
        parts[first..].rotate_left(half);
        flatten_from(parts.len() - half, parts, ring);
    }
    ring.clear();
    ring.extend(GridPoint::AXES.map(|ray| Wedge { ray, end: Stop::bare(OccluderId::OPEN) }));
    splice_from(first, ring, parts, None);
    let neighbours = ring.iter().zip(ring.iter().cycle().skip(1));
    let walls = neighbours.filter(|(wedge, _)| wedge.end.owner.is_wall());
    parts.extend(walls.map(|(wedge, next)| WallPart::between(wedge.ray, next.ray, wedge.end)));
}

/// Empties `parts` into the ring. Where two distinct walls meet, `hidden` is given the farther.
pub(super) fn splice(
    wedges: &mut Vec<Wedge>,
    parts: &mut Vec<WallPart>,
    hidden: Option<&mut Vec<WallPart>>,
) {
    splice_from(0, wedges, parts, hidden);
}

fn splice_from(
    first: usize,
    wedges: &mut Vec<Wedge>,
    parts: &mut Vec<WallPart>,
    mut hidden: Option<&mut Vec<WallPart>>,
) {
    if parts.len() == first {
        return;
    }
    // The ring turns past a fixed point of work. In this order it turns about once.
    let start = wedges[0].ray.bearing();
    parts[first..].sort_unstable_by_key(|part| part.bearing.wrapping_sub(start));
    let mut ring = Turntable(std::mem::take(wedges).into());
    for part in parts.drain(first..) {
        ring.turn_to(part.right);
        ring.lay(part, hidden.as_deref_mut());
    }
    *wedges = ring.0.into();
    wedges.dedup_by(|next, before| next.end == before.end && next.end.owner.is_wall());
}

struct Turntable(VecDeque<Wedge>);

impl Turntable {
    /// Brings the wedge that holds `ray` to the front.
    #[inline]
    fn turn_to(&mut self, ray: GridPoint) {
        let ring = &mut self.0;
        while ring[0].ray.cross(ray) < 0
            && let Some(last) = ring.pop_back()
        {
            ring.push_front(last);
        }
        while ray.cross(ring[1].ray) <= 0
            && let Some(first) = ring.pop_front()
        {
            ring.push_back(first);
        }
    }

    #[inline]
    fn push(&mut self, ray: GridPoint, end: Stop) {
        if !(end.owner.is_wall() && self.0.back().is_some_and(|last| last.end == end)) {
            self.0.push_back(Wedge { ray, end });
        }
    }

    #[inline]
    fn lay(&mut self, part: WallPart, mut hidden: Option<&mut Vec<WallPart>>) {
        let (new, mut right) = (part.stop, part.right);
        while let Some(Wedge { ray, end: old }) = self.0.pop_front() {
            let next = self.0[0].ray;
            let past_end = next.cross(part.left);
            let left = if past_end < 0 { part.left } else { next };
            let (wins_first, switch) = contest(new, old, right, left);
            let [first, second] = if wins_first { [new, old] } else { [old, new] };
            if wins_first || switch.is_some() {
                if ray.cross(right) > 0 && wins_first {
                    self.push(ray, old);
                }
                self.push(if wins_first { right } else { ray }, first);
                switch.inspect(|&switch| self.push(switch, second));
                if past_end < 0 && wins_first != switch.is_some() {
                    self.0.push_front(Wedge { ray: left, end: old });
                }
            } else {
                self.0.push_back(Wedge { ray, end: old });
            }
            if let Some(hidden) = hidden.as_deref_mut()
                && old.owner.is_wall()
                && !old.wall.runs_along(new.wall)
            {
                hidden.push(WallPart::between(right, switch.unwrap_or(left), second));
                hidden.extend(switch.map(|switch| WallPart::between(switch, left, first)));
            }
            if past_end <= 0 {
                return;
            }
            right = next;
        }
    }
}

/// Whether `new` is the nearer just past `right`, and the ray before `left` at which that changes.
#[inline]
fn contest(new: Stop, old: Stop, right: GridPoint, left: GridPoint) -> (bool, Option<GridPoint>) {
    if !old.owner.is_wall() {
        return (!old.is_dark(), None);
    }
    let [first, last] = [right, left].map(|ray| new.wall.compare_depths(old.wall, ray));
    if first == Ordering::Equal || last != first.reverse() {
        return (first.then(last).then(new.owner.cmp(&old.owner)).is_lt(), None);
    }
    let switch = new.wall.ray_to_crossing(old.wall);
    match (right.cross(switch) > 0, switch.cross(left) > 0) {
        (true, true) => (first.is_lt(), Some(switch)),
        (true, false) => (first.is_lt(), None),
        (false, _) => (last.is_lt(), None),
    }
}
