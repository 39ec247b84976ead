//! The round: its start, its end, and what the screen says.

mod art;
pub mod guards;
pub mod level;
mod people;
pub mod thief;

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_lightmesh::lightmesh::{Color as Linear, Fog, FogColors, Look, ToneMap};
use bevy_lightmesh::prelude::*;

use self::thief::Thief;

pub fn heist(app: &mut App) {
    let play = (
        (thief::walk, thief::work, thief::loot).chain(),
        (guards::listen, guards::watch, guards::walk, guards::signal, level::swing).chain(),
    );
    let night = |intensity| AmbientLight2d { color: Color::srgb(0.6, 0.65, 1.0), intensity };
    app.insert_resource(ClearColor(Color::BLACK))
        .insert_resource(AmbientForShow(night(0.11)))
        .init_resource::<Round>()
        .init_resource::<Score>()
        .add_message::<thief::Noise>()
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

#[derive(Resource, Default)]
pub struct Score {
    coins: usize,
    seconds: f32,
}

fn pressed(key: KeyCode) -> impl Fn(Res<ButtonInput<KeyCode>>) -> bool {
    move |keys| keys.just_pressed(key)
}

/// The thief has studied the plans, so all that is hidden is who is where.
fn fresh_fog() -> Result<FogOfWar> {
    let mut memory = Fog::new(8.0)?;
    memory.reveal(&Shape::rectangle(Vec2::ZERO, level::SIZE))?;
    let colors = FogColors { remembered: Linear::linear(0.022, 0.024, 0.036), ..default() };
    Ok(FogOfWar { memory: Some(memory), colors, ..default() })
}

fn setup(mut commands: Commands) -> Result {
    let scaling_mode = ScalingMode::AutoMin { min_width: 768.0, min_height: 432.0 };
    commands.spawn((
        LitCamera {
            look: Look {
                tone_map: ToneMap::Film,
                exposure: 1.7,
                dither: true,
                bloom: 0.25,
                ..default()
            },
        },
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        fresh_fog()?,
    ));
    commands.spawn((
        Text::default(),
        TextFont::from_font_size(18.0),
        BackgroundColor(Color::BLACK.with_alpha(0.7)),
        Node { width: percent(100), padding: UiRect::axes(px(16), px(6)), ..default() },
    ));
    Ok(())
}

fn restart(
    mut commands: Commands,
    mut round: ResMut<Round>,
    level: Single<Entity, With<level::Level>>,
    mut score: ResMut<Score>,
) {
    commands.entity(*level).despawn();
    (*round, *score) = default();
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
    let margin = Vec2::new(384.0, 200.0);
    let place = thief.translation.xy().clamp(margin, level::SIZE - margin);
    camera.set_if_neq(Transform::from_translation(place.extend(0.0)));
}

fn narrate(
    round: Res<Round>,
    sight: Sight,
    score: Res<Score>,
    thief: Single<(&Transform, &TargetSize), With<Thief>>,
    mut text: Single<&mut Text>,
) {
    let light = sight.light_at_height(thief.0.translation.xy(), thief.1.height.unwrap_or(0.0));
    let cover = if light.luminance() >= guards::NEEDED_LIGHT {
        "You are lit."
    } else {
        "You are in shadow."
    };
    let coins = format!("{} of {} coins", score.coins, level::places('o').count());
    let line = match *round {
        Round::Sneaking => format!(
            "Take the jewel. {coins}. {cover}\nWASD runs, and is heard. Shift creeps, and hides you behind crates. E works doors and lamps."
        ),
        Round::Escaping => format!("Get back to the gate. {coins}. {cover}"),
        Round::Won => {
            format!("The jewel is yours, with {coins}, in {:.0} s. R plays again.", score.seconds)
        }
        Round::Caught => "Caught! R tries again.".into(),
    };
    text.set_if_neq(Text(line));
}
