//! Split screen: two scouts, each with its own fog of war. Red squares show only while seen.

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.insert_resource(AmbientLight2d { intensity: 1.0, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, (walk, split));
}

fn setup(mut commands: Commands) {
    commands.spawn((
        Sprite::from_color(Color::srgb(0.6, 0.7, 0.55), Vec2::splat(2000.0)),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    for step in 1..60 {
        let place = Vec2::from_angle(step as f32 * 2.4) * 50.0 * (step as f32).sqrt();
        let mut thing = commands.spawn(Transform::from_translation(place.extend(0.0)));
        if step % 3 == 0 {
            thing.insert((
                Sprite::from_color(Color::srgb(0.9, 0.1, 0.1), Vec2::splat(12.0)),
                HiddenOutOfSight,
            ));
        } else {
            thing.insert((
                Sprite::from_color(Color::srgb(0.3, 0.3, 0.4), Vec2::splat(22.0)),
                Occluder2d::solid(Rectangle::from_length(22.0)).lit(),
            ));
        }
    }
    for team in 0..2 {
        commands.spawn((
            Viewer2d::new(190.0),
            RevealsFog(team),
            Sprite::from_color(Color::WHITE, Vec2::splat(14.0)),
        ));
        commands.spawn((
            LitCamera::default(),
            Camera { order: team as isize, ..default() },
            FogOfWar { team, ..default() },
        ));
    }
}

fn walk(time: Res<Time>, scouts: Query<(&mut Transform, &RevealsFog)>) {
    for (mut transform, RevealsFog(team)) in scouts {
        let angle = 0.5 * time.elapsed_secs() + 3.0 * *team as f32;
        transform.translation = (Vec2::from_angle(angle) * 150.0).extend(1.0);
    }
}

fn split(cameras: Query<(&mut Camera, &FogOfWar)>) {
    for (mut camera, fog) in cameras {
        let Some(whole) = camera.physical_target_size() else { continue };
        let physical_size = UVec2::new(whole.x / 2, whole.y);
        let physical_position = UVec2::X * physical_size.x * fog.team;
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
    }
}
