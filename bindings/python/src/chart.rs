//! A projected coordinate system, round a scene.

use lightmesh::{Point, Rect, Transform};
use lightmesh_levels::Projection;
use pyo3::prelude::*;

use crate::convert::{Points, Sides, Table, pair, points, rect, sides, table, value_error};

/// Maps the user's coordinates to the scene's, in which lengths are true, and back.
#[pyclass(frozen, module = "lightmesh._native")]
pub struct Chart {
    projection: Projection,
    to_scene: Transform,
    to_user: Transform,
}

impl Chart {
    /// The pose in the scene that does what `pose` does in the user's coordinates.
    pub fn pose(chart: Option<&Self>, pose: Transform) -> Transform {
        chart.map_or(pose, |chart| chart.to_user.then(pose).then(chart.to_scene))
    }
}

fn placed<'py>(py: Python<'py>, at: &Points, place: Transform) -> PyResult<Table<'py, f64>> {
    table(py, &points(at)?.iter().map(|at| place.apply(at)).collect::<Vec<_>>())
}

#[pymethods]
impl Chart {
    #[new]
    fn new(crs: &str, anchor: (f64, f64)) -> PyResult<Self> {
        let projection =
            Projection::of(crs, Point::new(anchor.0, anchor.1)).map_err(value_error)?;
        let transforms = projection.transforms();
        let [to_scene, to_user] = transforms.ok_or_else(|| value_error("it is not projected"))?;
        Ok(Self { projection, to_scene, to_user })
    }

    /// Whether the two differ.
    fn stretches(&self) -> bool {
        self.to_scene != Transform::IDENTITY
    }

    fn origin(&self) -> (f64, f64) {
        pair(self.projection.origin())
    }

    fn unit(&self) -> f64 {
        self.projection.unit()
    }

    fn true_direction(&self, angle: f64) -> f64 {
        self.projection.true_direction(angle)
    }

    fn to_scene<'py>(&self, py: Python<'py>, at: Points) -> PyResult<Table<'py, f64>> {
        placed(py, &at, self.to_scene)
    }

    fn to_user<'py>(&self, py: Python<'py>, at: Points) -> PyResult<Table<'py, f64>> {
        placed(py, &at, self.to_user)
    }

    fn direction_to_scene<'py>(&self, py: Python<'py>, way: Points) -> PyResult<Table<'py, f64>> {
        placed(py, &way, Transform { translation: Point::ZERO, ..self.to_scene })
    }

    fn area_to_scene(&self, area: Sides) -> Option<Sides> {
        self.projection.area_to_level(rect(area)).map(sides)
    }

    fn area_to_user(&self, area: Sides) -> Option<Sides> {
        Rect::around(rect(area).corners().map(|corner| self.to_user.apply(corner))).map(sides)
    }
}
