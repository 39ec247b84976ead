//! The walls within a light's range, seen or not.

use std::hash::{BuildHasher, Hasher};

use crate::scene::Effect;
use crate::{Error, Eye, Point, Scene};

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// Measured from the light.
    pub ends: [Point; 2],
    /// What it does to light that comes from its left, and from its right.
    pub effects: [Effect; 2],
}

impl Wall {
    /// Whether it stops light that travels along `direction`.
    #[inline]
    pub fn stops(&self, direction: Point) -> bool {
        let is_from_right = (self.ends[1] - self.ends[0]).cross(direction) > 0.0;
        self.effects[usize::from(is_from_right)] == Effect::Blocks
    }

    /// Whether it comes within `distance` of `point`.
    #[inline]
    pub fn is_near(&self, point: Point, distance: f64) -> bool {
        self.squared_distance(point) <= distance * distance
    }

    #[inline]
    pub fn squared_distance(&self, point: Point) -> f64 {
        let [a, b] = self.ends.map(|end| end - point);
        let along = b - a;
        let is_beside = (a.dot(along) < 0.0) & (b.dot(along) > 0.0);
        let to_line = a.cross(b) * a.cross(b) / along.dot(along);
        if is_beside { to_line } else { a.dot(a).min(b.dot(b)) }
    }
}

/// Refills `walls` with those in the eye's range, and returns a fingerprint of them.
pub(super) fn gather(
    scene: &Scene,
    eye: &Eye,
    center: Point,
    walls: &mut Vec<Wall>,
) -> Result<u64, Error> {
    walls.clear();
    let (range, mut fingerprint) = (eye.range.unwrap_or(f64::INFINITY), 0_u64);
    scene.for_each_wall_in_reach(eye, |ends, effects| {
        let wall = Wall { ends: ends.map(|end| end - center), effects };
        if ends[0] != ends[1] && wall.is_near(Point::ZERO, range) {
            let mut hasher = foldhash::quality::FixedState::default().build_hasher();
            ends.iter()
                .flat_map(|end| [end.x, end.y])
                .for_each(|it| hasher.write_u64(it.to_bits()));
            hasher.write(&effects.map(|effect| effect as u8));
            // A sum does not depend on the order, which an edit far away may change.
            fingerprint = fingerprint.wrapping_add(hasher.finish());
            walls.push(wall);
        }
    })?;
    Ok(fingerprint)
}
