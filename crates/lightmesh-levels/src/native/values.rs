//! The small values that many keys share.

use lightmesh::{Channels, Color};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Declares an object whose keys are all optional, and left out of a file when they are not set.
macro_rules! keys {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($key:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        $visibility struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)*
        }
    };
}
pub(super) use keys;

/// The value, unless a reader would assume it.
pub(super) fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

pub(super) fn required<T>(value: Option<T>, key: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("it needs `{key}`"))
}

/// The angle in degrees, as the short number that was typed if there is one.
pub(super) fn degrees(radians: f64) -> f64 {
    let short = (radians.to_degrees() * 1e9).round() / 1e9;
    if short.to_radians() == radians { short } else { radians.to_degrees() }
}

/// `true` for every channel, `false` for none, or a list of names and numbers.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Value", into = "Value")]
pub(crate) struct ChannelSet(pub Channels);

const NAMED: [(&str, Channels); 2] = [("sight", Channels::SIGHT), ("light", Channels::LIGHT)];

impl TryFrom<Value> for ChannelSet {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let one = |name: &Value| match name.as_f64() {
            Some(number @ 0.0..30.0) if number.fract() == 0.0 => {
                Some(Channels::custom(number as u32))
            }
            _ => NAMED.iter().find(|(known, _)| name == known).map(|&(_, channel)| channel),
        };
        let channels = match value {
            Value::Bool(all) => Some(if all { Channels::ALL } else { Channels::NONE }),
            Value::Array(names) => {
                names.iter().try_fold(Channels::NONE, |all, name| Some(all | one(name)?))
            }
            name => one(&name),
        };
        channels
            .map(Self)
            .ok_or(r#"expected true, false, or a list of "sight", "light" and 0 to 29"#)
    }
}

impl From<ChannelSet> for Value {
    fn from(ChannelSet(channels): ChannelSet) -> Self {
        if channels == Channels::ALL || channels == Channels::NONE {
            return (channels == Channels::ALL).into();
        }
        let named = NAMED.into_iter().map(|(name, channel)| (Self::from(name), channel));
        let all = named.chain((0..30).map(|number| (number.into(), Channels::custom(number))));
        all.filter(|(_, channel)| channels.intersects(*channel)).map(|(name, _)| name).collect()
    }
}

/// `"#rrggbb"` in sRGB, or three linear numbers.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Value", into = "Value")]
pub(crate) struct Paint(pub Color);

impl TryFrom<Value> for Paint {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if let Some(text) = value.as_str() {
            return text.parse().map(Self).map_err(|error| format!("{error}"));
        }
        let parts = <[f32; 3]>::deserialize(value).ok();
        let parts = parts.filter(|parts| parts.iter().all(|part| (0.0..=1e6).contains(part)));
        let expected = r##"expected "#rrggbb", or three linear numbers from 0 to 1e6"##;
        parts.map(|parts| Self(parts.into())).ok_or(expected.into())
    }
}

impl From<Paint> for Value {
    fn from(Paint(color): Paint) -> Self {
        let text = color.to_string();
        if text.parse() == Ok(color) { text.into() } else { <[f32; 3]>::from(color).into() }
    }
}
