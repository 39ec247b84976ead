use bevy::prelude::*;
use lightmesh::{Fog, FogColors, Viewer, Viewport};

use crate::Viewer2d;
use crate::viewers::Gaze;
use crate::world::{LightWorld, report};

/// What a team sees and remembers. On a `LitCamera` it hides all the rest; on any other entity, as
/// on a server, it only keeps the record.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(TeamGaze, TeamViewport)]
pub struct FogOfWar {
    /// The viewers that count are those whose [`RevealsFog`] has this number. The default is 0.
    pub team: u32,
    /// What has been seen, to ask, edit, save and load. The default has cells of 4 units. With
    /// `None`, nothing is remembered.
    #[reflect(ignore, clone, default = "fresh_memory")]
    pub memory: Option<Fog>,
    /// How hidden ground is drawn.
    pub colors: FogColors,
}

fn fresh_memory() -> Option<Fog> {
    Fog::new(4.0).ok()
}

impl Default for FogOfWar {
    fn default() -> Self {
        Self { team: 0, memory: fresh_memory(), colors: FogColors::default() }
    }
}

/// Makes its entity's viewer see for the [`FogOfWar`] of this team.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Viewer2d)]
pub struct RevealsFog(pub u32);

/// The viewers of a fog's team.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct TeamGaze {
    pub viewers: Vec<Viewer>,
}

/// Keeps a team's views from frame to frame.
#[derive(Component, Default)]
pub(crate) struct TeamViewport(Viewport);

pub(crate) fn explore(
    world: Res<LightWorld>,
    viewers: Query<(&Gaze, &RevealsFog)>,
    mut fogs: Query<(Entity, &mut FogOfWar, &mut TeamGaze, &mut TeamViewport)>,
    #[cfg(feature = "render")] cameras: Query<(), With<crate::LitCamera>>,
) {
    for (entity, mut fog, mut gaze, mut viewport) in &mut fogs {
        let team = viewers.iter().filter(|(_, team)| team.0 == fog.team);
        let viewers = team.filter_map(|(gaze, _)| gaze.0.clone());
        // Even a viewer that needs no light leaves no memory of what its player saw as black.
        #[cfg(feature = "render")]
        let viewers = viewers.map(|viewer| {
            const LEAST_VISIBLE: f32 = 0.003;
            let least = LEAST_VISIBLE - world.lighting().ambient_for_show().luminance();
            let threshold =
                viewer.threshold.max(if cameras.contains(entity) { least } else { 0.0 });
            viewer.threshold(threshold)
        });
        let viewers = viewers.collect();
        let is_new = gaze.set_if_neq(TeamGaze { viewers });
        // A lamp that comes on shows more ground, as a door that opens does.
        if (is_new || world.is_changed() || fog.is_changed())
            && let Some(memory) = &mut fog.memory
        {
            let (TeamViewport(viewport), lighting) = (&mut *viewport, &mut world.lighting());
            let seen = viewport.set_viewers(&gaze.viewers);
            report(entity, seen.and_then(|()| viewport.explore(lighting, &world.scene, memory)));
        }
    }
}
