//! One light, as users describe it.

use std::f64::consts::TAU;

use crate::base::{
    BadValue, Color, FieldValue, IntoPoint, OccluderId, Point, Record, Rect, Texture, Unit, record,
};
use crate::scene::Channels;
use crate::sight::Eye;

/// How light weakens from its source to its range. Below, `d` is the distance over the range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub enum Falloff {
    /// Full strength up to the range.
    None,
    /// `1 − d`.
    Linear,
    /// `(1 − d²)²`: a broad pool with no visible rim.
    #[default]
    Smooth,
    /// `(1 − d²) / (1 + 25 d²)`: a hot centre and a long tail, eased to 0 at the range.
    InverseSquare,
    /// A tabletop's two rings: full strength up to `bright`, then a quarter up to the range. Such
    /// lamps do not add to each other or to the ambient light, so dim and dim is dim.
    BrightDim {
        /// The radius of bright light, in the scene's units.
        bright: f64,
    },
}

/// The cone of a spot light. Both angles are whole widths, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Spot {
    /// Within this the light is at full strength.
    pub inner: f64,
    /// Outside this there is none.
    pub outer: f64,
}

record! {
    /// A point or spot light.
    ///
    /// ```
    /// use lightmesh::{Color, Light};
    /// let torch = Light::new([3, 4], 12.0).color(Color::srgb(255, 170, 80)).source_radius(0.3);
    /// assert!(torch.check().is_ok());
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Light {
        /// Where it stands.
        pub position: Point [Plain, "the position", required] = Point::ZERO,
        /// How far it reaches.
        pub range: f64 [Length, "the range", required] = 0.0,
        /// Its colour. The default is white.
        pub color: Color [Plain, "the colour"] = Color::WHITE,
        /// What the colour is multiplied by. The default is 1; 0 switches it off.
        pub intensity: f32 [Brightness, "the intensity"] = 1.0,
        /// How it weakens with distance.
        pub falloff: Falloff [Plain, "the bright radius"] = Falloff::Smooth,
        /// The radius of the disc that shines. At 0, the default, shadows are hard.
        pub source_radius: f64 [Length, "the source radius"] = 0.0,
        /// The direction of its cone and of its cookie's rightward axis, in radians.
        pub facing: f64 [Angle, "the facing"] = 0.0,
        /// Its cone, unless it shines all round.
        pub spot: Option<Spot> [Spread, "the cone"] = None,
        /// A picture that tints it, stretched over the square round its range.
        pub cookie: Option<Texture> [Plain, "the cookie"] = None,
        /// It is stopped by walls that block any of these. With [`Channels::NONE`] it casts no shadows.
        pub channels: Channels [Plain, "the channels"] = Channels::LIGHT,
        /// How high it hangs. The shadows of lower occluders end, and it shines down on normal maps.
        pub height: f64 [Length, "the height"] = 0.0,
        /// How deep it soaks into the solids that it strikes, straight in from each lit face.
        pub soak: f64 [Length, "the soak depth"] = 0.0,
        /// Where it stands on a thin wall, the side that it lights; see [`Eye::mounted`].
        pub mount: Option<Point> [Direction, "the mounting"] = None,
        /// Occluders that it shines through, such as whoever carries it.
        pub ignored: Vec<OccluderId> [Plain, "the ignored occluders"] = Vec::new(),
        /// Whether it is only drawn, like a guard's cone: no question counts it, and no fog.
        pub for_show: bool [Plain, "for show"] = false,
        /// Whether sprites cast their shapes from it, as they do by default.
        pub silhouettes: bool [Plain, "the silhouettes"] = true,
        /// The share of its light that also shows in the air, whatever the colour of the ground.
        pub haze: f32 [Share, "the haze"] = 0.0,
        /// The most of its strength that it loses as it wavers, from 0 to 1. It follows the lighting's time.
        pub flicker: f32 [Share, "the flicker"] = 0.0,
        /// Whether it is a source of darkness. It takes away the share of all light that it would add
        /// to white, whatever its colour. From a half on, darkvision fails too.
        pub darkness: bool [Plain, "the darkness"] = false,
    }
}

