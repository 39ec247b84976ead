//! The turn round a light in 64 sectors, to find the few walls that matter to a corner.

use std::ops::Range;

use crate::base::Point;

const SECTORS: usize = 64;
/// In sectors: far more than rounding, and far less than a sector.
const HAIR: f64 = 1e-3;

/// The pseudo-angle in sectors. It grows by at most 16 a radian.
#[inline]
pub(crate) fn turn(point: Point) -> f64 {
    point.pseudo_angle() * (SECTORS / 4) as f64
}

/// The sectors from one [`turn`] counter-clockwise to another, and for the angle whose sine is
/// `spread` on either side. Take them modulo [`SECTORS`].
#[inline]
pub(crate) fn sectors([from, to]: [f64; 2], spread: f64) -> Range<usize> {
    // The tangent bounds the angle.
    let margin = HAIR + 16.0 * spread / (1.0 - spread * spread).sqrt();
    let to = if to + HAIR < from { to + SECTORS as f64 } else { to };
    if spread < 1.0 && to - from + 2.0 * margin < SECTORS as f64 {
        let [first, last] = [from - margin, to + margin].map(|turn| (turn + SECTORS as f64) as u32);
        first as usize..last as usize + 1
    } else {
        0..SECTORS
    }
}

/// The turns of a segment's ends, in order.
#[inline]
pub(crate) fn span([a, b]: [Point; 2]) -> [f64; 2] {
    if a.cross(b) < 0.0 { [b, a] } else { [a, b] }.map(turn)
}

/// For each sector a set of numbers, as bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct SectorSets {
    /// One for every 64 numbers.
    blocks: Vec<[u64; SECTORS]>,
}

impl SectorSets {
    /// Empties them, with room for the numbers below `count`.
    pub fn reset(&mut self, count: usize) {
        self.blocks.clear();
        self.blocks.resize(count.div_ceil(64), [0; SECTORS]);
    }

    #[inline]
    pub fn insert(&mut self, number: usize, sectors: Range<usize>) {
        let (block, bit) = (&mut self.blocks[number / 64], 1 << (number % 64));
        // Most take up to three sectors, in no pattern that a branch could learn.
        for step in 0..3 {
            block[(sectors.start + step).min(sectors.end - 1) % SECTORS] |= bit;
        }
        sectors.skip(3).for_each(|sector| block[sector % SECTORS] |= bit);
    }

    /// In order, the numbers below `limit` that any of these sectors holds.
    #[inline]
    pub fn iter(&self, sectors: Range<usize>, limit: usize) -> impl Iterator<Item = usize> {
        let (mut end, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let block = self.blocks.get(end / 64).filter(|_| end < limit)?;
                end += 64;
                bits = sectors.clone().fold(0, |bits, sector| bits | block[sector % SECTORS]);
                bits &= u64::MAX >> end.saturating_sub(limit);
            }
            let number = end - 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(number)
        })
    }
}
