use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use lightmesh::{Alpha, BadValue, Point, Rules, Shape, Tracer};

use super::pictures::{Art, Card};
use crate::Occluder2d;
use crate::world::report;

/// Gives its entity an [`Occluder2d`] in the shape of its sprite's opaque pixels. It follows the
/// sprite's frame, flips, size and anchor, and each frame of an animation is traced once.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Sprite)]
pub struct SpriteOccluder {
    /// The least alpha that blocks, from 1. The default is 128.
    pub threshold: u8,
    /// How many pixels the outline may stray from the pixels' edges. The default is 1.
    pub tolerance: f32,
    /// What it blocks. By default it blocks everything, and the sprite itself is lit.
    pub rules: Rules,
}

impl Default for SpriteOccluder {
    fn default() -> Self {
        Self { threshold: 128, tolerance: 1.0, rules: Rules { lit: true, ..default() } }
    }
}

/// The texture, the frame, the threshold and the bits of the tolerance.
type Key = (u64, [u32; 4], u8, u32);

pub(crate) fn trace(
    mut commands: Commands,
    mut art: Art,
    mut removed: RemovedComponents<SpriteOccluder>,
    sprites: Query<(Entity, Ref<SpriteOccluder>, Ref<Sprite>, Ref<Anchor>, Option<&Occluder2d>)>,
    mut shapes: Local<HashMap<Key, Option<Shape>>>,
) {
    for entity in removed.read().filter(|&entity| !sprites.contains(entity)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_remove::<Occluder2d>();
        }
    }
    if art.is_new() {
        shapes.clear();
    }
    for (entity, settings, sprite, anchor, old) in &sprites {
        if !(art.is_new() || settings.is_changed() || sprite.is_changed() || anchor.is_changed()) {
            continue;
        }
        let new = art.card(&sprite, &anchor).and_then(|card| {
            let key =
                (card.texture.id(), card.frame, settings.threshold, settings.tolerance.to_bits());
            let shape =
                shapes.entry(key).or_insert_with(|| report(entity, outline(&card, &settings)));
            let per_pixel = [2, 3].map(|side| 1.0 / f64::from(card.frame[side]));
            let placement = lightmesh::Transform::IDENTITY.scaled(per_pixel).then(card.placement);
            Some(Occluder2d {
                placement,
                rules: settings.rules,
                ..Occluder2d::solid(shape.clone()?)
            })
        });
        match new {
            new if new.as_ref() == old => {}
            Some(new) => _ = commands.entity(entity).try_insert(new),
            None => _ = commands.entity(entity).try_remove::<Occluder2d>(),
        }
    }
}

/// In pixels from the top left of the frame.
fn outline(card: &Card, settings: &SpriteOccluder) -> Result<Shape, BadValue> {
    let ([width, height], [left, top, across, down]) = (card.texture.size(), card.frame);
    let alpha = Alpha::from_rgba(width, height, card.texture.pixels().as_flattened())?;
    let tracer = Tracer {
        threshold: settings.threshold,
        tolerance: settings.tolerance.into(),
        pivot: Point::ZERO,
        y_down: true,
        ..default()
    };
    tracer.trace(alpha.frame([left, top], [across, down])?)
}
