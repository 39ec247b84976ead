//! Whether one point sees another.

use super::eye::Eye;
use super::query::{Query, Stance};
use super::slope;
use super::trace::{Course, Trace};
use crate::base::{BadValue, Error, IntoPoint, Point};
use crate::geometry::{GridPoint, NudgedRay, Segment};
use crate::scene::Scene;

impl Scene {
    /// Whether the eye sees the target: it is within the eye's range and cone, and the line between
    /// them, nudged by a hair to one side or the other, clears every wall. Contact at the two ends
    /// does not count. The line runs from the eye's height to its target height, and is level by default.
    ///
    /// # Errors
    /// A bad number, or an eye that ignores a removed occluder.
    #[inline]
    pub fn sees(&self, eye: impl Into<Eye>, target: impl IntoPoint) -> Result<bool, Error> {
        let eye = eye.into();
        self.sees_point(&eye, target.into_point(), eye.aim())
    }

    /// As [`Self::sees`], along the line from the eye's height to a target at `height`.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn sees_at_height(
        &self,
        eye: impl Into<Eye>,
        target: impl IntoPoint,
        height: f64,
    ) -> Result<bool, Error> {
        BadValue::check_length("the target's height", height)?;
        self.sees_point(&eye.into(), target.into_point(), height)
    }

    /// Whether an eye is inside a solid, off every floor or outside the bounds.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn is_solid(&self, eye: impl Into<Eye>) -> Result<bool, Error> {
        let eye = eye.into();
        Ok(Query::new(self, &eye, &[eye.position])?.stand(eye.position, eye.mount()).is_err())
    }

    pub(super) fn sees_point(&self, eye: &Eye, target: Point, height: f64) -> Result<bool, Error> {
        BadValue::check_point("the target", target)?;
        let mut query = Query::new(self, eye, &[eye.position, target])?;
        query.filter.target = Some(&target);
        if !(eye.may_see(target) && eye.may_see(eye.position)) {
            return Ok(false);
        }
        let Some(grid_point) = query.stage.layout.place(target) else { return Ok(false) };
        // The higher end stands a hair lower, where its line runs: on a floating solid's underside
        // it looks down as an eye on a solid's edge looks out.
        let [own, other] = [(eye.height, height), (height, eye.height)]
            .map(|(end, far_end)| if end > far_end { end.next_down() } else { end });
        let Ok(stance) = query.at_height(own).stand(eye.position, eye.mount()) else {
            return Ok(false);
        };
        let line = Line { end: grid_point - stance.at, is_straddling: false };
        if !eye.reaches(line.end.to_point(), query.stage.layout.grid.scale) {
            return Ok(false);
        }
        Ok(match line.follow(&query, eye, stance, height) {
            Outcome::Clear => true,
            Outcome::Blocked => false,
            // Place the target as an eye would be placed, so that sight is mutual.
            Outcome::Touching => query.at_height(other).stand(target, None).is_ok_and(|end| {
                let line = Line { end: end.at - stance.at, is_straddling: end.sees_both_sides() };
                line.follow(&query, eye, stance, height) == Outcome::Clear
            }),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Clear,
    Blocked,
    /// Blocked by a wall on which the target may stand.
    Touching,
}

/// A level line to a point.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// From the eye.
    pub end: GridPoint,
    is_straddling: bool,
}

impl Course for Line {
    #[inline]
    fn ends_before(&self, edge: Segment) -> bool {
        edge.side(self.end) >= 0
    }

    #[inline]
    fn length(&self) -> f64 {
        1.0
    }

    #[inline]
    fn straddling_end(&self) -> Option<GridPoint> {
        self.is_straddling.then_some(self.end)
    }
}

impl Line {
    #[inline]
    fn follow(self, query: &Query, eye: &Eye, stance: Stance, height: f64) -> Outcome {
        if height == eye.height {
            either_nudge(query, eye, stance, self.end, &self)
        } else {
            slope::follow(query, eye, stance, self, height)
        }
    }
}

/// Tries the line to `end` nudged left and, only where that could differ, nudged right.
#[inline]
pub(super) fn either_nudge(
    query: &Query,
    eye: &Eye,
    stance: Stance,
    end: GridPoint,
    course: &impl Course,
) -> Outcome {
    let (cone, mut outcome) = (eye.admitted(), Outcome::Blocked);
    if end == GridPoint::ZERO {
        return if cone.is_shut() { outcome } else { Outcome::Clear };
    }
    for leans_right in [false, true] {
        let ray = NudgedRay { along: end, leans_right };
        if !cone.admits(ray) {
            continue;
        }
        let is_under_its_lid = |end| query.runs_under_lid(stance.at, ray, stance.at + end);
        if !query.can_start(stance, ray) && !course.straddling_end().is_some_and(is_under_its_lid) {
            outcome = Outcome::Touching;
            continue;
        }
        let trace = Trace::run(query, stance, ray, course);
        let Some(stop) = trace.crossings.stop else { return Outcome::Clear };
        if query.may_be_on(stop.wall, end) {
            outcome = Outcome::Touching;
        }
        if !trace.has_grazed {
            break;
        }
    }
    outcome
}
