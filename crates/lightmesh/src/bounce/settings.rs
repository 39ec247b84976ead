//! Bounced light, as users describe it.

use crate::base::{BadValue, Color, Record, record};
use crate::scene::Channels;

/// The most probes of bounced light that one picture or question may need.
pub const MAX_PROBES: usize = 1 << 20;

record! {
    /// Light that bounces off walls, comes from walls that glow, or falls from the sky.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
    pub struct Bounce {
        /// The share of each colour that a wall gives back, unless it says otherwise. Each is below 1,
        /// and the default is a half.
        pub reflects: Color [Share, "the reflectance"] = Color::grey(0.5),
        /// The light from each bearing that meets no wall. The default is black.
        pub sky: Color [Plain, "the sky"] = Color::BLACK,
        /// The distance between the places where it is worked out. The default is 1/80 of the level.
        pub spacing: Option<f64> [Length, "the spacing"] = None,
        /// Beyond this distance a bearing sees the sky. The default is right across the level.
        pub reach: Option<f64> [Length, "the reach"] = None,
        /// Occluders take part if they block any of these. The default is [`Channels::LIGHT`]; a channel
        /// of your own can leave out a crowd that moves.
        pub channels: Channels [Plain, "the channels"] = Channels::LIGHT,
    }
}

impl Default for Bounce {
    fn default() -> Self {
        Self::blank()
    }
}

impl Bounce {
    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.reflects.check_reflectance()?;
        self.check_fields()?;
        let is_positive = |(name, length): (&str, Option<f64>)| {
            BadValue::check(length != Some(0.0), name, 0, "above 0")
        };
        [("the spacing", self.spacing), ("the reach", self.reach)]
            .into_iter()
            .try_for_each(is_positive)
    }
}
