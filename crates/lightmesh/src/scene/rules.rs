//! The one rule that says what a wall does to a line of sight.

use std::ops::{BitAnd, BitOr, Not};

use super::cover::{Cover, Role};
use super::occluder::{Body, Occluder};
use super::threshold::reach_of;
use crate::base::{BadValue, Color, FieldValue, OccluderId, Point, Record, record};

/// A set of the senses that a wall blocks, or that a query uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Channels(pub u32);

impl Channels {
    /// No channel.
    pub const NONE: Self = Self(0);
    /// What eyes use unless told otherwise.
    pub const SIGHT: Self = Self(1);
    /// What lights use unless told otherwise.
    pub const LIGHT: Self = Self(2);
    /// What [walkers](crate::Walker) use unless told otherwise. It is your own channel 0.
    pub const MOVEMENT: Self = Self::custom(0);
    /// For how far a sound carries. It is your own channel 1.
    pub const SOUND: Self = Self::custom(1);
    /// Every channel.
    pub const ALL: Self = Self(u32::MAX);

    /// One of your own 30 channels, numbered from 0. A higher number gives [`Self::NONE`].
    pub const fn custom(number: u32) -> Self {
        if number < 30 { Self(4 << number) } else { Self::NONE }
    }

    /// Whether the two sets share a channel.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Channels {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Channels {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Channels {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A side of a wall, walking from its first point to its last. Left is the side that +y is of +x.
/// The left of a closed shape is its inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub enum Side {
    /// The left.
    Left,
    /// The right.
    Right,
}

record! {
    /// What an occluder blocks. The default blocks everything, from both sides.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
    pub struct Rules {
        /// The channels that it blocks.
        pub blocks: Channels [Plain, "the channels"] = Channels::ALL,
        /// Of those, the channels on which it is terrain: a line passes the first terrain wall that it
        /// crosses and stops at the second, so a thicket is seen into but not through.
        pub terrain: Channels [Plain, "the terrain"] = Channels::NONE,
        /// If set, it blocks only eyes that stand on this side.
        pub one_way: Option<Side> [Plain, "the side"] = None,
        /// A lit solid blocks where a line leaves it, so it shades only what lies behind it.
        pub lit: bool [Plain, "lit"] = false,
        /// Marks it as a door, for editors and files. Any occluder can be opened.
        pub door: bool [Plain, "door"] = false,
        /// While open, it blocks nothing.
        pub open: bool [Plain, "open"] = false,
        /// The height of its underside: above 0 it floats.
        pub base: f64 [Length, "the base"] = 0.0,
        /// The height of its top, infinite by default. A line at that height or above passes over it.
        pub height: f64 [Limit, "the height"] = f64::INFINITY,
        /// Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the light
        /// that crosses a wall, or enters a solid, by this colour.
        pub tint: Option<Color> [Share, "the tint"] = None,
        /// In three-quarter view, how far up the screen the art shows its front. That much is lit from
        /// the ground before each edge that faces down the screen.
        pub face: f64 [Length, "the face"] = 0.0,
        /// With bounced light, the share of each colour that it gives back. Each is below 1.
        pub reflects: Option<Color> [Share, "the reflectance"] = None,
        /// With bounced light, the light that it gives off itself.
        pub emits: Color [Plain, "the emission"] = Color::BLACK,
        /// The channels on which a thin wall lets through a source that is nearer to it than the
        /// threshold, as a window does. It always stops walkers, the sun and bounced light.
        pub proximity: Channels [Plain, "the proximity"] = Channels::NONE,
        /// The channels on which a thin wall lets through a source that is farther than the threshold.
        pub reverse_proximity: Channels [Plain, "the reverse proximity"] = Channels::NONE,
        /// The threshold for sight, and for your own channels. At 0 nothing gets through.
        pub sight_threshold: f64 [Length, "the sight threshold"] = 0.0,
        /// The threshold for light.
        pub light_threshold: f64 [Length, "the light threshold"] = 0.0,
        /// The threshold for sound.
        pub sound_threshold: f64 [Length, "the sound threshold"] = 0.0,
        /// Whether a source gets less far past the wall the nearer it is to the threshold.
        pub attenuation: bool [Plain, "the attenuation"] = false,
        /// Marks a door that players are not told of.
        pub secret: bool [Plain, "secret"] = false,
        /// Marks a door as locked. The engine only keeps it.
        pub locked: bool [Plain, "locked"] = false,
    }
}

