//! Walls that ask how far off the source is, as a tabletop's windows do.

use std::f64::consts::TAU;

use super::occluder::{Body, Occluder};
use super::rules::{Channels, Rules};
use crate::base::{BadValue, Point};

/// An attenuated source gets as far as a regular polygon round it, so that a line and a region
/// agree on where that ends. Its sides lie 0.03% inside the circle.
pub(crate) const REACH_SIDES: u32 = 128;

/// The radius of the polygon on whose edge this offset from the source lies.
pub(crate) fn reach_of(offset: Point) -> f64 {
    let step = TAU / f64::from(REACH_SIDES);
    let from_middle = libm::atan2(offset.y, offset.x).rem_euclid(step) - step / 2.0;
    offset.length() * libm::cos(from_middle) / libm::cos(step / 2.0)
}

impl Rules {
    /// The channels on which the source's distance matters.
    #[inline]
    pub(crate) fn thresholded(&self) -> Channels {
        self.proximity | self.reverse_proximity
    }

    pub(super) fn check_thresholds(&self) -> Result<(), BadValue> {
        let both = self.proximity & self.reverse_proximity;
        let expected = "none of the channels of the proximity";
        BadValue::check(both == Channels::NONE, "the reverse proximity", both.0, expected)?;
        let is_whole = self.base == 0.0
            && self.height == f64::INFINITY
            && self.tint.is_none()
            && !self.terrain.intersects(self.thresholded());
        let expected =
            "false for a wall that has a height or a tint, or is terrain on those channels";
        BadValue::check(is_whole || !self.attenuation, "the attenuation", true, expected)
    }

    /// How far a source at this distance from the wall gets through it on some of the `channels`,
    /// which share a threshold.
    fn reach(&self, channels: Channels, threshold: f64, distance: f64) -> f64 {
        let share = distance / threshold;
        // 0 at the threshold, and 1 where the wall takes nothing.
        let clearness = [(self.proximity, 1.0 - share), (self.reverse_proximity, share - 1.0)]
            .into_iter()
            .filter(|(own, _)| own.intersects(channels))
            .fold(1.0, |least: f64, (_, clearness)| least.min(clearness));
        if threshold == 0.0 || clearness <= 0.0 {
            0.0
        } else if self.attenuation {
            distance + threshold * clearness / (2.0 * (1.0 - clearness))
        } else {
            f64::INFINITY
        }
    }
}

impl Occluder {
    /// How far from `source` its lines get through this wall: 0 if the wall stops them, and
    /// infinity if it does not attenuate them.
    #[cold]
    pub(crate) fn reach_through(&self, source: Point, channels: Channels) -> f64 {
        let (rules, blocked) = (&self.rules, self.rules.blocks & channels);
        if self.body() != Body::Wall || blocked.intersects(!rules.thresholded()) {
            return 0.0;
        }
        let squares = self.edges().map(|edge| source.squared_distance_to(edge));
        let distance = squares.fold(f64::INFINITY, f64::min).sqrt();
        [
            (!(Channels::LIGHT | Channels::SOUND), rules.sight_threshold),
            (Channels::LIGHT, rules.light_threshold),
            (Channels::SOUND, rules.sound_threshold),
        ]
        .into_iter()
        .filter(|(own, _)| own.intersects(blocked))
        .map(|(own, threshold)| rules.reach(own & blocked, threshold, distance))
        .fold(f64::INFINITY, f64::min)
    }

    /// Lets through the eyes and the lights that are nearer than `threshold`; see [`Rules::proximity`].
    pub fn proximity(mut self, threshold: f64) -> Self {
        self.rules.proximity = Channels::SIGHT | Channels::LIGHT;
        (self.rules.sight_threshold, self.rules.light_threshold) = (threshold, threshold);
        self
    }

    /// Lets through those that are farther than `threshold`; see [`Rules::reverse_proximity`].
    pub fn reverse_proximity(mut self, threshold: f64) -> Self {
        self.rules.reverse_proximity = Channels::SIGHT | Channels::LIGHT;
        (self.rules.sight_threshold, self.rules.light_threshold) = (threshold, threshold);
        self
    }

    /// Shortens the reach of what it lets through; see [`Rules::attenuation`].
    pub fn attenuating(mut self) -> Self {
        self.rules.attenuation = true;
        self
    }
}
