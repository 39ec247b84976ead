//! The fog of war.

use lightmesh::{Fog, FogRaster, Point};
use wasm_bindgen::prelude::*;

use crate::region;
use crate::wire::{Reply, Result, reply, take};

#[wasm_bindgen]
extern "C" {
    /// It never throws.
    #[wasm_bindgen(typescript_type = "{ accepts(x: number, y: number): boolean }")]
    pub type CellTest;

    #[wasm_bindgen(method)]
    fn accepts(this: &CellTest, x: f64, y: f64) -> bool;
}

#[wasm_bindgen]
pub struct RawFog(pub(crate) Fog, FogRaster);

#[wasm_bindgen]
impl RawFog {
    #[wasm_bindgen(constructor)]
    pub fn new(cell_size: f64) -> Result<Self> {
        Ok(Self(Fog::new(cell_size)?, FogRaster::default()))
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        *self = Self(Fog::load(bytes)?, FogRaster::default());
        Ok(())
    }

    pub fn facts(&self) -> Reply {
        reply((self.0.cell_size(), self.0.revision()))
    }

    pub fn see(&mut self, count: usize) -> Result<()> {
        Ok(region::with_first(count, |regions| self.0.see(regions))?)
    }

    pub fn remember(&mut self, slot: usize) -> Result<()> {
        Ok(region::with(slot, |region| self.0.remember(region))?)
    }

    pub fn remember_where(&mut self, slot: usize, test: &CellTest) -> Result<()> {
        // The test may ask about regions, so no slot is held meanwhile.
        let region = region::with(slot, Clone::clone);
        Ok(self.0.remember_where(&region, |center| test.accepts(center.x, center.y))?)
    }

    pub fn reveal(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.reveal(&take(args))?)
    }

    pub fn hide(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.hide(&take(args))?)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn merge(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.merge(&other.0)?)
    }

    pub fn state(&self, args: &[f64]) -> Reply {
        reply(self.0.state(take::<Point>(args)))
    }

    pub fn remembers(&self, args: &[f64]) -> bool {
        self.0.remembers(take::<Point>(args))
    }

    pub fn remembered_area(&self) -> f64 {
        self.0.remembered_area()
    }

    pub fn raster(&mut self, args: &[f64]) -> Result {
        let Self(fog, raster) = self;
        fog.raster_into(take(args), raster)?;
        Ok(reply((raster.area, raster.size, raster.cells.as_ptr() as usize)))
    }

    pub fn save(&self, args: &[f64]) -> Vec<u8> {
        take::<Option<u64>>(args).map_or_else(|| self.0.save(), |since| self.0.save_since(since))
    }

    pub fn apply(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.0.apply(bytes)?)
    }
}
