//! One entry of `sprites`.

use std::fmt::Display;

use lightmesh::{Alpha, BadValue, Occluder, Point, Shape, Sprite, SpriteShadow, Tracer};
use serde::{Deserialize, Serialize};

use super::pictures::{Album, Names};
use super::values::{Paint, degrees, keys, required, unless};
use crate::error::Fault;

keys! {
    pub(super) struct SpriteKeys {
        image: String,
        at: [f64; 2],
        size: [f64; 2],
        frame: [u32; 4],
        root: [f64; 2],
        angle: f64,
        flip_x: bool,
        flip_y: bool,
        tint: Paint,
        layer: i32,
        shadow: Shadow,
        shadow_opacity: f32,
        takes_shade: bool,
    }
}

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

impl SpriteKeys {
    /// Adds the sprite, and the solid that its outline makes.
    pub fn add(&self, album: &mut Album, item: impl Display) -> Result<(), Fault> {
        let fault = |cause: String| Fault::at(&item, cause);
        let name = required(self.image.as_ref(), "image").map_err(fault)?;
        let position = required(self.at, "at").map_err(fault)?;
        let height = match self.shadow {
            Some(Shadow::Sized(Sized::Outline(height))) => Some(height),
            _ => None,
        };
        // An outline is a wall, which must not go missing.
        let texture =
            if height.is_some() { Some(album.get(name)?) } else { album.optional(Some(name))? };
        let Some(texture) = texture else { return Ok(()) };
        let default = Sprite::new(texture, position, Point::ZERO);
        let frame = self.frame.unwrap_or(default.frame);
        let sprite = Sprite {
            frame,
            size: self.size.unwrap_or([frame[2], frame[3]].map(f64::from)),
            root: self.root.unwrap_or(default.root),
            angle: self.angle.map_or(default.angle, f64::to_radians),
            flip: [self.flip_x, self.flip_y].map(|flip| flip == Some(true)),
            tint: self.tint.map_or(default.tint, |paint| paint.0),
            layer: self.layer.unwrap_or(default.layer),
            shadow: self.shadow.map_or(default.shadow, Shadow::build),
            shadow_opacity: self.shadow_opacity.unwrap_or(default.shadow_opacity),
            takes_shade: self.takes_shade == Some(true),
            ..default
        };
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

    pub fn of(sprite: &Sprite, names: &mut Names) -> Self {
        let default = Sprite::new(sprite.texture.clone(), sprite.position, sprite.size);
        Self {
            image: names.of(Some(&sprite.texture)),
            at: Some(sprite.position.into()),
            size: Some(sprite.size),
            frame: unless(sprite.frame, default.frame),
            root: unless(sprite.root, default.root),
            angle: unless(sprite.angle, default.angle).map(degrees),
            flip_x: unless(sprite.flip[0], false),
            flip_y: unless(sprite.flip[1], false),
            tint: unless(sprite.tint, default.tint).map(Paint),
            layer: unless(sprite.layer, default.layer),
            shadow: unless(sprite.shadow, default.shadow).map(Shadow::of),
            shadow_opacity: unless(sprite.shadow_opacity, default.shadow_opacity),
            takes_shade: unless(sprite.takes_shade, false),
        }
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
