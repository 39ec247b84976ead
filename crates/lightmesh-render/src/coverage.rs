//! [`Edges`] for pictures that are kept whole, and painted a pixel at a time.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::Point;

use crate::edges::{Edges, Figure, RESIDUE, SPARE_COLUMNS};
use crate::lanes::{Column, NO_COLUMNS, ROWS, Rows, union};

/// Rings share a figure up to this many, so that a band can pass over them together.
const RINGS_PER_FIGURE: usize = 16;

pub(crate) struct Coverage {
    size: [u32; 2],
    edges: Edges,
    figures: Vec<Figure>,
    rings: usize,
    changes: Vec<Column>,
    level: Level,
}

impl Coverage {
    pub fn new(size: [u32; 2]) -> Self {
        let mut edges = Edges::default();
        edges.reset(size);
        let changes = vec![Column::ZERO; size[0] as usize + SPARE_COLUMNS];
        Self { size, edges, figures: Vec::new(), rings: 0, changes, level: Level::new() }
    }

    /// Adds a closed ring, in pixels. It may reach outside the picture.
    pub fn add_ring(&mut self, ring: impl IntoIterator<Item = Point>) {
        if self.rings.is_multiple_of(RINGS_PER_FIGURE) {
            self.figures.push(self.edges.figure());
        }
        self.edges.add_ring(&mut self.figures[self.rings / RINGS_PER_FIGURE], ring, 1.0);
        self.rings += 1;
    }

    /// Visits the column, row and coverage of each covered pixel, and forgets the rings.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, usize, f32)) {
        let rows = self.figures.iter().map(|figure| figure.rows).fold(Rows::NONE, Rows::union);
        for band in (rows.top / ROWS as f32) as usize..(rows.bottom / ROWS as f32).ceil() as usize {
            let level = self.level;
            dispatch!(level, simd => self.drain_band(simd, band * ROWS, &mut visit));
        }
        self.edges.reset(self.size);
        self.figures.clear();
        self.rings = 0;
    }

    #[simd]
    fn drain_band<S: Simd>(
        &mut self,
        simd: S,
        top: usize,
        visit: &mut impl FnMut(usize, usize, f32),
    ) {
        let (mut columns, mut sum) = (NO_COLUMNS, f32x16::splat(simd, 0.0));
        for figure in self.figures.iter().filter(|figure| figure.rows.meet_band(top as f32)) {
            let touched = self.edges.accumulate(simd, figure, top as f32, &mut self.changes);
            columns = union(&columns, &touched);
        }
        let [width, height] = self.size.map(|side| side as usize);
        for column in columns {
            sum += self.changes[column].take(simd);
            let shares = sum.abs().min(1.0);
            if column < width && shares.simd_gt(RESIDUE).any_true() {
                let rows = (top..height).zip(shares.to_array());
                rows.filter(|it| it.1 > RESIDUE).for_each(|(row, share)| visit(column, row, share));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coverage_sums_to_the_area_inside_the_picture() {
        let area = |ring: &[[f64; 2]]| {
            let (mut coverage, mut sum) = (Coverage::new([8, 8]), 0.0);
            coverage.add_ring(ring.iter().map(|&[x, y]| Point::new(x, y)));
            coverage.drain(|_, _, share| sum += share);
            sum
        };
        assert!((area(&[[0.5, 0.25], [7.5, 1.25], [2.5, 6.25]]) - 20.0).abs() < 1e-4);
        assert!((area(&[[-10.0, -10.0], [20.0, 20.0], [-10.0, 20.0]]) - 32.0).abs() < 1e-4);
        assert!((area(&[[-4.0, 0.0], [12.0, 1.0], [12.0, 0.0]]) - 4.0).abs() < 1e-4);
    }
}
