//! Light that goes on into the solid that it strikes, and fades out there.
//!
//! ```text
//!    ______________________
//!   |\ :                   |      Behind each lit face lies a strip as deep as the soak, whose
//!   | \:       strip       |      weight falls from the face inward. Two triangles fill the
//!   |..+====== face =======+      mitre behind each hollow corner. Where strips overlap, as
//!   |  ‖                          behind a jutting corner, the brighter one is kept.
//!   |  ‖         * light
//! ```
//!
//! The walls within a strip cut it into trapezoids. Each holds no wall, so it is all solid or all
//! open: the light stops at the first open one.

use super::sectors::span;
use super::shapes::{LitShapes, Quad};
use super::walls::Walls;
use crate::base::{Point, Rect};
use crate::geometry::{Convex, Linear};
use crate::geometry::{Envelope, Nearness, Slice};
use crate::sight::{Edge, EdgeKind};

/// No point of a strip is more than this many depths from its face: a square mitre's diagonal.
pub(super) const DEEPEST: f64 = 1.42;
/// A strip has one weight along its face. A face under a penumbra is halved, at most this many
/// times, until the weights of its middle and its ends are within `EVEN` of each other.
const HALVINGS: u32 = 6;
const EVEN: f64 = 0.04;
/// Strips start this many contact tolerances deep, past the face and whatever coincides with it.
const SKIN: f64 = 4.0;
/// A part of a strip whose area is less than this share of the squared depth is rounding noise.
const SLIVER: f64 = 1e-9;

/// What the soaking of one light depends on, measured from it.
pub(super) struct SoakInput<'a> {
    pub walls: &'a Walls,
    pub depth: f64,
    /// Walls this near each other are one.
    pub contact: f64,
    /// The light's shapes, if its shadows are soft.
    pub soft: Option<&'a LitShapes>,
    pub is_opaque: &'a dyn Fn(Point) -> bool,
}

#[derive(Debug, Default)]
pub(super) struct Soak {
    /// The lit stretches of wall, counter-clockwise.
    faces: Vec<[Point; 2]>,
    tapers: Vec<Taper>,
    /// The penumbrae that may lie over the face in hand.
    over_face: Vec<Quad>,
    /// The walls in the strip in hand.
    walls: Vec<Slice>,
    /// Slices that light has got to, each with the line that it has got to.
    fronts: Vec<Slice>,
    backs: Envelope,
    trapezoids: Vec<Trapezoid>,
    /// Pairs of trapezoids whose boxes overlap, both ways round.
    rivals: Vec<[u32; 2]>,
    parts: [Vec<Convex>; 2],
    pub quads: Vec<Quad>,
}

/// For each end of the rounded run that a face is in, the most of the light that may soak in.
type Taper = [Option<Linear>; 2];

/// A solid part of a strip, that light gets to.
#[derive(Clone, Debug)]
struct Trapezoid {
    corners: [Point; 4],
    bounds: Rect,
    weight: Linear,
    /// The weight is at most these.
    limits: Taper,
}

/// The ground behind a face or, with no length, behind a corner.
///
/// A place in it is a share `s` of the way from one side to the other, and a nearness: how far it
/// is from the deep end, over the strip's width there. Straight lines stay straight on those axes.
#[derive(Clone, Copy)]
struct Strip {
    start: Point,
    /// A unit vector. The solid is on its right.
    along: Point,
    length: f64,
    /// How far each side leans along the face for each unit of depth.
    lean: [f64; 2],
    depth: f64,
}

impl Strip {
    fn width(&self, depth: f64) -> f64 {
        self.length + depth * (self.lean[1] - self.lean[0])
    }

    fn nearness(&self, depth: f64) -> f64 {
        (self.depth - depth) / self.width(depth)
    }

    fn depth_at(&self, s: f64, line: Nearness) -> f64 {
        let nearness = line.at(s);
        (self.depth - nearness * self.length) / (1.0 + nearness * (self.lean[1] - self.lean[0]))
    }

    fn point(&self, s: f64, depth: f64) -> Point {
        let x = s * self.width(depth) + depth * self.lean[0];
        self.start + self.along * x - self.along.left() * depth
    }

