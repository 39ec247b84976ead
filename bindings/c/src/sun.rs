//! The sun, and the sprites that cast shadows in it.

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Channels, Color, Outlines, Sprite, SpriteShadow, Sun, Texture};

use crate::boundary::{In, Mut, Out, Ref, Unchecked};
use crate::lighting::LmLighting;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::shape::LmFrame;
use crate::values::{LmColor, LmPoint};

/// Parallel light from a height in the sky, whose shadows end. Start from `lm_sun_at`.
#[repr(C)]
pub struct LmSun {
    /// The direction in which shadows fall.
    pub shadow_direction: f64,
    /// Its angle above the horizon. Below 0 it gives no light.
    pub elevation: f64,
    /// The width of the soft fringe round the shadows of outlines.
    pub softness: f64,
    /// Shadows fade out over a distance of 1 / `falloff`.
    pub falloff: f64,
    /// The length at which shadows are cut short.
    pub max_length: f64,
    /// The height that stands in for an occluder's infinite one.
    pub default_height: f64,
    pub color: LmColor,
    /// What the colour is multiplied by.
    pub intensity: f32,
    /// Occluders cast shadows if they block any of these.
    pub channels: u32,
    /// Casts the convex hull of each shadow: fewer triangles, but hollows are filled.
    pub hull: bool,
}

/// The shadow that a sprite casts.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmSpriteShadow {
    None,
    /// The whole picture, turned about the root and stretched along the light.
    Turned,
    /// The base stays where it is, and the top leans along the light.
    Pinned,
    /// A dark copy of the picture, as of something flat in the air.
    Drop,
}

/// A picture that stands upright on screen, with its root on the ground. Start from `lm_sprite_at`.
#[repr(C)]
pub struct LmSprite {
    /// Where the root stands.
    pub position: LmPoint,
    /// Width and height, in the scene's units.
    pub size: LmPoint,
    /// The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right.
    pub root: LmPoint,
    /// Its turn about the root.
    pub angle: f64,
    /// A pinned shadow's thickness, from 0 to 1, or the height from which a drop shadow falls.
    pub shadow_size: f64,
    /// The number of its picture.
    pub texture: u32,
    /// The part of the picture to show. Zeroes show all of it.
    pub frame: LmFrame,
    /// What its colours are multiplied by.
    pub tint: LmColor,
    /// Higher layers are drawn over lower ones.
    pub layer: i32,
    pub shadow: Unchecked<LmSpriteShadow>,
    /// How much sunlight its shadow stops, from 0 to 1.
    pub shadow_opacity: f32,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Whether it darkens while its root stands in another's shade.
    pub takes_shade: bool,
}

impl LmSun {
    fn get(&self) -> Outcome<Sun> {
        let is_made = self.channels != 0 || self.max_length != 0.0;
        Failure::check(is_made, "the sun is zeroed; start from lm_sun_at, or Sun.At in C#")?;
        Ok(Sun {
            softness: self.softness,
            falloff: self.falloff,
            max_length: self.max_length,
            default_height: self.default_height,
            color: self.color.into(),
            intensity: self.intensity,
            channels: Channels(self.channels),
            outlines: if self.hull { Outlines::Hull } else { Outlines::Exact },
            ..Sun::new(self.shadow_direction, self.elevation)
        })
    }
}

impl LmSprite {
    fn get(&self, textures: &[Texture]) -> Outcome<Sprite> {
        let number = self.texture as usize;
        Failure::check(number < textures.len(), format_args!("there is no texture {number}"))?;
        let mut sprite = Sprite {
            root: [self.root.x, self.root.y],
            angle: self.angle,
            flip: [self.flip_x, self.flip_y],
            tint: self.tint.into(),
            layer: self.layer,
            shadow: match self.shadow.get()? {
                LmSpriteShadow::None => SpriteShadow::None,
                LmSpriteShadow::Turned => SpriteShadow::Turned,
                LmSpriteShadow::Pinned => SpriteShadow::Pinned { thickness: self.shadow_size },
                LmSpriteShadow::Drop => SpriteShadow::Drop { height: self.shadow_size },
            },
            shadow_opacity: self.shadow_opacity,
            takes_shade: self.takes_shade,
            ..Sprite::new(textures[number].clone(), self.position, self.size)
        };
        if self.frame != LmFrame::default() {
            sprite.frame = [self.frame.left, self.frame.top, self.frame.width, self.frame.height];
        }
        Ok(sprite)
    }
}

/// A white sun with hard shadows.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sun_at(shadow_direction: f64, elevation: f64) -> LmSun {
    let sun = Sun::new(shadow_direction, elevation);
    LmSun {
        shadow_direction,
        elevation,
        softness: sun.softness,
        falloff: sun.falloff,
        max_length: sun.max_length,
        default_height: sun.default_height,
        color: sun.color.into(),
        intensity: sun.intensity,
        channels: sun.channels.0,
        hull: false,
    }
}

/// A whole picture that stands on the middle of its bottom edge, and casts a pinned shadow.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sprite_at(texture: u32, position: LmPoint, size: LmPoint) -> LmSprite {
    LmSprite {
        position,
        size,
        root: LmPoint { x: 0.5, y: 1.0 },
        angle: 0.0,
        shadow_size: 0.5,
        texture,
        frame: LmFrame::default(),
        tint: Color::WHITE.into(),
        layer: 0,
        shadow: Unchecked::new(LmSpriteShadow::Pinned),
        shadow_opacity: 1.0,
        flip_x: false,
        flip_y: false,
        takes_shade: false,
    }
}

/// Replaces the sun, or with NULL takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_sun(lighting: Mut<LmLighting>, sun: In<LmSun>) -> LmResult {
    guard(|| {
        let sun = sun.optional().map(LmSun::get).transpose()?;
        Ok(lighting.get()?.lighting.sun_mut().set_sun(sun)?)
    })
}

/// Replaces all the sprites.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_sprites(
    lighting: Mut<LmLighting>,
    sprites: In<LmSprite>,
    count: usize,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures } = &mut *lighting.get()?;
        let sprites = sprites.slice(count)?.iter().map(|sprite| sprite.get(textures));
        Ok(lighting.sun_mut().set_sprites(sprites.collect::<Outcome<Vec<_>>>()?)?)
    })
}

/// The share of sunlight that `point` lacks, from 0 in the open to 1 in full shadow or with no sun.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_shade(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    shade: Out<f32>,
) -> LmResult {
    guard(|| {
        let mut lighting = lighting.get()?;
        let shadows = lighting.lighting.sun_mut();
        shadows.update(&scene.get()?.0);
        shade.put(shadows.shade(point))
    })
}
