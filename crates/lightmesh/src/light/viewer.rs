//! Someone who looks.

use crate::base::{BadValue, MAX_COORDINATE, Point, Record, Rect, record};
use crate::sight::Eye;

record! {
    /// An eye that needs light to see by.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Viewer {
        /// Where it looks from, how far, and in what cone.
        pub eye: Eye [Plain, "the eye", required] = Eye::blank(),
        /// The radius within which it needs no light, except in a source of darkness. The default is 0.
        pub darkvision: f64 [Length, "the darkvision"] = 0.0,
        /// The least [luminance](Color::luminance) by which it sees. The default is 0.05.
        pub threshold: f32 [Brightness, "the threshold"] = 0.05,
        /// In pictures, the outer share of its range over which its view fades. The default is 0.25.
        pub fade: f32 [Share, "the fade"] = 0.25,
        /// In pictures, how deep it sees into solids, so that walls show their faces. The default is 0.
        pub soak: f64 [Length, "the soak depth"] = 0.0,
    }
}

impl Viewer {
    /// A viewer with no darkvision.
    pub fn new(eye: impl Into<Eye>) -> Self {
        Self { eye: eye.into(), ..Self::blank() }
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

    /// The square round its range.
    pub(crate) fn reach(&self) -> Rect {
        Rect::new(self.eye.position, self.eye.position)
            .padded(self.eye.range.unwrap_or(2.0 * MAX_COORDINATE))
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }
}
