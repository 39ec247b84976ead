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

/// A direction in which a solid's edge leaves the eye, and whether the solid lies on its left.
#[derive(Clone, Copy, Debug)]
struct Spoke {
    direction: Point,
    opens_solid: bool,
    owner: OccluderId,
}

/// The faces that look toward one eye, nearest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Facing {
    seen: Vec<Seen>,
    spokes: Vec<Spoke>,
    tolerance: f64,
}

impl Facing {
    /// Takes faces with a lower bound of their distance, in the order of that bound.
    pub fn set(&mut self, faces: &[(f64, Face)], eye: Point, tolerance: f64) {
        self.seen.clear();
        self.spokes.clear();
        self.tolerance = tolerance;
        for &(nearest, face) in faces {
            let face = Face { from: face.from - eye, to: face.to - eye, ..face };
            if nearest > tolerance || face.distance_to(Point::ZERO) > tolerance {
                self.seen
                    .extend((face.to.cross(face.from) > 0.0).then_some(Seen { face, nearest }));
            } else if face.is_solid {
                let spokes = [(face.to, true), (face.from, false)]
                    .into_iter()
                    .filter(|(end, _)| end.length() > tolerance);
                self.spokes.extend(spokes.map(|(direction, opens_solid)| Spoke {
                    direction,
                    opens_solid,
                    owner: face.owner,
                }));
            }
        }
    }

    /// The edges, from the eye.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let spokes = self.spokes.iter().map(|spoke| [spoke.direction; 2]);
        self.seen.iter().map(|seen| [seen.face.from, seen.face.to]).chain(spokes)
    }

    /// The first face that stops a ray. The order only says when to stop looking: a long face
    /// that comes close to the tile may still be hit behind a short one that is listed later.
    pub fn cast(&self, direction: Point, range: f64) -> Option<RayHit> {
        if let Some(owner) = self.solid_toward(direction) {
            return Some(RayHit { distance: 0.0, normal: None, owner });
        }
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

    /// The solid that the eye touches and `direction` points into.
    fn solid_toward(&self, direction: Point) -> Option<OccluderId> {
        let turn =
            |spoke: &Spoke| spoke.direction.angle_to(direction).rem_euclid(std::f64::consts::TAU);
        let is_latest = |spoke: &&Spoke| {
            self.spokes.iter().all(|other| other.owner != spoke.owner || turn(other) >= turn(spoke))
        };
        self.spokes
            .iter()
            .filter(|spoke| spoke.opens_solid)
            .find(is_latest)
            .map(|spoke| spoke.owner)
    }
}
