//! A floor's visibility graph.

use lightmesh::{Eye, Graph, GraphMeasures, Lattice, Point, Progress, Rect, Shape};
use wasm_bindgen::prelude::*;

use crate::scene::RawScene;
use crate::wire::{Flat, Reply, Result, reply, take};

#[wasm_bindgen]
pub struct RawGraph(Graph, Eye);

#[wasm_bindgen]
impl RawGraph {
    #[wasm_bindgen(constructor)]
    pub fn new(RawScene(scene): &RawScene, args: &[f64], seeds: &[f64]) -> Result<Self> {
        let (area, spacing, within, eye): (Rect, f64, Option<Shape>, Eye) = take(args);
        let lattice = Lattice::of_multiples(area, spacing)?;
        let mut cells = match seeds.as_chunks::<2>().0 {
            [] => scene.cells(&lattice, &eye)?,
            seeds => scene.cells_from(&lattice, &eye, seeds)?,
        };
        if within.is_some() {
            cells = cells.within(within)?;
        }
        Ok(Self(scene.graph(&cells, &eye, &Progress::new())?, eye))
    }

    pub fn centers(&self) -> Reply {
        reply(Flat(&Vec::from_iter(self.0.cells().centers())))
    }

    pub fn nearest(&self, scene: &RawScene, args: &[f64]) -> Result<usize> {
        Ok(self.0.cells().nearest(&scene.0, &self.1, &[take::<Point>(args)])?[0])
    }

    pub fn neighbours(&self, node: usize) -> Vec<u32> {
        self.0.neighbours(node).flatten().map(|other| other as u32).collect()
    }

    /// All of one measure, and then all of the next.
    pub fn measures(&self, radius: Option<u32>) -> Result<Vec<f64>> {
        let all = self.0.measures(radius, &Progress::new())?;
        let column = |at: usize| all.iter().map(move |node| node.values()[at]);
        Ok((0..GraphMeasures::NAMES.len()).flat_map(column).collect())
    }

    pub fn through_vision(&self) -> Result<Vec<f64>> {
        Ok(self.0.through_vision(&Progress::new())?.into_iter().map(|it| it as f64).collect())
    }

    pub fn step_depth(&self, args: &[f64]) -> Result<Vec<f64>> {
        let depths = self.0.step_depth(&take::<Vec<usize>>(args))?;
        Ok(depths.into_iter().map(|it| it.map_or(f64::NAN, f64::from)).collect())
    }
}
