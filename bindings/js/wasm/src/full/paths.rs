//! Paths, hiding and free space.

use lightmesh::{Lighting, Path, Pathfinder, Point, Viewer, Walker};
use wasm_bindgen::prelude::*;

use crate::light::lighting::RawLighting;
use crate::scene::RawScene;
use crate::wire::{Flat, Put, Result, reply, take};

impl Put for Path {
    fn put(&self, out: &mut Vec<f64>) {
        (Flat(&self.points), self.length).put(out);
    }
}

#[wasm_bindgen]
impl RawScene {
    pub fn free_space(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.free_space(&take(args))?))
    }

    pub fn solids(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.solids(&take(args))?))
    }
}

#[wasm_bindgen]
pub struct RawPathfinder(Pathfinder);

impl RawPathfinder {
    fn hide_by(
        &mut self,
        scene: &RawScene,
        lighting: Option<&mut Lighting>,
        args: &[f64],
    ) -> Result {
        let (from, viewers, limit): (Point, Vec<Viewer>, f64) = take(args);
        Ok(reply(self.0.hide(&scene.0, from, &viewers, lighting, limit)?))
    }
}

#[wasm_bindgen]
impl RawPathfinder {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64]) -> Result<Self> {
        let walker = take::<Walker>(args);
        walker.check()?;
        Ok(Self(Pathfinder::new(walker)))
    }

    pub fn path(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        let (from, to): (Point, Point) = take(args);
        Ok(reply(self.0.path(&scene.0, from, to)?))
    }

    pub fn distance(&mut self, scene: &RawScene, args: &[f64]) -> Result<f64> {
        let (from, to): (Point, Point) = take(args);
        Ok(self.0.distance(&scene.0, from, to)?.unwrap_or(f64::INFINITY))
    }

    pub fn distances(
        &mut self,
        scene: &RawScene,
        args: &[f64],
        targets: &[f64],
    ) -> Result<Vec<f64>> {
        let (from, limit): (Point, f64) = take(args);
        let lengths = self.0.distances(&scene.0, from, targets.as_chunks::<2>().0, limit)?;
        Ok(lengths.into_iter().map(|length| length.unwrap_or(f64::INFINITY)).collect())
    }

    pub fn hide(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        self.hide_by(scene, None, args)
    }

    pub fn hide_lit(
        &mut self,
        scene: &RawScene,
        lighting: &mut RawLighting,
        args: &[f64],
    ) -> Result {
        self.hide_by(scene, Some(&mut lighting.0), args)
    }

    pub fn prepare(&mut self, scene: &RawScene) -> Result<()> {
        Ok(self.0.prepare(&scene.0)?)
    }

    pub fn corner_graph(&mut self, scene: &RawScene) -> Result {
        let graph = self.0.corner_graph(&scene.0)?;
        Ok(reply((Flat(&graph.points), graph.edges.as_flattened())))
    }
}
