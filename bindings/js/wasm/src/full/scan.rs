//! Ray scans, against a scene or against a function written in JavaScript.

use lightmesh::{Eye, Point, RayHit, RayPurpose, RayScan, TileScan};
use wasm_bindgen::prelude::*;

use crate::region;
use crate::scene::RawScene;
use crate::wire::{Flat, Patch, Reply, Result, choice, fields, input, reply, take};

choice!(RayPurpose: Even, Corner, Beside, Bisecting);
fields!(RayScan: rays, depth, aims_at_corners, hair, tolerance; ..);

#[wasm_bindgen]
extern "C" {
    /// It never throws. It answers with nothing, or with a distance, a collider and maybe a normal.
    #[wasm_bindgen(typescript_type = "{ cast(...ray: number[]): ArrayLike<number> }")]
    pub type Caster;

    #[wasm_bindgen(method)]
    fn cast(this: &Caster, x: f64, y: f64, along_x: f64, along_y: f64, range: f64) -> Vec<f64>;
}

/// A tile scan holds a ray scan, so one class serves as both.
#[wasm_bindgen]
pub struct RawScan(TileScan);

#[wasm_bindgen]
impl RawScan {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64]) -> Result<Self> {
        let mut input = input(args);
        let usual = if input.take() { RayScan::corners() } else { RayScan::bisected(360) };
        let scan = usual.patched(&mut input);
        scan.check()?;
        Ok(Self(TileScan::new(scan)))
    }

    pub fn view(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        let (eye, tile_size): (Eye, Option<f64>) = take(args);
        region::make(|region| {
            Ok(match tile_size {
                Some(size) => self.0.view_scene_into(&scene.0, size, &eye, region),
                None => self.0.scan.view_into(&mut scene.0.caster(&eye)?, &eye, region),
            }?)
        })
    }

    pub fn view_through(&mut self, caster: &Caster, args: &[f64]) -> Result {
        let mut cast = |from: Point, along: Point, range: f64| {
            let hit = |distance, collider: f64| RayHit::new(distance, collider as u32 - 1);
            match caster.cast(from.x, from.y, along.x, along.y, range)[..] {
                [distance, collider] => Some(hit(distance, collider)),
                [distance, collider, x, y] => Some(hit(distance, collider).with_normal([x, y])),
                _ => None,
            }
        };
        // The caster may ask about regions meanwhile, so no slot is held until it is done.
        let made = self.0.scan.view(&mut cast, take::<Eye>(args))?;
        region::make(|region| {
            region.clone_from(&made);
            Ok(())
        })
    }

    pub fn rays_cast(&self) -> Reply {
        let rays = self.0.scan.rays_cast().iter().map(|ray| (ray.end, ray.is_hit, ray.purpose));
        reply(rays.collect::<Vec<_>>())
    }

    pub fn edges(&self) -> Reply {
        reply(Flat(&self.0.edges().flatten().collect::<Vec<_>>()))
    }
}
