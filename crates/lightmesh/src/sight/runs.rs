//! The points that an eye sees, as runs: its region is filled into their rows, so that only those
//! at its edge are asked about one by one.

use std::ops::Range;

use super::eye::Eye;
use super::region::Region;
use crate::base::{Error, OccluderId, Point};
use crate::geometry::PointRows;
use crate::scene::Scene;

/// The chords of an arc lie this share of the range inside it.
const CHORD_ERROR: f64 = 1.0 / 2000.0;

/// Space that is kept from eye to eye.
#[derive(Default)]
pub(crate) struct RunFinder {
    pub(super) region: Region,
    outline: Vec<Point>,
    /// Where an edge meets a row: the first point that is near it, shifted up by 32 bits; the end of
    /// those points, shifted by 1; and whether it crosses the row's lowest y.
    meetings: Vec<u64>,
}

impl RunFinder {
    /// Visits in order the runs of the points that the eye [sees](Scene::sees). Runs may abut. The
    /// eye must be level, and needs a range, a clip rectangle or the scene's bounds. About `near` points are in its range.
    pub fn for_each_run(
        &mut self,
        scene: &Scene,
        eye: &Eye,
        (points, near): (&PointRows, usize),
        mut visit: impl FnMut(Range<usize>),
    ) -> Result<(), Error> {
        let mut coarse = Eye::from(eye);
        coarse.arc_tolerance = eye.range.map(|range| range * CHORD_ERROR);
        scene.fill_region(&coarse, &mut self.region)?;
        // Between two points on one solid, only a line knows.
        let is_trusted = !self.region.is_empty()
            && self.region.wedges.iter().all(|wedge| wedge.end.owner != OccluderId::SOLID);
        self.meetings.clear();
        // Among thin posts an outline is so ragged that to ask about each point is quicker.
        let is_met = is_trusted
            && 2 * self.region.wedges.len() < near
            && self.meet(points, 1.01 * coarse.arc_tolerance.unwrap_or(0.0), near);
        if !is_met && (is_trusted || !scene.is_solid(eye)? || scene.is_on_wall(eye)?) {
            self.meetings.clear();
            self.meetings.extend(points.near(eye.reach()).map(|run| meeting(run, false)));
        }
        let (mut done, mut is_inside) = (0, false);
        for &meeting in &self.meetings {
            let (start, end) = ((meeting >> 32) as usize, (meeting as u32 >> 1) as usize);
            if is_inside && done < start {
                visit(done..start);
            }
            for index in start.max(done)..end {
                let point = points.point(index);
                let is_seen =
                    match is_trusted.then(|| self.region.contains_clearly(point)).flatten() {
                        Some(is_seen) => is_seen,
                        None => scene.sees_point(eye, point, eye.height)?,
                    };
                if is_seen {
                    visit(index..index + 1);
                }
            }
            (done, is_inside) = (done.max(end), is_inside ^ (meeting & 1 == 1));
        }
        Ok(())
    }

    /// Finds where the region's outline comes near the points, in their order, unless it does so
    /// more than `most` times.
    fn meet(&mut self, points: &PointRows, chord_error: f64, most: usize) -> bool {
        let Self { region, outline, meetings } = self;
        region.outline_into(outline);
        // A point within twice the tolerance of a wall may be on it, and all is rounded to the grid.
        let margin = chord_error + f64::from(4 * region.tolerance + 4) / region.grid.scale;
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [low, high] = if a.y <= b.y { [a, b] } else { [b, a] };
            let is_level = high.y - low.y <= margin;
            let slope = if is_level { 0.0 } else { (high.x - low.x) / (high.y - low.y) };
            let x_at = |y: f64| low.x + (y.max(low.y).min(high.y) - low.y) * slope;
            for row in points.between(low.y - margin, high.y + margin) {
                let from = x_at(row.low - margin);
                let to = if is_level { high.x } else { x_at(row.high + margin) };
                let near = points.few(row, from.min(to) - margin, from.max(to) + margin);
                meetings.push(meeting(near, (low.y <= row.low) != (high.y <= row.low)));
            }
            if meetings.len() > most {
                return false;
            }
        }
        meetings.sort_unstable();
        true
    }
}

#[inline]
fn meeting(near: Range<usize>, crosses: bool) -> u64 {
    (near.start as u64) << 32 | (near.end as u64) << 1 | u64::from(crosses)
}
