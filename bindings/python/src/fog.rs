//! The fog of war.

use lightmesh::Point;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;

use crate::convert::*;
use crate::occluders::Shapes;
use crate::region::Region;
use crate::values::Via;

#[pyclass(subclass, module = "lightmesh._native")]
pub struct Fog(pub lightmesh::Fog);

#[pymethods]
impl Fog {
    #[new]
    fn new(cell_size: f64) -> PyResult<Self> {
        lightmesh::Fog::new(cell_size).map(Self).map_err(raise)
    }

    fn _load(&mut self, saved: &[u8]) -> PyResult<()> {
        lightmesh::Fog::load(saved).map(|fog| self.0 = fog).map_err(raise)
    }

    /// The side of a cell.
    #[getter]
    fn cell_size(&self) -> f64 {
        self.0.cell_size()
    }

    /// Grows whenever what is remembered changes. It means nothing to another process.
    #[getter]
    fn revision(&self) -> u64 {
        self.0.revision()
    }

    /// The area of all the remembered cells.
    #[getter]
    fn remembered_area(&self) -> f64 {
        self.0.remembered_area()
    }

    /// Forget everything, and end the current views.
    fn clear(&mut self) {
        self.0.clear();
    }

    /// Also remember all that `other` does.
    fn merge(&mut self, other: &Self) -> PyResult<()> {
        self.0.merge(&other.0).map_err(raise)
    }

    /// All that is remembered, as bytes for `load`.
    fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// What has changed since `revision`, as bytes for `apply`.
    fn save_since(&self, revision: u64) -> Vec<u8> {
        self.0.save_since(revision)
    }

    /// Remember just what the fog that saved these bytes did, from a whole save or a delta.
    fn apply(&mut self, saved: &[u8]) -> PyResult<()> {
        self.0.apply(saved).map_err(raise)
    }

    fn _see(&mut self, regions: Vec<Py<Region>>) -> PyResult<()> {
        self.0.see(regions.iter().map(|region| &region.get().0)).map_err(raise)
    }

    fn _remember(&mut self, region: &Region) -> PyResult<()> {
        self.0.remember(&region.0).map_err(raise)
    }

    fn _remember_where(&mut self, region: &Region, test: &Bound<PyAny>) -> PyResult<()> {
        let mut outcome = Ok(());
        let accepts = |center| {
            let ask = || test.call1((pair(center),))?.is_truthy();
            outcome.is_ok() && ask().map_err(|error| outcome = Err(error)) == Ok(true)
        };
        self.0.remember_where(&region.0, accepts).map_err(raise).and(outcome)
    }

    fn _paint(&mut self, shapes: Shapes, reveals: bool) -> PyResult<()> {
        let paint = if reveals { lightmesh::Fog::reveal } else { lightmesh::Fog::hide };
        shapes.get()?.iter().try_for_each(|shape| paint(&mut self.0, shape)).map_err(raise)
    }

    fn _state(&self, at: Via<Point>) -> u8 {
        self.0.state(at.0) as u8
    }

    fn _remembers(&self, at: Via<Point>) -> bool {
        self.0.remembers(at.0)
    }

    fn _state_each<'py>(&self, py: Python<'py>, at: Points) -> PyResult<Array<'py, u8>> {
        let at = points(&at)?;
        let states: Vec<_> = py.detach(|| at.iter().map(|at| self.0.state(at) as u8).collect());
        Ok(states.into_pyarray(py))
    }

    fn _raster<'py>(&self, py: Python<'py>, area: Sides) -> PyResult<(Table<'py, u8>, Sides)> {
        let raster = self.0.raster(rect(area)).map_err(raise)?;
        let [columns, rows] = raster.size.map(|side| side as usize);
        Ok((raster.cells.into_pyarray(py).reshape([rows, columns])?, sides(raster.area)))
    }
}
