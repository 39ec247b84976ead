//! Lights, and how much of their light falls where.

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Channels, Falloff, Image, IntoPoint, Light, LightId, Lighting, Spot, Texture};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, Unchecked};
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::{LmOccluderId, LmScene};
use crate::values::{LmColor, LmPoint};

/// Lights, the sun and sprites, with the shadows that they cast in a scene. A shadow is cast again
/// only after its light has moved or a wall in its range has changed.
#[derive(Default)]
pub struct LmLighting {
    pub lighting: Lighting,
    pub textures: Vec<Texture>,
}

/// Names a light. After it is removed, the id never names another. Zero is none.
#[repr(C)]
pub struct LmLightId {
    pub bits: u64,
}

/// How light weakens. Below, `d` is the distance over the range.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmFalloff {
    /// Full strength up to the range.
    None,
    /// `1 - d`.
    Linear,
    /// `(1 - d^2)^2`.
    Smooth,
    /// `(1 - d^2) / (1 + 25 d^2)`.
    InverseSquare,
    /// Full strength up to the light's `bright`, then a quarter.
    BrightDim,
}

/// A point or spot light. Start from `lm_light_at`.
#[repr(C)]
pub struct LmLight {
    pub position: LmPoint,
    /// How far it reaches.
    pub range: f64,
    /// The radius of bright light, for the falloff that has one.
    pub bright: f64,
    /// The radius of the disc that shines. At 0 shadows are hard.
    pub source_radius: f64,
    /// The direction of its cone.
    pub facing: f64,
    /// The whole width of the cone within which it is at full strength.
    pub spot_inner: f64,
    /// The whole width of the cone outside which there is no light. Infinity shines all round.
    pub spot_outer: f64,
    /// How high it hangs: it shines over lower walls.
    pub height: f64,
    /// How deep it soaks into the solids that it strikes.
    pub soak: f64,
    /// Where it stands on a thin wall, the direction of the side that it lights. Zero is both.
    pub mount: LmPoint,
    /// An occluder that it shines through, such as whoever carries it. Zero is none.
    pub ignored: LmOccluderId,
    /// Any more occluders that it shines through.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
    pub color: LmColor,
    /// What the colour is multiplied by.
    pub intensity: f32,
    pub falloff: Unchecked<LmFalloff>,
    /// It is stopped by walls that block any of these. With none it casts no shadows.
    pub channels: u32,
}

impl LmLight {
    fn get(&self) -> Outcome<Light> {
        let is_made = self.channels != 0 || self.spot_outer != 0.0;
        Failure::check(is_made, "the light is zeroed; start from lm_light_at, or Light.At in C#")?;
        let spot = Spot { inner: self.spot_inner, outer: self.spot_outer };
        Ok(Light {
            position: self.position.into_point(),
            range: self.range,
            color: self.color.into(),
            intensity: self.intensity,
            falloff: match self.falloff.get()? {
                LmFalloff::None => Falloff::None,
                LmFalloff::Linear => Falloff::Linear,
                LmFalloff::Smooth => Falloff::Smooth,
                LmFalloff::InverseSquare => Falloff::InverseSquare,
                LmFalloff::BrightDim => Falloff::BrightDim { bright: self.bright },
            },
            source_radius: self.source_radius,
            facing: self.facing,
            spot: (spot.outer != f64::INFINITY).then_some(spot),
            cookie: None,
            channels: Channels(self.channels),
            height: self.height,
            soak: self.soak,
            mount: self.mount.direction(),
            ignored: self.ignored.with(self.also_ignored.slice(self.also_ignored_count)?).collect(),
        })
    }
}

/// A white point light with a smooth falloff and hard shadows.
#[unsafe(no_mangle)]
pub extern "C" fn lm_light_at(position: LmPoint, range: f64) -> LmLight {
    let light = Light::new(position, range);
    LmLight {
        position,
        range,
        bright: 0.0,
        source_radius: light.source_radius,
        facing: light.facing,
        spot_inner: 0.0,
        spot_outer: f64::INFINITY,
        height: light.height,
        soak: light.soak,
        mount: LmPoint::default(),
        ignored: LmOccluderId::default(),
        also_ignored: In::NULL,
        also_ignored_count: 0,
        color: light.color.into(),
        intensity: light.intensity,
        falloff: Unchecked::new(LmFalloff::Smooth),
        channels: light.channels.0,
    }
}

/// No light at all. `y_down` says whether y grows down the screen, and so which way sprites stand.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_new(y_down: bool, lighting: New<LmLighting>) -> LmResult {
    let make = || {
        let mut made = LmLighting::default();
        made.lighting.set_y_down(y_down);
        Ok(made)
    };
    guard(|| lighting.make(make))
}

/// Adds a light. `id` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_add(
    lighting: Mut<LmLighting>,
    light: In<LmLight>,
    id: Out<LmLightId>,
) -> LmResult {
    guard(|| {
        let added = lighting.get()?.lighting.add(light.get()?.get()?)?;
        id.offer(LmLightId { bits: added.to_bits() })
    })
}

/// Replaces a light. A new colour, intensity or falloff keeps its shadows.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set(
    lighting: Mut<LmLighting>,
    id: LmLightId,
    light: In<LmLight>,
) -> LmResult {
    guard(|| Ok(lighting.get()?.lighting.set(LightId::from_bits(id.bits), light.get()?.get()?)?))
}

/// Removes a light.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_remove(lighting: Mut<LmLighting>, id: LmLightId) -> LmResult {
    guard(|| Ok(lighting.get()?.lighting.remove(LightId::from_bits(id.bits)).map(drop)?))
}

/// Sets the light that falls everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_ambient(lighting: Mut<LmLighting>, ambient: LmColor) -> LmResult {
    guard(|| Ok(lighting.get()?.lighting.set_ambient(ambient.into())?))
}

/// Copies a picture for sprites to show, and gives its number. `rgba` has four bytes a pixel, row by
/// row from the top.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_add_texture(
    lighting: Mut<LmLighting>,
    rgba: In<u8>,
    byte_count: usize,
    width: u32,
    height: u32,
    texture: Out<u32>,
) -> LmResult {
    guard(|| {
        let image = Image::from_bytes([width, height], rgba.slice(byte_count)?)?;
        let textures = &mut lighting.get()?.textures;
        texture.put(textures.len() as u32)?;
        textures.push(image.into());
        Ok(())
    })
}

/// All the light on the ground at `point`: ambient, sun and lamps.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_at(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    light: Out<LmColor>,
) -> LmResult {
    guard(|| light.put(lighting.get()?.lighting.light_at(&scene.get()?.0, point)?.into()))
}

/// Frees the lighting.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_free(lighting: Owned<LmLighting>) {
    drop(lighting);
}
