//! Level files.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use lightmesh::{Body, Point};
use lightmesh_levels::{
    Caller, Coordinates, Disk, Files, Heights, Loaded, Options, Projection, read_from,
};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::convert::{Array, Points, Sides, Table, choice, pair, points, rect, table, value_error};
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
    upright: Vec<String>,
    polygons: Option<String>,
    coordinates: Option<String>,
    unknown_is_free: bool,
    invert: bool,
}

/// The disk, with no picture left as a path: a pickle must draw on another machine as it does here.
struct WholeDisk;

impl Files for WholeDisk {
    fn read(&self, path: &Path) -> std::io::Result<Cow<'_, [u8]>> {
        Disk.read(path)
    }

    fn list(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        Disk.list(folder, extension)
    }
}

/// A file's coordinate system, the anchor of its projection, and whether it is in degrees.
type Place = (String, (f64, f64), bool);
/// The scene, its place on the globe, and the reader's notes and warnings.
type Read = (Scene, Option<Place>, Vec<String>, Vec<String>);

#[pyfunction]
pub fn read(py: Python, path: PathBuf, given: Given) -> PyResult<Read> {
    let bodies = [("wall", Body::Wall), ("solid", Body::Solid), ("floor", Body::Floor)];
    let units = [("degrees", Coordinates::Degrees), ("plain", Coordinates::Plain)];
    let options = Options {
        caller: Caller::Python,
        walls: given.walls,
        levels: given.levels,
        upright: given.upright,
        polygons: given.polygons.map(|it| choice("polygons", &it, &bodies)).transpose()?,
        coordinates: given.coordinates.map(|it| choice("coordinates", &it, &units)).transpose()?,
        unknown_is_free: given.unknown_is_free,
        invert: given.invert,
        ..Options::default()
    };
    work::run(py, |_| {
        let Loaded { mut level, projection, notes, warnings, .. } =
            read_from(&WholeDisk, &path, &options).map_err(value_error)?;
        if let Some(bounds) = given.bounds.map(rect) {
            let placed = projection.map_or(Some(bounds), |it| it.area_to_level(bounds));
            level.bounds =
                Some(placed.ok_or_else(|| off_globe(format_args!("a corner of {bounds}")))?);
        }
        level.weld = given.weld.unwrap_or(level.weld);
        let in_file = |error| value_error(format_args!("{}: {error}", path.display()));
        let scene = level.scene().map_err(in_file)?;
        let frame = level.frame().filter(|_| level.bounds.is_none());
        level.occluders = Vec::new();
        let place = projection.map(|it| {
            let crs = format!("EPSG:{}", it.epsg().unwrap_or(4326));
            (crs, pair(it.anchor()), it.transforms().is_none())
        });
        Ok((Scene { scene, level, frame }, place, notes, warnings))
    })
}

fn off_globe(at: impl std::fmt::Display) -> PyErr {
    value_error(format_args!("{at} is not a longitude and then a latitude"))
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
    let convert = |&at: &Point| match are_degrees {
        true => projection.to_level(at).ok_or_else(|| off_globe(at)),
        false => Ok(projection.to_degrees(at)),
    };
    table(py, &points(&given)?.iter().map(convert).collect::<PyResult<Vec<_>>>()?)
}

#[pyfunction]
pub fn height_keys() -> Vec<&'static str> {
    Heights::keys().collect()
}

type Columns = Vec<(String, Vec<Option<String>>)>;

fn properties<'a>(columns: &'a Columns, row: usize) -> impl Fn(&str) -> Option<Cow<'a, str>> {
    move |key| {
        let mut named = columns.iter().filter(|(name, _)| name == key);
        named.find_map(|(_, values)| values.get(row)?.as_deref().map(Into::into))
    }
}

/// For each row whether it is solid, unless it is left out.
#[pyfunction]
pub fn are_solid(columns: Columns, count: usize) -> Vec<Option<bool>> {
    let bodies = Heights::bodies((0..count).map(|row| properties(&columns, row)));
    bodies.into_iter().map(|body| Some(body? == Body::Solid)).collect()
}

/// The bases and the tops that columns of properties give, with NaN for no top, and how many of
/// those properties were not lengths.
#[pyfunction]
pub fn heights(
    py: Python<'_>,
    columns: Columns,
    count: usize,
    unit: f64,
) -> (Array<'_, f64>, Array<'_, f64>, usize) {
    let (mut bases, mut tops, mut unreadable) = (Vec::new(), Vec::new(), 0);
    for row in 0..count {
        let heights = Heights::of(properties(&columns, row), unit);
        bases.push(heights.base);
        tops.push(heights.top.unwrap_or(f64::NAN));
        unreadable += heights.unreadable;
    }
    (bases.into_pyarray(py), tops.into_pyarray(py), unreadable)
}
