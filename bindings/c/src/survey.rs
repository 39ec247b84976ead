//! Questions about a whole level: its gaps, and the view from everywhere.

use lightmesh::{Gap, Lattice};

use crate::boundary::{In, Out, Ref};
use crate::records::LmEye;
use crate::region::LmMeasures;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::{LmOccluderId, LmScene};
use crate::values::{LmPoint, LmRect};

/// A narrow opening between two walls.
#[repr(C)]
pub struct LmGap {
    /// The end or corner that stops short.
    pub from: LmPoint,
    /// The nearest point of what it misses.
    pub to: LmPoint,
    /// A weld of this distance closes it.
    pub width: f64,
    /// The occluder that stops short.
    pub occluder: LmOccluderId,
    /// The occluder that it misses, or zero for the bounds.
    pub misses: LmOccluderId,
    /// Whether it lies at a loose end, which no other wall meets, and not only at corners.
    pub is_at_end: bool,
}

/// Square cells from the least corner of an area, as many as have their centres in it.
/// Start from `lm_lattice_new`.
#[repr(C)]
pub struct LmLattice {
    /// What the cells cover.
    pub area: LmRect,
    /// The side of a cell.
    pub spacing: f64,
    pub columns: u32,
    pub rows: u32,
}

impl LmLattice {
    pub fn get(&self) -> Outcome<Lattice> {
        Ok(Lattice::new(self.area.into(), self.spacing)?)
    }
}

impl From<Lattice> for LmLattice {
    fn from(lattice: Lattice) -> Self {
        let [columns, rows] = lattice.size();
        Self { area: lattice.area().into(), spacing: lattice.spacing(), columns, rows }
    }
}

impl From<Gap> for LmGap {
    fn from(gap: Gap) -> Self {
        Self {
            from: gap.from.into(),
            to: gap.to.into(),
            width: gap.width(),
            occluder: gap.occluder.into(),
            misses: gap.misses.map(Into::into).unwrap_or_default(),
            is_at_end: gap.is_at_end,
        }
    }
}

/// The gaps up to `width` wide through which sight or light would leak, narrowest first. Doors
/// count as shut.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_gaps(
    scene: Ref<LmScene>,
    width: f64,
    gaps: Out<LmGap>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| gaps.fill(capacity, count, scene.get()?.0.gaps(width)?.into_iter().map(Into::into)))
}

/// The gaps that are likely slips, and the width that they were sought up to. `width` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_likely_gaps(
    scene: Ref<LmScene>,
    width: Out<f64>,
    gaps: Out<LmGap>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let (found, sought) = scene.get()?.0.likely_gaps();
        width.offer(sought)?;
        gaps.fill(capacity, count, found.into_iter().map(Into::into))
    })
}

/// Lays cells of side `spacing` over `area`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lattice_new(area: LmRect, spacing: f64, lattice: Out<LmLattice>) -> LmResult {
    guard(|| lattice.put(Lattice::new(area.into(), spacing)?.into()))
}

/// Lays cells whose centres are the whole multiples of `spacing` in `area`, as depthmapX does.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lattice_of_multiples(
    area: LmRect,
    spacing: f64,
    lattice: Out<LmLattice>,
) -> LmResult {
    guard(|| lattice.put(Lattice::of_multiples(area.into(), spacing)?.into()))
}

/// The measures of the view from each cell's centre, row by row from the least y. They are NaN
/// where one cannot stand: in a solid, or on a wall. `eye` gives the range, the height and the
/// channels, and `count` must be the number of cells. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_survey(
    scene: Ref<LmScene>,
    lattice: In<LmLattice>,
    eye: In<LmEye>,
    mut measures: Out<LmMeasures>,
    count: usize,
) -> LmResult {
    guard(|| {
        let (lattice, eye, scene) = (lattice.get()?.get()?, eye.get()?.get()?, scene.get()?);
        let cells = lattice.size().map(|side| side as usize).into_iter().product::<usize>();
        Failure::check(cells == count, format_args!("there are {cells} cells, and not {count}"))?;
        for (place, cell) in measures.room(count)?.iter_mut().zip(scene.0.survey(&lattice, &eye)) {
            place.write(cell?.map_or([f64::NAN; 7], |cell| cell.values()).into());
        }
        Ok(())
    })
}
