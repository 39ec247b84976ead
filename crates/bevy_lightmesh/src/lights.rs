use bevy::prelude::*;
use lightmesh::{Bounce, Channels, Error, Falloff, Light, Spot, Sun};

use crate::SeesThrough;
use crate::touched::Touched;
use crate::world::{LightWorld, linear, pose, report};

/// A point or spot light. It stands at its entity, and a spot shines along the entity's x axis.
/// Lengths are in world units, whatever the entity's scale.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Transform, Styling)]
#[cfg_attr(feature = "render", require(Visibility))]
pub struct Light2d {
    /// How far it reaches.
    pub range: f32,
    /// Its colour.
    pub color: Color,
    /// What the colour is multiplied by. At 1, the default, white light shows true colours.
    pub intensity: f32,
    /// Whether it is switched on.
    pub is_on: bool,
    /// How it weakens with distance.
    pub falloff: Falloff,
    /// The radius of the disc that shines. At 0, the default, shadows are hard.
    pub source_radius: f32,
    /// Its cone, unless it shines all round.
    pub spot: Option<Spot>,
    /// It is stopped by what blocks any of these. With [`Channels::NONE`] it casts no shadows.
    pub channels: Channels,
    /// How high it hangs: it shines over lower occluders.
    pub height: f32,
    /// How deep it soaks into the solids that it strikes, to show their faces.
    pub soak: f32,
    /// Whether it is only drawn, like a guard's cone: nobody sees by it, and `light_at` leaves it out.
    pub for_show: bool,
    /// Whether sprites with a `SpriteShadow2d` cast their shapes from it, as they do by default.
    pub silhouettes: bool,
    /// The share of its light that also shows in the air.
    pub haze: f32,
    /// The most of its strength that it loses as it wavers, from 0 to 1. It follows `Time`.
    pub flicker: f32,
    /// Whether it is a source of darkness, which takes light away.
    pub darkness: bool,
}

impl Default for Light2d {
    fn default() -> Self {
        Self::point(200.0)
    }
}

impl Light2d {
    /// A white light that shines all round.
    pub fn point(range: f32) -> Self {
        Self {
            range,
            color: Color::WHITE,
            intensity: 1.0,
            is_on: true,
            falloff: Falloff::default(),
            source_radius: 0.0,
            spot: None,
            channels: Channels::LIGHT,
            height: 0.0,
            soak: 0.0,
            silhouettes: true,
            haze: 0.0,
            flicker: 0.0,
            darkness: false,
            for_show: false,
        }
    }

    /// A white cone that fades from `inner` to `outer` radians wide.
    pub fn spot(range: f32, inner: f32, outer: f32) -> Self {
        Self { spot: Some(Spot { inner: inner.into(), outer: outer.into() }), ..Self::point(range) }
    }

    /// Sets the colour.
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Sets the intensity.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Shines from a disc of this radius, and so casts soft shadows.
    pub fn soft(self, source_radius: f32) -> Self {
        Self { source_radius, ..self }
    }

    /// Soaks `depth` into the solids that it strikes.
    pub fn soak(self, depth: f32) -> Self {
        Self { soak: depth, ..self }
    }

    /// Is only drawn: nobody sees by it.
    pub fn for_show(self) -> Self {
        Self { for_show: true, ..self }
    }

    fn placed(&self, transform: &GlobalTransform, styling: &Styling) -> Light {
        let (position, facing) = pose(transform);
        Light {
            color: linear(self.color),
            intensity: if self.is_on && !styling.is_hidden { self.intensity } else { 0.0 },
            falloff: self.falloff,
            source_radius: self.source_radius.into(),
            facing,
            spot: self.spot,
            cookie: styling.cookie.clone(),
            channels: self.channels,
            height: self.height.into(),
            soak: self.soak.into(),
            for_show: self.for_show,
            silhouettes: self.silhouettes,
            haze: self.haze,
            flicker: self.flicker,
            darkness: self.darkness,
            ..Light::new(position, self.range.into())
        }
    }
}

/// What the render half adds to a light.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct Styling {
    pub is_hidden: bool,
    pub cookie: Option<lightmesh::Texture>,
}

/// The light that falls everywhere. By default there is none.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Default)]
pub struct AmbientLight2d {
    /// Its colour.
    pub color: Color,
    /// What the colour is multiplied by.
    pub intensity: f32,
}

impl Default for AmbientLight2d {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 0.0 }
    }
}

/// More light everywhere, which is only drawn: players make out a dark level by it, and nobody in
/// the game does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource, Clone, Default)]
pub struct AmbientForShow(pub AmbientLight2d);

/// How light bounces off occluders, and how the sky and glowing occluders shine. By default they do not.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource, Clone, Default)]
pub struct BouncedLight(pub Option<Bounce>);

