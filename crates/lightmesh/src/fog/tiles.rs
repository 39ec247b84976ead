//! The sparse raster: squares of 64 × 64 bits, kept only where something was seen.

use foldhash::HashMap;

use crate::base::{MAX_FOG_CELLS, fresh_revision};

pub(super) const SIDE: usize = 64;
pub(super) const MAX_TILES: usize = MAX_FOG_CELLS / (SIDE * SIDE);

/// The column and row of a tile.
pub(super) type Key = [i32; 2];
/// A word for each row, from the least y; bit 0 has the least x.
pub(super) type Tile = [u64; SIDE];

#[derive(Clone, Debug)]
struct Stored {
    cells: Box<Tile>,
    revision: u64,
}

/// A tile that has been wiped stays, so that a delta can say so.
#[derive(Clone, Debug, Default)]
pub(super) struct Tiles {
    stored: HashMap<Key, Stored>,
    /// The changes in order. One that a later change to its tile has overtaken may be dropped.
    log: Vec<(u64, Key)>,
}

impl Tiles {
    /// That of the tile changed last. Revisions never repeat, so a renderer can tell two fogs apart.
    pub fn revision(&self) -> u64 {
        self.log.last().map_or(0, |change| change.0)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Tile> {
        self.stored.get(&key).map(|stored| &*stored.cells)
    }

    /// Whether these many tiles are sure to fit, were they all new.
    pub fn has_room(&self, count: usize) -> bool {
        self.stored.len() + count <= MAX_TILES
    }

    /// Combines each row of a tile with that of `other`.
    #[inline]
    pub fn combine(&mut self, key: Key, other: &Tile, with: impl Fn(u64, u64) -> u64) {
        let old = self.get(key).unwrap_or(&[0; SIDE]);
        if old.iter().zip(other).fold(0, |changes, (&a, &b)| changes | (with(a, b) ^ a)) == 0 {
            return;
        }
        let blank = || Stored { cells: Box::new([0; SIDE]), revision: 0 };
        let stored = self.stored.entry(key).or_insert_with(blank);
        stored.cells.iter_mut().zip(other).for_each(|(a, &b)| *a = with(*a, b));
        stored.revision = fresh_revision();
        self.log.push((stored.revision, key));
        if self.log.len() > 4 * self.stored.len() {
            self.log.retain(|(revision, key)| self.stored[key].revision == *revision);
        }
    }

    /// The tiles changed after `revision`, in no order.
    pub fn since(&self, revision: u64) -> impl Iterator<Item = (Key, &Tile)> {
        let later = &self.log[self.log.partition_point(|change| change.0 <= revision)..];
        later.iter().filter_map(|&(revision, key)| {
            let stored = &self.stored[&key];
            (stored.revision == revision).then_some((key, &*stored.cells))
        })
    }

    /// The tiles that have a cell set, in no order.
    pub fn filled(&self) -> impl Iterator<Item = (Key, &Tile)> {
        let all = self.stored.iter().map(|(&key, stored)| (key, &*stored.cells));
        all.filter(|(_, tile)| **tile != [0; SIDE])
    }
}
