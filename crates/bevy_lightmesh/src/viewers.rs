use std::f32::consts::TAU;

use bevy::prelude::*;
use lightmesh::{Channels, Eye, IntoPoint, Target, Viewer};

use crate::SeesThrough;
use crate::touched::Touched;
use crate::world::{LightWorld, pose, report};

/// Someone who looks along the entity's x axis, and keeps a list of the [`SightTarget`]s that are
/// [`InSight`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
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

/// Something that a [`Viewer2d`] can notice, at its entity's position. Its own occluder neither
/// hides it nor shades it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Transform)]
pub struct SightTarget;

/// The size of a [`SightTarget`], which without this is a point level with each viewer's eyes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(SightTarget)]
pub struct TargetSize {
    /// How high it is looked at: lower it to crouch behind low occluders.
    pub height: Option<f32>,
    /// It is noticed if its middle is, or one of eight points this far from it.
    pub radius: f32,
}

/// What a [`Viewer2d`] notices. The plugin keeps it up to date.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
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
    mut touched: Touched<SightTarget, Changed<TargetSize>>,
    mut shrunk: RemovedComponents<TargetSize>,
    targets: Query<(Entity, &GlobalTransform, Option<&TargetSize>), With<SightTarget>>,
    mut viewers: Query<(Entity, Ref<Gaze>, &mut InSight)>,
    (mut entered, mut left): (MessageWriter<EnteredSight>, MessageWriter<LeftSight>),
) {
    let is_all_new = touched.any() | (shrunk.read().count() > 0) | world.is_changed();
    let mut due: Vec<_> =
        viewers.iter_mut().filter(|(_, gaze, _)| is_all_new || gaze.is_changed()).collect();
    if due.is_empty() {
        return;
    }
    let placed = targets.iter().filter_map(|(entity, at, size)| {
        let TargetSize { height, radius } = size.copied().unwrap_or_default();
        let target = Target {
            position: at.translation().xy().into_point(),
            height: height.map(f64::from),
            radius: radius.into(),
            ignored: world.occluders(entity).collect(),
        };
        report(entity, target.check()).map(|()| (entity, target))
    });
    let (entities, targets): (Vec<_>, Vec<_>) = placed.unzip();
    let gazes = due.iter().enumerate().filter_map(|(at, (_, gaze, _))| Some((at, gaze.0.clone()?)));
    let (places, gazes): (Vec<_>, Vec<_>) = gazes.unzip();
    let pairs = world.lighting().who_perceives_whom(&world.scene, &gazes, &targets);
    let mut noticed = vec![InSight::default(); due.len()];
    for [viewer, target] in report("the viewers", pairs).unwrap_or_default() {
        noticed[places[viewer]].0.push(entities[target]);
    }
    for ((viewer, _, in_sight), mut now) in due.iter_mut().zip(noticed) {
        let viewer = *viewer;
        now.0.retain(|&target| target != viewer);
        now.0.sort_unstable();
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
