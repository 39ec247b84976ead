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

use std::ops::Range;

use smallvec::SmallVec;

use super::beam::{Beam, Envelope, Nearness, Slice};
use super::sectors::{Reach, WallIndex, turn};
use super::shape::Quad;
use super::source::Source;
use super::walls::Wall;
use crate::scene::Effect;
use crate::{Edge, EdgeKind, Point};

/// How far a patch's cubic may stray from the true share.
const FIT: f64 = 0.003;
/// The narrowest part of a beam that is halved again to fit.
const FINEST: f64 = 0.05;
/// A part of a beam that is narrower than this is rounding noise.
const SLIVER: f64 = 1e-7;

#[derive(Debug, Default)]
pub(super) struct Penumbrae {
    index: WallIndex,
    /// The corners that no light is yet known to reach.
    waiting: Vec<Corner>,
    /// The walls that leave the corner in hand, each with its direction.
    arms: Vec<(Point, Wall)>,
    /// The walls that may stop light before it gets to that corner, and after.
    before: Vec<[Point; 2]>,
    after: Vec<[Point; 2]>,
    behind: Envelope,
    ahead: Envelope,
}

/// An end of a wall.
#[derive(Clone, Copy, Debug)]
struct Corner {
    at: Point,
    turn: f64,
    squared: f64,
    wall: usize,
}

/// What the penumbrae of one light depend on, measured from it.
pub(super) struct Setting<'a> {
    pub source: &'a Source,
    pub walls: &'a [Wall],
    pub range: f64,
    /// A wall this near a corner touches it.
    pub contact: f64,
}

