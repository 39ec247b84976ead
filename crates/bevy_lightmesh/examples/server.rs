//! Sight with no renderer: a thief walks past a sentry, and through the light of a lamp.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((MinimalPlugins, LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.add_systems(Startup, setup).add_systems(Update, walk);
}

fn setup(mut commands: Commands) {
    commands.spawn((Light2d::point(80.0), Transform::from_xyz(150.0, 0.0, 0.0)));
    commands.spawn((Occluder2d::solid(Circle::new(6.0)), Transform::from_xyz(50.0, 0.0, 0.0)));
    commands.spawn((SightTarget, Transform::from_xyz(120.0, -100.0, 0.0)));
    commands
        .spawn(Viewer2d::new(300.0).cone(2.0).needs_light(0.1))
        .observe(|event: On<EnteredSight>, sight: Sight, places: Query<&Transform>| -> Result {
            let place = places.get(event.target)?.translation.xy();
            println!("Seen at {place}, in light of {:.2}", sight.light_at(place).luminance());
            Ok(())
        })
        .observe(|_: On<LeftSight>| println!("Lost"));
}

fn walk(mut thief: Single<&mut Transform, With<SightTarget>>, mut exit: MessageWriter<AppExit>) {
    thief.translation.y += 1.0;
    if thief.translation.y > 100.0 {
        exit.write(AppExit::Success);
    }
}
