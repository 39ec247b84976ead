//! Finds the cells that lie wholly inside an outline, or that it touches at all.
//!
//! ```text
//!   . . r # # # r .      Each edge marks the cells that it passes through as rim. Any other cell
//!   . r r # # # r r      is all inside or all outside, so one line along its row decides: where
//!   . r # # # # # r      an edge crosses that line, every cell to its right flips.
//! ```
//!
//! The cost is that of the perimeter, plus one step for each 64 cells.

use super::tiles::{Key, SIDE, Tile};
use super::{FogError, MAX_FOG_CELLS};
use crate::geometry::Ring;
use crate::{Point, Rect};

/// The farthest that a cell may be from the origin.
pub(super) const REACH: f64 = (1_u64 << 36) as f64;
/// A stencil is at most 2²⁴ cells across, which leaves an `i64` these bits for fractions.
const FRACTION: u32 = 38;
const ONE: i64 = 1 << FRACTION;
/// An edge within a millionth of a cell of a grid line lies on it. Walls typed as decimals then
/// fall between cells of a decimal size, though division rounds them.
const ON_LINE: i64 = ONE >> 20;

/// What becomes of the cells that an edge passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rim {
    Out,
    In,
}

/// Tiles over an outline.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    /// In fixed-point cells from the corner of the first tile.
    edges: Vec<[[i64; 2]; 2]>,
    first: Key,
    sheet: Sheet,
}

/// Words of 64 cells, column by column, so that each tile's lie together.
#[derive(Clone, Debug, Default)]
struct Sheet {
    rows: usize,
    /// Until the fill ends, only the flips that start in each word.
    inside: Vec<u64>,
    rim: Vec<u64>,
}

impl Stencil {
    /// Starts over with these rings, in the scene's units.
    pub fn begin<'a>(
        &mut self,
        rings: impl Iterator<Item = &'a [Point]> + Clone,
        cell: f64,
    ) -> Result<(), FogError> {
        self.edges.clear();
        self.sheet.inside.clear();
        self.sheet.rim.clear();
        let Some(area) = Rect::around(rings.clone().flatten()) else { return Ok(()) };
        // Marking the rim touches, without setting, the cell after its last.
        let Rect { min, max } = Rect::new(area.min / cell, area.max / cell).padded(1.5);
        if min.magnitude().max(max.magnitude()) >= REACH {
            return Err(FogError::TooFar { area, cell });
        }
        let tile =
            |Point { x, y }| Point::new((x / SIDE as f64).floor(), (y / SIDE as f64).floor());
        let (first, size) = (tile(min), tile(max) - tile(min) + Point::new(1.0, 1.0));
        if size.x * size.y * (SIDE * SIDE) as f64 > MAX_FOG_CELLS as f64 {
            return Err(FogError::TooLarge { cell });
        }
        (self.first, self.sheet.rows) = ([first.x as i32, first.y as i32], size.y as usize * SIDE);
        self.sheet.inside.resize(size.x as usize * self.sheet.rows, 0);
        self.sheet.rim.resize(self.sheet.inside.len(), 0);
        for points in rings {
            self.edges.extend(Ring { points, is_closed: true }.edges(|point| {
                let Point { x, y } = (point / cell - first * SIDE as f64) * ONE as f64;
                [snap(x as i64), snap(y as i64)]
            }));
        }
        Ok(())
    }

    /// Sets the cells of an outline that does not cross itself.
    pub fn fill_simple(&mut self, rim: Rim) {
        let Sheet { rows, inside, rim: marks } = &mut self.sheet;
        let (rows, inside) = (*rows, &mut inside[..]);
        trace(&self.edges, marks, rows, |row, column, _| flip_from(inside, rows, row, column));
        self.sheet.finish(rim);
    }

    /// Sets the cells round which any rings wind in a way that `encloses` accepts.
    pub fn fill_wound(&mut self, encloses: impl Fn(i32) -> bool, rim: Rim) {
        let (mut crossings, mut winding) = (Vec::new(), 0);
        let Sheet { rows, inside, rim: marks } = &mut self.sheet;
        trace(&self.edges, marks, *rows, |row, column, turn| crossings.push((row, column, turn)));
        crossings.sort_unstable();
        for (row, column, turn) in crossings {
            if encloses(winding) != encloses(winding + turn) {
                flip_from(inside, *rows, row, column);
            }
            winding += turn;
        }
        self.sheet.finish(rim);
    }

    pub fn tile_count(&self) -> usize {
        self.sheet.inside.len() / SIDE
    }

    /// The tiles that have a cell set.
    pub fn tiles(&self) -> impl Iterator<Item = (Key, &Tile)> {
        let columns = (self.first[0]..).zip(self.sheet.inside.chunks(self.sheet.rows.max(1)));
        let tiles = columns.flat_map(|(x, words)| {
            (self.first[1]..).zip(words.as_chunks().0).map(move |(y, tile)| ([x, y], tile))
        });
        tiles.filter(|(_, tile)| **tile != [0; SIDE])
    }
}

