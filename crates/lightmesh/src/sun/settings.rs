//! The sun, as users describe it.

use std::f64::consts::FRAC_PI_2;

use crate::base::{BadValue, Color, FieldValue, Point, Record, Texture, record};
use crate::scene::Channels;

/// No shadow is longer than this many times its caster's height. The sun reaches the cap at 0.57°.
pub const MAX_SHADOW_STRETCH: f64 = 100.0;

/// How an occluder's outline becomes a shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outlines {
    /// The ground that the outline sweeps: a courtyard keeps its sunny part.
    #[default]
    Exact,
    /// The convex hull of that: fewer triangles, but hollows and holes are filled.
    Hull,
}

record! {
    /// Parallel light from a height in the sky, whose shadows end.
    ///
    /// ```
    /// let sun = lightmesh::Sun::new(0.0, 45_f64.to_radians()).softness(0.25);
    /// assert!((sun.stretch() - 1.0).abs() < 1e-12);
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Sun {
        /// The direction in which shadows fall, in radians.
        pub shadow_direction: f64 [Angle, "the shadow direction", required] = 0.0,
        /// Its angle above the horizon in radians, from −π/2 to π/2. Below 0 it gives no light.
        pub elevation: f64 [Elevation, "the elevation in degrees", required] = FRAC_PI_2 / 2.0,
        /// Its colour. The default is white.
        pub color: Color [Plain, "the colour"] = Color::WHITE,
        /// What the colour is multiplied by. The default is 1.
        pub intensity: f32 [Brightness, "the intensity"] = 1.0,
        /// The width of the soft fringe round the shadows of outlines and sprites. The default is 0.
        pub softness: f64 [Length, "the softness"] = 0.0,
        /// Shadows fade as `1 − saturate(distance × falloff)`. The default is 0.
        pub falloff: f64 [Length, "the falloff"] = 0.0,
        /// The length at which shadows are cut short. The default is infinite.
        pub max_length: f64 [Limit, "the maximum length"] = f64::INFINITY,
        /// The height that stands in for an occluder's infinite one. It too is infinite by default,
        /// and then such a shadow crosses the whole scene.
        pub default_height: f64 [Limit, "the default height"] = f64::INFINITY,
        /// How outlines become shadows.
        pub outlines: Outlines [Plain, "the outlines"] = Outlines::Exact,
        /// Occluders cast shadows if they block any of these. The default is [`Channels::LIGHT`].
        pub channels: Channels [Plain, "the channels"] = Channels::LIGHT,
        /// Its alpha is the shade across the fringe, from inside on the left to outside on the right.
        pub gradient: Option<Texture> [Plain, "the gradient"] = None,
        /// Its alpha masks each [`SpriteShadow::RoundFoot`](crate::SpriteShadow::RoundFoot), with the
        /// root in the middle of its bottom edge. See [`round_foot`](crate::round_foot).
        pub foot_mask: Option<Texture> [Plain, "the foot mask"] = None,
        /// Its alpha is the shade of each [`SpriteShadow::Blob`](crate::SpriteShadow::Blob).
        pub blob: Option<Texture> [Plain, "the blob"] = None,
        /// Whether a [`Lighting`](crate::Lighting) only draws it: no question about light counts it.
        pub for_show: bool [Plain, "for show"] = false,
    }
}

impl FieldValue for Outlines {}

impl Sun {
    /// A white sun with hard shadows. Both angles are in radians.
    pub fn new(shadow_direction: f64, elevation: f64) -> Self {
        Self { shadow_direction, elevation, ..Self::blank() }
    }

    /// The sun at a compass bearing (radians clockwise from north, as almanacs give it), on a map
    /// whose +x is east and +y north.
    pub fn from_compass(azimuth: f64, elevation: f64) -> Self {
        Self::new(-FRAC_PI_2 - azimuth, elevation)
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the intensity.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Puts a soft fringe of this width round the shadows of outlines.
    pub fn softness(self, softness: f64) -> Self {
        Self { softness, ..self }
    }

    /// Fades shadows out over a distance of `1 / falloff`.
    pub fn falloff(self, falloff: f64) -> Self {
        Self { falloff, ..self }
    }

    /// Cuts shadows short at this length.
    pub fn max_length(self, max_length: f64) -> Self {
        Self { max_length, ..self }
    }

    /// Gives this height to occluders that have none.
    pub fn default_height(self, default_height: f64) -> Self {
        Self { default_height, ..self }
    }

    /// Chooses how outlines become shadows.
    pub fn outlines(self, outlines: Outlines) -> Self {
        Self { outlines, ..self }
    }

    /// Is only drawn: no question about light counts it.
    pub fn for_show(self) -> Self {
        Self { for_show: true, ..self }
    }

    /// Whether it is on or above the horizon.
    pub fn is_up(&self) -> bool {
        self.elevation >= 0.0
    }

    /// The length of the shadow of a unit of height, up to [`MAX_SHADOW_STRETCH`].
    pub fn stretch(&self) -> f64 {
        // Measured from the zenith, a sun straight overhead gives exactly 0.
        libm::tan(FRAC_PI_2 - self.elevation.max(0.0)).min(MAX_SHADOW_STRETCH)
    }

    /// The light on ground that is in no shadow.
    pub fn light(&self) -> Color {
        if self.is_up() { self.color * self.intensity } else { Color::BLACK }
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    pub(super) fn direction(&self) -> Point {
        Point::from_angle(self.shadow_direction)
    }
}
