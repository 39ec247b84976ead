use bevy::prelude::*;
use lightmesh::{Fog, FogColors, Viewer};

use crate::Viewer2d;
use crate::viewers::Gaze;
use crate::world::{LightWorld, report};

/// What a team sees and remembers. On a `LitCamera` it hides all the rest; on any other entity, as
/// on a server, it only keeps the record.
#[derive(Component, Clone, Debug)]
#[require(TeamGaze)]
pub struct FogOfWar {
    /// The viewers that count are those whose [`RevealsFog`] has this number. The default is 0.
    pub team: u32,
    /// What has been seen, to ask, edit, save and load. The default has cells of 4 units. With
    /// `None`, nothing is remembered.
    pub memory: Option<Fog>,
    /// How hidden ground is drawn.
    pub colors: FogColors,
}

impl Default for FogOfWar {
    fn default() -> Self {
        Self { team: 0, memory: Fog::new(4.0).ok(), colors: FogColors::default() }
    }
}

/// Makes its entity's viewer see for the [`FogOfWar`] of this team.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Viewer2d)]
pub struct RevealsFog(pub u32);

/// The viewers of a fog's team, and the scene's revision when they last explored.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct TeamGaze {
    pub viewers: Vec<Viewer>,
    scene_revision: u64,
}

pub(crate) fn explore(
    world: Res<LightWorld>,
    viewers: Query<(&Gaze, &RevealsFog)>,
    mut fogs: Query<(Entity, &mut FogOfWar, &mut TeamGaze)>,
) {
    for (entity, mut fog, mut gaze) in &mut fogs {
        let team = viewers.iter().filter(|(_, team)| team.0 == fog.team);
        let viewers = team.filter_map(|(gaze, _)| gaze.0.clone()).collect();
        let is_new = gaze.set_if_neq(TeamGaze { viewers, scene_revision: world.scene.revision() });
        if (is_new || fog.is_changed())
            && let Some(memory) = &mut fog.memory
        {
            let mut lighting = world.lighting();
            let seen = lighting.set_viewers(&gaze.viewers);
            report(entity, seen.and_then(|()| lighting.explore(&world.scene, memory)));
        }
    }
}
