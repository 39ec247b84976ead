//! The scene's Python methods: edits and single questions here, the rest by way of other modules.

use lightmesh::{Eye, Lattice, Level, Measures, Point, Transform};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::chart::Chart;
use crate::convert::*;
use crate::eye::{GivenEyes, eye};
use crate::light::{self, Lamps, Sun};
use crate::occluders::{Occluders, set_rule};
use crate::region::Region;
use crate::scene::Scene;
use crate::{batch, pickle, shade, work};

type Pair = (f64, f64);
type Hit = (Pair, Pair, f64, Option<i64>);
type Gap = (Pair, Pair, f64, i64, Option<i64>);

#[pymethods]
impl Scene {
    #[new]
    fn new(py: Python, groups: Vec<Occluders>, bounds: Option<Sides>, weld: f64) -> PyResult<Self> {
        let mut builder = lightmesh::Scene::builder().weld(weld);
        for group in groups {
            builder = builder.occluders(group.get()?);
        }
        if let Some(bounds) = bounds {
            builder = builder.bounds(rect(bounds));
        }
        Ok(Self::of(work::run(py, |_| builder.build().map_err(raise))?, Level::default(), None))
    }

    fn save(&self) -> PyResult<Vec<u8>> {
        pickle::save(self)
    }

    #[staticmethod]
    fn load(py: Python, saved: &[u8]) -> PyResult<Self> {
        work::run(py, |_| pickle::load(saved))
    }

    fn bounds(&self) -> Option<Sides> {
        self.scene.bounds().map(sides)
    }

    /// The bounds, or else the frame of the file that it came from.
    fn extent(&self) -> Option<Sides> {
        self.scene.bounds().or(self.frame).map(sides)
    }

    fn contact_tolerance(&self) -> f64 {
        self.scene.contact_tolerance()
    }

