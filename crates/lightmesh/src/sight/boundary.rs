//! Turns a region's exact wedges into points, edges and measures. Only here is anything divided.

use std::f64::consts::TAU;

use super::ends::{CHUNK, Ends, surely_wide};
use super::region::Region;
use crate::base::{OccluderId, Point, Rect};
use crate::geometry::{GridPoint, MAX_CURVE_POINTS, chords_for};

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

/// A stretch of the boundary that faces the eye, in grid units from the eye: a wall, an arc if the owner
/// is `OPEN`, or a dark sector with both ends at the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub from: Point,
    pub to: Point,
    pub owner: OccluderId,
    /// The angle of an arc; otherwise zero.
    pub sweep: f64,
}

impl Stretch {
    #[inline]
    pub fn straight(from: Point, to: Point, owner: OccluderId) -> Self {
        Self { from, to, owner, sweep: 0.0 }
    }

    /// An edge of a region that has dead ground. Those on no wall count as dark.
    pub fn of(Edge { from, to, kind }: Edge) -> Self {
        let (owner, sweep) = match kind {
            EdgeKind::Wall(owner) => (owner, 0.0),
            EdgeKind::Bounds => (OccluderId::BOUNDS, 0.0),
            EdgeKind::Arc { sweep } => (OccluderId::OPEN, sweep),
            EdgeKind::Shadow | EdgeKind::ConeSide => (OccluderId::CONE, 0.0),
        };
        Self { from, to, owner, sweep }
    }

    /// Twice the area between the eye and this stretch.
    #[inline]
    pub fn doubled_area(self, radius: f64) -> f64 {
        if self.sweep > 0.0 { self.sweep * radius * radius } else { self.from.cross(self.to) }
    }

    /// Thinner than the output's rounding, a stretch could only make the outline cross itself.
    #[inline]
    fn is_thin(self, resolution: f64) -> bool {
        let reach = Point::new(self.from.magnitude(), self.to.magnitude()).magnitude();
        (self.from.cross(self.to) <= resolution * reach) & (self.sweep < 1.0) & (reach > 0.0)
    }

