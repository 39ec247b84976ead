//! Turns a region's exact wedges into points, edges and measures. Only here is anything divided.

use std::f64::consts::TAU;

use super::Region;
use super::region::Stop;
use crate::geometry::{Cell, Segment, chords_for};
use crate::{MAX_CURVE_POINTS, OccluderId, Point, Rect};

/// What an edge of a region runs along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeKind {
    /// The lit face of this occluder.
    Wall(OccluderId),
    /// A line straight toward or away from the eye, between seen and hidden. A wall seen exactly
    /// edge-on shows no face, so it counts as this.
    Shadow,
    /// The limit of the range: an arc round the eye.
    Arc {
        /// Its angle in radians, counter-clockwise.
        sweep: f64,
    },
    /// The scene's bounds.
    Bounds,
    /// A side of the cone.
    ConeSide,
}

/// One edge of a region, which lies on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Where it starts.
    pub from: Point,
    /// Where it ends, and the next edge starts.
    pub to: Point,
    /// What it runs along.
    pub kind: EdgeKind,
}

/// A stretch of the boundary that faces the eye, in cells from the eye: a wall, an arc if the owner
/// is `OPEN`, or a dark sector with both ends at the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: Point,
    pub to: Point,
    pub owner: OccluderId,
    /// The angle of an arc; otherwise zero.
    pub sweep: f64,
}

impl Span {
    #[inline]
    fn straight(from: Point, to: Point, owner: OccluderId) -> Self {
        Self { from, to, owner, sweep: 0.0 }
    }

    /// Twice the area between the eye and this span.
    #[inline]
    pub fn doubled_area(self, radius: f64) -> f64 {
        if self.sweep > 0.0 { self.sweep * radius * radius } else { self.from.cross(self.to) }
    }

    /// Whether the radial edge to the next span is a side of the cone.
    #[inline]
    pub fn meets_at_cone_side(self, next: Self) -> bool {
        self.owner == OccluderId::CONE || next.owner == OccluderId::CONE
    }
}

/// Where `ray` meets the wall's line. An end of the wall comes out exact, and so does the fixed
/// coordinate of a level or upright wall.
#[inline]
pub(super) fn hit(wall: Segment, ray: Cell) -> Point {
    let (before, after) = (wall.from.cross(ray), ray.cross(wall.to));
    wall.from.to_point() + wall.along().to_point() * (before as f64 / (before + after) as f64)
}

/// Joins the arcs of neighbouring wedges, and measures each joined arc once.
struct Arcs {
    radius: f64,
    /// The first and last direction of the arc so far, and the angle of its measured part.
    open: Option<(Point, Point, f64)>,
    /// The direction up to which the angle has been measured.
    measured: Point,
}

impl Arcs {
    /// Adds an arc of less than half a turn.
    #[inline]
    fn add(&mut self, from: Point, to: Point) {
        let Some((_, end, sweep)) = &mut self.open else {
            (self.open, self.measured) = (Some((from, to, 0.0)), from);
            return;
        };
        if self.measured.cross(to) <= 0.0 {
            *sweep += self.measured.angle_to(*end).abs();
            self.measured = *end;
        }
        *end = to;
    }

    #[inline]
    fn flush(&mut self, visit: &mut impl FnMut(Span)) {
        if let Some((from, to, sweep)) = self.open.take() {
            let sweep = sweep + self.measured.angle_to(to).abs();
            let [from, to] = [from, to].map(|ray| ray * (self.radius / ray.length()));
            visit(Span { from, to, owner: OccluderId::OPEN, sweep });
        }
    }
}

