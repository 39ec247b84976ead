//! Draws a [`CardMesh`], 16 pixels at a time.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Card, CardKind, CardLight, CardMesh, Color, Point, Rect, Transform};

use crate::band::Surface;
use crate::lanes::{Column, Ramp, Rows, meeting_band, mix, splat};
use crate::sampler::{FLAT, Texels, bounded};
use crate::screen::Screen;

/// In pixels, how far each pixel's middle is moved, so that none lies on the joint of two cards.
const NUDGE: [f64; 2] = [1.0 / 512.0, 1.0 / 1024.0];

/// The cards that are on screen.
#[derive(Debug, Default)]
pub(crate) struct Cards {
    rows: Vec<Rows>,
    placed: Vec<Placed>,
    pub has_colors: bool,
    pub has_uprights: bool,
    pub has_flat_normals: bool,
    pub has_glow: bool,
}

#[derive(Debug)]
struct Placed {
    index: usize,
    columns: Range<usize>,
    /// From 0 to 1 across it, and down it.
    shares: [Ramp; 2],
}

/// What upright cards lay over the light and the veil, multiplied by alpha. Planes that a picture does
/// not need are empty, and all are zero between bands.
#[derive(Debug, Default)]
pub(crate) struct Overlay {
    /// Their light, and then their alpha.
    pub light: Vec<[Column; 4]>,
    /// How far they are seen, and known.
    pub veil: Vec<[Column; 2]>,
    /// Emission and haze.
    pub glow: Vec<[Column; 3]>,
    pub is_touched: Vec<bool>,
}

impl Cards {
    pub fn place(&mut self, mesh: &CardMesh, screen: &Screen) {
        let (to_pixels, [width, height]) = (screen.maps(mesh.origin).0, screen.size.map(f64::from));
        self.rows.clear();
        self.placed.clear();
        [self.has_colors, self.has_uprights, self.has_flat_normals, self.has_glow] = [false; 4];
        for (index, card) in mesh.cards.iter().enumerate() {
            let corners @ [start, right, _, bottom] = card.corners.map(|it| to_pixels.apply(it));
            let (across, down) = (right - start, bottom - start);
            let is_shown = |it: &Rect| {
                it.overlaps(Rect::new([0.0, 0.0], [width, height]))
                    && across.cross(down).abs() > 1e-9
            };
            let Some(Rect { min, max }) = Rect::around(corners).filter(is_shown) else { continue };
            let from_start = Transform::at(Point::new(NUDGE[0], NUDGE[1]) - start);
            let shares = [-down.left(), across.left()]
                .map(|it| Ramp::new(&from_start, it / across.cross(down), 0.0));
            self.rows.push(Rows { top: min.y as f32, bottom: max.y as f32 });
            self.placed.push(Placed {
                index,
                columns: min.x as usize..max.x.ceil().min(width) as usize,
                shares,
            });
            let (pictures, is_flat) =
                (&mesh.pictures[card.pictures as usize], card.kind == CardKind::Flat);
            self.has_colors |= card.kind != CardKind::Face;
            self.has_uprights |= !is_flat;
            self.has_flat_normals |= is_flat && pictures.normals.is_some();
            self.has_glow |=
                pictures.emissive.is_some() || card.ends.iter().any(|end| end.haze != Color::BLACK);
        }
    }

    #[simd]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        mesh: &CardMesh,
        (top, crisp): (u32, bool),
        surface: &mut Surface,
    ) {
        for (rows, placed) in self.rows.chunks(64).zip(self.placed.chunks(64)) {
            for index in meeting_band(rows.iter().copied(), top as f32) {
                draw_card(simd, mesh, &placed[index], (top, crisp), surface);
            }
        }
    }
}

