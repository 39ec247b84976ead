//! Bright, dim or dark.

use super::{LightLevels, Lighting};
use crate::base::{Color, Error, IntoPoint, Point, Rect};
use crate::light::BLINDING;
use crate::scene::Scene;

/// How lit a place is, in a tabletop's terms, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Illumination {
    /// Neither of the others, or within a source of [darkness](crate::Light::darkness).
    Dark,
    /// In the outer ring of a lamp that has [two](crate::Falloff::BrightDim), or other light has a
    /// luminance of 0.05 or more.
    Dim,
    /// In the inner ring of such a lamp, or other light has a luminance of 0.5 or more.
    Bright,
}

impl Illumination {
    /// The name that other languages use: `dark`, `dim` or `bright`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Dim => "dim",
            Self::Bright => "bright",
        }
    }

    fn of(light: Color) -> Self {
        match light.luminance() {
            0.5.. => Self::Bright,
            0.05.. => Self::Dim,
            _ => Self::Dark,
        }
    }
}

impl Lighting {
    /// Whether the ground at `point` is bright, dim or dark. No number of dim lights makes it bright.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn illumination_at(
        &mut self,
        scene: &Scene,
        point: impl IntoPoint,
    ) -> Result<Illumination, Error> {
        let point = point.into_point();
        Ok(self.update_at(scene, point)?.illumination_at(point))
    }
}

impl LightLevels<'_> {
    /// See [`Lighting::illumination_at`].
    pub fn illumination_at(self, point: impl IntoPoint) -> Illumination {
        let mix = self.mix_at(point.into_point());
        let ringed = match mix.counts.map(|count| count > 0.0) {
            _ if mix.darkness >= BLINDING => return Illumination::Dark,
            [_, true] => Illumination::Bright,
            [true, _] => Illumination::Dim,
            _ => Illumination::Dark,
        };
        ringed.max(Illumination::of(mix.added * mix.left()))
    }

    /// Whether a source of darkness defeats darkvision at `point`.
    #[inline]
    pub(super) fn is_blinding_at(self, point: Point) -> bool {
        let lamps = &self.0.lamps;
        let is_darkness = |&place: &u32| lamps.all()[place as usize].light().darkness;
        lamps.has_darkness
            && lamps.counted_in(Rect::new(point, point)).iter().any(is_darkness)
            && self.mix_at(point).darkness >= BLINDING
    }
}
