//! Chooses the directions of a scan's first rays.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::ray_scan::{RayPurpose, RayScan};
use crate::base::Point;
use crate::sight::part_in_circle;

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// Grows with the angle from the cone's right side.
    order: f64,
    pub direction: Point,
    pub purpose: RayPurpose,
}

/// The directions across one cone.
#[derive(Clone, Debug, Default)]
pub(super) struct Aims {
    pub list: Vec<Aim>,
    /// The cone's right side, and the order of its left side.
    start: Point,
    end: f64,
    hair: Point,
}

impl Aims {
    /// Starts with even rays, at most a quarter turn apart. A full turn ends on its first again.
    pub fn spread(&mut self, scan: &RayScan, facing: f64, fov: Option<f64>) {
        let (width, start) = fov.map_or((TAU, facing), |fov| (fov, facing - fov / 2.0));
        let gaps =
            scan.rays.saturating_sub(fov.is_some().into()).max((width / FRAC_PI_2).ceil() as u32);
        let turn = Point::from_angle(width / f64::from(gaps));
        (self.start, self.hair) = (Point::from_angle(start), Point::from_angle(scan.hair));
        let last = fov.map_or(self.start, |fov| Point::from_angle(facing + fov / 2.0));
        self.end = fov.map_or(4.0, |_| self.order(last));
        self.list.clear();
        let (mut direction, purpose) = (self.start, RayPurpose::Even);
        for index in 0..gaps {
            let order = if index == 0 { 0.0 } else { self.order(direction) };
            self.list.push(Aim { order, direction, purpose });
            direction = direction.turned(turn);
        }
        self.list.push(Aim { order: self.end, direction: last, purpose });
    }

    /// Adds a ray along `offset`, and one a hair to either side.
    #[inline]
    pub fn add_corner(&mut self, offset: Point) {
        let direction = offset / offset.length();
        let back = Point::new(self.hair.x, -self.hair.y);
        for (direction, purpose) in [
            (direction.turned(back), RayPurpose::Beside),
            (direction, RayPurpose::Corner),
            (direction.turned(self.hair), RayPurpose::Beside),
        ] {
            // A corner at the eye, or one that is not a number, fails both tests.
            let order = self.order(direction);
            if order > 0.0 && order < self.end {
                self.list.push(Aim { order, direction, purpose });
            }
        }
    }

    /// Puts the rays in order, and drops those that repeat the one before.
    pub fn sort(&mut self) {
        self.list.sort_unstable_by_key(|aim| aim.order.to_bits());
        let (Some(last), least) = (self.list.pop(), self.hair.y / 4.0) else { return };
        self.list.dedup_by(|next, aim| aim.direction.cross(next.direction) < least);
        self.list.push(last);
    }

    #[inline]
    fn order(&self, direction: Point) -> f64 {
        bearing(Point::new(self.start.dot(direction), self.start.cross(direction)))
    }
}

/// From 0 to 4 round the turn from +x, without an arc tangent.
#[inline]
pub(super) fn bearing(Point { x, y }: Point) -> f64 {
    let share = x / (x.abs() + y.abs());
    if y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

/// Visits the ends of the part of an edge that is in range, which stand in for its corners.
#[inline]
pub(super) fn corners_in_range(
    edge: [Point; 2],
    from: Point,
    range: f64,
    visit: &mut dyn FnMut(Point),
) {
    let ends = part_in_circle(edge.map(|end| end - from), range);
    ends.into_iter().flatten().for_each(|end| visit(from + end));
}
