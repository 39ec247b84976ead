//! The types of the records' fields that C has no word for.

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Color, Falloff, Side, SpriteShadow, Texture, ToneMap};

use crate::boundary::Unchecked;
use crate::values::LmPoint;

/// The header's `LM_NONE`. No field allows it, and unlike NaN a slip seldom makes it.
pub(crate) const NONE: f64 = f64::NEG_INFINITY;
#[allow(dead_code, reason = "for any record with an optional colour")]
pub(crate) const NO_COLOR: Color = Color::grey(NONE as f32);

#[inline]
pub fn unless<T: PartialEq>(value: T, none: T) -> Option<T> {
    (value != none).then_some(value)
}

/// A side of a wall, walking from its first point to its last. A closed shape's inside is its left.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
pub enum LmSide {
    Both,
    Left,
    Right,
}

/// How light weakens. Below, `d` is the distance over the range.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
pub enum LmFalloff {
    /// Full strength up to the range.
    None,
    /// `1 - d`.
    Linear,
    /// `(1 - d^2)^2`.
    Smooth,
    /// `(1 - d^2) / (1 + 25 d^2)`.
    InverseSquare,
    /// Full strength up to the light's `bright`, then a quarter.
    BrightDim,
}

/// The shadow that a sprite casts.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
pub enum LmSpriteShadow {
    None,
    /// The whole picture, turned about the root and stretched along the light.
    Turned,
    /// The base stays where it is, and the top leans along the light.
    Pinned,
    /// A dark copy of the picture, as of something flat in the air.
    Drop,
    /// A turned one, through a mask that rounds off the corners of its foot.
    RoundFoot,
    /// A soft ellipse round the root.
    Blob,
}

/// What becomes of light that is brighter than white.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
pub enum LmToneMap {
    /// Each component stops at 1.
    Clip,
    /// `x / (1 + x)`: gentle, and it never reaches white.
    Reinhard,
    /// Like film, it keeps dark tones and lets bright colours burn to white.
    Film,
}

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct LmFrame {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// Converts each way between a C enum and a Rust value.
macro_rules! twins {
    ($c:ident, $rust:ty: $($name:ident = [$($value:tt)*]),*) => {
        impl From<$c> for $rust {
            fn from(it: $c) -> Self {
                match it { $($c::$name => $($value)*),* }
            }
        }

        impl From<$rust> for $c {
            fn from(it: $rust) -> Self {
                match it { $($($value)* => Self::$name),* }
            }
        }
    };
}
pub(crate) use twins;

twins!(LmSide, Option<Side>: Both = [None], Left = [Some(Side::Left)], Right = [Some(Side::Right)]);
twins!(LmToneMap, ToneMap: Clip = [ToneMap::Clip], Reinhard = [ToneMap::Reinhard], Film = [ToneMap::Film]);

impl LmFalloff {
    pub fn with(self, bright: f64) -> Falloff {
        match self {
            Self::None => Falloff::None,
            Self::Linear => Falloff::Linear,
            Self::Smooth => Falloff::Smooth,
            Self::InverseSquare => Falloff::InverseSquare,
            Self::BrightDim => Falloff::BrightDim { bright },
        }
    }

    pub fn of(falloff: Falloff) -> (Unchecked<Self>, f64) {
        let (name, bright) = match falloff {
            Falloff::None => (Self::None, 0.0),
            Falloff::Linear => (Self::Linear, 0.0),
            Falloff::Smooth => (Self::Smooth, 0.0),
            Falloff::InverseSquare => (Self::InverseSquare, 0.0),
            Falloff::BrightDim { bright } => (Self::BrightDim, bright),
        };
        (Unchecked::new(name), bright)
    }
}

impl LmSpriteShadow {
    pub fn with(self, size: f64, radii: LmPoint) -> SpriteShadow {
        match self {
            Self::None => SpriteShadow::None,
            Self::Turned => SpriteShadow::Turned,
            Self::Pinned => SpriteShadow::Pinned { thickness: size },
            Self::Drop => SpriteShadow::Drop { height: size },
            Self::RoundFoot => SpriteShadow::RoundFoot,
            Self::Blob => SpriteShadow::Blob { radii: [radii.x, radii.y] },
        }
    }

    pub fn of(shadow: SpriteShadow) -> (Unchecked<Self>, f64, LmPoint) {
        let (name, size, [x, y]) = match shadow {
            SpriteShadow::None => (Self::None, 0.0, [0.0; 2]),
            SpriteShadow::Turned => (Self::Turned, 0.0, [0.0; 2]),
            SpriteShadow::Pinned { thickness } => (Self::Pinned, thickness, [0.0; 2]),
            SpriteShadow::Drop { height } => (Self::Drop, height, [0.0; 2]),
            SpriteShadow::RoundFoot => (Self::RoundFoot, 0.0, [0.0; 2]),
            SpriteShadow::Blob { radii } => (Self::Blob, 0.0, radii),
        };
        (Unchecked::new(name), size, LmPoint { x, y })
    }
}

impl LmFrame {
    /// Its left, top, width and height, where zeroes are the whole texture.
    pub fn of(self, texture: &Texture) -> [u32; 4] {
        let [width, height] = texture.size();
        unless([self.left, self.top, self.width, self.height], [0; 4])
            .unwrap_or([0, 0, width, height])
    }

    pub fn within(frame: [u32; 4], texture: &Texture) -> Self {
        let [left, top, width, height] =
            unless(frame, Self::default().of(texture)).unwrap_or([0; 4]);
        Self { left, top, width, height }
    }
}
