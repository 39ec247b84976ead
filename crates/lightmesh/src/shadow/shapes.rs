//! The ground that one light reaches, measured from the light: fans, and patches over them.

use std::f64::consts::FRAC_PI_8;
use std::ops::{Add, Range};

use super::patch::Patch;
use crate::base::{Point, Rect};
use crate::geometry::Linear;
use crate::sight::spans::{Rings, Span};
use crate::sight::{Edge, EdgeKind};

/// Arcs become chords of this angle, this much farther out. They clear the range by 2%, which
/// leaves the rim and its smoothing to the shader.
const CHORD: (f64, f64) = (FRAC_PI_8, 1.04);

/// A [`Patch`] in full precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub corners: [Point; 4],
    /// The gradient of the numerator, and its value at the first corner.
    pub numerator: (Point, f64),
    pub denominator: (Point, f64),
    pub cubic: [f64; 4],
    pub fade: [f32; 4],
}

impl Quad {
    pub const NO_FADE: [f32; 4] = [0.0, 0.0, 1.0, 0.0];

    /// The fade across a band, for a quad with this first corner. `cos` is that of the angle between
    /// the parts of the source that it and the cubic stand for.
    #[inline]
    pub fn fade(band: Linear, first: Point, cos: f64) -> [f32; 4] {
        // Within 0.02 of 1 − angle / 90°, which is exact where both are half the source.
        let overlap =
            cos.signum() * (1.0 - (1.0 - cos.abs()).max(0.0).sqrt() * (1.0 - 0.11 * cos.abs()));
        [band.gradient.x, band.gradient.y, band.at(first), overlap].map(|it| it as f32)
    }
    /// The patch, with `offset` added to its corners.
    pub fn to_patch(self, offset: Point, light: f32) -> Patch {
        let narrow = |(Point { x, y }, constant)| [x, y, constant].map(|term| term as f32);
        Patch {
            corners: self.corners.map(|corner| (corner + offset).into()),
            numerator: narrow(self.numerator),
            light,
            denominator: narrow(self.denominator),
            padding: 0.0,
            cubic: self.cubic.map(|coefficient| coefficient as f32),
            fade: self.fade,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LitShapes {
    pub points: Vec<Point>,
    pub indices: Vec<u32>,
    /// The outlines among `points`. Those of holes run clockwise.
    pub outlines: Vec<Range<u32>>,
    pub quads: Vec<Quad>,
    /// The edges of the last fan that face its middle, by their first point.
    faces: Vec<u32>,
}

impl LitShapes {
    pub fn clear(&mut self) {
        self.points.clear();
        self.indices.clear();
        self.outlines.clear();
        self.quads.clear();
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners: &[u32; 3]| corners.map(|it| self.points[it as usize]))
    }

    /// Adds spans, whose boundary is `rings`, for a range and a unit that are so many grid units.
    pub fn add_spans(&mut self, spans: &[Span], rings: &Rings, (range, scale): (f64, f64)) {
        let Self { points, indices, outlines, .. } = self;
        let add_arc = |points: &mut Vec<Point>, ends: [Point; 2], sweep: f64| {
            let ends = ends.map(|end| end * (CHORD.1 / scale));
            points.push(ends[0]);
            for_each_arc_part(ends, sweep, CHORD.0, |[_, to]| points.push(to));
        };
        for ring in rings.iter() {
            let start = points.len() as u32;
            for &Edge { from, to, kind } in ring {
                points.push(from / scale);
                if let EdgeKind::Arc { sweep } = kind {
                    add_arc(points, [from, to], sweep);
                }
            }
            outlines.push(start..points.len() as u32);
        }
        for span in spans {
            let (first, [a, b, c, d]) = (points.len() as u32, span.corners(range));
            points.push(a / scale);
            if span.ends_at_range() {
                // Most are too short to be parted, and an arctangent is slow.
                let is_short = b.cross(c) < 0.41 * b.dot(c);
                add_arc(points, [b, c], if is_short { 0.0 } else { b.angle_to(c) });
            } else {
                points.extend([b / scale, c / scale]);
            }
            points.extend((d != a).then_some(d / scale));
            indices
                .extend((first + 2..points.len() as u32).flat_map(|last| [first, last - 1, last]));
        }
    }

    /// Adds a star-shaped region round `eye`, whose edges these are.
    pub fn add_fan(&mut self, edges: &[Edge], eye: Point) {
        let middle = self.points.len() as u32;
        self.points.push(Point::ZERO);
        let mut faces = std::mem::take(&mut self.faces);
        faces.clear();
        let mut face = |points: &mut Vec<Point>, [from, to]: [Point; 2]| {
            if points.last() != Some(&from) {
                points.push(from);
            }
            faces.push(points.len() as u32 - 1);
            points.push(to);
        };
        for edge in edges {
            let ends = [edge.from - eye, edge.to - eye];
            match edge.kind {
                EdgeKind::Wall(_) | EdgeKind::Bounds => face(&mut self.points, ends),
                EdgeKind::Arc { sweep } => {
                    let ends = ends.map(|end| end * CHORD.1);
                    for_each_arc_part(ends, sweep, CHORD.0, |part| face(&mut self.points, part));
                }
                _ if edge.to == eye => self.points.push(Point::ZERO),
                _ => {}
            }
        }
        let start = middle + 1;
        if self.points.len() as u32 > start + 1
            && self.points.last() == self.points.get(start as usize)
        {
            self.points.pop();
        }
        let outline = start..self.points.len() as u32;
        self.triangulate(middle, outline.clone(), &faces);
        self.outlines.push(outline);
        self.faces = faces;
    }

    /// A face that lies behind its neighbour is split at that neighbour's corner, so that no
    /// vertex lies within another triangle's edge.
    ///
    /// ```text
    ///   to ______ from
    ///      \ _.-'/
    ///  after`---/ before        Either or both may be missing.
    ///        \ /
    ///      middle
    /// ```
    fn triangulate(&mut self, middle: u32, outline: Range<u32>, faces: &[u32]) {
        let next = |index: u32| if index + 1 == outline.end { outline.start } else { index + 1 };
        let previous =
            |index: u32| if index == outline.start { outline.end - 1 } else { index - 1 };
        let reach = |index: u32| self.points[index as usize].magnitude();
        let is_nearer = |corner: u32, end: u32| reach(corner) > 0.0 && reach(corner) < reach(end);
        let mut last_face = faces.last().copied().unwrap_or(0);
        for (&from, &next_face) in faces.iter().zip(faces.iter().cycle().skip(1)) {
            let to = next(from);
            let (before, after) = (previous(from), next(to));
            let has_before = before != last_face && is_nearer(before, from);
            let has_after = to != next_face && is_nearer(after, to);
            let right = if has_before { before } else { middle };
            self.indices.extend([right, from, to]);
            if has_after {
                self.indices.extend([right, to, after]);
            }
            if has_before {
                self.indices.extend([middle, before, if has_after { after } else { to }]);
            }
            last_face = from;
        }
    }

    /// Whether `area` may get light that the centre of the source does not give it.
    pub fn may_soften(&self, area: Rect) -> bool {
        let is_over = |quad: &Quad| Rect::around(quad.corners).is_some_and(|it| it.overlaps(area));
        self.quads.iter().any(is_over)
    }

    /// The share of the source that `point` sees.
    pub fn share(&self, point: Point) -> f32 {
        self.share_among(&self.quads, point, None)
    }

    /// As [`Self::share`], given all the quads that may hold the point, and any face of
    /// the fan that it lies on.
    pub fn share_among<'a>(
        &self,
        quads: impl IntoIterator<Item = &'a Quad>,
        point: Point,
        face: Option<[Point; 2]>,
    ) -> f32 {
        // Steps cancel only off their lines, so stand a hair aside, and a hair off any wall ahead.
        let point = point * (1.0 - 1e-6) + point.left() * 1e-7;
        let ring = |range: &Range<u32>| &self.points[range.start as usize..range.end as usize];
        let is_lit = match face {
            Some([from, to]) => (to - from).cross(point - from) > 0.0,
            None => self.outlines.iter().fold(false, |is_in, it| is_in ^ encloses(ring(it), point)),
        };
        let quads = quads.into_iter().filter(|quad| encloses(&quad.corners, point));
        let weights = quads.map(|quad| quad.to_patch(-point, 0.0).weight([0.0; 2]));
        (f32::from(is_lit) + weights.sum::<f32>()).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn sizes(&self) -> Sizes {
        let [vertices, indices, outlines, patches] =
            [self.points.len(), self.indices.len(), self.outlines.len(), self.quads.len()]
                .map(|count| count as u32);
        Sizes { lights: (outlines + patches > 0).into(), vertices, indices, outlines, patches }
    }
}

/// How many there are of each thing in a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sizes {
    pub lights: u32,
    pub vertices: u32,
    pub indices: u32,
    pub outlines: u32,
    pub patches: u32,
}

impl Sizes {
    pub fn fits_in(self, room: Self) -> bool {
        self.vertices <= room.vertices
            && self.indices <= room.indices
            && self.outlines <= room.outlines
            && self.patches <= room.patches
    }
}

impl Add for Sizes {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            lights: self.lights + other.lights,
            vertices: self.vertices + other.vertices,
            indices: self.indices + other.indices,
            outlines: self.outlines + other.outlines,
            patches: self.patches + other.patches,
        }
    }
}

/// Cuts an arc round zero into equal parts of at most `widest` radians.
pub(super) fn for_each_arc_part(
    [mut from, to]: [Point; 2],
    sweep: f64,
    widest: f64,
    mut visit: impl FnMut([Point; 2]),
) {
    let count = (sweep / widest).ceil();
    if count > 1.0 {
        let turn = Point::from_angle(sweep / count);
        for _ in 1..count as usize {
            let next = from.turned(turn);
            visit([std::mem::replace(&mut from, next), next]);
        }
    }
    visit([from, to]);
}

#[inline]
fn encloses(ring: &[Point], point: Point) -> bool {
    let (mut a, mut is_inside) = (ring.last().map_or(point, |&last| last - point), false);
    for b in ring.iter().map(|&corner| corner - point) {
        is_inside ^= ((a.y > 0.0) != (b.y > 0.0)) & ((a.cross(b) > 0.0) == (a.y < b.y));
        a = b;
    }
    is_inside
}
