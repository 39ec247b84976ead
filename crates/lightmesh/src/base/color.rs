use std::fmt;
use std::ops::{Add, Mul};
use std::str::FromStr;

use super::error::BadValue;

/// A colour or an amount of light, in linear sRGB. White is 1; light may be brighter.
///
/// ```
/// use lightmesh::Color;
/// let grey: Color = "#bcbcbc".parse()?;
/// assert!((grey.g - 0.5).abs() < 0.01);
/// assert_eq!(grey.to_string(), "#bcbcbc");
/// # Ok::<(), lightmesh::BadValue>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

/// The brightest that a colour or an intensity may be.
const BRIGHTEST: f32 = 1e6;

impl Color {
    /// No light.
    pub const BLACK: Self = Self::grey(0.0);
    /// The light under which a surface shows its own colour.
    pub const WHITE: Self = Self::grey(1.0);

    /// From linear components.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }

    /// The same linear amount of each component.
    pub const fn grey(level: f32) -> Self {
        Self::linear(level, level, level)
    }

    /// From sRGB bytes, as colour pickers and pictures give them.
    pub fn srgb(r: u8, g: u8, b: u8) -> Self {
        let decode = |byte: u8| match f32::from(byte) / 255.0 {
            dark @ ..=0.040_45 => dark / 12.92,
            value => libm::powf((value + 0.055) / 1.055, 2.4),
        };
        [r, g, b].map(decode).into()
    }

    /// The nearest sRGB bytes. What is brighter than white is clipped.
    pub fn to_srgb(self) -> [u8; 3] {
        <[f32; 3]>::from(self).map(|linear| {
            let curved = match linear {
                ..=0.003_130_8 => 12.92 * linear,
                _ => 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055,
            };
            (curved * 255.0 + 0.5) as u8
        })
    }

    /// What red, green and blue each count for in the [luminance](Self::luminance).
    pub const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

    /// How bright it looks: 0 for black and 1 for white.
    #[inline]
    pub fn luminance(self) -> f32 {
        let [r, g, b] = Self::LUMINANCE;
        r * self.r + g * self.g + b * self.b
    }

    pub(crate) fn brightest_part(self) -> f32 {
        self.r.max(self.g).max(self.b)
    }

    /// The more of each component.
    pub(crate) fn brighter(self, other: Self) -> Self {
        Self::linear(self.r.max(other.r), self.g.max(other.g), self.b.max(other.b))
    }

    /// Light between walls that gave it all back would grow without end.
    pub(crate) fn check_reflectance(self) -> Result<(), BadValue> {
        let parts = <[f32; 3]>::from(self);
        BadValue::check(
            parts.iter().all(|part| (0.0..1.0).contains(part)),
            "the reflectance",
            parts,
            "0 or more, and below 1",
        )
    }

    /// Reports a component that is negative, too large or not a number.
    pub(crate) fn check(self, name: &str) -> Result<(), BadValue> {
        <[f32; 3]>::from(self).into_iter().try_for_each(|part| check_brightness(name, part))
    }
}

pub(crate) fn check_brightness(name: &str, value: f32) -> Result<(), BadValue> {
    BadValue::check((0.0..=BRIGHTEST).contains(&value), name, value, "from 0 to 1e6")
}

impl From<[f32; 3]> for Color {
    #[inline]
    fn from([r, g, b]: [f32; 3]) -> Self {
        Self { r, g, b }
    }
}

impl From<Color> for [f32; 3] {
    #[inline]
    fn from(Color { r, g, b }: Color) -> Self {
        [r, g, b]
    }
}

impl Add for Color {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::linear(self.r + other.r, self.g + other.g, self.b + other.b)
    }
}

impl Mul for Color {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::linear(self.r * other.r, self.g * other.g, self.b * other.b)
    }
}

impl Mul<f32> for Color {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        self * Self::grey(factor)
    }
}

/// Reads `#rrggbb` or `#rgb` in sRGB. The `#` is optional.
impl FromStr for Color {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let hex = text.trim().trim_start_matches('#');
        let digits: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::srgb(r * 17, g * 17, b * 17)),
            Some(&[r, s, g, h, b, c]) => Ok(Self::srgb(r * 16 + s, g * 16 + h, b * 16 + c)),
            _ => Err(BadValue::new("the colour", text, "written as #rrggbb or #rgb")),
        }
    }
}

/// Writes `#rrggbb` in sRGB.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.to_srgb();
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
