//! Reads an image along a band, column after column.
//!
//! Where the image is upright on screen, a band lies over the same 16 pairs of its rows all the
//! way. They are then loaded and decoded a block at a time, and not pixel by pixel.

use fearless_simd::{f32x16, i32x16, prelude::*, u8x64};
use lightmesh::Image;

use crate::lanes::{ROWS, mix, transposed};
use crate::sampler::{Texels, locate};

/// A block is worth loading if a column of the band steps over no more of its columns than this.
const LONGEST_STEP: f64 = 2.5;

/// With `IS_COLOR` it gives [`Texels::color`], and otherwise three [raw](Texels::raw) bytes.
pub(crate) struct Reader<'a, S: Simd, const IS_COLOR: bool> {
    image: &'a Image,
    crisp: bool,
    is_upright: bool,
    /// The image's columns from `first` on, already blended between the rows.
    block: Option<[[f32x16<S>; 4]; ROWS]>,
    first: usize,
}

impl<'a, S: Simd, const IS_COLOR: bool> Reader<'a, S, IS_COLOR> {
    /// `step` is how far u goes from column to column, if the image is upright.
    #[inline(always)]
    pub fn new(image: &'a Image, step: Option<f64>, crisp: bool) -> Self {
        let is_short = |step: f64| step.abs() * f64::from(image.size()[0]) <= LONGEST_STEP;
        Self { image, crisp, is_upright: step.is_some_and(is_short), block: None, first: 0 }
    }

    #[inline(always)]
    pub fn read(&mut self, simd: S, [u, v]: [f32x16<S>; 2]) -> [f32x16<S>; 4] {
        if !self.is_upright {
            return Self::decode(&Texels::fetch(simd, self.image, [u, v], self.crisp));
        }
        let (left, across) = locate(u, self.image.size()[0], self.crisp);
        let left = left[0] as u32 as usize;
        let block = match &mut self.block {
            Some(block) if (self.first..self.first + ROWS - 1).contains(&left) => block,
            block => {
                self.first = if left < self.first { left.saturating_sub(ROWS - 2) } else { left };
                let block = block.get_or_insert([[u; 4]; ROWS]);
                Self::load(self.image, (self.first, v, self.crisp), block);
                block
            }
        };
        let ([a, b, c, d], [e, f, g, h]) = (block[left - self.first], block[left - self.first + 1]);
        [mix(a, e, across), mix(b, f, across), mix(c, g, across), mix(d, h, across)]
    }

    #[inline(always)]
    fn load(
        image: &Image,
        (first, v, crisp): (usize, f32x16<S>, bool),
        block: &mut [[f32x16<S>; 4]; ROWS],
    ) {
        let [width, height] = image.size();
        let (top, down) = locate(v, height, crisp);
        let starts = top * width as i32 + first as i32;
        let (upper, lower) = (columns(image, starts), columns(image, starts + width as i32));
        for ((values, upper), lower) in block.iter_mut().zip(upper).zip(lower) {
            *values = Self::decode(&Texels::between(upper, lower, down));
        }
    }

    #[inline(always)]
    fn decode(texels: &Texels<S>) -> [f32x16<S>; 4] {
        if IS_COLOR {
            let ([r, g, b], alpha) = texels.color();
            [r, g, b, alpha]
        } else {
            let third = texels.raw(2);
            [texels.raw(0), texels.raw(1), third, third]
        }
    }
}

/// Sixteen columns, whose rows start at these places in an image. What lies past the end of a row
/// or of the image gets no weight, so it may be anything.
#[inline(always)]
fn columns<S: Simd>(image: &Image, starts: i32x16<S>) -> [i32x16<S>; ROWS] {
    let mut rows = [starts; ROWS];
    for (row, start) in rows.iter_mut().zip(starts.to_array()) {
        let rest = image.pixels().get(start as u32 as usize..).unwrap_or_default().as_flattened();
        *row = match rest.first_chunk() {
            Some(bytes) => u8x64::load_array_ref(starts.simd, bytes).bitcast(),
            None => u8x64::load_array(starts.simd, padded(rest)).bitcast(),
        };
    }
    transposed(rows)
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 4 * ROWS] {
    let mut all = [0; 4 * ROWS];
    all[..bytes.len()].copy_from_slice(bytes);
    all
}