impl Penumbrae {
    /// Adds the patches of a light at `center` whose hard view has these `edges`.
    pub fn build(
        &mut self,
        setting: &Setting,
        center: Point,
        edges: &[Edge],
        quads: &mut Vec<Quad>,
    ) {
        let Setting { source, walls, range, .. } = *setting;
        let mut reach = Reach::new(source.radius);
        for edge in edges {
            let ends = [edge.from - center, edge.to - center];
            match edge.kind {
                EdgeKind::Arc { sweep } => reach.include_arc(ends, sweep),
                EdgeKind::Shadow => {}
                _ => reach.include(ends),
            }
        }
        self.index.refill(walls, source.radius);
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.clear();
        for (wall, Wall { ends, .. }) in walls.iter().enumerate() {
            let corners = ends.map(|at| Corner { at, turn: turn(at), squared: at.dot(at), wall });
            waiting.extend(corners.into_iter().filter(|corner| corner.squared < range * range));
        }
        // A corner in the hard shadow matters only once a penumbra has got to it.
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, waiting.len()) > waiting.len() {
            waiting.retain(|corner| {
                if !reach.holds(corner.turn, corner.squared) {
                    return true;
                }
                let first = quads.len();
                self.add_corner(setting, corner, quads);
                for Quad { corners: [_, right, left, _], cubic, .. } in &quads[first..] {
                    if cubic[0] + cubic[1] / 2.0 + cubic[2] / 4.0 + cubic[3] / 8.0 >= 0.0 {
                        reach.include([corner.at, *right]);
                        reach.include([*right, *left]);
                    }
                }
                false
            });
        }
        self.waiting = waiting;
    }

    fn add_corner(&mut self, setting: &Setting, corner: &Corner, quads: &mut Vec<Quad>) {
        if !self.find_arms(setting, corner) {
            return;
        }
        let distance = corner.squared.sqrt();
        let (axis, sin) = (corner.at / distance, setting.source.radius / distance);
        // The lines through the corner that meet the disc, parted at the one through its centre.
        let sides: &[Point] = if sin < 1.0 {
            let cos = (1.0 - sin * sin).sqrt();
            &[axis * cos - axis.left() * sin, axis, axis * cos + axis.left() * sin]
        } else {
            &[-axis, -axis.left(), axis, axis.left(), -axis]
        };
        let mut has_walls = false;
        for pair in sides.windows(2) {
            let beam = Beam { apex: corner.at, right: pair[0], left: pair[1] };
            let mut cuts = SmallVec::<[f64; 8]>::from_slice(&[0.0, 1.0]);
            for (arm, _) in &self.arms {
                let (right, left) = (beam.right.cross(*arm), beam.left.cross(*arm));
                if right * left < 0.0 {
                    cuts.push(right / (right - left));
                }
            }
            cuts.sort_unstable_by(f64::total_cmp);
            for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] > SLIVER) {
                let beam = beam.part(cut[0], cut[1]);
                let sign = self.gain(beam.direction(0.5), corner.at);
                if sign != 0.0 {
                    if !std::mem::replace(&mut has_walls, true) {
                        self.find_walls(setting, corner, distance);
                    }
                    self.add_beam(setting, beam, sign, quads);
                }
            }
        }
    }

    /// Returns whether the corner is new: no earlier wall ends there.
    fn find_arms(&mut self, setting: &Setting, corner: &Corner) -> bool {
        self.arms.clear();
        let mut is_new = true;
        self.index.for_each_toward(corner.turn, 0.0, |index| {
            let wall = setting.walls[index];
            let [a, b] = wall.ends.map(|end| end - corner.at);
            if a.cross(b).abs() <= 2.0 * setting.contact * (b - a).magnitude()
                && wall.is_near(corner.at, setting.contact)
            {
                is_new &= index >= corner.wall || !wall.ends.contains(&corner.at);
                let arms = [a, b].into_iter().filter(|arm| arm.magnitude() > setting.contact);
                self.arms.extend(arms.map(|arm| (arm, wall)));
            }
        });
        is_new
    }

    fn find_walls(&mut self, setting: &Setting, corner: &Corner, distance: f64) {
        let Self { index, arms, before, after, .. } = self;
        let radius = setting.source.radius;
        // Light comes to a wall after the corner from the corner's side, and to one before it from
        // the other.
        let admit = |wall: usize, is_after: bool, walls: &mut Vec<[Point; 2]>| {
            let Wall { ends: ends @ [a, b], effects } = setting.walls[wall];
            let is_from_right = ((a - corner.at).cross(b - corner.at) < 0.0) == is_after;
            if effects[usize::from(is_from_right)] == Effect::Blocks
                && arms.iter().all(|(_, arm)| arm.ends != ends)
            {
                walls.push(ends);
            }
        };
        before.clear();
        index.for_each_shading(corner.turn, |wall| {
            if index.distances[wall][0] <= distance.max(radius) {
                admit(wall, false, before);
            }
        });
        after.clear();
        index.for_each_toward(corner.turn, radius / distance, |wall| {
            if index.distances[wall][1] >= distance || distance <= radius {
                admit(wall, true, after);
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

    fn add_beam(&mut self, setting: &Setting, beam: Beam, sign: f64, quads: &mut Vec<Quad>) {
        let Self { before, after, behind, ahead, .. } = self;
        let source = setting.source;
        let (corner, back) = (beam.apex, beam.reversed());
        let to_range = |ray: Point| {
            let along = corner.dot(ray) / ray.length();
            (setting.range * setting.range - corner.dot(corner) + along * along).sqrt() - along
        };
        // The chord across the beam that touches the circle of this radius round the corner.
        let (right, left) = (beam.right.length(), beam.left.length());
        let cos_half = (beam.right / right + beam.left / left).length() / 2.0;
        let beyond = |radius: f64| {
            Slice::whole(Nearness(right * cos_half / radius, left * cos_half / radius))
        };
        behind.reset(beyond(corner.length() + source.radius));
        before.iter().filter_map(|&ends| back.project(ends)).for_each(|slice| behind.add(slice));
        ahead.slices.clear();
        for slice in &behind.slices {
            // No wall crosses a whole disc, so a line gets past its middle or does not get to it.
            let middle = slice.middle();
            if source.is_whole() && back.point(middle, slice.end).dot(back.direction(middle)) < 0.0
            {
                continue;
            }
            let share = |s: f64| match source.is_whole() {
                true => source.share_beyond(corner, beam.direction(s)),
                false => source.share_behind([corner, back.point(s, slice.end)]),
            };
            fit(slice.from..slice.to, &share, &mut |part, cubic| {
                if ahead.slices.is_empty() {
                    ahead.reset(beyond(
                        to_range(beam.right).max(to_range(beam.left)) + 0.02 * setting.range,
                    ));
                    after
                        .iter()
                        .filter_map(|&ends| beam.project(ends))
                        .for_each(|slice| ahead.add(slice));
                }
                let [to_right, to_left] = beam.part(part.start, part.end).duals();
                for lit in &ahead.slices {
                    let (from, to) = (lit.from.max(part.start), lit.to.min(part.end));
                    if to - from > SLIVER {
                        quads.push(Quad {
                            corners: [
                                corner,
                                beam.point(from, lit.end),
                                beam.point(to, lit.end),
                                corner,
                            ],
                            numerator: (to_left, 0.0),
                            denominator: (to_right + to_left, 0.0),
                            cubic: cubic.map(|coefficient| coefficient * sign),
                        });
                    }
                }
            });
        }
    }
}

/// Visits parts of `range`, each with a cubic that follows `share` as its variable runs from 0 to
/// 1. Parts where the share is nothing are left out.
fn fit(
    range: Range<f64>,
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
    if ((4.0 * (b + c) - a - d) / 6.0 - middle).abs() > FIT && width > FINEST {
        let half = range.start.midpoint(range.end);
        fit(range.start..half, share, visit);
        return fit(half..range.end, share, visit);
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
