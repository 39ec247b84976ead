//! The render world's part: a renderer for each camera.

use bevy::camera::CompositingSpace;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ViewTarget;
use lightmesh::{Fog, Lighting, Viewport};
use lightmesh_wgpu::{Renderer, Target};

use super::camera::{CameraViewport, Shot, Staged};
use crate::FogOfWar;
use crate::world::{LightWorld, report};

/// By the camera's entity in the main world.
#[derive(Resource, Default)]
pub(crate) struct Renderers(EntityHashMap<Renderer>);

pub(crate) fn prepare(
    mut renderers: ResMut<Renderers>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    world: Extract<Res<LightWorld>>,
    cameras: Extract<
        Query<(Entity, Ref<Staged>, &CameraViewport, Option<&FogOfWar>, Has<super::LitCamera>)>,
    >,
) {
    if device.is_changed() {
        renderers.0.clear();
    }
    renderers.0.retain(|&camera, _| cameras.get(camera).is_ok_and(|(.., is_lit)| is_lit));
    for (camera, staged, viewport, fog, _) in &cameras {
        let Some(shot) = &staged.0 else { continue };
        if !staged.is_changed() && renderers.0.contains_key(&camera) {
            continue;
        }
        let new = || Renderer::new(device.wgpu_device(), &queue);
        let renderer = renderers.0.entry(camera).or_insert_with(new);
        (renderer.look, renderer.antialias) = (shot.look, shot.antialias);
        renderer.glows.clone_from(&shot.glows);
        renderer.lines.clone_from(&shot.lines);
        let memory = fog.and_then(|fog| fog.memory.as_ref());
        let mut upload =
            |memory| report(camera, upload(renderer, shot, &mut viewport.lock(), &world, memory));
        // What cannot be lit is drawn dark, never bare: the fog may be hiding something.
        if upload(memory).or_else(|| memory.and_then(|_| upload(None))).is_none() {
            report(camera, black_out(renderer, shot));
        }
    }
}

fn upload(
    renderer: &mut Renderer,
    shot: &Shot,
    viewport: &mut Viewport,
    world: &LightWorld,
    memory: Option<&Fog>,
) -> Result {
    let frame = shot.frame(viewport, world, memory)?;
    Ok(renderer.prepare(&frame, shot.camera, shot.size)?)
}

fn black_out(renderer: &mut Renderer, shot: &Shot) -> Result {
    let (mut lighting, camera) = (Lighting::new(), lightmesh::Camera::new([0, 0], [1, 1]));
    renderer.look = default();
    renderer.glows.clear();
    let frame = lighting.frame(&lightmesh::Scene::new([])?, camera)?;
    Ok(renderer.prepare(&frame, camera, shot.size)?)
}

pub(crate) fn draw(
    view: ViewQuery<(&MainEntity, &ExtractedCamera, &ViewTarget)>,
    mut renderers: ResMut<Renderers>,
    mut context: RenderContext,
) {
    let (entity, camera, target) = view.into_inner();
    let Some(renderer) = renderers.0.get_mut(&entity.id()) else { return };
    let textures = target.post_process_write();
    let target = Target {
        view: textures.destination,
        format: target.main_texture_format(),
        linear: camera.compositing_space != Some(CompositingSpace::Srgb),
        corner: camera.viewport.as_ref().map_or([0; 2], |it| it.physical_position.into()),
        ground: Some(textures.source),
    };
    renderer.draw(context.command_encoder(), target);
}
