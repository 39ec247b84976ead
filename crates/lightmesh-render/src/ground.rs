//! The background's colour and normals.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Background, Point, Texture};

use crate::lanes::{Column, Ramp};
use crate::reader::Reader;
use crate::sampler::FLAT;
use crate::screen::Screen;

/// A [`Background`], in pixels.
pub(crate) struct Ground<'a> {
    pub picture: Option<&'a Texture>,
    pub normals: Option<&'a Texture>,
    uv: [Ramp; 2],
    repeats: bool,
    crisp: bool,
    /// The scene's y of a step up the picture.
    pub up: f32,
}

impl<'a> Ground<'a> {
    pub fn new(background: &'a Background, screen: &Screen, crisp: bool) -> Self {
        let pixels = (background.area.size() / screen.pixel).into();
        let reduced = |texture: &'a Option<Texture>| texture.as_ref().map(|it| it.reduced(pixels));
        let mut to_uv = screen.maps(Point::ZERO).1.then(background.to_uv(screen.y_down));
        if background.repeats {
            // Whole copies would use up the precision of `f32`.
            let Point { x, y } = to_uv.translation;
            to_uv.translation = Point::new(x.fract(), y.fract());
        }
        Self {
            picture: reduced(&background.picture),
            normals: reduced(&background.normals),
            uv: Ramp::pair(&to_uv),
            repeats: background.repeats,
            crisp,
            up: -screen.winding(),
        }
    }

    /// Paints the picture over white, for the band that starts at `top`.
    #[simd]
    pub fn paint<S: Simd>(&self, simd: S, top: u32, colors: &mut [[Column; 3]]) {
        let Some(picture) = self.picture else { return colors.fill([Column::ONE; 3]) };
        let mut reader = Reader::<S, true>::new(picture, Ramp::upright_step(&self.uv), self.crisp);
        for (column, planes) in colors.iter_mut().enumerate() {
            let (uv, inside) = self.locate(simd, column, top);
            let color = reader.read(simd, uv);
            let white = 1.0 - color[3] * inside;
            for (plane, part) in planes.iter_mut().zip(color) {
                plane.store(part.mul_add(inside, white));
            }
        }
    }

    /// Writes unit normals in the scene's axes, for the band that starts at `top`.
    #[simd]
    pub fn tilt<S: Simd>(&self, simd: S, top: u32, normals: &mut [[Column; 3]]) {
        let Some(map) = self.normals else { return };
        let mut reader = Reader::<S, false>::new(map, Ramp::upright_step(&self.uv), self.crisp);
        for (column, planes) in normals.iter_mut().enumerate() {
            let (uv, inside) = self.locate(simd, column, top);
            let [x, y, z, _] = reader.read(simd, uv);
            let (x, y, z) = (x - FLAT, y - FLAT, z - FLAT);
            let scale = inside / (x * x + y * y + z * z).sqrt().max(1e-6);
            planes[0].store(x * scale);
            planes[1].store(y * scale * self.up);
            planes[2].store(z.mul_add(scale, 1.0 - inside));
        }
    }

    /// Where a column lies in the pictures, and 1 where they reach or 0.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, column: usize, top: u32) -> ([f32x16<S>; 2], f32x16<S>) {
        let [mut u, mut v] = Ramp::columns(&self.uv, simd, column, top);
        if self.repeats {
            (u, v) = (u - u.floor(), v - v.floor());
        }
        let is_inside = u.min(v).simd_ge(0.0) & u.max(v).simd_le(1.0);
        let inside = is_inside.select(f32x16::splat(simd, 1.0), f32x16::splat(simd, 0.0));
        ([u, v], inside)
    }
}
