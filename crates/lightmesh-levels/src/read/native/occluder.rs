//! One entry of `walls`, `solids` or `floors`.

use lightmesh::{Body, Channels, Occluder, Rules, Shape, Side};
use serde::Deserialize;

use crate::read::json::ListOrObject;

/// A curve's default tolerance, as a share of its radius: about 70 points a turn.
const FLATNESS: f64 = 1e-3;

type Points = Vec<[f64; 2]>;
pub(super) type Entry = ListOrObject<Points, Box<Properties>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Properties {
    points: Option<Points>,
    closed: bool,
    holes: Vec<Points>,
    rectangle: Option<[f64; 4]>,
    circle: Option<Circle>,
    ellipse: Option<Ellipse>,
    capsule: Option<Capsule>,
    tolerance: Option<f64>,
    blocks: Option<ChannelSet>,
    terrain: Option<ChannelSet>,
    one_way: Option<SideName>,
    lit: bool,
    door: bool,
    open: bool,
    base: f64,
    height: Option<f64>,
}

#[derive(Deserialize)]
struct Circle {
    at: [f64; 2],
    radius: f64,
}

#[derive(Deserialize)]
struct Ellipse {
    at: [f64; 2],
    radii: [f64; 2],
    #[serde(default)]
    angle: f64,
}

#[derive(Deserialize)]
struct Capsule {
    from: [f64; 2],
    to: [f64; 2],
    radius: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SideName {
    Left,
    Right,
}

/// `true` for every channel, `false` for none, or a list of names and numbers.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub(super) struct ChannelSet(pub Channels);

impl TryFrom<serde_json::Value> for ChannelSet {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let one = |name: &serde_json::Value| match (name.as_str(), name.as_u64()) {
            (Some("sight"), _) => Some(Channels::SIGHT),
            (Some("light"), _) => Some(Channels::LIGHT),
            (_, Some(number @ 0..30)) => Some(Channels::custom(number as u32)),
            _ => None,
        };
        let channels = match value {
            serde_json::Value::Bool(all) => Some(if all { Channels::ALL } else { Channels::NONE }),
            serde_json::Value::Array(names) => {
                names.iter().try_fold(Channels::NONE, |all, name| Some(all | one(name)?))
            }
            name => one(&name),
        };
        channels
            .map(Self)
            .ok_or(r#"expected true, false, or a list of "sight", "light" and 0 to 29"#)
    }
}

pub(super) fn build(entry: Entry, body: Body) -> Result<Occluder, String> {
    let properties = match entry {
        ListOrObject::List(points) => Properties { points: Some(points), ..Properties::default() },
        ListOrObject::Object(properties) => *properties,
    };
    let mut occluder = Occluder::new(properties.shape()?, body);
    let default = Rules::default();
    occluder.rules = Rules {
        blocks: properties.blocks.map_or(default.blocks, |set| set.0),
        terrain: properties.terrain.map_or(default.terrain, |set| set.0),
        one_way: properties.one_way.map(|side| match side {
            SideName::Left => Side::Left,
            SideName::Right => Side::Right,
        }),
        lit: properties.lit,
        door: properties.door,
        open: properties.open,
        base: properties.base,
        height: properties.height.unwrap_or(default.height),
    };
    occluder.check().map_err(|cause| cause.to_string())?;
    Ok(occluder)
}

impl Properties {
    fn shape(&self) -> Result<Shape, String> {
        let tolerance = |radius: f64| self.tolerance.unwrap_or((radius * FLATNESS).max(1e-300));
        let shapes = [
            self.points.as_ref().map(|points| match self.closed || !self.holes.is_empty() {
                true => Shape::polygon_with_holes(points, &self.holes),
                false => Shape::polyline(points),
            }),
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
            _ => Err("it needs just one of points, rectangle, circle, ellipse and capsule".into()),
        }
    }
}
