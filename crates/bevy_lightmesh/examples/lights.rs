//! Hard, soft and spot lights among Bevy's primitives.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.8, 0.8, 0.8)))
        .insert_resource(AmbientLight2d { intensity: 0.01, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, turn);
}

#[derive(Component)]
struct Carousel;

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(LitCamera::default());
    let paint = MeshMaterial2d(paints.add(Color::srgb(0.5, 0.55, 0.7)));
    let (ring, slab, hexagon) =
        (Annulus::new(20.0, 40.0), Rectangle::new(90.0, 40.0), RegularPolygon::new(40.0, 6));
    let (pill, gem) = (Capsule2d::new(16.0, 70.0), Rhombus::new(60.0, 90.0));
    let shapes = [
        (meshes.add(ring), Occluder2d::solid(ring)),
        (meshes.add(slab), Occluder2d::solid(slab)),
        (meshes.add(hexagon), Occluder2d::solid(hexagon)),
        (meshes.add(pill), Occluder2d::solid(pill)),
        (meshes.add(gem), Occluder2d::solid(gem)),
    ];
    for (step, (mesh, occluder)) in shapes.into_iter().enumerate() {
        let place = Vec2::from_angle(step as f32 * 1.26 + 0.6) * Vec2::new(330.0, 230.0);
        commands.spawn((
            Mesh2d(mesh),
            paint.clone(),
            occluder.lit(),
            Transform::from_translation(place.extend(0.0)),
        ));
    }
    let hard = Light2d::point(600.0).color(Color::srgb(1.0, 0.55, 0.2));
    let soft = Light2d::point(600.0).color(Color::srgb(0.2, 0.5, 1.0)).soft(16.0);
    commands.spawn((
        Carousel,
        Light2d::spot(700.0, 0.3, 0.6).soft(4.0),
        children![
            (hard, Transform::from_xyz(-40.0, 120.0, 0.0)),
            (soft, Transform::from_xyz(-40.0, -120.0, 0.0))
        ],
    ));
}

fn turn(time: Res<Time>, mut carousel: Single<&mut Transform, With<Carousel>>) {
    carousel.rotation = Quat::from_rotation_z(0.5 + 0.4 * time.elapsed_secs());
}
