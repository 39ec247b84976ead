//! Avian's colliders as occluders: shapes tumble past a lamp.

use avian2d::parry::shape::TypedShape;
use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.add_plugins(PhysicsPlugins::default().with_length_unit(50.0))
        .insert_resource(Gravity(Vec2::NEG_Y * 400.0))
        .insert_resource(ClearColor(Color::srgb(0.7, 0.7, 0.7)))
        .insert_resource(AmbientLight2d { intensity: 0.02, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, occlude);
}

/// Copy this into your game. An occluder follows its entity's transform, so only shapes need it.
fn occlude(mut commands: Commands, colliders: Query<(Entity, &Collider), Changed<Collider>>) {
    for (entity, collider) in colliders {
        let corners = match collider.shape().as_typed_shape() {
            TypedShape::Ball(ball) => ball.to_polyline(32),
            TypedShape::Cuboid(cuboid) => cuboid.to_polyline(),
            TypedShape::Capsule(capsule) => capsule.to_polyline(16),
            TypedShape::Triangle(triangle) => triangle.vertices().to_vec(),
            TypedShape::ConvexPolygon(polygon) => polygon.points().to_vec(),
            other => {
                warn!("{entity} casts no shadow: add a case for {other:?}");
                continue;
            }
        };
        let outline = Shape::polygon(corners.iter().map(|corner| [corner.x, corner.y]));
        commands.entity(entity).insert(Occluder2d::solid(outline).lit());
    }
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(LitCamera::default());
    let lamp = Light2d::point(800.0).color(Color::srgb(1.0, 0.75, 0.45)).soft(6.0);
    commands.spawn((lamp, Transform::from_xyz(0.0, 60.0, 0.0)));
    commands.spawn((
        RigidBody::Static,
        Collider::rectangle(1200.0, 20.0),
        Transform::from_xyz(0.0, -300.0, 0.0),
    ));
    for step in 0..30 {
        let (collider, mesh) = match step % 3 {
            0 => (Collider::circle(22.0), meshes.add(Circle::new(22.0))),
            1 => (Collider::rectangle(50.0, 36.0), meshes.add(Rectangle::new(50.0, 36.0))),
            _ => (Collider::capsule(12.0, 40.0), meshes.add(Capsule2d::new(12.0, 40.0))),
        };
        let paint = MeshMaterial2d(paints.add(Color::hsl(step as f32 * 47.0 % 360.0, 0.7, 0.6)));
        let side = if step % 2 == 0 { 1.0 } else { -1.0 };
        let place =
            Transform::from_xyz(side * (90.0 + (step * 97 % 300) as f32), step as f32 * 40.0, 0.0);
        commands.spawn((
            RigidBody::Dynamic,
            collider,
            Mesh2d(mesh),
            paint,
            place,
            AngularVelocity(side),
        ));
    }
}
