//! Draws the outlines and the roofs of [`SunMeshes`] into the mask of shade.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{OutlineVertex, SunMeshes, TintVertex};

use crate::edges::{Edges, Figure, RESIDUE};
use crate::lanes::{Column, NO_COLUMNS, mix, saturate, union};
use crate::lights::Shares;
use crate::sampler::Texels;
use crate::screen::Screen;
use crate::triangle::Triangle;

/// Added to a shade in the mask while outlines are drawn, where it is from a triangle that holds
/// the pixel's middle. So it wins over that of one which only touches the pixel.
const HELD: f32 = 2.0;
/// In pixels, how far outside a triangle still counts as held, so that rounding opens no crack.
const SLACK: f32 = 0.01;

/// Triangles that fade are drawn one by one. With powers, two that share a pixel tint it as one would.
#[inline(always)]
fn to_the_power<S: Simd>(simd: S, passed: f32x16<S>, coverage: f32x16<S>) -> f32x16<S> {
    let (passed, coverage) = (passed.to_array(), coverage.to_array());
    let lane = |k: usize| match coverage[k] {
        ..RESIDUE => 1.0,
        share if share > 1.0 - RESIDUE => passed[k],
        share => passed[k].max(RESIDUE).powf(share),
    };
    f32x16::load_array(simd, std::array::from_fn(lane))
}

/// The triangles of the sun's meshes that are on screen.
#[derive(Debug, Default)]
pub(crate) struct Shadows {
    edges: Edges,
    /// Triangles of full shadow.
    cores: Vec<Figure>,
    /// Triangles whose shade varies.
    fringes: Vec<(Figure, Triangle<OutlineVertex>)>,
    /// Triangles of glass. Those in a run share a figure, so that their joints leave no seam.
    panes: Vec<(Figure, Triangle<TintVertex>)>,
    /// Runs of triangles that have the same shade.
    roofs: Vec<(Figure, f32)>,
}

impl Shadows {
    pub fn place(&mut self, sun: &SunMeshes, screen: &Screen) {
        let Self { edges, cores, fringes, panes, roofs } = self;
        let (to_pixels, size) = (screen.maps(sun.origin).0, screen.size);
        edges.reset(size);
        cores.clear();
        fringes.clear();
        roofs.clear();
        panes.clear();
        for vertices in sun.tints.triangles() {
            let Some(triangle) = Triangle::new(vertices, |it| it.position, &to_pixels, size) else {
                continue;
            };
            let joins = |(_, last): &(Figure, Triangle<TintVertex>)| {
                sun.shading.falloff == 0.0 && last.vertices[0].tint == vertices[0].tint
            };
            if !panes.last().is_some_and(joins) {
                panes.push((edges.figure(), triangle));
            }
            if let Some((figure, _)) = panes.last_mut() {
                edges.add_ring(figure, triangle.corners, triangle.winding());
            }
        }
        for vertices in sun.outlines.triangles() {
            let Some(triangle) = Triangle::new(vertices, |it| it.position, &to_pixels, size) else {
                continue;
            };
            let mut figure = edges.figure();
            edges.add_ring(&mut figure, triangle.corners, triangle.winding());
            if sun.shading.falloff == 0.0 && vertices.iter().all(|vertex| vertex.edge == 0.0) {
                cores.push(figure);
            } else {
                fringes.push((figure, triangle));
            }
        }
        for vertices in sun.roofs.triangles() {
            let Some(triangle) = Triangle::new(vertices, |it| it.position, &to_pixels, size) else {
                continue;
            };
            if roofs.last().is_none_or(|&(_, shade)| shade != vertices[0].shade) {
                roofs.push((edges.figure(), vertices[0].shade));
            }
            if let Some((figure, _)) = roofs.last_mut() {
                edges.add_ring(figure, triangle.corners, triangle.winding());
            }
        }
    }

    pub fn has_tints(&self) -> bool {
        !self.panes.is_empty()
    }

    /// Multiplies `tints` by each pane's colour, as often as its shadow covers a pixel.
    #[simd]
    pub fn draw_tints<S: Simd>(
        &self,
        simd: S,
        sun: &SunMeshes,
        top: u32,
        changes: &mut [Column],
        tints: &mut [[Column; 3]],
    ) {
        let zero = f32x16::splat(simd, 0.0);
        for (figure, triangle) in self.panes.iter().filter(|(it, _)| it.rows.meet_band(top as f32))
        {
            let (columns, mut coverage) =
                (self.edges.accumulate(simd, figure, top as f32, changes), zero);
            let distance = triangle.ramp(triangle.vertices.map(|it| it.distance));
            for column in columns {
                coverage += changes[column].take(simd);
                let fade = 1.0
                    - saturate(distance.column(simd, column, top as f32).0 * sun.shading.falloff);
                let mut left = coverage;
                while left.simd_gt(RESIDUE).any_true() {
                    for (plane, part) in tints[column].iter_mut().zip(triangle.vertices[0].tint) {
                        let passed = match sun.shading.falloff > 0.0 {
                            true => {
                                to_the_power(simd, fade.mul_add(part - 1.0, 1.0), saturate(left))
                            }
                            false => saturate(left).mul_add(part - 1.0, 1.0),
                        };
                        plane.store(plane.load(simd) * passed);
                    }
                    left -= 1.0;
                }
            }
        }
    }

