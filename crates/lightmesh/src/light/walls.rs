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
        let [a, b] = self.ends.map(|end| end - point);
        let (along, limit) = (b - a, distance * distance);
        if a.dot(along) < 0.0 && b.dot(along) > 0.0 {
            return a.cross(b) * a.cross(b) <= limit * along.dot(along);
        }
        a.dot(a).min(b.dot(b)) <= limit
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
    for_each_wall(scene, eye, |ends, effects| {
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

fn for_each_wall(
    scene: &Scene,
    eye: &Eye,
    mut visit: impl FnMut([Point; 2], [Effect; 2]),
) -> Result<(), Error> {
    for (id, occluder) in scene.occluders() {
        let mut effects = eye.filter().effects(id.index, occluder);
        if occluder.transform.flips() {
            effects.reverse();
        }
        if effects != [Effect::Passes; 2] {
            occluder.edges().for_each(|ends| visit(ends, effects));
        }
    }
    if let Some(corners) = scene.bounds().map(crate::Rect::corners) {
        (0..4).for_each(|k| visit([corners[k], corners[(k + 1) % 4]], [Effect::Blocks; 2]));
    }
    Ok(())
}