    /// The part of a wall that is in the strip, and deeper than `skin`.
    fn project(&self, ends: [Point; 2], skin: f64) -> Option<Slice> {
        let local = |end: Point| Point::new(self.along.dot(end), end.cross(self.along));
        let sides = [
            (0.0, 1.0, -skin),
            (0.0, -1.0, self.depth),
            (1.0, -self.lean[0], 0.0),
            (-1.0, self.lean[1], self.length),
        ];
        let mut ends = ends.map(|end| local(end - self.start));
        for (x, y, at_zero) in sides {
            ends = Linear { gradient: Point::new(x, y), at_zero }.clip(ends)?;
        }
        let [a, b] =
            ends.map(|Point { x, y }| ((x - y * self.lean[0]) / self.width(y), self.nearness(y)));
        let ((from, first), (to, last)) = if a.0 < b.0 { (a, b) } else { (b, a) };
        let slope = (last - first) / (to - from);
        let end = Nearness(first - slope * from, first + slope * (1.0 - from));
        Some(Slice { from, to, end })
    }
}

impl Soak {
    /// Replaces the quads with those of a light at `center` whose hard view has these `edges`.
    pub fn build(&mut self, input: &SoakInput, center: Point, edges: &[Edge]) {
        self.trapezoids.clear();
        self.find_faces(input.contact, center, edges);
        self.taper_curves(input);
        for index in 0..self.faces.len() {
            let (face, next) = (self.faces[index], self.faces[(index + 1) % self.faces.len()]);
            self.over_face.clear();
            self.over_face.extend(input.soft.iter().flat_map(|shapes| quads_over(shapes, face)));
            self.add_face(input, face, self.tapers[index], HALVINGS);
            if meet(face[1], next[0], input.contact) {
                self.add_mitre(input, face, next);
            }
        }
        self.keep_brightest(SLIVER * input.depth * input.depth);
    }

    /// Faces in line are joined, so that it does not matter where the scene has split its walls.
    fn find_faces(&mut self, contact: f64, center: Point, edges: &[Edge]) {
        let is_on = |joint: Point, ends: [Point; 2]| {
            joint.squared_distance_to(ends) <= contact * contact / 4.0
        };
        let mut first = 0;
        self.faces.clear();
        for (index, edge) in edges.iter().enumerate() {
            let [from, to] = [edge.from - center, edge.to - center];
            if !is_face(edge, center) || meet(from, to, contact) {
                continue;
            }
            match self.faces.last_mut() {
                Some([start, end])
                    if meet(*end, from, contact)
                        && is_on(from, [*start, to])
                        && is_on(
                            edges[usize::midpoint(first, index)].to - center,
                            [*start, to],
                        ) =>
                {
                    *end = to;
                }
                _ => {
                    self.faces.push([from, to]);
                    first = index;
                }
            }
        }
        if let [first, .., last] = &mut self.faces[..]
            && meet(last[1], first[0], contact)
            && is_on(first[0], [last[0], first[1]])
        {
            first[0] = last[0];
            self.faces.pop();
        }
    }

    /// Where light runs off a rounded solid, it tapers off over the last facets. Otherwise a lit
    /// pillar would look like a pie with a slice cut out.
    fn taper_curves(&mut self, &SoakInput { depth, contact, .. }: &SoakInput) {
        let (faces, count) = (&self.faces, self.faces.len());
        let along = |index: usize| faces[index][1] - faces[index][0];
        let joins = |[before, after]: [usize; 2]| meet(faces[before][1], faces[after][0], contact);
        let is_rounded = |joint @ [before, after]: [usize; 2]| {
            let (turn, onward) =
                (along(before).cross(along(after)), along(before).dot(along(after)));
            joins(joint) && turn < 0.0 && -turn < onward
        };
        self.tapers.clear();
        self.tapers.resize(count, [None; 2]);
        for (side, step) in [(0, 1), (1, count.saturating_sub(1))] {
            let next = |index: usize| (index + step) % count;
            let joint =
                |from: usize| if side == 0 { [from, next(from)] } else { [next(from), from] };
            let is_end = |&end: &usize| {
                !joins(joint((end + count - step) % count)) && is_rounded(joint(end))
            };
            for end in (0..count).filter(is_end) {
                let run =
                    std::iter::successors(Some(end), |&it| is_rounded(joint(it)).then(|| next(it)));
                let (tip, onward) = (faces[end][side], faces[end][1 - side] - faces[end][side]);
                let onward = onward / onward.length();
                let extent =
                    run.clone().map(|it| onward.dot(faces[it][1 - side] - tip)).fold(0.0, f64::max);
                let taper = Linear::through(tip, 0.0, onward / extent.min(depth));
                run.for_each(|index| self.tapers[index][side] = Some(taper));
            }
        }
    }

