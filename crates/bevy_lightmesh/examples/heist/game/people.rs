//! What the thief and the guards share: they stand up, throw shadows, and stride.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_lightmesh::prelude::*;

use super::level::depth;

pub const EYE_HEIGHT: f32 = 34.0;
pub const RADIUS: f64 = 8.0;
const STRIDE: f32 = 14.0;

#[derive(Component)]
pub struct Person {
    poses: [Sprite; 2],
    walked: f32,
}

pub fn person(poses: [Sprite; 2], at: Vec2) -> impl Bundle {
    (
        (poses[0].clone(), Anchor::BOTTOM_CENTER, Transform::from_translation(depth(at))),
        (Person { poses, walked: 0.0 }, SpriteShadow2d::default(), Emissive(0.12)),
    )
}

impl Person {
    /// Puts the body at `to`, and gives the picture of its next pose.
    pub fn step(&mut self, transform: &mut Transform, to: Vec2) -> &Sprite {
        let length = to.distance(transform.translation.xy());
        self.walked = if length > 0.0 { self.walked + length } else { 0.0 };
        transform.translation = depth(to);
        &self.poses[(self.walked / STRIDE).ceil() as usize % 2]
    }
}

/// Shows a pose, turned toward the side that `way` points to.
pub fn show(sprite: &mut Mut<Sprite>, pose: &Sprite, way: Vec2) {
    let flip_x = if way.x.abs() > 0.1 { way.x < 0.0 } else { sprite.flip_x };
    if (&sprite.image, sprite.flip_x) != (&pose.image, flip_x) {
        **sprite = Sprite { flip_x, ..pose.clone() };
    }
}
