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
    let mut properties = match entry {
        ListOrObject::List(points) => {
            let keys = ShapeKeys { points: Some(points), ..ShapeKeys::default() };
            return Ok(Occluder::new(keys.shape()?, body));
        }
        ListOrObject::Object(properties) => properties,
    };
    let mut occluder = Occluder::new(properties.beside.shape()?, body);
    (occluder.rules, occluder.tag) =
        (properties.record, properties.beside.tag.take().map(Into::into));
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
        if let Some(found @ 0..2) = self.points.as_ref().map(Vec::len) {
            return Err(format!("it has {found} of the 2 points needed; extend or delete it"));
        }
        let tolerance = |radius: f64| self.tolerance.unwrap_or(Shape::default_tolerance(radius));
        let holes = self.holes.as_deref().unwrap_or_default();
        let is_closed = self.closed == Some(true) || !holes.is_empty();
        let Self { points, rings, rectangle, circle, ellipse, capsule, .. } = self;
        Ok(match (points, rings, rectangle.map(Rect::from), circle, ellipse, capsule) {
            (Some(points), None, None, None, None, None) => match is_closed {
                true => Shape::polygon_with_holes(points, holes),
                false => Shape::polyline(points),
            },
            (None, Some(rings), None, None, None, None) => Shape::from_rings(rings),
            (None, None, Some(area), None, None, None) => Shape::rectangle(area.min, area.max),
            (None, None, None, Some(Circle { at, radius }), None, None) => {
                Shape::circle(at, *radius, tolerance(*radius))
            }
            (None, None, None, None, Some(Ellipse { at, radii, angle }), None) => {
                Shape::ellipse(at, *radii, angle.to_radians(), tolerance(radii[0].max(radii[1])))
            }
            (None, None, None, None, None, Some(Capsule { from, to, radius })) => {
                Shape::capsule(from, to, *radius, tolerance(*radius))
            }
            _ => Err("it needs just one of points, rings, rectangle, circle, ellipse and capsule")?,
        })
    }
}
