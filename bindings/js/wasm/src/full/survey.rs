//! Looks over a whole scene.

use lightmesh::{Eye, Gap, Lattice, Measures, Rect};
use wasm_bindgen::prelude::*;

use crate::scene::RawScene;
use crate::wire::{Put, Reply, Result, reply, take};

impl Put for Gap {
    fn put(&self, out: &mut Vec<f64>) {
        let Self { from, to, occluder, misses, is_at_end } = self;
        ((from, to, self.center(), self.width()), occluder, misses, is_at_end).put(out);
    }
}

#[wasm_bindgen]
pub fn lattice_facts(args: &[f64]) -> Result {
    let (area, spacing): (Rect, f64) = take(args);
    let lattice = Lattice::new(area, spacing)?;
    Ok(reply((lattice.area(), lattice.size())))
}

#[wasm_bindgen]
impl RawScene {
    pub fn gaps(&self, width: f64) -> Result {
        Ok(reply(self.0.gaps(width)?))
    }

    pub fn likely_gaps(&self) -> Reply {
        reply(self.0.likely_gaps())
    }

    pub fn survey(&self, args: &[f64]) -> Result<Vec<f64>> {
        let (area, spacing, eye): (Rect, f64, Eye) = take(args);
        let (lattice, mut values) = (Lattice::new(area, spacing)?, Vec::new());
        let cells = lattice.size().iter().product::<u32>();
        let too_many = |_| JsError::new(&format!("the memory has no room for {cells} cells"));
        values.try_reserve_exact(Measures::NAMES.len() * cells as usize).map_err(too_many)?;
        for sample in self.0.survey(&lattice, &eye) {
            values.extend(sample?.map_or([f64::NAN; _], Measures::values));
        }
        Ok(values)
    }
}
