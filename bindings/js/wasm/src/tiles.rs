//! Tile worlds.

use lightmesh::{CellMask, Eye, Point, Rect, Rules, TileLayer, TileMap};
use wasm_bindgen::prelude::*;

use crate::region;
use crate::scene::RawScene;
use crate::wire::{Reply, Result, reply, take};

/// A layer holds a map, so one class serves as both.
#[wasm_bindgen]
pub struct RawTiles(pub(crate) TileLayer);

fn cells(mask: &CellMask) -> Vec<u32> {
    Vec::from_iter(mask.iter()).into_flattened()
}

#[wasm_bindgen]
impl RawTiles {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64], solid: &[u8]) -> Result<Self> {
        let ([width, height], origin, tile_size, rules): ([u32; 2], Point, f64, Rules) = take(args);
        let map = match solid {
            [] => TileMap::new(width, height),
            _ => TileMap::from_fn(width, height, |x, y| solid[(y * width + x) as usize] != 0),
        };
        Ok(Self(TileLayer::with_rules(map?.placed(origin, tile_size)?, rules)))
    }

    pub fn facts(&self) -> Reply {
        reply((self.0.map().bounds(), self.0.map().revision()))
    }

    pub fn is_solid(&self, args: &[f64]) -> bool {
        self.0.map().is_solid(take(args))
    }

    pub fn set(&mut self, args: &[f64]) -> Result<bool> {
        let (tile, is_solid) = take(args);
        Ok(self.0.set(tile, is_solid)?)
    }

    pub fn tile_at(&self, args: &[f64]) -> Reply {
        reply(self.0.map().tile_at(take::<Point>(args)))
    }

    pub fn center(&self, args: &[f64]) -> Reply {
        reply(self.0.map().center(take(args)))
    }

    pub fn shape(&self) -> Reply {
        reply(self.0.map().shape())
    }

    pub fn view(&self, args: &[f64]) -> Result {
        region::make(|region| Ok(self.0.map().view_into(take::<Eye>(args), region)?))
    }

    pub fn cells_seen_from(&self, args: &[f64]) -> Result<Vec<u32>> {
        let (tile, radius) = take(args);
        Ok(cells(&self.0.map().cells_seen_from(tile, radius)?))
    }

    pub fn cells_in(&self, slot: usize) -> Vec<u32> {
        cells(&region::with(slot, |region| self.0.map().cells_in(region)))
    }

    pub fn sync(&mut self, scene: &mut RawScene, args: &[f64]) -> Result<()> {
        Ok(match take::<Option<Rect>>(args) {
            Some(area) => self.0.sync_area(&mut scene.0, area),
            None => self.0.sync(&mut scene.0),
        }?)
    }
}
