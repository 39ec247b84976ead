//! What moves.

use crate::base::{BadValue, OccluderId, Record, record};
use crate::scene::{Channels, Filter, Strictness};
use crate::sight::FewIds;

record! {
    /// A body that moves among walls: a point, or a disc.
    ///
    /// ```
    /// use lightmesh::Walker;
    /// let guard = Walker::disc(0.3).height(1.8).step(0.2);
    /// assert!(guard.check().is_ok());
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Walker {
        /// How far its middle keeps from walls. The default is 0.
        pub radius: f64 [Length, "the walker's radius"] = 0.0,
        /// It is stopped by walls that block any of these. The default is movement.
        pub channels: Channels [Plain, "the channels"] = Channels::MOVEMENT,
        /// It passes under what floats at this height or above. By default it passes under all that floats.
        pub height: f64 [Length, "the walker's height"] = 0.0,
        /// It steps over what is no higher than this. The default is 0.
        pub step: f64 [Length, "the walker's step"] = 0.0,
        /// Occluders that it passes through, such as its own body.
        pub ignored: FewIds [Plain, "the ignored occluders"] = FewIds::new(),
    }
}

impl Default for Walker {
    fn default() -> Self {
        Self::blank()
    }
}

impl Walker {
    /// A point on [`Channels::MOVEMENT`].
    pub fn point() -> Self {
        Self::blank()
    }

    /// A disc on [`Channels::MOVEMENT`].
    pub fn disc(radius: f64) -> Self {
        Self { radius, ..Self::blank() }
    }

    /// Is stopped only by walls that block one of `channels`.
    pub fn channels(self, channels: Channels) -> Self {
        Self { channels, ..self }
    }

    /// Is this tall, and so is stopped by what floats lower.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Steps over what is no higher than this.
    pub fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    /// Passes through this occluder, such as its own body. Call it again for more.
    pub fn ignoring(mut self, id: OccluderId) -> Self {
        self.ignored.push(id);
        self
    }

    /// Reports the first bad number.
    #[inline]
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    /// With its head for the lower height and its step for the upper, whatever comes between the
    /// two is in the way.
    #[inline]
    pub(super) fn filter(&self) -> Filter<'_> {
        let heights = [self.height.next_down().max(self.step), self.step];
        let (channels, ignored) = (self.channels, &self.ignored);
        Filter {
            channels,
            ignored,
            heights,
            strictness: Strictness::Body,
            source: None,
            target: None,
        }
    }
}
