use std::f32::consts::TAU;

use bevy::prelude::*;
use lightmesh::{Channels, Error, Eye, IntoPoint, Viewer};

use crate::SeesThrough;
use crate::touched::Touched;
use crate::world::{LightWorld, pose, report};

/// Someone who looks along the entity's x axis, and keeps a list of the [`SightTarget`]s that are
/// [`InSight`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, InSight)]
pub struct Viewer2d {
    /// How far it sees.
    pub range: f32,
    /// The whole width of its cone, in radians. The default is a full turn.
    pub fov: f32,
    /// The least luminance by which it notices a target. At 0, the default, it needs no light.
    pub threshold: f32,
    /// The radius within which it needs no light, and which a fog of war shows in grey.
    pub darkvision: f32,
    /// How high its eyes are: it sees over lower occluders.
    pub height: f32,
    /// It is stopped by what blocks any of these.
    pub channels: Channels,
    /// In a fog of war, the outer share of its range over which its view fades.
    pub fade: f32,
    /// In a fog of war, how deep it sees into solids, so that walls show their faces.
    pub soak: f32,
}

impl Default for Viewer2d {
    fn default() -> Self {
        Self::new(300.0)
    }
}

impl Viewer2d {
    /// Sees all round, this far.
    pub fn new(range: f32) -> Self {
        Self {
            range,
            fov: TAU,
            threshold: 0.0,
            darkvision: 0.0,
            height: 0.0,
            channels: Channels::SIGHT,
            fade: 0.25,
            soak: 0.0,
        }
    }

    /// Sees only within a cone `fov` radians wide.
    pub fn cone(self, fov: f32) -> Self {
        Self { fov, ..self }
    }

    /// Notices only targets that have at least this luminance of light on them.
    pub fn needs_light(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Needs no light within this radius.
    pub fn darkvision(self, darkvision: f32) -> Self {
        Self { darkvision, ..self }
    }

    fn placed(&self, transform: &GlobalTransform) -> Viewer {
        let (position, facing) = pose(transform);
        let eye = Eye::at(position).range(self.range.into()).cone(facing, self.fov.into());
        Viewer {
            eye: eye.height(self.height.into()).channels(self.channels),
            darkvision: self.darkvision.into(),
            threshold: self.threshold,
            fade: self.fade,
            soak: self.soak.into(),
        }
    }
}

/// Something that a [`Viewer2d`] can notice, at its entity's position.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct SightTarget;

/// What a [`Viewer2d`] notices. The plugin keeps it up to date.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Gaze)]
pub struct InSight(Vec<Entity>);

impl InSight {
    /// Whether it notices this target.
    pub fn contains(&self, target: Entity) -> bool {
        self.0.binary_search(&target).is_ok()
    }

    /// The targets that it notices.
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().copied()
    }
}

/// A viewer as the engine has it, unless it has a bad number.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Gaze(pub Option<Viewer>);

/// A viewer has noticed a target. It is triggered on the viewer, and also sent as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnteredSight {
    /// Who looks.
    #[event_target]
    pub viewer: Entity,
    /// What it has noticed.
    pub target: Entity,
}

/// A viewer has lost a target, which may have been despawned. It is triggered on the viewer, and
/// also sent as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeftSight {
    /// Who looks.
    #[event_target]
    pub viewer: Entity,
    /// What it has lost.
    pub target: Entity,
}

pub(crate) fn place(
    world: Res<LightWorld>,
    mut touched: Touched<Viewer2d, Changed<SeesThrough>>,
    mut no_longer_ignoring: RemovedComponents<SeesThrough>,
    mut viewers: Query<(
        Entity,
        Option<&Viewer2d>,
        &GlobalTransform,
        Option<&SeesThrough>,
        &mut Gaze,
    )>,
) {
    if !(touched.any() | (no_longer_ignoring.read().count() > 0) | world.is_changed()) {
        return;
    }
    for (entity, viewer, transform, others, mut gaze) in &mut viewers {
        let viewer = viewer.map(|viewer| viewer.placed(transform)).and_then(|mut viewer| {
            viewer.eye = world.ignored_by(entity, others).fold(viewer.eye, Eye::ignoring);
            report(entity, viewer.check()).map(|()| viewer)
        });
        gaze.set_if_neq(Gaze(viewer));
    }
}

pub(crate) fn look(
    world: Res<LightWorld>,
    mut commands: Commands,
    mut touched: Touched<SightTarget>,
    targets: Query<(Entity, &GlobalTransform), With<SightTarget>>,
    mut viewers: Query<(Entity, Ref<Gaze>, &mut InSight)>,
    (mut entered, mut left): (MessageWriter<EnteredSight>, MessageWriter<LeftSight>),
) {
    let is_all_new = touched.any() || world.is_changed();
    let places = std::cell::LazyCell::new(|| {
        let mut places: Vec<_> =
            targets.iter().map(|(it, at)| (it, at.translation().xy())).collect();
        places.retain(|(_, at)| at.is_finite());
        places.sort_unstable_by(|a, b| a.1.x.total_cmp(&b.1.x));
        places
    });
    for (viewer, gaze, mut in_sight) in &mut viewers {
        if !(is_all_new || gaze.is_changed()) {
            continue;
        }
        let mut now = InSight::default();
        if let Some(gaze) = &gaze.0 {
            let is_noticed = |&&(target, at): &&(Entity, Vec2)| {
                target != viewer && report(viewer, notices(&world, gaze, target, at)) == Some(true)
            };
            now.0.extend(near(&places, &gaze.eye).filter(is_noticed).map(|&(target, _)| target));
            now.0.sort_unstable();
        }
        for target in in_sight.iter().filter(|&target| !now.contains(target)) {
            left.write(LeftSight { viewer, target });
            commands.trigger(LeftSight { viewer, target });
        }
        for target in now.iter().filter(|&target| !in_sight.contains(target)) {
            entered.write(EnteredSight { viewer, target });
            commands.trigger(EnteredSight { viewer, target });
        }
        in_sight.set_if_neq(now);
    }
}

/// Of places in the order of their x, those in the square round the eye's range.
fn near<'a>(places: &'a [(Entity, Vec2)], eye: &Eye) -> impl Iterator<Item = &'a (Entity, Vec2)> {
    let (center, range) = (eye.position, eye.range.unwrap_or(f64::INFINITY));
    let first = places.partition_point(|(_, at)| f64::from(at.x) < center.x - range);
    let strip =
        places[first..].iter().take_while(move |(_, at)| f64::from(at.x) <= center.x + range);
    strip.filter(move |(_, at)| (f64::from(at.y) - center.y).abs() <= range)
}

fn notices(world: &LightWorld, viewer: &Viewer, target: Entity, at: Vec2) -> Result<bool, Error> {
    let (scene, mut point) = (&world.scene, at.into_point());
    let eye = world.occluders(target).fold(viewer.eye.clone(), Eye::ignoring);
    if !scene.sees(&eye, point)? {
        return Ok(false);
    } else if viewer.threshold == 0.0 {
        return Ok(true);
    }
    // It is dark inside the target's own body, so what counts is the light on its near side.
    if eye != viewer.eye
        && point != eye.position
        && let Some(hit) = scene.raycast(&viewer.eye, point - eye.position)?
        && hit.occluder.and_then(|id| world.entity(id)) == Some(target)
    {
        point = hit.point + hit.normal * (16.0 * scene.contact_tolerance());
    }
    world.lighting().perceives(scene, &Viewer { eye, ..*viewer }, point)
}
