//! The half of the plugin that needs pictures and a GPU.

mod camera;
mod debug;
mod draw;
mod glows;
mod hiding;
mod pictures;
mod sprite_occluders;
mod sprites;
mod styling;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::RenderApp;

pub use self::camera::LitCamera;
pub use self::debug::DebugOverlay;
pub use self::glows::{Emissive, Unlit};
pub use self::hiding::HiddenOutOfSight;
pub use self::sprite_occluders::SpriteOccluder;
pub use self::sprites::{SpriteMaps, SpriteShadow2d};
pub use self::styling::Cookie;
use crate::LightmeshSystems::{Lights, Occluders, Viewers};

pub(crate) fn add_to(app: &mut App) {
    if !app.is_plugin_added::<bevy::sprite::SpritePlugin>() {
        return;
    }
    app.register_type::<(Cookie, DebugOverlay, Emissive, HiddenOutOfSight, LitCamera)>();
    app.register_type::<(SpriteMaps, SpriteOccluder, SpriteShadow2d, Unlit)>();
    app.init_resource::<pictures::Pictures>().init_resource::<sprites::SpriteOwners>().add_systems(
        PostUpdate,
        (
            (pictures::forget_changed, sprite_occluders::trace)
                .chain()
                .after(AssetEventSystems)
                .before(Occluders),
            (styling::style_lights, sprites::follow)
                .chain()
                .after(VisibilitySystems::VisibilityPropagate)
                .after(Occluders)
                .before(Lights),
            (hiding::hide, camera::stage)
                .chain()
                .after(Viewers)
                .after(CameraUpdateSystems)
                .after(VisibilitySystems::CheckVisibility),
        ),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let draw =
            draw::draw.after(Core2dSystems::MainPass).before(Core2dSystems::EarlyPostProcess);
        render_app
            .init_resource::<draw::Renderers>()
            .add_systems(ExtractSchedule, draw::prepare)
            .add_systems(Core2d, draw);
    }
}
