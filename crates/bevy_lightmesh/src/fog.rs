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

/// The viewers of a fog's team.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct TeamGaze {
    pub viewers: Vec<Viewer>,
}

pub(crate) fn explore(
    world: Res<LightWorld>,
    viewers: Query<(&Gaze, &RevealsFog)>,
    mut fogs: Query<(Entity, &mut FogOfWar, &mut TeamGaze)>,
#[cfg(feature = "render")] cameras: Query<(), With<crate::LitCamera>>,
) {
    for (entity, mut fog, mut gaze) in &mut fogs {
        let team = viewers.iter().filter(|(_, team)| team.0 == fog.team);
        let viewers = team.filter_map(|(gaze, _)| gaze.0.clone());
// Even a viewer that needs no light leaves no memory of what its player saw as black.
#[cfg(feature = "render")]
let viewers = viewers.map(|viewer| {
const LEAST_VISIBLE: f32 = 0.003;
let least = LEAST_VISIBLE - world.lighting().ambient_for_show().luminance();
let threshold = viewer.threshold.max(if cameras.contains(entity) { least } else { 0.0 });
viewer.threshold(threshold)
});
let viewers = viewers.collect();
        let is_new = gaze.set_if_neq(TeamGaze { viewers });
// A lamp that comes on shows more ground, as a door that opens does.
if (is_new || world.is_changed() || fog.is_changed())
            && let Some(memory) = &mut fog.memory
        {
            let mut lighting = world.lighting();
            let seen = lighting.set_viewers(&gaze.viewers);
            report(entity, seen.and_then(|()| lighting.explore(&world.scene, memory)));
        }
    }
}
