//! Lights, suns, sprites and levels on the wire.

use lightmesh::internals::Record;
use lightmesh::{
    Background, Bounce, Camera, Falloff, FogColors, FogState, GridKind, Illumination, Level, Light,
    LightId, Look, MapGrid, Outlines, Spot, Sprite, SpriteShadow, Sun, Target, ToneMap, Viewer,
};
use wasm_bindgen::prelude::*;

use crate::wire::{Id, Input, Patch, Result, Take, choice, fields, like, records, reply, take};

records!(Background, Bounce, FogColors, Light, Look, Sun, Target, Viewer);
records!(@without_take Sprite);
fields!(Level: bounds, y_down, weld, cell, grid, occluders, ambient, ambient_for_show, lights,
    background, sun, bounce, sprites);
like!(LightId as Id, |it| LightId::from_bits(it.0), |it| Id(it.to_bits()));
like!(Spot as [f64; 2], |[inner, outer]| Spot { inner, outer }, |it| [it.inner, it.outer]);

choice!(Outlines: Exact, Hull);
choice!(FogState: Unseen, Remembered, InView);
choice!(ToneMap: Clip, Reinhard, Film);
choice!(Illumination: Dark, Dim, Bright);
choice!(GridKind: Square, Gridless, HexOddRows, HexEvenRows, HexOddColumns, HexEvenColumns);
fields!(MapGrid: kind, size, origin, distance, unit);

like!(
    Falloff as (u32, f64),
    |(kind, bright)| match kind {
        0 => Falloff::None,
        1 => Falloff::Linear,
        2 => Falloff::Smooth,
        3 => Falloff::InverseSquare,
        _ => Falloff::BrightDim { bright },
    },
    |falloff| match *falloff {
        Falloff::None => (0, 0.0),
        Falloff::Linear => (1, 0.0),
        Falloff::Smooth => (2, 0.0),
        Falloff::InverseSquare => (3, 0.0),
        Falloff::BrightDim { bright } => (4, bright),
    }
);

like!(
    SpriteShadow as (u32, [f64; 2]),
    |(kind, numbers)| match kind {
        0 => SpriteShadow::None,
        1 => SpriteShadow::Turned,
        2 => SpriteShadow::RoundFoot,
        3 => SpriteShadow::PINNED,
        4 => SpriteShadow::Pinned { thickness: numbers[0] },
        5 => SpriteShadow::Drop { height: numbers[0] },
        _ => SpriteShadow::Blob { radii: numbers },
    },
    |shadow| match *shadow {
        SpriteShadow::None => (0, [0.0; 2]),
        SpriteShadow::Turned => (1, [0.0; 2]),
        SpriteShadow::RoundFoot => (2, [0.0; 2]),
        SpriteShadow::Pinned { thickness } => (4, [thickness, 0.0]),
        SpriteShadow::Drop { height } => (5, [height, 0.0]),
        SpriteShadow::Blob { radii } => (6, radii),
    }
);

/// The default frame is all of the texture, which may come after it.
impl Take for Sprite {
    fn take(input: &mut Input) -> Self {
        const NOT_GIVEN: [u32; 4] = [u32::MAX; 4];
        let sprite = Self::blank().frame(NOT_GIVEN).patched(input);
        let [width, height] = sprite.texture.size();
        if sprite.frame == NOT_GIVEN { sprite.frame([0, 0, width, height]) } else { sprite }
    }
}

impl Take for MapGrid {
    fn take(input: &mut Input) -> Self {
        Self::squares(1.0).patched(input)
    }
}

impl Take for Level {
    fn take(input: &mut Input) -> Self {
        Self::default().patched(input)
    }
}

impl Take for Camera {
    fn take(input: &mut Input) -> Self {
        Self { center: input.take(), size: input.take(), angle: input.take() }
    }
}

#[wasm_bindgen]
pub fn camera_map(args: &[f64], is_inverse: bool) -> Result {
    let (camera, pixels, y_down): (Camera, [u32; 2], bool) = take(args);
    camera.check()?;
    let map = if is_inverse { Camera::to_scene } else { Camera::to_pixels };
    Ok(reply(map(&camera, pixels, y_down)))
}
