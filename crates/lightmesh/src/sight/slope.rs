//! Lines of sight that rise or fall.

use super::eye::Eye;
use super::line::{Line, Outcome, either_nudge};
use super::query::{Query, Stance};
use super::trace::Course;
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::Stage;

struct Slope {
    ground: Line,
    eye: GridPoint,
    heights: [f64; 2],
}

/// Follows the line that runs above `ground` from the eye's height to `height`.
pub(super) fn follow(
    query: &Query,
    eye: &Eye,
    stance: Stance,
    ground: Line,
    height: f64,
) -> Outcome {
    let slope = Slope { ground, eye: stance.at, heights: [eye.height, height] };
    // A roof over both ends has no wall that the line crosses.
    let is_roofed = |ray: NudgedRay| {
        let pierces = |index| slope.is_inside(query, ray, None, index);
        let is_live = |index| query.stage.live(query.occluders, index).is_some();
        // Over a solid's edge or corner, only some lines start above it.
        let holds_ray =
            |triangle, edge: Segment, _| ray.crosses(edge.seen_from(stance.at)).then_some(triangle);
        let own = || query.stage.mesh.around(stance.at, stance.triangle, holds_ray);
        let triangle = if stance.is_inside_triangle() { None } else { own() };
        let mut is_roofed = query
            .stage
            .rooms
            .is_in(triangle.unwrap_or(stance.triangle), |index| is_live(index) && pierces(index));
        let movers = &query.stage.movers;
        movers.for_each_in(GridBox::at(stance.at), |run| {
            is_roofed |= run.spans_occluder() && pierces(run.id.index)
        });
        is_roofed
    };
    if is_roofed(NudgedRay::left_of(ground.end)) && is_roofed(NudgedRay::right_of(ground.end)) {
        return Outcome::Blocked;
    }
    let own = if eye.height > height { eye.height.next_down() } else { eye.height };
    either_nudge(&query.at_height(own), eye, stance, ground.end, &slope)
}

impl Course for Slope {
    fn ends_before(&self, edge: Segment) -> bool {
        self.ground.ends_before(edge)
    }

    fn length(&self) -> f64 {
        self.ground.length()
    }

    fn straddling_end(&self) -> Option<GridPoint> {
        self.ground.straddling_end()
    }

    fn query_at<'a>(&self, query: &Query<'a>, wall: Segment) -> Query<'a> {
        let (before, after) =
            (wall.side(GridPoint::ZERO) as f64, -wall.side(self.ground.end) as f64);
        query.at_height((self.heights[0] * after + self.heights[1] * before) / (before + after))
    }

    fn pierces(&self, query: &Query, ray: NudgedRay, wall: Segment, index: u32) -> bool {
        self.is_inside(query, ray, Some(wall), index)
    }
}

impl Slope {
    /// While the line is between the solid's base and top it crosses none of its walls, or they
    /// would stop it. So one point of that stretch tells whether it is inside. A lit solid may be
    /// entered, so there it is the last point, and it counts only if it is before a `wall` of it.
    fn is_inside(&self, query: &Query, ray: NudgedRay, wall: Option<Segment>, index: u32) -> bool {
        let Some(occluder) = query.occluders.at(index) else { return false };
        let [start, end] = self.heights;
        let low = start.min(end).max(occluder.rules.base);
        let high = start.max(end).min(occluder.rules.height);
        let middle = (low + high) / 2.0;
        if low >= high || !query.at_height(middle).filter.is_solid(index, occluder) {
            return false;
        }
        let along = ray.along.to_point();
        // Rounding must not carry the point across a wall that the line runs along.
        let aside =
            along.left() * (if ray.leans_right { -2.0 } else { 2.0 } / along.length().max(1.0));
        let last = if start > end { low } else { high };
        let height = if occluder.rules.lit { last + (middle - last) * 1e-6 } else { middle };
        let offset = GridPoint::nearest(along * ((height - start) / (end - start)) + aside);
        if occluder.rules.lit && wall.is_none_or(|wall| wall.side(offset) < 0) {
            return false;
        }
        let point = self.eye + offset;
        let Stage { mesh, rooms, movers, .. } = query.stage;
        match movers.spanning(index) {
            Some(run) => occluder.shape().encloses(movers.winding(
                run,
                point,
                NudgedRay::left_of(GridPoint::AXES[0]),
            )),
            None => rooms.is_in(mesh.locate(point), |solid| solid == index),
        }
    }
}
