//! The endpoint sweep.

use lightmesh::{Eye, SceneBuilder, Sweep};
use wasm_bindgen::prelude::*;

use crate::region;
use crate::wire::{Result, take};

#[wasm_bindgen]
pub fn sweep(args: &[f64], segments: &[f64]) -> Result {
    let segments = segments.as_chunks::<2>().0.as_chunks().0;
    region::make(|region| {
        *region = lightmesh::sweep(take::<Eye>(args), segments)?;
        Ok(())
    })
}

#[wasm_bindgen]
pub struct RawSweep(Sweep);

#[wasm_bindgen]
impl RawSweep {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64]) -> Result<Self> {
        Ok(Self(take::<SceneBuilder>(args).sweep()?))
    }

    pub fn view(&self, args: &[f64]) -> Result {
        region::make(|region| Ok(self.0.view_into(take::<Eye>(args), region)?))
    }
}
