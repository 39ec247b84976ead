//! Lights, suns, sprites and levels on the wire.

use lightmesh::{
    Background, Camera, Color, Falloff, FogColors, FogState, Level, Light, LightId, Look, Outlines,
    Point, Rect, Spot, Sprite, SpriteShadow, Sun, ToneMap, Viewer,
};
use wasm_bindgen::prelude::*;

use crate::wire::{Id, Input, Patch, Result, Take, choice, like, patch, record, reply, take};

like!(Color as [f32; 3], Color::from, |it| (*it).into());
like!(LightId as Id, |it| LightId::from_bits(it.0), |it| Id(it.to_bits()));
like!(Spot as [f64; 2], |[inner, outer]| Spot { inner, outer }, |it| [it.inner, it.outer]);

choice!(Outlines: Exact, Hull);
choice!(FogState: Unseen, Remembered, InView);
choice!(ToneMap: Clip, Reinhard, Film);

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

const NOWHERE: Rect = Rect { min: Point::ZERO, max: Point::ZERO };

record!(Light = Light::new(Point::ZERO, 0.0); position, range, color, intensity, falloff,
    source_radius, facing, spot, cookie, channels, height, soak, mount, ignored);
record!(Sun = Sun::new(0.0, 0.0); shadow_direction, elevation, color, intensity, softness, falloff,
    max_length, default_height, outlines, channels, gradient, foot_mask, blob);
record!(Sprite; texture, frame, position, size, root, angle, flip, tint, layer, shadow,
    shadow_opacity, takes_shade);
record!(Background = Background { area: NOWHERE, picture: None, normals: None, repeats: false };
    area, picture, normals, repeats);
record!(Level = Level::default(); bounds, y_down, weld, cell, occluders, ambient, lights,
    background, sun, sprites);
patch!(Viewer = Viewer::new(Point::ZERO); eye, darkvision, threshold, fade, soak);
patch!(FogColors = FogColors::default(); unseen, remembered, darkvision);
patch!(Look = Look::default(); exposure, tone_map, dither, pixel_size, crisp);

/// The texture comes first, since the default frame is all of it.
impl Take for Sprite {
    fn take(input: &mut Input) -> Self {
        let mut sprite = Self::new(input.take(), Point::ZERO, Point::ZERO);
        sprite.patch(input);
        sprite
    }
}

impl Take for Camera {
    fn take(input: &mut Input) -> Self {
        Self { center: input.take(), size: input.take(), angle: input.take() }
    }
}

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

#[wasm_bindgen]
pub fn camera_map(args: &[f64], is_inverse: bool) -> Result {
    let (camera, pixels, y_down): (Camera, [u32; 2], bool) = take(args);
    camera.check()?;
    let map = if is_inverse { Camera::to_scene } else { Camera::to_pixels };
    Ok(reply(map(&camera, pixels, y_down)))
}
