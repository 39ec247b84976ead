//! Draws a lamp's [`Silhouette`]s into a band.

use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*};
use lightmesh::{LightMesh, Point, Rect, Texture};

use crate::lanes::{Column, NO_COLUMNS, ROWS, Ramp, Rows, meeting_band, mix, union};
use crate::screen::Screen;

/// The silhouettes of a mesh, in pixels.
#[derive(Debug, Default)]
pub(crate) struct Masks {
    rows: Vec<Rows>,
    placed: Vec<Placed>,
    /// As in the mesh.
    runs: Vec<Range<u32>>,
    stencils: Vec<Stencil>,
}

#[derive(Debug)]
struct Placed {
    corners: [[f32; 2]; 4],
    /// The first two are in texels.
    projection: [Ramp; 3],
    opacity: f32,
    stencil: usize,
}

/// A texture's alpha. Each word holds a texel and those to its right and below, so one load has all four.
#[derive(Debug, Default)]
struct Stencil {
    id: u64,
    size: [u32; 2],
    words: Vec<i32>,
}

impl Stencil {
    fn of(texture: &Texture) -> Self {
        let (size, pixels) = (texture.size(), texture.pixels());
        let word = |at: usize| {
            i32::from_le_bytes(
                [0, 1, size[0], size[0] + 1]
                    .map(|step| pixels.get(at + step as usize).map_or(0, |it| it[3])),
            )
        };
        Self { id: texture.id(), size, words: (0..pixels.len()).map(word).collect() }
    }
}

impl Masks {
    pub fn place(&mut self, mesh: &LightMesh, screen: &Screen) {
        for (index, texture) in mesh.silhouette_textures.iter().enumerate() {
            let kept = self.stencils[index..]
                .iter()
                .position(|it| it.id == texture.id())
                .unwrap_or_else(|| {
                    self.stencils.push(Stencil::of(texture));
                    self.stencils.len() - 1 - index
                });
            self.stencils.swap(index, index + kept);
        }
        // Those of the last few pictures are likely to come again.
        self.stencils.truncate(mesh.silhouette_textures.len() + 256);
        let (to_pixels, from_pixels) = screen.maps(mesh.origin);
        self.runs.clone_from(&mesh.masks);
        self.rows.clear();
        self.placed.clear();
        for silhouette in &mesh.silhouettes {
            let (corners, stencil) =
                (silhouette.corners.map(|it| to_pixels.apply(it)), silhouette.texture as usize);
            let from_corner = from_pixels.translated(silhouette.corners[0].map(|part| -part));
            let ([width, height], [u, v, w]) = (self.stencils[stencil].size, silhouette.projection);
            let ramp = |[x, y, constant]: [f32; 3], scale: u32| {
                Ramp::new(
                    &from_corner,
                    Point::new(x.into(), y.into()) * f64::from(scale),
                    f64::from(constant) * f64::from(scale),
                )
            };
            self.rows.push(
                Rect::around(corners).map_or(Rows::NONE, |it| Rows {
                    top: it.min.y as f32,
                    bottom: it.max.y as f32,
                }),
            );
            let projection = [ramp(u, width), ramp(v, height), ramp(w, 1)];
            self.placed.push(Placed {
                corners: corners.map(Into::into),
                projection,
                opacity: silhouette.opacity,
                stencil,
            });
        }
    }

    /// Darkens these columns of `mask` by one lamp's silhouettes, and returns those that it has touched.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        (run, top): (usize, f32),
        within: &Range<usize>,
        mask: &mut [Column],
    ) -> Range<usize> {
        let (run, mut touched) =
            (self.runs[run].start as usize..self.runs[run].end as usize, NO_COLUMNS);
        for (rows, placed) in self.rows[run.clone()].chunks(64).zip(self.placed[run].chunks(64)) {
            for index in meeting_band(rows.iter().copied(), top) {
                let [left, right] = placed[index].sides(top);
                let columns = (left as usize).max(within.start)
                    ..(right as usize).saturating_add(1).min(within.end);
                if !columns.is_empty() {
                    placed[index].draw(
                        simd,
                        &self.stencils[placed[index].stencil],
                        (columns.start, top),
                        &mut mask[columns.clone()],
                    );
                    touched = union(&touched, &columns);
                }
            }
        }
        touched
    }
}

impl Placed {
    /// Its least and greatest x in the band that starts at `top`.
    #[inline(always)]
    fn sides(&self, top: f32) -> [f32; 2] {
        let [mut left, mut right] = [f32::INFINITY, f32::NEG_INFINITY];
        for k in 0..4 {
            let ([x, y], [next_x, next_y]) = (self.corners[k], self.corners[(k + 1) % 4]);
            let (upper, lower) = (y.min(next_y).max(top), y.max(next_y).min(top + ROWS as f32));
            if upper < lower {
                let slope = (next_x - x) / (next_y - y);
                let (a, b) = (x + (upper - y) * slope, x + (lower - y) * slope);
                (left, right) = (left.min(a).min(b), right.max(a).max(b));
            }
        }
        [left, right]
    }

    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        simd: S,
        stencil: &Stencil,
        (first, top): (usize, f32),
        mask: &mut [Column],
    ) {
        let (mut u, u_step) = self.projection[0].column(simd, first, top);
        let (mut v, v_step) = self.projection[1].column(simd, first, top);
        let (mut w, w_step) = self.projection[2].column(simd, first, top);
        let ([width, height], words) = (stencil.size.map(|side| side as f32), &stencil.words[..]);
        let (zero, Some(last)) = (f32x16::splat(simd, 0.0), words.len().checked_sub(1)) else {
            return;
        };
        for column in mask {
            let (scale, dark) = (1.0 / w, column.load(simd));
            let (x, y) = (u.mul_add(scale, -0.5), v.mul_add(scale, -0.5));
            let is_inside = w.simd_ge(0.9999)
                & x.min(y).simd_gt(0.0)
                & x.simd_lt(width - 1.0)
                & y.simd_lt(height - 1.0);
            (u, v, w) = (u + u_step, v + v_step, w + w_step);
            // Near sprites come first, and what they hide needs no look.
            if !(is_inside & dark.simd_lt(self.opacity * 0.9995)).any_true() {
                continue;
            }
            let (left, upper) = (x.floor(), y.floor());
            let mut places =
                is_inside.select(upper.mul_add(width, left), zero).to_int::<i32x16<S>>().to_array();
            for place in &mut places {
                *place = words[(*place as u32 as usize).min(last)];
            }
            let four = i32x16::load_array(simd, places);
            let (a, b): (f32x16<S>, f32x16<S>) =
                ((four & 255).to_float(), (four >> 8 & 255).to_float());
            let (c, d): (f32x16<S>, f32x16<S>) =
                ((four >> 16 & 255).to_float(), (four >> 24 & 255).to_float());
            let alpha =
                mix(mix(a, b, x - left), mix(c, d, x - left), y - upper) * (self.opacity / 255.0);
            column.store(dark.max(is_inside.select(alpha, zero)));
        }
    }
}
