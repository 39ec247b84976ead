//! Spills bright light over its surroundings; see [`Look::bloom_square`].

use fearless_simd::{f32x16, prelude::*};
use lightmesh::Look;

use crate::lanes::{Column, ROWS, mix};

/// A band in linear light, kept until the whole picture's bloom is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exposed {
    pub columns: Vec<[Column; 3]>,
    /// For each column of squares, the sums along each row.
    excess: Vec<[Column; 3]>,
}

#[derive(Debug, Default)]
pub(crate) struct Bloom {
    side: usize,
    size: [usize; 2],
    squares: Vec<[f32; 3]>,
    spare: Vec<[f32; 3]>,
}

impl Exposed {
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, look: &Look, size: [u32; 2]) {
        self.excess.clear();
        for square in self.columns[..size[0] as usize].chunks(Look::bloom_square(size) as usize) {
            let mut sums = [Column::ZERO; 3];
            for planes in square {
                for k in 0..3 {
                    sums[k].add(
                        simd,
                        planes[k].load(simd).mul_add(look.exposure, -Look::BLOOM_FROM).max(0.0),
                    );
                }
            }
            self.excess.push(sums);
        }
    }
}

impl Bloom {
    pub fn spread(&mut self, bands: &[Exposed], look: &Look, size: [u32; 2]) {
        self.side = Look::bloom_square(size) as usize;
        self.size = size.map(|it| (it as usize).div_ceil(self.side));
        let (Self { side, size: [width, height], squares, spare }, rows) = (self, size[1] as usize);
        squares.clear();
        squares.resize(*width * *height, [0.0; 3]);
        // It is added before the exposure.
        let scale = look.bloom / (look.exposure.max(1e-20) * (*side * *side) as f32);
        for row in 0..rows {
            for (square, sums) in
                squares[row / *side * *width..].iter_mut().zip(&bands[row / ROWS].excess)
            {
                (0..3).for_each(|k| square[k] += sums[k].0[row % ROWS] * scale);
            }
        }
        // Along each row, and then along the whole picture by whole rows.
        for (run, stride) in [(*width, 1), (squares.len(), *width)] {
            spare.clear();
            spare.resize(squares.len(), [0.0; 3]);
            for step in -Look::BLOOM_REACH..=Look::BLOOM_REACH {
                let (weight, shift) = (
                    Look::bloom_weight(step),
                    (3 * stride * step.unsigned_abs() as usize).min(3 * run),
                );
                let [from_start, to_start] = if step < 0 { [shift, 0] } else { [0, shift] };
                for (to, from) in spare.chunks_mut(run).zip(squares.chunks(run)) {
                    let pairs = to.as_flattened_mut()[to_start..]
                        .iter_mut()
                        .zip(&from.as_flattened()[from_start..]);
                    pairs.for_each(|(to, from)| *to += from * weight);
                }
            }
            std::mem::swap(squares, spare);
        }
    }

    /// The two squares round a pixel along one axis, and how far it is on the way to the second.
    fn between(&self, pixel: usize, axis: usize) -> ([usize; 2], f32) {
        let at = ((pixel as f32 + 0.5) / self.side as f32 - 0.5).max(0.0);
        ([at as usize, at as usize + 1].map(|it| it.min(self.size[axis] - 1)), at.fract())
    }

    /// Adds it to the band that starts at `top`.
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, top: usize, band: &mut Exposed) {
        for row in 0..ROWS {
            let ([upper, lower], share) = self.between(top + row, 1);
            let pairs = self.squares[upper * self.size[0]..]
                .iter()
                .zip(&self.squares[lower * self.size[0]..]);
            for (planes, (a, b)) in band.excess.iter_mut().zip(pairs) {
                (0..3).for_each(|k| planes[k].0[row] = a[k] + (b[k] - a[k]) * share);
            }
        }
        for (column, planes) in band.columns.iter_mut().enumerate() {
            let ([left, right], share) = self.between(column, 0);
            for (k, plane) in planes.iter_mut().enumerate() {
                plane.add(
                    simd,
                    mix(
                        band.excess[left][k].load(simd),
                        band.excess[right][k].load(simd),
                        f32x16::splat(simd, share),
                    ),
                );
            }
        }
    }
}
