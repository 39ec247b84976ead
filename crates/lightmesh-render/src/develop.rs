//! From linear light to sRGB bytes.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Color, Look, ToneMap};

use crate::lanes::{Column, ROWS, saturate, transposed};

/// 255 × the curved part of sRGB as a polynomial in the square root, from the highest power down.
/// It is the minimax fit, raised so that white is 255 under any threshold, and strays by under 0.02.
const CURVE: [f32; 9] = [
    -954.2079, 4390.571, -8542.806, 9190.374, -6028.9165, 2545.161, -758.6113, 424.89346,
    -11.458005,
];
const STRAIGHT_UP_TO: f32 = 0.003_130_8;

/// A [`Look`], ready for columns. Every band starts on the same row of the dither pattern.
pub(crate) struct Developer {
    exposure: f32,
    tone_map: ToneMap,
    thresholds: [Column; ROWS],
}

impl Developer {
    pub fn new(look: &Look) -> Self {
        let column = |x| Column(std::array::from_fn(|y| look.threshold(x as u32, y as u32)));
        Self {
            exposure: look.exposure,
            tone_map: look.tone_map,
            thresholds: std::array::from_fn(column),
        }
    }

    /// The opaque pixels of this column, with red in the lowest byte.
    #[inline(always)]
    pub fn pixels<S: Simd>(&self, simd: S, column: usize, [r, g, b]: [f32x16<S>; 3]) -> i32x16<S> {
        let threshold = self.thresholds[column % ROWS].load(simd);
        let [r, g, b] = [self.byte(r, threshold), self.byte(g, threshold), self.byte(b, threshold)];
        r | g << 8 | b << 16 | i32x16::splat(simd, -1 << 24)
    }

    pub fn color(&self, color: Color) -> [u8; 3] {
        let (linear, mut bytes) = (<[f32; 3]>::from(color), [0; 3]);
        dispatch!(Level::new(), simd => self.encode(simd, &linear, &mut bytes));
        bytes
    }

    #[simd]
    fn encode<S: Simd>(&self, simd: S, linear: &[f32], bytes: &mut [u8]) {
        for (linear, bytes) in linear.chunks(ROWS).zip(bytes.chunks_mut(ROWS)) {
            let mut values = Column::ZERO;
            values.0[..linear.len()].copy_from_slice(linear);
            let encoded = self.byte(values.load(simd), self.thresholds[0].load(simd));
            bytes.iter_mut().zip(encoded.to_array()).for_each(|(byte, value)| *byte = value as u8);
        }
    }

    #[inline(always)]
    fn byte<S: Simd>(&self, linear: f32x16<S>, threshold: f32x16<S>) -> i32x16<S> {
        let exposed = linear * self.exposure;
        let mapped = match self.tone_map {
            ToneMap::Clip => exposed,
            ToneMap::Reinhard => exposed / (exposed + 1.0),
            ToneMap::Film => {
                let left = 1.0 / exposed.mul_add(0.25, 1.0);
                1.0 - left * left * (left * left)
            }
        };
        let clipped = saturate(mapped);
        // Taking the even powers apart from the odd ones is faster, but rounds so much worse that
        // machines with and without a fused multiply-add give different bytes.
        let root = clipped.sqrt();
        let mut curved = root.mul_add(CURVE[0], CURVE[1]);
        for coefficient in &CURVE[2..] {
            curved = curved.mul_add(root, *coefficient);
        }
        let encoded = clipped.simd_le(STRAIGHT_UP_TO).select(clipped * (12.92 * 255.0), curved);
        (encoded + threshold).to_int()
    }
}

/// [`Color::to_srgb`](lightmesh::Color::to_srgb) for many pixels.
pub(crate) fn to_srgb(linear: &[[f32; 3]]) -> Vec<[u8; 3]> {
    let (developer, mut pixels) = (Developer::new(&Look::default()), vec![[0; 3]; linear.len()]);
    let (linear, bytes) = (linear.as_flattened(), pixels.as_flattened_mut());
    dispatch!(Level::new(), simd => developer.encode(simd, linear, bytes));
    pixels
}

/// Writes 16 columns of pixels into the rows of a band, from `left` on. What lies beyond the
/// picture is left out.
#[inline(always)]
pub(crate) fn write_tile<S: Simd>(
    columns: [i32x16<S>; ROWS],
    left: usize,
    width: usize,
    band: &mut [[u8; 4]],
) {
    // An iterator that owns the rows copies each through the stack, which stalls AVX2.
    for (row, pixels) in band.chunks_exact_mut(width).zip(&transposed(columns)) {
        let (row, bytes) = (row[left..].as_flattened_mut(), pixels.to_bytes());
        match row.get_mut(..4 * ROWS) {
            Some(whole) => bytes.store_slice(whole),
            None => row.copy_from_slice(&bytes.as_slice()[..row.len()]),
        }
    }
}
