//! A tabletop's rules of sight.

use lightmesh::{GridKind, Illumination};
use lightmesh_levels::Loaded;

use crate::boundary::{In, Mut, New, Out, Ref};
use crate::bytes::LmBytes;
use crate::level::LmLevel;
use crate::lighting::LmLighting;
use crate::records::LmViewer;
use crate::region::{LmRegion, joined};
use crate::result::{LmResult, guard};
use crate::scene::LmScene;
use crate::shape::{self, LmShape};
use crate::texture::Textures;
use crate::values::LmPoint;
use crate::viewport::all_viewers;

/// How lit a place is, in a tabletop's terms.
#[repr(u32)]
pub enum LmIllumination {
    Dark,
    Dim,
    Bright,
}

/// How a grid is ruled. In the hexagons' names, odd or even says which rows or columns are shifted.
#[repr(u32)]
pub enum LmGridKind {
    Square,
    /// No cells: the grid gives only a scale.
    Gridless,
    HexOddRows,
    HexEvenRows,
    HexOddColumns,
    HexEvenColumns,
}

/// The squares or hexagons that a map is played on.
#[repr(C)]
pub struct LmMapGrid {
    pub kind: LmGridKind,
    /// From the middle of one cell to that of its neighbour, in the scene's units.
    pub size: f64,
    /// The top left of the box round the cell in row 0 and column 0.
    pub origin: LmPoint,
    /// What one cell measures in the game, such as 5.
    pub distance: f64,
}

/// Whether the level has a grid and, if so, what it is.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_grid(
    level: Ref<LmLevel>,
    has_grid: Out<bool>,
    grid: Out<LmMapGrid>,
) -> LmResult {
    guard(|| {
        let kept = &level.get()?.0.level.grid;
        has_grid.put(kept.is_some())?;
        let Some(it) = kept else { return Ok(()) };
        let kind = match it.kind {
            GridKind::Square => LmGridKind::Square,
            GridKind::Gridless => LmGridKind::Gridless,
            GridKind::HexOddRows => LmGridKind::HexOddRows,
            GridKind::HexEvenRows => LmGridKind::HexEvenRows,
            GridKind::HexOddColumns => LmGridKind::HexOddColumns,
            GridKind::HexEvenColumns => LmGridKind::HexEvenColumns,
        };
        grid.put(LmMapGrid { kind, size: it.size, origin: it.origin.into(), distance: it.distance })
    })
}

/// The unit of the grid's distance, such as `ft`. It may be empty.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_grid_unit(level: Ref<LmLevel>, text: Out<LmBytes>) -> LmResult {
    guard(|| {
        text.give(|| {
            Ok(level.get()?.0.level.grid.clone().map(|it| it.unit.into()).unwrap_or_default())
        })
    })
}

/// Whether the ground at `point` is bright, dim or dark. No number of dim lights makes it bright.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_illumination_at(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    point: LmPoint,
    illumination: Out<LmIllumination>,
) -> LmResult {
    guard(|| {
        illumination.put(
            match lighting.get()?.lighting.illumination_at(&scene.get()?.0, point)? {
                Illumination::Dark => LmIllumination::Dark,
                Illumination::Dim => LmIllumination::Dim,
                Illumination::Bright => LmIllumination::Bright,
            },
        )
    })
}

/// The ground that the viewer perceives: each outline, followed by its holes.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_perceived(
    lighting: Ref<LmLighting>,
    scene: Ref<LmScene>,
    viewer: In<LmViewer>,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || {
        let viewer = viewer.get()?.read(Textures::NONE)?;
        Ok(joined(lighting.get()?.lighting.perceived(&scene.get()?.0, &viewer)?))
    })
}

/// The walls and the lights from which a client draws what these viewers see, and no more.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_disclose(
    lighting: Ref<LmLighting>,
    scene: Ref<LmScene>,
    viewers: In<LmViewer>,
    count: usize,
    level: New<LmLevel>,
) -> LmResult {
    guard(|| {
        level.make(|| {
            let level = lighting
                .get()?
                .lighting
                .disclose(&scene.get()?.0, &all_viewers(viewers, count)?)?;
            Ok(LmLevel(Loaded { level, ..Loaded::default() }))
        })
    })
}

/// What the region holds of a template: each outline, followed by its holes.
#[unsafe(no_mangle)]
pub extern "C" fn lm_region_within(
    region: Ref<LmRegion>,
    area: Ref<LmShape>,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || Ok(joined(region.get()?.region.within(&area.get()?.0)?)))
}
