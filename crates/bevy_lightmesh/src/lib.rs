//! 2D light, shadow, sight and fog of war for Bevy. One scene says both what is drawn lit and who
//! can see whom.
//!
//! Add [`LightmeshPlugin`], mark a camera with `LitCamera`, and spawn a [`Light2d`], a [`Sun2d`],
//! an [`Occluder2d`] or a [`Viewer2d`]. Ask [`Sight`] what can be seen.

mod fog;
mod lights;
mod occluders;
mod outline;
#[cfg(feature = "render")]
mod render;
mod sight;
mod tiles;
mod touched;
mod viewers;
mod ways;
mod world;

use bevy::prelude::*;
pub use lightmesh;

pub use self::prelude::*;
pub use self::world::LightWorld;

/// All that a game needs. No name clashes with Bevy's prelude.
pub mod prelude {
    pub use lightmesh::{
        Bounce, Channels, Eye, Falloff, Pathfinder, Rules, Shape, SpriteShadow, TileMap, Walker,
    };

    pub use crate::fog::{FogOfWar, RevealsFog};
    pub use crate::lights::{AmbientForShow, AmbientLight2d, BouncedLight, Light2d, Sun2d};
    pub use crate::occluders::{Door, Occluder2d, SeesThrough};
    pub use crate::outline::Outline2d;
    #[cfg(feature = "render")]
    pub use crate::render::{
        Cookie, DebugOverlay, Emissive, HiddenOutOfSight, LitCamera, SpriteMaps, SpriteOccluder,
        SpriteShadow2d, Unlit,
    };
    pub use crate::sight::{Hit, Sight};
    pub use crate::tiles::TileOccluder;
    pub use crate::viewers::{EnteredSight, InSight, LeftSight, SightTarget, TargetSize, Viewer2d};
    pub use crate::ways::{Moved, Ways};
    pub use crate::{LightmeshPlugin, LightmeshSystems};
}

/// Keeps a [`LightWorld`] in step with the entities and, in an app that renders, draws it.
#[derive(Debug, Default)]
pub struct LightmeshPlugin;

/// The plugin's work, in this order in `PostUpdate`, after transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightmeshSystems {
    /// Occluders join the scene, move and leave it.
    Occluders,
    /// So do lights. After this set [`Sight`] answers for the current frame.
    Lights,
    /// Viewers look: [`InSight`] and [`FogOfWar`] are updated, and events are sent.
    Viewers,
}

impl Plugin for LightmeshPlugin {
    fn build(&self, app: &mut App) {
        use LightmeshSystems::{Lights, Occluders, Viewers};
        let sets = (Occluders, Lights, Viewers).chain().after(TransformSystems::Propagate);
        app.init_resource::<LightWorld>()
            .init_resource::<AmbientLight2d>()
            .init_resource::<AmbientForShow>()
            .init_resource::<BouncedLight>()
            .register_type::<(AmbientForShow, AmbientLight2d, BouncedLight, Light2d, Sun2d)>()
            .register_type::<(Door, Occluder2d, SeesThrough, TileOccluder)>()
            .register_type::<(FogOfWar, InSight, RevealsFog, SightTarget, TargetSize, Viewer2d)>()
            .add_message::<touched::Toggled>()
            .add_systems(PostStartup, touched::watch_disabling)
            .add_message::<EnteredSight>()
            .add_message::<LeftSight>()
            .configure_sets(PostUpdate, sets)
            .add_systems(
                PostUpdate,
                (
                    (occluders::follow, tiles::follow, world::settle).chain().in_set(Occluders),
                    (lights::follow, lights::follow_sky, lights::flicker).chain().in_set(Lights),
                    (viewers::place, viewers::look, fog::explore).chain().in_set(Viewers),
                ),
            );
    }

    // By now every plugin has been added, so the order in which they were does not matter.
    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<TransformPlugin>() {
            TransformPlugin.build(app);
        }
        #[cfg(feature = "render")]
        render::add_to(app);
    }
}

#[cfg(all(doctest, feature = "render"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
