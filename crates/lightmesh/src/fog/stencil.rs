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

#[derive(Clone, Debug)]
struct Marks {
    /// Until the fill ends, only the flips that start in this tile.
    inside: Tile,
    rim: Tile,
}

/// Tiles over an outline.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    /// In fixed-point cells from the corner of the first tile.
    edges: Vec<[[i64; 2]; 2]>,
    first: Key,
    sheet: Sheet,
}

#[derive(Clone, Debug, Default)]
struct Sheet {
    width: usize,
    tiles: Vec<Marks>,
}

impl Stencil {
    /// Starts over with these rings, in the scene's units.
    pub fn begin<'a>(
        &mut self,
        rings: impl Iterator<Item = &'a [Point]> + Clone,
        cell: f64,
    ) -> Result<(), FogError> {
        self.edges.clear();
        self.sheet.tiles.clear();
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
        (self.first, self.sheet.width) = ([first.x as i32, first.y as i32], size.x as usize);
        let blank = Marks { inside: [0; SIDE], rim: [0; SIDE] };
        self.sheet.tiles.resize((size.x * size.y) as usize, blank);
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
        self.sheet.trace(&self.edges, |sheet, row, column, _| sheet.flip_from(row, column));
        self.sheet.finish(rim);
    }

    /// Sets the cells round which any rings wind in a way that `encloses` accepts.
    pub fn fill_wound(&mut self, encloses: impl Fn(i32) -> bool, rim: Rim) {
        let (mut crossings, mut winding) = (Vec::new(), 0);
        self.sheet.trace(&self.edges, |_, row, column, turn| crossings.push((row, column, turn)));
        crossings.sort_unstable();
        for (row, column, turn) in crossings {
            if encloses(winding) != encloses(winding + turn) {
                self.sheet.flip_from(row, column);
            }
            winding += turn;
        }
        self.sheet.finish(rim);
    }

    pub fn tile_count(&self) -> usize {
        self.sheet.tiles.len()
    }

    /// The tiles that have a cell set.
    pub fn tiles(&self) -> impl Iterator<Item = (Key, &Tile)> {
        let rows = (self.first[1]..).zip(self.sheet.tiles.chunks(self.sheet.width.max(1)));
        rows.flat_map(|(y, row)| {
            (self.first[0]..).zip(row).map(move |(x, it)| ([x, y], &it.inside))
        })
        .filter(|(_, tile)| **tile != [0; SIDE])
    }
}

impl Sheet {
    /// Marks the rim, and reports the row, column and change in winding of each crossing of the
    /// line a hair above a row's lower side.
    #[inline]
    fn trace(
        &mut self,
        edges: &[[[i64; 2]; 2]],
        mut cross: impl FnMut(&mut Self, usize, usize, i32),
    ) {
        for &[a, b] in edges {
            let ([x, y], [end_x, end_y], turn) = if a[1] <= b[1] { (a, b, -1) } else { (b, a, 1) };
            let (mut row, end) = (floor(y), ceil(end_y));
            if row == end {
                continue;
            }
            if y % ONE == 0 {
                cross(self, row, floor(x + ON_LINE), turn);
            }
            let slope = (end_x - x) as f64 / (end_y - y) as f64;
            let (mut from, step) = (x, (slope * ONE as f64) as i64);
            let mut to = x.wrapping_add((slope * (ONE - y % ONE) as f64) as i64);
            while row + 1 < end {
                self.mark_rim(row, from, to);
                row += 1;
                cross(self, row, floor(to + ON_LINE), turn);
                (from, to) = (to, to.wrapping_add(step));
            }
            self.mark_rim(row, from, end_x);
        }
    }

    #[inline]
    fn marks(&mut self, row: usize, column: usize) -> &mut Marks {
        &mut self.tiles[row / SIDE * self.width + column / SIDE]
    }

    #[inline]
    fn flip_from(&mut self, row: usize, column: usize) {
        self.marks(row, column).inside[row % SIDE] ^= u64::MAX << (column % SIDE);
    }

    #[inline(always)]
    fn mark_rim(&mut self, row: usize, a: i64, b: i64) {
        let (mut from, to) = (floor(a.min(b) + ON_LINE), ceil(a.max(b) - ON_LINE));
        while from / SIDE < to / SIDE {
            self.marks(row, from).rim[row % SIDE] |= u64::MAX << (from % SIDE);
            from = (from / SIDE + 1) * SIDE;
        }
        let bits = (u64::MAX << (from % SIDE)) & !(u64::MAX << (to % SIDE));
        self.marks(row, from).rim[row % SIDE] |= bits;
    }

    /// Carries the flips rightward from tile to tile.
    fn finish(&mut self, fate: Rim) {
        let kept = if fate == Rim::In { u64::MAX } else { 0 };
        for tiles in self.tiles.chunks_mut(self.width.max(1)) {
            let mut carries = [0; SIDE];
            for Marks { inside, rim } in tiles {
                for ((word, &rim), carry) in inside.iter_mut().zip(&*rim).zip(&mut carries) {
                    let filled = *word ^ *carry;
                    *carry = (filled >> 63).wrapping_neg();
                    *word = (filled & !rim) | (rim & kept);
                }
            }
        }
    }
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
