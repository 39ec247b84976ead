//! Recasts Tiled's XML in the shape of its JSON, so that one model reads both.

use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value};

use crate::error::{Fault, Place};

const MAX_NESTING: usize = 32;
/// Attributes that stay text even where they look like numbers.
const TEXTS: [&str; 12] = [
    "name",
    "type",
    "class",
    "value",
    "default",
    "propertytype",
    "source",
    "template",
    "trans",
    "tintcolor",
    "backgroundcolor",
    "points",
];

#[derive(Default)]
struct Element {
    name: String,
    keys: Map<String, Value>,
    text: String,
}

pub(super) fn parse(text: &str) -> Result<Value, Fault> {
    let mut source = quick_xml::Reader::from_str(text);
    source.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let offset = text.floor_char_boundary(source.buffer_position() as usize);
        let fault = |cause: String| Place::in_text(text, offset).fault(cause);
        match source.read_event().map_err(|error| fault(error.to_string()))? {
            Event::Start(_) if open.len() == MAX_NESTING => {
                return Err(fault(format!("nested over {MAX_NESTING} deep")));
            }
            Event::Start(start) => open.push(element(&start).map_err(|e| fault(e.to_string()))?),
            Event::Text(more) => {
                if let Some(element) = open.last_mut() {
                    element.text.push_str(&more);
                }
            }
            Event::End(_) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (child, Some(parent)) => parent.adopt(child).map_err(fault)?,
                (root, None) => return Ok(root.keys.into()),
            },
            Event::Eof => {
                return Err(fault("the file ends too early; it may have been cut short".into()));
            }
            _ => {}
        }
    }
}

fn element(start: &BytesStart) -> Result<Element, quick_xml::Error> {
    let mut keys = Map::new();
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        let key: &str = attribute.key.as_ref();
        let text = quick_xml::escape::unescape(&attribute.value)?;
        let value = match key {
            "visible" | "infinite" | "repeatx" | "repeaty" => (text != "0").into(),
            _ if TEXTS.contains(&key) => text.into(),
            _ => number(&text).unwrap_or_else(|| text.into()),
        };
        keys.insert(key.into(), value);
    }
    Ok(Element { name: start.name().as_ref().into(), keys, text: String::new() })
}

fn number(text: &str) -> Option<Value> {
    let fraction = || serde_json::Number::from_f64(text.parse().ok()?).map(Value::from);
    text.parse::<i64>().ok().map(Value::from).or_else(fraction)
}

impl Element {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.into(), value.into());
    }

    fn push(&mut self, key: &str, value: impl Into<Value>) {
        if let Value::Array(list) = self.keys.entry(key).or_insert(Value::Array(Vec::new())) {
            list.push(value.into());
        }
    }

    fn adopt(&mut self, mut child: Self) -> Result<(), String> {
        let (name, text) = (std::mem::take(&mut child.name), std::mem::take(&mut child.text));
        if !text.trim().is_empty() {
            match &*name {
                "property" => child.set("value", text),
                _ => child.set("data", text),
            }
        }
        match (&*self.name, &*name) {
            ("tile", "objectgroup") | ("template", _) | (_, "tileoffset" | "grid" | "text") => {
                self.set(&name, child.keys);
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                self.push("layers", child.keys)
            }
            ("data" | "chunk", "tile") => {
                self.push("data", child.keys.remove("gid").unwrap_or(0.into()))
            }
            (_, "tileset" | "tile" | "object" | "chunk" | "objecttype") => {
                self.push(&format!("{name}s"), child.keys)
            }
            (_, "property") => self.push("properties", child.keys),
            (_, "frame") => self.push("animation", child.keys),
            ("image", "data") => {
                let digits = child.keys.get("data").and_then(Value::as_str).unwrap_or_default();
                self.set("source", format!("data:,{digits}"));
            }
            (_, "properties" | "animation") | ("layer", "data") => self.keys.extend(child.keys),
            (_, "ellipse" | "capsule" | "point") => self.set(&name, true),
            (_, "polygon" | "polyline") => {
                let points = child.keys.get("points").and_then(Value::as_str).unwrap_or_default();
                let points: Option<Vec<Value>> = points.split_whitespace().map(point).collect();
                self.set(
                    &name,
                    points.ok_or("the points must be pairs of finite numbers, as x,y")?,
                );
            }
            (_, "image") => {
                let names =
                    [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")];
                for (from, to) in names.into_iter().chain([("trans", "transparentcolor")]) {
                    self.keys.extend(child.keys.remove(from).map(|value| (to.into(), value)));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn point(pair: &str) -> Option<Value> {
    let (x, y) = pair.split_once(',')?;
    Some([number(x)?, number(y)?].into())
}
