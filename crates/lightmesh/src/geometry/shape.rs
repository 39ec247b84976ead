use std::f64::consts::{PI, TAU};

use super::mesh_outline;
use super::transform::Transform;
use crate::base::{BadValue, IntoPoint, MAX_COORDINATE, Point, Rect};

/// The most points into which one curve is flattened.
pub const MAX_CURVE_POINTS: usize = 1 << 16;

/// An outline: one open path, or closed rings.
///
/// Making a shape never fails. A bad number is reported when the shape joins a scene, where the
/// error can say which occluder it is, or by [`Shape::check`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Shape {
    points: Vec<Point>,
    /// Where each ring after the first starts. Rings have the inside on their left.
    ring_starts: Vec<u32>,
    #[cfg_attr(feature = "bevy_reflect", reflect(ignore, clone))]
    flaw: Option<Box<BadValue>>,
    is_closed: bool,
    pub(crate) is_f32: bool,
}

/// One path or ring of a [`Shape`].
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub points: &'a [Point],
    pub is_closed: bool,
}

impl<'a> Path<'a> {
    /// The edges, with `place` applied once to each point.
    #[inline]
    pub fn edges<T: Copy>(
        self,
        mut place: impl FnMut(Point) -> T + 'a,
    ) -> impl Iterator<Item = [T; 2]> {
        let first = self.points.first().map(|&point| place(point));
        let rest = self.points.iter().skip(1).map(move |&point| place(point));
        let ends = rest.chain(first.filter(|_| self.is_closed));
        ends.scan(first, |from, to| Some([from.replace(to)?, to]))
    }
}

impl Shape {
    /// The straight line from `a` to `b`.
    pub fn segment<P: IntoPoint>(a: P, b: P) -> Self {
        Self::polyline([a, b])
    }

    /// An open path through `points`.
    pub fn polyline<P: IntoPoint>(points: impl IntoIterator<Item = P>) -> Self {
        Self {
            points: points.into_iter().map(P::into_point).collect(),
            ring_starts: Vec::new(),
            flaw: None,
            is_closed: false,
            is_f32: P::IS_F32,
        }
    }

    /// A closed ring of either winding. The last point may repeat the first.
    pub fn polygon<P: IntoPoint>(points: impl IntoIterator<Item = P>) -> Self {
        Self::polygon_with_holes(points, [[Point::ZERO; 0]; 0])
    }

    /// A closed ring with holes, each of either winding.
    pub fn polygon_with_holes<P: IntoPoint, Q: IntoPoint>(
        outline: impl IntoIterator<Item = P>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = Q>>,
    ) -> Self {
        let holes = holes.into_iter().map(|hole| wound(hole, -1.0));
        Self::of_rings([wound(outline, 1.0)].into_iter().chain(holes), P::IS_F32 || Q::IS_F32)
    }

    /// The upright rectangle with these opposite corners.
    pub fn rectangle<P: IntoPoint>(corner: P, opposite: P) -> Self {
        Self::of_rings([wound(Rect::new(corner, opposite).corners(), 1.0)], P::IS_F32)
    }

    /// A tolerance that gives a curve of this radius about 70 points a turn.
    pub fn default_tolerance(radius: f64) -> f64 {
        (radius * 1e-3).max(1e-300)
    }

    /// A circle, as a polygon that is nowhere more than `tolerance` inside it.
    pub fn circle(center: impl IntoPoint, radius: f64, tolerance: f64) -> Self {
        Self::ellipse(center, [radius, radius], 0.0, tolerance)
    }

    /// An ellipse whose first radius lies at `angle` radians, flattened like a circle.
    pub fn ellipse<P: IntoPoint>(center: P, radii: [f64; 2], angle: f64, tolerance: f64) -> Self {
        Self::of_curve(P::IS_F32, || {
            BadValue::check_length("radius", radii[0])?;
            BadValue::check_length("radius", radii[1])?;
            BadValue::check_angle("angle", angle)?;
            let count = 4 * quarter_points(radii[0].max(radii[1]), tolerance)?;
            let place = Transform::IDENTITY.scaled(radii).then(Transform::pose(center, angle));
            let point = |i| place.apply(Point::from_angle(TAU * i as f64 / count as f64));
            Ok((0..count).map(point).collect())
        })
    }

    /// All that is within `radius` of the line from `a` to `b`, flattened like a circle.
    pub fn capsule<P: IntoPoint>(a: P, b: P, radius: f64, tolerance: f64) -> Self {
        let (a, b) = (a.into_point(), b.into_point());
        Self::of_curve(P::IS_F32, || {
            BadValue::check_point("an end", a)?;
            BadValue::check_point("an end", b)?;
            BadValue::check_length("radius", radius)?;
            let count = 2 * quarter_points(radius, tolerance)?;
            let length = (b - a).length();
            let along = if length > 0.0 { (b - a) / length } else { Point::new(1.0, 0.0) };
            let cap = |center: Point, start: Point| {
                let turn = move |i| Point::from_angle(PI * i as f64 / count as f64);
                (0..=count).map(move |i| center + start.turned(turn(i)) * radius)
            };
            Ok(cap(b, -along.left()).chain(cap(a, along.left())).collect())
        })
    }

