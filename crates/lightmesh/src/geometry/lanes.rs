//! As many points at once as the processor's vectors hold. Each operation rounds as [`Point`]'s
//! does, so the bits are the same on any processor.

use std::ops::Sub;

use fearless_simd::prelude::*;

use super::grid::Grid;
use crate::base::Point;

/// The most lanes that a vector has.
pub(crate) const MOST_LANES: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Points<S: Simd> {
    x: S::f64s,
    y: S::f64s,
}

impl<S: Simd> Points<S> {
    pub const LANES: usize = S::f64s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, point: Point) -> Self {
        Self { x: S::f64s::splat(simd, point.x), y: S::f64s::splat(simd, point.y) }
    }

    /// From grid points, each as one word with x in its low half.
    #[inline(always)]
    pub fn from_grid_points(grid_points: S::u64s) -> Self {
        // As the low half of 2^52's mantissa, an integer is converted by one subtraction.
        const ZERO: f64 = ((1_u64 << 52) + (1 << 31)) as f64;
        let [x, y] =
            [(grid_points & 0xffff_ffff) ^ ZERO.to_bits(), (grid_points >> 32) ^ ZERO.to_bits()];
        Self { x: x.bitcast::<S::f64s>() - ZERO, y: y.bitcast::<S::f64s>() - ZERO }
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> S::f64s {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> S::f64s {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn coordinates(self) -> [S::f64s; 2] {
        [self.x, self.y]
    }

    /// [`GridPoint::cross`](super::GridPoint::cross), rounded once. With `other` parted into multiples of 2^16
    /// and the rest, both products are exact.
    #[inline(always)]
    pub fn cross_exactly(self, other: Self) -> S::f64s {
        const SHIFT: f64 = (3_u128 << 67) as f64;
        let high = Self { x: other.x + SHIFT - SHIFT, y: other.y + SHIFT - SHIFT };
        self.cross(high) + self.cross(other - high)
    }

    #[inline(always)]
    pub fn times(self, factor: S::f64s) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    pub fn magnitude(self) -> S::f64s {
        self.x.abs().max(self.y.abs())
    }

    /// The last of `before`, then all but the last of these.
    #[inline(always)]
    pub fn after(self, before: Self) -> Self {
        match Self::LANES {
            2 => Self { x: before.x.slide::<1>(self.x), y: before.y.slide::<1>(self.y) },
            4 => Self { x: before.x.slide::<3>(self.x), y: before.y.slide::<3>(self.y) },
            _ => Self { x: before.x.slide::<7>(self.x), y: before.y.slide::<7>(self.y) },
        }
    }

    /// [`Grid::to_world`], as plain points. Those past [`Self::LANES`] are zero.
    #[inline(always)]
    pub fn to_world(self, Grid { scale, origin }: Grid) -> [Point; MOST_LANES] {
        let (first, second) = ((self.x + origin.x) / scale).interleave((self.y + origin.y) / scale);
        let mut numbers = [0.0; 2 * MOST_LANES];
        first.store_slice(&mut numbers[..Self::LANES]);
        second.store_slice(&mut numbers[Self::LANES..2 * Self::LANES]);
        bytemuck::cast(numbers)
    }
}

impl<S: Simd> Sub for Points<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// Points with their x and y apart, as vectors load them.
#[repr(align(64))]
pub(crate) struct Columns<const N: usize> {
    x: [f64; N],
    y: [f64; N],
}

impl<const N: usize> Columns<N> {
    pub const ZERO: Self = Self { x: [0.0; N], y: [0.0; N] };

    #[inline(always)]
    pub fn get(&self, at: usize) -> Point {
        Point::new(self.x[at], self.y[at])
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, point: Point) {
        (self.x[at], self.y[at]) = (point.x, point.y);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Points<S> {
        let lanes = at..at + Points::<S>::LANES;
        let (x, y) = (&self.x[lanes.clone()], &self.y[lanes]);
        Points { x: S::f64s::from_slice(simd, x), y: S::f64s::from_slice(simd, y) }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, points: Points<S>) {
        points.x.store_slice(&mut self.x[at..at + Points::<S>::LANES]);
        points.y.store_slice(&mut self.y[at..at + Points::<S>::LANES]);
    }
}
