//! Guards patrol, go to look at what they hear or glimpse, and chase the thief once they are sure.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

use super::Round;
use super::art::{self, Painter};
use super::level::STAFF;
use super::people::{self, EYE_HEIGHT, Person, RADIUS};
use super::thief::{Noise, Thief};

/// The least luminance by which a guard sees.
pub const NEEDED_LIGHT: f32 = 0.12;
const RANGE: f32 = 180.0;
const CONE: f32 = 1.1;
const TURNING: f32 = 4.0;
/// The seconds in sight that make a guard sure, and those for which it looks round a place.
const PATIENCE: f32 = 0.7;
const SEARCH: f32 = 3.0;
const ARMS_LENGTH: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Patrol,
    Search { place: Vec2, seconds: f32 },
    Chase { last_seen: Vec2 },
}

#[derive(Component)]
pub struct Guard {
    pub task: Task,
    /// The stop that it is making for comes first.
    pub route: Vec<Vec2>,
    pub eyes: Entity,
    facing: Rot2,
    /// From 0 to 1.
    suspicion: f32,
    /// Where it sees someone, while it stands and makes sure.
    stares_at: Option<Vec2>,
    feet: Pathfinder,
    ears: Pathfinder,
    mark: Entity,
    marks: [Sprite; 2],
}

pub fn spawn(guard: &mut EntityCommands, painter: &mut Painter, route: Vec<Vec2>) {
    let viewer = Viewer2d::new(RANGE).cone(CONE).needs_light(NEEDED_LIGHT).darkvision(30.0);
    // From the eyes' own height, the cone is cut just where a crouching thief is out of view.
    let cone = Light2d {
        falloff: Falloff::None,
        channels: Channels::SIGHT,
        height: EYE_HEIGHT,
        silhouettes: false,
        haze: 0.35,
        ..Light2d::spot(RANGE, CONE, CONE).intensity(0.16).for_show()
    };
    let parent = ChildOf(guard.id());
    let eyes = guard
        .commands()
        .spawn((parent.clone(), Viewer2d { height: EYE_HEIGHT, ..viewer }, cone))
        .id();
    let mark = guard
        .commands()
        .spawn((parent, Unlit, Visibility::Hidden, Transform::from_xyz(0.0, 46.0, 2.0)))
        .id();
    guard.insert((people::person(painter.poses(art::GUARD), route[0]), HiddenOutOfSight));
    guard.insert(Guard {
        task: Task::Patrol,
        facing: Rot2::radians((route[1] - route[0]).to_angle()),
        route,
        suspicion: 0.0,
        stares_at: None,
        feet: Pathfinder::new(Walker::disc(RADIUS).channels(STAFF)),
        ears: Pathfinder::new(Walker::point().channels(Channels::SOUND)),
        eyes,
        mark,
        marks: [art::PUZZLED, art::ALARMED].map(|it| painter.sprite(it, 2.0)),
    });
}

/// Sound goes round corners, and not through a shut door.
pub fn listen(
    ways: Ways,
    mut noises: MessageReader<Noise>,
    mut guards: Query<(&mut Guard, &Transform)>,
) {
    for &Noise { place, reach } in noises.read() {
        for (mut guard, transform) in &mut guards {
            let at = transform.translation.xy();
            if at.distance(place) < reach
                && !matches!(guard.task, Task::Chase { .. })
                && ways.path(&mut guard.ears, place, at).is_some_and(|it| it.length < reach.into())
            {
                guard.task = Task::Search { place, seconds: SEARCH };
            }
        }
    }
}

