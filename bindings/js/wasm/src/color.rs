//! Colours.

use lightmesh::Color;
use wasm_bindgen::prelude::*;

use crate::wire::{Result, like, reply};

like!(Color as [f32; 3], Color::from, |it| (*it).into());

#[wasm_bindgen]
pub fn color_parse(text: &str) -> Result {
    Ok(reply(text.parse::<Color>()?))
}

#[wasm_bindgen]
pub fn color_text(r: f32, g: f32, b: f32) -> String {
    Color::linear(r, g, b).to_string()
}

#[wasm_bindgen]
pub fn color_luminance(r: f32, g: f32, b: f32) -> f32 {
    Color::linear(r, g, b).luminance()
}
