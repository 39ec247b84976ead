use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use lightmesh_wgpu::Glow;

use super::pictures::{AnySprite, Art, Card, drawn};
use crate::world::flatten;

/// Shows its entity's sprite in its own colours, whatever light falls on it. Fog still hides it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Unlit;

/// Makes its entity's sprite glow: this much of its own colour is added to its lit colour. It
/// lights nothing else; add a [`Light2d`](crate::Light2d) for that.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone)]
pub struct Emissive(pub f32);

const UNIT_SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

#[derive(SystemParam)]
pub(crate) struct Glows<'w, 's> {
    art: Art<'w>,
    glowing: Query<'w, 's, (), Or<(With<Unlit>, With<Emissive>)>>,
    sprites:
        Query<'w, 's, (AnySprite, &'static GlobalTransform, Has<Unlit>, Option<&'static Emissive>)>,
}

impl Glows<'_, '_> {
    /// The visible sprites that glow, and those that cover them, from back to front.
    pub fn among(&mut self, visible: &VisibleEntities) -> Vec<Glow> {
        if self.glowing.is_empty() {
            return Vec::new();
        }
        let mut sprites: Vec<_> = self.sprites.iter_many(drawn(visible)).collect();
        let depth = |transform: &GlobalTransform| transform.translation().z;
        let glows = sprites.iter().filter(|(.., unlit, emissive)| *unlit || emissive.is_some());
        let lowest = glows.map(|(_, it, ..)| depth(it)).fold(f32::INFINITY, f32::min);
        sprites.retain(|(_, it, ..)| depth(it) >= lowest);
        sprites.sort_by(|a, b| depth(a.1).total_cmp(&depth(b.1)));
        let (mut glows, mut boxes) = (Vec::new(), Vec::<Rect>::new());
        for (sprite, transform, unlit, emissive) in sprites {
            let Some(placement) = self.art.placement(&sprite) else { continue };
            let corners = UNIT_SQUARE.map(|it| placement.then(flatten(transform)).apply(it));
            let bounds = corners.iter().fold(Rect::EMPTY, |all, &it| all.union_point(it.into()));
            if unlit || emissive.is_some() {
                boxes.push(bounds);
            } else if boxes.iter().all(|glow| glow.intersect(bounds).is_empty()) {
                continue;
            }
            let Some(Card { texture, frame, .. }) = self.art.card(&sprite) else { continue };
            let [left, top, width, height] = frame.map(|pixels| pixels as f32);
            let [across, down] = texture.size().map(|pixels| pixels as f32);
            glows.push(Glow {
                corners,
                texture,
                uv: [left / across, top / down, (left + width) / across, (top + height) / down],
                opacity: sprite.get().color.alpha().clamp(0.0, 1.0),
                unlit,
                emission: emissive.map_or(0.0, |emissive| emissive.0.max(0.0)),
            });
        }
        glows
    }
}
