//! The plugin with no renderer.

mod scene;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/server.rs"]
mod server;
mod viewers;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn server() -> App {
    let mut app = App::new();
    app.add_plugins((LightmeshPlugin, MinimalPlugins)).finish();
    app
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// Runs a frame, and then asks.
fn ask<T: 'static>(app: &mut App, question: impl Fn(Sight) -> T + Send + Sync + 'static) -> T {
    app.update();
    app.world_mut().run_system_once(move |sight: Sight| question(sight)).unwrap()
}

fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    app: &mut App,
    entity: Entity,
) -> Mut<'_, C> {
    app.world_mut().get_mut(entity).unwrap()
}