pub fn watch(
    time: Res<Time>,
    mut round: ResMut<Round>,
    thief: Single<(Entity, &Transform), With<Thief>>,
    guards: Query<(&mut Guard, &Transform)>,
    views: Query<&InSight>,
) {
    let (thief, place) = (thief.0, thief.1.translation.xy());
    for (mut guard, transform) in guards {
        let sees = views.get(guard.eyes).is_ok_and(|it| it.contains(thief));
        let rate = if sees { 1.0 } else { -0.2 } / PATIENCE;
        guard.suspicion = (guard.suspicion + rate * time.delta_secs()).clamp(0.0, 1.0);
        if sees && (guard.suspicion == 1.0 || matches!(guard.task, Task::Chase { .. })) {
            guard.task = Task::Chase { last_seen: place };
        } else if sees && guard.suspicion > 0.3 {
            guard.task = Task::Search { place, seconds: SEARCH };
        }
        guard.stares_at = matches!(guard.task, Task::Search { .. } if sees).then_some(place);
        if sees && place.distance(transform.translation.xy()) < ARMS_LENGTH {
            *round = Round::Caught;
        }
    }
}

pub fn walk(
    time: Res<Time>,
    ways: Ways,
    guards: Query<(&mut Guard, &mut Person, &mut Transform, &mut Sprite)>,
    mut doors: Query<(&Transform, &mut Door), Without<Guard>>,
) {
    let elapsed = time.delta_secs().min(0.05);
    for (mut guard, mut person, mut transform, mut sprite) in guards {
        let (at, guard) = (transform.translation.xy(), &mut *guard);
        let (goal, speed) = match guard.task {
            Task::Patrol => (guard.route[0], 42.0),
            Task::Search { place, .. } => (place, 60.0),
            Task::Chase { last_seen } => (last_seen, 105.0),
        };
        let path = ways.path(&mut guard.feet, at, goal).map(|it| it.points).unwrap_or_default();
        let mut to = at;
        let next = path.into_iter().map(Vec2::from).find(|it| it.distance(at) > 3.0);
        if let Some(next) = guard.stares_at.or(next) {
            let wanted = Rot2::radians((next - at).to_angle());
            let turn = guard.facing.angle_to(wanted);
            guard.facing *= Rot2::radians(turn.clamp(-TURNING * elapsed, TURNING * elapsed));
            if turn.abs() < 0.8 && guard.stares_at.is_none() {
                to = ways
                    .move_and_slide(guard.feet.walker(), at, at.move_towards(next, speed * elapsed))
                    .position;
            }
        } else {
            guard.arrive(at, elapsed);
        }
        people::show(&mut sprite, person.step(&mut transform, to), guard.facing * Vec2::X);
        for (_, mut door) in doors.iter_mut().filter(|it| it.0.translation.xy().distance(to) < 22.0)
        {
            door.set_if_neq(Door { open: true });
        }
    }
}

impl Guard {
    fn arrive(&mut self, place: Vec2, elapsed: f32) {
        match &mut self.task {
            Task::Patrol => self.route.rotate_left(1),
            Task::Chase { .. } => self.task = Task::Search { place, seconds: SEARCH },
            Task::Search { seconds: ..0.0, .. } => self.task = Task::Patrol,
            Task::Search { seconds, .. } => {
                *seconds -= elapsed;
                self.facing *= Rot2::radians(2.0 * elapsed);
            }
        }
    }
}

/// Turns each cone, and gives it and the mark over the guard's head the look of its task.
pub fn signal(
    mut commands: Commands,
    guards: Query<&Guard>,
    mut cones: Query<(&mut Transform, &mut Light2d)>,
) {
    for guard in guards {
        let (color, mark) = match guard.task {
            Task::Patrol => (Color::srgb(1.0, 0.95, 0.3), None),
            Task::Search { .. } => (Color::srgb(1.0, 0.55, 0.1), Some(&guard.marks[0])),
            Task::Chase { .. } => (Color::srgb(1.0, 0.1, 0.1), Some(&guard.marks[1])),
        };
        let Ok((mut transform, mut light)) = cones.get_mut(guard.eyes) else { continue };
        transform.rotation = Quat::from_rotation_z(guard.facing.as_radians());
        if std::mem::replace(&mut light.color, color) != color {
            let visibility =
                if mark.is_some() { Visibility::Inherited } else { Visibility::Hidden };
            commands.entity(guard.mark).insert((mark.cloned().unwrap_or_default(), visibility));
        }
    }
}
