//! Tile maps, alone and as a layer of a scene.

use lightmesh::{CellMask, Point, Rules};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::*;
use crate::eye::eye;
use crate::occluders::NO_RULE;
use crate::records::set_all;
use crate::region::Region;
use crate::scene::Scene;
use crate::values::Via;

/// A column and a row. One below 0 is outside the map, as one past its end is.
fn tile(given: [i64; 2]) -> [u32; 2] {
    given.map(|at| at.try_into().unwrap_or(u32::MAX))
}

fn cells<'py>(py: Python<'py>, mask: &CellMask) -> PyResult<Table<'py, i64>> {
    let cells: Vec<_> = mask.iter().flatten().map(i64::from).collect();
    let shape = [cells.len() / 2, 2];
    cells.into_pyarray(py).reshape(shape)
}

#[pyclass(subclass, module = "lightmesh._native")]
pub struct TileMap(lightmesh::TileMap);

#[pymethods]
impl TileMap {
    #[new]
    fn new(solid: PyReadonlyArray2<bool>, origin: Via<Point>, tile_size: f64) -> PyResult<Self> {
        let solid = solid.as_array();
        let [width, height] = [solid.ncols(), solid.nrows()].map(|it| it.try_into().unwrap_or(!0));
        let map =
            lightmesh::TileMap::from_fn(width, height, |x, y| solid[[y as usize, x as usize]]);
        map.and_then(|map| map.placed(origin.0, tile_size)).map(Self).map_err(raise)
    }

    /// The width and height in tiles.
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size().into()
    }

    /// The side of one tile.
    #[getter]
    fn tile_size(&self) -> f64 {
        self.0.tile_size()
    }

    /// The part of the world that the map covers.
    #[getter]
    fn bounds(&self) -> Sides {
        sides(self.0.bounds())
    }

    /// A copy of the tiles, indexed [y, x].
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, bool>> {
        let [width, height] = self.0.size();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| self.0.is_solid([x, y])));
        Vec::from_iter(tiles).into_pyarray(py).reshape([height as usize, width as usize])
    }

    /// Whether the tile (x, y) is solid. None outside the map is.
    fn is_solid(&self, tile: [i64; 2]) -> bool {
        self.0.is_solid(self::tile(tile))
    }

    /// Make the tile (x, y) solid or free, and return whether that changed it.
    fn set(&mut self, tile: [i64; 2], is_solid: Via<bool>) -> PyResult<bool> {
        self.0.set(self::tile(tile), is_solid.0).map_err(raise)
    }

    /// The tile that holds a point, if one does.
    fn tile_at(&self, point: Via<Point>) -> Option<(u32, u32)> {
        self.0.tile_at(point.0).map(Into::into)
    }

    /// The middle of a tile.
    fn center(&self, tile: [u32; 2]) -> (f64, f64) {
        pair(self.0.center(tile))
    }

    /// The tiles seen from the centre of `tile` and within `radius` tiles of it, shaped (n, 2).
    fn cells_seen_from<'py>(
        &self,
        py: Python<'py>,
        tile: [i64; 2],
        radius: f64,
    ) -> PyResult<Table<'py, i64>> {
        cells(py, &self.0.cells_seen_from(self::tile(tile), radius).map_err(raise)?)
    }

    fn _cells_in<'py>(&self, py: Python<'py>, region: &Region) -> PyResult<Table<'py, i64>> {
        cells(py, &self.0.cells_in(&region.0))
    }

    fn _view(&self, at: Via<Point>, options: &Bound<PyDict>) -> PyResult<Region> {
        self.0.view(eye(at.0, options)?).map(Region).map_err(raise)
    }

    fn _shape<'py>(&self, py: Python<'py>) -> PyResult<Polygons<'py>> {
        islands(py, &self.0.shape())
    }

    fn _scene(&self, py: Python) -> PyResult<Scene> {
        py.detach(|| self.0.scene()).map(Into::into).map_err(raise)
    }
}

#[pyclass(module = "lightmesh._native")]
pub struct TileLayer(lightmesh::TileLayer);

#[pymethods]
impl TileLayer {
    #[new]
    fn new(map: &TileMap, given: &Bound<PyDict>) -> PyResult<Self> {
        let mut rules = Rules::default();
        set_all(&mut rules, NO_RULE, given)?;
        Ok(Self(lightmesh::TileLayer::with_rules(map.0.clone(), rules)))
    }

    fn set(&mut self, tile: [i64; 2], is_solid: Via<bool>) -> PyResult<bool> {
        self.0.set(self::tile(tile), is_solid.0).map_err(raise)
    }

    fn solids<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        ids(py, self.0.solids())
    }

    fn sync(&mut self, scene: &mut Scene, area: Option<Sides>) -> PyResult<()> {
        let outcome = match area {
            Some(area) => self.0.sync_area(&mut scene.scene, rect(area)),
            None => self.0.sync(&mut scene.scene),
        };
        outcome.map_err(raise)
    }
}
