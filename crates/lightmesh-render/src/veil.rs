//! Hides what no viewer sees.

use fearless_simd::{f32x16, prelude::*};
use lightmesh::{Color, Point, Veil};

use crate::lanes::{Column, Ramp, mix, splat};
use crate::sampler::remembered;
use crate::screen::Screen;

/// A [`Veil`], in pixels.
pub(crate) struct Hiding<'a> {
    veil: Veil<'a>,
    /// The place across the raster of what is remembered.
    uv: [Ramp; 2],
}

impl<'a> Hiding<'a> {
    pub fn new(veil: Veil<'a>, screen: &Screen) -> Self {
        let uv = veil.remembered.map(|fog| {
            let Point { x, y } = fog.area.size();
            Ramp::pair(&screen.maps(fog.area.min).1.scaled([1.0 / x, 1.0 / y]))
        });
        Self { veil, uv: uv.unwrap_or_default() }
    }

    /// How far a column of the band that starts at `top` is seen, and known. It empties `sight`, and
    /// adds darkvision to the light.
    #[inline(always)]
    pub fn take<S: Simd>(
        &self,
        simd: S,
        (column, top): (usize, u32),
        [seen, near, _]: &mut [Column; 3],
        light: &mut [f32x16<S>; 3],
    ) -> [f32x16<S>; 2] {
        let (seen, near) = (seen.take(simd).min(1.0), near.take(simd).min(1.0));
        for (light, least) in light.iter_mut().zip(splat(simd, self.veil.colors.darkvision)) {
            *light = light.max(least * near);
        }
        match self.veil.remembered {
            Some(fog) if seen.simd_lt(1.0).any_true() => {
                [seen, remembered(simd, fog, Ramp::columns(&self.uv, simd, column, top))]
            }
            _ => [seen, f32x16::splat(simd, 0.0)],
        }
    }

    /// The rest of the formula of [`Veil`].
    #[inline(always)]
    pub fn cover<S: Simd>(
        &self,
        simd: S,
        [seen, known]: [f32x16<S>; 2],
        ground: [f32x16<S>; 3],
        mut color: [f32x16<S>; 3],
    ) -> [f32x16<S>; 3] {
        let [r, g, b] = Color::LUMINANCE;
        let (grey, colors) = (ground[0] * r + ground[1] * g + ground[2] * b, self.veil.colors);
        let (unseen, dim) = (splat(simd, colors.unseen), splat(simd, colors.remembered));
        for k in 0..3 {
            color[k] = mix(mix(unseen[k], dim[k] * grey, known), color[k], seen);
        }
        color
    }
}
