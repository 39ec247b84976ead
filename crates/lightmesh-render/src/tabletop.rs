//! The lights that do not simply add: lamps with two rings, and darkness. See [`LightMesh`](lightmesh::LightMesh).

use fearless_simd::{f32x16, prelude::*};

use crate::lanes::{Column, saturate};

/// Their sums in one column of a band.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub ringed: [Column; 3],
    /// Within the range, and within the inner ring.
    pub counts: [Column; 2],
    pub darkness: Column,
}

impl Tally {
    /// Adds what the lamps with rings give over the ambient light, and empties their planes.
    #[inline(always)]
    pub fn take_rings<S: Simd>(
        &mut self,
        simd: S,
        ambient: [f32x16<S>; 3],
        light: &mut [f32x16<S>; 3],
    ) {
        let (dim, bright) = (self.counts[0].take(simd), self.counts[1].take(simd));
        let overlap =
            (dim.min(1.0) * 0.25 + bright.min(1.0) * 0.75) / (dim * 0.25 + bright * 0.75).max(1e-9);
        for k in 0..3 {
            light[k] += (self.ringed[k].take(simd) * overlap - ambient[k]).max(0.0);
        }
    }

    /// Takes the darkness's share of the light, and empties its plane.
    #[inline(always)]
    pub fn take_darkness<S: Simd>(&mut self, simd: S, light: &mut [f32x16<S>; 3]) {
        let left = 1.0 - saturate(self.darkness.take(simd));
        for light in light {
            *light *= left;
        }
    }
}
