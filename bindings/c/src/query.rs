//! Eyes, and the questions that a scene answers.

use lightmesh::{Channels, Error, Eye, IntoPoint, Point};

use crate::boundary::{In, Mut, Out, Ref};
use crate::region::{LmMeasures, LmRegion};
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::{LmOccluderId, LmScene};
use crate::values::LmPoint;

/// Where a view is taken from, and what limits it. Start from `lm_eye_at`.
#[repr(C)]
pub struct LmEye {
    pub position: LmPoint,
    /// How far it sees. Infinity is as far as the bounds.
    pub range: f64,
    /// The direction in which it looks.
    pub facing: f64,
    /// The whole width of its cone. A full turn or more sees all round.
    pub fov: f64,
    /// How high above the ground it is. A region is the level slice at this height.
    pub height: f64,
    /// How far the chords of a mesh may lie inside their arcs. 0 is 1/2000 of the range.
    pub arc_tolerance: f64,
    /// Where it stands on a thin wall, the direction of the side that it sees. Zero is both.
    pub mount: LmPoint,
    /// An occluder that it sees through, such as its own body. Zero is none.
    pub ignored: LmOccluderId,
    /// Any more occluders that it sees through.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
    /// It is stopped by walls that block any of these.
    pub channels: u32,
}

/// Where a ray was stopped.
#[derive(Default)]
#[repr(C)]
pub struct LmHit {
    pub point: LmPoint,
    /// The unit normal of the wall, on the side that the ray came from.
    pub normal: LmPoint,
    /// How far the ray went.
    pub distance: f64,
    /// What it hit. Zero for the bounds, and for a ray that is stopped where it starts.
    pub occluder: LmOccluderId,
}

/// One agent that sees another, as places in their list.
#[repr(C)]
pub struct LmSighting {
    pub seer: u32,
    pub seen: u32,
}

impl LmEye {
    #[inline]
    fn check(&self) -> Outcome {
        // A zeroed eye would see nothing, without a word.
        let is_made = self.channels != 0 || self.fov != 0.0;
        Failure::check(is_made, "the eye is zeroed; start from lm_eye_at, or Eye.At in C#")?;
        self.also_ignored.slice(self.also_ignored_count).map(drop)
    }

    #[inline]
    pub fn get(&self) -> Outcome<Eye> {
        self.check().map(|()| self.converted())
    }

    #[inline]
    fn converted(&self) -> Eye {
        let is_plain = self.mount.direction().is_none()
            && self.ignored.bits == 0
            && self.also_ignored_count == 0;
        if is_plain { self.plain() } else { self.with_mount_and_ignored() }
    }

    #[inline(always)]
    fn plain(&self) -> Eye {
        let mut eye = Eye::at(self.position);
        (eye.facing, eye.fov, eye.height) = (self.facing, self.fov, self.height);
        eye.channels = Channels(self.channels);
        eye.range = Some(self.range).filter(|&range| range != f64::INFINITY);
        eye.arc_tolerance = Some(self.arc_tolerance).filter(|&tolerance| tolerance != 0.0);
        eye
    }

    /// Out of line, so that a plain eye is built in place, without being copied.
    #[inline(never)]
    fn with_mount_and_ignored(&self) -> Eye {
        let mounted = self.mount.direction().into_iter().fold(self.plain(), Eye::mounted);
        let more = self.also_ignored.slice(self.also_ignored_count).unwrap_or_default();
        self.ignored.with(more).fold(mounted, Eye::ignoring)
    }
}

fn all(eyes: &In<LmEye>, count: usize) -> Outcome<Vec<Eye>> {
    eyes.slice(count)?.iter().map(LmEye::get).collect()
}

/// An eye that sees all round from the ground, as far as the bounds.
#[unsafe(no_mangle)]
pub extern "C" fn lm_eye_at(position: LmPoint) -> LmEye {
    let Eye { facing, fov, height, channels, .. } = Eye::at(position);
    LmEye {
        position,
        range: f64::INFINITY,
        facing,
        fov,
        height,
        arc_tolerance: 0.0,
        mount: Point::ZERO.into(),
        ignored: LmOccluderId::default(),
        also_ignored: In::NULL,
        also_ignored_count: 0,
        channels: channels.0,
    }
}

/// Replaces `region` with what an eye sees. It allocates only when the region has to grow.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_view(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    region: Mut<LmRegion>,
) -> LmResult {
    guard(|| Ok(scene.get()?.0.view_into(eye.get()?.get()?, &mut region.get()?.region)?))
}

