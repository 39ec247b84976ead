//! Draws one band of a picture, from the frame to its bytes.

use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Color, Frame, Look};

use crate::bloom::{Bloom, Exposed};
use crate::bounce::Bounced;
use crate::cards::{Cards, Overlay};
use crate::develop::{Developer, write_tile};
use crate::edges::SPARE_COLUMNS;
use crate::ground::Ground;
use crate::lanes::{Column, ROWS, splat, union};
use crate::lights::{Lights, Shares, Targets};
use crate::screen::Screen;
use crate::shine::relief;
use crate::silhouettes::SunSilhouettes;
use crate::sun::Shadows;
use crate::tabletop::Tally;
use crate::veil::Hiding;

/// A frame's meshes, in pixels.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    pub lights: Lights,
    pub sight: Lights,
    pub bounced: Bounced,
    pub shadows: Shadows,
    pub silhouettes: SunSilhouettes,
    pub cards: Cards,
}

/// All that the bands of one picture share.
pub(crate) struct Job<'a> {
    pub frame: &'a Frame<'a>,
    pub screen: Screen,
    pub look: Look,
    pub developer: Developer,
    pub ground: Option<Ground<'a>>,
    pub hiding: Option<Hiding<'a>>,
    pub placed: &'a Placed,
}

/// What light falls on.
#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub colors: Vec<[Column; 3]>,
    pub normals: Vec<[Column; 3]>,
    pub shade: Vec<Column>,
    pub tints: Vec<[Column; 3]>,
    pub overlay: Overlay,
}

/// The planes of a band. Those that a picture does not need are empty.
#[derive(Debug, Default)]
pub(crate) struct Band {
    shares: Shares,
    /// These four are all zero between bands.
    tallies: Vec<Tally>,
    light: Vec<[Column; 3]>,
    haze: Vec<[Column; 3]>,
    sight: Vec<[Column; 3]>,
    surface: Surface,
}