    /// The outline of a triangle mesh, holes and islands included. Triangles may have either
    /// winding, and need only share positions, not indices.
    pub fn mesh_outline<P: IntoPoint>(positions: &[P], indices: &[u32]) -> Self {
        let (triangles, rest) = indices.as_chunks::<3>();
        let flaw = if !rest.is_empty() {
            Some(BadValue::new("the number of indices", indices.len(), "a multiple of 3"))
        } else if let Some(at) = indices.iter().position(|&i| i as usize >= positions.len()) {
            Some(BadValue::new(
                format!("index {at}"),
                indices[at],
                "less than the number of positions",
            ))
        } else {
            BadValue::check_points("point", positions).err()
        };
        match flaw {
            Some(flaw) => Self::of_curve(P::IS_F32, || Err(flaw)),
            None => {
                let corners = |t: &[u32; 3]| t.map(|i| positions[i as usize].into_point());
                Self::of_rings(mesh_outline::rings(triangles.iter().map(corners)), P::IS_F32)
            }
        }
    }

    /// Reports the first bad number that this shape was given.
    pub fn check(&self) -> Result<(), BadValue> {
        match &self.flaw {
            Some(flaw) => Err(BadValue::clone(flaw)),
            None => {
                // Reflection can edit one without the other.
                let (starts, count) = (&self.ring_starts, self.points.len());
                let fits =
                    starts.is_sorted() && starts.last().is_none_or(|&it| it as usize <= count);
                BadValue::check(fits, "the number of points", count, "enough for every ring")?;
                BadValue::check_points("point", &self.points)
            }
        }
    }

    /// Whether this is closed rings, not an open path.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The points of the path, or of each ring. Outlines run counter-clockwise and holes clockwise.
    pub fn rings(&self) -> impl Iterator<Item = &[Point]> {
        let ends = self.ring_starts.iter().map(|&start| start as usize).chain([self.points.len()]);
        ends.scan(0, |start, end| Some(&self.points[std::mem::replace(start, end)..end]))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = Path<'_>> {
        self.rings().map(|points| Path { points, is_closed: self.is_closed })
    }

    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// Whether the coordinates came as `f32`.
    pub fn is_f32(&self) -> bool {
        self.is_f32
    }

    /// Whether this is one ring that turns left at every corner, once round.
    pub(crate) fn is_convex(&self) -> bool {
        self.is_closed && self.ring_starts.is_empty() && is_convex(&self.points)
    }

    /// Whether a point that the rings wind round `winding` times is inside.
    ///
    /// A lone ring encloses whatever it winds round, so both loops of a bow tie count. Holes only
    /// take away, even where they overlap.
    #[inline]
    pub(crate) fn encloses(&self, winding: i32) -> bool {
        winding > 0 || (winding < 0 && self.ring_starts.is_empty())
    }

    /// The path as a closed ring; rings stay as they are.
    pub(crate) fn closed(self) -> Self {
        if self.is_closed { self } else { Self::of_rings([wound(&self.points, 1.0)], self.is_f32) }
    }

    pub(crate) fn of_rings(rings: impl IntoIterator<Item = Vec<Point>>, is_f32: bool) -> Self {
        let mut rings = rings.into_iter();
        let (mut points, mut ring_starts) = (rings.next().unwrap_or_default(), Vec::new());
        for ring in rings.filter(|ring| !ring.is_empty()) {
            ring_starts.push(points.len() as u32);
            points.extend(ring);
        }
        points.shrink_to_fit();
        Self { points, ring_starts, flaw: None, is_closed: true, is_f32 }
    }

    fn of_curve(is_f32: bool, flatten: impl FnOnce() -> Result<Vec<Point>, BadValue>) -> Self {
        match flatten() {
            Ok(ring) => Self::of_rings([ring], is_f32),
            Err(flaw) => Self { flaw: Some(flaw.into()), ..Self::of_rings([], is_f32) },
        }
    }
}

/// Whether the ring turns left at every corner and goes round once.
pub(crate) fn is_convex(ring: &[Point]) -> bool {
    let edge = |i: usize| ring[(i + 1) % ring.len()] - ring[i % ring.len()];
    let mut corners = (0..ring.len()).map(|i| (edge(i), edge(i + 1)));
    let laps = corners.clone().filter(|(before, after)| before.y <= 0.0 && after.y > 0.0).count();
    laps == 1 && corners.all(|(before, after)| before.cross(after) > 0.0)
}

/// The ring without a repeated last point, turned so that its area has the sign of `sign`.
fn wound<P: IntoPoint>(points: impl IntoIterator<Item = P>, sign: f64) -> Vec<Point> {
    let mut ring: Vec<Point> = points.into_iter().map(P::into_point).collect();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let area: f64 = ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum();
    // A ring with a bad point keeps its order, so that the error can give the point's index.
    if area * sign < 0.0 && ring.iter().all(|point| point.is_usable()) {
        ring[1..].reverse();
    }
    ring
}

/// How many chords keep an arc of `sweep` radians within `tolerance` of them, never fewer than
/// four a turn. A chord over the angle a lies at most r·a²/8 inside its arc.
pub(crate) fn chords_for(sweep: f64, radius: f64, tolerance: f64) -> f64 {
    (sweep / (8.0 * tolerance / radius).sqrt().min(PI / 2.0)).ceil().max(1.0)
}

fn quarter_points(radius: f64, tolerance: f64) -> Result<usize, BadValue> {
    let count = chords_for(PI / 2.0, radius, tolerance);
    if tolerance > 0.0 && tolerance <= MAX_COORDINATE && count <= (MAX_CURVE_POINTS / 4) as f64 {
        return Ok(count as usize);
    }
    Err(BadValue::new("tolerance", tolerance, "finite, and above 2e-9 times the radius"))
}
