//! Finds the cells that lie wholly inside an outline, or that it touches at all.
//!
//! A cell that no edge passes through is all inside or all outside, so its centre decides. The
//! cost is that of the perimeter, plus one step for each 64 cells.

use super::tiles::{Key, SIDE, Tile};
use super::{FogError, MAX_FOG_CELLS};
use crate::{Point, Rect};

/// An edge this near a grid line, in cells, lies on it. Walls typed as decimals then fall between
/// cells of a decimal size, though division rounds them.
const ON_LINE: f64 = 1e-6;
/// The farthest that a cell may be from the origin.
pub(super) const REACH: f64 = (1_u64 << 36) as f64;

/// What becomes of the cells that an edge passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rim {
    Out,
    In,
}

/// Whole tiles of bits, and an outline in cells from their corner.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    edges: Vec<[Point; 2]>,
    first: [i32; 2],
    /// In tiles.
    size: [usize; 2],
    /// Row by row; bit 0 of a word is its leftmost cell.
    words: Vec<u64>,
}

impl Stencil {
    /// Starts over with these rings, in the scene's units.
    pub fn begin<'a>(
        &mut self,
        rings: impl Iterator<Item = &'a [Point]> + Clone,
        cell: f64,
    ) -> Result<(), FogError> {
        self.edges.clear();
        self.words.clear();
        self.size = [0; 2];
        let Some(area) = Rect::around(rings.clone().flatten()) else { return Ok(()) };
        let [min, max] = [area.min, area.max].map(|corner| corner / cell);
        let tile = |cells: f64| (cells / SIDE as f64).floor();
        let first = Point::new(tile(min.x - ON_LINE), tile(min.y - ON_LINE));
        let size = Point::new(tile(max.x + ON_LINE) + 1.0, tile(max.y + ON_LINE) + 1.0) - first;
        if min.magnitude().max(max.magnitude()) >= REACH {
            return Err(FogError::TooFar { area, cell });
        }
        if size.x * size.y * (SIDE * SIDE) as f64 > MAX_FOG_CELLS as f64 {
            return Err(FogError::TooLarge { cell });
        }
        (self.first, self.size) =
            ([first.x as i32, first.y as i32], [size.x as usize, size.y as usize]);
        self.words.resize(self.size[0] * self.size[1] * SIDE, 0);
        for points in rings {
            let ring = crate::geometry::Ring { points, is_closed: true };
            self.edges.extend(ring.edges(|point| {
                let Point { x, y } = point / cell - first * SIDE as f64;
                Point::new(snap(x), snap(y))
            }));
        }
        Ok(())
    }

    /// Sets the cells of an outline that does not cross itself.
    pub fn fill_simple(&mut self, rim: Rim) {
        let (words, width) = (&mut self.words, self.size[0]);
        for_each_crossing(&self.edges, |row, column, _| {
            if column < width * SIDE {
                words[row * width + column / SIDE] ^= 1 << (column % SIDE);
            }
        });
        for row in words.chunks_mut(width.max(1)) {
            let mut carry = 0;
            for word in row {
                // Each bit becomes the parity of those up to it.
                *word =
                    [1, 2, 4, 8, 16, 32].iter().fold(*word, |bits, by| bits ^ (bits << by)) ^ carry;
                carry = (*word >> 63).wrapping_neg();
            }
        }
        self.trace(rim);
    }

    /// Sets the cells round which any rings wind in a way that `encloses` accepts.
    pub fn fill_wound(&mut self, encloses: impl Fn(i32) -> bool, rim: Rim) {
        let mut crossings = Vec::new();
        for_each_crossing(&self.edges, |row, column, turn| crossings.push((row, column, turn)));
        crossings.sort_unstable();
        let (width, mut winding) = (self.size[0], 0);
        for pair in crossings.windows(2) {
            let ((row, from, turn), (_, to, _)) = (pair[0], pair[1]);
            winding += turn;
            if encloses(winding) {
                paint(&mut self.words[row * width..][..width], from, to, Rim::In);
            }
        }
        self.trace(rim);
    }

    /// Paints the cells whose insides an edge passes through.
    fn trace(&mut self, rim: Rim) {
        let width = self.size[0];
        for &[a, b] in &self.edges {
            let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
            let (slope, end) = ((high.x - low.x) / (high.y - low.y), ceil(high.y));
            let mut x = low.x;
            for row in floor(low.y)..end {
                let next = if row + 1 == end {
                    high.x
                } else {
                    low.x + slope * ((row + 1) as f64 - low.y)
                };
                let (left, right) = if x < next { (x, next) } else { (next, x) };
                let words = &mut self.words[row * width..][..width];
                paint(words, floor(left + ON_LINE), ceil(right - ON_LINE), rim);
                x = next;
            }
        }
    }

    pub fn tile_count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Visits the tiles that have a cell set.
    pub fn for_each_tile(&self, mut visit: impl FnMut(Key, &Tile)) {
        let [width, height] = self.size;
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let band = &self.words[y * SIDE * width + x..];
            let tile: Tile = std::array::from_fn(|row| band[row * width]);
            if tile != [0; SIDE] {
                visit([self.first[0] + x as i32, self.first[1] + y as i32], &tile);
            }
        }
    }
}

/// Visits each crossing of a row's centre line: the row, the first cell whose centre lies to its
/// right, and the change in winding.
#[inline]
fn for_each_crossing(edges: &[[Point; 2]], mut visit: impl FnMut(usize, usize, i32)) {
    for &[a, b] in edges {
        let (low, high, turn) = if a.y <= b.y { (a, b, -1) } else { (b, a, 1) };
        let slope = (high.x - low.x) / (high.y - low.y);
        for row in floor(low.y + 0.5)..floor(high.y + 0.5) {
            visit(row, floor(low.x + slope * (row as f64 + 0.5 - low.y) + 0.5), turn);
        }
    }
}

#[inline]
fn paint(row: &mut [u64], from: usize, to: usize, rim: Rim) {
    let mut at = from;
    while at < to {
        let count = (to - at).min(SIDE - at % SIDE);
        let bits = (u64::MAX >> (SIDE - count)) << (at % SIDE);
        let word = &mut row[at / SIDE];
        *word = if rim == Rim::In { *word | bits } else { *word & !bits };
        at += count;
    }
}

// Coordinates in a stencil are not negative and fit in 32 bits, so casts round them: without
// SSE 4.1, `f64::floor` is a call.
#[inline]
fn floor(value: f64) -> usize {
    value as u32 as usize
}

#[inline]
fn ceil(value: f64) -> usize {
    let whole = value as u32;
    whole as usize + usize::from(f64::from(whole) < value)
}

#[inline]
fn snap(value: f64) -> f64 {
    let line = f64::from((value + 0.5) as u32);
    if (value - line).abs() <= ON_LINE { line } else { value }
}
