//! The sides of edges that stop sight, and rays against a list of them.

use super::bearings::Bearings;
use super::caster::RayHit;
use crate::base::{OccluderId, Point};
use crate::scene::{Crossings, Effect};

/// Trying this many faces costs about as much as a search by bearing.
const SEARCH_COST: usize = 48;
/// Sorting a face by its bearing costs about this many tries.
const SORT_COST: usize = 32;

/// One side of an edge. It stops eyes on its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub from: Point,
    pub to: Point,
    pub owner: OccluderId,
    pub effect: Effect,
    /// Whether solid matter lies behind it.
    pub is_solid: bool,
}

impl Face {
    pub fn distance_to(&self, point: Point) -> f64 {
        point.squared_distance_to([self.from, self.to]).sqrt()
    }
}

/// A face as one eye has it.
#[derive(Clone, Copy, Debug)]
struct Seen {
    /// Its ends are measured from the eye.
    face: Face,
    /// No point of it is nearer than this, nor of any later one.
    nearest: f64,
}

/// The faces that look toward one eye, nearest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Facing {
    seen: Vec<Seen>,
    tolerance: f64,
    /// Built once rays have `wasted` as many tries as that costs.
    bearings: Bearings,
    wasted: usize,
}

impl Facing {
    /// Takes faces with a lower bound of their distance, in the order of that bound.
    pub fn set(
        &mut self,
        faces: &[(f64, Face)],
        eye: Point,
        tolerance: f64,
        sees_both_sides: bool,
    ) {
        self.seen.clear();
        self.bearings.clear();
        (self.tolerance, self.wasted) = (tolerance, 0);
        for &(nearest, face) in faces {
            let face = Face { from: face.from - eye, to: face.to - eye, ..face };
            let is_straddled = sees_both_sides
                && nearest <= tolerance
                && face.distance_to(Point::ZERO) <= tolerance;
            if face.to.cross(face.from) > 0.0 && (face.is_solid || !is_straddled) {
                self.seen.push(Seen { face, nearest });
            }
        }
    }

    /// The first face that stops a ray. The order only says when to stop looking: a long face
    /// that comes close to the tile may still be hit behind a short one that is listed later.
    pub fn cast(&mut self, direction: Point, range: f64) -> Option<RayHit> {
        let Self { ref seen, tolerance, ref mut bearings, ref mut wasted } = *self;
        let mut shot = Shot { direction, tolerance, range, crossings: Crossings::default() };
        if bearings.is_built() {
            bearings.search(direction, range, |index| {
                shot.meet(&seen[index].face);
                shot.reach()
            });
        } else {
            let mut tried = 0;
            while let Some(next) = seen.get(tried).filter(|next| next.nearest <= shot.reach()) {
                shot.meet(&next.face);
                tried += 1;
            }
            *wasted += tried.saturating_sub(SEARCH_COST);
            if *wasted > SORT_COST * seen.len() {
                bearings.build(seen.len(), |index| &seen[index].face);
            }
        }
        let (distance, &Face { from, to, owner, .. }) = shot.crossings.stop?;
        Some(RayHit { distance, normal: None, owner }.with_normal((to - from).left()))
    }
}

/// A ray, and the faces that it has crossed, each after its distance.
struct Shot<'a> {
    direction: Point,
    tolerance: f64,
    range: f64,
    crossings: Crossings<(f64, &'a Face)>,
}

impl<'a> Shot<'a> {
    #[inline]
    fn reach(&self) -> f64 {
        self.crossings.stop.map_or(self.range, |stop| stop.0)
    }
    #[inline]
    fn meet(&mut self, face: &'a Face) {
        // Faces that share an end compute the same number for it, so no ray slips between.
        let (left, right) = (self.direction.cross(face.from), self.direction.cross(face.to));
        if (left >= 0.0) & (right <= 0.0) & (left > right) {
            let (hit, tolerance) =
                ((face.to.cross(face.from) / (left - right), face), self.tolerance);
            if hit.0 < self.range {
                self.crossings.meet(
                    face.effect,
                    hit,
                    |a, b| a.0 < b.0,
                    |a, b| (a.0 - b.0).abs() <= tolerance,
                );
            }
        }
    }
}
