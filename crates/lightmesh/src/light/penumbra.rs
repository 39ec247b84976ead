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
use super::shape::Quad;
use super::source::Source;
use super::walls::Wall;
use crate::{Edge, EdgeKind, Point};

/// How far a patch's cubic may stray from the true share.
const FIT: f64 = 0.003;
/// The narrowest part of a beam that is halved again to fit.
const FINEST: f64 = 0.05;
/// A part of a beam that is narrower than this is rounding noise.
const SLIVER: f64 = 1e-7;
const SECTORS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Penumbrae {
    corners: Vec<(f64, Point)>,
    /// The walls that may cross the lines through the corner in hand.
    crossing: Vec<Wall>,
    /// The walls that leave that corner, each with its direction.
    arms: Vec<(Point, Wall)>,
    behind: Envelope,
    ahead: Envelope,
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
        let mut reach = Reach([setting.source.radius.powi(2); SECTORS]);
        for edge in edges {
            let ends = [edge.from - center, edge.to - center];
            match edge.kind {
                EdgeKind::Arc { sweep } if sweep > 6.0 => reach.0.fill(f64::INFINITY),
                EdgeKind::Arc { .. } => reach.raise(ends, f64::INFINITY),
                _ => reach.include(ends),
            }
        }
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        let ends = setting.walls.iter().flat_map(|wall| wall.ends).map(|end| (end.dot(end), end));
        corners.extend(ends.filter(|&(squared, _)| squared < setting.range * setting.range));
        // Light gets to a corner past nearer ones, so near to far, the unlit need no work.
        corners.sort_unstable_by_key(|(squared, at)| {
            [*squared, at.x, at.y].map(|it| (it + 0.0).to_bits())
        });
        corners.dedup();
        for &(squared, corner) in &corners {
            if squared <= reach.toward(corner) * (1.0 + 1e-6) {
                let first = quads.len();
                self.add_corner(setting, corner, quads);
                for Quad { corners: [_, right, left, _], .. } in &quads[first..] {
                    reach.include([corner, *right]);
                    reach.include([*right, *left]);
                }
            }
        }
        self.corners = corners;
    }

    fn add_corner(&mut self, setting: &Setting, corner: Point, quads: &mut Vec<Quad>) {
        let distance = corner.length();
        let (axis, sin) = (corner / distance, setting.source.radius / distance);
        // The lines through the corner that meet the disc, parted at the one through its centre.
        let sides: &[Point] = if sin < 1.0 {
            let cos = (1.0 - sin * sin).sqrt();
            &[axis * cos - axis.left() * sin, axis, axis * cos + axis.left() * sin]
        } else {
            &[-axis, -axis.left(), axis, axis.left(), -axis]
        };
        self.sort_walls(setting, corner, [sides[0], sides[sides.len() - 1]], sin < 1.0);
        for pair in sides.windows(2) {
            let beam = Beam { apex: corner, right: pair[0], left: pair[1] };
            let mut cuts = SmallVec::<[f64; 8]>::from_slice(&[0.0, 1.0]);
            for (arm, _) in &self.arms {
                let (right, left) = (beam.right.cross(*arm), beam.left.cross(*arm));
                cuts.extend((right * left < 0.0).then(|| right / (right - left)));
            }
            cuts.sort_unstable_by(f64::total_cmp);
            for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] > SLIVER) {
                let beam = beam.part(cut[0], cut[1]);
                let sign = self.gain(beam.direction(0.5), corner);
                if sign != 0.0 {
                    self.add_beam(setting, beam, sign, quads);
                }
            }
        }
    }

    /// Finds the corner's arms, and the walls that may cross lines from `right` round to `left`.
    fn sort_walls(
        &mut self,
        setting: &Setting,
        corner: Point,
        [right, left]: [Point; 2],
        is_narrow: bool,
    ) {
        self.crossing.clear();
        self.arms.clear();
        let margin = if is_narrow { setting.contact } else { f64::INFINITY };
        for wall in setting.walls {
            let [a, b] = wall.ends.map(|end| end - corner);
            let sides = [right.cross(a), right.cross(b), left.cross(a), left.cross(b)];
            let is_all =
                |test: &dyn Fn(f64) -> bool| sides.iter().fold(true, |all, &it| all & test(it));
            if is_all(&|side| side > margin) | is_all(&|side| side < -margin) {
                continue;
            }
            if wall.is_near(corner, setting.contact) {
                let arms = [a, b].into_iter().filter(|arm| arm.magnitude() > setting.contact);
                self.arms.extend(arms.map(|arm| (arm, *wall)));
            } else {
                self.crossing.push(*wall);
            }
        }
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
        let Self { crossing, behind, ahead, .. } = self;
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
        behind.reset(beyond(corner.length() + setting.source.radius));
        let farthest = to_range(beam.right).max(to_range(beam.left)) + 0.02 * setting.range;
        ahead.reset(beyond(farthest));
        for wall in &*crossing {
            // Light reaches the walls ahead from the corner's side, and those behind from the other.
            let outward = (wall.ends[1] - wall.ends[0]).left();
            let outward = outward * outward.dot(wall.ends[0] - corner).signum();
            for (beam, envelope, travel) in
                [(&beam, &mut *ahead, outward), (&back, &mut *behind, -outward)]
            {
                if let Some(slice) = beam.project(wall.ends).filter(|_| wall.stops(travel)) {
                    envelope.add(slice);
                }
            }
        }
        for slice in &behind.slices {
            let share = |s: f64| setting.source.share_behind([corner, back.point(s, slice.end)]);
            fit(slice.from..slice.to, &share, &mut |part, cubic| {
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

/// For each sector round the light, a bound on the squared distance that light has got to.
struct Reach([f64; SECTORS]);

impl Reach {
    /// A stand-in for the angle that grows with it, from 0 to [`SECTORS`].
    fn turn(point: Point) -> f64 {
        let across = point.x / (point.x.abs() + point.y.abs());
        (if point.y < 0.0 { 3.0 + across } else { 1.0 - across }) * (SECTORS / 4) as f64
    }

    fn toward(&self, point: Point) -> f64 {
        self.0[Self::turn(point) as usize % SECTORS]
    }

    fn include(&mut self, [a, b]: [Point; 2]) {
        if a != Point::ZERO && b != Point::ZERO {
            self.raise(if a.cross(b) < 0.0 { [b, a] } else { [a, b] }, a.dot(a).max(b.dot(b)));
        }
    }

    /// Raises the sectors from one direction counter-clockwise to another.
    fn raise(&mut self, [from, to]: [Point; 2], squared: f64) {
        let [first, last] = [Self::turn(from) - 1e-3, Self::turn(to) + 1e-3]
            .map(|turn| (turn + SECTORS as f64) as usize);
        let is_wrapped = Self::turn(to) + 1e-3 < Self::turn(from);
        for sector in first..=last + if is_wrapped { SECTORS } else { 0 } {
            let reach = &mut self.0[sector % SECTORS];
            *reach = reach.max(squared);
        }
    }
}
