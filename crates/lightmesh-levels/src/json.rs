//! What every JSON format needs: errors with a place, and lists that stand for objects.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::{Fault, Place};

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| locate::<T>(text, &error))
}

/// Parses `text`, and reports the path of each key that `T` does not know.
pub(crate) fn parse_noting<'a, T: Deserialize<'a>>(
    text: &'a str,
    mut unknown: impl FnMut(String),
) -> Result<T, Fault> {
    let mut source = serde_json::Deserializer::from_str(text);
    let value = serde_ignored::deserialize(&mut source, |path| unknown(spell(&path)));
    value.and_then(|value| source.end().map(|()| value)).map_err(|error| locate::<T>(text, &error))
}

/// Tracking the path is slow, so only a failure is parsed again for it.
fn locate<'a, T: Deserialize<'a>>(text: &'a str, error: &serde_json::Error) -> Fault {
    let again = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
    fault(&again.map_or_else(|it| it.path().to_string(), |_: T| String::new()), error)
}

pub(crate) fn fault(path: &str, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the file ends too early; it may have been cut short",
        Some(("expected value", _)) => "expected a JSON value; comments and NaN are not allowed",
        Some((cause, _)) => cause,
        None => &message,
    };
    let cause = match cause.rsplit_once(", expected ") {
        Some((found, "f32" | "f64")) => &format!("{found}, expected a number"),
        Some((found, "u8" | "u32")) => &format!("{found}, expected a whole number from 0"),
        _ => cause,
    };
    let place = Place::Column(error.line().max(1), error.column().max(1));
    match path.trim_end_matches(['?', '.']) {
        "" => place.fault(cause),
        path => place.fault(format!("{path}: {cause}")),
    }
}

fn spell(path: &serde_ignored::Path) -> String {
    use serde_ignored::Path::*;
    match path {
        Root => String::new(),
        Seq { parent, index } => format!("{}[{index}]", spell(parent)),
        Map { parent: Root, key } => key.escape_debug().to_string(),
        Map { parent, key } => format!("{}.{}", spell(parent), key.escape_debug()),
        Some { parent } | NewtypeStruct { parent } | NewtypeVariant { parent } => spell(parent),
    }
}

/// Either form of a value. Unlike an untagged enum, it keeps the error of the form that was used.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(crate) enum ListOrObject<L, O> {
    List(L),
    Object(O),
}

impl<'de, L: Deserialize<'de>, O: Deserialize<'de>> Deserialize<'de> for ListOrObject<L, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm(PhantomData))
    }
}

struct EitherForm<L, O>(PhantomData<(L, O)>);

impl<'de, L: Deserialize<'de>, O: Deserialize<'de>> Visitor<'de> for EitherForm<L, O> {
    type Value = ListOrObject<L, O>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(list)).map(ListOrObject::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        O::deserialize(MapAccessDeserializer::new(object)).map(ListOrObject::Object)
    }
}

/// A point written as `{"x": 1, "y": 2}`.
#[derive(Clone, Copy, Default, serde::Deserialize)]
pub(crate) struct Xy {
    pub x: f64,
    pub y: f64,
}

impl Xy {
    pub fn point(&self) -> lightmesh::Point {
        lightmesh::Point::new(self.x, self.y)
    }
}
