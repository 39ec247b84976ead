//! Points, ids, arrays and errors, in and out.

use std::f64::consts::TAU;
use std::fmt::Display;

use lightmesh::{Error, OccluderId, Point, Rect, Shape};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub type Table<'py, T> = Bound<'py, PyArray2<T>>;
/// Shaped (n, 2).
pub type Points<'py> = PyReadonlyArray2<'py, f64>;
/// Min x, min y, max x, max y.
pub type Sides = (f64, f64, f64, f64);
/// All the corners, where each ring starts among them, and where each polygon starts among the rings.
pub type Polygons<'py> = (Table<'py, f64>, Array<'py, i64>, Array<'py, i64>);

/// The point, the normal, the distance and the occluder.
pub type Hit = ((f64, f64), (f64, f64), f64, Option<i64>);

pub fn hit(it: lightmesh::Hit) -> Hit {
    (pair(it.point), pair(it.normal), it.distance, it.occluder.map(id_out))
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        error @ (Error::StaleId(_) | Error::StaleLight) => PyKeyError::new_err(error.to_string()),
        error => value_error(error),
    }
}

/// The error of one item of a batch.
pub fn raise_at(item: &str, index: usize, error: Error) -> PyErr {
    match error {
        Error::BadValue(cause) => value_error(format_args!("{item} {index}: {cause}")),
        error => raise(error),
    }
}

/// The choice with the given name.
pub fn choice<T: Copy>(what: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == given).map(|&(_, it)| it).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
        value_error(format_args!("{what} is {given:?}; it must be one of {names:?}"))
    })
}

/// Refuses an angle of more than a full turn, which can only be degrees. `float32` rounds one up.
pub fn within_turn(name: impl Display, angle: f64) -> PyResult<f64> {
    if angle.abs() > TAU + 1e-6 {
        let cause = "which is more than a full turn; angles are radians, so use math.radians";
        return Err(value_error(format_args!("{name} is {angle}, {cause}")));
    }
    Ok(angle)
}

/// A pair of numbers or, more slowly, whatever else the Python half takes for a point.
pub fn point(given: &Bound<PyAny>) -> PyResult<Point> {
    let pair = match given.cast::<PyTuple>() {
        Ok(tuple) => tuple.extract::<(f64, f64)>().map(Into::into),
        Err(_) => given.extract::<[f64; 2]>(),
    };
    let slowly =
        |_| given.py().import("lightmesh._arrays")?.call_method1("point", (given,))?.extract();
    pair.or_else(slowly).map(|[x, y]| Point::new(x, y))
}

pub fn points<'a>(array: &'a Points) -> PyResult<&'a [Point]> {
    bytemuck::try_cast_slice(array.as_slice()?).map_err(value_error)
}

pub fn pair(Point { x, y }: Point) -> (f64, f64) {
    (x, y)
}

pub fn rect((left, bottom, right, top): Sides) -> Rect {
    Rect::new([left, bottom], [right, top])
}

pub fn sides(Rect { min, max }: Rect) -> Sides {
    (min.x, min.y, max.x, max.y)
}

/// Python's ids count from 0, so that until an occluder is removed they index the user's arrays.
pub fn id_in(number: i64) -> OccluderId {
    OccluderId::from_bits(number.wrapping_add(1) as u64)
}

pub fn id_out(id: OccluderId) -> i64 {
    id.to_bits().wrapping_sub(1) as i64
}

pub fn table<'py>(py: Python<'py>, points: &[Point]) -> PyResult<Table<'py, f64>> {
    PyArray1::from_slice(py, bytemuck::cast_slice(points)).reshape([points.len(), 2])
}

pub fn ids(py: Python<'_>, ids: impl IntoIterator<Item = OccluderId>) -> Array<'_, i64> {
    ids.into_iter().map(id_out).collect::<Vec<_>>().into_pyarray(py)
}

/// The polygons of a shape that may have several outlines.
pub fn islands<'py>(py: Python<'py>, shape: &Shape) -> PyResult<Polygons<'py>> {
    let rings: Vec<_> = shape.rings().filter(|it| it.len() > 2).map(<[_]>::to_vec).collect();
    pack(py, if rings.is_empty() { Vec::new() } else { lightmesh_levels::write::polygons(&rings) })
}

/// Shapes that each have one outline, which comes first.
pub fn polygons<'py>(py: Python<'py>, shapes: &[Shape]) -> PyResult<Polygons<'py>> {
    pack(py, shapes.iter().map(Shape::rings))
}

fn pack<'a, 'py>(
    py: Python<'py>,
    polygons: impl IntoIterator<Item = impl IntoIterator<Item = &'a [Point]>>,
) -> PyResult<Polygons<'py>> {
    let (mut corners, mut ring_starts, mut starts) = (Vec::new(), vec![0], vec![0]);
    for rings in polygons {
        for ring in rings {
            corners.extend_from_slice(ring);
            ring_starts.push(corners.len() as i64);
        }
        starts.push(ring_starts.len() as i64 - 1);
    }
    Ok((table(py, &corners)?, ring_starts.into_pyarray(py), starts.into_pyarray(py)))
}
