//! The sides of edges that stop sight, and rays against a list of them.

use super::bearings::Bearings;
use super::caster::RayHit;
use crate::base::{OccluderId, Point};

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
    /// Whether it takes two to stop a ray.
    pub is_terrain: bool,
    /// Whether solid matter lies behind it.
    pub is_solid: bool,
}

impl Face {
    pub fn distance_to(&self, point: Point) -> f64 {
        let (along, offset) = (self.to - self.from, point - self.from);
        (along * (along.dot(offset) / along.dot(along)).clamp(0.0, 1.0) - offset).length()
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
        let (best, terrain) = ((range, None), (f64::INFINITY, None));
        let mut shot = Shot { direction, tolerance, best, terrain };
        if bearings.is_built() {
            bearings.search(direction, range, |index| {
                shot.meet(&seen[index].face);
                shot.best.0
            });
        } else {
            let mut tried = 0;
            while let Some(next) = seen.get(tried).filter(|next| next.nearest <= shot.best.0) {
                shot.meet(&next.face);
                tried += 1;
            }
            *wasted += tried.saturating_sub(SEARCH_COST);
            if *wasted > SORT_COST * seen.len() {
                bearings.build(seen.len(), |index| &seen[index].face);
            }
        }
        let (distance, Face { from, to, owner, .. }) = (shot.best.0, *shot.best.1?);
        Some(RayHit { distance, normal: None, owner }.with_normal((to - from).left()))
    }
}

/// A ray, with the nearest face so far that stops it and the nearest terrain, by distance.
struct Shot<'a> {
    direction: Point,
    tolerance: f64,
    best: (f64, Option<&'a Face>),
    terrain: (f64, Option<&'a Face>),
}

impl<'a> Shot<'a> {
    #[inline]
    fn meet(&mut self, face: &'a Face) {
        // Faces that share an end compute the same number for it, so no ray slips between.
        let (left, right) = (self.direction.cross(face.from), self.direction.cross(face.to));
        if (left >= 0.0) & (right <= 0.0) & (left > right) {
            let mut hit = (face.to.cross(face.from) / (left - right), Some(face));
            if face.is_terrain {
                if (hit.0 - self.terrain.0).abs() <= self.tolerance {
                    return;
                }
                if hit.0 < self.terrain.0 {
                    std::mem::swap(&mut hit, &mut self.terrain);
                }
            }
            if hit.0 < self.best.0 {
                self.best = hit;
            }
        }
    }
}
