//! [`Image::sample`] and its kin, 16 pixels at a time.

use fearless_simd::{f32x16, i32x16, prelude::*, u64x8};
use lightmesh::{FogRaster, Image};

use crate::lanes::mix;

/// The curved part of sRGB as a polynomial in the byte, from the highest power down. It is the
/// minimax fit, and strays by less than 0.06 of the step between two bytes.
const DECODE: [f32; 5] = {
    let step = 1.0 / 255.0;
    let square = step * step;
    [
        -0.109_866_2 * square * square,
        0.515_732_8 * square * step,
        0.565_439_3 * square,
        0.027_609_09 * step,
        0.001_080_211,
    ]
};

/// Normal maps write flat ground as 128, so that is the middle.
pub(crate) const FLAT: f32 = 128.0 / 255.0;

/// The four pixels of an image round each of 16 places.
pub(crate) struct Texels<S: Simd> {
    /// Top left, top right, bottom left and bottom right, with red in the lowest byte.
    corners: [i32x16<S>; 4],
    across: f32x16<S>,
    down: f32x16<S>,
}

impl<S: Simd> Texels<S> {
    /// With `crisp`, each place is moved to the middle of its pixel.
    #[inline(always)]
    pub fn fetch(simd: S, image: &Image, [u, v]: [f32x16<S>; 2], crisp: bool) -> Self {
        let [width, height] = image.size();
        let ((left, across), (top, down)) = (locate(u, width, crisp), locate(v, height, crisp));
        let (first, pixels) = (top * width as i32 + left, image.pixels());
        let upper = pairs(simd, pixels, first);
        // One row is enough for a gradient, and for a crisp picture.
        let lower =
            if crisp || height == 1 { upper } else { pairs(simd, pixels, first + width as i32) };
        Self { corners: [upper.0, upper.1, lower.0, lower.1], across, down }
    }

    /// For 16 places straight below `upper` pixels, on the way to `lower` ones.
    #[inline(always)]
    pub fn between(upper: i32x16<S>, lower: i32x16<S>, down: f32x16<S>) -> Self {
        Self { corners: [upper, upper, lower, lower], across: f32x16::splat(down.simd, 0.0), down }
    }

    #[inline(always)]
    pub fn are_clear(&self) -> bool {
        let [a, b, c, d] = self.corners;
        !((a | b | c | d) >> 24).simd_ne(0).any_true()
    }

    /// One of the four bytes over 255, with no curve.
    #[inline(always)]
    pub fn raw(&self, channel: u32) -> f32x16<S> {
        self.blend(self.bytes(channel)) * (1.0 / 255.0)
    }

    /// Linear colour multiplied by alpha, and alpha.
    #[inline(always)]
    pub fn color(&self) -> ([f32x16<S>; 3], f32x16<S>) {
        let (rest, up) = (1.0 - self.across, 1.0 - self.down);
        let mut weights = [rest * up, self.across * up, rest * self.down, self.across * self.down];
        let [a, b, c, d] = self.corners;
        let mut alpha = f32x16::splat(rest.simd, 1.0);
        if ((a & b & c & d) >> 24).simd_ne(-1).any_true() {
            for (weight, byte) in weights.iter_mut().zip(self.bytes(3)) {
                *weight *= byte * (1.0 / 255.0);
            }
            alpha = (weights[0] + weights[1]) + (weights[2] + weights[3]);
        }
        ([self.linear(0, weights), self.linear(1, weights), self.linear(2, weights)], alpha)
    }

    #[inline(always)]
    fn linear(&self, channel: u32, weights: [f32x16<S>; 4]) -> f32x16<S> {
        let mut sum = f32x16::splat(self.across.simd, 0.0);
        for (byte, weight) in self.bytes(channel).into_iter().zip(weights) {
            let [a, b, c, d, e] = DECODE;
            let curved = byte.mul_add(a, b).mul_add(byte, c).mul_add(byte, d).mul_add(byte, e);
            let straight = byte * (1.0 / (12.92 * 255.0));
            sum = byte.simd_le(0.040_45 * 255.0).select(straight, curved).mul_add(weight, sum);
        }
        sum
    }

