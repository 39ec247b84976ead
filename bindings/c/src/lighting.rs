//! Lights, and how much of their light falls where.

use lightmesh::{Background, Level, LightId, Lighting};

use crate::boundary::{In, Mut, New, Out, Owned, Ref};
use crate::records::{LmBackground, LmBounce, LmLight};
use crate::result::{LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::texture::{NoTextures, Textures};
use crate::values::{LmColor, LmPoint};

/// Lights, the sun and sprites, with the shadows that they cast in a scene. A shadow is cast again
/// only after its light has moved or a wall in its range has changed.
pub struct LmLighting {
    pub lighting: Lighting,
    pub textures: Textures,
    /// These two are for levels, since the engine does not give them back.
    y_down: bool,
    background: Option<Background>,
}

/// Names a light. After it is removed, the id never names another. Zero is none.
#[repr(C)]
pub struct LmLightId {
    pub bits: u64,
}

/// What one light adds at a point.
#[repr(C)]
pub struct LmLightShare {
    pub id: LmLightId,
    pub color: LmColor,
}

impl From<LightId> for LmLightId {
    fn from(id: LightId) -> Self {
        Self { bits: id.to_bits() }
    }
}

impl LmLighting {
    pub fn of(level: &Level) -> Outcome<Self> {
        let (y_down, background) = (level.y_down, level.background.clone());
        Ok(Self { lighting: level.lighting()?, textures: Textures::default(), y_down, background })
    }

    pub fn copy_into(&self, level: &mut Level) {
        let Self { lighting, y_down, background, .. } = self;
        let Level { bounds, weld, cell, grid, occluders, .. } = std::mem::take(level);
        // With no `..`, a new part of a level fails the build here.
        *level = Level {
            bounds,
            weld,
            cell,
            grid,
            occluders,
            y_down: *y_down,
            ambient: lighting.ambient(),
            ambient_for_show: lighting.ambient_for_show(),
            lights: lighting.lights().map(|(_, light)| light.clone()).collect(),
            background: background.clone(),
            sun: lighting.sun().sun().cloned(),
            bounce: lighting.bounce().copied(),
            sprites: lighting.sun().sprites().to_vec(),
        };
    }
}

/// No light at all. `y_down` says whether y grows down the screen, and so which way sprites stand.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_new(y_down: bool, lighting: New<LmLighting>) -> LmResult {
    guard(|| lighting.make(|| LmLighting::of(&Level { y_down, ..Level::default() })))
}

/// Adds a light. `id` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_add(
    lighting: Mut<LmLighting>,
    light: In<LmLight>,
    id: Out<LmLightId>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        id.offer(lighting.add(light.get()?.read(textures)?)?.into())
    })
}

/// Replaces a light. A new colour, intensity, falloff or cookie keeps its shadows.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set(
    lighting: Mut<LmLighting>,
    id: LmLightId,
    light: In<LmLight>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        Ok(lighting.set(LightId::from_bits(id.bits), light.get()?.read(textures)?)?)
    })
}

/// The light with this id. Of the occluders that it ignores, it gives only the first.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light(
    lighting: Mut<LmLighting>,
    id: LmLightId,
    light: Out<LmLight>,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures, .. } = &mut *lighting.get()?;
        light.put(LmLight::of(lighting.light(LightId::from_bits(id.bits))?, textures))
    })
}

/// Every light, in the order of adding until one is removed.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_lights(
    lighting: Ref<LmLighting>,
    ids: Out<LmLightId>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| ids.fill(capacity, count, lighting.get()?.lighting.lights().map(|(id, _)| id.into())))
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

/// Adds light everywhere to pictures, so that players can make out a dark level. No question counts
/// it, and no fog.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_ambient_for_show(
    lighting: Mut<LmLighting>,
    ambient: LmColor,
) -> LmResult {
    guard(|| Ok(lighting.get()?.lighting.set_ambient_for_show(ambient.into())?))
}

/// The light that falls everywhere, and that which is only for show. Either pointer may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_ambient(
    lighting: Ref<LmLighting>,
    ambient: Out<LmColor>,
    for_show: Out<LmColor>,
) -> LmResult {
    guard(|| {
        let lighting = &lighting.get()?.lighting;
        ambient.offer(lighting.ambient().into())?;
        for_show.offer(lighting.ambient_for_show().into())
    })
}

/// Whether the ground is more than plain white and, if so, what it is.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_background(
    lighting: Mut<LmLighting>,
    has_background: Out<bool>,
    background: Out<LmBackground>,
) -> LmResult {
    guard(|| {
        let LmLighting { background: kept, textures, .. } = &mut *lighting.get()?;
        has_background.put(kept.is_some())?;
        kept.as_ref().map_or(Ok(()), |it| background.put(LmBackground::of(it, textures)))
    })
}

/// Sets the ground, or with NULL makes it white.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_background(
    lighting: Mut<LmLighting>,
    background: In<LmBackground>,
) -> LmResult {
    guard(|| {
        let it = &mut *lighting.get()?;
        let background = background.optional().map(|given| given.read(&it.textures)).transpose()?;
        it.lighting.set_background(background.clone())?;
        it.background = background;
        Ok(())
    })
}

/// Whether light bounces and, if so, how.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_bounce(
    lighting: Ref<LmLighting>,
    has_bounce: Out<bool>,
    bounce: Out<LmBounce>,
) -> LmResult {
    guard(|| {
        let kept = lighting.get()?.lighting.bounce().copied();
        has_bounce.put(kept.is_some())?;
        kept.map_or(Ok(()), |it| bounce.put(LmBounce::of(&it, &mut NoTextures)))
    })
}

/// Lets light bounce, walls glow and the sky shine, or with NULL stops that.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_bounce(
    lighting: Mut<LmLighting>,
    bounce: In<LmBounce>,
) -> LmResult {
    guard(|| {
        let bounce = bounce.optional().map(|given| given.read(Textures::NONE)).transpose()?;
        Ok(lighting.get()?.lighting.set_bounce(bounce)?)
    })
}

/// Sets the time that lights flicker by. The same time always gives the same light.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_set_time(lighting: Mut<LmLighting>, seconds: f64) -> LmResult {
    guard(|| Ok(lighting.get()?.lighting.set_time(seconds)?))
}

/// All the light on the ground at `point`, but none that is only for show.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_at(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    light: Out<LmColor>,
) -> LmResult {
    guard(|| light.put(lighting.get()?.lighting.light_at(&scene.get()?.0, point)?.into()))
}

/// As `lm_lighting_light_at`, this high above the ground.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_at_height(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    height: f64,
    light: Out<LmColor>,
) -> LmResult {
    guard(|| {
        light.put(lighting.get()?.lighting.light_at_height(&scene.get()?.0, point, height)?.into())
    })
}

/// The light at each of `count` points. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_at_each(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    points: In<LmPoint>,
    count: usize,
    lights: Out<LmColor>,
) -> LmResult {
    guard(|| {
        let each = lighting.get()?.lighting.light_at_each(&scene.get()?.0, points.slice(count)?)?;
        lights.put_all(each.into_iter().map(Into::into))
    })
}

/// The lights that reach `point`, each with what it adds there.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_lights_at(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    shares: Out<LmLightShare>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all: Vec<_> = lighting.get()?.lighting.lights_at(&scene.get()?.0, point)?.collect();
        let all = all.into_iter().map(|(id, it)| LmLightShare { id: id.into(), color: it.into() });
        shares.fill(capacity, count, all)
    })
}

/// Frees the lighting.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_free(lighting: Owned<LmLighting>) {
    drop(lighting);
}
