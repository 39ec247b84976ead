//! Textures, which cross the wire as their ids.

use std::cell::RefCell;
use std::collections::BTreeMap;

use lightmesh::{Image, Texture};
use wasm_bindgen::prelude::*;

use crate::wire::{Input, Put, Result, Take, reply, take};

thread_local! {
    /// The textures that JavaScript has an object for.
    static HELD: RefCell<BTreeMap<u64, Texture>> = RefCell::default();
}

impl Take for Texture {
    fn take(input: &mut Input) -> Self {
        HELD.with_borrow(|held| held[&input.take::<u64>()].clone())
    }
}

impl Put for Texture {
    fn put(&self, out: &mut Vec<f64>) {
        HELD.with_borrow_mut(|held| held.insert(self.id(), self.clone()));
        (self.id(), self.size()).put(out);
    }
}

#[wasm_bindgen]
pub fn texture_new(args: &[f64], bytes: &[u8]) -> Result {
    Ok(reply(Texture::new(Image::from_bytes(take(args), bytes)?)))
}

#[wasm_bindgen]
pub fn texture_pixels(args: &[f64]) -> Vec<u8> {
    take::<Texture>(args).pixels().as_flattened().to_vec()
}

#[wasm_bindgen]
pub fn texture_release(id: f64) {
    HELD.with_borrow_mut(|held| held.remove(&(id as u64)));
}
