//! [`LightData::shine`] and [`Background::relief`](lightmesh::Background::relief), 16 pixels at a
//! time. Places are offsets along and across the light's axis, as shares of its range.

use fearless_simd::{f32x16, prelude::*};
use lightmesh::LightData;

use crate::lanes::{Column, saturate};

use crate::screen::Screen;

#[derive(Clone, Copy)]
enum Falloff {
    None,
    Linear,
    Smooth,
    SmoothRim,
    InverseSquare,
    BrightDim,
}

pub(crate) struct Shine {
    pub color: [f32; 3],
    falloff: Falloff,
    inner: f32,
    cone: [f32; 2],
    axis: [f32; 2],
    height: f32,
    range_in_pixels: f32,
    y_down: bool,
}

impl Shine {
    #[inline]
    pub fn new(light: &LightData, screen: &Screen) -> Self {
        let LightData { color, inner, cone, axis, range, .. } = *light;
        let falloff = match light.falloff {
            LightData::NONE => Falloff::None,
            LightData::LINEAR => Falloff::Linear,
            LightData::SMOOTH if inner == 0.0 => Falloff::Smooth,
            LightData::SMOOTH => Falloff::SmoothRim,
            LightData::INVERSE_SQUARE => Falloff::InverseSquare,
            _ => Falloff::BrightDim,
        };
        let (height, range_in_pixels) =
            ((light.height / range).min(1e9), range / screen.pixel as f32);
        Self { color, falloff, inner, cone, axis, height, range_in_pixels, y_down: screen.y_down }
    }

    #[inline]
    pub fn is_spot(&self) -> bool {
        self.cone[0] >= -1.0
    }

    #[inline(always)]
    pub fn falloff<S: Simd>(&self, squared: f32x16<S>) -> f32x16<S> {
        match self.falloff {
            Falloff::None => self.within(1.0, squared.sqrt()),
            Falloff::Linear => (1.0 - squared.sqrt()).max(0.0),
            Falloff::Smooth => {
                let left = (1.0 - squared).max(0.0);
                left * left
            }
            Falloff::SmoothRim => {
                let out = saturate((squared.sqrt() - self.inner) * (1.0 / (1.0 - self.inner)));
                (1.0 - out * out) * (1.0 - out * out)
            }
            Falloff::InverseSquare => (1.0 - squared).max(0.0) / squared.mul_add(25.0, 1.0),
            Falloff::BrightDim => {
                let [dim, bright] = self.rings(squared);
                dim * 0.25 + bright * 0.75
            }
        }
    }

    /// How far a place is within the range, and within the inner ring.
    #[inline(always)]
    pub fn rings<S: Simd>(&self, squared: f32x16<S>) -> [f32x16<S>; 2] {
        let distance = squared.sqrt();
        [self.within(1.0, distance), self.within(self.inner, distance)]
    }

    #[inline(always)]
    fn within<S: Simd>(&self, edge: f32, distance: f32x16<S>) -> f32x16<S> {
        saturate((edge - distance).mul_add(self.range_in_pixels, 0.5))
    }

    #[inline(always)]
    pub fn cone<S: Simd>(&self, along: f32x16<S>, squared: f32x16<S>) -> f32x16<S> {
        let ([outer, inner], distance) = (self.cone, squared.sqrt());
        let narrowest = (1.0 - outer * outer).sqrt() / self.range_in_pixels;
        let width = (distance * (inner - outer).max(1e-7)).max(narrowest.max(1e-30));
        let t = saturate((along - distance * outer) / width);
        t * t * t.mul_add(-2.0, 3.0)
    }

    #[inline(always)]
    pub fn relief<S: Simd>(
        &self,
        simd: S,
        normals: &[Column; 3],
        [x, y]: [f32x16<S>; 2],
        squared: f32x16<S>,
    ) -> f32x16<S> {
        let [cos, sin] = self.axis;
        let scale = 1.0 / (squared + (self.height * self.height + 1e-30)).sqrt();
        let to_light =
            [(y * sin - x * cos) * scale, (x * -sin - y * cos) * scale, scale * self.height];
        relief(simd, normals, to_light)
    }

    #[inline(always)]
    pub fn cookie_uv<S: Simd>(&self, [x, y]: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
        [x.mul_add(0.5, 0.5), y.mul_add(if self.y_down { 0.5 } else { -0.5 }, 0.5)]
    }
}

#[inline(always)]
pub(crate) fn relief<S: Simd>(
    simd: S,
    normals: &[Column; 3],
    [x, y, z]: [f32x16<S>; 3],
) -> f32x16<S> {
    let tilt = normals[0].load(simd).mul_add(x, normals[1].load(simd) * y);
    ((normals[2].load(simd) - 1.0).mul_add(z, tilt) + 1.0).max(0.0)
}
