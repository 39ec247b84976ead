//! Draws the sprites of [`SunMeshes`] and their shadows, 16 pixels at a time.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{SilhouetteVertex, SpriteVertex, SunMesh, SunMeshes};

use crate::lanes::{Column, Ramp, saturate};
use crate::sampler::Texels;
use crate::screen::Screen;
use crate::triangle::Triangle;

/// The triangles that are on screen, each with its batch.
#[derive(Debug, Default)]
pub(crate) struct Sprites {
    silhouettes: Vec<(usize, Triangle<SilhouetteVertex>)>,
    sprites: Vec<(usize, Triangle<SpriteVertex>)>,
}

/// A band's colours, normals, shade and tints. All but the first may be empty.
type Planes<'a> =
    (&'a mut [[Column; 3]], &'a mut [[Column; 3]], &'a mut [Column], &'a mut [[Column; 3]]);

impl Sprites {
    pub fn place(&mut self, sun: &SunMeshes, screen: &Screen) {
        place(sun, &sun.silhouettes, |it| sun.shading.place(it), screen, &mut self.silhouettes);
        place(sun, &sun.sprites, |it| it.position, screen, &mut self.sprites);
    }

    pub fn is_empty(&self) -> bool {
        self.sprites.is_empty()
    }

    /// Darkens `mask` as [`SunShading::silhouette_shade`](lightmesh::SunShading::silhouette_shade).
    #[simd]
    pub fn draw_shadows<S: Simd>(&self, simd: S, sun: &SunMeshes, top: u32, mask: &mut [Column]) {
        let shading = &sun.shading;
        for (batch, triangle) in
            self.silhouettes.iter().filter(|it| it.1.rows.meet_band(top as f32))
        {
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

    /// Draws the sprites over the ground.
    #[simd]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        sun: &SunMeshes,
        (top, crisp): (u32, bool),
        planes: Planes,
    ) {
        let (colors, normals, mask, tints) = planes;
        for (batch, triangle) in self.sprites.iter().filter(|it| it.1.rows.meet_band(top as f32)) {
            let SpriteVertex { uv_bounds, tint, shade, .. } = triangle.vertices[0];
            let (image, span) =
                (&sun.sprites.batches[*batch].texture, triangle.span(simd, top, colors.len()));
            let uv = triangle.ramps(|it| it.uv);
            for column in span.columns.clone() {
                let uv = bounded(Ramp::columns(&uv, simd, column, top), uv_bounds);
                let (color, alpha) = Texels::fetch(simd, image, uv, crisp).color();
                let (held, tint) = (span.holds(column), <[f32; 3]>::from(tint));
                let alpha = alpha * held;
                for k in 0..3 {
                    cover(simd, &mut colors[column][k], color[k] * held * tint[k], alpha);
                    if let Some(tint) = tints.get_mut(column) {
                        cover(simd, &mut tint[k], alpha, alpha);
                    }
                    if let Some(normal) = normals.get_mut(column) {
                        cover(simd, &mut normal[k], alpha * f32::from(k == 2), alpha);
                    }
                }
                if let Some(plane) = mask.get_mut(column) {
                    cover(simd, plane, alpha * shade, alpha);
                }
            }
        }
    }
}

/// Keeps texture coordinates within a vertex's `uv_bounds`.
#[inline(always)]
fn bounded<S: Simd>(
    [u, v]: [f32x16<S>; 2],
    [left, top, right, bottom]: [f32; 4],
) -> [f32x16<S>; 2] {
    [u.max(left).min(right), v.max(top).min(bottom)]
}

/// Lays a value that is multiplied by its alpha over a plane.
#[inline(always)]
fn cover<S: Simd>(simd: S, plane: &mut Column, value: f32x16<S>, alpha: f32x16<S>) {
    plane.store(plane.load(simd).mul_add(1.0 - alpha, value));
}

fn place<V: Copy>(
    sun: &SunMeshes,
    mesh: &SunMesh<V>,
    position: impl Fn(&V) -> [f32; 2],
    screen: &Screen,
    placed: &mut Vec<(usize, Triangle<V>)>,
) {
    let to_pixels = screen.maps(sun.origin).0;
    placed.clear();
    for (index, batch) in mesh.batches.iter().enumerate() {
        let on_screen = |it| Some((index, Triangle::new(it, &position, &to_pixels, screen.size)?));
        placed.extend(mesh.triangles_in(batch.indices.clone()).filter_map(on_screen));
    }
}