    /// The weight at the share `s` of the way along a face. Only what the centre lights is soaked,
    /// so it is 0 where half the source is seen.
    fn weight(&self, input: &SoakInput, [from, to]: [Point; 2], s: f64) -> f64 {
        let Some(shapes) = input.soft else { return 1.0 };
        let point = from + (to - from) * s;
        let before = point + (to - from).left() * (1e-6 * point.length() / (to - from).length());
        let share = shapes.share_among(&self.over_face, before, Some([from, to]));
        (2.0 * f64::from(share) - 1.0).max(0.0)
    }

    fn add_face(
        &mut self,
        input: &SoakInput,
        face @ [from, to]: [Point; 2],
        taper: Taper,
        halvings: u32,
    ) {
        let weights = [0.02, 0.5, 0.98].map(|s| self.weight(input, face, s));
        if halvings > 0 && weights.iter().any(|weight| (weight - weights[1]).abs() > EVEN) {
            let middle = (from + to) * 0.5;
            self.add_face(input, [from, middle], taper, halvings - 1);
            return self.add_face(input, [middle, to], taper, halvings - 1);
        }
        let (length, depth) = ((to - from).length(), input.depth);
        let strip =
            Strip { start: from, along: (to - from) / length, length, lean: [0.0; 2], depth };
        self.add_strip(input, strip, weights[1], taper);
    }

    /// A corner that turns by more than a right angle gets two mitres, which keeps them short.
    fn add_mitre(&mut self, input: &SoakInput, face: [Point; 2], next: [Point; 2]) {
        let unit = |vector: Point| vector / vector.length();
        let [first, last] = [face, next].map(|[from, to]| unit(to - from));
        if first.cross(last) <= 0.0 {
            return;
        }
        let (weight, middle) = (self.weight(input, face, 0.98), unit(first + last));
        let turns: &[_] =
            if first.dot(last) < -1e-6 { &[first, middle, last] } else { &[first, last] };
        for pair in turns.windows(2) {
            let lean = pair[0].cross(pair[1]) / (1.0 + pair[0].dot(pair[1]));
            for (along, lean) in [(pair[0], [0.0, lean]), (pair[1], [-lean, 0.0])] {
                let strip = Strip { start: face[1], along, length: 0.0, lean, depth: input.depth };
                self.add_strip(input, strip, weight, [None; 2]);
            }
        }
    }

    fn add_strip(&mut self, input: &SoakInput, strip: Strip, weight: f64, limits: Taper) {
        let Self { walls, fronts, backs, trapezoids, .. } = self;
        let (skin, reach) = (SKIN * input.contact, DEEPEST * strip.depth);
        if weight == 0.0 || strip.depth <= skin {
            return;
        }
        let face @ [from, to] = [strip.start, strip.start + strip.along * strip.length];
        let directions = (span(face), reach / Point::ZERO.squared_distance_to(face).sqrt());
        let near = input.walls.toward(directions, from.length().max(to.length()) + reach);
        walls.clear();
        walls.extend(near.filter_map(|(_, wall)| strip.project(wall.ends, skin)));

        let weight = Linear::through(from, weight, strip.along.left() * (weight / strip.depth));
        let (surface, deepest) =
            (Nearness(strip.nearness(skin), strip.nearness(skin)), Nearness(0.0, 0.0));
        fronts.clear();
        // A wall that runs straight in hides nothing, but may have solid on one side only.
        walls.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        let mut start = 0.0;
        for end in
            walls.extract_if(.., |it| it.to - it.from <= SLIVER).map(|it| it.from).chain([1.0])
        {
            if end - start > SLIVER {
                fronts.push(Slice {
                    from: std::mem::replace(&mut start, end),
                    to: end,
                    end: surface,
                });
            }
        }
        while let Some(front) = fronts.pop() {
            backs.reset(Slice { end: deepest, ..front });
            for part in walls.iter().filter_map(|wall| wall.behind(front)) {
                let gap = |s| strip.depth_at(s, part.end) - strip.depth_at(s, front.end);
                if gap(part.from).max(gap(part.to)) > input.contact {
                    backs.add(part);
                }
            }
            for back in backs.slices.iter().filter(|back| back.to - back.from > SLIVER) {
                let depths = |s| [front.end, back.end].map(|line| strip.depth_at(s, line));
                let [near, far] = depths(back.middle());
                if !(input.is_opaque)(strip.point(back.middle(), near.midpoint(far))) {
                    continue;
                }
                let [[a, b], [d, c]] = [back.from, back.to].map(|s| {
                    let [near, far] = depths(s);
                    [if front.end == surface { 0.0 } else { near }, far]
                        .map(|it| strip.point(s, it))
                });
                let corners = [a, b, c, d];
                trapezoids.extend(Rect::around(corners).map(|bounds| Trapezoid {
                    corners,
                    bounds,
                    weight,
                    limits,
                }));
                fronts.extend((back.end != deepest).then_some(*back));
            }
        }
    }