/// Whether taking the region's view again would give the same. `false` may be a false alarm.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_is_current(
    scene: Ref<LmScene>,
    region: Ref<LmRegion>,
    is_current: Out<bool>,
) -> LmResult {
    guard(|| is_current.put(scene.get()?.0.is_current(&region.get()?.region)))
}

/// Whether the eye sees the target, along a level line at the eye's height.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_sees(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    target: LmPoint,
    sees: Out<bool>,
) -> LmResult {
    guard(|| sees.put(scene.get()?.0.sees(eye.get()?.get()?, target)?))
}

/// Whether the eye sees a target at `height`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_sees_at_height(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    target: LmPoint,
    height: f64,
    sees: Out<bool>,
) -> LmResult {
    guard(|| sees.put(scene.get()?.0.sees_at_height(eye.get()?.get()?, target, height)?))
}

/// Whether the eye is inside a solid, off every floor or outside the bounds.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_is_solid(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    is_solid: Out<bool>,
) -> LmResult {
    guard(|| is_solid.put(scene.get()?.0.is_solid(eye.get()?.get()?)?))
}

/// The first thing within the eye's range that stops a ray. `hit` is zeroed if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_raycast(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    direction: LmPoint,
    is_hit: Out<bool>,
    hit: Out<LmHit>,
) -> LmResult {
    guard(|| {
        let found = scene.get()?.0.raycast(eye.get()?.get()?, direction)?;
        is_hit.put(found.is_some())?;
        hit.put(found.map_or_else(LmHit::default, |hit| LmHit {
            point: hit.point.into(),
            normal: hit.normal.into(),
            distance: hit.distance,
            occluder: hit.occluder.map(Into::into).unwrap_or_default(),
        }))
    })
}

/// The places in `targets` of those that the eye sees, in rising order.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_visible_targets(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    targets: In<LmPoint>,
    target_count: usize,
    places: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let seen = scene.get()?.0.visible_targets(eye.get()?.get()?, targets.slice(target_count)?);
        places.fill(capacity, count, seen?.into_iter().map(|place| place as u32))
    })
}

/// Every agent that sees another, in rising order. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_who_sees_whom(
    scene: Ref<LmScene>,
    agents: In<LmEye>,
    agent_count: usize,
    sightings: Out<LmSighting>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let pairs = scene.get()?.0.who_sees_whom(&all(&agents, agent_count)?)?;
        let sighting = |[a, b]: [usize; 2]| LmSighting { seer: a as u32, seen: b as u32 };
        sightings.fill(capacity, count, pairs.into_iter().map(sighting))
    })
}

/// For each of `count` eyes, whether it sees the target in the same place. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_sees_each(
    scene: Ref<LmScene>,
    eyes: In<LmEye>,
    targets: In<LmPoint>,
    count: usize,
    mut sees: Out<bool>,
) -> LmResult {
    guard(|| {
        let (eyes, targets) = (eyes.slice(count)?, targets.slice(count)?);
        let line = |at: usize| ((&eyes[at]).into(), targets[at].into_point(), eyes[at].height);
        let outcome = scene.get()?.0.sees_each_into(sees.zeroed(count)?, line);
        outcome.map_err(|(index, error)| failure_in_batch(eyes, index, error))
    })
}

/// The measures of the view from each of `count` eyes. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_measures(
    scene: Ref<LmScene>,
    eyes: In<LmEye>,
    count: usize,
    mut measures: Out<LmMeasures>,
) -> LmResult {
    guard(|| {
        let (eyes, scene) = (eyes.slice(count)?, scene.get()?);
        let views = scene.0.views(eyes, |region| region.measures().into());
        for (index, (place, view)) in measures.room(count)?.iter_mut().zip(views).enumerate() {
            place.write(view.map_err(|error| failure_in_batch(eyes, index, error))?);
        }
        Ok(())
    })
}

/// A batch converts each eye on the thread that uses it. An unsound one becomes an eye that the
/// engine refuses, and `failure_in_batch` then finds the true cause.
impl From<&LmEye> for Eye {
    #[inline]
    fn from(eye: &LmEye) -> Self {
        if eye.check().is_ok() { eye.converted() } else { Self::at([f64::NAN; 2]) }
    }
}

fn failure_in_batch(eyes: &[LmEye], index: usize, error: Error) -> Failure {
    eyes[index].check().err().unwrap_or_else(|| error.into()).of_eye(index)
}
