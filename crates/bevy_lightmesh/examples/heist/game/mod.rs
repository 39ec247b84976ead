//! The round: its start, its end, and what the screen says.

mod art;
pub mod guards;
pub mod level;
pub mod thief;

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_lightmesh::lightmesh::{Color as Linear, FogColors, Look, ToneMap};
use bevy_lightmesh::prelude::*;

use self::thief::Thief;

pub fn heist(app: &mut App) {
    let play = (thief::walk, thief::work, thief::loot, guards::patrol, guards::watch);
    app.insert_resource(ClearColor(Color::BLACK))
        .insert_resource(AmbientLight2d { color: Color::srgb(0.5, 0.6, 1.0), intensity: 0.02 })
        .init_resource::<Round>()
        .add_systems(Startup, (setup, level::spawn))
        .add_systems(
            Update,
            (
                play.chain().run_if(|round: Res<Round>| {
                    matches!(*round, Round::Sneaking | Round::Escaping)
                }),
                (restart, level::spawn).chain().run_if(pressed(KeyCode::KeyR)),
                toggle_overlay.run_if(pressed(KeyCode::F1)),
                (follow, narrate),
            )
                .chain(),
        );
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Round {
    #[default]
    Sneaking,
    /// With the jewel.
    Escaping,
    Won,
    Caught,
}

fn pressed(key: KeyCode) -> impl Fn(Res<ButtonInput<KeyCode>>) -> bool {
    move |keys| keys.just_pressed(key)
}

fn fresh_fog() -> FogOfWar {
    let (remembered, darkvision) =
        (Linear::linear(0.05, 0.06, 0.11), Linear::linear(0.05, 0.06, 0.1));
    FogOfWar { colors: FogColors { remembered, darkvision, ..default() }, ..default() }
}

fn setup(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 768.0, min_height: 432.0 };
    commands.spawn((
        LitCamera {
            look: Look { tone_map: ToneMap::Film, exposure: 1.5, dither: true, ..default() },
        },
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        fresh_fog(),
    ));
    commands.spawn((
        Text::default(),
        TextFont::from_font_size(18.0),
        Node { position_type: PositionType::Absolute, left: px(16), top: px(12), ..default() },
    ));
}

fn restart(
    mut commands: Commands,
    mut round: ResMut<Round>,
    level: Single<Entity, With<level::Level>>,
    mut fog: Single<&mut FogOfWar>,
) {
    commands.entity(*level).despawn();
    (*round, **fog) = (Round::default(), fresh_fog());
}

fn toggle_overlay(
    mut commands: Commands,
    camera: Single<(Entity, Has<DebugOverlay>), With<LitCamera>>,
) {
    match *camera {
        (camera, true) => commands.entity(camera).remove::<DebugOverlay>(),
        (camera, false) => commands.entity(camera).insert(DebugOverlay::default()),
    };
}

fn follow(
    thief: Single<&Transform, With<Thief>>,
    mut camera: Single<&mut Transform, (With<LitCamera>, Without<Thief>)>,
) {
    let margin = Vec2::new(360.0, 200.0);
    let place = thief.translation.xy().clamp(margin, level::SIZE - margin);
    camera.set_if_neq(Transform::from_translation(place.extend(0.0)));
}

fn narrate(
    round: Res<Round>,
    sight: Sight,
    thief: Single<&Transform, With<Thief>>,
    mut text: Single<&mut Text>,
) {
    let is_lit = sight.light_at(thief.translation.xy()).luminance() >= guards::NEEDED_LIGHT;
    let cover = if is_lit { "You are lit." } else { "You are in shadow." };
    let line = match *round {
        Round::Sneaking => format!("Find the jewel. {cover}\nWASD walks. E works doors and lamps."),
        Round::Escaping => format!("Get back to the gate. {cover}"),
        Round::Won => "The jewel is yours. R plays again.".into(),
        Round::Caught => "Caught! R tries again.".into(),
    };
    text.set_if_neq(Text(line));
}
