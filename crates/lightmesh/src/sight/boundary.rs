//! Turns a region's exact wedges into points, edges and measures. Only here is anything divided.

use std::f64::consts::TAU;

use super::Region;
use super::region::{Stop, Wedge};
use crate::geometry::{Cell, Segment, chords_for};
use crate::{MAX_CURVE_POINTS, OccluderId, Point, Rect};

/// Wedges turned into spans at a time.
const CHUNK: usize = 8;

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
    /// Takes in a wedge that the range may cut.
    #[inline]
    fn cut(&mut self, span: Span, rays: [Cell; 2], visit: &mut impl FnMut(Span)) {
        let [right, left] = [rays[0].to_point(), rays[1].to_point()];
        let inside = part_in_circle([span.from, span.to], self.radius);
        let Some([from, to]) = inside.filter(|_| span.owner != OccluderId::OPEN) else {
            return self.add(right, left);
        };
        if from != span.from {
            self.add(right, from);
        }
        self.flush(visit);
        visit(Span::straight(from, to, span.owner));
        if to != span.to {
            self.add(to, left);
        }
    }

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
            let (from, to) =
                (from * (self.radius / from.length()), to * (self.radius / to.length()));
            visit(Span { from, to, owner: OccluderId::OPEN, sweep });
        }
    }
}

impl Region {
    /// Visits the spans counter-clockwise.
    #[inline]
    pub(super) fn for_each_span(&self, mut visit: impl FnMut(Span)) {
        let resolution = self.grid.resolution();
        let mut arcs = Arcs { radius: self.range_in_cells(), open: None, measured: Point::ZERO };
        // Each wedge adds at most an arc that it ends, and a straight span. With one call of
        // `visit` in the code, that is inlined.
        let mut spans = [Span::straight(Point::ZERO, Point::ZERO, OccluderId::OPEN); 2 * CHUNK + 1];
        for start in (0..self.wedges.len()).step_by(CHUNK) {
            let (end, mut count) = (self.wedges.len().min(start + CHUNK), 0);
            let mut keep = |span: Span| {
                // Thinner than the output's rounding, a span could only make the outline cross itself.
                let reach = Point::new(span.from.magnitude(), span.to.magnitude()).magnitude();
                let is_thin = (span.from.cross(span.to) <= resolution * reach) & (span.sweep < 1.0);
                spans[count] = span;
                count += usize::from(!is_thin | (reach == 0.0));
            };
            for index in start..end {
                let Wedge { ray: right, end: Stop { wall, owner } } = self.wedges[index];
                let left = self.wedges.get(index + 1).unwrap_or(&self.wedges[0]).ray;
                let ends = if owner.is_wall() {
                    [hit(wall, right), hit(wall, left)]
                } else {
                    [Point::ZERO; 2]
                };
                let span = Span::straight(ends[0], ends[1], owner);
                let is_in_range = |end: Point| end.dot(end) <= arcs.radius * arcs.radius;
                if is_in_range(span.from)
                    & is_in_range(span.to)
                    & (owner != OccluderId::OPEN)
                    & arcs.open.is_none()
                {
                    keep(span);
                } else {
                    arcs.cut(span, [right, left], &mut keep);
                }
            }
            if end == self.wedges.len() {
                arcs.flush(&mut keep);
            }
            spans[..count].iter().for_each(|&span| visit(span));
        }
    }

    /// Visits straight spans only: each arc comes as chords.
    #[inline]
    pub(super) fn for_each_chord(&self, mut visit: impl FnMut(Point, Point)) {
        self.for_each_span(|span| {
            let mut inner = (span.sweep > 0.0).then(|| self.inner_corners(span));
            let mut from = span.from;
            // With one call of `visit` in the code, that is inlined.
            loop {
                let next = inner.as_mut().and_then(Iterator::next);
                visit(from, next.unwrap_or(span.to));
                let Some(next) = next else { break };
                from = next;
            }
        });
    }

    /// The points between the chords that stand for an arc.
    #[inline]
    pub(super) fn inner_corners(&self, arc: Span) -> impl Iterator<Item = Point> {
        let range = self.range.unwrap_or(0.0);
        let finest = range * (TAU / MAX_CURVE_POINTS as f64).powi(2) / 8.0;
        let tolerance = self.arc_tolerance.unwrap_or(range / 2000.0).max(finest);
        let count = chords_for(arc.sweep, range, tolerance);
        let turn = if count > 1.0 { Point::from_angle(arc.sweep / count) } else { Point::ZERO };
        let mut corner = arc.from;
        (1..count as usize).map(move |_| {
            corner = corner.turned(turn);
            corner
        })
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
