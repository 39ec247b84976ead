//! Level files.

use std::path::PathBuf;

use lightmesh::{Body, Point, Rect};
use lightmesh_levels::{Caller, Coordinates, Loaded, Options, Projection};
use pyo3::prelude::*;

use crate::convert::{Points, Sides, Table, choice, pair, points, rect, table, value_error};
use crate::scene::Scene;
use crate::work;

/// The keyword arguments of `lightmesh.Scene.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Given {
    bounds: Option<Sides>,
    weld: Option<f64>,
    walls: Vec<String>,
    levels: Vec<String>,
    polygons: Option<String>,
    coordinates: Option<String>,
    unknown_is_free: bool,
    invert: bool,
}

/// The scene, the origin of its projection, and the reader's notes and warnings.
type Read = (Scene, Option<(f64, f64)>, Vec<String>, Vec<String>);

#[pyfunction]
pub fn read(py: Python, path: PathBuf, given: Given) -> PyResult<Read> {
    let bodies = [("wall", Body::Wall), ("solid", Body::Solid), ("floor", Body::Floor)];
    let units = [("degrees", Coordinates::Degrees), ("plain", Coordinates::Plain)];
    let options = Options {
        caller: Caller::Python,
        walls: given.walls,
        levels: given.levels,
        polygons: given.polygons.map(|it| choice("polygons", &it, &bodies)).transpose()?,
        coordinates: given.coordinates.map(|it| choice("coordinates", &it, &units)).transpose()?,
        unknown_is_free: given.unknown_is_free,
        invert: given.invert,
        ..Options::default()
    };
    work::run(py, |_| {
        let Loaded { mut level, projection, notes, warnings, .. } =
            lightmesh_levels::read(&path, &options).map_err(value_error)?;
        if let Some(Rect { min, max }) = given.bounds.map(rect) {
            let place = |at| projection.map_or(Ok(at), |projection| to_metres(projection, at));
            level.bounds = Some(Rect::new(place(min)?, place(max)?));
        }
        level.weld = given.weld.unwrap_or(level.weld);
        let in_file = |error| value_error(format_args!("{}: {error}", path.display()));
        let scene = level.scene().map_err(in_file)?;
        let frame = level.frame().filter(|_| level.bounds.is_none());
        level.occluders = Vec::new();
        let origin = projection.map(|projection| pair(projection.origin()));
        Ok((Scene::of(scene, level, frame), origin, notes, warnings))
    })
}

fn off_globe(at: Point) -> PyErr {
    value_error(format_args!("{at} is not a longitude and then a latitude"))
}

fn to_metres(projection: Projection, at: Point) -> PyResult<Point> {
    Projection::is_on_globe(at).then(|| projection.to_metres(at)).ok_or_else(|| off_globe(at))
}

#[pyfunction]
pub fn project<'py>(
    py: Python<'py>,
    origin: (f64, f64),
    given: Points,
    are_degrees: bool,
) -> PyResult<Table<'py, f64>> {
    let origin = Point::new(origin.0, origin.1);
    let projection = Projection::at(origin).ok_or_else(|| off_globe(origin))?;
    let convert = |&at| match are_degrees {
        true => to_metres(projection, at),
        false => Ok(projection.to_degrees(at)),
    };
    table(py, &points(&given)?.iter().map(convert).collect::<PyResult<Vec<_>>>()?)
}
