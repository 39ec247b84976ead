//! Eyes, and the questions that a scene answers.

use lightmesh::{Error, Eye, Hit, IntoPoint};

use crate::boundary::{In, Mut, Out, Ref};
use crate::fields::{NONE, unless};
use crate::records::LmEye;
use crate::region::{LmMeasures, LmRegion};
use crate::result::{Failure, LmResult, Outcome, each, guard};
use crate::scene::{LmOccluderId, LmScene};
use crate::texture::Textures;
use crate::values::LmPoint;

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

impl From<Hit> for LmHit {
    fn from(Hit { point, normal, distance, occluder }: Hit) -> Self {
        let occluder = occluder.map(Into::into).unwrap_or_default();
        Self { point: point.into(), normal: normal.into(), distance, occluder }
    }
}

/// One who sees another, as places in their lists.
#[repr(C)]
pub struct LmSighting {
    pub seer: u32,
    pub seen: u32,
}

impl From<[usize; 2]> for LmSighting {
    fn from([seer, seen]: [usize; 2]) -> Self {
        Self { seer: seer as u32, seen: seen as u32 }
    }
}

impl LmEye {
    #[inline(always)]
    pub fn get(&self) -> Outcome<Eye> {
        let is_plain = self.mount.direction().is_none()
            && self.ignored.bits == 0
            && self.also_ignored_count == 0;
        if is_plain { self.read(Textures::NONE) } else { self.with_mount_and_ignored() }
    }

    /// Out of line, so that a plain eye is built in place, without being copied.
    #[inline(never)]
    fn with_mount_and_ignored(&self) -> Outcome<Eye> {
        let plain = self.read(Textures::NONE)?;
        let mounted = self.mount.direction().into_iter().fold(plain, Eye::mounted);
        let more = self.also_ignored.slice(self.also_ignored_count)?;
        Ok(self.ignored.with(more).fold(mounted, Eye::ignoring))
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

/// Whether the eye sees the target, along the line from the eye's height to its target height.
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

/// Whether the eye stands on a wall, a solid's edge or the bounds. On a thin wall it sees both sides.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_is_on_wall(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    is_on_wall: Out<bool>,
) -> LmResult {
    guard(|| is_on_wall.put(scene.get()?.0.is_on_wall(eye.get()?.get()?)?))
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
        hit.put(found.map(Into::into).unwrap_or_default())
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
        let agents = each("eye", agents.slice(agent_count)?, LmEye::get)?;
        let pairs = scene.get()?.0.who_sees_whom(&agents)?;
        sightings.fill(capacity, count, pairs.into_iter().map(Into::into))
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
        let line = |at: usize| {
            let eye = &eyes[at];
            let height = unless(eye.target_height, NONE).unwrap_or(eye.height);
            (eye.into(), targets[at].into_point(), height)
        };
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
        eye.get().unwrap_or_else(|_| Self::at([f64::NAN; 2]))
    }
}

fn failure_in_batch(eyes: &[LmEye], index: usize, error: Error) -> Failure {
    eyes[index].get().err().unwrap_or_else(|| error.into()).of_item("eye", index)
}
