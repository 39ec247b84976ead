//! Moves, paths and hiding, and the small questions about walls.

use lightmesh::{Path, Viewer, Walker};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::*;
use crate::eye::{eye, frame};
use crate::lighting::Lighting;
use crate::records::{Settings, with_options};
use crate::scene::Scene;
use crate::values::Via;
use crate::work;

/// The points and the length.
type Found<'py> = Option<(Table<'py, f64>, f64)>;

impl Settings for Walker {}

fn walker(options: &Bound<PyDict>) -> PyResult<Walker> {
    with_options(Walker::point(), "a walker has no option", options)
}

fn found(py: Python<'_>, path: Option<Path>) -> PyResult<Found<'_>> {
    path.map(|path| Ok((table(py, &path.points)?, path.length))).transpose()
}

/// Where a move ended, the first and the last wall that it met, and whether the body is stuck.
type Moved = ((f64, f64), Option<Hit>, Option<Hit>, bool);

#[pyfunction]
pub fn move_body(
    scene: &Scene,
    start: &Bound<PyAny>,
    target: &Bound<PyAny>,
    slides: bool,
    options: &Bound<PyDict>,
) -> PyResult<Moved> {
    let (walker, start, target) = (walker(options)?, point(start)?, point(target)?);
    let moved = match slides {
        true => scene.scene.move_and_slide(&walker, start, target),
        false => scene.scene.move_and_stop(&walker, start, target),
    };
    let it = moved.map_err(raise)?;
    Ok((pair(it.position), it.hit.map(hit), it.last_hit.map(hit), it.is_stuck))
}

#[pyfunction]
pub fn nearest_wall(
    scene: &Scene,
    at: &Bound<PyAny>,
    options: &Bound<PyDict>,
) -> PyResult<Option<Hit>> {
    Ok(scene.scene.nearest_wall(eye(point(at)?, options)?).map_err(raise)?.map(hit))
}

#[pyfunction]
pub fn raycast_all(
    scene: &Scene,
    at: &Bound<PyAny>,
    direction: &Bound<PyAny>,
    options: &Bound<PyDict>,
) -> PyResult<Vec<Hit>> {
    let hits = scene.scene.raycast_all(eye(point(at)?, options)?, point(direction)?);
    Ok(hits.map_err(raise)?.into_iter().map(hit).collect())
}

#[pyfunction]
pub fn free_space<'py>(scene: &Scene, options: &Bound<'py, PyDict>) -> PyResult<Polygons<'py>> {
    let (py, walker) = (options.py(), walker(options)?);
    polygons(py, &py.detach(|| scene.scene.free_space(&walker)).map_err(raise)?)
}

#[pyfunction]
pub fn solid_space<'py>(scene: &Scene, options: &Bound<'py, PyDict>) -> PyResult<Polygons<'py>> {
    let (py, walker) = (options.py(), walker(options)?);
    polygons(py, &py.detach(|| scene.scene.solids(&walker)).map_err(raise)?)
}

#[pyclass(module = "lightmesh._native")]
pub struct Pathfinder(lightmesh::Pathfinder);

#[pymethods]
impl Pathfinder {
    #[new]
    fn new(options: &Bound<PyDict>) -> PyResult<Self> {
        let walker = walker(options)?;
        walker.check().map_err(raise)?;
        Ok(Self(lightmesh::Pathfinder::new(walker)))
    }

    fn path<'py>(
        &mut self,
        scene: &Scene,
        start: &Bound<'py, PyAny>,
        goal: &Bound<PyAny>,
    ) -> PyResult<Found<'py>> {
        found(start.py(), self.0.path(&scene.scene, point(start)?, point(goal)?).map_err(raise)?)
    }

    fn distance(
        &mut self,
        scene: &Scene,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
    ) -> PyResult<f64> {
        let length = self.0.distance(&scene.scene, point(start)?, point(goal)?).map_err(raise)?;
        Ok(length.unwrap_or(f64::INFINITY))
    }

    fn distance_each<'py>(
        &mut self,
        py: Python<'py>,
        scene: &Scene,
        starts: Points,
        goals: Points,
    ) -> PyResult<Array<'py, f64>> {
        let pairs = points(&starts)?.iter().zip(points(&goals)?).enumerate();
        let measure = |(index, (start, goal))| match self.0.distance(&scene.scene, start, goal) {
            Ok(length) => Ok(length.unwrap_or(f64::INFINITY)),
            Err(error) => Err(raise_at("pair", index, error)),
        };
        let lengths: Vec<_> =
            work::run(py, |interrupt| interrupt.until(pairs).map(measure).collect())?;
        Ok(lengths.into_pyarray(py))
    }

    fn distances<'py>(
        &mut self,
        scene: &Scene,
        start: &Bound<'py, PyAny>,
        targets: Points,
        limit: f64,
    ) -> PyResult<Array<'py, f64>> {
        let (py, start, targets) = (start.py(), point(start)?, points(&targets)?);
        let found = py.detach(|| self.0.distances(&scene.scene, start, targets, limit));
        let lengths = found.map_err(raise)?.into_iter().map(|it| it.unwrap_or(f64::INFINITY));
        Ok(Vec::from_iter(lengths).into_pyarray(py))
    }

    fn hide<'py>(
        &mut self,
        scene: &Scene,
        start: &Bound<'py, PyAny>,
        viewers: Vec<Via<Viewer>>,
        mut lighting: Option<PyRefMut<Lighting>>,
        limit: f64,
    ) -> PyResult<Found<'py>> {
        let mut viewers = Vec::from_iter(viewers.into_iter().map(|viewer| viewer.0));
        viewers.iter_mut().for_each(|viewer| frame(&mut viewer.eye, scene.frame));
        let lighting = lighting.as_mut().map(|it| &mut it.lighting);
        let path = self.0.hide(&scene.scene, point(start)?, &viewers, lighting, limit);
        found(start.py(), path.map_err(raise)?)
    }

    fn prepare(&mut self, py: Python, scene: &Scene) -> PyResult<()> {
        py.detach(|| self.0.prepare(&scene.scene)).map_err(raise)
    }

    fn corner_graph<'py>(
        &mut self,
        py: Python<'py>,
        scene: &Scene,
    ) -> PyResult<(Table<'py, f64>, Table<'py, i64>)> {
        let graph = py.detach(|| self.0.corner_graph(&scene.scene)).map_err(raise)?;
        let ends = Vec::from_iter(graph.edges.as_flattened().iter().map(|&end| i64::from(end)));
        Ok((table(py, &graph.points)?, ends.into_pyarray(py).reshape([graph.edges.len(), 2])?))
    }
}