impl FieldValue for Channels {}
impl FieldValue for Side {}

impl Default for Rules {
    fn default() -> Self {
        Self::blank()
    }
}

impl Rules {
    /// Whether it blocks everything, from both sides, from the ground up to its height.
    pub(crate) fn is_plain(self) -> bool {
        let Self { door, secret, locked, height, face, reflects, emits, .. } = self;
        self == Self { door, secret, locked, height, face, reflects, emits, ..Self::default() }
    }

    /// Glass stops bodies and sound as any wall does.
    #[inline]
    pub(crate) fn is_glass_to(self, channels: Channels) -> bool {
        self.tint.is_some() && channels.intersects(Channels::SIGHT | Channels::LIGHT)
    }

    pub(crate) fn check(self) -> Result<(), BadValue> {
        self.reflects.map_or(Ok(()), Color::check_reflectance)?;
        self.check_fields()?;
        self.check_thresholds()?;
        BadValue::check(self.height >= self.base, "the height", self.height, "at least the base")
    }
}

/// What crossing a wall does to a line of sight, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Passes,
    Terrain,
    Blocks,
}

impl Effect {
    /// The effect of a wall on an eye that stands on it, given whether the space `[before, beyond]`
    /// it is free. A thin wall lets it see both sides; a solid, even a lit one, only the free side.
    pub fn when_touched(self, is_free: [bool; 2], sees_both_sides: bool) -> Self {
        match is_free {
            [_, false] => Self::Blocks,
            [true, true] if sees_both_sides => Self::Passes,
            _ => self,
        }
    }
}

/// Where one line stops, among the walls that it crosses: at the first that blocks, or at the second
/// that is terrain. Views apply the same rule to whole wedges at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossings<T> {
    pub stop: Option<T>,
    first_terrain: Option<T>,
}

impl<T> Default for Crossings<T> {
    fn default() -> Self {
        Self { stop: None, first_terrain: None }
    }
}

impl<T: Copy> Crossings<T> {
    /// Takes in a wall that does not let the line pass freely. Walls may come in any order, and
    /// terrain walls that coincide count once.
    #[inline]
    pub fn meet(
        &mut self,
        effect: Effect,
        mut wall: T,
        is_nearer: impl Fn(T, T) -> bool,
        coincide: impl Fn(T, T) -> bool,
    ) {
        if effect == Effect::Terrain {
            let first = self.first_terrain.get_or_insert(wall);
            if coincide(*first, wall) {
                return;
            } else if is_nearer(wall, *first) {
                std::mem::swap(first, &mut wall);
            }
        }
        if self.stop.is_none_or(|old| is_nearer(wall, old)) {
            self.stop = Some(wall);
        }
    }
}

/// What one query uses and ignores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter<'a> {
    pub channels: Channels,
    pub ignored: &'a [OccluderId],
    /// The least and the greatest height of the line of sight. Only what spans both is in its way.
    pub heights: [f64; 2],
    pub strictness: Strictness,
    /// Where its lines start, if thresholds count, and where its one line ends. A view has no end.
    pub source: Option<&'a Point>,
    pub target: Option<&'a Point>,
}

/// Which of the walls in a line's way stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    ByRules,
    /// Terrain, one-way walls and lit solids do too, at once and from both sides.
    EveryWall,
    EvenGlass,
    /// What stops a body from both sides: terrain, lit solids and the edges of floors do, and one-way
    /// walls do not.
    Body,
}

