//! Adds a [`BounceMesh`] to a band.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{BounceMesh, Point};

use crate::edges::{Edges, Figure, RESIDUE};
use crate::lanes::{Column, NO_COLUMNS, ROWS, row_tops, union};
use crate::screen::Screen;

/// The triangles of a mesh, in pixels.
#[derive(Debug, Default)]
pub(crate) struct Bounced {
    edges: Edges,
    triangles: Vec<Placed>,
    /// Those that reach each band.
    bands: Vec<Vec<u32>>,
}

#[derive(Debug)]
struct Placed {
    figure: Figure,
    first: [f32; 2],
    /// For each colour: its value at the first corner, its steps across and down, and its greatest value.
    blends: [[f32; 4]; 3],
}

impl Bounced {
    pub fn place(&mut self, mesh: &BounceMesh, screen: &Screen) {
        let to_pixels = screen.maps(mesh.origin).0;
        self.edges.reset(screen.size);
        self.triangles.clear();
        self.bands.resize((screen.size[1] as usize).div_ceil(ROWS), Vec::new());
        self.bands.iter_mut().for_each(Vec::clear);
        for [first, second, third] in &mesh.triangles {
            let [a, b, c] = [
                to_pixels.apply(first.position),
                to_pixels.apply(second.position),
                to_pixels.apply(third.position),
            ];
            let (area, mut figure) = ((b - a).cross(c - a), self.edges.figure());
            if area.abs() < 1e-6 {
                continue;
            }
            self.edges.add_ring(&mut figure, [a, b, c], area.signum() as f32);
            let (toward_b, toward_c) =
                ((c - a).left() * (-1.0 / area), (b - a).left() * (1.0 / area));
            let blend = |k: usize| {
                let (start, second, third) = (first.light[k], second.light[k], third.light[k]);
                let Point { x, y } =
                    toward_b * f64::from(second - start) + toward_c * f64::from(third - start);
                [start, x as f32, y as f32, start.max(second).max(third)]
            };
            let bands = (figure.rows.top / ROWS as f32) as usize
                ..(figure.rows.bottom / ROWS as f32).ceil() as usize;
            self.bands
                .get_mut(bands)
                .into_iter()
                .flatten()
                .for_each(|band| band.push(self.triangles.len() as u32));
            self.triangles.push(Placed {
                figure,
                first: a.into(),
                blends: [blend(0), blend(1), blend(2)],
            });
        }
    }

    /// Adds them to the band that starts at `top`, and returns the columns that have changed.
    #[simd]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        top: u32,
        changes: &mut [Column],
        target: &mut [[Column; 3]],
    ) -> Range<usize> {
        let (zero, mut changed) = (f32x16::splat(simd, 0.0), NO_COLUMNS);
        for &index in &self.bands[top as usize / ROWS] {
            let Placed { figure, first, blends } = &self.triangles[index as usize];
            let columns = self.edges.accumulate(simd, figure, top as f32, changes);
            if columns.is_empty() {
                continue;
            }
            let (across, down) = (
                columns.start as f32 + 0.5 - first[0],
                row_tops(simd, top as f32 + 0.5 - first[1]),
            );
            let (mut coverage, mut lights) = (zero, [zero; 3]);
            for (light, [start, per_column, per_row, _]) in lights.iter_mut().zip(blends) {
                *light = down.mul_add(*per_row, start + per_column * across);
            }
            for (change, planes) in
                changes[columns.clone()].iter_mut().zip(&mut target[columns.clone()])
            {
                coverage += change.take(simd);
                let share = coverage.simd_gt(RESIDUE).select(coverage, zero);
                for k in 0..3 {
                    // The middle of a pixel that it touches may lie outside it.
                    planes[k].store(
                        lights[k].max(0.0).min(blends[k][3]).mul_add(share, planes[k].load(simd)),
                    );
                    lights[k] += blends[k][1];
                }
            }
            changed = union(&changed, &columns);
        }
        changed
    }
}
