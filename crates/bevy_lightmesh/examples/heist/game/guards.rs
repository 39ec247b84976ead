//! Guards notice the thief only in their cone, and only in light.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

use super::Round;
use super::art::{self, Painter};
use super::thief::Thief;

/// The least luminance by which a guard sees.
pub const NEEDED_LIGHT: f32 = 0.1;
const RANGE: f32 = 210.0;
const CONE: f32 = 1.1;
const SPEED: f32 = 40.0;
const TURNING: f32 = 1.8;
/// How many seconds in sight it takes to be caught.
const PATIENCE: f32 = 0.8;

#[derive(Component)]
pub struct Guard {
    /// Where it comes from, and where it is going.
    pub route: [Vec2; 2],
    is_posted: bool,
    /// From 0 to 1.
    pub suspicion: f32,
}

/// One that `is_posted` stays at the start of its route, and looks along it.
pub fn guard(painter: &mut Painter, route: [Vec2; 2], is_posted: bool) -> impl Bundle + use<> {
    let facing = Quat::from_rotation_z((route[1] - route[0]).to_angle());
    (
        Guard { route, is_posted, suspicion: 0.0 },
        Transform::from_translation(route[0].extend(2.0)).with_rotation(facing),
        (painter.sprite(art::GUARD, 2.0), Emissive(0.15), HiddenOutOfSight),
        Viewer2d::new(RANGE).cone(CONE).needs_light(NEEDED_LIGHT).darkvision(24.0),
        Light2d { falloff: Falloff::None, ..Light2d::spot(RANGE, CONE, CONE) }
            .color(LinearRgba::RED)
            .intensity(0.25)
.for_show(),
    )
}

pub fn patrol(time: Res<Time>, guards: Query<(&mut Guard, &mut Transform)>) {
    for (mut guard, mut transform) in guards {
        if guard.is_posted || guard.suspicion > 0.0 {
            continue;
        }
        let ([from, to], seconds) = (guard.route, time.delta_secs());
        let facing = Quat::from_rotation_z((to - from).to_angle());
        transform.rotation = transform.rotation.rotate_towards(facing, TURNING * seconds);
        if transform.rotation.angle_between(facing) < 0.01 {
            let place = transform.translation.xy().move_towards(to, SPEED * seconds);
            transform.translation = place.extend(transform.translation.z);
            if place == to {
                guard.route.reverse();
            }
        }
    }
}

pub fn watch(
    time: Res<Time>,
    mut round: ResMut<Round>,
    thief: Single<Entity, With<Thief>>,
    guards: Query<(&mut Guard, &InSight, &mut Light2d)>,
) {
    for (mut guard, in_sight, light) in guards {
        let rate = if in_sight.contains(*thief) { 1.0 } else { -0.5 } / PATIENCE;
        guard.suspicion = (guard.suspicion + rate * time.delta_secs()).clamp(0.0, 1.0);
        light.map_unchanged(|light| &mut light.intensity).set_if_neq(0.25 + 0.1 * guard.suspicion);
        if guard.suspicion == 1.0 {
            *round = Round::Caught;
        }
    }
}
