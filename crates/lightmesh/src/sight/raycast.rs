//! What a ray hits.

use super::ends::hit;
use super::eye::Eye;
use super::query::{Query, Stance};
use super::trace::{Course, Trace};
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point, Rect};
use crate::geometry::{GridPoint, NudgedRay, Segment};
use crate::scene::Scene;

/// Where a ray was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The place.
    pub point: Point,
    /// The unit normal of the wall, on the side that the ray came from.
    pub normal: Point,
    /// How far the ray went.
    pub distance: f64,
    /// What it hit. `None` for the bounds, and for a ray that is stopped where it starts.
    pub occluder: Option<OccluderId>,
}

/// A line that runs `length` times as far as `along`.
struct Ranged {
    along: GridPoint,
    length: f64,
}

impl Course for Ranged {
    #[inline]
    fn ends_before(&self, edge: Segment) -> bool {
        self.length < f64::INFINITY
            && edge.from.cross(edge.to) as f64 > self.length * self.along.cross(edge.along()) as f64
    }

    #[inline]
    fn length(&self) -> f64 {
        self.length
    }
}

impl Scene {
    /// The first thing within the eye's range that stops a ray along `direction`, by the rules of
    /// [`Self::sees`]: a ray that grazes a corner goes on. The eye's cone plays no part.
    ///
    /// A ray that starts into a solid, or outside the bounds, is stopped at distance 0.
    ///
    /// # Errors
    /// A bad number, a direction of no length, or an eye that ignores a removed occluder.
    #[inline]
    pub fn raycast(
        &self,
        eye: impl Into<Eye>,
        direction: impl IntoPoint,
    ) -> Result<Option<Hit>, Error> {
        let (eye, direction) = (eye.into(), direction.into_point());
        match eye.clip {
            None => self.cast(&eye, direction),
            Some(clip) => Ok(clipped(self.cast(&eye, direction)?, &eye, clip, direction)),
        }
    }

    fn cast(&self, eye: &Eye, direction: Point) -> Result<Option<Hit>, Error> {
        BadValue::check_direction("the direction", direction)?;
        let query = Query::new(self, eye, &[eye.position])?;
        let (grid, along) = (query.stage.layout.grid, GridPoint::ray(direction));
        let length = |range: f64| range * grid.scale / along.to_point().length();
        let course = Ranged { along, length: eye.range.map_or(f64::INFINITY, length) };
        let stance = query.stand(eye.position, eye.mount()).ok();
        let Some((stance, trace)) =
            stance.and_then(|it| Some((it, farthest(&query, it, &course)?)))
        else {
            let normal = -along.to_point() / along.to_point().length();
            return Ok(Some(Hit { point: eye.position, normal, distance: 0.0, occluder: None }));
        };
        Ok(trace.crossings.stop.map(|stop| {
            let (offset, face) = (hit(stop.wall, along), stop.wall.along().to_point());
            Hit {
                point: grid.centered_on(stance.at).to_world(offset),
                normal: face.left() / face.length(),
                distance: offset.length() / grid.scale,
                occluder: (stop.owner.index < OccluderId::BOUNDS.index).then_some(stop.owner),
            }
        }))
    }
}

/// The hit or, if it comes first and is in range, where the ray leaves the clip rectangle.
#[cold]
fn clipped(hit: Option<Hit>, eye: &Eye, clip: Rect, direction: Point) -> Option<Hit> {
    let (from, along) = (eye.position, direction / direction.magnitude());
    let along = along / along.length();
    let normals = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(IntoPoint::into_point);
    let sides = normals.into_iter().zip([clip.min, clip.max, clip.min, clip.max]);
    let ahead = sides.filter(|(normal, _)| normal.dot(along) < 0.0);
    let exits =
        ahead.map(|(normal, corner)| (normal.dot(corner - from) / normal.dot(along), normal));
    let (distance, normal) =
        if clip.contains(from) { exits.min_by(|a, b| a.0.total_cmp(&b.0))? } else { (0.0, -along) };
    let limit = hit.map(|hit| hit.distance).or(eye.range).unwrap_or(f64::INFINITY);
    if distance < limit {
        Some(Hit { point: from + along * distance, normal, distance, occluder: None })
    } else {
        hit
    }
}

/// The nudge that gets farther, if either can start.
#[inline]
fn farthest(query: &Query, stance: Stance, course: &Ranged) -> Option<Trace> {
    let mut best: Option<Trace> = None;
    for leans_right in [false, true] {
        let ray = NudgedRay { along: course.along, leans_right };
        if !query.can_start(stance, ray) {
            continue;
        }
        let trace = Trace::run(query, stance, ray, course);
        let Some(stop) = trace.crossings.stop.filter(|_| trace.has_grazed) else {
            return Some(trace);
        };
        let old = best.as_ref().and_then(|best| best.crossings.stop);
        if old.is_none_or(|old| stop.wall.compare_depths(old.wall, ray.along).is_gt()) {
            best = Some(trace);
        }
    }
    best
}
