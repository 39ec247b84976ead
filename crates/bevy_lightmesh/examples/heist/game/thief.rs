//! The player.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

use super::art::{self, Painter};
use super::level::{self, Coin, Jewel, Lamp};
use super::people::{self, EYE_HEIGHT, Person, RADIUS};
use super::{Round, Score};

/// Running, and creeping.
const SPEEDS: [f32; 2] = [115.0, 65.0];
const HEIGHTS: [f32; 2] = [EYE_HEIGHT, 2.0];
const REACH: f32 = 46.0;

#[derive(Component)]
pub struct Thief {
    crouching: Sprite,
}

/// Guards hear it if the way to them is shorter than its reach.
#[derive(Message)]
pub struct Noise {
    pub place: Vec2,
    pub reach: f32,
}

pub fn thief(painter: &mut Painter, at: Vec2) -> impl Bundle + use<> {
    let eyes = Viewer2d { soak: 34.0, height: EYE_HEIGHT, fade: 0.1, ..Viewer2d::new(700.0) };
    (
        Thief { crouching: painter.sprite(art::CROUCHING, 2.0) },
        people::person(painter.poses(art::THIEF), at),
        (TargetSize { height: Some(EYE_HEIGHT), radius: 0.0 }, eyes, RevealsFog(0)),
    )
}

pub fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    ways: Ways,
    mut noises: MessageWriter<Noise>,
    thief: Single<(&Thief, &mut Person, &mut Transform, &mut Sprite, &mut TargetSize)>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let held = |pair: [KeyCode; 2]| f32::from(keys.any_pressed(pair));
    let way = Vec2::new(
        held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]),
        held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]),
    );
    let creeps = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    let (thief, mut person, mut transform, mut sprite, mut size) = thief.into_inner();
    let step = way.normalize_or_zero() * SPEEDS[usize::from(creeps)] * time.delta_secs().min(0.05);
    let at = transform.translation.xy();
    let place = ways.move_and_slide(&Walker::disc(RADIUS), at, at + step).position;
    let pose = person.step(&mut transform, place);
    people::show(&mut sprite, if creeps { &thief.crouching } else { pose }, way);
    size.height = Some(HEIGHTS[usize::from(creeps)]);
    if !creeps && way != Vec2::ZERO {
        noises.write(Noise { place, reach: 90.0 });
    }
}

/// Works the doors and the lamps within reach.
pub fn work(
    keys: Res<ButtonInput<KeyCode>>,
    mut noises: MessageWriter<Noise>,
    thief: Single<&Transform, With<Thief>>,
    doors: Query<(&Transform, &mut Door)>,
    lamps: Query<(&Transform, &mut Light2d, &mut SpriteMaps), With<Lamp>>,
) {
    let place = thief.translation.xy();
    let is_worked = |it: &Transform| {
        keys.just_pressed(KeyCode::KeyE) && it.translation.xy().distance(place) < REACH
    };
    for (_, mut door) in doors.into_iter().filter(|it| is_worked(it.0)) {
        door.open = !door.open;
        noises.write(Noise { place, reach: 110.0 });
    }
    for (_, mut light, mut maps) in lamps.into_iter().filter(|it| is_worked(it.0)) {
        light.is_on = !light.is_on;
        maps.emission = light.is_on.into();
    }
}

pub fn loot(
    mut commands: Commands,
    (mut round, mut score): (ResMut<Round>, ResMut<Score>),
    time: Res<Time>,
    thief: Single<&Transform, With<Thief>>,
    prizes: Query<(Entity, &Transform, Has<Jewel>), Or<(With<Jewel>, With<Coin>)>>,
) {
    let is_at = |place: Vec2| place.distance(thief.translation.xy()) < 20.0;
    score.seconds += time.delta_secs();
    for (prize, _, is_jewel) in prizes.iter().filter(|it| is_at(it.1.translation.xy())) {
        commands.entity(prize).despawn();
        if is_jewel { *round = Round::Escaping } else { score.coins += 1 }
    }
    if *round == Round::Escaping && level::places('P').any(is_at) {
        *round = Round::Won;
    }
}
