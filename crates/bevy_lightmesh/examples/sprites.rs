//! Sprites that block light by their alpha, a cookie, and sprites that are unlit or glow.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    let assets = AssetPlugin { file_path: "../../examples".into(), ..default() };
    App::new().add_plugins((DefaultPlugins.set(assets), LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.7, 0.7, 0.7)))
        .insert_resource(AmbientLight2d { intensity: 0.01, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, spin);
}

fn setup(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    let layout = layouts.add(TextureAtlasLayout::from_grid(UVec2::splat(96), 3, 1, None, None));
    let prop = |index, x, y| {
        let atlas = TextureAtlas { layout: layout.clone(), index };
        let sprite = Sprite::from_atlas_image(assets.load("props.png"), atlas);
        (sprite, Transform::from_xyz(x, y, 0.0).with_scale(Vec3::splat(1.5)))
    };
    commands.spawn(LitCamera::default());
    commands.spawn(Light2d::point(560.0).color(Color::srgb(1.0, 0.8, 0.55)).soft(4.0));
    for (index, x, y) in [(0, -190.0, 70.0), (1, 170.0, 110.0), (2, 30.0, -170.0)] {
        commands.spawn((prop(index, x, y), SpriteOccluder::default()));
    }
    commands.spawn((prop(0, -540.0, -260.0), Unlit));
    commands.spawn((prop(1, 540.0, -260.0), Emissive(0.4)));
    let cookie = Cookie(assets.load("village/ground.png"));
    commands.spawn((Light2d::point(130.0), cookie, Transform::from_xyz(-500.0, 230.0, 0.0)));
}

fn spin(time: Res<Time>, props: Query<&mut Transform, With<SpriteOccluder>>) {
    for mut transform in props {
        transform.rotate_z(0.3 * time.delta_secs());
    }
}
