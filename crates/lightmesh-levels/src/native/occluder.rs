//! One entry of `walls`, `solids` or `floors`.

use lightmesh::{Body, Occluder, Point, Rect, Rules, Shape, Side};
use serde::{Deserialize, Serialize};

use super::values::{ChannelSet, keys, unless};
use crate::json::ListOrObject;

type Points = Vec<[f64; 2]>;
pub(super) type Entry = ListOrObject<Points, Box<Properties>>;

keys! {
    pub(crate) struct Properties {
        points: Points,
        closed: bool,
        holes: Vec<Points>,
        rings: Vec<Points>,
        rectangle: [f64; 4],
        circle: Circle,
        ellipse: Ellipse,
        capsule: Capsule,
        tolerance: f64,
        blocks: ChannelSet,
        terrain: ChannelSet,
        one_way: SideName,
        lit: bool,
        door: bool,
        open: bool,
        base: f64,
        height: f64,
        tag: Box<str>,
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
enum Sides {
    Left,
    Right,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct SideName(#[serde(with = "Sides")] Side);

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
    let properties = match entry {
        ListOrObject::List(points) => Properties { points: Some(points), ..Properties::default() },
        ListOrObject::Object(properties) => *properties,
    };
    let mut occluder = Occluder::new(properties.shape()?, body);
    occluder.rules = properties.rules();
    occluder.tag = properties.tag;
    Ok(occluder)
}

/// The entry for an occluder, unless it has no edge.
pub(super) fn describe(occluder: &Occluder) -> Option<Entry> {
    let mut rings: Vec<Vec<Point>> = placed_rings(occluder).collect();
    let to_lists = |ring: Vec<Point>| ring.into_iter().map(Into::into).collect::<Points>();
    let mut properties = Properties { tag: occluder.tag.clone(), ..Properties::of(occluder.rules) };
    if rings.iter().all(|ring| ring.len() < 2) {
        return None;
    } else if !occluder.shape().is_closed() {
        let points = to_lists(rings.pop()?);
        if occluder.rules == Rules::default() && occluder.tag.is_none() {
            return Some(ListOrObject::List(points));
        }
        properties.points = Some(points);
    } else if let ([ring], Some(area)) = (&rings[..], Rect::around(&rings[0]))
        && *ring == area.corners()
    {
        properties.rectangle = Some(super::sides(area));
    } else if rings.len() == 1 {
        properties.points = rings.pop().map(to_lists);
        properties.closed = (occluder.body() == Body::Wall).then_some(true);
    } else {
        properties.rings = Some(rings.into_iter().map(to_lists).collect());
    }
    Some(ListOrObject::Object(properties.into()))
}

impl Properties {
    /// The keys that state these rules.
    pub fn of(rules: Rules) -> Self {
        let default = Rules::default();
        Self {
            blocks: unless(rules.blocks, default.blocks).map(ChannelSet),
            terrain: unless(rules.terrain, default.terrain).map(ChannelSet),
            one_way: rules.one_way.map(SideName),
            lit: unless(rules.lit, false),
            door: unless(rules.door, false),
            open: unless(rules.open, false),
            base: unless(rules.base, default.base),
            height: unless(rules.height, default.height),
            ..Self::default()
        }
    }

    pub fn rules(&self) -> Rules {
        let default = Rules::default();
        Rules {
            blocks: self.blocks.map_or(default.blocks, |set| set.0),
            terrain: self.terrain.map_or(default.terrain, |set| set.0),
            one_way: self.one_way.map(|side| side.0),
            lit: self.lit == Some(true),
            door: self.door == Some(true),
            open: self.open == Some(true),
            base: self.base.unwrap_or(default.base),
            height: self.height.unwrap_or(default.height),
        }
    }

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
            self.rectangle.map(|[x0, y0, x1, y1]| Shape::rectangle([x0, y0], [x1, y1])),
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