impl Region {
    /// Visits the spans counter-clockwise.
    #[inline]
    pub(super) fn for_each_span(&self, mut visit: impl FnMut(Span)) {
        let Some(first) = self.wedges.first() else { return };
        let resolution = self.grid.resolution();
        let mut visit = |span: Span| {
            // Thinner than the output's rounding, a span could only make the outline cross itself.
            let reach = span.from.magnitude().max(span.to.magnitude());
            let is_thin = span.from.cross(span.to) <= resolution * reach && span.sweep < 1.0;
            if !is_thin || reach == 0.0 {
                visit(span);
            }
        };
        let lefts = self.wedges[1..].iter().chain([first]).map(|wedge| wedge.ray);
        let wedges =
            self.wedges.iter().zip(lefts).map(|(wedge, left)| (wedge.ray, left, wedge.end));
        if self.range.is_some() {
            return self.for_each_span_in_range(wedges, visit);
        }
        for (right, left, Stop { wall, owner }) in wedges {
            let ends = if owner.is_wall() {
                [hit(wall, right), hit(wall, left)]
            } else {
                [Point::ZERO; 2]
            };
            visit(Span::straight(ends[0], ends[1], owner));
        }
    }

    #[inline]
    fn for_each_span_in_range(
        &self,
        wedges: impl Iterator<Item = (Cell, Cell, Stop)>,
        mut visit: impl FnMut(Span),
    ) {
        let mut arcs = Arcs { radius: self.range_in_cells(), open: None, measured: Point::ZERO };
        for (right, left, stop @ Stop { wall, owner }) in wedges {
            if stop.is_dark() {
                arcs.flush(&mut visit);
                visit(Span::straight(Point::ZERO, Point::ZERO, owner));
                continue;
            }
            let ends = owner.is_wall().then(|| [hit(wall, right), hit(wall, left)]);
            let Some((ends, [from, to])) =
                ends.and_then(|ends| Some((ends, part_in_circle(ends, arcs.radius)?)))
            else {
                arcs.add(right.to_point(), left.to_point());
                continue;
            };
            if from != ends[0] {
                arcs.add(right.to_point(), from);
            }
            arcs.flush(&mut visit);
            visit(Span::straight(from, to, owner));
            if to != ends[1] {
                arcs.add(to, left.to_point());
            }
        }
        arcs.flush(&mut visit);
    }

    /// Visits straight spans only: each arc comes as chords.
    #[inline]
    pub(super) fn for_each_chord(&self, mut visit: impl FnMut(Point, Point)) {
        self.for_each_span(|Span { mut from, to, sweep, .. }| {
            if sweep > 0.0 {
                let range = self.range.unwrap_or(0.0);
                let finest = range * (TAU / MAX_CURVE_POINTS as f64).powi(2) / 8.0;
                let tolerance = self.arc_tolerance.unwrap_or(range / 2000.0).max(finest);
                let count = chords_for(sweep, range, tolerance);
                let turn = Point::from_angle(sweep / count);
                for _ in 1..count as usize {
                    let next = from.turned(turn);
                    visit(std::mem::replace(&mut from, next), next);
                }
            }
            visit(from, to);
        });
    }

    /// The area.
    pub fn area(&self) -> f64 {
        let (radius, mut doubled) = (self.range_in_cells(), 0.0);
        self.for_each_span(|span| doubled += span.doubled_area(radius));
        doubled / (2.0 * self.grid.scale * self.grid.scale)
    }

