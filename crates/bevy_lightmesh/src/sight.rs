use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lightmesh::{Eye, Region};

use crate::world::{LightWorld, report};

/// Asks what can be seen, and how brightly it is lit. It needs no renderer, and only reads, so
/// systems that use it run in parallel.
///
/// Answers are for the last `PostUpdate`, which is what is on screen. An eye is any `Vec2`, or an
/// [`Eye`] with a range, a cone or a height. A bad number is logged, and sees nothing.
#[derive(SystemParam)]
pub struct Sight<'w> {
    world: Res<'w, LightWorld>,
}

/// Where a ray was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The place.
    pub point: Vec2,
    /// The unit normal of the wall, on the side that the ray came from.
    pub normal: Vec2,
    /// How far the ray went.
    pub distance: f32,
    /// What it hit, or `None` if it started inside a solid.
    pub entity: Option<Entity>,
}

impl Hit {
    pub(crate) fn of(hit: lightmesh::Hit, world: &LightWorld) -> Self {
        Self {
            point: hit.point.into(),
            normal: hit.normal.into(),
            distance: hit.distance as f32,
            entity: hit.occluder.and_then(|id| world.entity(id)),
        }
    }
}

impl Sight<'_> {
    /// Whether nothing blocks the line from the eye to the target, however dark it is.
    pub fn sees(&self, eye: impl Into<Eye>, target: Vec2) -> bool {
        report("Sight::sees", self.world.scene.sees(eye, target)).unwrap_or(false)
    }

    /// The first thing within the eye's range that stops a ray along `direction`.
    pub fn raycast(&self, eye: impl Into<Eye>, direction: Vec2) -> Option<Hit> {
        let hit = report("Sight::raycast", self.world.scene.raycast(eye, direction))??;
        Some(Hit::of(hit, &self.world))
    }

    /// All the light on the ground at `point`: ambient, sun and lamps. A picture shows this times
    /// the ground's colour.
    pub fn light_at(&self, point: Vec2) -> LinearRgba {
        let light = self.world.lighting().light_at(&self.world.scene, point);
        LinearRgba::from_f32_array_no_alpha(
            report("Sight::light_at", light).unwrap_or_default().into(),
        )
    }

    /// As [`Self::light_at`], this high above the ground.
    pub fn light_at_height(&self, point: Vec2, height: f32) -> LinearRgba {
        let light = self.world.lighting().light_at_height(&self.world.scene, point, height.into());
        LinearRgba::from_f32_array_no_alpha(
            report("Sight::light_at_height", light).unwrap_or_default().into(),
        )
    }

    /// All that an eye sees. The eye needs a range.
    pub fn region(&self, eye: impl Into<Eye>) -> Region {
        report("Sight::region", self.world.scene.view(eye)).unwrap_or_default()
    }

    /// The eye, made to see through the occluders of an entity, such as its own body.
    pub fn ignoring(&self, eye: impl Into<Eye>, entity: Entity) -> Eye {
        self.world.occluders(entity).fold(eye.into(), Eye::ignoring)
    }
}
