//! From linear light to sRGB bytes.

use fearless_simd::{f32x16, i32x16, prelude::*};
use lightmesh::{Look, ToneMap};

use crate::lanes::{Column, ROWS, saturate};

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
        let root = clipped.sqrt();
        let mut curved = root.mul_add(CURVE[0], CURVE[1]);
        for coefficient in &CURVE[2..] {
            curved = curved.mul_add(root, *coefficient);
        }
        let encoded = clipped.simd_le(STRAIGHT_UP_TO).select(clipped * (12.92 * 255.0), curved);
        (encoded + threshold).to_int()
    }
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
    // Four perfect shuffles swap the four bits of the row with those of the column.
    let rows = shuffle(shuffle(shuffle(shuffle(columns))));
    for (row, pixels) in band.chunks_exact_mut(width).zip(rows) {
        let (row, bytes) = (row[left..].as_flattened_mut(), pixels.to_bytes());
        match row.get_mut(..4 * ROWS) {
            Some(whole) => bytes.store_slice(whole),
            None => row.copy_from_slice(&bytes.as_slice()[..row.len()]),
        }
    }
}

#[inline(always)]
fn shuffle<S: Simd>(vectors: [i32x16<S>; ROWS]) -> [i32x16<S>; ROWS] {
    let mut shuffled = vectors;
    for k in 0..ROWS / 2 {
        (shuffled[2 * k], shuffled[2 * k + 1]) = vectors[k].interleave(vectors[k + ROWS / 2]);
    }
    shuffled
}
