//! One entry of `sprites`.

use std::fmt::Display;

use lightmesh::internals::Unit;
use lightmesh::{Alpha, BadValue, Occluder, Point, Shape, Sprite, SpriteShadow, Tracer};
use serde::{Deserialize, Serialize};

use super::pictures::{Album, Names};
use super::record::Keys;
use super::schema::forms;
use super::spelling::{Pass, Spelling, Walk};
use crate::error::Fault;

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected \"none\", \"turned\", \"round_foot\", \"pinned\", {\"pinned\": thickness}, {\"drop\": height}, {\"blob\": [x, y]} or {\"outline\": height}"
)]
pub(super) enum Shadow {
    Named(Named),
    Sized(Sized),
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Named {
    None,
    Turned,
    RoundFoot,
    Pinned,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sized {
    Pinned(f64),
    Drop(f64),
    Blob([f64; 2]),
    Outline(f64),
}

forms! {
    Shadow: {"oneOf": [
        {"enum": ["none", "turned", "round_foot", "pinned"]},
        {
            "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
            "properties": {
                "pinned": f64::schema(Unit::Share),
                "drop": f64::schema(Unit::Length),
                "blob": <[f64; 2]>::schema(Unit::Length),
                "outline": f64::schema(Unit::Length),
            },
        },
    ]},
}

impl Spelling for SpriteShadow {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        let Some(shadow) = walk.key("shadow", || Some(Shadow::of(*self))) else { return };
        if let Shadow::Sized(Sized::Outline(height)) = shadow {
            walk.pass.outline(height);
        }
        *self = shadow.build();
    }
}

impl Spelling for [bool; 2] {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        for (key, flip) in ["flip_x", "flip_y"].into_iter().zip(self) {
            *flip = walk.key(key, || flip.then_some(true)).unwrap_or(*flip);
        }
    }
}

impl Keys<Sprite> {
    /// Adds the sprite, and the solid that its outline makes.
    pub(super) fn add(
        mut self: Box<Self>,
        album: &mut Album,
        item: impl Display,
    ) -> Result<(), Fault> {
        let fault = |cause: String| Fault::at(&item, cause);
        self.check_complete().map_err(fault)?;
        let (name, height) = (self.aside.picture("image"), self.aside.outline);
        // An outline is a wall, which must not go missing.
        let texture = match height.and(name) {
            Some(name) => Some(album.get(name)?),
            None => album.optional(name),
        };
        let Some(texture) = texture else { return Ok(()) };
        let [has_frame, has_size] = ["frame", "size"].map(|field| self.count(field) > 0);
        self.aside.pictures.retain(|&(key, _)| key != "image");
        let mut sprite = self.with_pictures(album);
        if !has_frame {
            sprite.frame = [0, 0, texture.size()[0], texture.size()[1]];
        }
        if !has_size {
            sprite.size = [sprite.frame[2], sprite.frame[3]].map(f64::from);
        }
        sprite.texture = texture;
        sprite.upright |= height.is_some();
        sprite.check().map_err(|cause| fault(cause.to_string()))?;
        let reader = &mut *album.reader;
        if let Some(height) = height {
            let solid = Occluder::solid(outline(&sprite).map_err(|it| fault(it.to_string()))?);
            let placement = sprite.placement(reader.level().y_down);
            reader.add(solid.placed(placement).height(height), &item)?;
        }
        reader.level().sprites.push(sprite);
        Ok(())
    }

    pub(super) fn of_sprite(sprite: &Sprite, names: &mut Names) -> Box<Self> {
        let default = Sprite::new(sprite.texture.clone(), sprite.position, sprite.size);
        Self::against(sprite, &default).naming_pictures(names)
    }
}

/// The outline of the sprite's frame, in its pixels.
fn outline(sprite: &Sprite) -> Result<Shape, BadValue> {
    let ([width, height], [x, y, across, down]) = (sprite.texture.size(), sprite.frame);
    let alpha = Alpha::from_rgba(width, height, sprite.texture.pixels().as_flattened())?;
    let tracer = Tracer { pivot: Point::ZERO, y_down: true, ..Tracer::default() };
    tracer.trace(alpha.frame([x, y], [across, down])?)
}

impl Shadow {
    fn build(self) -> SpriteShadow {
        match self {
            Self::Named(Named::None) | Self::Sized(Sized::Outline(_)) => SpriteShadow::None,
            Self::Named(Named::Turned) => SpriteShadow::Turned,
            Self::Named(Named::RoundFoot) => SpriteShadow::RoundFoot,
            Self::Named(Named::Pinned) => SpriteShadow::PINNED,
            Self::Sized(Sized::Pinned(thickness)) => SpriteShadow::Pinned { thickness },
            Self::Sized(Sized::Drop(height)) => SpriteShadow::Drop { height },
            Self::Sized(Sized::Blob(radii)) => SpriteShadow::Blob { radii },
        }
    }

    fn of(shadow: SpriteShadow) -> Self {
        match shadow {
            SpriteShadow::None => Self::Named(Named::None),
            SpriteShadow::Turned => Self::Named(Named::Turned),
            SpriteShadow::RoundFoot => Self::Named(Named::RoundFoot),
            SpriteShadow::Pinned { thickness } => Self::Sized(Sized::Pinned(thickness)),
            SpriteShadow::Drop { height } => Self::Sized(Sized::Drop(height)),
            SpriteShadow::Blob { radii } => Self::Sized(Sized::Blob(radii)),
        }
    }
}