#[inline(always)]
fn draw_card<S: Simd>(
    simd: S,
    mesh: &CardMesh,
    placed: &Placed,
    (top, crisp): (u32, bool),
    surface: &mut Surface,
) {
    let card = &mesh.cards[placed.index];
    let (pictures, [left, upper, right, lower]) = (&mesh.pictures[card.pictures as usize], card.uv);
    let (zero, tint) = (f32x16::splat(simd, 0.0), <[f32; 3]>::from(card.tint));
    let Surface { colors, normals, shade, tints, overlay } = surface;
    for column in placed.columns.clone() {
        let [across, down] = Ramp::columns(&placed.shares, simd, column, top);
        let held = (across.min(down).simd_ge(0.0) & across.max(down).simd_lt(1.0))
            .select(zero + 1.0, zero);
        let uv = bounded(
            [across.mul_add(right - left, left), down.mul_add(lower - upper, upper)],
            card.uv_bounds,
        );
        let mut alpha = held;
        if card.kind != CardKind::Face {
            let texels = Texels::fetch(simd, &pictures.texture, uv, crisp);
            if texels.are_clear() {
                continue;
            }
            let (color, opacity) = texels.color();
            alpha *= opacity;
            for k in 0..3 {
                cover(simd, &mut colors[column][k], color[k] * held * tint[k], alpha);
            }
        }
        let mut normal = None;
        if let Some(map) = &pictures.normals {
            let texels = Texels::fetch(simd, map, uv, crisp);
            let (x, y, z) = (texels.raw(0) - FLAT, texels.raw(1) - FLAT, texels.raw(2) - FLAT);
            let scale = 1.0 / (x * x + y * y + z * z).sqrt().max(1e-6);
            normal = Some([x * scale, y * scale, z * scale]);
        }
        let mut glow = [zero; 3];
        if let Some(emissive) = &pictures.emissive {
            let ([r, g, b], _) = Texels::fetch(simd, emissive, uv, crisp).color();
            glow = [r * card.emission, g * card.emission, b * card.emission];
        }
        let (mut light, mut veil) = ([zero; 4], [zero; 2]);
        if card.kind == CardKind::Flat {
            if let Some(planes) = normals.get_mut(column) {
                let ([x, y, z], [right, top, _]) =
                    (normal.unwrap_or([zero, zero, zero + 1.0]), card.ends[0].tilt);
                cover(simd, &mut planes[0], (x * right.r + y * top.r) * alpha, alpha);
                cover(simd, &mut planes[1], (x * right.g + y * top.g) * alpha, alpha);
                cover(simd, &mut planes[2], z * alpha, alpha);
            }
            if let Some(plane) = shade.get_mut(column) {
                cover(simd, plane, alpha * card.shade, alpha);
            }
            for plane in tints.get_mut(column).into_iter().flatten() {
                cover(simd, plane, alpha, alpha);
            }
        } else {
            let [r, g, b] = lit(simd, card, across, normal);
            let ([start, end], haze) = (&card.ends, blend(simd, card, across, |end| end.haze));
            light = [r, g, b, zero + 1.0];
            veil = [
                across.mul_add(end.seen - start.seen, start.seen),
                across.mul_add(end.known - start.known, start.known),
            ];
            glow = [glow[0] + haze[0], glow[1] + haze[1], glow[2] + haze[2]];
        }
        if let Some(is_touched) = overlay.is_touched.get_mut(column) {
            *is_touched = true;
            cover_all(simd, overlay.light.get_mut(column), light, alpha);
            cover_all(simd, overlay.veil.get_mut(column), veil, alpha);
            cover_all(simd, overlay.glow.get_mut(column), glow, alpha);
        }
    }
}

/// The formula of [`CardLight::tilt`].
#[inline(always)]
fn lit<S: Simd>(
    simd: S,
    card: &Card,
    across: f32x16<S>,
    normal: Option<[f32x16<S>; 3]>,
) -> [f32x16<S>; 3] {
    let mut light = blend(simd, card, across, |end| end.light);
    if let Some([x, y, z]) = normal {
        for (axis, part) in [x, y, z - 1.0].into_iter().enumerate() {
            let tilt = blend(simd, card, across, |end| end.tilt[axis]);
            light = [
                tilt[0].mul_add(part, light[0]),
                tilt[1].mul_add(part, light[1]),
                tilt[2].mul_add(part, light[2]),
            ];
        }
    }
    [light[0].max(0.0), light[1].max(0.0), light[2].max(0.0)]
}

#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    card: &Card,
    across: f32x16<S>,
    of: impl Fn(&CardLight) -> Color,
) -> [f32x16<S>; 3] {
    let (start, end) = (splat(simd, of(&card.ends[0])), splat(simd, of(&card.ends[1])));
    [mix(start[0], end[0], across), mix(start[1], end[1], across), mix(start[2], end[2], across)]
}

/// Lays a value that is multiplied by its alpha over a plane.
#[inline(always)]
fn cover<S: Simd>(simd: S, plane: &mut Column, value: f32x16<S>, alpha: f32x16<S>) {
    plane.store(plane.load(simd).mul_add(1.0 - alpha, value));
}

#[inline(always)]
fn cover_all<S: Simd, const N: usize>(
    simd: S,
    planes: Option<&mut [Column; N]>,
    values: [f32x16<S>; N],
    alpha: f32x16<S>,
) {
    if let Some(planes) = planes {
        for k in 0..N {
            cover(simd, &mut planes[k], values[k] * alpha, alpha);
        }
    }
}
