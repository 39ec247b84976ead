//! Someone who looks.

use crate::base::{BadValue, Point, check_brightness};
use crate::sight::Eye;

/// An eye that needs light to see by.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewer {
    /// Where it looks from, how far, and in what cone.
    pub eye: Eye,
    /// The radius within which it needs no light. The default is 0.
    pub darkvision: f64,
    /// The least [luminance](Color::luminance) by which it sees. The default is 0.05.
    pub threshold: f32,
    /// In pictures, the outer share of its range over which its view fades. The default is 0.25.
    pub fade: f32,
    /// In pictures, how deep it sees into solids, so that walls show their faces. The default is 0.
    pub soak: f64,
}

impl Viewer {
    /// A viewer with no darkvision.
    pub fn new(eye: impl Into<Eye>) -> Self {
        Self { eye: eye.into(), darkvision: 0.0, threshold: 0.05, fade: 0.25, soak: 0.0 }
    }

    /// Needs no light within this radius.
    pub fn darkvision(self, darkvision: f64) -> Self {
        Self { darkvision, ..self }
    }

    /// Sees by no less than this luminance.
    pub fn threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    #[inline]
    pub(crate) fn needs_no_light_at(&self, point: Point) -> bool {
        self.threshold == 0.0 || (point - self.eye.position).length() <= self.darkvision
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.eye.check()?;
        BadValue::check_length("the darkvision", self.darkvision)?;
        check_brightness("the threshold", self.threshold)?;
        BadValue::check((0.0..=1.0).contains(&self.fade), "the fade", self.fade, "from 0 to 1")?;
        BadValue::check_length("the soak depth", self.soak)
    }
}