    /// Lays the roofs over the shade and the tints on the ground.
    #[simd]
    pub fn draw_roofs<S: Simd>(
        &self,
        simd: S,
        top: u32,
        changes: &mut [Column],
        (mask, tints): (&mut [Column], &mut [[Column; 3]]),
    ) {
        for (figure, shade) in self.roofs.iter().filter(|(it, _)| it.rows.meet_band(top as f32)) {
            let mut coverage = f32x16::splat(simd, 0.0);
            for column in self.edges.accumulate(simd, figure, top as f32, changes) {
                coverage += changes[column].take(simd);
                // A roof lies on its own shadow, so it takes its share of a pixel from that.
                let roof = saturate(coverage);
                let ground = (mask[column].load(simd) - roof).max(0.0);
                mask[column].store(roof.mul_add(*shade, ground));
                for plane in tints.get_mut(column).into_iter().flatten() {
                    plane.store(mix(plane.load(simd), f32x16::splat(simd, 1.0), roof));
                }
            }
        }
    }

    /// Fills a `mask` of zeros.
    ///
    /// A pixel takes the darkest shade at its middle or, on a hard edge, beside it, times the share
    /// of it that the triangles cover together. So edges are smooth, and joints leave no seam.
    #[simd]
    pub fn draw_outlines<S: Simd>(
        &self,
        simd: S,
        sun: &SunMeshes,
        top: u32,
        shares: &mut Shares,
        mask: &mut [Column],
    ) {
        let (zero, mut columns) = (f32x16::splat(simd, 0.0), NO_COLUMNS);
        for (figure, triangle) in
            self.fringes.iter().filter(|(it, _)| it.rows.meet_band(top as f32))
        {
            let touched = self.edges.accumulate(simd, figure, top as f32, &mut shares.changes);
            columns = union(&columns, &touched);
            self.draw_fringe(simd, sun, (triangle, touched), top, shares, mask);
        }
        for figure in self.cores.iter().filter(|it| it.rows.meet_band(top as f32)) {
            columns = union(
                &columns,
                &self.edges.accumulate(simd, figure, top as f32, &mut shares.changes),
            );
        }
        let (full, mut core) = (zero + sun.shading.outline_shade(0.0, 0.0), zero);
        for column in columns {
            core += shares.changes[column].take(simd);
            let varying = mask[column].load(simd);
            let varying = varying.simd_ge(HELD).select(varying - HELD, varying);
            let shade = core.simd_gt(RESIDUE).select(full, zero).max(varying);
            let coverage = core + shares.sums[column].take(simd);
            mask[column].store(coverage.simd_gt(1.0 - RESIDUE).select(shade, shade * coverage));
        }
    }

    #[inline(always)]
    fn draw_fringe<S: Simd>(
        &self,
        simd: S,
        sun: &SunMeshes,
        (triangle, columns): (&Triangle<OutlineVertex>, Range<usize>),
        top: u32,
        shares: &mut Shares,
        mask: &mut [Column],
    ) {
        let [edges, distances] =
            [triangle.vertices.map(|it| it.edge), triangle.vertices.map(|it| it.distance)];
        let (mut edge, edge_step) = triangle.ramp(edges).column(simd, columns.start, top as f32);
        let (mut distance, distance_step) =
            triangle.ramp(distances).column(simd, columns.start, top as f32);
        // The middle of a pixel that it touches may lie outside it.
        let [least_edge, least_distance] = [edges, distances].map(|[a, b, c]| a.min(b).min(c));
        let (zero, is_core) = (f32x16::splat(simd, 0.0), edges == [0.0; 3]);
        let (full, mut coverage) = (zero + sun.shading.outline_shade(0.0, 0.0), zero);
        let [a, b, c] = triangle.insets();
        let start = columns.start;
        let insets = [
            a.column(simd, start, top as f32),
            b.column(simd, start, top as f32),
            c.column(simd, start, top as f32),
        ];
        for column in columns {
            coverage += shares.changes[column].take(simd);
            shares.sums[column].add(simd, coverage);
            let ([(a, a_step), (b, b_step), (c, c_step)], steps) =
                (insets, (column - start) as u32 as f32);
            let inset = (a + a_step * steps).min(b + b_step * steps).min(c + c_step * steps);
            // As `SunShading::outline_shade`.
            let uv = [edge.max(least_edge), zero + 0.5];
            let shade = if is_core {
                full
            } else {
                Texels::fetch(simd, &sun.shading.gradient, uv, false).raw(3)
            };
            let shade =
                shade * (1.0 - saturate(distance.max(least_distance) * sun.shading.falloff));
            let shade =
                inset.simd_ge(-SLACK).select(shade + HELD, if is_core { shade } else { zero });
            let shade = coverage.simd_gt(RESIDUE).select(shade, zero).max(mask[column].load(simd));
            mask[column].store(shade);
            (edge, distance) = (edge + edge_step, distance + distance_step);
        }
    }
}
