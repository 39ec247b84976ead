//! Bodies that move, and the small questions about walls.

use lightmesh::{Move, Walker};

use crate::boundary::{In, New, Out, Ref};
use crate::query::LmHit;
use crate::records::{LmEye, LmWalker};
use crate::region::joined;
use crate::result::{LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::shape::{self, LmShape};
use crate::texture::Textures;
use crate::values::LmPoint;

/// Where a move ended, and what it met.
#[repr(C)]
pub struct LmMove {
    /// Where the body now is. If nothing was in its way, it is exactly the target.
    pub position: LmPoint,
    /// The first wall that was hit: the point of contact, the normal there, and how far the body had gone.
    pub hit: LmHit,
    /// The last wall that was hit. A slide into a corner meets two.
    pub last_hit: LmHit,
    /// Whether a wall was hit. If none was, both hits are zeroed.
    pub is_hit: bool,
    /// Whether the body could not move, being out of bounds, off every floor or walled up in a solid.
    pub is_stuck: bool,
}

impl From<Move> for LmMove {
    fn from(Move { position, hit, last_hit, is_stuck }: Move) -> Self {
        let is_hit = hit.is_some();
        let [hit, last_hit] = [hit, last_hit].map(|hit| hit.map(Into::into).unwrap_or_default());
        Self { position: position.into(), hit, last_hit, is_hit, is_stuck }
    }
}

pub fn walker_of(walker: &In<LmWalker>) -> Outcome<Walker> {
    walker.get()?.read(Textures::NONE)
}

/// Moves a body straight toward `target`, and stops it at the first wall. It never ends on or beyond
/// one. A body that overlaps a wall at `start` is first pushed clear.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_move_and_stop(
    scene: Ref<LmScene>,
    walker: In<LmWalker>,
    start: LmPoint,
    target: LmPoint,
    moved: Out<LmMove>,
) -> LmResult {
    guard(|| moved.put(scene.get()?.0.move_and_stop(&walker_of(&walker)?, start, target)?.into()))
}

/// As `lm_scene_move_and_stop`, but at a wall the body goes on with the part of its motion that runs
/// along the wall.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_move_and_slide(
    scene: Ref<LmScene>,
    walker: In<LmWalker>,
    start: LmPoint,
    target: LmPoint,
    moved: Out<LmMove>,
) -> LmResult {
    guard(|| moved.put(scene.get()?.0.move_and_slide(&walker_of(&walker)?, start, target)?.into()))
}

/// The nearest point of any wall or of the bounds within the eye's range, hidden or not. `hit` is
/// zeroed if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_nearest_wall(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    is_hit: Out<bool>,
    hit: Out<LmHit>,
) -> LmResult {
    guard(|| {
        let found = scene.get()?.0.nearest_wall(eye.get()?.get()?)?;
        is_hit.put(found.is_some())?;
        hit.put(found.map(Into::into).unwrap_or_default())
    })
}

/// Every wall that a ray crosses within the eye's range and that would stop it, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_raycast_all(
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    direction: LmPoint,
    hits: Out<LmHit>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all = scene.get()?.0.raycast_all(eye.get()?.get()?, direction)?;
        hits.fill(capacity, count, all.into_iter().map(Into::into))
    })
}

/// The ground on which the walker's middle can stand: each outline, followed by its holes.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_free_space(
    scene: Ref<LmScene>,
    walker: In<LmWalker>,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || Ok(joined(scene.get()?.0.free_space(&walker_of(&walker)?)?)))
}

/// The union of the solids that stop the walker: each outline, followed by its holes.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_solids(
    scene: Ref<LmScene>,
    walker: In<LmWalker>,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || Ok(joined(scene.get()?.0.solids(&walker_of(&walker)?)?)))
}