impl Sheet {
    /// Carries the flips rightward from tile to tile, and settles the rim.
    fn finish(&mut self, fate: Rim) {
        let kept = if fate == Rim::In { u64::MAX } else { 0 };
        let (inside, rim) = (self.inside.as_chunks_mut::<SIDE>().0, self.rim.as_chunks::<SIDE>().0);
        let height = self.rows / SIDE;
        for first in 0..height {
            let mut carries = [0; SIDE];
            for (inside, rim) in inside.iter_mut().zip(rim).skip(first).step_by(height) {
                for ((word, &rim), carry) in inside.iter_mut().zip(rim).zip(&mut carries) {
                    let filled = *word ^ *carry;
                    *carry = (filled >> 63).wrapping_neg();
                    *word = (filled & !rim) | (rim & kept);
                }
            }
        }
    }
}

/// Marks the rim, and reports each crossing of the line a hair above a row's lower side: the row,
/// the column where the edge's rim starts, and the change in winding.
#[inline]
fn trace(
    edges: &[[[i64; 2]; 2]],
    rim: &mut [u64],
    rows: usize,
    mut cross: impl FnMut(usize, usize, i32),
) {
    for &[a, b] in edges {
        let ([x, y], [end_x, end_y], turn) = if a[1] <= b[1] { (a, b, -1) } else { (b, a, 1) };
        let mut visit = |row: usize, left: i64, right: i64, crosses: bool| {
            let (mut from, to) = (floor(left + ON_LINE), ceil(right - ON_LINE));
            if crosses {
                cross(row, from, turn);
            }
            while from ^ to >= SIDE {
                rim[from / SIDE * rows + row] |= u64::MAX << (from % SIDE);
                from = (from / SIDE + 1) * SIDE;
            }
            rim[from / SIDE * rows + row] |=
                (u64::MAX << (from % SIDE)) ^ (u64::MAX << (to % SIDE));
        };
        let (first, last) = (floor(y), floor(end_y - 1));
        if first >= last {
            if first == last {
                visit(first, x.min(end_x), x.max(end_x), y % ONE == 0);
            }
            continue;
        }
        let slope = (end_x - x) as f64 / (end_y - y) as f64;
        let mut at = x + (slope * (ONE - y % ONE) as f64) as i64;
        visit(first, x.min(at), x.max(at), y % ONE == 0);
        let step = (slope * ONE as f64) as i64;
        let (leftward, rightward) = (step.min(0), step.max(0));
        for row in first + 1..last {
            visit(row, at + leftward, at + rightward, true);
            at += step;
        }
        visit(last, at.min(end_x), at.max(end_x), true);
    }
}

#[inline]
fn flip_from(words: &mut [u64], rows: usize, row: usize, column: usize) {
    words[column / SIDE * rows + row] ^= u64::MAX << (column % SIDE);
}

#[inline]
fn floor(cells: i64) -> usize {
    (cells >> FRACTION) as usize
}

#[inline]
fn ceil(cells: i64) -> usize {
    floor(cells + ONE - 1)
}

#[inline]
fn snap(cells: i64) -> i64 {
    let line = (cells + ONE / 2) & -ONE;
    if (cells - line).abs() <= ON_LINE { line } else { cells }
}
