//! The sun, and the sprites that cast shadows in it.

use crate::boundary::{In, Mut, Out, Ref};
use crate::lighting::LmLighting;
use crate::records::{LmSprite, LmSun};
use crate::result::{LmResult, each, guard};
use crate::scene::LmScene;
use crate::values::LmPoint;

/// Whether there is a sun and, if so, the sun.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_sun(
    lighting: Mut<LmLighting>,
    has_sun: Out<bool>,
    sun: Out<LmSun>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        has_sun.put(lighting.sun().sun().is_some())?;
        lighting.sun().sun().map_or(Ok(()), |it| sun.put(LmSun::of(it, textures)))
    })
}

/// Replaces the sun, or with NULL takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_sun(lighting: Mut<LmLighting>, sun: In<LmSun>) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        let sun = sun.optional().map(|sun| sun.read(textures)).transpose()?;
        Ok(lighting.sun_mut().set_sun(sun)?)
    })
}

/// The sprites, in the order in which they were given.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_sprites(
    lighting: Mut<LmLighting>,
    sprites: Out<LmSprite>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        let all = lighting.sun().sprites().iter().map(|it| LmSprite::of(it, textures));
        sprites.fill(capacity, count, all)
    })
}

/// Replaces one sprite: to move it, or to show its next frame.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_sprite(
    lighting: Mut<LmLighting>,
    index: u32,
    sprite: In<LmSprite>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        Ok(lighting.sun_mut().set_sprite(index as usize, sprite.get()?.read(textures)?)?)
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
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        let sprites = each("sprite", sprites.slice(count)?, |sprite| sprite.read(textures))?;
        Ok(lighting.sun_mut().set_sprites(sprites)?)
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
