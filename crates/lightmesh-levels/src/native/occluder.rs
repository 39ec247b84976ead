//! One entry of `walls`, `solids` or `floors`.

use lightmesh::internals::Unit;
use lightmesh::{Body, Occluder, Point, Rect, Rules, Shape, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::record::Keys;
use super::schema::{Form, forms};
use super::spelling::singles;
use super::values::{Sides, keys};
use crate::json::ListOrObject;

type Points = Vec<[f64; 2]>;
pub(super) type Entry = ListOrObject<Points, Box<Properties>>;
pub(crate) type Properties = Keys<Rules, ShapeKeys>;

keys! {
    pub(crate) struct ShapeKeys {
        points: Points = {"minItems": 2},
        closed: bool = {"default": false},
        holes: Vec<Points>,
        /// Islands run counter-clockwise, and holes clockwise.
        rings: Vec<Points>,
        rectangle: Sides,
        circle: Circle,
        ellipse: Ellipse,
        capsule: Capsule,
        /// How closely a curve is flattened.
        tolerance: f64 = {"exclusiveMinimum": 0},
        /// Your own id for it.
        tag: String,
    }
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Circle {
    at: [f64; 2],
    radius: f64,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Ellipse {
    at: [f64; 2],
    radii: [f64; 2],
    #[serde(default)]
    angle: f64,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Capsule {
    from: [f64; 2],
    to: [f64; 2],
    radius: f64,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(remote = "Side", rename_all = "lowercase")]
enum SideNames {
    Left,
    Right,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct SideName(#[serde(with = "SideNames")] Side);

singles!(Side as SideName: |SideName(side)| side, SideName;);

forms! {
    Entry: {"$ref": "#/$defs/occluder"},
    SideName: {"enum": ["left", "right"]},
    Circle: (curve(json!({"at": point(), "radius": length()}))),
    Ellipse: (curve(json!({"at": point(), "radii": <[f64; 2]>::schema(Unit::Length), "angle": {"type": "number"}}))),
    Capsule: (curve(json!({"from": point(), "to": point(), "radius": length()}))),
}

fn point() -> Value {
    <[f64; 2]>::schema(Unit::Plain)
}

fn length() -> Value {
    f64::schema(Unit::Length)
}

/// The schema of an object that needs all these keys but `angle`.
fn curve(keys: Value) -> Value {
    let names = keys.as_object().into_iter().flat_map(|keys| keys.keys());
    let needed: Vec<_> = names.filter(|name| *name != "angle").collect();
    json!({"type": "object", "additionalProperties": false, "required": needed, "properties": keys})
}

/// The occluder's rings where they stand, with the inside on their left.
pub(crate) fn placed_rings(occluder: &Occluder) -> impl Iterator<Item = Vec<Point>> {
    let transform = occluder.transform;
    occluder.shape().rings().filter(|ring| !ring.is_empty()).map(move |ring| {
        let mut ring: Vec<Point> = ring.iter().map(|point| transform.apply(point)).collect();
        if transform.x_axis.cross(transform.y_axis) < 0.0 {
            ring.reverse();
        }
        ring
    })
}

pub(super) fn build(entry: Entry, body: Body) -> Result<Occluder, String> {
    let (keys, rules) = match entry {
        ListOrObject::List(points) => {
            (ShapeKeys { points: Some(points), ..ShapeKeys::default() }, Rules::default())
        }
        ListOrObject::Object(properties) => (properties.beside, properties.record),
    };
    let mut occluder = Occluder::new(keys.shape()?, body);
    (occluder.rules, occluder.tag) = (rules, keys.tag.map(Into::into));
    Ok(occluder)
}

/// The entry for an occluder, unless it has no edge.
pub(super) fn describe(occluder: &Occluder) -> Option<Entry> {
    let mut rings: Vec<Vec<Point>> = placed_rings(occluder).collect();
    let to_lists = |ring: Vec<Point>| ring.into_iter().map(Into::into).collect::<Points>();
    let mut properties = Properties::of_occluder(occluder);
    let keys = &mut properties.beside;
    if rings.iter().all(|ring| ring.len() < 2) {
        return None;
    } else if !occluder.shape().is_closed() {
        let points = to_lists(rings.pop()?);
        if occluder.rules == Rules::default() && occluder.tag.is_none() {
            return Some(ListOrObject::List(points));
        }
        keys.points = Some(points);
    } else if let ([ring], Some(area)) = (&rings[..], Rect::around(&rings[0]))
        && *ring == area.corners()
    {
        keys.rectangle = Some(area.into());
    } else if rings.len() == 1 {
        keys.points = rings.pop().map(to_lists);
        keys.closed = (occluder.body() == Body::Wall).then_some(true);
    } else {
        keys.rings = Some(rings.into_iter().map(to_lists).collect());
    }
    Some(ListOrObject::Object(properties.into()))
}

impl Properties {
    /// The keys that state an occluder's rules and its tag.
    pub fn of_occluder(occluder: &Occluder) -> Self {
        let mut properties = Self::of(&occluder.rules);
        properties.beside.tag = occluder.tag.as_deref().map(Into::into);
        properties
    }
}

impl ShapeKeys {
    fn shape(&self) -> Result<Shape, String> {
        let tolerance = |radius: f64| self.tolerance.unwrap_or(Shape::default_tolerance(radius));
        let holes = self.holes.as_deref().unwrap_or_default();
        let shapes = [
            self.points.as_ref().map(|points| {
                match self.closed == Some(true) || !holes.is_empty() {
                    true => Shape::polygon_with_holes(points, holes),
                    false => Shape::polyline(points),
                }
            }),
            self.rings.as_ref().map(Shape::from_rings),
            self.rectangle.map(Rect::from).map(|area| Shape::rectangle(area.min, area.max)),
            self.circle.as_ref().map(|c| Shape::circle(c.at, c.radius, tolerance(c.radius))),
            self.ellipse.as_ref().map(|&Ellipse { at, radii, angle }| {
                Shape::ellipse(at, radii, angle.to_radians(), tolerance(radii[0].max(radii[1])))
            }),
            self.capsule
                .as_ref()
                .map(|c| Shape::capsule(c.from, c.to, c.radius, tolerance(c.radius))),
        ];
        if let Some(found @ 0..2) = self.points.as_ref().map(Vec::len) {
            return Err(format!("it has {found} of the 2 points needed; extend or delete it"));
        }
        let mut shapes = shapes.into_iter().flatten();
        match (shapes.next(), shapes.next()) {
            (Some(shape), None) => Ok(shape),
            _ => {
                Err("it needs just one of points, rings, rectangle, circle, ellipse and capsule"
                    .into())
            }
        }
    }
}
