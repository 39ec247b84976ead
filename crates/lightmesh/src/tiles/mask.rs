use std::ops::Range;

use super::centers;
use crate::geometry::{Bits, bits};
use crate::sight::Edge;

/// The tiles in view, one bit each, in a window round the eye.
///
/// Refilling a mask allocates nothing once it is warm.
#[derive(Clone, Debug, Default)]
pub struct CellMask {
    pub(super) window: Window,
    pub(super) shadowcasting: centers::Shadowcasting,
    pub(super) edges: Vec<Edge>,
    pub(super) crossings: Vec<u64>,
}

/// Bits over a part of the map, whose words line up with the map's.
#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    /// Its `words` may run on past the last row.
    pub bits: Bits,
    /// The column and row of the first bit.
    pub origin: [usize; 2],
    /// The rows of `bits` that may hold a set bit. A view in a cave touches few.
    pub used: Range<usize>,
}

impl Window {
    /// Clears the window and moves it over these columns and rows.
    #[inline]
    pub fn reset(&mut self, [columns, rows]: [Range<usize>; 2]) {
        let Bits { width, height, stride, words } = &mut self.bits;
        words[self.used.start * *stride..self.used.end * *stride].fill(0);
        (self.origin, self.used) = ([columns.start & !63, rows.start], 0..0);
        (*width, *height) = (columns.end.saturating_sub(self.origin[0]), rows.len());
        *stride = width.div_ceil(64);
        if words.len() < *stride * *height {
            words.resize(*stride * *height, 0);
        }
    }
}

impl CellMask {
    /// Whether the tile is in view.
    #[inline]
    pub fn contains(&self, [x, y]: [u32; 2]) -> bool {
        let Window { bits, origin, .. } = &self.window;
        bits.get(i64::from(x) - origin[0] as i64, i64::from(y) - origin[1] as i64)
    }

    /// How many tiles are in view.
    pub fn len(&self) -> usize {
        self.rows().flat_map(|(_, words)| words).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether no tile is in view.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The tiles in view, row by row.
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.rows().flat_map(|([x, y], words)| {
            let columns = (x..).step_by(64).zip(words);
            columns.flat_map(move |(x, &word)| bits::ones(word).map(move |bit| [x + bit as u32, y]))
        })
    }

    /// The bits of each row that may have a tile in view, with the tile that the lowest bit of its
    /// first word stands for. That tile's x is a multiple of 64.
    pub fn rows(&self) -> impl Iterator<Item = ([u32; 2], &[u64])> {
        let Window { bits, origin: [x, y], used } = &self.window;
        used.clone().map(move |row| ([*x as u32, (y + row) as u32], bits.row(row)))
    }
}
