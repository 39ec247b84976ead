//! Each plugin, set to the same falloff, `(1 − d²)²`, at full resolution, and with extras off.

use std::ops::Add;

use bevy::prelude::*;
use bevy_firefly::prelude as firefly;
use bevy_light_2d::prelude as light_2d;
use bevy_lightmesh::prelude as ours;
use bevy_lit::prelude as lit;

use crate::scene::{BOX, Job, RANGE};

pub struct Contender {
    pub name: &'static str,
    has_soft_shadows: bool,
    /// How it combines two lights.
    pub combine: fn(f32, f32) -> f32,
    pub plugin: fn(&mut App),
    pub camera: fn(&mut EntityWorldMut, Job),
    pub occluder: fn(&mut EntityWorldMut),
    pub light: fn(&mut EntityWorldMut, Job),
}

impl Contender {
    pub fn draws(&self, job: Job) -> bool {
        self.has_soft_shadows || !job.is_soft
    }
}

pub const CONTENDERS: [Contender; 4] = [LIGHTMESH, LIGHT_2D, LIT, FIREFLY];

const LIGHTMESH: Contender = Contender {
    name: "bevy_lightmesh",
    has_soft_shadows: true,
    combine: f32::add,
    plugin: |app| _ = app.add_plugins(ours::LightmeshPlugin),
    camera: |camera, _| _ = camera.insert(ours::LitCamera::default()),
    occluder: |it| _ = it.insert(ours::Occluder2d::solid(Rectangle::from_length(BOX))),
    light: |it, job| {
        it.insert(ours::Light2d::point(RANGE).intensity(job.intensity()).soft(job.source_radius()));
    },
};

const LIGHT_2D: Contender = Contender {
    name: "bevy_light_2d 0.10",
    has_soft_shadows: false,
    combine: f32::add,
    plugin: |app| _ = app.add_plugins(light_2d::Light2dPlugin),
    camera: |camera, _| {
        let ambient_light = light_2d::AmbientLight2d { brightness: 0.0, ..default() };
        camera.insert(light_2d::Light2d { ambient_light });
    },
    occluder: |it| {
        let shape = light_2d::LightOccluder2dShape::Rectangle { half_size: Vec2::splat(BOX / 2.0) };
        it.insert(light_2d::LightOccluder2d { shape });
    },
    light: |it, job| {
        let intensity = job.intensity();
        it.insert(light_2d::PointLight2d {
            intensity,
            radius: RANGE,
            cast_shadows: true,
            ..default()
        });
    },
};

#[derive(Resource)]
struct BoxMesh(Handle<Mesh>);

const LIT: Contender = Contender {
    name: "bevy_lit 0.11",
    has_soft_shadows: true,
    combine: f32::add,
    plugin: |app| {
        let mesh = app.world_mut().add_asset(Rectangle::from_length(BOX));
        app.add_plugins(lit::Lighting2dPlugin).insert_resource(BoxMesh(mesh));
    },
    camera: |camera, job| {
        let sharpness = if job.is_soft { 20.0 } else { 1000.0 };
        let raymarch = lit::RaymarchSettings { sharpness, jitter_contrib: 0.0, ..default() };
        camera.insert((
            lit::Lighting2dSettings { raymarch, scale: 1.0, ..default() },
            lit::AmbientLight2d { intensity: 0.0, ..default() },
        ));
    },
    occluder: |it| {
        let mesh = Mesh2d(it.resource::<BoxMesh>().0.clone());
        it.insert((mesh, lit::LightOccluder2d::default()));
    },
    light: |it, job| {
        let intensity = job.intensity();
        it.insert(lit::PointLight2d { intensity, outer_radius: RANGE, falloff: 0.0, ..default() });
    },
};

const FIREFLY: Contender = Contender {
    name: "bevy_firefly 0.19",
    has_soft_shadows: true,
    combine: f32::max,
    plugin: |app| _ = app.add_plugins(firefly::FireflyPlugin),
    camera: |camera, job| {
        camera.insert(firefly::FireflyConfig {
            soft_shadows: job.is_soft,
            z_sorting: false,
            ..default()
        });
    },
    occluder: |it| _ = it.insert(firefly::Occluder2d::rectangle(BOX, BOX)),
    light: |it, job| {
        let core = firefly::LightCore { radius: job.source_radius(), boost: 0.0, ..default() };
        it.insert(firefly::PointLight2d {
            intensity: job.intensity(),
            radius: RANGE,
            core,
            ..default()
        });
        // Without this, Bevy's own culling can run last and drop every light.
        it.insert(Visibility::default());
    },
};
