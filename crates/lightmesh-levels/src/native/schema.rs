//! The format's JSON Schema, made from the keys themselves.

use lightmesh::Texture;
use lightmesh::internals::Unit;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::File;
use super::occluder::Properties;
use super::record::{Keys, NoKeys};
use super::spelling::{Key, Pass, Spelled, key_of, needed_fields};
use super::values::Picture;

/// What a key's value is read and written as.
pub(crate) trait Form: Serialize + DeserializeOwned {
    /// Its schema, where its numbers are in this unit.
    fn schema(unit: Unit) -> Value;
}

/// Gives each type its schema.
macro_rules! forms {
    ($($form:ty: $schema:tt,)*) => {$(
        impl $crate::native::schema::Form for $form {
            fn schema(_: lightmesh::internals::Unit) -> serde_json::Value {
                serde_json::json!($schema)
            }
        }
    )*};
}
pub(super) use forms;

forms! {
    bool: {"type": "boolean"},
    i32: {"type": "integer"},
    u32: {"type": "integer", "minimum": 0},
    String: {"type": "string"},
    NoKeys: {"type": "object", "additionalProperties": false, "properties": {}},
}

impl Form for f64 {
    fn schema(unit: Unit) -> Value {
        match unit {
            Unit::Plain | Unit::Direction => json!({"$ref": "#/$defs/coordinate"}),
            Unit::Length => json!({"$ref": "#/$defs/length"}),
            Unit::Limit | Unit::Spread => json!({"type": "number", "minimum": 0}),
            Unit::Angle => json!({"type": "number"}),
            Unit::Elevation => json!({"type": "number", "minimum": -90, "maximum": 90}),
            Unit::Share => json!({"type": "number", "minimum": 0, "maximum": 1}),
            Unit::Brightness => json!({"type": "number", "minimum": 0, "maximum": 1e6}),
        }
    }
}

impl Form for f32 {
    fn schema(unit: Unit) -> Value {
        f64::schema(unit)
    }
}

impl<T: Form> Form for Vec<T> {
    fn schema(unit: Unit) -> Value {
        json!({"type": "array", "items": T::schema(unit)})
    }
}

impl<T: Form, const N: usize> Form for [T; N]
where
    Self: Serialize + DeserializeOwned,
{
    fn schema(unit: Unit) -> Value {
        with(Vec::<T>::schema(unit), json!({"minItems": N, "maxItems": N}))
    }
}

impl<R: Spelled, X: Form + Default> Form for Box<Keys<R, X>> {
    fn schema(unit: Unit) -> Value {
        let mut schema = X::schema(unit);
        let mut keys = Describer(Map::new());
        R::blank().walk(&mut keys);
        schema["properties"] = with(keys.0.into(), schema["properties"].take());
        let needed: Vec<_> = needed_fields::<R>().map(|(_, field)| key_of(field)).collect();
        if !needed.is_empty() {
            schema["required"] = needed.into();
        }
        schema
    }
}

struct Describer(Map<String, Value>);

impl Pass for Describer {
    fn key<F: Form>(&mut self, key: Key, shown: impl FnOnce() -> Option<F>) -> Option<F> {
        let mut schema = described::<F>(key.field.doc, key.field.unit);
        // A stand-in is no default, and JSON has no infinity.
        let is_fixed = !key.field.is_required && key.name != "frame";
        if let Some(default) = shown().map(|it| json!(it)).filter(|it| is_fixed && !it.is_null()) {
            schema["default"] = default;
        }
        assert!(self.0.insert(key.name.into(), schema).is_none(), "two keys are {}", key.name);
        None
    }

    fn picture(&mut self, key: Key, _: Option<&Texture>) -> Option<Texture> {
        self.key::<Picture>(key, || None).and(None)
    }
}

/// The schema of a key, with the first sentence of its comment put in a file's terms.
pub(super) fn described<F: Form>(doc: &str, unit: Unit) -> Value {
    let doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = doc.split(". ").next().and_then(|it| it.split("; see").next());
    let sentence = sentence.unwrap_or_default().trim_end_matches('.');
    let unlinked = sentence.split('[').map(|part| match part.split_once("](") {
        Some((text, rest)) => text.to_owned() + rest.split_once(')').map_or("", |it| it.1),
        None => part.replace(']', ""),
    });
    let text = unlinked.collect::<String>().replace("radians", "degrees").replace("π/2", "90");
    let description = if text.is_empty() { json!({}) } else { json!({"description": text + "."}) };
    with(description, F::schema(unit))
}

/// The keys of both objects. Where they clash, those of `more` win.
pub(super) fn with(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

/// The text of `docs/level.schema.json`.
#[doc(hidden)]
pub fn level_schema() -> String {
    let needing = |keys: &[&str]| keys.iter().map(|key| json!({"required": [key]})).collect();
    let contents: Value =
        needing(&["bounds", "walls", "solids", "floors", "lights", "sprites", "background"]);
    let shapes: Value = needing(&["points", "rings", "rectangle", "circle", "ellipse", "capsule"]);
    let channel = json!({"oneOf": [{"enum": ["sight", "light", "movement", "sound"]}, {"type": "integer", "minimum": 0, "maximum": 29}]});
    let mut schema = File::schema(Unit::Plain);
    schema["properties"]["$schema"] = String::schema(Unit::Plain);
    schema["properties"]["lights"]["items"]["not"] = json!({"required": ["falloff", "bright"]});
    let head = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated by `cargo run -p bindings-generate`.",
        "title": "Lightmesh level",
        "description": "Walls, lights and pictures. Angles are in degrees, from +x toward +y.",
        "anyOf": contents,
        "$defs": {
            "coordinate": {"type": "number", "minimum": -1e15, "maximum": 1e15},
            "length": {"type": "number", "minimum": 0, "maximum": 1e15},
            "color": {"oneOf": [
                {"type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$", "description": "sRGB."},
                described::<[f32; 3]>("Linear light.", Unit::Brightness),
            ]},
            "channels": {"oneOf": [{"type": "boolean"}, channel, {"type": "array", "items": channel}]},
            "occluder": {"oneOf": [
                with(Vec::<[f64; 2]>::schema(Unit::Plain), json!({"minItems": 2})),
                with(Box::<Properties>::schema(Unit::Plain), json!({"oneOf": shapes})),
            ]},
        },
    });
    format!("{:#}\n", with(schema, head))
}
