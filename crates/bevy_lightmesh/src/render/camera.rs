use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::camera::visibility::{RenderLayers, VisibleEntities};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use lightmesh::{Error, Fog, FogColors, Frame, LightId, Look, Point, Viewer, Viewport};
use lightmesh_wgpu::{Glow, Line};

use super::DebugOverlay;
use super::glows::Glows;
use super::pictures::drawn;
use super::sprites::SpriteOwners;
use crate::fog::TeamGaze;
use crate::viewers::Gaze;
use crate::world::{LightWorld, flatten, report};
use crate::{FogOfWar, Light2d};

/// Marks a 2D camera whose picture is lit. Its UI is not. With `Msaa::Off`, the edges of hard
/// shadows are not smoothed either.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Camera2d, Staged, CameraViewport)]
pub struct LitCamera {
    /// Exposure, tone map, dither, and the size of the blocks in which light is worked out.
    pub look: Look,
}

/// All that a camera's lighting depends on, if it draws. While this is unchanged, nothing is
/// cast, uploaded or drawn again.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Staged(pub Option<Shot>);

/// A camera's own meshes. It is locked because the extract step may only read the main world.
#[derive(Component, Default)]
pub(crate) struct CameraViewport(Mutex<Viewport>);

impl CameraViewport {
    pub fn lock(&self) -> MutexGuard<'_, Viewport> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(PartialEq)]
pub(crate) struct Shot {
    pub camera: lightmesh::Camera,
    pub size: [u32; 2],
    pub is_mirrored: bool,
    pub look: Look,
    pub antialias: bool,
    pub glows: Vec<Glow>,
    pub lines: Vec<Line>,
    veil: Option<(Vec<Viewer>, FogColors)>,
    /// The lights on other layers, and the sprites that the camera does not draw.
    left_out: (Vec<LightId>, Vec<usize>),
    fog_revision: Option<u64>,
    world_changed: Tick,
}

impl Shot {
    pub fn frame<'a>(
        &self,
        viewport: &'a mut Viewport,
        world: &LightWorld,
        memory: Option<&Fog>,
    ) -> Result<Frame<'a>, Error> {
        match &self.veil {
            Some((viewers, colors)) => {
                viewport.set_viewers(viewers)?;
                viewport.set_fog_colors(*colors)?;
            }
            None => viewport.remove_viewers(),
        }
        viewport.leave_out(&self.left_out.0, &self.left_out.1);
        let (lighting, scene) = (&mut world.lighting(), &world.scene);
        let frame = match memory {
            Some(memory) => viewport.frame_with_fog(lighting, scene, self.camera, memory)?,
            None => viewport.frame(lighting, scene, self.camera)?,
        };
        Ok(Frame { y_down: self.is_mirrored, ..frame })
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct CameraParts {
    entity: Entity,
    lit: Option<&'static LitCamera>,
    camera: &'static Camera,
    transform: &'static GlobalTransform,
    visible: &'static VisibleEntities,
    layers: Option<&'static RenderLayers>,
    msaa: Option<&'static Msaa>,
    fog: Option<(&'static FogOfWar, &'static TeamGaze)>,
    overlay: Option<&'static DebugOverlay>,
    staged: &'static mut Staged,
    viewport: &'static CameraViewport,
}

pub(crate) fn stage(
    world: Res<LightWorld>,
    mut glows: Glows,
    viewers: Query<&Gaze>,
    layered: Query<(Entity, &RenderLayers), With<Light2d>>,
    owners: Res<SpriteOwners>,
    mut cameras: Query<CameraParts>,
) {
    for mut parts in &mut cameras {
        let memory = parts.fog.and_then(|(fog, _)| fog.memory.as_ref());
        let size = parts.camera.physical_viewport_size().filter(|size| size.min_element() > 0);
        let shot = parts.lit.zip(size).filter(|_| parts.camera.is_active).map(|(lit, size)| {
            let (camera, is_mirrored) = frame_of(parts.camera, parts.transform);
            let viewers = viewers.iter().filter_map(|gaze| gaze.0.as_ref());
            let lines =
                parts.overlay.map(|overlay| overlay.lines(&world, viewers, camera.bounds()));
            let elsewhere =
                layered.iter().filter(|it| !it.1.intersects(parts.layers.unwrap_or_default()));
            let lights = elsewhere.filter_map(|(entity, _)| world.lights.get(&entity).copied());
            Shot {
                left_out: (lights.collect(), undrawn(&owners.0, parts.visible)),
                camera,
                size: size.into(),
                is_mirrored,
                look: lit.look,
                antialias: parts.msaa != Some(&Msaa::Off),
                glows: glows.among(parts.visible),
                lines: lines.unwrap_or_default(),
                veil: parts.fog.map(|(fog, gaze)| (gaze.viewers.clone(), fog.colors)),
                fog_revision: memory.map(Fog::revision),
                world_changed: world.last_changed(),
            }
        });
        // Casting here runs beside the last frame's rendering; in the extract step it would not.
        if parts.staged.set_if_neq(Staged(shot))
            && let Some(shot) = &parts.staged.0
        {
            report(parts.entity, shot.frame(&mut parts.viewport.lock(), &world, memory));
        }
    }
}

fn undrawn(sprites: &[Entity], visible: &VisibleEntities) -> Vec<usize> {
    if sprites.is_empty() {
        return Vec::new();
    }
    let drawn: EntityHashSet = drawn(visible).copied().collect();
    (0..sprites.len()).filter(|&index| !drawn.contains(&sprites[index])).collect()
}

/// What an orthographic camera shows, and whether it shows it in a mirror.
fn frame_of(camera: &Camera, transform: &GlobalTransform) -> (lightmesh::Camera, bool) {
    let from_clip = camera.clip_from_view().as_dmat4().inverse();
    let [x_axis, y_axis, translation] =
        [from_clip.x_axis, from_clip.y_axis, from_clip.w_axis].map(|it| Point::new(it.x, it.y));
    let lightmesh::Transform { x_axis: right, y_axis: up, translation: center } =
        lightmesh::Transform { x_axis, y_axis, translation }.then(flatten(transform));
    let size = Point::new(right.length(), up.length()) * 2.0;
    (lightmesh::Camera { center, size, angle: right.y.atan2(right.x) }, right.cross(up) < 0.0)
}
