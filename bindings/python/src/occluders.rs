//! Occluders, from arrays.

use lightmesh::{Body, Channels, Occluder, Rules, Shape, Side};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{Points, points, value_error};

pub const BODIES: [Body; 3] = [Body::Wall, Body::Solid, Body::Floor];

/// `lightmesh._geometry.Shapes`.
#[derive(FromPyObject)]
pub struct Shapes<'py> {
    points: Points<'py>,
    ring_starts: PyReadonlyArray1<'py, i64>,
    shape_starts: PyReadonlyArray1<'py, i64>,
    is_closed: PyReadonlyArray1<'py, bool>,
    is_f32: bool,
}

impl Shapes<'_> {
    pub fn get(&self) -> PyResult<Vec<Shape>> {
        let (points, starts) = (points(&self.points)?, self.ring_starts.as_slice()?);
        let ring =
            |at: i64| &points[starts[at as usize] as usize..starts[at as usize + 1] as usize];
        let shape = |(rings, &is_closed): (&[i64], _)| {
            let (first, holes) = (ring(rings[0]), (rings[0] + 1..rings[1]).map(ring));
            match is_closed {
                true => Shape::polygon_with_holes(first, holes),
                false => Shape::polyline(first),
            }
        };
        let shapes = self.shape_starts.as_slice()?.windows(2).zip(self.is_closed.as_slice()?);
        Ok(shapes.map(|it| shape(it).with_f32(self.is_f32)).collect())
    }
}

/// `lightmesh.Occluders`.
#[derive(FromPyObject)]
pub struct Occluders<'py> {
    #[pyo3(attribute("_shapes"))]
    shapes: Shapes<'py>,
    /// Without one, polygons are solids and the rest walls.
    #[pyo3(attribute("_body"))]
    body: Option<usize>,
    #[pyo3(attribute("_rules"))]
    rules: Vec<(String, PyReadonlyArray1<'py, f64>)>,
}

impl Occluders<'_> {
    pub fn get(&self) -> PyResult<Vec<Occluder>> {
        let occluder = |shape: Shape| {
            let implied = if shape.is_closed() { Body::Solid } else { Body::Wall };
            Occluder::new(shape, self.body.map_or(implied, |body| BODIES[body]))
        };
        let mut all: Vec<_> = self.shapes.get()?.into_iter().map(occluder).collect();
        for (name, values) in &self.rules {
            let mut pairs = all.iter_mut().zip(values.as_slice()?);
            pairs.try_for_each(|(occluder, &value)| set_rule(&mut occluder.rules, name, value))?;
        }
        Ok(all)
    }
}

/// Every rule as the number that [`set_rule`] takes.
pub fn rule_values(rules: Rules) -> [(&'static str, f64); 8] {
    let side = rules.one_way.map_or(0.0, |side| if side == Side::Left { 1.0 } else { -1.0 });
    [
        ("blocks", rules.blocks.0.into()),
        ("terrain", rules.terrain.0.into()),
        ("one_way", side),
        ("lit", rules.lit.into()),
        ("door", rules.door.into()),
        ("open", rules.open.into()),
        ("base", rules.base),
        ("height", rules.height),
    ]
}

pub fn set_rule(rules: &mut Rules, name: &str, value: f64) -> PyResult<()> {
    let refuse =
        |expected| Err(value_error(format_args!("{name} is {value}; it must be {expected}")));
    let channels = Channels(value as u32);
    match name {
        "blocks" | "terrain" if f64::from(channels.0) != value => {
            return refuse("a set of Channels");
        }
        "lit" | "door" | "open" if value != 0.0 && value != 1.0 => return refuse("True or False"),
        "blocks" => rules.blocks = channels,
        "terrain" => rules.terrain = channels,
        "one_way" if value == 0.0 => rules.one_way = None,
        "one_way" => rules.one_way = Some(if value > 0.0 { Side::Left } else { Side::Right }),
        "lit" => rules.lit = value == 1.0,
        "door" => rules.door = value == 1.0,
        "open" => rules.open = value == 1.0,
        "base" => rules.base = value,
        "height" => rules.height = value,
        _ => return Err(PyTypeError::new_err(format!("an occluder has no rule '{name}'"))),
    }
    Ok(())
}