    /// Makes quads of the trapezoids, less wherever another is brighter.
    fn keep_brightest(&mut self, least_area: f64) {
        let Self { trapezoids, rivals, parts: [parts, spare], quads, .. } = self;
        trapezoids.sort_unstable_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        rivals.clear();
        for (index, own) in (0..).zip(&*trapezoids) {
            let later = (index + 1..).zip(&trapezoids[index as usize + 1..]);
            for (other, it) in later.take_while(|(_, it)| it.bounds.min.x < own.bounds.max.x) {
                if it.bounds.overlaps(own.bounds) && !own.is_beside(it) && !it.is_beside(own) {
                    rivals.extend([[index, other], [other, index]]);
                }
            }
        }
        rivals.sort_unstable();
        quads.clear();
        let mut rivals = rivals.iter().peekable();
        for (index, own) in (0..).zip(&*trapezoids) {
            parts.clear();
            parts.push(Convex::new(&own.corners));
            while let Some(&[_, other]) = rivals.next_if(|pair| pair[0] == index) {
                let rival = &trapezoids[other as usize];
                let mut lead = rival.weight.minus(own.weight);
                // Of two that are as bright as each other, the earlier is kept.
                lead.at_zero += if other < index { SLIVER } else { -SLIVER };
                for part in parts.drain(..) {
                    part.subtract([lead].into_iter().chain(rival.sides()), least_area, |it| {
                        spare.push(it)
                    });
                }
                std::mem::swap(parts, spare);
            }
            let weights = || own.limits.into_iter().flatten().chain([own.weight]);
            for (part, weight) in parts.iter().flat_map(|part| weights().map(move |it| (part, it)))
            {
                let others = weights().filter(|&other| other != weight);
                let least =
                    others.fold(part.clone(), |part, other| part.clipped(other.minus(weight)));
                quads.extend(least.quads().map(|corners| Quad {
                    corners,
                    numerator: (weight.gradient, weight.at(corners[0])),
                    denominator: (Point::ZERO, 1.0),
                    cubic: [0.0, 1.0, 0.0, 0.0],
                    fade: Quad::NO_FADE,
                }));
            }
        }
    }
}

impl Trapezoid {
    /// Its sides, as half-planes. A side that is only rounding noise has no direction, and is left out.
    fn sides(&self) -> impl Iterator<Item = Linear> + Clone {
        let least = SLIVER * self.bounds.extent();
        let edges = (0..4).map(|k| [self.corners[k], self.corners[(k + 1) % 4]]);
        edges.filter(move |&[from, to]| (to - from).magnitude() > least).map(Linear::left_of)
    }

    /// Whether one of its sides has all of the other outside it.
    fn is_beside(&self, other: &Self) -> bool {
        self.sides().any(|side| other.corners.iter().all(|&corner| side.at(corner) <= 0.0))
    }
}

/// Whether only rounding parts two points, as where walls that move cross each other.
fn meet(a: Point, b: Point, contact: f64) -> bool {
    (a - b).magnitude() <= 2.0 * contact
}

/// Whether light strikes a wall along this edge. A light on a solid's side sees that side edge-on,
/// as a shadow edge that ends at the light.
pub(super) fn is_face(edge: &Edge, center: Point) -> bool {
    match edge.kind {
        EdgeKind::Wall(_) => true,
        EdgeKind::Shadow => edge.from == center || edge.to == center,
        _ => false,
    }
}

/// The penumbrae that may lie over a face: each has a corner within either of its ends, and one as
/// far as it.
fn quads_over(shapes: &LitShapes, [right, left]: [Point; 2]) -> impl Iterator<Item = &Quad> {
    let slack = 1e-5 * right.length().max(left.length()) * (left - right).magnitude();
    shapes.quads.iter().filter(move |&&Quad { corners: [a, b, c, d], .. }| {
        let any = |test: &dyn Fn(Point) -> bool| test(a) | test(b) | test(c) | test(d);
        any(&|it| right.cross(it) >= 0.0)
            & any(&|it| it.cross(left) >= 0.0)
            & any(&|it| (left - right).cross(it - right) <= slack)
    })
}
