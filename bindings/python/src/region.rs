//! What one eye sees.

use numpy::{IntoPyArray, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::convert::*;
use crate::occluders::Shapes;

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Region(pub lightmesh::Region);

#[pymethods]
impl Region {
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    fn eye(&self) -> (f64, f64) {
        pair(self.0.eye())
    }

    fn area(&self) -> f64 {
        self.0.area()
    }

    fn measures(&self) -> (f64, f64, f64, f64, f64, f64, f64) {
        self.0.measures().values().into()
    }

    fn contains(&self, at: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.0.contains(point(at)?))
    }

    fn contains_each<'py>(&self, py: Python<'py>, at: Points) -> PyResult<Array<'py, bool>> {
        let at = points(&at)?;
        let answers: Vec<_> = py.detach(|| at.iter().map(|at| self.0.contains(at)).collect());
        Ok(answers.into_pyarray(py))
    }

    fn outline<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        table(py, &self.0.outline())
    }

    fn range_scan(&self, mut distances: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.0.range_scan_into(distances.as_slice_mut()?);
        Ok(())
    }

    fn occluders<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        ids(py, self.0.occluders())
    }

    fn visible_fraction(&self, shapes: Shapes) -> PyResult<f64> {
        self.0.visible_fraction(&shapes.one()?).map_err(raise)
    }
}

#[pyfunction]
pub fn union<'py>(py: Python<'py>, regions: Vec<Py<Region>>) -> PyResult<Polygons<'py>> {
    polygons(py, &py.detach(|| lightmesh::Region::union(regions.iter().map(|it| &it.get().0))))
}

#[pyfunction]
pub fn intersection<'py>(py: Python<'py>, regions: Vec<Py<Region>>) -> PyResult<Polygons<'py>> {
    let regions = regions.iter().map(|region| &region.get().0);
    polygons(py, &py.detach(|| lightmesh::Region::intersection(regions)))
}