impl Band {
    /// Draws the rows from `top` on into `pixels`.
    #[simd]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &Job, top: u32, pixels: &mut [[u8; 4]]) {
        let (width, lit) = (job.screen.size[0] as usize, self.draw_planes(simd, job, top));
        let Surface { colors, shade, overlay, .. } = &self.surface;
        let is_plain = colors.is_empty()
            && shade.is_empty()
            && overlay.is_touched.is_empty()
            && self.haze.is_empty()
            && self.tallies.is_empty()
            && job.hiding.is_none();
        let (ambient, mut tile) = (splat(simd, job.frame.ambient), [i32x16::splat(simd, 0); ROWS]);
        let mut unlit = tile;
        for (column, pixels) in unlit.iter_mut().enumerate() {
            *pixels = job.developer.pixels(simd, column, ambient);
        }
        for left in (0..width).step_by(ROWS) {
            if is_plain && (left + ROWS <= lit.start || left >= lit.end) {
                write_tile(unlit, left, width, pixels);
                continue;
            }
            for (column, pixels) in (left..).zip(&mut tile) {
                let light = self.take_light(simd, ambient, column);
                let color =
                    if is_plain { light } else { self.take_color(simd, job, (column, top), light) };
                *pixels = job.developer.pixels(simd, column, color);
            }
            write_tile(tile, left, width, pixels);
        }
        self.clear_spare(width);
    }

    /// As [`Self::draw`], but leaves the band in linear light.
    #[simd]
    pub fn expose<S: Simd>(&mut self, simd: S, job: &Job, top: u32, exposed: &mut Exposed) {
        let (width, ambient) = (job.screen.size[0] as usize, splat(simd, job.frame.ambient));
        self.draw_planes(simd, job, top);
        exposed.columns.resize(width.next_multiple_of(ROWS), [Column::ZERO; 3]);
        for (column, planes) in exposed.columns.iter_mut().enumerate() {
            let light = self.take_light(simd, ambient, column);
            for (plane, part) in
                planes.iter_mut().zip(self.take_color(simd, job, (column, top), light))
            {
                plane.store(part);
            }
        }
        exposed.measure(simd, &job.look, job.screen.size);
        self.clear_spare(width);
    }

    fn clear_spare(&mut self, width: usize) {
        self.tallies.iter_mut().skip(width).for_each(|tally| *tally = Tally::default());
        for planes in [&mut self.light, &mut self.haze, &mut self.sight] {
            planes.iter_mut().skip(width).for_each(|planes| *planes = [Column::ZERO; 3]);
        }
    }

    /// Returns the columns that any light but the sun's and the ambient light reaches.
    #[inline(always)]
    fn draw_planes<S: Simd>(&mut self, simd: S, job: &Job, top: u32) -> Range<usize> {
        let Job { frame, screen, ground, placed, .. } = job;
        self.fit(job);
        let Self { shares, light, haze, sight, surface, tallies } = self;
        if let Some(ground) = ground {
            ground.paint(simd, top, &mut surface.colors);
            ground.tilt(simd, top, &mut surface.normals);
        } else {
            surface.colors.fill([Column::ONE; 3]);
        }
        if !surface.shade.is_empty() {
            let (Surface { shade, tints, .. }, shadows) = (&mut *surface, &placed.shadows);
            shade.fill(Column::ZERO);
            shadows.draw_outlines(simd, frame.sun, top, shares, shade);
            placed.silhouettes.draw(simd, frame.sun, top, shade);
            shadows.draw_tints(simd, frame.sun, top, &mut shares.changes, tints);
            shadows.draw_roofs(simd, top, &mut shares.changes, (shade, tints));
        }
        placed.cards.draw(simd, frame.cards, (top, job.look.crisp), surface);
        if job.hiding.is_some() {
            placed.sight.draw(
                simd,
                screen,
                top as f32,
                shares,
                Targets { normals: &[], light: sight, haze: &mut [], tallies: &mut [] },
            );
        }
        let lit = placed.lights.draw(
            simd,
            screen,
            top as f32,
            shares,
            Targets { normals: &surface.normals, light, haze, tallies },
        );
        union(&lit, &placed.bounced.draw(simd, top, &mut shares.changes, light))
    }

    fn fit(
        &mut self,
        Job { frame, screen, ground, placed: Placed { lights, shadows, cards, .. }, .. }: &Job,
    ) {
        let columns = (screen.size[0] as usize + SPARE_COLUMNS).next_multiple_of(ROWS);
        let wanted = |is_wanted: bool| if is_wanted { columns } else { 0 };
        let has_picture = ground.as_ref().is_some_and(|ground| ground.picture.is_some());
        let has_normals = ground.as_ref().is_some_and(|ground| ground.normals.is_some());
        let Self { shares, surface: Surface { colors, normals, shade, tints, overlay }, .. } = self;
        for plane in [&mut shares.changes, &mut shares.sums, &mut shares.mask] {
            plane.resize(columns, Column::ZERO);
        }
        self.light.resize(columns, [Column::ZERO; 3]);
        self.haze.resize(wanted(lights.has_haze), [Column::ZERO; 3]);
        self.tallies.resize(wanted(lights.has_tallies), Tally::default());
        self.sight.resize(wanted(frame.veil.is_some()), [Column::ZERO; 3]);
        colors.resize(wanted(has_picture || cards.has_colors), [Column::ONE; 3]);
        normals.truncate(wanted(has_normals));
        normals.resize(
            wanted(has_normals || cards.has_flat_normals),
            [Column::ZERO, Column::ZERO, Column::ONE],
        );
        shade.resize(wanted(frame.sun.shading.light != Color::BLACK), Column::ZERO);
        tints.clear();
        tints.resize(wanted(shadows.has_tints()), [Column::ONE; 3]);
        overlay.is_touched.resize(wanted(cards.has_uprights || cards.has_glow), false);
        overlay.light.resize(overlay.is_touched.len(), [Column::ZERO; 4]);
        overlay.veil.resize(wanted(cards.has_uprights && frame.veil.is_some()), [Column::ZERO; 2]);
        overlay.glow.resize(wanted(cards.has_glow), [Column::ZERO; 3]);
    }

    #[inline(always)]
    fn take_light<S: Simd>(
        &mut self,
        simd: S,
        [r, g, b]: [f32x16<S>; 3],
        column: usize,
    ) -> [f32x16<S>; 3] {
        let planes = &mut self.light[column];
        [r + planes[0].take(simd), g + planes[1].take(simd), b + planes[2].take(simd)]
    }

    /// The steps of [`Frame`] for one column, given its ambient light and lamps. It empties the planes.
    #[inline(always)]
    fn take_color<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        (column, top): (usize, u32),
        mut light: [f32x16<S>; 3],
    ) -> [f32x16<S>; 3] {
        let zero = f32x16::splat(simd, 0.0);
        self.add_sunlight(simd, job.frame, column, &mut light);
        let (mut ground, mut glow, mut veil) =
            ([zero + 1.0; 3], take(simd, self.haze.get_mut(column)), [zero + 1.0, zero]);
        if let Some([r, g, b]) = self.surface.colors.get(column) {
            ground = [r.load(simd), g.load(simd), b.load(simd)];
        }
        let overlay = &mut self.surface.overlay;
        let is_touched = overlay.is_touched.get_mut(column).is_some_and(std::mem::take);
        if let Some(tally) = self.tallies.get_mut(column) {
            tally.take_rings(simd, splat(simd, job.frame.ambient), &mut light);
        }
        if let Some(hiding) = &job.hiding {
            veil = hiding.take(simd, (column, top), &mut self.sight[column], &mut light);
        }
        if let Some(tally) = self.tallies.get_mut(column) {
            tally.take_darkness(simd, &mut light);
        }
        if is_touched {
            let (own, own_glow) = (
                take(simd, overlay.light.get_mut(column)),
                take(simd, overlay.glow.get_mut(column)),
            );
            let (rest, own_veil) = (1.0 - own[3], take(simd, overlay.veil.get_mut(column)));
            for k in 0..3 {
                (light[k], glow[k]) =
                    (light[k].mul_add(rest, own[k]), glow[k].mul_add(rest, own_glow[k]));
            }
            veil = [veil[0].mul_add(rest, own_veil[0]), veil[1].mul_add(rest, own_veil[1])];
        }
        let color = [
            ground[0].mul_add(light[0], glow[0]),
            ground[1].mul_add(light[1], glow[1]),
            ground[2].mul_add(light[2], glow[2]),
        ];
        match &job.hiding {
            Some(hiding) => hiding.cover(simd, veil, ground, color),
            None => color,
        }
    }

    #[inline(always)]
    fn add_sunlight<S: Simd>(
        &self,
        simd: S,
        frame: &Frame,
        column: usize,
        light: &mut [f32x16<S>; 3],
    ) {
        let Surface { normals, shade, tints, .. } = &self.surface;
        let (Some(shade), sun) = (shade.get(column), &frame.sun.shading) else { return };
        let mut strength = 1.0 - shade.load(simd);
        if let Some(normals) = normals.get(column) {
            let up = 1.0 / (1.0 + sun.stretch * sun.stretch).sqrt();
            let [x, y] = sun.direction.map(|part| -part * sun.stretch * up);
            strength *= relief(simd, normals, splat(simd, [x, y, up]));
        }
        let mut color = splat(simd, sun.light);
        if let Some([r, g, b]) = tints.get(column) {
            color = [color[0] * r.load(simd), color[1] * g.load(simd), color[2] * b.load(simd)];
        }
        for (light, color) in light.iter_mut().zip(color) {
            *light = strength.mul_add(color, *light);
        }
    }
}

/// Empties the planes, if there are any.
#[inline(always)]
fn take<S: Simd, const N: usize>(simd: S, planes: Option<&mut [Column; N]>) -> [f32x16<S>; N] {
    let mut values = [f32x16::splat(simd, 0.0); N];
    if let Some(planes) = planes {
        for k in 0..N {
            values[k] = planes[k].take(simd);
        }
    }
    values
}

/// Adds the bloom to a band that has been [exposed](Band::expose), and draws it into `pixels`.
#[simd]
pub(crate) fn finish<S: Simd>(
    simd: S,
    (job, bloom): (&Job, &Bloom),
    top: u32,
    exposed: &mut Exposed,
    pixels: &mut [[u8; 4]],
) {
    bloom.add_to(simd, top as usize, exposed);
    let mut tile = [i32x16::splat(simd, 0); ROWS];
    for (left, columns) in (0..).step_by(ROWS).zip(exposed.columns.chunks(ROWS)) {
        for (column, ([r, g, b], pixels)) in columns.iter().zip(&mut tile).enumerate() {
            *pixels =
                job.developer.pixels(simd, column, [r.load(simd), g.load(simd), b.load(simd)]);
        }
        write_tile(tile, left, job.screen.size[0] as usize, pixels);
    }
}