    #[inline(always)]
    fn bytes(&self, channel: u32) -> [f32x16<S>; 4] {
        let mut values = [self.across; 4];
        for (value, corner) in values.iter_mut().zip(self.corners) {
            *value = (corner >> (8 * channel) & 255).to_float();
        }
        values
    }

    #[inline(always)]
    fn blend(&self, [a, b, c, d]: [f32x16<S>; 4]) -> f32x16<S> {
        mix(mix(a, b, self.across), mix(c, d, self.across), self.down)
    }
}

/// Keeps texture coordinates within a vertex's `uv_bounds`.
#[inline(always)]
pub(crate) fn bounded<S: Simd>(
    [u, v]: [f32x16<S>; 2],
    [left, top, right, bottom]: [f32; 4],
) -> [f32x16<S>; 2] {
    [u.max(left).min(right), v.max(top).min(bottom)]
}

/// [`FogRaster::sample`], at places from 0 to 1 across the raster.
#[inline(always)]
pub(crate) fn remembered<S: Simd>(simd: S, fog: &FogRaster, [u, v]: [f32x16<S>; 2]) -> f32x16<S> {
    let [width, height] = fog.size;
    let ((left, across), (top, down)) = (locate(u, width, false), locate(v, height, false));
    let mut words = (top * width as i32 + left).to_array();
    for word in &mut words {
        let pair = |at: usize| fog.cells.get(at..at + 2).map_or([0; 2], |it| [it[0], it[1]]);
        let at = *word as u32 as usize;
        let ([a, b], [c, d]) = (pair(at), pair(at + width as usize));
        *word = i32::from_le_bytes([a, b, c, d]);
    }
    let words = i32x16::load_array(simd, words);
    let cells = Texels { corners: [words, words >> 8, words >> 16, words >> 24], across, down };
    let is_inside = u.min(v).simd_ge(0.0) & u.max(v).simd_le(1.0);
    is_inside.select(cells.raw(0).mul_add(4.0, -3.0).max(0.0), f32x16::splat(simd, 0.0))
}

/// The pixel at each of these places in an image, and the one after it, which one load fetches.
/// Past the end they are the last.
#[inline(always)]
fn pairs<S: Simd>(simd: S, pixels: &[[u8; 4]], places: i32x16<S>) -> (i32x16<S>, i32x16<S>) {
    let Some(last) = pixels.len().checked_sub(2) else {
        let only = i32x16::splat(simd, i32::from_le_bytes(pixels[0]));
        return (only, only);
    };
    let mut words = [[0; 8]; 2];
    for (word, place) in words.as_flattened_mut().iter_mut().zip(places.to_array()) {
        let place = (place as u32 as usize).min(last);
        let pair = pixels[place..place + 2].as_flattened().first_chunk();
        *word = pair.map_or(0, |&bytes| u64::from_le_bytes(bytes));
    }
    let low: i32x16<S> = u64x8::load_array(simd, words[0]).bitcast();
    let (first, second) =
        low.deinterleave(u64x8::load_array(simd, words[1]).bitcast::<i32x16<S>>());
    (places.simd_gt(last as i32).select(second, first), second)
}

/// Along one side, the pixel before a place, and how far the place is on the way to the next. That
/// is 0 on the last pixel.
#[inline(always)]
pub(crate) fn locate<S: Simd>(place: f32x16<S>, side: u32, crisp: bool) -> (i32x16<S>, f32x16<S>) {
    let (at, last) = (place * side as f32, (side - 1) as f32);
    let at = (if crisp { at.floor() } else { at - 0.5 }).max(0.0).min(last);
    let before = at.floor();
    (before.to_int(), at - before)
}
