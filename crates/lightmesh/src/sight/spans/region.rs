//! A region that has dead ground cut out of it.

use super::barriers::Barriers;
use super::cutter::{Cutter, Span, locate, point_on};
use super::rings::Rings;
use crate::base::{Error, OccluderId, Point};
use crate::geometry::{Convex, Linear, Nearness};
use crate::scene::Scene;
use crate::sight::boundary::Stretch;
use crate::sight::{Edge, EdgeKind, Eye, Region, Wedge};

/// Turns that are this near each other are one direction.
const HAIR: f64 = 1e-12;

impl Region {
    /// Leaves of a hull the ground on which the eye sees a target.
    #[cold]
    pub(in crate::sight) fn cut(&mut self, scene: &Scene, eye: &Eye) -> Result<(), Error> {
        let mut scratch = self.scratch.cutting.take().unwrap_or_default();
        let (barriers, cutter): &mut (Barriers, Cutter) = &mut scratch;
        barriers.gather(scene, (eye, self), self.farthest_of_hull(), false)?;
        if barriers.cut_the_hull() {
            cutter.cut(barriers, self, Cutter::advance(barriers));
            self.is_cut = true;
            std::mem::swap(&mut self.spans, &mut cutter.spans);
            self.spans.sort_unstable_by(|a, b| a.turns()[0].total_cmp(&b.turns()[0]));
            self.spans.iter_mut().fold(0.0, |reach, span| {
                span.reach = span.turns()[1].max(reach);
                span.reach
            });
        }
        self.scratch.cutting = Some(scratch);
        Ok(())
    }

    /// The spans that hold a direction, each with its near and far distance there.
    pub(in crate::sight) fn spans_along(&self, direction: Point) -> impl Iterator<Item = [f64; 2]> {
        let ((number, s), range) = (locate(direction), self.range_in_units());
        let turn = f64::from(number) + s;
        [turn, turn - 4.0, turn + 4.0].into_iter().flat_map(move |turn| {
            let before =
                &self.spans[..self.spans.partition_point(|it| it.turns()[0] <= turn + HAIR)];
            let near = before.iter().rev().take_while(move |it| it.reach >= turn - HAIR);
            near.filter(move |it| it.turns()[1] >= turn - HAIR).map(move |span| {
                let s = (turn - f64::from(span.quadrant)).clamp(span.from, span.to);
                span.sides.map(|side| point_on(span.quadrant, s, side, range).length())
            })
        })
    }

    /// Whether a span holds a point that the hull does, given in grid units.
    pub(in crate::sight) fn spans_hold(&self, offset: Point) -> bool {
        let (distance, slack) = (offset.length(), f64::from(self.tolerance));
        if offset == Point::ZERO {
            return self.spans.iter().any(|span| span.corners(1.0)[0] == Point::ZERO);
        }
        self.spans_along(offset).any(|[near, far]| (near - slack..=far + slack).contains(&distance))
    }

    pub(in crate::sight) fn rings(&self) -> Rings {
        let pairs = self.wedges.iter().zip(self.wedges.iter().cycle().skip(1));
        let is_shut = |wedge: &Wedge| wedge.end.owner == OccluderId::CONE;
        let sides = pairs.filter(|(wedge, next)| is_shut(wedge) != is_shut(next));
        let cone = sides
            .map(|(_, next)| locate(next.ray.to_point()))
            .map(|(number, s)| f64::from(number) + s);
        let mut rings = Rings::default();
        rings.trace(
            self.spans.iter(),
            (self.range_in_units(), self.grid.resolution()),
            &Vec::from_iter(cone),
        );
        rings
    }

    /// All the rings as one, with a cut of no width from the first to each of the others.
    pub(in crate::sight) fn outline_of_rings(&self, outline: &mut Vec<Point>) {
        outline.clear();
        for ring in self.rings().iter() {
            let start = outline.len();
            for &edge in ring {
                outline.push(edge.from);
                outline.extend(self.inner_corners(Stretch::of(edge)));
            }
            outline.push(outline[start]);
            outline.extend((start > 0).then_some(outline[0]));
        }
        outline.pop();
        outline.iter_mut().for_each(|point| *point = self.grid.to_world(*point));
    }

    /// A span as a polygon, with its arc flattened.
    pub(in crate::sight) fn polygon_of(&self, span: &Span) -> Convex {
        let [a, from, to, d] = span.corners(self.range_in_units());
        let sweep = if span.ends_at_range() { from.angle_to(to) } else { 0.0 };
        let arc = self.inner_corners(Stretch::of(Edge { from, to, kind: EdgeKind::Arc { sweep } }));
        Convex([a, from].into_iter().chain(arc).chain([to, d]).collect())
    }

    /// [`Self::sides_of`], with the near and the far one moved outward by `slack`.
    pub(in crate::sight) fn bounding(span: &Span, slack: f64) -> impl Iterator<Item = Linear> {
        let is_bound = [true, true, span.sides[0] != Nearness::APEX, true];
        let sides = Self::sides_of(span, 0.0).zip([0.0, 0.0, slack, slack]).zip(is_bound);
        sides.filter(|it| it.1).map(|((side, slack), _)| Linear {
            at_zero: side.at_zero + slack * side.gradient.length(),
            ..side
        })
    }

    /// Half-planes whose intersection is a span, but for the range. Each is moved by `shift`, so
    /// that what lies between two spans, or along a wall, is in just one.
    pub(in crate::sight) fn sides_of(
        span: &Span,
        shift: f64,
    ) -> impl Iterator<Item = Linear> + Clone {
        let beam = super::cutter::quadrant(span.quadrant);
        let [near, far] = span.sides.map(|side| beam.right * side.0 + beam.left * side.1);
        let [right, left] = [span.from, span.to].map(|s| beam.direction(s).left());
        let halves = [(right, 0.0, 1.0), (-left, 0.0, -1.0), (near, -1.0, -1.0), (-far, 1.0, 1.0)];
        halves.into_iter().map(move |(gradient, at_zero, outward)| Linear {
            gradient,
            at_zero: at_zero + outward * shift * gradient.length(),
        })
    }
}
