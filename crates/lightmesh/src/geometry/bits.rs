//! A grid of bits, 64 to a word.

/// Rows of bits. Each row starts on a word, and the bits past its end are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    pub width: usize,
    pub height: usize,
    /// Words in a row.
    pub stride: usize,
    pub words: Vec<u64>,
}

impl Bits {
    pub fn new(width: usize, height: usize) -> Self {
        let stride = width.div_ceil(64);
        Self { width, height, stride, words: vec![0; stride * height] }
    }

    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_set: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut bits = Self::new(width, height);
        for y in 0..height {
            for (index, word) in bits.row_mut(y).iter_mut().enumerate() {
                let columns = index * 64..width.min(index * 64 + 64);
                *word = columns.fold(0, |word, x| word | u64::from(is_set(x, y)) << (x % 64));
            }
        }
        bits
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[y * self.stride..][..self.stride]
    }

    #[inline]
    pub fn holds(&self, x: i64, y: i64) -> bool {
        ((x as u64) < self.width as u64) & ((y as u64) < self.height as u64)
    }

    /// Whether the bit is set. All outside the grid is clear.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.holds(x, y)
            && self.words[y as usize * self.stride + x as usize / 64] >> (x & 63) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, value: bool) {
        let word = &mut self.words[y * self.stride + x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }
}

/// The first position in `from..end` whose bit is `value`, or else `end`.
#[inline]
pub(crate) fn next(row: &[u64], value: bool, mut from: usize, end: usize) -> usize {
    let flip = if value { 0 } else { u64::MAX };
    while from < end {
        let word = (row[from / 64] ^ flip) >> (from % 64);
        if word != 0 {
            return end.min(from + word.trailing_zeros() as usize);
        }
        from = (from | 63) + 1;
    }
    end
}

/// One past the last position in `start..end` whose bit is `value`, or else `start`.
#[inline]
pub(crate) fn after_last(row: &[u64], value: bool, start: usize, mut end: usize) -> usize {
    let flip = if value { 0 } else { u64::MAX };
    while end > start {
        let word = (row[(end - 1) / 64] ^ flip) << (63 - (end - 1) % 64);
        if word != 0 {
            return start.max(end - word.leading_zeros() as usize);
        }
        end = (end - 1) & !63;
    }
    start
}

/// Sets the bits in `start..end` to `value`.
#[inline]
pub(crate) fn fill(row: &mut [u64], value: bool, mut start: usize, end: usize) {
    while start < end {
        let count = (end - start).min(64 - start % 64);
        let (mask, word) = (u64::MAX >> (64 - count) << (start % 64), &mut row[start / 64]);
        *word = if value { *word | mask } else { *word & !mask };
        start += count;
    }
}

/// The positions of the set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