impl Filter<'_> {
    /// Whether every occluder with the default rules blocks this query.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.channels != Channels::NONE && self.ignored.is_empty()
    }

    /// Whether an occluder with the default rules blocks this query.
    #[inline]
    pub fn heeds(self, index: u32) -> bool {
        self.channels != Channels::NONE && !self.ignored.iter().any(|id| id.index == index)
    }

    /// The occluder's effect on an eye that stands on its `[left, right]`.
    #[inline]
    pub fn effects(self, index: u32, occluder: &Occluder) -> [Effect; 2] {
        let effect = match self.strictness {
            Strictness::EvenGlass => self.meets(index, occluder.rules),
            _ if self.has_threshold(occluder) && self.gets_through(occluder) => Effect::Passes,
            _ => self.strength(index, occluder.rules),
        };
        if self.strictness == Strictness::Body {
            let is_wall = effect != Effect::Passes && occluder.rules.one_way.is_none();
            let stops = is_wall || occluder.body() == Body::Floor;
            return [if stops { Effect::Blocks } else { Effect::Passes }; 2];
        } else if self.strictness != Strictness::ByRules && effect != Effect::Passes {
            return [Effect::Blocks; 2];
        }
        let lit = (occluder.rules.lit && occluder.body() == Body::Solid).then_some(Side::Left);
        match occluder.rules.one_way.or(lit) {
            None => [effect, effect],
            Some(Side::Left) => [effect, Effect::Passes],
            Some(Side::Right) => [Effect::Passes, effect],
        }
    }

    #[inline]
    fn has_threshold(self, occluder: &Occluder) -> bool {
        occluder.rules.thresholded().intersects(self.channels)
    }

    /// How far from the source its lines get through a wall that it is within the threshold of, or 0.
    #[inline]
    pub fn reach_through(self, occluder: &Occluder) -> f64 {
        let counts = self.has_threshold(occluder) && self.strictness == Strictness::ByRules;
        self.source.filter(|_| counts).map_or(0.0, |&it| occluder.reach_through(it, self.channels))
    }

    #[inline]
    fn gets_through(self, occluder: &Occluder) -> bool {
        let needed = self.source.zip(self.target).map_or(0.0, |(&from, &to)| reach_of(to - from));
        self.reach_through(occluder) > needed
    }

    /// What the covers of one piece do to an eye on its left (`side` 0) or right, and the first
    /// cover that does it. `live` finds the occluders that count.
    pub fn strongest<'a>(
        self,
        covers: &[Cover],
        side: usize,
        live: impl Fn(u32) -> Option<&'a Occluder>,
    ) -> (Effect, Option<Cover>) {
        let mut strongest = (Effect::Passes, None);
        for &cover in covers {
            let effect = match live(cover.occluder) {
                Some(occluder) => cover.effect(self.effects(cover.occluder, occluder), side),
                None if cover.role == Role::Bounds => Effect::Blocks,
                None => Effect::Passes,
            };
            if effect > strongest.0 {
                strongest = (effect, Some(cover));
            }
        }
        strongest
    }

    /// Whether an eye inside the occluder sees nothing. One may stand in terrain or a one-way ring.
    #[inline]
    pub fn is_solid(self, index: u32, occluder: &Occluder) -> bool {
        let least =
            if self.strictness == Strictness::Body { Effect::Terrain } else { Effect::Blocks };
        occluder.body() == Body::Solid
            && occluder.rules.one_way.is_none()
            && self.strength(index, occluder.rules) >= least
    }

    #[inline]
    fn strength(self, index: u32, rules: Rules) -> Effect {
        if rules.is_glass_to(self.channels) { Effect::Passes } else { self.meets(index, rules) }
    }

    /// What the occluder would do if it were not glass.
    #[inline]
    fn meets(self, index: u32, rules: Rules) -> Effect {
        let is_in_way = rules.base <= self.heights[0] && self.heights[1] < rules.height;
        if is_in_way { self.strength_at_any_height(index, rules) } else { Effect::Passes }
    }

    /// What it would do if it were in the way, and not glass.
    #[inline]
    pub fn strength_at_any_height(self, index: u32, rules: Rules) -> Effect {
        if rules.open || !rules.blocks.intersects(self.channels) || !self.heeds(index) {
            Effect::Passes
        } else if (rules.blocks & !rules.terrain).intersects(self.channels) {
            Effect::Blocks
        } else {
            Effect::Terrain
        }
    }
}
