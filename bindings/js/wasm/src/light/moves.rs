//! Moves, and the small questions about walls.

use lightmesh::{Eye, Move, Point, Walker};
use wasm_bindgen::prelude::*;

use crate::scene::RawScene;
use crate::wire::{Put, Result, records, reply, take};

records!(Walker);

impl Put for Move {
    fn put(&self, out: &mut Vec<f64>) {
        let Self { position, hit, last_hit, is_stuck } = self;
        (position, hit, last_hit, is_stuck).put(out);
    }
}

#[wasm_bindgen]
impl RawScene {
    pub fn move_body(&self, args: &[f64], slides: bool) -> Result {
        let (walker, from, to): (Walker, Point, Point) = take(args);
        Ok(reply(match slides {
            true => self.0.move_and_slide(&walker, from, to)?,
            false => self.0.move_and_stop(&walker, from, to)?,
        }))
    }

    pub fn nearest_wall(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.nearest_wall(take::<Eye>(args))?))
    }

    pub fn raycast_all(&self, args: &[f64]) -> Result {
        let (eye, direction): (Eye, Point) = take(args);
        Ok(reply(self.0.raycast_all(eye, direction)?))
    }
}
