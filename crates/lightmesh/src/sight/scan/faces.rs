//! The sides of edges that stop sight, and rays against a list of them.

use crate::{OccluderId, Point};

use super::RayHit;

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
        self.tolerance = tolerance;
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
    pub fn cast(&self, direction: Point, range: f64) -> Option<RayHit> {
        let (mut best, mut terrain) = ((range, None), (f64::INFINITY, None));
        for Seen { face, nearest } in &self.seen {
            if *nearest > best.0 {
                break;
            }
            // Faces that share an end compute the same number for it, so no ray slips between.
            let (left, right) = (direction.cross(face.from), direction.cross(face.to));
            if (left >= 0.0) & (right <= 0.0) & (left > right) {
                let mut hit = (face.to.cross(face.from) / (left - right), Some(face));
                if face.is_terrain {
                    if (hit.0 - terrain.0).abs() <= self.tolerance {
                        continue;
                    }
                    if hit.0 < terrain.0 {
                        std::mem::swap(&mut hit, &mut terrain);
                    }
                }
                if hit.0 < best.0 {
                    best = hit;
                }
            }
        }
        let (distance, Face { from, to, owner, .. }) = (best.0, *best.1?);
        Some(RayHit { distance, normal: None, owner }.with_normal((to - from).left()))
    }
}
