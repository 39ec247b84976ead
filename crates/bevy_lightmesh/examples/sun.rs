//! The sun goes round, and sprites cast their own pictures as shadows.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_lightmesh::prelude::*;

fn main() {
    let assets = AssetPlugin { file_path: "../../examples".into(), ..default() };
    App::new().add_plugins((DefaultPlugins.set(assets), LightmeshPlugin, example)).run();
}

pub(crate) fn example(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.5, 0.7, 0.35)))
        .insert_resource(AmbientLight2d { color: Color::srgb(0.6, 0.7, 1.0), intensity: 0.45 })
        .add_systems(Startup, setup)
        .add_systems(Update, pass_the_day);
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let prop = |[x, y, width, height]: [f32; 4], at: Vec2| {
        let rect = Some(Rect::new(x, y, x + width, y + height));
        let sprite = Sprite { rect, ..Sprite::from_image(assets.load("village/atlas.png")) };
        (sprite, Anchor::BOTTOM_CENTER, Transform::from_translation(at.extend(-at.y / 1000.0)))
    };
    commands.spawn(LitCamera::default());
    commands.spawn(Sun2d {
        color: Color::srgb(1.0, 0.9, 0.7),
        intensity: 0.8,
        softness: 4.0,
        ..default()
    });
    let frames =
        [[0.0, 224.0, 140.0, 172.0], [244.0, 224.0, 88.0, 168.0], [0.0, 400.0, 40.0, 68.0]];
    for step in 0..9 {
        let at = Vec2::from_angle(step as f32 * 0.7) * Vec2::new(450.0, 200.0) - Vec2::Y * 40.0;
        commands.spawn((prop(frames[step % 3], at), SpriteShadow2d::default()));
    }
    // The house's shadow comes from its footprint. Its picture casts none, but stays sunlit.
    commands.spawn((
        prop([0.0, 0.0, 240.0, 220.0], Vec2::new(0.0, -80.0)),
        SpriteShadow2d { takes_shade: false, ..SpriteShadow2d::new(SpriteShadow::None) },
        Occluder2d::solid(Rectangle::new(224.0, 110.0)).offset(Vec2::Y * 55.0).height(110.0),
    ));
}

fn pass_the_day(time: Res<Time>, mut sun: Single<&mut Sun2d>) {
    let hour = 0.2 * time.elapsed_secs();
    (sun.shadow_direction, sun.elevation) = (-0.7 - hour, 0.75 + 0.3 * hour.sin());
}
