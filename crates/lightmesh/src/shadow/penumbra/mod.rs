//! Soft shadows, as corrections to the hard shadow that the centre of the source casts.
//!
//! Slide a point of light from the centre to any other point of the source. Whether it sees P
//! changes only when its line to P sweeps over a corner. So the share of the source that P sees is
//! the hard answer, 0 or 1, plus a signed term for each corner that P sees against the source:
//!
//! ```text
//!        .-"""-.
//!       /#######\                          `#` lies beyond the line from P through the
//!   ---+---------+-------v-----------P     corner v. The wall hides the centre C from P
//!      |    C    |       |                 and not `#`, so P gains that share.
//!       \       /        | wall
//! ```
//!
//! A term depends only on the direction from its corner, so it is a fan of patches round that
//! corner. Each line is followed back to the source and on to the first wall, which makes the sum
//! exact where penumbrae overlap, and keeps all light out of closed rooms.

mod filtered;

use std::ops::Range;

use smallvec::SmallVec;

use super::corners::Corners;
use super::disc::Disc;
use super::fades::Fades;
use super::layers::Layers;
use super::sectors::turn;
use super::shapes::Quad;
use super::walls::{Wall, Walls};
use crate::base::{Error, MAX_PATCHES, Point};
use crate::geometry::{Beam, Envelope};
use crate::scene::Effect;
use crate::sight::{Edge, Region};
use filtered::Filtered;
pub(super) use filtered::Filtering;

/// How far a patch's cubic may stray from the true share.
const FIT: f64 = 0.003;
/// The narrowest part of a beam that is halved again to fit.
const FINEST: f64 = 0.03;
/// A part of a beam that is narrower than this is rounding noise.
const SLIVER: f64 = 1e-7;
/// Lines that spread by less than the angle with this sine make one beam.
const NARROW: f64 = 0.25;

#[derive(Debug, Default)]
pub(super) struct Penumbrae {
    corners: Corners,
    /// The walls that leave the corner in hand, each with its direction.
    arms: Vec<(Point, Wall)>,
    /// The walls that light may get to, after that corner.
    after: Vec<u32>,
    /// Where the lines through it stop: on the way back to the source, and on the way out.
    behind: Envelope,
    ahead: Envelope,
    filtered: Filtered,
    /// The squared distance of the farthest place that a line has been followed to.
    farthest: f64,
}

/// An end of a wall, and where it lies from the light.
#[derive(Clone, Copy)]
struct LitCorner {
    at: Point,
    turn: f64,
    distance: f64,
}

/// What the penumbrae of one light depend on, measured from it.
#[derive(Clone, Copy)]
pub(super) struct PenumbraInput<'a> {
    /// What its centre sees, all round.
    pub hull: &'a Region,
    pub disc: &'a Disc,
    pub walls: &'a Walls,
    pub range: f64,
    /// Barriers this near each other are flush.
    pub touch: f64,
    /// The centre is on the walls that are this near it.
    pub underfoot: f64,
    /// A wall this near a corner touches it.
    pub contact: f64,
    /// `None` if there are no barriers.
    pub filtering: Option<Filtering<'a>>,
}

