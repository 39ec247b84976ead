use bevy::prelude::*;
use bevy::sprite::Anchor;
use lightmesh::SpriteShadow;

use super::pictures::{Art, Card};
use crate::touched::Touched;
use crate::world::{LightWorld, report};

/// Makes its entity's sprite cast its own picture as a shadow in the [`Sun2d`](crate::Sun2d).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Sprite)]
pub struct SpriteShadow2d {
    /// The kind of shadow. The default is pinned to the sprite's base.
    pub kind: SpriteShadow,
    /// Where the sprite stands on the ground, from (0, 0) at the top left of its frame to (1, 1)
    /// at the bottom right. The default is (0.5, 1).
    pub root: Vec2,
    /// How much sunlight it stops, from 0 to 1, the default.
    pub opacity: f32,
    /// Whether the sprite darkens while its root stands in shade, as it does by default.
    pub takes_shade: bool,
}

impl Default for SpriteShadow2d {
    fn default() -> Self {
        Self::new(SpriteShadow::PINNED)
    }
}

impl SpriteShadow2d {
    /// A shadow of this kind.
    pub fn new(kind: SpriteShadow) -> Self {
        Self { kind, root: Vec2::new(0.5, 1.0), opacity: 1.0, takes_shade: true }
    }

    fn placed(&self, card: Card, transform: &GlobalTransform) -> lightmesh::Sprite {
        let map = card.to_world(transform);
        // Any map without shear is a turn after at most a flip from left to right.
        let up = -map.y_axis;
        lightmesh::Sprite {
            frame: card.frame,
            root: self.root.as_dvec2().into(),
            angle: (-up.x).atan2(up.y),
            flip: [map.x_axis.cross(up) < 0.0, false],
            layer: (transform.translation().z * 1000.0) as i32,
            shadow: self.kind,
            shadow_opacity: self.opacity,
            takes_shade: self.takes_shade,
            ..lightmesh::Sprite::new(
                card.texture,
                map.apply(self.root),
                [map.x_axis.length(), up.length()],
            )
        }
    }
}

pub(crate) fn follow(
    mut world: ResMut<LightWorld>,
    mut art: Art,
    mut touched: Touched<
        SpriteShadow2d,
        Or<(Changed<Sprite>, Changed<Anchor>, Changed<InheritedVisibility>)>,
    >,
    sprites: Query<(
        Entity,
        &SpriteShadow2d,
        &Sprite,
        &Anchor,
        &GlobalTransform,
        &InheritedVisibility,
    )>,
) {
    if touched.any() || (art.is_new() && !sprites.is_empty()) {
        let shown = sprites.iter().filter(|(.., visibility)| visibility.get());
        let placed = shown.filter_map(|(entity, shadow, sprite, anchor, transform, _)| {
            let sprite = shadow.placed(art.card(sprite, anchor)?, transform);
            report(entity, sprite.check()).map(|()| sprite)
        });
        report("SpriteShadow2d", world.lighting_mut().sun_mut().set_sprites(placed));
    }
}