    /// Whether the radial edge to the next stretch is a side of the cone.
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
    fn cut(&mut self, stretch: Stretch, rays: [GridPoint; 2], visit: &mut impl FnMut(Stretch)) {
        let [right, left] = [rays[0].to_point(), rays[1].to_point()];
        let inside = part_in_circle([stretch.from, stretch.to], self.radius);
        let Some([from, to]) = inside.filter(|_| stretch.owner != OccluderId::OPEN) else {
            return self.add(right, left);
        };
        if from != stretch.from {
            self.add(right, from);
        }
        self.flush(visit);
        visit(Stretch::straight(from, to, stretch.owner));
        if to != stretch.to {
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
    fn flush(&mut self, visit: &mut impl FnMut(Stretch)) {
        if let Some((from, to, sweep)) = self.open.take() {
            let sweep = sweep + self.measured.angle_to(to).abs();
            let (from, to) =
                (from * (self.radius / from.length()), to * (self.radius / to.length()));
            visit(Stretch { from, to, owner: OccluderId::OPEN, sweep });
        }
    }
}

impl Region {
    /// Visits the stretches or, if there is dead ground, all the edges.
    #[inline]
    pub(super) fn for_each_side(&self, visit: impl FnMut(Stretch)) {
        match self.is_cut {
            true => self.rings().edges.into_iter().map(Stretch::of).for_each(visit),
            false => self.for_each_stretch(visit),
        }
    }

    /// How far from the eye the hull ends.
    pub(crate) fn farthest_of_hull(&self) -> f64 {
        let mut most = 0.0_f64;
        self.for_each_stretch(|it| most = most.max(it.from.dot(it.from)).max(it.to.dot(it.to)));
        most.sqrt() / self.grid.scale
    }

    /// Visits the stretches of the hull counter-clockwise.
    #[inline]
    pub(super) fn for_each_stretch(&self, mut visit: impl FnMut(Stretch)) {
        let mut arcs = Arcs { radius: self.range_in_units(), open: None, measured: Point::ZERO };
        let (wide, mut ends) = (surely_wide(self.grid), Ends::EMPTY);
        let mut spare = [Stretch::straight(Point::ZERO, Point::ZERO, OccluderId::OPEN); 3];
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
                    visit(Stretch::straight(from, to, owner));
                } else {
                    let stretch = Stretch::straight(from, to, owner);
                    for &stretch in self.cut_wedge(start + at, stretch, &mut arcs, &mut spare) {
                        visit(stretch);
                    }
                }
            }
        }
    }

    /// The stretches that a wedge adds where it has no wall, the range cuts it, or it is very thin: at
    /// most the arc that it ends, a straight stretch and, from the last wedge, the last arc.
    #[inline(always)]
    fn cut_wedge<'a>(
        &self,
        index: usize,
        mut stretch: Stretch,
        arcs: &mut Arcs,
        stretches: &'a mut [Stretch; 3],
    ) -> &'a [Stretch] {
        let (resolution, mut count) = (self.grid.resolution(), 0);
        let mut keep = |stretch: Stretch| {
            stretches[count] = stretch;
            count += usize::from(!stretch.is_thin(resolution));
        };
        if !stretch.owner.is_wall() {
            (stretch.from, stretch.to) = (Point::ZERO, Point::ZERO);
        }
        let next = self.wedges.get(index + 1);
        arcs.cut(stretch, [self.wedges[index].ray, next.unwrap_or(&self.wedges[0]).ray], &mut keep);
        if next.is_none() {
            arcs.flush(&mut keep);
        }
        &stretches[..count]
    }

    /// Visits straight stretches only: each arc comes as chords. A region with dead ground has none.
    #[inline]
    pub(super) fn for_each_chord(&self, mut visit: impl FnMut(Point, Point)) {
        if self.is_cut {
            return;
        }
        self.for_each_stretch(
            #[inline(always)]
            |stretch| {
                let mut inner = (stretch.sweep > 0.0).then(|| self.inner_corners(stretch));
                let mut from = stretch.from;
                loop {
                    let next = inner.as_mut().and_then(Iterator::next);
                    visit(from, next.unwrap_or(stretch.to));
                    let Some(next) = next else { break };
                    from = next;
                }
            },
        );
    }

    /// The points between the chords that stand for an arc.
    #[inline]
    pub(super) fn inner_corners(&self, arc: Stretch) -> impl Iterator<Item = Point> {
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
        let (radius, mut doubled) = (self.range_in_units(), 0.0);
        match self.wall_totals::<false>() {
            Some(totals) => doubled = totals.doubled_area,
            None => self.for_each_side(|stretch| doubled += stretch.doubled_area(radius)),
        }
        doubled / (2.0 * self.grid.scale * self.grid.scale)
    }

    /// The box round the region, or `None` if it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = (!self.is_cut).then_some(Rect::new(Point::ZERO, Point::ZERO));
        self.for_each_side(|Stretch { from, to, sweep, .. }| {
            let poles =
                GridPoint::AXES.into_iter().filter(|_| sweep > 0.0).map(GridPoint::to_point);
            let poles = poles.filter(|&pole| from.angle_to(pole).rem_euclid(TAU) <= sweep);
            let poles = poles.map(|pole| pole * (self.range_in_units() / pole.magnitude()));
            for point in poles.chain([from, to]) {
                let own = Rect::new(point, point);
                bounds = Some(bounds.map_or(own, |it| it.union(own)));
            }
        });
        let bounds = bounds?;
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.grid.to_world(corner));
        (!self.is_empty()).then_some(Rect { min, max })
    }

    /// The edges, counter-clockwise, each with what it runs along. Arcs stay whole. Where
    /// there is dead ground they come ring by ring, and those of a hole run clockwise.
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

    /// Visits the edges in grid units from the eye: the stretches, and the radial edges between them.
    pub(super) fn for_each_edge(&self, mut visit: impl FnMut(Edge)) {
        if self.is_cut {
            return self.rings().edges.into_iter().for_each(visit);
        }
        let resolution = self.grid.resolution();
        // Returns where the next edge starts, so that edges chain bit for bit.
        let join = |before: Stretch, after: Stretch, visit: &mut dyn FnMut(Edge)| {
            if (after.from - before.to).magnitude() <= resolution {
                return before.to;
            }
            let is_cone = before.meets_at_cone_side(after);
            let kind = if is_cone { EdgeKind::ConeSide } else { EdgeKind::Shadow };
            visit(Edge { from: before.to, to: after.from, kind });
            after.from
        };
        let mut ends: Option<(Stretch, Stretch)> = None;
        self.for_each_stretch(|stretch| {
            let from = ends.map_or(stretch.from, |(_, last)| join(last, stretch, &mut visit));
            ends = Some((ends.map_or(stretch, |(first, _)| first), stretch));
            let kind = match stretch.owner {
                OccluderId::SOLID | OccluderId::CONE => return,
                OccluderId::OPEN => EdgeKind::Arc { sweep: stretch.sweep },
                OccluderId::BOUNDS => EdgeKind::Bounds,
                owner => EdgeKind::Wall(owner),
            };
            visit(Edge { from, to: stretch.to, kind });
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