impl Penumbrae {
    /// Adds the patches of a light whose hull has these `edges`. Returns false, with the work half
    /// done, if light gets past the walls' horizon short of its range.
    pub fn build(
        &mut self,
        input: &PenumbraInput,
        edges: &[Edge],
        layers: &mut Layers,
    ) -> Result<bool, Error> {
        let PenumbraInput { hull, disc, walls, range, underfoot, .. } = *input;
        self.corners.start(walls, (hull.eye(), disc.radius), edges);
        self.farthest = 0.0;
        while let Some(corner) = self.corners.next(walls) {
            if corner.dot(corner) <= underfoot * underfoot || corner.dot(corner) >= range * range {
                continue;
            }
            let first = layers.white.quads.len();
            self.add_corner(input, corner, layers);
            if layers.iter().map(|(_, it)| it.quads.len()).sum::<usize>() > MAX_PATCHES {
                return Err(Error::TooManyPatches);
            }
            if walls.horizon < range {
                let corners = layers.white.quads[first..].iter().flat_map(|it| it.corners);
                if corners.map(|it| it.dot(it)).fold(self.farthest, f64::max)
                    > walls.horizon * walls.horizon
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn add_corner(&mut self, input: &PenumbraInput, at: Point, layers: &mut Layers) {
        let corner = LitCorner { at, turn: turn(at), distance: at.length() };
        self.find_arms(input, corner);
        // As its barriers do, a corner under the source gets a disc that does not reach it.
        let is_under = |Filtering { fades: Fades { barriers, .. }, .. }| {
            let is_clear =
                |index: u32| !barriers.all[index as usize].is_level_with(barriers.slope.from);
            input.disc.is_whole()
                && corner.distance < input.disc.radius
                && self.arms.iter().all(|arm| arm.1.barrier().is_some_and(is_clear))
        };
        let lesser =
            input.filtering.is_some_and(is_under).then(|| Disc::whole(0.99 * corner.distance));
        let disc = lesser.as_ref().unwrap_or(input.disc);
        let (axis, sin) = (at / corner.distance, disc.radius / corner.distance);
        let cos = (1.0 - sin * sin).sqrt();
        let (right, left) = (axis * cos - axis.left() * sin, axis * cos + axis.left() * sin);
        // The lines through the corner that meet the disc. They part at the one through its centre.
        let (sides, cuts): (&[Point], &[f64]) = match sin {
            ..NARROW => (&[right, left], &[0.0, 0.5, 1.0]),
            NARROW..1.0 => (&[right, axis, left], &[0.0, 1.0]),
            _ => (&[-axis, -axis.left(), axis, axis.left(), -axis], &[0.0, 1.0]),
        };
        for pair in sides.windows(2) {
            let beam = Beam { apex: at, right: pair[0], left: pair[1] };
            let mut cuts = SmallVec::<[f64; 8]>::from_slice(cuts);
            for (arm, _) in &self.arms {
                let (right, left) = (beam.right.cross(*arm), beam.left.cross(*arm));
                if right * left < 0.0 {
                    cuts.push(right / (right - left));
                }
            }
            cuts.sort_unstable_by(f64::total_cmp);
            if let Some(filtering) = input.filtering {
                self.add_filtered_beam((input, filtering), (corner, beam, disc), &cuts, layers);
                continue;
            }
            let mut terms = SmallVec::<[_; 8]>::new();
            for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] > SLIVER) {
                let sign = self.gain(beam.direction(cut[0].midpoint(cut[1])), at);
                if sign != 0.0 {
                    terms.push((cut[0]..cut[1], sign));
                }
            }
            if !terms.is_empty() {
                self.add_beam(input, (corner, beam), &terms, &mut layers.white.quads);
            }
        }
    }

    fn find_arms(
        &mut self,
        &PenumbraInput { walls, contact, .. }: &PenumbraInput,
        corner: LitCorner,
    ) {
        self.arms.clear();
        let sector = walls.toward(([corner.turn; 2], 0.0), corner.distance + contact);
        let place = || (Beam { apex: corner.at, right: corner.at, left: corner.at }, 0.0);
        walls.narrowed(sector, place).for_each(|(index, wall)| {
            let [a, b] = wall.ends.map(|end| end - corner.at);
            if a.cross(b).abs() <= 2.0 * contact * (b - a).magnitude()
                && wall.is_near(corner.at, contact)
            {
                self.corners.finish(index, wall, corner.at);
                for arm in [a, b].into_iter().filter(|arm| arm.magnitude() > contact) {
                    self.arms.push((arm, *wall));
                }
            }
        });
    }

    /// 1 if the corner's arms stop light along `direction` only on the centre's side of the line,
    /// −1 if only on the other side, and otherwise 0.
    fn gain(&self, direction: Point, corner: Point) -> f64 {
        let is_center_left = direction.cross(corner) < 0.0;
        let mut is_stopped = [false; 2];
        for (arm, wall) in &self.arms {
            let is_with_center = (direction.cross(*arm) > 0.0) == is_center_left;
            is_stopped[usize::from(is_with_center)] |= wall.stops(direction);
        }
        f64::from(is_stopped[1]) - f64::from(is_stopped[0])
    }

    /// Follows a beam back from its corner, to the walls that stop it or past the source. Only its
    /// `wanted` part need come out right.
    #[inline]
    fn look_behind(
        &mut self,
        input: &PenumbraInput,
        (corner, beam): (LitCorner, Beam),
        wanted: [f64; 2],
    ) {
        let (PenumbraInput { hull, disc, walls, underfoot, .. }, back) = (*input, beam.reversed());
        self.behind.reset(back.beyond(corner.distance + disc.radius));
        let sector = walls.shading(corner.turn, corner.distance.max(disc.radius));
        let part = || (back.part(wanted[0], wanted[1]), corner.distance + disc.radius);
        walls.narrowed(sector, part).for_each(|(_, wall)| {
            // A lamp on a thin wall is wholly on both sides of it, for the corners that it sees.
            let is_underfoot =
                || wall.distance <= underfoot && hull.contains(hull.eye() + corner.at);
            if back.nears(wall.ends) && !is_underfoot() {
                stop(&mut self.behind, (&back, false), wall, &self.arms);
            }
        });
    }

    /// `terms` are parts of the beam in order, each with its sign.
    fn add_beam(
        &mut self,
        input: &PenumbraInput,
        (corner, beam): (LitCorner, Beam),
        terms: &[(Range<f64>, f64)],
        quads: &mut Vec<Quad>,
    ) {
        let wanted = [terms[0].0.start, terms[terms.len() - 1].0.end];
        self.look_behind(input, (corner, beam), wanted);
        let Self { corners, arms, after, behind, ahead, .. } = self;
        let (PenumbraInput { disc, walls, .. }, back) = (*input, beam.reversed());
        ahead.slices.clear();
        let mut gained = [1.0_f64, 0.0];
        for (term, sign) in terms {
            for slice in &behind.slices {
                let part = slice.from.max(term.start)..slice.to.min(term.end);
                // No wall crosses a whole disc, so a line gets past its middle or does not get to it.
                let middle = part.start.midpoint(part.end);
                let is_short = || back.point(middle, slice.end).dot(back.direction(middle)) < 0.0;
                if part.is_empty() || (disc.is_whole() && is_short()) {
                    continue;
                }
                let share = |s: f64| match disc.is_whole() {
                    true => disc.share_beyond(corner.at, beam.direction(s)),
                    false => disc.share_behind([corner.at, back.point(s, slice.end)]),
                };
                fit(part, FIT, &share, &mut |part, cubic| {
                    if ahead.slices.is_empty() {
                        look_ahead(input, (corner, beam, wanted), arms, ahead, after);
                    }
                    if *sign > 0.0 {
                        gained = [gained[0].min(part.start), part.end];
                    }
                    add_quads(beam, ahead, part, cubic.map(|it| it * sign), quads);
                });
            }
        }
        if gained[0] < gained[1] {
            corners.reach(walls, after, (beam, gained), &ahead.slices);
        }
    }
}

/// Follows a beam out from its corner to the walls that stop it, and lists those on its way.
fn look_ahead(
    &PenumbraInput { disc, walls, range, .. }: &PenumbraInput,
    (corner, beam, wanted): (LitCorner, Beam, [f64; 2]),
    arms: &[(Point, Wall)],
    ahead: &mut Envelope,
    after: &mut Vec<u32>,
) {
    let along = corner.at.dot(beam.right).min(corner.at.dot(beam.left));
    let to_range = (range * range - corner.at.dot(corner.at) + along * along).sqrt() - along;
    ahead.reset(beam.beyond(to_range + 0.02 * range));
    after.clear();
    // Seen from the light, the beam spreads more slowly than from the corner.
    let spread = disc.radius / corner.distance;
    let spread = if spread < 1.0 { spread * (1.0 - along / range) } else { 1.0 };
    let mut farthest = range;
    let sectors = walls.toward(([corner.turn; 2], spread), range);
    for (index, wall) in walls.narrowed(sectors, || (beam.part(wanted[0], wanted[1]), to_range)) {
        if walls.are_past(wall, farthest) {
            break;
        }
        if beam.nears(wall.ends) {
            after.push(index as u32);
            // A stale bound only costs time, and so would a fresh one from many slices.
            if stop(ahead, (&beam, true), wall, arms)
                && (ahead.slices.len() < 16 || after.len().is_multiple_of(16))
            {
                farthest = corner.distance + 1.001 / ahead.least_nearness();
            }
        }
    }
}

/// Adds a wall to the envelope of a beam from a corner, if it stops the light there and is none of
/// the corner's `arms`. Returns whether that changed the envelope.
#[inline]
fn stop(
    envelope: &mut Envelope,
    (beam, is_outward): (&Beam, bool),
    wall: &Wall,
    arms: &[(Point, Wall)],
) -> bool {
    // Light comes to a wall after the corner from the corner's side, and to one before it from the
    // other.
    let [a, b] = wall.ends.map(|end| end - beam.apex);
    wall.effects[usize::from((a.cross(b) < 0.0) == is_outward)] == Effect::Blocks
        && beam.project(wall.ends).is_some_and(|slice| {
            arms.iter().all(|(_, arm)| arm.ends != wall.ends) && envelope.add(slice)
        })
}

/// Covers a part of a beam with triangles, out to where its lines stop.
fn add_quads(
    beam: Beam,
    ahead: &Envelope,
    part: Range<f64>,
    cubic: [f64; 4],
    quads: &mut Vec<Quad>,
) {
    let [to_right, to_left] = beam.part(part.start, part.end).duals();
    for lit in &ahead.slices {
        let (from, to) = (lit.from.max(part.start), lit.to.min(part.end));
        if to - from > SLIVER {
            quads.push(Quad {
                corners: [beam.apex, beam.point(from, lit.end), beam.point(to, lit.end), beam.apex],
                numerator: (to_left, 0.0),
                denominator: (to_right + to_left, 0.0),
                cubic,
                fade: Quad::NO_FADE,
            });
        }
    }
}

/// Visits parts of `range`, each with a cubic that follows `share` as its variable runs from 0 to
/// 1. Parts where the share is nothing are left out.
fn fit(
    range: Range<f64>,
    tolerance: f64,
    share: &impl Fn(f64) -> f64,
    visit: &mut impl FnMut(Range<f64>, [f64; 4]),
) {
    let width = range.end - range.start;
    if width <= SLIVER {
        return;
    }
    // The very ends may be the line through the centre, which has no far side.
    let [a, b, middle, c, d] =
        [1e-4, 0.25, 0.5, 0.75, 1.0 - 1e-4].map(|t| share(range.start + width * t));
    if a.max(b).max(middle).max(c).max(d) < 1e-6 {
        return;
    }
    if ((4.0 * (b + c) - a - d) / 6.0 - middle).abs() > tolerance && width > FINEST {
        let half = range.start.midpoint(range.end);
        fit(range.start..half, tolerance, share, visit);
        return fit(half..range.end, tolerance, share, visit);
    }
    // Lagrange's cubic through 0, 1/4, 3/4 and 1.
    let cubic = [
        3.0 * a,
        -19.0 * a + 24.0 * b - 8.0 * c + 3.0 * d,
        32.0 * a - 56.0 * b + 40.0 * c - 16.0 * d,
        -16.0 * a + 32.0 * b - 32.0 * c + 16.0 * d,
    ];
    visit(range, cubic.map(|coefficient| coefficient / 3.0));
}
