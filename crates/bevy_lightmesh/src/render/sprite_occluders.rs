use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use lightmesh::{Alpha, BadValue, Point, Rules, Shape, Tracer};

use super::pictures::{AnySprite, Art, Card};
use crate::Occluder2d;
use crate::world::report;

/// Gives its entity an [`Occluder2d`] in the shape of its sprite's opaque pixels. It follows the
/// sprite's frame, flips, size and anchor, and each frame of an animation is traced once.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Heart)]
pub struct SpriteOccluder {
    /// The least alpha that blocks, from 1. The default is 128.
    pub threshold: u8,
    /// How many pixels the outline may stray from the pixels' edges. The default is 1.
    pub tolerance: f32,
    /// What it blocks. By default it blocks everything, and the sprite itself is lit.
    pub rules: Rules,
    /// Whether it is lit as one thing, so that no part of it shades another. That is the default; turn it
    /// off for a sprite of a whole wall or level.
    pub upright: bool,
}

/// A place well inside a sprite's occluder, as shares of its frame.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Heart(pub Vec2);

impl Default for SpriteOccluder {
    fn default() -> Self {
        Self {
            threshold: 128,
            tolerance: 1.0,
            rules: Rules { lit: true, ..default() },
            upright: true,
        }
    }
}

/// The texture, the frame, the threshold and the bits of the tolerance.
type Key = (u64, [u32; 4], u8, u32);

pub(crate) fn trace(
    mut commands: Commands,
    mut art: Art,
    mut removed: RemovedComponents<SpriteOccluder>,
    mut sprites: Query<(Entity, Ref<SpriteOccluder>, AnySprite, Option<&Occluder2d>, &mut Heart)>,
    mut shapes: Local<HashMap<Key, (Option<Shape>, Heart)>>,
) {
    for entity in removed.read().filter(|&entity| !sprites.contains(entity)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_remove::<Occluder2d>();
        }
    }
    if art.is_new() {
        shapes.clear();
    }
    for (entity, settings, sprite, old, mut old_heart) in &mut sprites {
        if !(art.is_new() || settings.is_changed() || sprite.is_changed()) {
            continue;
        }
        let new = art.card(&sprite).and_then(|card| {
            let key =
                (card.texture.id(), card.frame, settings.threshold, settings.tolerance.to_bits());
            let (shape, heart) = shapes.entry(key).or_insert_with(|| {
                (report(entity, outline(&card, &settings)), heart(&card, settings.threshold))
            });
            old_heart.set_if_neq(*heart);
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

/// Of a lattice of pixels, the one from which the longest opaque cross reaches.
fn heart(card: &Card, threshold: u8) -> Heart {
    let ([left, top, width, height], stride) = (card.frame, card.texture.size()[0]);
    let size = UVec2::new(width, height).as_ivec2();
    let is_opaque = |at: IVec2| {
        let pixel = || {
            card.texture.pixels().get(((top + at.y as u32) * stride + left + at.x as u32) as usize)
        };
        at.min_element() >= 0
            && at.cmplt(size).all()
            && pixel().is_some_and(|it| it[3] >= threshold)
    };
    let reach = |&at: &IVec2| {
        let is_whole = |&arm: &i32| {
            [IVec2::X, IVec2::Y]
                .iter()
                .all(|&it| is_opaque(at + it * arm) && is_opaque(at - it * arm))
        };
        (0..).take_while(is_whole).count()
    };
    let best = (0..32 * 32).map(|it| IVec2::new(it % 32, it / 32) * size / 32).max_by_key(reach);
    Heart((best.unwrap_or_default().as_vec2() + 0.5) / size.as_vec2())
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
