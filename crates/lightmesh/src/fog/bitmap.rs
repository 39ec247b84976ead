//! Fills the cells of an outline that is given in fixed point.
//!
//! ```text
//!   . . r # # # r .      Each edge marks the cells that it passes through as rim. Any other cell
//!   . r r # # # r r      is all inside or all outside, so one line along its row decides: where
//!   . r # # # # # r      an edge crosses that line, every cell to its right flips.
//! ```
//!
//! The cost is that of the perimeter, plus one step for each 64 cells between its sides.

use std::ops::Range;

use super::tiles::{SIDE, Tile};

/// A bitmap is at most 2²⁴ cells across, which leaves an `i64` these bits for fractions.
const FRACTION: u32 = 38;
pub(super) const MOST_ACROSS: usize = 1 << (62 - FRACTION);
pub(super) const ONE: i64 = 1 << FRACTION;
/// An edge within a millionth of a cell of a grid line lies on it. Walls typed as decimals then
/// fall between cells of a decimal size, though division rounds them.
const ON_LINE: i64 = ONE >> 20;

/// What becomes of the cells that an edge passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rim {
    Out,
    In,
}

/// Its ends, in fixed-point cells from the corner of the first tile. They are at least one and a
/// half cells inside the bitmap.
pub(super) type FixedEdge = [[i64; 2]; 2];

/// Words of 64 cells, tile by tile. It has only the tiles between the outline's sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Bitmap {
    strips: Vec<TileRow>,
    words: Vec<Word>,
    /// What a fill has made of them.
    filled: Vec<Tile>,
    /// The index, column and row of each tile that has a cell set.
    listed: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// The flips that start in it.
    flips: u64,
    rim: u64,
}

/// A row of tiles.
#[derive(Clone, Debug)]
struct TileRow {
    columns: Range<usize>,
    /// Where the words of its column 0 would start.
    start: usize,
}

impl TileRow {
    #[inline]
    fn word(&self, row: usize, column: usize) -> usize {
        self.start.wrapping_add(column / SIDE * SIDE + row % SIDE)
    }

    fn tiles(&self) -> Range<usize> {
        let first = self.word(0, self.columns.start * SIDE) / SIDE;
        first..first + self.columns.len()
    }
}

impl Bitmap {
    /// Gives each of `count` strips the tiles that closed rings pass through or lie between, and
    /// returns the number of words.
    pub fn lay_strips(&mut self, edges: &[FixedEdge], count: usize) -> usize {
        const TILE: i64 = ONE * SIDE as i64;
        self.strips.clear();
        self.strips
            .resize(count, TileRow { columns: Range { start: usize::MAX, end: 0 }, start: 0 });
        // The margins hold all rounding, and the cell after the rim's last.
        let mut widen = |strip: i64, x: i64| {
            let [left, right] = [x - ONE / 4, x + ONE / 4 * 5].map(|x| floor(x) / SIDE);
            let columns = &mut self.strips[strip as usize].columns;
            *columns = columns.start.min(left)..columns.end.max(right + 1);
        };
        for &[[x, y], [end_x, end_y]] in edges {
            let [first, last] = [y, end_y].map(|y| (floor(y) / SIDE) as i64);
            widen(first, x);
            for side in first.min(last) + 1..first.max(last) + 1 {
                let share = (side * TILE - y) as f64 / (end_y - y) as f64;
                let crossing = x + (share * (end_x - x) as f64) as i64;
                widen(side - 1, crossing);
                widen(side, crossing);
            }
        }
        let mut words = 0_usize;
        for TileRow { columns, start } in &mut self.strips {
            columns.start = columns.start.min(columns.end);
            *start = words.wrapping_sub(columns.start * SIDE);
            words = words.saturating_add(columns.len() * SIDE);
        }
        words
    }

    /// Empties it, and gives it this many words.
    pub fn reset(&mut self, words: usize) {
        self.listed.clear();
        self.words.clear();
        self.words.resize(words, Word::default());
        self.filled.resize(words / SIDE, [0; SIDE]);
        if words == 0 {
            self.strips.clear();
        }
    }

    /// Sets the cells of an outline that does not cross itself.
    pub fn fill_simple(&mut self, edges: &[FixedEdge], rim: Rim) {
        trace(edges, &self.strips, &mut self.words, |flips, _, column, _| {
            *flips ^= from_on(column)
        });
        self.finish(rim);
    }