    fn ids<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        ids(py, self.scene.occluders().map(|(id, _)| id))
    }

    /// Whether the occluder is closed, and its rings where they stand.
    fn shape<'py>(&self, py: Python<'py>, id: i64) -> PyResult<(bool, Vec<Table<'py, f64>>)> {
        let occluder = self.scene.occluder(id_in(id)).map_err(raise)?;
        let rings = occluder.shape().rings().map(|ring| {
            table(py, &ring.iter().map(|point| occluder.transform.apply(point)).collect::<Vec<_>>())
        });
        Ok((occluder.shape().is_closed(), rings.collect::<PyResult<_>>()?))
    }

    fn add<'py>(&mut self, py: Python<'py>, occluders: Occluders) -> PyResult<Array<'py, i64>> {
        let mut added = Vec::new();
        for occluder in occluders.get()? {
            match self.edit(occluder, lightmesh::Scene::add) {
                Ok(id) => added.push(id),
                Err(error) => {
                    added.into_iter().rev().for_each(|id| _ = self.remove(id_out(id)));
                    return Err(raise(error));
                }
            }
        }
        Ok(ids(py, added))
    }

    fn remove(&mut self, id: i64) -> PyResult<()> {
        self.edit(id_in(id), |scene, id| scene.remove(id).map(drop)).map_err(raise)
    }

    fn place(
        &mut self,
        id: i64,
        at: &Bound<PyAny>,
        angle: f64,
        scale: &Bound<PyAny>,
        chart: Option<&Chart>,
    ) -> PyResult<()> {
        let scale = scale.extract().map(|it| Point::new(it, it)).or_else(|_| point(scale))?;
        let transform = Transform::IDENTITY.scaled(scale).then(Transform::pose(point(at)?, angle));
        let transform = Chart::pose(chart, transform);
        self.edit(id_in(id), |scene, id| scene.place(id, transform)).map_err(raise)
    }

    fn place_each(
        &mut self,
        ids: PyReadonlyArray1<i64>,
        at: Points,
        angles: PyReadonlyArray1<f64>,
        chart: Option<&Chart>,
    ) -> PyResult<()> {
        let poses = points(&at)?.iter().zip(angles.as_slice()?);
        for (&id, (at, &angle)) in ids.as_slice()?.iter().zip(poses) {
            let pose = Chart::pose(chart, Transform::pose(at, angle));
            self.edit(id_in(id), |scene, id| scene.place(id, pose)).map_err(raise)?;
        }
        Ok(())
    }

    fn set_rules(&mut self, id: i64, values: Vec<(String, f64)>) -> PyResult<()> {
        let mut rules = self.scene.occluder(id_in(id)).map_err(raise)?.rules;
        values.iter().try_for_each(|(name, value)| set_rule(&mut rules, name, *value))?;
        self.edit(id_in(id), |scene, id| scene.set_rules(id, rules)).map_err(raise)
    }

    fn set_open(&mut self, id: i64, open: bool) -> PyResult<()> {
        self.edit(id_in(id), |scene, id| scene.set_open(id, open)).map_err(raise)
    }

    fn settle(&mut self, py: Python) -> PyResult<()> {
        work::run(py, |_| self.rebuild().map_err(raise))
    }

    fn view(&self, at: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Region> {
        let eye = eye(point(at)?, options)?;
        self.for_views(|| eye.range.is_some())?.view(eye).map(Region).map_err(raise)
    }

    fn sees(
        &self,
        at: &Bound<PyAny>,
        target: &Bound<PyAny>,
        height: Option<f64>,
        options: &Bound<PyDict>,
    ) -> PyResult<bool> {
        let eye = eye(point(at)?, options)?;
        let height = height.unwrap_or(eye.height);
        self.scene.sees_at_height(eye, point(target)?, height).map_err(raise)
    }

    fn is_solid(&self, at: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<bool> {
        self.scene.is_solid(eye(point(at)?, options)?).map_err(raise)
    }

    fn raycast(
        &self,
        at: &Bound<PyAny>,
        direction: &Bound<PyAny>,
        options: &Bound<PyDict>,
    ) -> PyResult<Option<Hit>> {
        let hit =
            self.scene.raycast(eye(point(at)?, options)?, point(direction)?).map_err(raise)?;
        Ok(hit.map(|it| (pair(it.point), pair(it.normal), it.distance, it.occluder.map(id_out))))
    }

    fn gaps(&self, py: Python, width: Option<f64>) -> PyResult<Vec<Gap>> {
        let gaps = work::run(py, |_| match width {
            Some(width) => self.scene.gaps(width).map_err(raise),
            None => Ok(self.scene.likely_gaps().0),
        })?;
        let convert = |it: lightmesh::Gap| {
            (pair(it.from), pair(it.to), it.width(), id_out(it.occluder), it.misses.map(id_out))
        };
        Ok(gaps.into_iter().map(convert).collect())
    }

    /// The centres of a lattice, with its numbers of columns and rows and what it covers.
    fn lattice<'py>(
        &self,
        py: Python<'py>,
        spacing: f64,
        area: Option<Sides>,
    ) -> PyResult<(Table<'py, f64>, [u32; 2], Sides)> {
        let lattice = Lattice::new(self.area(area)?, spacing).map_err(raise)?;
        let centers: Vec<_> = lattice.centers().collect();
        Ok((table(py, &centers)?, lattice.size(), sides(lattice.area())))
    }

    fn views(&self, py: Python, eyes: GivenEyes) -> PyResult<Vec<Region>> {
        let mut regions = Vec::new();
        batch::views(py, self, &eyes, Clone::clone, |_, region| regions.push(Region(region)))?;
        Ok(regions)
    }

    /// A row for each measure, and each eye's status.
    fn measures<'py>(
        &self,
        py: Python<'py>,
        eyes: GivenEyes,
    ) -> PyResult<(Table<'py, f64>, Array<'py, u8>)> {
        let (rows, count) = (Measures::NAMES.len(), eyes.get()?.positions.len());
        let (mut values, mut statuses) = (vec![0.0; rows * count], Vec::with_capacity(count));
        let measure = |region: &lightmesh::Region| (region.measures(), region.status());
        batch::views(py, self, &eyes, measure, |index, (measures, status)| {
            for (row, value) in measures.values().into_iter().enumerate() {
                values[row * count + index] = value;
            }
            statuses.push(status as u8);
        })?;
        Ok((values.into_pyarray(py).reshape([rows, count])?, statuses.into_pyarray(py)))
    }

    /// The corners of all the outlines, and how many each has.
    fn outlines<'py>(
        &self,
        py: Python<'py>,
        eyes: GivenEyes,
    ) -> PyResult<(Table<'py, f64>, Array<'py, i64>)> {
        let (mut corners, mut counts) = (Vec::new(), Vec::new());
        batch::views(py, self, &eyes, lightmesh::Region::outline, |_, outline| {
            counts.push(outline.len() as i64);
            corners.extend_from_slice(bytemuck::cast_slice(&outline));
        })?;
        let shape = [corners.len() / 2, 2];
        Ok((corners.into_pyarray(py).reshape(shape)?, counts.into_pyarray(py)))
    }

    fn range_scans(
        &self,
        py: Python,
        eyes: GivenEyes,
        count: usize,
        mut distances: PyReadwriteArray1<f64>,
    ) -> PyResult<()> {
        let distances = distances.as_slice_mut()?;
        let write =
            |index, scan: Vec<f64>| distances[index * count..][..count].copy_from_slice(&scan);
        batch::views(py, self, &eyes, |region| region.range_scan(count), write)
    }

    fn sees_each<'py>(
        &self,
        py: Python<'py>,
        eyes: GivenEyes,
        targets: Points,
        heights: Option<PyReadonlyArray1<f64>>,
    ) -> PyResult<Array<'py, bool>> {
        let heights = heights.as_ref().map(|heights| heights.as_slice()).transpose()?;
        Ok(batch::sees_each(py, &self.scene, &eyes, points(&targets)?, heights)?.into_pyarray(py))
    }

    fn visible_targets<'py>(
        &self,
        py: Python<'py>,
        at: &Bound<PyAny>,
        targets: Points,
        options: &Bound<PyDict>,
    ) -> PyResult<Array<'py, isize>> {
        let (eye, targets): (Eye, _) = (eye(point(at)?, options)?, points(&targets)?);
        let seen = py.detach(|| self.scene.visible_targets(eye, targets)).map_err(raise)?;
        Ok(seen.into_iter().map(|place| place as isize).collect::<Vec<_>>().into_pyarray(py))
    }

    /// The columns of a compressed sparse row matrix, and where each row starts among them.
    fn who_sees_whom<'py>(
        &self,
        py: Python<'py>,
        agents: GivenEyes,
    ) -> PyResult<(Array<'py, i32>, Array<'py, i64>)> {
        let (columns, starts) = batch::who_sees_whom(py, self, &agents)?;
        Ok((columns.into_pyarray(py), starts.into_pyarray(py)))
    }

    fn shade_hours<'py>(
        &self,
        py: Python<'py>,
        at: Points,
        height: f64,
        suns: Vec<(Sun, f64)>,
    ) -> PyResult<Array<'py, f64>> {
        let (at, suns) = (points(&at)?, suns.into_iter().map(|(sun, hours)| (sun.0, hours)));
        let hours = work::run(py, |it| shade::hours(&self.scene, (at, height), suns.collect(), it));
        Ok(hours?.into_pyarray(py))
    }

    fn shadows<'py>(&self, py: Python<'py>, sun: Sun) -> PyResult<Polygons<'py>> {
        polygons(py, &work::run(py, |_| shade::shadows(&self.scene, sun.0))?)
    }

    fn light_at<'py>(
        &self,
        py: Python<'py>,
        at: Points,
        lamps: Lamps,
    ) -> PyResult<Array<'py, f32>> {
        let at = points(&at)?;
        Ok(work::run(py, |it| light::light_at(self, lamps, at, it))?.into_pyarray(py))
    }

    /// RGB bytes, and the picture's width and height.
    fn render<'py>(
        &self,
        py: Python<'py>,
        lamps: Lamps,
        area: Option<Sides>,
        width: Option<u32>,
        look: light::Look,
    ) -> PyResult<(Array<'py, u8>, [u32; 2])> {
        let picture = work::run(py, |_| light::render(self, lamps, area, width, look))?;
        Ok((picture.pixels.into_flattened().into_pyarray(py), picture.size))
    }

    fn plan_png(&self, py: Python, region: Option<&Region>) -> PyResult<Option<Vec<u8>>> {
        work::run(py, |_| light::plan_png(self, region.map(|region| &region.0)))
    }
}
