//! Casts a scan's rays, and more between neighbours that disagree.
//!
//! ```text
//!   a      x         Hits a and b lie on one collider at much the same depth, yet a line between
//!   +------+         them cuts off the corner x. So two hits agree only if they lie on one flat
//!    \     |         surface: each on the other's tangent or, without normals, in line with a
//!     \    + b       third. Both halves of a gap are judged again, so a corner that pokes in
//!      \  /          between a hit and a miss is found as well as the end of the wall.
//!      eye
//! ```

use super::aim::Aim;
use super::caster::{Caster, RayHit};
use super::ray_scan::{MAX_RAYS, Ray, RayPurpose};
use crate::base::{BadValue, OccluderId, Point, Rect};

/// The answer to one ray.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub direction: Point,
    /// The range, for a miss.
    pub distance: f64,
    normal: Option<Point>,
    /// `OPEN` for a miss.
    pub owner: OccluderId,
    /// Whether it is where two surfaces meet, and so may name either.
    pub is_corner: bool,
    /// Whether it still disagrees with the next, after all the halving that is allowed.
    pub is_unresolved: bool,
}

impl Sample {
    /// Where it ends, from the eye.
    #[inline]
    pub fn offset(&self) -> Point {
        self.direction * self.distance
    }

    #[inline]
    pub fn is_hit(&self) -> bool {
        self.owner != OccluderId::OPEN
    }

    /// Whether the gap to the next is no wider than that beside a corner.
    #[inline]
    pub fn is_beside(&self, next: &Self, hair: f64) -> bool {
        self.direction.cross(next.direction) <= 1.5 * hair
    }
}

pub(super) struct Sampler<'a> {
    pub caster: &'a mut dyn Caster,
    pub from: Point,
    pub range: f64,
    pub bounds: Option<Rect>,
    pub depth: u32,
    pub hair: f64,
    pub tolerance: f64,
    /// Counter-clockwise.
    pub samples: &'a mut Vec<Sample>,
    pub cast: &'a mut Vec<Ray>,
}

impl Sampler<'_> {
    pub fn run(mut self, aims: &[Aim], is_full_turn: bool) -> Result<(), BadValue> {
        self.samples.clear();
        let first = self.sample(aims[0].direction, aims[0].purpose)?;
        self.samples.push(first);
        let (mut before, mut last, limit) = (None, first, aims.len() + MAX_RAYS as usize);
        for (index, aim) in aims.iter().enumerate().skip(1) {
            let is_first_again = is_full_turn && index + 1 == aims.len();
            let next =
                if is_first_again { first } else { self.sample(aim.direction, aim.purpose)? };
            if self.depth > 0 {
                self.refine(before.as_ref(), &last, &next, self.depth, limit)?;
            }
            self.samples.push(next);
            (before, last) = (Some(last), next);
        }
        Ok(())
    }

    fn sample(&mut self, direction: Point, purpose: RayPurpose) -> Result<Sample, BadValue> {
        let end = self.end(direction);
        let hit = self.caster.cast(self.from, direction, end.distance);
        if let Some(RayHit { distance, .. }) = hit {
            BadValue::check(distance >= 0.0, "the distance of a hit", distance, "0 or more")?;
        }
        let RayHit { distance, normal, owner } =
            hit.filter(|hit| hit.distance < end.distance).unwrap_or(end);
        let sample = Sample {
            direction,
            distance,
            normal,
            owner,
            is_corner: purpose == RayPurpose::Corner,
            is_unresolved: false,
        };
        self.cast.push(Ray { end: self.from + sample.offset(), is_hit: sample.is_hit(), purpose });
        Ok(sample)
    }

    /// Where a ray ends if it meets no collider.
    #[inline]
    fn end(&self, direction: Point) -> RayHit {
        let mut end = RayHit { distance: self.range, normal: None, owner: OccluderId::OPEN };
        if let Some(Rect { min, max }) = self.bounds {
            for axis in [Point::new(1.0, 0.0), Point::new(0.0, 1.0)] {
                let rate = direction.dot(axis);
                let distance =
                    ((if rate > 0.0 { max } else { min } - self.from).dot(axis) / rate).abs();
                if distance < end.distance {
                    end = RayHit { distance, normal: Some(axis), owner: OccluderId::BOUNDS };
                }
            }
        }
        end
    }

    /// Adds the samples that belong between `a` and `b`. `third` is a neighbour of the two.
    fn refine(
        &mut self,
        third: Option<&Sample>,
        a: &Sample,
        b: &Sample,
        depth: u32,
        limit: usize,
    ) -> Result<(), BadValue> {
        if a.is_beside(b, self.hair) || self.agree(third, a, b) || self.cast.len() >= limit {
            return Ok(());
        }
        // Tried first because it mostly saves the halving, and last to make the corner exact.
        if (depth == self.depth || depth == 0)
            && let Some(corner) = self.corner(a, b)?
        {
            self.samples.push(corner);
        } else if depth > 0 {
            let sum = a.direction + b.direction;
            let middle = self.sample(sum / sum.length(), RayPurpose::Bisecting)?;
            self.refine(Some(b), a, &middle, depth - 1, limit)?;
            self.samples.push(middle);
            self.refine(Some(a), &middle, b, depth - 1, limit)?;
        } else if let Some(a) = self.samples.last_mut() {
            a.is_unresolved = true;
        }
        Ok(())
    }

    #[inline]
    fn agree(&self, third: Option<&Sample>, a: &Sample, b: &Sample) -> bool {
        if a.owner != b.owner || !a.is_hit() || a.distance.max(b.distance) == 0.0 {
            return a.owner == b.owner;
        }
        let (step, slack) = (b.offset() - a.offset(), self.tolerance * a.distance.min(b.distance));
        if let (Some(m), Some(n)) = (a.normal, b.normal) {
            return m.dot(step).abs().max(n.dot(step).abs()) <= slack;
        }
        // A third hit right beside one of the two is in line with them whatever lies between.
        third.filter(|third| third.is_hit()).is_some_and(|third| {
            let sides = [step, third.offset() - a.offset(), third.offset() - b.offset()];
            let shortest = sides.map(Point::length).into_iter().fold(f64::INFINITY, f64::min);
            sides[0].cross(sides[1]).abs() < slack * shortest
        })
    }

    /// The hit where the tangents at `a` and `b` meet, if a ray finds one there.
    fn corner(&mut self, a: &Sample, b: &Sample) -> Result<Option<Sample>, BadValue> {
        let (Some(m), Some(n)) = (a.normal, b.normal) else { return Ok(None) };
        let at = a.offset() + m.left() * (n.dot(b.offset() - a.offset()) / m.cross(n));
        let distance = at.length();
        if !(distance < self.range && a.direction.cross(at) > 0.0 && at.cross(b.direction) > 0.0) {
            return Ok(None);
        }
        let sample = self.sample(at / distance, RayPurpose::Corner)?;
        let is_there =
            sample.is_hit() && (sample.distance - distance).abs() <= self.tolerance * distance;
        Ok(is_there.then_some(sample))
    }
}
