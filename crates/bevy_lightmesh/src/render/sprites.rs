//! The sprites that the engine must know of: those that cast shadows, stand upright or have maps.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use lightmesh::SpriteShadow;

use super::pictures::{AnySprite, Art, Card, Contents};
use super::sprite_occluders::{Heart, SpriteOccluder};
use crate::touched::Touched;
use crate::world::{LightWorld, report};

/// Makes its entity's sprite cast its own picture as a shadow, from the sun and from every light.
/// Unless that is a drop shadow, the sprite stands upright, and is lit and seen where its root is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct SpriteShadow2d {
    /// The kind of shadow. The default is pinned to the sprite's base.
    pub kind: SpriteShadow,
    /// Where the sprite stands on the ground, from (0, 0) at the top left of its frame to (1, 1)
    /// at the bottom right. The default is (0.5, 1).
    pub root: Vec2,
    /// How much light it stops, from 0 to 1, the default.
    pub opacity: f32,
    /// Whether a sprite with a drop shadow darkens while its root is in shade, as it does by default.
    pub takes_shade: bool,
}

/// More pictures for its entity's sprite, each laid out as its image is.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct SpriteMaps {
    /// A normal map. Red points right and green up the picture.
    pub normals: Option<Handle<Image>>,
    /// The colours that it gives off whatever light falls on it.
    pub emissive: Option<Handle<Image>>,
    /// What those colours are multiplied by. The default is 1.
    pub emission: f32,
}

impl Default for SpriteMaps {
    fn default() -> Self {
        Self { normals: None, emissive: None, emission: 1.0 }
    }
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

/// The entity of each of the lighting's sprites.
#[derive(Resource, Default)]
pub(crate) struct SpriteOwners(pub Vec<Entity>);

type Redrawn =
    Or<(Changed<Sprite>, Changed<SpriteMesh>, Changed<Anchor>, Changed<InheritedVisibility>)>;

pub(crate) fn follow(
    mut world: ResMut<LightWorld>,
    mut art: Art,
    mut owners: ResMut<SpriteOwners>,
    mut touched: (
        Touched<SpriteShadow2d, Redrawn>,
        Touched<SpriteMaps, Redrawn>,
        Touched<SpriteOccluder, Redrawn>,
    ),
    sprites: Query<(
        Entity,
        AnyOf<(&SpriteShadow2d, &SpriteMaps, (&SpriteOccluder, &Heart))>,
        (AnySprite, &GlobalTransform),
        &InheritedVisibility,
    )>,
) {
    if !(touched.0.any() | touched.1.any() | touched.2.any() || art.is_new() && !sprites.is_empty())
    {
        return;
    }
    let shown = sprites.iter().filter(|(.., visibility)| visibility.get());
    let placed = shown.filter_map(|(entity, (shadow, maps, occluder), (sprite, transform), _)| {
        let heart = occluder.filter(|(it, _)| it.upright && it.rules.lit).map(|(_, heart)| heart.0);
        let plain = SpriteShadow2d::new(SpriteShadow::None);
        let plain = heart.or(maps.map(|_| plain.root)).map(|root| SpriteShadow2d { root, ..plain });
        let mut sprite = shadow.copied().or(plain)?.placed(art.card(&sprite)?, transform);
        sprite.upright = heart.is_some() && shadow.is_none();
        if let Some(SpriteMaps { normals, emissive, emission }) = maps {
            sprite.normals = normals.as_ref().and_then(|it| art.texture(it, Contents::Normals));
            sprite.emissive = emissive.as_ref().and_then(|it| art.texture(it, Contents::Colors));
            sprite.emission = *emission;
        }
        report(entity, sprite.check()).map(|()| (entity, sprite))
    });
    let (entities, placed): (Vec<_>, Vec<_>) = placed.unzip();
    owners.0 = entities;
    report("the sprites", world.lighting_mut().sun_mut().set_sprites(placed));
}
