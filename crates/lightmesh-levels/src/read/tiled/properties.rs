//! Custom properties, in each form that Tiled has written them.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::json::ListOrObject;
use crate::read::picker::Custom;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    /// The class or the enum of its value.
    #[serde(alias = "propertyType")]
    propertytype: String,
    #[serde(alias = "default")]
    value: Value,
    /// The members of a class, in XML. JSON has them in `value`.
    properties: Vec<Property>,
}

/// A thing's properties. The members of a class-valued one count as the thing's own, under their
/// bare names and after its name, so `light.range` is both `range` and `light_range`.
#[derive(Default)]
pub(super) struct Properties {
    pub custom: Custom,
    /// The name and the class of each class-valued property. They name the thing too.
    pub parts: Vec<[String; 2]>,
}

impl Properties {
    /// Keeps the values that pass `is_kept`.
    pub fn of(list: Vec<Property>, is_kept: fn(&Value) -> bool) -> Self {
        let mut parts = Vec::new();
        let pairs = flatten(list, "", &mut parts).into_iter();
        Self { custom: pairs.filter(|(_, value)| is_kept(value)).collect(), parts }
    }
}

/// Every name and value, with those that are less deep last, where they win.
fn flatten(list: Vec<Property>, owner: &str, parts: &mut Vec<[String; 2]>) -> Vec<(String, Value)> {
    let (mut inner, mut own) = (Vec::new(), Vec::new());
    for Property { name, kind, propertytype, value, mut properties } in list {
        match value {
            Value::Object(members) => properties = listed(members),
            _ if kind == "class" => {}
            value => {
                own.extend((!owner.is_empty()).then(|| (format!("{owner}{name}"), value.clone())));
                own.push((name, value));
                continue;
            }
        }
        inner.extend(flatten(properties, &name, parts));
        parts.push([name, propertytype]);
    }
    inner.extend(own);
    inner
}

fn listed(object: Map<String, Value>) -> Vec<Property> {
    object
        .into_iter()
        .map(|(name, value)| Property { name, value, ..Property::default() })
        .collect()
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        // Before Tiled 1.2 they were an object.
        let list = match Option::deserialize(source)? {
            Some(ListOrObject::List(list)) => list,
            Some(ListOrObject::Object(object)) => listed(object),
            None => Vec::new(),
        };
        Ok(Self::of(list, |_| true))
    }
}