impl FieldValue for Falloff {
    fn check_as(&self, label: &str, _: Unit) -> Result<(), BadValue> {
        match *self {
            Self::BrightDim { bright } => BadValue::check_length(label, bright),
            _ => Ok(()),
        }
    }
}

impl FieldValue for Spot {
    fn check_as(&self, _: &str, unit: Unit) -> Result<(), BadValue> {
        self.outer.check_as("the outer angle", unit)?;
        let is_within = (0.0..=self.outer).contains(&self.inner);
        BadValue::check(is_within, "the inner angle", self.inner, "from 0 to the outer angle")
    }
}

impl Light {
    /// A white point light with a smooth falloff and hard shadows.
    pub fn new(position: impl IntoPoint, range: f64) -> Self {
        Self { position: position.into_point(), range, ..Self::blank() }
    }

    /// A source of [darkness](#structfield.darkness) that leaves nothing, up to its range.
    pub fn dark(position: impl IntoPoint, range: f64) -> Self {
        Self { darkness: true, falloff: Falloff::None, ..Self::new(position, range) }
    }

    /// Its colour times its intensity. That of darkness is a grey below zero.
    pub(super) fn strength(&self) -> Color {
        if self.darkness { Color::grey(-self.intensity) } else { self.color * self.intensity }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the intensity.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets the falloff.
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }

    /// Shines from a disc of this radius, and so casts soft shadows.
    pub fn source_radius(self, source_radius: f64) -> Self {
        Self { source_radius, ..self }
    }

    /// Shines toward `facing`, in a cone that fades from `inner` to `outer` radians wide.
    pub fn spot(self, facing: f64, inner: f64, outer: f64) -> Self {
        Self { facing, spot: Some(Spot { inner, outer }), ..self }
    }

    /// Shines through a picture.
    pub fn cookie(self, cookie: Texture) -> Self {
        Self { cookie: Some(cookie), ..self }
    }

    /// Is stopped only by walls that block one of `channels`.
    pub fn channels(self, channels: Channels) -> Self {
        Self { channels, ..self }
    }

    /// Hangs at `height` above the ground.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Soaks `depth` into the solids that it strikes.
    pub fn soak(self, depth: f64) -> Self {
        Self { soak: depth, ..self }
    }

    /// Where it stands on a thin wall, lights only the side that `direction` points to.
    pub fn mounted(self, direction: impl IntoPoint) -> Self {
        Self { mount: Some(direction.into_point()), ..self }
    }

    /// Shines through this occluder. Call it again for more.
    pub fn ignoring(mut self, id: OccluderId) -> Self {
        self.ignored.push(id);
        self
    }

    /// Shows this share of its light in the air.
    pub fn haze(self, haze: f32) -> Self {
        Self { haze, ..self }
    }

    /// Wavers by up to this share; see [`Lighting::set_time`](crate::Lighting::set_time).
    pub fn flicker(self, flicker: f32) -> Self {
        Self { flicker, ..self }
    }

    /// Is only drawn: no question counts it.
    pub fn for_show(self) -> Self {
        Self { for_show: true, ..self }
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    /// The square round its range.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.position, self.position).padded(self.range)
    }

    /// The eye that sees the ground which its centre lights.
    pub fn eye(&self) -> Eye {
        let fov = self.spot.map_or(TAU, |spot| spot.outer);
        let eye = Eye::at(self.position).range(self.range).cone(self.facing, fov);
        let eye = eye.channels(self.channels).height(self.height).target_height(0.0);
        self.ignored
            .iter()
            .copied()
            .fold(self.mount.into_iter().fold(eye, Eye::mounted), Eye::ignoring)
    }
}
