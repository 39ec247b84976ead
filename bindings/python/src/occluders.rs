//! Occluders, from arrays.

use lightmesh::{Body, Occluder, Rules, Shape};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::{Points, points, value_error};
use crate::records::{place, set};
use crate::values::Object;

pub const NO_RULE: &str = "an occluder has no rule";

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
    pub fn one(&self) -> PyResult<Shape> {
        let [shape] = self.get()?.try_into().map_err(|all: Vec<_>| {
            value_error(format_args!("one polygon or path is needed, but there are {}", all.len()))
        })?;
        Ok(shape)
    }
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
    /// Each with one value for all the shapes, or one for each. The tag counts as a rule.
    #[pyo3(attribute("_rules"))]
    rules: Vec<(String, Bound<'py, PyList>)>,
}

impl Occluders<'_> {
    pub fn get(&self) -> PyResult<Vec<Occluder>> {
        let occluder = |shape: Shape| {
            let implied = if shape.is_closed() { Body::Solid } else { Body::Wall };
            Occluder::new(shape, self.body.map_or(implied, |body| BODIES[body]))
        };
        let mut all: Vec<_> = self.shapes.get()?.into_iter().map(occluder).collect();
        for (name, values) in &self.rules {
            let (values, set) = (Vec::from_iter(values), setter(name)?);
            all.iter_mut().zip(values.iter().cycle()).try_for_each(|(it, value)| set(it, value))?;
        }
        Ok(all)
    }
}

/// What sets the rule of this name, or the tag.
pub fn setter(name: &str) -> PyResult<impl Fn(&mut Occluder, &Object) -> PyResult<()> + use<>> {
    let place = (name != "tag").then(|| place::<Rules>(NO_RULE, name)).transpose()?;
    Ok(move |occluder: &mut Occluder, given: &Object| match place {
        Some(place) => set(&mut occluder.rules, place, given),
        None => given.extract::<Option<&str>>().map(|tag| occluder.tag = tag.map(Into::into)),
    })
}

/// Whether `given` is one value of this rule, and so no list of them.
#[pyfunction]
pub fn is_one_rule(name: &str, given: &Object) -> PyResult<bool> {
    Ok(setter(name)?(&mut Occluder::wall(Shape::segment([0, 0], [1, 1])), given).is_ok())
}
