//! The fog of war.

use std::cell::RefCell;
use std::ffi::c_void;

use lightmesh::{Fog, FogRaster, FogState};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, Refs};
use crate::bytes::LmBytes;
use crate::region::LmRegion;
use crate::result::{Failure, LmResult, guard};
use crate::shape::LmShape;
use crate::values::{LmPoint, LmRect};

/// What one player or team sees now, and what they remember, in square cells with a corner at the
/// origin. A cell is remembered only once all of it has been seen at one time.
pub struct LmFog(pub Fog);

/// What a player knows of a place.
#[repr(u32)]
pub enum LmFogState {
    /// Never seen.
    Unseen,
    /// Seen before, but not now.
    Remembered,
    /// Seen now.
    InView,
}

/// Where a picture of what is remembered lies.
#[repr(C)]
pub struct LmFogRaster {
    /// The area that was asked for, grown to whole cells and by one more.
    pub area: LmRect,
    /// Its width in cells.
    pub width: u32,
    /// Its height in cells.
    pub height: u32,
}

/// Whether the cell with this centre is to be remembered. It must not throw or jump out.
pub type LmCellTest = Option<extern "C" fn(context: *mut c_void, center: LmPoint) -> bool>;

thread_local!(static RASTER: RefCell<FogRaster> = RefCell::default());

/// Fog over everything, in cells with sides of `cell_size`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_new(cell_size: f64, fog: New<LmFog>) -> LmResult {
    guard(|| fog.make(|| Ok(LmFog(Fog::new(cell_size)?))))
}

/// Reads what `lm_fog_save` gave, in this release or an earlier one, and in any language.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_load(bytes: In<u8>, byte_count: usize, fog: New<LmFog>) -> LmResult {
    guard(|| fog.make(|| Ok(LmFog(Fog::load(bytes.slice(byte_count)?)?))))
}

/// The side of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_cell_size(fog: Ref<LmFog>, cell_size: Out<f64>) -> LmResult {
    guard(|| cell_size.put(fog.get()?.0.cell_size()))
}

/// A number that grows whenever what is remembered changes. It means nothing to another process.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_revision(fog: Ref<LmFog>, revision: Out<u64>) -> LmResult {
    guard(|| revision.put(fog.get()?.0.revision()))
}

/// The area of all the remembered cells.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_remembered_area(fog: Ref<LmFog>, area: Out<f64>) -> LmResult {
    guard(|| area.put(fog.get()?.0.remembered_area()))
}

/// Makes these regions what is in view, in place of the last ones, and remembers them.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_see(fog: Mut<LmFog>, regions: Refs<LmRegion>, count: usize) -> LmResult {
    guard(|| Ok(fog.get()?.0.see(regions.get(count)?.iter().map(|it| &it.region))?))
}

/// Remembers a region, without putting it in view.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_remember(fog: Mut<LmFog>, region: Ref<LmRegion>) -> LmResult {
    guard(|| Ok(fog.get()?.0.remember(&region.get()?.region)?))
}

/// Remembers those cells of a region that `test` accepts: the lit ones, say. It is given `context`,
/// and asked only about cells that are not yet remembered.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_remember_where(
    fog: Mut<LmFog>,
    region: Ref<LmRegion>,
    test: LmCellTest,
    context: *mut c_void,
) -> LmResult {
    guard(|| {
        let test = test.ok_or_else(|| Failure::new(LmResult::BadValue, "the test is NULL"))?;
        Ok(fog.get()?.0.remember_where(&region.get()?.region, |at| test(context, at.into()))?)
    })
}

/// Remembers every cell that lies wholly inside a shape.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_reveal(fog: Mut<LmFog>, shape: Ref<LmShape>) -> LmResult {
    guard(|| Ok(fog.get()?.0.reveal(&shape.get()?.0)?))
}

/// Forgets every cell that a shape reaches into. What is in view stays in view.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_hide(fog: Mut<LmFog>, shape: Ref<LmShape>) -> LmResult {
    guard(|| Ok(fog.get()?.0.hide(&shape.get()?.0)?))
}

/// Forgets everything, and ends the current views.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_clear(fog: Mut<LmFog>) -> LmResult {
    guard(|| fog.get().map(|mut fog| fog.0.clear()))
}

/// Also remembers all that another fog does. The cell sizes must match.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_merge(fog: Mut<LmFog>, other: Ref<LmFog>) -> LmResult {
    guard(|| Ok(fog.get()?.0.merge(&other.get()?.0)?))
}

/// What is known of `point`. Being in view is exact; being remembered goes by its cell.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_state(
    fog: Ref<LmFog>,
    point: LmPoint,
    state: Out<LmFogState>,
) -> LmResult {
    guard(|| {
        state.put(match fog.get()?.0.state(point) {
            FogState::Unseen => LmFogState::Unseen,
            FogState::Remembered => LmFogState::Remembered,
            FogState::InView => LmFogState::InView,
        })
    })
}

/// Whether the cell that holds `point` is remembered.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_remembers(
    fog: Ref<LmFog>,
    point: LmPoint,
    remembers: Out<bool>,
) -> LmResult {
    guard(|| remembers.put(fog.get()?.0.remembers(point)))
}

/// What is remembered within `area`: 255 for a remembered cell and 0 for another, row by row from
/// the least y. `raster` is written even if the cells do not fit.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_raster(
    fog: Ref<LmFog>,
    area: LmRect,
    raster: Out<LmFogRaster>,
    cells: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        RASTER.with_borrow_mut(|kept| {
            fog.get()?.0.raster_into(area.into(), kept)?;
            let [width, height] = kept.size;
            raster.put(LmFogRaster { area: kept.area.into(), width, height })?;
            cells.fill(capacity, count, kept.cells.iter().copied())
        })
    })
}

/// All that is remembered. The current views are not saved.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_save(fog: Ref<LmFog>, bytes: Out<LmBytes>) -> LmResult {
    guard(|| bytes.give(|| Ok(fog.get()?.0.save())))
}

/// What has changed since the fog had this revision, for `lm_fog_apply`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_save_since(
    fog: Ref<LmFog>,
    revision: u64,
    bytes: Out<LmBytes>,
) -> LmResult {
    guard(|| bytes.give(|| Ok(fog.get()?.0.save_since(revision))))
}

/// Makes the fog remember just what the one that saved `bytes` did, from a whole save or a delta.
/// If they are damaged, or an earlier delta is missing, nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_apply(fog: Mut<LmFog>, bytes: In<u8>, byte_count: usize) -> LmResult {
    guard(|| Ok(fog.get()?.0.apply(bytes.slice(byte_count)?)?))
}

/// Frees a fog.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_free(fog: Owned<LmFog>) {
    drop(fog);
}
