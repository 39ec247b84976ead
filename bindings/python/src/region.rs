//! What one eye sees.

use lightmesh::Status;
use numpy::{IntoPyArray, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::convert::*;
use crate::occluders::Shapes;

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Region(pub lightmesh::Region);

/// The measures, which are NaN where the eye cannot stand.
#[inline]
pub fn measures(region: &lightmesh::Region) -> [f64; 7] {
    if region.status() == Status::Ok { region.measures().values() } else { [f64::NAN; 7] }
}

/// A range scan, likewise.
#[inline]
pub fn scan(region: &lightmesh::Region, distances: &mut [f64]) {
    if region.status() == Status::Ok {
        region.range_scan_into(distances)
    } else {
        distances.fill(f64::NAN)
    }
}

pub fn hits(region: &lightmesh::Region, count: usize) -> Vec<i64> {
    region.range_scan_hits(count).into_iter().map(|hit| hit.map_or(-1, id_out)).collect()
}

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
        measures(&self.0).into()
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
        scan(&self.0, distances.as_slice_mut()?);
        Ok(())
    }

    fn range_scan_hits(&self, mut hits: PyReadwriteArray1<i64>) -> PyResult<()> {
        let room = hits.as_slice_mut()?;
        room.copy_from_slice(&self::hits(&self.0, room.len()));
        Ok(())
    }

    fn shapes<'py>(&self, py: Python<'py>) -> PyResult<Polygons<'py>> {
        polygons(py, &self.0.shapes())
    }

    fn within<'py>(&self, py: Python<'py>, shapes: Shapes) -> PyResult<Polygons<'py>> {
        polygons(py, &self.0.within(&shapes.one()?).map_err(raise)?)
    }

    fn drift_angle(&self) -> f64 {
        self.0.drift_angle().unwrap_or(f64::NAN)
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
