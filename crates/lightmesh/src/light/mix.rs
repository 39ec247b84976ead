//! How the lamps at one point come together.

use super::data::LightData;
use crate::base::Color;

/// From this much darkness on, darkvision fails.
pub(crate) const BLINDING: f32 = 0.5;

/// The steps of [`LightMesh`](crate::LightMesh) for one point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mix {
    /// The ambient light, and all that adds to it.
    pub added: Color,
    /// The sum of the lamps with two rings, and how many of those hold the point in each.
    pub ringed: Color,
    pub counts: [f32; 2],
    pub darkness: f32,
}

impl Mix {
    #[inline]
    pub fn over(added: Color) -> Self {
        Self { added, ringed: Color::BLACK, counts: [0.0; 2], darkness: 0.0 }
    }

    /// What the lamps with two rings add to the ambient light.
    pub fn gain(&self, ambient: Color) -> Color {
        (self.ringed * LightData::overlap(self.counts) + ambient * -1.0).brighter(Color::BLACK)
    }

    /// The share of the light that the darkness leaves.
    #[inline]
    pub fn left(&self) -> f32 {
        1.0 - self.darkness.min(1.0)
    }

    #[inline]
    pub fn total(&self, ambient: Color) -> Color {
        if self.counts[0] == 0.0 && self.darkness == 0.0 {
            return self.added;
        }
        (self.added + self.gain(ambient)) * self.left()
    }
}
