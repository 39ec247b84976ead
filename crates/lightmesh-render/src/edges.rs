//! The exact share of each pixel that polygons cover, a band at a time.
//!
//! An edge adds to each pixel that it crosses the change in covered area from the pixel before. A
//! running sum along the row gives the coverage, so a polygon costs its perimeter, and polygons
//! that share an edge leave no seam.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use lightmesh::Point;

use crate::lanes::{Column, NO_COLUMNS, ROWS, Rows, meeting_band, row_tops, saturate, union};

/// A running sum leaves this much where edges should cancel. Less counts as nothing.
pub(crate) const RESIDUE: f32 = 1.0 / 2048.0;

/// An edge within the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    rows: Rows,
    x_at_top: f32,
    slope: f32,
    /// What it adds to the coverage on its right.
    weight: f32,
}

/// The edges of many polygons.
#[derive(Debug, Default)]
pub(crate) struct Edges {
    pub all: Vec<Edge>,
    size: Point,
}

/// Some of the [`Edges`], which close up.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub rows: Rows,
    edges: Range<u32>,
}

impl Edges {
    pub fn reset(&mut self, size: [u32; 2]) {
        self.all.clear();
        self.size = Point::new(size[0].into(), size[1].into());
    }

    /// Starts a figure, to which rings can be added until the next one starts.
    #[inline]
    pub fn figure(&self) -> Figure {
        Figure { rows: Rows::NONE, edges: self.all.len() as u32..self.all.len() as u32 }
    }

    /// Adds a ring in pixels. Inside one that runs clockwise on screen, coverage gains `weight`.
    #[inline]
    pub fn add_ring(
        &mut self,
        figure: &mut Figure,
        ring: impl IntoIterator<Item = Point>,
        weight: f32,
    ) {
        let mut ring = ring.into_iter();
        let Some(first) = ring.next() else { return };
        let mut from = first;
        for to in ring {
            self.add_edge(figure, std::mem::replace(&mut from, to), to, weight);
        }
        self.add_edge(figure, from, first, weight);
    }

    #[inline]
    fn add_edge(&mut self, figure: &mut Figure, from: Point, to: Point, weight: f32) {
        let (top, bottom, weight) =
            if from.y < to.y { (from, to, -weight) } else { (to, from, weight) };
        let is_across = |x: f64| (x >= 0.0) & (x <= self.size.x);
        if is_across(top.x) & is_across(bottom.x) & (top.y >= 0.0) & (bottom.y <= self.size.y) {
            self.push(figure, top, bottom, weight);
        } else if top.y < self.size.y && bottom.y > 0.0 && top.y < bottom.y {
            self.clip(figure, top, bottom, weight);
        }
    }

    /// Cuts off what is above and below the picture, and presses what is beside it onto its sides.
    fn clip(&mut self, figure: &mut Figure, top: Point, bottom: Point, weight: f32) {
        let (start, end, along) = (top.y.max(0.0), bottom.y.min(self.size.y), bottom - top);
        let [a, b] = [0.0, self.size.x]
            .map(|x| (top.y + along.y * ((x - top.x) / along.x)).max(start).min(end));
        let width = self.size.x;
        let at =
            |y: f64| Point::new((top.x + along.x * ((y - top.y) / along.y)).clamp(0.0, width), y);
        for pair in [start, a.min(b), a.max(b), end].windows(2) {
            self.push(figure, at(pair[0]), at(pair[1]), weight);
        }
    }

    #[inline]
    fn push(&mut self, figure: &mut Figure, top: Point, bottom: Point, weight: f32) {
        let ([x_at_top, top], [x_at_bottom, bottom]) =
            (<[f32; 2]>::from(top), <[f32; 2]>::from(bottom));
        if bottom - top > 1e-20 {
            let (rows, slope) = (Rows { top, bottom }, (x_at_bottom - x_at_top) / (bottom - top));
            self.all.push(Edge { rows, x_at_top, slope, weight });
            figure.rows = figure.rows.union(rows);
            figure.edges.end += 1;
        }
    }

    /// Adds a figure to the `changes` of the band that starts at `top`, and returns the columns
    /// that it has touched. `changes` has [`SPARE_COLUMNS`] beyond the picture.
    #[inline(always)]
    pub fn accumulate<S: Simd>(
        &self,
        simd: S,
        figure: &Figure,
        top: f32,
        changes: &mut [Column],
    ) -> Range<usize> {
        let (tops, mut touched) = (row_tops(simd, top), NO_COLUMNS);
        for edges in self.all[figure.edges.start as usize..figure.edges.end as usize].chunks(64) {
            for index in meeting_band(edges.iter().map(|edge| edge.rows), top) {
                touched = union(&touched, &edges[index].accumulate(simd, top, tops, changes));
            }
        }
        touched
    }
}

/// How many columns right of the picture an edge on its side may touch.
pub(crate) const SPARE_COLUMNS: usize = 2;

impl Edge {
    #[inline(always)]
    fn accumulate<S: Simd>(
        &self,
        simd: S,
        top: f32,
        tops: f32x16<S>,
        changes: &mut [Column],
    ) -> Range<usize> {
        let Self { rows, x_at_top, slope, weight } = *self;
        let upper = tops.max(rows.top).min(rows.bottom);
        let lower = (tops + 1.0).max(rows.top).min(rows.bottom);
        let (rise, run) = ((lower - upper) * weight, ((lower - upper) * slope.abs()).max(1e-6));
        let left = ((if slope < 0.0 { lower } else { upper }) - rows.top).mul_add(slope, x_at_top);
        let a = x_at_top + (top - rows.top).max(0.0) * slope;
        let b = x_at_top + (rows.bottom.min(top + ROWS as f32) - rows.top) * slope;
        let last = (a.max(b) as u32 as usize).min(changes.len() - SPARE_COLUMNS);
        let first = (a.min(b) as u32 as usize).min(last);

        let (per_run, half_run) = (1.0 / run, run * 0.5);
        // From each row's left end of the edge to the right side of the pixel.
        let mut reach = (first as u32 + 1) as f32 - left;
        // The share of the edge that is left of the pixel, and the area that the pixel before has.
        let (mut passed, mut area) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        for change in &mut changes[first..=last] {
            let reached = saturate(reach * per_run);
            let inside = reach - half_run * (passed + reached);
            let covered = (reached - passed).mul_add(inside, passed) * rise;
            change.add(simd, covered - area);
            (passed, area, reach) = (reached, covered, reach + 1.0);
        }
        changes[last + 1].add(simd, rise - area);
        first..last + 2
    }
}