    /// The box round the region, or `None` if it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = Rect::new(Point::ZERO, Point::ZERO);
        self.for_each_span(|Span { from, to, sweep, .. }| {
            let poles = Cell::AXES.into_iter().filter(|_| sweep > 0.0).map(Cell::to_point);
            let poles = poles.filter(|&pole| from.angle_to(pole).rem_euclid(TAU) <= sweep);
            let poles = poles.map(|pole| pole * (self.range_in_cells() / pole.magnitude()));
            for point in poles.chain([from, to]) {
                bounds = bounds.union(Rect::new(point, point));
            }
        });
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.grid.to_world(corner));
        (!self.is_empty()).then_some(Rect { min, max })
    }

    /// The corners, counter-clockwise, with arcs flattened. The first is not repeated.
    pub fn outline(&self) -> Vec<Point> {
        let mut outline = Vec::new();
        self.outline_into(&mut outline);
        outline
    }

    /// Replaces `outline` with [`Self::outline`], keeping its memory.
    pub fn outline_into(&self, outline: &mut Vec<Point>) {
        outline.clear();
        let resolution = self.grid.resolution();
        let mut last = Point::new(f64::INFINITY, 0.0);
        self.for_each_chord(|from, to| {
            // Whether a shadow edge comes first is as good as random, so do not branch on it.
            let length = outline.len();
            let [is_new_from, is_new_to] =
                [(last, from), (from, to)].map(|(a, b)| (b - a).magnitude() > resolution);
            let [start, end] = [from, to].map(|point| self.grid.to_world(point));
            outline.extend([start, end]);
            outline[length + usize::from(is_new_from)] = end;
            outline.truncate(length + usize::from(is_new_from) + usize::from(is_new_to));
            last = to;
        });
        if let [first, .., last] = outline[..]
            && (last - first).magnitude() * self.grid.scale <= resolution
        {
            outline.pop();
        }
    }

    /// The edges, counter-clockwise, each with what it runs along. Arcs stay whole.
    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.edges_into(&mut edges);
        edges
    }

    /// Replaces `edges` with [`Self::edges`], keeping its memory.
    pub fn edges_into(&self, edges: &mut Vec<Edge>) {
        edges.clear();
        self.for_each_edge(|Edge { from, to, kind }| {
            edges.push(Edge { from: self.grid.to_world(from), to: self.grid.to_world(to), kind });
        });
    }

    /// Visits the edges in cells from the eye: the spans, and the radial edges between them.
    pub(super) fn for_each_edge(&self, mut visit: impl FnMut(Edge)) {
        let resolution = self.grid.resolution();
        // Returns where the next edge starts, so that edges chain bit for bit.
        let join = |before: Span, after: Span, visit: &mut dyn FnMut(Edge)| {
            if (after.from - before.to).magnitude() <= resolution {
                return before.to;
            }
            let is_cone = before.meets_at_cone_side(after);
            let kind = if is_cone { EdgeKind::ConeSide } else { EdgeKind::Shadow };
            visit(Edge { from: before.to, to: after.from, kind });
            after.from
        };
        let mut ends: Option<(Span, Span)> = None;
        self.for_each_span(|span| {
            let from = ends.map_or(span.from, |(_, last)| join(last, span, &mut visit));
            ends = Some((ends.map_or(span, |(first, _)| first), span));
            let kind = match span.owner {
                OccluderId::SOLID | OccluderId::CONE => return,
                OccluderId::OPEN => EdgeKind::Arc { sweep: span.sweep },
                OccluderId::BOUNDS => EdgeKind::Bounds,
                owner => EdgeKind::Wall(owner),
            };
            visit(Edge { from, to: span.to, kind });
        });
        if let Some((first, last)) = ends {
            join(last, first, &mut visit);
        }
    }
}

/// The part of a segment inside the circle of `radius` round zero. Ends inside stay as they are.
#[inline]
pub(crate) fn part_in_circle([from, to]: [Point; 2], radius: f64) -> Option<[Point; 2]> {
    let limit = radius * radius;
    let (from_inside, to_inside) = (from.dot(from) <= limit, to.dot(to) <= limit);
    if from_inside & to_inside {
        return Some([from, to]);
    }
    // Measured from the foot of the perpendicular, a short chord of a long wall stays accurate.
    let along = (to - from) / (to - from).length();
    let offset = along.cross(from);
    let half_chord = (limit - offset * offset).sqrt();
    let foot = along.left() * offset;
    let overlaps = from.dot(along) < half_chord && to.dot(along) > -half_chord;
    overlaps.then(|| {
        let cut = |distance: f64| foot + along * distance;
        [
            if from_inside { from } else { cut(-half_chord) },
            if to_inside { to } else { cut(half_chord) },
        ]
    })
}
