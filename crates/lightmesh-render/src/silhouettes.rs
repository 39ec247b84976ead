//! Draws the shadows that sprites cast in the sun, 16 pixels at a time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use lightmesh::{SilhouetteVertex, SunMeshes};

use crate::lanes::{Column, Ramp, saturate};
use crate::sampler::{Texels, bounded};
use crate::screen::Screen;
use crate::triangle::Triangle;

/// The triangles that are on screen, each with its batch.
#[derive(Debug, Default)]
pub(crate) struct SunSilhouettes(Vec<(usize, Triangle<SilhouetteVertex>)>);

impl SunSilhouettes {
    pub fn place(&mut self, sun: &SunMeshes, screen: &Screen) {
        let to_pixels = screen.maps(sun.origin).0;
        self.0.clear();
        for (index, batch) in sun.silhouettes.batches.iter().enumerate() {
            let on_screen = |it| {
                Some((
                    index,
                    Triangle::new(it, |it| sun.shading.place(it), &to_pixels, screen.size)?,
                ))
            };
            self.0
                .extend(sun.silhouettes.triangles_in(batch.indices.clone()).filter_map(on_screen));
        }
    }

    /// Darkens `mask` as [`SunShading::silhouette_shade`](lightmesh::SunShading::silhouette_shade).
    #[simd]
    pub fn draw<S: Simd>(&self, simd: S, sun: &SunMeshes, top: u32, mask: &mut [Column]) {
        let shading = &sun.shading;
        for (batch, triangle) in self.0.iter().filter(|it| it.1.rows.meet_band(top as f32)) {
            let SilhouetteVertex { root, opacity, uv_bounds, masked, .. } = triangle.vertices[0];
            let (image, span) =
                (&sun.silhouettes.batches[*batch].texture, triangle.span(simd, top, mask.len()));
            let (uv, mask_uv) = (triangle.ramps(|it| it.uv), triangle.ramps(|it| it.mask_uv));
            let offset = triangle.ramps(|it| [0, 1].map(|k| shading.place(it)[k] - root[k]));
            for column in span.columns.clone() {
                let uv = bounded(Ramp::columns(&uv, simd, column, top), uv_bounds);
                let mut shade = Texels::fetch(simd, image, uv, false).raw(3) * opacity;
                if masked > 0.5 {
                    let uv = Ramp::columns(&mask_uv, simd, column, top);
                    shade *= Texels::fetch(simd, &shading.foot_mask, uv, false).raw(3);
                }
                if shading.falloff > 0.0 {
                    let [x, y] = Ramp::columns(&offset, simd, column, top);
                    shade *= 1.0 - saturate((x * x + y * y).sqrt() * shading.falloff);
                }
                let darkest = mask[column].load(simd).max(shade * span.holds(column));
                mask[column].store(darkest);
            }
        }
    }
}