/// The sun or the moon: parallel light, whose shadows are as long as their casters are high. Of
/// several, the brightest one that is up shines.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Sun2d {
    /// The direction in which shadows fall, in radians.
    pub shadow_direction: f32,
    /// Its angle above the horizon, in radians. Below 0 it gives no light.
    pub elevation: f32,
    /// Its colour.
    pub color: Color,
    /// What the colour is multiplied by.
    pub intensity: f32,
    /// The width of the soft fringe round the shadows of occluders.
    pub softness: f32,
    /// Shadows fade as `1 − distance × falloff`.
    pub falloff: f32,
    /// The length at which shadows are cut short.
    pub max_length: f32,
    /// The height of occluders that have none. The default is 64.
    pub default_height: f32,
    /// Occluders cast shadows if they block any of these.
    pub channels: Channels,
    /// Whether it is only drawn: nobody sees by it, and `light_at` leaves it out.
    pub for_show: bool,
}

impl Default for Sun2d {
    fn default() -> Self {
        Self {
            shadow_direction: -0.8,
            elevation: 0.8,
            color: Color::WHITE,
            intensity: 1.0,
            softness: 0.0,
            falloff: 0.0,
            max_length: f32::INFINITY,
            default_height: 64.0,
            for_show: false,
            channels: Channels::LIGHT,
        }
    }
}

impl From<&Sun2d> for Sun {
    fn from(sun: &Sun2d) -> Self {
        // As an `f32`, a right angle is a hair more than one.
        let is_upright = sun.elevation.abs() == std::f32::consts::FRAC_PI_2;
        let elevation = f64::from(sun.elevation) * if is_upright { 1.0 - 1e-7 } else { 1.0 };
        let Sun2d { channels, for_show, .. } = *sun;
        Self { channels, for_show, ..Self::new(sun.shadow_direction.into(), elevation) }
            .color(linear(sun.color))
            .intensity(sun.intensity)
            .softness(sun.softness.into())
            .falloff(sun.falloff.into())
            .max_length(sun.max_length.into())
            .default_height(sun.default_height.into())
    }
}

pub(crate) fn follow(
    mut world: ResMut<LightWorld>,
    mut touched: Touched<Light2d, Or<(Changed<Styling>, Changed<SeesThrough>)>>,
    mut no_longer_ignoring: RemovedComponents<SeesThrough>,
    ignoring: Query<Entity, (With<Light2d>, Or<(With<SeesThrough>, With<crate::Occluder2d>)>)>,
    lights: Query<(&Light2d, &GlobalTransform, &Styling, Option<&SeesThrough>)>,
    mut scene_revision: Local<u64>,
) {
    // What a light ignores may have been replaced, and so have a new id.
    let revision = world.scene.revision();
    let is_scene_new = std::mem::replace(&mut *scene_revision, revision) != revision;
    let ignoring = is_scene_new.then(|| ignoring.iter()).into_iter().flatten();
    for entity in touched.read().chain(no_longer_ignoring.read()).chain(ignoring) {
        let updated = lights.get(entity).ok().and_then(|(light, transform, styling, others)| {
            let ignored = world.ignored_by(entity, others).collect();
            let light = Light { ignored, ..light.placed(transform, styling) };
            report(entity, update(&mut world, entity, light))
        });
        if let (None, Some(&id)) = (updated, world.lights.get(&entity)) {
            world.lights.remove(&entity);
            report(entity, world.lighting_mut().remove(id));
        }
    }
}

fn update(world: &mut LightWorld, entity: Entity, light: Light) -> Result<(), Error> {
    if let Some(&id) = world.lights.get(&entity) {
        return world.lighting_mut().set(id, light);
    }
    let id = world.lighting_mut().add(light)?;
    world.lights.insert(entity, id);
    Ok(())
}

/// Time passes for the lighting only while something flickers, so that a still scene is not drawn again.
pub(crate) fn flicker(
    mut world: ResMut<LightWorld>,
    time: Option<Res<Time>>,
    mut touched: Touched<Light2d>,
    lights: Query<&Light2d>,
    mut does_any: Local<bool>,
) {
    if touched.any() {
        *does_any = lights.iter().any(|light| light.flicker > 0.0);
    }
    if let Some(time) = time.filter(|_| *does_any) {
        report("Time", world.lighting_mut().set_time(time.elapsed_secs_f64()));
    }
}

pub(crate) fn follow_sky(
    mut world: ResMut<LightWorld>,
    ambient: Res<AmbientLight2d>,
    for_show: Res<AmbientForShow>,
    bounced: Res<BouncedLight>,
    mut touched: Touched<Sun2d>,
    suns: Query<&Sun2d>,
) {
    if ambient.is_changed() {
        let light = linear(ambient.color) * ambient.intensity;
        report("AmbientLight2d", world.lighting_mut().set_ambient(light));
    }
    if bounced.is_changed() {
        report("BouncedLight", world.lighting_mut().set_bounce(bounced.0));
    }
    if for_show.is_changed() {
        let light = linear(for_show.0.color) * for_show.0.intensity;
        report("AmbientForShow", world.lighting_mut().set_ambient_for_show(light));
    }
    if touched.any() {
        let brightness = |sun: &Sun| sun.light().luminance();
        let sun = suns.iter().map(Sun::from).max_by(|a, b| brightness(a).total_cmp(&brightness(b)));
        report("Sun2d", world.lighting_mut().sun_mut().set_sun(sun));
    }
}
