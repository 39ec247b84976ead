//! How much of a shape is in view, by integrating round the eye.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::boundary::{Edge, EdgeKind, part_in_circle};
use super::region::Region;
use crate::base::{BadValue, IntoPoint, OccluderId, Point};
use crate::geometry::{Convex, GridPoint, Shape};

impl Region {
    /// The share of a shape that is in view, from 0 to 1: of its area, or of its length if it is an
    /// open path or has no area. It is computed, not sampled.
    ///
    /// # Errors
    /// The shape has a bad number.
    pub fn visible_fraction(&self, shape: &Shape) -> Result<f64, BadValue> {
        shape.check()?;
        if self.is_empty() {
            return Ok(0.0);
        }
        let edges = || shape.paths().flat_map(|ring| ring.edges(|point| self.grid.to_units(point)));
        let first = shape.points().first().map_or(Point::ZERO, |&point| self.grid.to_units(point));
        let area: f64 = edges().map(|[a, b]| (a - first).cross(b - first)).sum();
        let length: f64 = edges().map(|[a, b]| (b - a).length()).sum();
        let has_area = shape.is_closed() && area.abs() > length;
        let share = if self.is_cut && has_area {
            let rings = shape
                .rings()
                .map(|ring| Convex(ring.iter().map(|&it| self.grid.to_units(it)).collect()));
            rings.map(|ring| self.doubled_area_in_spans(&ring)).sum::<f64>() / area
        } else if self.is_cut && length > 0.0 {
            edges().map(|edge| self.length_in_spans(edge)).sum::<f64>() / length
        } else if has_area {
            edges().map(|edge| self.doubled_area_before(edge)).sum::<f64>() / area
        } else if length > 0.0 {
            edges().map(|edge| self.length_seen(edge)).sum::<f64>() / length
        } else {
            shape.points().first().is_some_and(|&point| self.contains(point)).into()
        };
        Ok(share.clamp(0.0, 1.0))
    }

    /// The share of a true disc that is in view, from 0 to 1.
    ///
    /// # Errors
    /// A bad number.
    pub fn visible_fraction_of_circle(
        &self,
        center: impl IntoPoint,
        radius: f64,
    ) -> Result<f64, BadValue> {
        BadValue::check_point("the centre", center.into_point())?;
        BadValue::check_length("the radius", radius)?;
        let (middle, radius) = (self.grid.to_units(center.into_point()), radius * self.grid.scale);
        if radius < 1.0 {
            return Ok(self.contains(center).into());
        }
        let mut doubled = 0.0;
        self.for_each_edge(|Edge { from, to, kind }| {
            doubled += match kind {
                EdgeKind::Arc { sweep } => arc_in_disc(from, sweep, middle, radius),
                _ => triangle_in_disc([from - middle, to - middle], radius),
            };
        });
        Ok((doubled / (TAU * radius * radius)).clamp(0.0, 1.0))
    }

    /// Clipping keeps the signed area of any ring, convex or not.
    fn doubled_area_in_spans(&self, ring: &Convex) -> f64 {
        let parts = self
            .spans
            .iter()
            .map(|span| Self::sides_of(span, 0.0).fold(ring.clone(), |it, side| it.clipped(side)));
        let in_range = |edge| triangle_in_disc(edge, self.range_in_units());
        parts.map(|part| part.edges().filter(|[a, b]| a != b).map(in_range).sum::<f64>()).sum()
    }

    fn length_in_spans(&self, edge: [Point; 2]) -> f64 {
        let parts = self.spans.iter().filter_map(|span| {
            let part = Self::sides_of(span, self.tolerance.into())
                .try_fold(edge, |it, side| side.clip(it))?;
            part_in_circle(part, self.range_in_units())
        });
        parts.map(|[from, to]| (to - from).length()).sum()
    }

