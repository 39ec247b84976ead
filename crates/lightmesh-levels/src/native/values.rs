//! The small values that many keys share.

use lightmesh::{Channels, Color, Rect};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schema::forms;

/// Declares an object whose keys are all optional, and left out of a file when they are not set.
/// Any JSON after a key's type is added to its schema.
macro_rules! keys {
    ($visibility:vis struct $name:ident {
        $($(#[doc = $doc:literal])* $key:ident: $kind:ty $(= $more:tt)?,)*
    }) => {
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        $visibility struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)*
        }

        impl $crate::native::schema::Form for $name {
            fn schema(unit: lightmesh::internals::Unit) -> serde_json::Value {
                use $crate::native::schema::{described, with};
                let mut schema = $crate::native::record::NoKeys::schema(unit);
                $(
                    let key = described::<$kind>(concat!($($doc),*), unit);
                    $(let key = with(key, serde_json::json!($more));)?
                    schema["properties"][stringify!($key)] = key;
                )*
                schema
            }
        }
    };
}
pub(super) use keys;

forms! {
    ChannelSet: {"$ref": "#/$defs/channels"},
    Paint: {"$ref": "#/$defs/color"},
    Picture: {"type": "string", "$comment": "A key of `pictures`, or a path from the level's folder."},
    Sides: (<[f64; 4]>::schema(lightmesh::internals::Unit::Plain)),
}

/// The value, unless a reader would assume it.
pub(super) fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// The angle in degrees, as the short number that was typed if there is one.
pub(super) fn degrees(radians: f64) -> f64 {
    let short = (radians.to_degrees() * 1e9).round() / 1e9;
    if short.to_radians() == radians { short } else { radians.to_degrees() }
}

/// The name of a picture.
#[derive(Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Picture(pub String);

/// A rectangle: min x, min y, max x, max y.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Sides([f64; 4]);

impl From<Rect> for Sides {
    fn from(Rect { min, max }: Rect) -> Self {
        Self([min.x, min.y, max.x, max.y])
    }
}

impl From<Sides> for Rect {
    fn from(Sides([x0, y0, x1, y1]): Sides) -> Self {
        Self::new([x0, y0], [x1, y1])
    }
}

/// `true` for every channel, `false` for none, or a list of names and numbers.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Value", into = "Value")]
pub(crate) struct ChannelSet(pub Channels);

const NAMED: [(&str, Channels); 2] = [("sight", Channels::SIGHT), ("light", Channels::LIGHT)];
/// These are written as their numbers, which every release reads.
const ALSO_NAMED: [(&str, Channels); 2] =
    [("movement", Channels::MOVEMENT), ("sound", Channels::SOUND)];

impl TryFrom<Value> for ChannelSet {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let one = |name: &Value| match name.as_f64() {
            Some(number @ 0.0..30.0) if number.fract() == 0.0 => {
                Some(Channels::custom(number as u32))
            }
            _ => NAMED
                .iter()
                .chain(&ALSO_NAMED)
                .find(|(known, _)| name == known)
                .map(|&(_, channel)| channel),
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
            .ok_or(r#"expected true, false, or a list of "sight", "light", "movement", "sound" and 0 to 29"#)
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
