//! What a view ends on, wedge by wedge.

use super::boundary::part_in_circle;
use super::ends::hit;
use super::region::{Region, Stop};
use crate::base::{OccluderId, Point};

impl Region {
    /// Visits the stretches that end a view which has a range, counter-clockwise and measured from the
    /// eye. Each comes with the whole wall that it is a part of, unless it is the range or the bounds.
    #[inline]
    pub(crate) fn for_each_sighting(&self, mut visit: impl FnMut([Point; 2], Option<[Point; 2]>)) {
        let (range, unit) = (self.range_in_units(), 1.0 / self.grid.scale);
        let at_range = |ray: Point| ray * (range * unit / ray.length());
        for (wedge, next) in self.wedges.iter().zip(self.wedges.iter().cycle().skip(1)) {
            let (Stop { wall, owner }, rays) = (wedge.end, [wedge.ray, next.ray]);
            if wedge.end.is_dark() {
                continue;
            }
            let ends = (owner != OccluderId::OPEN).then(|| rays.map(|ray| hit(wall, ray)));
            let Some((ends, [from, to])) =
                ends.and_then(|it| Some((it, part_in_circle(it, range)?)))
            else {
                visit(rays.map(|ray| at_range(ray.to_point())), None);
                continue;
            };
            for beyond in [[ends[0], from], [to, ends[1]]].into_iter().filter(|it| it[0] != it[1]) {
                visit(beyond.map(at_range), None);
            }
            let whole = [wall.from, wall.to].map(|end| self.grid.to_world(end.to_point()));
            visit([from * unit, to * unit], (owner != OccluderId::BOUNDS).then_some(whole));
        }
    }

    /// The share of a stretch of wall that is seen. Its very ends may be in the next room, and do not count.
    #[inline]
    pub(crate) fn share_seen(&self, ends: [Point; 2]) -> f32 {
        let [a, b] = ends.map(|end| self.grid.to_units(end));
        let share = if self.is_empty() { 0.0 } else { self.length_seen([a, b]) / (b - a).length() };
        ((share - 0.5) * 1.01 + 0.5).clamp(0.0, 1.0) as f32
    }
}
