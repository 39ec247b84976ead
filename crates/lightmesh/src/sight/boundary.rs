//! Turns a region's exact wedges into points, edges and measures. Only here is anything divided.

use std::f64::consts::TAU;

use super::Region;
use super::ends::{CHUNK, Ends, surely_wide};
use crate::geometry::{Cell, chords_for};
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
    pub fn straight(from: Point, to: Point, owner: OccluderId) -> Self {
        Self { from, to, owner, sweep: 0.0 }
    }

    /// Twice the area between the eye and this span.
    #[inline]
    pub fn doubled_area(self, radius: f64) -> f64 {
        if self.sweep > 0.0 { self.sweep * radius * radius } else { self.from.cross(self.to) }
    }

    /// Thinner than the output's rounding, a span could only make the outline cross itself.
    #[inline]
    fn is_thin(self, resolution: f64) -> bool {
        let reach = Point::new(self.from.magnitude(), self.to.magnitude()).magnitude();
        (self.from.cross(self.to) <= resolution * reach) & (self.sweep < 1.0) & (reach > 0.0)
    }

    /// Whether the radial edge to the next span is a side of the cone.
    #[inline]
    pub fn meets_at_cone_side(self, next: Self) -> bool {
        self.owner == OccluderId::CONE || next.owner == OccluderId::CONE
    }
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
        let mut arcs = Arcs { radius: self.range_in_cells(), open: None, measured: Point::ZERO };
        let (wide, mut ends) = (surely_wide(self.grid), Ends::EMPTY);
        let mut spare = [Span::straight(Point::ZERO, Point::ZERO, OccluderId::OPEN); 3];
        for (start, chunk) in (0..).step_by(CHUNK).zip(self.wedges.chunks(CHUNK)) {
            ends.fill(&self.wedges, start);
            for (at, wedge) in (0..CHUNK).zip(chunk) {
                let (from, to, owner) = (ends.from.get(at), ends.to.get(at), wedge.end.owner);
                let is_in_range = |end: Point| end.dot(end) <= arcs.radius * arcs.radius;
                if owner.is_wall()
                    && from.cross(to) > wide
                    && (self.range.is_none()
                        || is_in_range(from) & is_in_range(to) & arcs.open.is_none())
                {
                    visit(Span::straight(from, to, owner));
                } else {
                    let span = Span::straight(from, to, owner);
                    for &span in self.cut_wedge(start + at, span, &mut arcs, &mut spare) {
                        visit(span);
                    }
                }
            }
        }
    }

    /// The spans that a wedge adds where it has no wall, the range cuts it, or it is very thin: at
    /// most the arc that it ends, a straight span and, from the last wedge, the last arc.
    #[inline(always)]
    fn cut_wedge<'a>(
        &self,
        index: usize,
        mut span: Span,
        arcs: &mut Arcs,
        spans: &'a mut [Span; 3],
    ) -> &'a [Span] {
        let (resolution, mut count) = (self.grid.resolution(), 0);
        let mut keep = |span: Span| {
            spans[count] = span;
            count += usize::from(!span.is_thin(resolution));
        };
        if !span.owner.is_wall() {
            (span.from, span.to) = (Point::ZERO, Point::ZERO);
        }
        let next = self.wedges.get(index + 1);
        arcs.cut(span, [self.wedges[index].ray, next.unwrap_or(&self.wedges[0]).ray], &mut keep);
        if next.is_none() {
            arcs.flush(&mut keep);
        }
        &spans[..count]
    }

    /// Visits straight spans only: each arc comes as chords.
    #[inline]
    pub(super) fn for_each_chord(&self, mut visit: impl FnMut(Point, Point)) {
        self.for_each_span(
            #[inline(always)]
            |span| {
                let mut inner = (span.sweep > 0.0).then(|| self.inner_corners(span));
                let mut from = span.from;
                loop {
                    let next = inner.as_mut().and_then(Iterator::next);
                    visit(from, next.unwrap_or(span.to));
                    let Some(next) = next else { break };
                    from = next;
                }
            },
        );
    }

    /// The points between the chords that stand for an arc.
    #[inline]
    pub(super) fn inner_corners(&self, arc: Span) -> impl Iterator<Item = Point> {
        let range = self.range.unwrap_or(0.0);
        let finest = range * (TAU / MAX_CURVE_POINTS as f64).powi(2) / 8.0;
        let tolerance = self.arc_tolerance.unwrap_or(range / 2000.0).max(finest);
        let count = chords_for(arc.sweep, range, tolerance);
        let turn = if count > 1.0 { Point::from_angle(arc.sweep / count) } else { Point::ZERO };
        // Turning by two steps lets each corner start before the last is done.
        let (twice, mut pair) = (turn.turned(turn), [arc.from, arc.from.turned(turn)]);
        (1..count as usize).map(move |_| {
            pair = [pair[1], pair[0].turned(twice)];
            pair[0]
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
