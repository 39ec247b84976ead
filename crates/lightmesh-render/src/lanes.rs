//! A picture is drawn in bands of 16 rows, so that one column of a band is one vector.
//!
//! A running sum along the rows is then one addition a column, and an edge crosses all 16 rows
//! at once.

use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*};
use lightmesh::{Point, Transform};

pub(crate) const ROWS: usize = 16;

/// One column of a band, from the top.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Column(pub [f32; ROWS]);

impl Column {
    pub const ZERO: Self = Self([0.0; ROWS]);
    pub const ONE: Self = Self([1.0; ROWS]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_array(&mut self.0);
    }

    /// Loads it and leaves zeros.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S) -> f32x16<S> {
        let value = self.load(simd);
        self.store(f32x16::splat(simd, 0.0));
        value
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, value: f32x16<S>) {
        self.store(self.load(simd) + value);
    }
}

/// The top of each row of the band that starts at `top`.
#[inline(always)]
pub(crate) fn row_tops<S: Simd>(simd: S, top: f32) -> f32x16<S> {
    const OFFSETS: Column =
        Column([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]);
    OFFSETS.load(simd) + top
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, values: impl Into<[f32; 3]>) -> [f32x16<S>; 3] {
    let [a, b, c] = values.into();
    [f32x16::splat(simd, a), f32x16::splat(simd, b), f32x16::splat(simd, c)]
}

/// Clamps to 0..1.
#[inline(always)]
pub(crate) fn saturate<S: Simd>(value: f32x16<S>) -> f32x16<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
pub(crate) fn mix<S: Simd>(from: f32x16<S>, to: f32x16<S>, share: f32x16<S>) -> f32x16<S> {
    (to - from).mul_add(share, from)
}

/// Columns from rows, or rows from columns.
#[inline(always)]
pub(crate) fn transposed<S: Simd>(vectors: [i32x16<S>; ROWS]) -> [i32x16<S>; ROWS] {
    // Four perfect shuffles swap the four bits of the row with those of the column.
    shuffle(shuffle(shuffle(shuffle(vectors))))
}

#[inline(always)]
fn shuffle<S: Simd>(vectors: [i32x16<S>; ROWS]) -> [i32x16<S>; ROWS] {
    let mut shuffled = vectors;
    for k in 0..ROWS / 2 {
        (shuffled[2 * k], shuffled[2 * k + 1]) = vectors[k].interleave(vectors[k + ROWS / 2]);
    }
    shuffled
}

/// The heights that something covers, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows {
    pub top: f32,
    pub bottom: f32,
}

impl Rows {
    pub const NONE: Self = Self { top: f32::INFINITY, bottom: f32::NEG_INFINITY };

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }

    /// Whether they reach into the band that starts at `top`.
    #[inline(always)]
    pub fn meet_band(self, top: f32) -> bool {
        (self.top < top + ROWS as f32) & (self.bottom > top)
    }
}

/// The places of those of at most 64 `rows` that meet the band that starts at `top`. Few do, and a
/// branch on each would be hard to predict.
#[inline(always)]
pub(crate) fn meeting_band(
    rows: impl Iterator<Item = Rows>,
    top: f32,
) -> impl Iterator<Item = usize> {
    let mut places = 0_u64;
    for (place, rows) in rows.enumerate() {
        places |= u64::from(rows.meet_band(top)) << place;
    }
    std::iter::from_fn(move || {
        let place = (places != 0).then_some(places.trailing_zeros() as usize);
        places &= places.wrapping_sub(1);
        place
    })
}

/// No columns. Its union with any range is that range.
pub(crate) const NO_COLUMNS: Range<usize> = Range { start: usize::MAX, end: 0 };

#[inline(always)]
pub(crate) fn union(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// A value that changes evenly across the picture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ramp {
    /// Its value at the middle of the top left pixel.
    start: f64,
    per_column: f64,
    per_row: f64,
}

impl Ramp {
    /// `gradient · p + constant`, where `to_p` takes pixels to p.
    #[inline]
    pub fn new(to_p: &Transform, gradient: Point, constant: f64) -> Self {
        Self {
            start: gradient.dot(to_p.apply([0.5, 0.5])) + constant,
            per_column: gradient.dot(to_p.x_axis),
            per_row: gradient.dot(to_p.y_axis),
        }
    }

    /// The x and the y that a map takes pixels to.
    pub fn pair(to_p: &Transform) -> [Self; 2] {
        [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|axis| Self::new(to_p, axis, 0.0))
    }

    /// How far the first of two ramps goes from column to column, if it is the same down a column
    /// and the second is the same along a row.
    #[inline]
    pub fn upright_step([a, b]: &[Self; 2]) -> Option<f64> {
        (a.per_row == 0.0 && b.per_column == 0.0).then_some(a.per_column)
    }

    /// The values of two ramps down `column` of the band that starts at `top`.
    #[inline(always)]
    pub fn columns<S: Simd>(
        [a, b]: &[Self; 2],
        simd: S,
        column: usize,
        top: u32,
    ) -> [f32x16<S>; 2] {
        [a.column(simd, column, top as f32).0, b.column(simd, column, top as f32).0]
    }

    /// Its values down `column` of the band that starts at `top`, and its step to the next column.
    #[inline(always)]
    pub fn column<S: Simd>(&self, simd: S, column: usize, top: f32) -> (f32x16<S>, f32) {
        let first =
            self.start + self.per_column * f64::from(column as u32) + self.per_row * f64::from(top);
        (row_tops(simd, 0.0).mul_add(self.per_row as f32, first as f32), self.per_column as f32)
    }
}