    /// Sets the cells round which any rings wind in a way that `encloses` accepts.
    pub fn fill_wound(&mut self, edges: &[FixedEdge], encloses: impl Fn(i32) -> bool, rim: Rim) {
        let (mut crossings, mut winding) = (Vec::new(), 0);
        let Self { strips, words, .. } = self;
        trace(edges, strips, words, |_, row, column, turn| crossings.push((row, column, turn)));
        crossings.sort_unstable();
        for (row, column, turn) in crossings {
            if encloses(winding) != encloses(winding + turn) {
                words[strips[row / SIDE].word(row, column)].flips ^= from_on(column);
            }
            winding += turn;
        }
        self.finish(rim);
    }

    pub fn tile_count(&self) -> usize {
        self.filled.len()
    }

    /// The tiles that have a cell set, each after its column and row.
    pub fn tiles(&self) -> impl Iterator<Item = ([usize; 2], &Tile)> {
        self.listed.iter().map(|&[index, column, row]| ([column, row], &self.filled[index]))
    }

    /// Carries the flips rightward from tile to tile, and settles the rim.
    #[inline(always)]
    fn finish(&mut self, fate: Rim) {
        for (row, strip) in self.strips.iter().enumerate() {
            let mut carries = [0; SIDE];
            for (index, column) in strip.tiles().zip(strip.columns.clone()) {
                let (words, mut any) = (&self.words.as_chunks::<SIDE>().0[index], 0);
                for ((filled, word), carry) in
                    self.filled[index].iter_mut().zip(words).zip(&mut carries)
                {
                    let inside = word.flips ^ *carry;
                    *carry = (inside >> 63).wrapping_neg();
                    *filled = if fate == Rim::In { inside | word.rim } else { inside & !word.rim };
                    any |= *filled;
                }
                if any != 0 {
                    self.listed.push([index, column, row]);
                }
            }
        }
    }
}

/// Marks the rim, and reports each crossing of the line a hair above a row's lower side: the flips
/// of its word, the row, the column where the edge's rim starts, and the change in winding.
#[inline]
fn trace(
    edges: &[FixedEdge],
    strips: &[TileRow],
    words: &mut [Word],
    mut cross: impl FnMut(&mut u64, usize, usize, i32),
) {
    for &[a, b] in edges {
        let ([x, y], [end_x, end_y], turn) = if a[1] <= b[1] { (a, b, -1) } else { (b, a, 1) };
        let mut visit = |row: usize, [left, right]: [i64; 2], crosses: bool| {
            let (mut from, to) = (floor(left + ON_LINE), ceil(right - ON_LINE));
            let mut index = strips[row / SIDE].word(row, from);
            let mut word = &mut words[index];
            if crosses {
                cross(&mut word.flips, row, from, turn);
            }
            while from ^ to >= SIDE {
                word.rim |= from_on(from);
                (index, from) = (index + SIDE, (from / SIDE + 1) * SIDE);
                word = &mut words[index];
            }
            word.rim |= from_on(from) ^ from_on(to);
        };
        let (first, last) = (floor(y), floor(end_y - 1));
        if first >= last {
            if first == last {
                visit(first, [x.min(end_x), x.max(end_x)], y % ONE == 0);
            }
            continue;
        }
        let slope = (end_x - x) as f64 / (end_y - y) as f64;
        let mut at = x + (slope * (ONE - y % ONE) as f64) as i64;
        visit(first, [x.min(at), x.max(at)], y % ONE == 0);
        let step = (slope * ONE as f64) as i64;
        let (leftward, rightward) = (step.min(0), step.max(0));
        for row in first + 1..last {
            visit(row, [at + leftward, at + rightward], true);
            at += step;
        }
        visit(last, [at.min(end_x), at.max(end_x)], true);
    }
}

/// The bits of a word from this column on.
#[inline]
fn from_on(column: usize) -> u64 {
    u64::MAX << (column % SIDE)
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
pub(super) fn snap(cells: i64) -> i64 {
    let line = (cells + ONE / 2) & -ONE;
    if (cells - line).abs() <= ON_LINE { line } else { cells }
}
