//! The player.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

use super::Round;
use super::art::{self, Painter};
use super::level::{self, Crate, FEET, Jewel, Lamp};

const SPEED: f32 = 120.0;
const HALF_BODY: f32 = 9.0;
const HALF_CRATE: f32 = 14.0;
const REACH: f32 = 44.0;

#[derive(Component)]
pub struct Thief;

pub fn thief(painter: &mut Painter) -> impl Bundle + use<> {
    let eyes = Viewer2d { soak: 22.0, ..Viewer2d::new(330.0).darkvision(330.0) };
    (Thief, painter.sprite(art::THIEF, 2.0), Emissive(0.12), SightTarget, eyes, RevealsFog(0))
}

/// What a square body would run into in one step along an axis. Rays do for collisions here.
fn obstacle(sight: &Sight, body: Entity, at: Vec2, half: f32, step: Vec2) -> Option<Hit> {
    let way = step.try_normalize()?;
    [-0.9, 0.0, 0.9].into_iter().find_map(|side| {
        let feeler = Eye::at(at + way.perp() * half * side).range((half + step.length()).into());
        sight.raycast(sight.ignoring(feeler.channels(FEET), body), way)
    })
}

pub fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    sight: Sight,
    thief: Single<(Entity, &mut Transform), With<Thief>>,
    mut crates: Query<(Entity, &mut Transform), (With<Crate>, Without<Thief>)>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let held = |pair: [KeyCode; 2]| f32::from(keys.any_pressed(pair));
    let (x, y) = (
        held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]),
        held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]),
    );
    let Some(way) = Vec2::new(x, y).try_normalize() else { return };
    let (thief, mut transform) = thief.into_inner();
    transform.rotation = Quat::from_rotation_z(way.to_angle());
    for axis in Vec2::AXES {
        let step = way * axis * SPEED * time.delta_secs().min(0.05);
        let Some(hit) = obstacle(&sight, thief, transform.translation.xy(), HALF_BODY, step) else {
            transform.translation += step.extend(0.0);
            continue;
        };
        if let Some((pushed, mut place)) = hit.entity.and_then(|it| crates.get_mut(it).ok())
            && obstacle(&sight, pushed, place.translation.xy(), HALF_CRATE, step).is_none()
        {
            place.translation += step.extend(0.0) / 2.0;
            transform.translation += step.extend(0.0) / 2.0;
        }
    }
}

/// Works the doors and the lamps within reach.
pub fn work(
    keys: Res<ButtonInput<KeyCode>>,
    thief: Single<&Transform, With<Thief>>,
    doors: Query<(&Transform, &mut Door, &mut Sprite)>,
    lamps: Query<(&Transform, &mut Light2d, &mut Emissive), With<Lamp>>,
) {
    if !keys.just_pressed(KeyCode::KeyE) {
        return;
    }
    let distance = |place: &Transform| place.translation.xy().distance(thief.translation.xy());
    for (place, mut door, mut sprite) in doors {
        // It cannot shut on whoever stands in it.
        if (2.0 * HALF_BODY..REACH).contains(&distance(place)) {
            door.open = !door.open;
            sprite.color.set_alpha(if door.open { 0.15 } else { 1.0 });
        }
    }
    for (place, mut light, mut glow) in lamps {
        if distance(place) < REACH {
            light.is_on = !light.is_on;
            glow.0 = light.is_on.into();
        }
    }
}

pub fn loot(
    mut commands: Commands,
    mut round: ResMut<Round>,
    thief: Single<&Transform, With<Thief>>,
    jewel: Option<Single<(Entity, &Transform), With<Jewel>>>,
) {
    let is_at = |place: Vec2| place.distance(thief.translation.xy()) < 20.0;
    match jewel.as_deref() {
        Some(&(jewel, place)) if is_at(place.translation.xy()) => {
            commands.entity(jewel).despawn();
            *round = Round::Escaping;
        }
        None if level::find('P').is_some_and(is_at) => *round = Round::Won,
        _ => {}
    }
}
