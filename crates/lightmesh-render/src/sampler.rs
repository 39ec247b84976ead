//! [`Image::sample`] and its kin, 16 pixels at a time.

use fearless_simd::{f32x16, i32x16, prelude::*};
use lightmesh::Image;

use crate::lanes::mix;

/// The curved part of sRGB as a polynomial in the byte over 255, from the highest power down. It
/// is the minimax fit, and strays by less than 0.06 of the step between two bytes.
const DECODE: [f32; 5] = [-0.109_866_2, 0.515_732_8, 0.565_439_3, 0.027_609_09, 0.001_080_211];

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
        let (left, right, across) = neighbours(u, width, crisp);
        let (top, bottom, down) = neighbours(v, height, crisp);
        let (top, bottom, pixels) = (top * width as i32, bottom * width as i32, image.pixels());
        let mut corners = [top + left, top + right, bottom + left, bottom + right];
        for corner in &mut corners {
            let mut values = corner.to_array();
            for value in &mut values {
                *value = i32::from_le_bytes(*pixels.get(*value as u32 as usize).unwrap_or(&[0; 4]));
            }
            *corner = i32x16::load_array(simd, values);
        }
        Self { corners, across, down }
    }

    /// One of the four bytes over 255, with no curve.
    #[inline(always)]
    pub fn raw(&self, channel: u32) -> f32x16<S> {
        self.blend(self.bytes(channel))
    }

    /// Linear colour multiplied by alpha.
    #[inline(always)]
    pub fn color(&self) -> [f32x16<S>; 3] {
        let alphas = self.bytes(3);
        [self.linear(0, alphas), self.linear(1, alphas), self.linear(2, alphas)]
    }

    #[inline(always)]
    fn linear(&self, channel: u32, alphas: [f32x16<S>; 4]) -> f32x16<S> {
        let mut values = self.bytes(channel);
        for (value, alpha) in values.iter_mut().zip(alphas) {
            let [a, b, c, d, e] = DECODE;
            let curved =
                value.mul_add(a, b).mul_add(*value, c).mul_add(*value, d).mul_add(*value, e);
            *value = value.simd_le(0.040_45).select(*value * (1.0 / 12.92), curved) * alpha;
        }
        self.blend(values)
    }

    #[inline(always)]
    fn bytes(&self, channel: u32) -> [f32x16<S>; 4] {
        let mut values = [self.across; 4];
        for (value, corner) in values.iter_mut().zip(self.corners) {
            *value = (corner >> (8 * channel) & 255).to_float::<f32x16<S>>() * (1.0 / 255.0);
        }
        values
    }

    #[inline(always)]
    fn blend(&self, [a, b, c, d]: [f32x16<S>; 4]) -> f32x16<S> {
        mix(mix(a, b, self.across), mix(c, d, self.across), self.down)
    }
}

/// Along one side, the pixels before and after a place, and how far it is from one to the other.
#[inline(always)]
fn neighbours<S: Simd>(
    place: f32x16<S>,
    side: u32,
    crisp: bool,
) -> (i32x16<S>, i32x16<S>, f32x16<S>) {
    let (at, last) = (place * side as f32, (side - 1) as f32);
    let at = (if crisp { at.floor() } else { at - 0.5 }).max(0.0).min(last);
    let before = at.floor();
    (before.to_int(), (before + 1.0).min(last).to_int(), at - before)
}
