//! The cells of a floor, and their visibility graph.

use lightmesh::{Cells, Eye, GraphMeasures, Lattice, Point};
use numpy::{IntoPyArray, PyArrayMethods, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::*;
use crate::eye::eye;
use crate::occluders::Shapes;
use crate::scene::Scene;
use crate::work;

/// Cells along the longer side, if no spacing is given. A graph's cost grows far faster than they do.
const DEFAULT_CELLS: u32 = 300;
const DEFAULT_GRAPH_CELLS: u32 = 150;

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Grid(Lattice);

#[pymethods]
impl Grid {
    #[new]
    fn new(
        scene: &Scene,
        spacing: Option<f64>,
        area: Option<Sides>,
        is_graph: bool,
    ) -> PyResult<Self> {
        let is_of_multiples = is_graph && area.is_none() && scene.scene.bounds().is_none();
        let (area, cells) =
            (scene.area(area)?, if is_graph { DEFAULT_GRAPH_CELLS } else { DEFAULT_CELLS });
        let lay = if is_of_multiples { Lattice::of_multiples } else { Lattice::new };
        lay(area, spacing.unwrap_or_else(|| Lattice::round_spacing(area, cells)))
            .map(Self)
            .map_err(raise)
    }

    fn spacing(&self) -> f64 {
        self.0.spacing()
    }

    /// Its numbers of rows and columns.
    fn shape(&self) -> (u32, u32) {
        let [columns, rows] = self.0.size();
        (rows, columns)
    }

    fn area(&self) -> Sides {
        sides(self.0.area())
    }

    fn centers<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        table(py, &Vec::from_iter(self.0.centers()))
    }
}

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Floor(Cells, Eye);

#[pymethods]
impl Floor {
    #[new]
    fn new(
        scene: &Scene,
        grid: &Grid,
        seeds: Option<Points>,
        polygons: Option<Shapes>,
        options: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let (seeds, eye) = (seeds.as_ref().map(points).transpose()?, eye(Point::ZERO, options)?);
        let polygons = polygons.map(|it| it.get()).transpose()?;
        let cells = work::run(options.py(), |_| {
            let cells = match seeds {
                Some(seeds) => scene.scene.cells_from(&grid.0, &eye, seeds),
                None => scene.scene.cells(&grid.0, &eye),
            };
            polygons
                .into_iter()
                .fold(cells, |cells, polygons| cells?.within(polygons))
                .map_err(raise)
        })?;
        Ok(Self(cells, eye))
    }

    fn indices<'py>(&self, py: Python<'py>) -> Array<'py, u32> {
        self.0.indices().to_vec().into_pyarray(py)
    }

    fn nearest(&self, scene: &Scene, at: Points) -> PyResult<Vec<usize>> {
        self.0.nearest(&scene.scene, &self.1, points(&at)?).map_err(raise)
    }

    fn graph(&self, py: Python, scene: &Scene) -> PyResult<Graph> {
        work::run(py, |it| scene.scene.graph(&self.0, &self.1, &it.0).map(Graph).map_err(raise))
    }
}

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Graph(lightmesh::Graph);

#[pymethods]
impl Graph {
    /// Their names, and a row for each node.
    fn measures<'py>(
        &self,
        py: Python<'py>,
        radius: Option<u32>,
    ) -> PyResult<(Vec<&'static str>, Table<'py, f64>)> {
        let all = work::run(py, |it| self.0.measures(radius, &it.0).map_err(raise))?;
        let values = Vec::from_iter(all.iter().flat_map(|it| it.values())).into_pyarray(py);
        Ok((GraphMeasures::NAMES.into(), values.reshape([all.len(), GraphMeasures::NAMES.len()])?))
    }

    fn through_vision<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let counts = work::run(py, |it| self.0.through_vision(&it.0).map_err(raise))?;
        Ok(Vec::from_iter(counts.into_iter().map(|count| count as i64)).into_pyarray(py))
    }

    fn step_depth<'py>(&self, py: Python<'py>, sources: Vec<usize>) -> PyResult<Array<'py, f64>> {
        let depths = py.detach(|| self.0.step_depth(&sources)).map_err(raise)?.into_iter();
        Ok(Vec::from_iter(depths.map(|it| it.map_or(f64::NAN, f64::from))).into_pyarray(py))
    }

    fn edge_count(&self) -> u64 {
        self.0.edge_count()
    }

    /// Writes each node's neighbours in turn, and returns where they start.
    fn fill<'py>(
        &self,
        py: Python<'py>,
        mut columns: PyReadwriteArray1<i32>,
    ) -> PyResult<Array<'py, i64>> {
        let (columns, mut starts, mut done) = (columns.as_slice_mut()?, vec![0], 0);
        py.detach(|| {
            for node in 0..self.0.cells().len() {
                for run in self.0.neighbours(node) {
                    let (slots, count) = (columns[done..].iter_mut(), run.len());
                    slots.zip(run).for_each(|(slot, other)| *slot = other as i32);
                    done += count;
                }
                starts.push(done as i64);
            }
        });
        Ok(starts.into_pyarray(py))
    }
}
