//! Draws one band of a picture, from the frame to its bytes.

use fearless_simd::{f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Color, Frame};

use crate::develop::{Developer, write_tile};
use crate::edges::SPARE_COLUMNS;
use crate::ground::Ground;
use crate::lanes::{Column, ROWS, splat};
use crate::lights::{Lights, Shares};
use crate::screen::Screen;
use crate::shine::relief;
use crate::sprites::Sprites;
use crate::sun::Shadows;
use crate::veil::Hiding;

/// All that the bands of one picture share.
pub(crate) struct Job<'a> {
    pub frame: &'a Frame<'a>,
    pub screen: Screen,
    pub crisp: bool,
    pub developer: Developer,
    pub ground: Option<Ground<'a>>,
    pub lights: &'a Lights,
    pub sight: &'a Lights,
    pub shadows: &'a Shadows,
    pub sprites: &'a Sprites,
}

/// The planes of a band. Those that a picture does not need are empty.
#[derive(Debug, Default)]
pub(crate) struct Band {
    shares: Shares,
    /// These two are all zero between bands.
    light: Vec<[Column; 3]>,
    sight: Vec<[Column; 3]>,
    colors: Vec<[Column; 3]>,
    normals: Vec<[Column; 3]>,
    shade: Vec<Column>,
    tints: Vec<[Column; 3]>,
}

impl Band {
    /// Draws the rows from `top` on into `pixels`.
    #[simd]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &Job, top: u32, pixels: &mut [[u8; 4]]) {
        let Job { frame, screen, .. } = job;
        let width = screen.size[0] as usize;
        self.draw_surface(simd, job, top);
        let lit = job.lights.draw(
            simd,
            screen,
            top as f32,
            &mut self.shares,
            &self.normals,
            &mut self.light,
        );
        if frame.veil.is_some() {
            job.sight.draw(simd, screen, top as f32, &mut self.shares, &[], &mut self.sight);
        }
        let zero = f32x16::splat(simd, 0.0);
        let ambient = splat(simd, frame.ambient);
        let mut tile = [i32x16::splat(simd, 0); ROWS];
        let is_plain = self.colors.is_empty() && self.shade.is_empty() && frame.veil.is_none();
        let mut unlit = tile;
        for (column, pixels) in unlit.iter_mut().enumerate() {
            *pixels = job.developer.pixels(simd, column, ambient);
        }
        let hiding = frame.veil.map(|veil| Hiding::new(veil, screen));
        for left in (0..width).step_by(ROWS) {
            if is_plain && (left + ROWS <= lit.start || left >= lit.end) {
                write_tile(unlit, left, width, pixels);
                continue;
            }
            for (column, pixels) in (left..).zip(&mut tile) {
                let (mut light, mut ground) = (ambient, [zero + 1.0; 3]);
                for (light, plane) in light.iter_mut().zip(&mut self.light[column]) {
                    *light += plane.take(simd);
                }
                if !is_plain {
                    self.add_sunlight(simd, frame, column, &mut light);
                    if let Some([r, g, b]) = self.colors.get(column) {
                        ground = [r.load(simd), g.load(simd), b.load(simd)];
                    }
                    light = match &hiding {
                        Some(hiding) => hiding.color(
                            simd,
                            (column, top),
                            &mut self.sight[column],
                            ground,
                            light,
                        ),
                        None => [ground[0] * light[0], ground[1] * light[1], ground[2] * light[2]],
                    };
                }
                *pixels = job.developer.pixels(simd, column, light);
            }
            write_tile(tile, left, width, pixels);
        }
        for planes in [&mut self.light, &mut self.sight] {
            planes.iter_mut().skip(width).for_each(|planes| *planes = [Column::ZERO; 3]);
        }
    }

    /// Sizes the planes, and draws what light falls on: the ground, the sun's mask and the sprites.
    #[inline(always)]
    fn draw_surface<S: Simd>(&mut self, simd: S, job: &Job, top: u32) {
        let Job { frame, screen, ground, shadows, sprites, .. } = job;
        let columns = (screen.size[0] as usize + SPARE_COLUMNS).next_multiple_of(ROWS);
        let wanted = |is_wanted: bool| if is_wanted { columns } else { 0 };
        let has_picture = ground.as_ref().is_some_and(|ground| ground.picture.is_some());
        let has_normals = ground.as_ref().is_some_and(|ground| ground.normals.is_some());
        self.shares.changes.resize(columns, Column::ZERO);
        self.shares.sums.resize(columns, Column::ZERO);
        self.light.resize(columns, [Column::ZERO; 3]);
        self.sight.resize(wanted(frame.veil.is_some()), [Column::ZERO; 3]);
        self.colors.resize(wanted(has_picture || !sprites.is_empty()), [Column::ONE; 3]);
        self.normals.resize(wanted(has_normals), [Column::ZERO; 3]);
        self.shade.resize(wanted(frame.sun.shading.light != Color::BLACK), Column::ZERO);
        self.tints.clear();
        self.tints.resize(wanted(shadows.has_tints()), [Column::ONE; 3]);
        if let Some(ground) = ground {
            ground.paint(simd, top, &mut self.colors);
            ground.tilt(simd, top, &mut self.normals);
        } else {
            self.colors.fill([Column::ONE; 3]);
        }
        if !self.shade.is_empty() {
            self.shade.fill(Column::ZERO);
            shadows.draw_outlines(simd, frame.sun, top, &mut self.shares, &mut self.shade);
            sprites.draw_shadows(simd, frame.sun, top, &mut self.shade);
            shadows.draw_tints(simd, frame.sun, top, &mut self.shares.changes, &mut self.tints);
            shadows.draw_roofs(
                simd,
                top,
                &mut self.shares.changes,
                (&mut self.shade, &mut self.tints),
            );
        }
        let planes =
            (&mut self.colors[..], &mut self.normals[..], &mut self.shade[..], &mut self.tints[..]);
        sprites.draw(simd, frame.sun, (top, job.crisp), planes);
    }

    #[inline(always)]
    fn add_sunlight<S: Simd>(
        &self,
        simd: S,
        frame: &Frame,
        column: usize,
        light: &mut [f32x16<S>; 3],
    ) {
        let (Some(shade), sun) = (self.shade.get(column), &frame.sun.shading) else { return };
        let mut strength = 1.0 - shade.load(simd);
        if let Some(normals) = self.normals.get(column) {
            let up = 1.0 / (1.0 + sun.stretch * sun.stretch).sqrt();
            let [x, y] = sun.direction.map(|part| -part * sun.stretch * up);
            strength *= relief(simd, normals, splat(simd, [x, y, up]));
        }
        let mut color = splat(simd, sun.light);
        if let Some([r, g, b]) = self.tints.get(column) {
            color = [color[0] * r.load(simd), color[1] * g.load(simd), color[2] * b.load(simd)];
        }
        for (light, color) in light.iter_mut().zip(color) {
            *light = strength.mul_add(color, *light);
        }
    }
}
