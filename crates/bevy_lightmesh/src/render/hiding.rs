use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use super::LitCamera;
use crate::{FogOfWar, InSight, RevealsFog, SightTarget};

/// Keeps its entity and its descendants off a [`LitCamera`] unless a viewer of the camera's team
/// notices it. Its lights still shine, and its `Visibility` stays yours.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(SightTarget)]
pub struct HiddenOutOfSight;

pub(crate) fn hide(
    mut cameras: Query<(&mut VisibleEntities, Option<&FogOfWar>), With<LitCamera>>,
    viewers: Query<(Entity, &InSight, &RevealsFog)>,
    targets: Query<Entity, With<HiddenOutOfSight>>,
    children: Query<&Children>,
) {
    if targets.is_empty() {
        return;
    }
    for (mut visible, fog) in &mut cameras {
        let team = viewers.iter().filter(|(.., team)| team.0 == fog.map_or(0, |fog| fog.team));
        let seen: EntityHashSet =
            team.flat_map(|(viewer, it, _)| it.iter().chain([viewer])).collect();
        let unseen = targets.iter().filter(|target| !seen.contains(target));
        let hidden: EntityHashSet =
            unseen.flat_map(|target| children.iter_descendants(target).chain([target])).collect();
        for entities in visible.entities.values_mut() {
            entities.retain(|entity| !hidden.contains(entity));
        }
    }
}
