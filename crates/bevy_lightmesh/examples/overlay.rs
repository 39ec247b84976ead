//! The debug overlay: occluders in red, lights in yellow and viewers in blue.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut commands: Commands) {
    commands.spawn((LitCamera::default(), DebugOverlay::default()));
    commands.spawn((Light2d::point(300.0).intensity(4.0), Transform::from_xyz(220.0, 0.0, 0.0)));
    commands.spawn((Viewer2d::new(500.0).cone(1.0), Transform::from_xyz(-550.0, 0.0, 0.0)));
    for (x, y) in [(-300.0, 50.0), (-200.0, -90.0), (120.0, 110.0), (350.0, -80.0)] {
        commands.spawn((Occluder2d::solid(Circle::new(30.0)), Transform::from_xyz(x, y, 0.0)));
    }
}
