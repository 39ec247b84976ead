//! Cells that are in view and not yet remembered, for a caller to choose from.

use super::tiles::{Key, SIDE, Tile};
use crate::base::{IntoPoint, Point, Rect};
use crate::geometry::ones;

/// The cells along each side of a part.
const PART: usize = 8;

/// One square of the raster.
pub(crate) struct Block {
    /// In cells.
    corner: Point,
    cell: f64,
    pub(super) rows: Tile,
}

impl Block {
    pub(super) fn new(key: Key, cell: f64, rows: Tile) -> Self {
        Self { corner: key.into_point() * SIDE as f64, cell, rows }
    }

    pub fn area(&self) -> Rect {
        self.centers([0, 0], SIDE)
    }

    fn center(&self, column: usize, row: usize) -> Point {
        (self.corner + Point::new(column as f64 + 0.5, row as f64 + 0.5)) * self.cell
    }

    fn centers(&self, [column, row]: [usize; 2], side: usize) -> Rect {
        Rect::new(self.center(column, row), self.center(column + side - 1, row + side - 1))
    }

    /// Keeps the cells whose centres pass.
    pub fn retain(&mut self, mut passes: impl FnMut(Point) -> bool) {
        (0..SIDE).for_each(|row| self.retain_in_row(row, u64::MAX, &mut passes));
    }

    /// As [`Self::retain`], with a test for each small square that holds a cell. `test_for` is given
    /// the box round that square's centres, and gives no test if none can pass.
    pub fn retain_by_parts<F: FnMut(Point) -> bool>(
        &mut self,
        test_for: impl Fn(Rect) -> Option<F>,
    ) {
        for first in (0..SIDE).step_by(PART) {
            let (rows, used) =
                (first..first + PART, self.rows[first..][..PART].iter().fold(0, |a, b| a | b));
            for column in (0..SIDE).step_by(PART) {
                let columns = (u64::MAX >> (SIDE - PART)) << column;
                if used & columns == 0 {
                    continue;
                }
                match test_for(self.centers([column, first], PART)) {
                    Some(mut passes) => {
                        rows.clone().for_each(|row| self.retain_in_row(row, columns, &mut passes))
                    }
                    None => rows.clone().for_each(|row| self.rows[row] &= !columns),
                }
            }
        }
    }

    fn retain_in_row(&mut self, row: usize, columns: u64, passes: &mut impl FnMut(Point) -> bool) {
        for column in ones(self.rows[row] & columns) {
            self.rows[row] ^= u64::from(!passes(self.center(column, row))) << column;
        }
    }
}