    /// Cuts an edge that is not seen edge-on wherever what ends the view changes, or meets it.
    /// Visits each part counter-clockwise, with the end of the view in front of it, if it is hidden.
    fn for_each_part(
        &self,
        [from, to]: [Point; 2],
        mut visit: impl FnMut([Point; 2], Option<[Point; 2]>),
    ) {
        let first = super::ring::find(&self.wedges, GridPoint::ray(from));
        let wedges = || self.wedges[first..].iter().chain(self.wedges.iter().cycle());
        let mut start = from;
        for (wedge, next) in wedges().zip(wedges().skip(1)) {
            let left = next.ray.to_point();
            let (before, after) = (from.cross(left), left.cross(to));
            let is_last = after <= 0.0;
            let end = if is_last {
                to
            } else {
                from + (to - from) * (before / (before + after)).max(0.0)
            };
            let [a, b] = [wedge.end.wall.from, wedge.end.wall.to].map(GridPoint::to_point);
            let lead = |point: Point| match wedge.end.owner {
                OccluderId::OPEN => 1.0,
                owner if !owner.is_wall() => -1.0,
                // What lies along a wall, within the contact tolerance, is seen.
                _ => (b - a).cross(point - a) + f64::from(self.tolerance) * (b - a).length(),
            };
            let shadow = |point: Point| match wedge.end.owner.is_wall() {
                true => point * (a.cross(b) / point.cross(b - a)).clamp(0.0, 1.0),
                false => Point::ZERO,
            };
            let mut part =
                |ends: [Point; 2], lead: f64| visit(ends, (lead < 0.0).then(|| ends.map(shadow)));
            let leads = [lead(start), lead(end)];
            if leads[0] * leads[1] < 0.0 {
                let crossing = start + (end - start) * (leads[0] / (leads[0] - leads[1]));
                part([start, crossing], leads[0]);
                part([crossing, end], leads[1]);
            } else {
                part([start, end], leads[0] + leads[1]);
            }
            if is_last {
                return;
            }
            start = end;
        }
    }

    /// Twice the signed area in view of the triangle from the eye to `edge`.
    fn doubled_area_before(&self, [a, b]: [Point; 2]) -> f64 {
        let (turn, mut doubled) = (a.cross(b), 0.0);
        if turn != 0.0 {
            self.for_each_part(if turn > 0.0 { [a, b] } else { [b, a] }, |part, cover| {
                doubled += triangle_in_disc(cover.unwrap_or(part), self.range_in_units());
            });
        }
        doubled * turn.signum()
    }

    pub(super) fn length_seen(&self, [a, b]: [Point; 2]) -> f64 {
        let (turn, mut length) = (a.cross(b), 0.0);
        if turn == 0.0 {
            let seen = |end: Point| match end == Point::ZERO {
                true => 0.0,
                false => end.length().min(self.units_along(GridPoint::ray(end))),
            };
            return if a.dot(b) < 0.0 { seen(a) + seen(b) } else { (seen(a) - seen(b)).abs() };
        }
        self.for_each_part(if turn > 0.0 { [a, b] } else { [b, a] }, |part, cover| {
            let in_range = part_in_circle(part, self.range_in_units()).filter(|_| cover.is_none());
            length += in_range.map_or(0.0, |[from, to]| (to - from).length());
        });
        length
    }
}

/// Twice the signed area that the triangle from zero to `edge` shares with a disc round zero.
fn triangle_in_disc(edge @ [from, to]: [Point; 2], radius: f64) -> f64 {
    let sector = |a: Point, b: Point| if a == b { 0.0 } else { a.angle_to(b) * radius * radius };
    match part_in_circle(edge, radius) {
        Some([a, b]) => sector(from, a) + a.cross(b) + sector(b, to),
        None => sector(from, to),
    }
}

/// As [`triangle_in_disc`], for an arc round zero and a disc round `center`.
fn arc_in_disc(start: Point, sweep: f64, center: Point, radius: f64) -> f64 {
    let (range, distance) = (start.length(), center.length());
    let cosine = (range * range + distance * distance - radius * radius) / (2.0 * range * distance);
    let (toward, spread) = (start.angle_to(center), libm::acos(cosine));
    // Between two cuts the arc is all inside the disc or all outside, and short.
    let crossings = [toward - spread, toward + spread].map(|angle| angle.rem_euclid(TAU));
    let mut cuts = [0.0, FRAC_PI_2, PI, PI + FRAC_PI_2, TAU, crossings[0], crossings[1]]
        .map(|cut| cut.min(sweep));
    cuts.sort_unstable_by(f64::total_cmp);
    let point = |angle: f64| start.turned(Point::from_angle(angle)) - center;
    let part = |cut: &[f64]| {
        let (from, to, angle) = (point(cut[0]), point(cut[1]), cut[1] - cut[0]);
        if point(cut[0] + angle / 2.0).length() <= radius {
            return from.cross(to) + range * range * (angle - libm::sin(angle));
        }
        // From inside its circle, an arc turns counter-clockwise, maybe by more than half a turn.
        let turn = from.angle_to(to);
        radius * radius * if distance < range && turn < -1e-6 { turn + TAU } else { turn }
    };
    cuts.windows(2).map(part).sum()
}
