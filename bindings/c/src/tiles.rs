//! Grids of solid and free tiles.

use std::cell::RefCell;

use lightmesh::{CellMask, TileLayer, TileMap};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, check_capacity};
use crate::records::{LmEye, LmRules};
use crate::region::LmRegion;
use crate::result::{LmResult, Outcome, guard};
use crate::scene::{LmScene, rules_or_default};
use crate::shape::{self, LmShape};
use crate::values::{LmPoint, LmRect};

/// A grid of solid and free tiles that answers what can be seen with nothing to build.
pub struct LmTileMap(TileLayer);

/// The column and row of a tile.
#[repr(C)]
pub struct LmTile {
    pub x: u32,
    pub y: u32,
}

thread_local!(static MASK: RefCell<CellMask> = RefCell::default());

fn list(mask: &CellMask, mut tiles: Out<LmTile>, capacity: usize, count: Out<usize>) -> Outcome {
    let needed = mask.len();
    count.put(needed)?;
    check_capacity("tiles", needed, capacity)?;
    for (place, [x, y]) in tiles.room(needed)?.iter_mut().zip(mask.iter()) {
        place.write(LmTile { x, y });
    }
    Ok(())
}

/// A map whose tile (0, 0) has its least corner at `origin`. `solid` has a byte for each tile, row
/// by row, that is 0 if it is free; NULL makes all free. `rules` are for the tiles in a scene, and
/// may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_new(
    width: u32,
    height: u32,
    solid: In<u8>,
    origin: LmPoint,
    tile_size: f64,
    rules: In<LmRules>,
    map: New<LmTileMap>,
) -> LmResult {
    let make = || {
        let mut tiles = TileMap::new(width, height)?;
        if solid.optional().is_some() {
            let solid = solid.slice(width as usize * height as usize)?;
            tiles = TileMap::from_fn(width, height, |x, y| solid[(y * width + x) as usize] != 0)?;
        }
        let (tiles, rules) = (tiles.placed(origin, tile_size)?, rules_or_default(&rules)?);
        Ok(LmTileMap(TileLayer::with_rules(tiles, rules)))
    };
    guard(|| map.make(make))
}

/// The part of the world that the map covers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_bounds(map: Ref<LmTileMap>, bounds: Out<LmRect>) -> LmResult {
    guard(|| bounds.put(map.get()?.0.map().bounds().into()))
}

/// Whether a tile is solid. None outside the map is.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_is_solid(
    map: Ref<LmTileMap>,
    tile: LmTile,
    is_solid: Out<bool>,
) -> LmResult {
    guard(|| is_solid.put(map.get()?.0.map().is_solid([tile.x, tile.y])))
}

/// Makes a tile solid or free.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_set(map: Mut<LmTileMap>, tile: LmTile, is_solid: bool) -> LmResult {
    guard(|| Ok(map.get()?.0.set([tile.x, tile.y], is_solid).map(drop)?))
}

/// Replaces `region` with what an eye sees. Tiles block every channel, at every height.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_view(
    map: Ref<LmTileMap>,
    eye: In<LmEye>,
    region: Mut<LmRegion>,
) -> LmResult {
    guard(|| Ok(map.get()?.0.map().view_into(eye.get()?.get()?, &mut region.get()?.region)?))
}

/// The tiles seen from the centre of `tile`, within `radius` tiles of it. Sight is mutual.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_cells_seen_from(
    map: Ref<LmTileMap>,
    tile: LmTile,
    radius: f64,
    tiles: Out<LmTile>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        MASK.with_borrow_mut(|mask| {
            map.get()?.0.map().cells_seen_from_into([tile.x, tile.y], radius, mask)?;
            list(mask, tiles, capacity, count)
        })
    })
}

/// The free tiles of which `region` covers any part, and the solid tiles whose sides it lights.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_cells_in(
    map: Ref<LmTileMap>,
    region: Ref<LmRegion>,
    tiles: Out<LmTile>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        MASK.with_borrow_mut(|mask| {
            map.get()?.0.map().cells_in_into(&region.get()?.region, mask);
            list(mask, tiles, capacity, count)
        })
    })
}

/// The outline of the solid tiles, with straight runs merged.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_shape(map: Ref<LmTileMap>, shape: New<LmShape>) -> LmResult {
    shape::make(shape, || Ok(map.get()?.0.map().shape()))
}

/// Puts the tiles in a scene, or brings them up to date there. A map serves one scene. If `area` is
/// not NULL, the scene holds only the chunks of 16 x 16 tiles that it overlaps.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_sync(
    map: Mut<LmTileMap>,
    scene: Mut<LmScene>,
    area: In<LmRect>,
) -> LmResult {
    guard(|| {
        let (layer, scene) = (&mut map.get()?.0, &mut scene.get()?.0);
        Ok(match area.optional() {
            Some(&area) => layer.sync_area(scene, area.into()),
            None => layer.sync(scene),
        }?)
    })
}

/// Frees a map. Tiles that it put in a scene stay there.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tile_map_free(map: Owned<LmTileMap>) {
    drop(map);
}
