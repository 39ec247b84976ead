//! The scene's Python methods: edits and single questions here, the rest by way of other modules.

use lightmesh::{Eye, Measures, Point, Rules, Sun, Sunshine, Transform};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::chart::Chart;
use crate::convert::*;
use crate::eye::{Batch, eye, frame};
use crate::occluders::{BODIES, NO_RULE, Occluders, Shapes};
use crate::pickle::Extras;
use crate::records::set_all;
use crate::region::Region;
use crate::scene::Scene;
use crate::values::Via;
use crate::{batch, pickle, region, sunshine, work};

type Floats<'py> = Array<'py, f64>;
/// The hours of sun and of shade, the heights, the surfaces and the occluders.
type Hours<'py> = (Floats<'py>, Floats<'py>, Floats<'py>, Array<'py, u8>, Array<'py, i64>);
type Pair = (f64, f64);
type Gap = (Pair, Pair, f64, i64, Option<i64>, bool);

/// A grid's kind, size, origin, distance and unit.
type Grid<'a> = (&'a str, f64, (f64, f64), f64, &'a str);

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
        work::run(py, |_| builder.build().map(Into::into).map_err(raise))
    }

    fn save<'py>(&self, py: Python<'py>) -> PyResult<(Vec<u8>, Extras<'py>)> {
        pickle::save(py, self)
    }

    #[staticmethod]
    fn load(py: Python, saved: &[u8], extras: Extras) -> PyResult<Self> {
        pickle::load(py, saved, extras)
    }

    fn bounds(&self) -> Option<Sides> {
        self.scene.bounds().map(sides)
    }

    fn grid(&self) -> Option<Grid<'_>> {
        let grid = self.level.grid.as_ref()?;
        Some((grid.kind.name(), grid.size, pair(grid.origin), grid.distance, &grid.unit))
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

    /// The place of its body among the three, its rules and its tag.
    fn occluder(&self, id: i64) -> PyResult<(Option<usize>, Via<Rules>, Option<&str>)> {
        let it = self.scene.occluder(id_in(id)).map_err(raise)?;
        Ok((BODIES.iter().position(|&body| body == it.body()), Via(it.rules), it.tag.as_deref()))
    }

    fn tagged<'py>(&self, py: Python<'py>, tag: &str) -> Array<'py, i64> {
        ids(py, self.scene.tagged(tag))
    }

    fn reshape(&mut self, id: i64, shapes: Shapes) -> PyResult<()> {
        self.scene.reshape(id_in(id), shapes.one()?).map_err(raise)
    }

    fn add<'py>(&mut self, py: Python<'py>, occluders: Occluders) -> PyResult<Array<'py, i64>> {
        Ok(ids(py, self.scene.add_all(occluders.get()?).map_err(raise)?))
    }

    fn remove(&mut self, id: i64) -> PyResult<()> {
        self.scene.remove(id_in(id)).map(drop).map_err(raise)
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
        self.scene.place(id_in(id), Chart::pose(chart, transform)).map_err(raise)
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
            self.scene.place(id_in(id), pose).map_err(raise)?;
        }
        Ok(())
    }

    fn set_rules(&mut self, id: i64, changes: &Bound<PyDict>) -> PyResult<()> {
        let mut rules = self.scene.occluder(id_in(id)).map_err(raise)?.rules;
        set_all(&mut rules, NO_RULE, changes)?;
        self.scene.set_rules(id_in(id), rules).map_err(raise)
    }

    fn set_open(&mut self, id: i64, open: bool) -> PyResult<()> {
        self.scene.set_open(id_in(id), open).map_err(raise)
    }

    fn settle(&mut self, py: Python) -> PyResult<()> {
        py.detach(|| self.scene.settle()).map_err(raise)
    }

    fn settle_if_due(&mut self) -> PyResult<bool> {
        self.scene.settle_if_due().map_err(raise)
    }

    fn view(&self, at: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Region> {
        let mut eye = eye(point(at)?, options)?;
        frame(&mut eye, self.frame);
        self.scene.view(eye).map(Region).map_err(raise)
    }

    fn sees(
        &self,
        at: &Bound<PyAny>,
        target: &Bound<PyAny>,
        height: Option<f64>,
        options: &Bound<PyDict>,
    ) -> PyResult<bool> {
        let eye = eye(point(at)?, options)?;
        let height = eye.target_height.or(height).unwrap_or(eye.height);
        self.scene.sees_at_height(eye, point(target)?, height).map_err(raise)
    }

    fn is_solid(&self, at: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<bool> {
        self.scene.is_solid(eye(point(at)?, options)?).map_err(raise)
    }

    fn is_on_wall(&self, at: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<bool> {
        self.scene.is_on_wall(eye(point(at)?, options)?).map_err(raise)
    }

    fn is_on_wall_each<'py>(&self, py: Python<'py>, eyes: Batch) -> PyResult<Array<'py, bool>> {
        Ok(batch::is_on_wall_each(py, &self.scene, &eyes)?.into_pyarray(py))
    }

    fn raycast(
        &self,
        at: &Bound<PyAny>,
        direction: &Bound<PyAny>,
        options: &Bound<PyDict>,
    ) -> PyResult<Option<Hit>> {
        let found = self.scene.raycast(eye(point(at)?, options)?, point(direction)?);
        Ok(found.map_err(raise)?.map(hit))
    }

    fn gaps(&self, py: Python, width: Option<f64>) -> PyResult<Vec<Gap>> {
        let gaps = work::run(py, |_| match width {
            Some(width) => self.scene.gaps(width).map_err(raise),
            None => Ok(self.scene.likely_gaps().0),
        })?;
        let convert = |it: lightmesh::Gap| {
            let (occluder, misses) = (id_out(it.occluder), it.misses.map(id_out));
            (pair(it.from), pair(it.to), it.width(), occluder, misses, it.is_at_end)
        };
        Ok(gaps.into_iter().map(convert).collect())
    }

    /// The two ends of each edge that is not open, and whether y grows down the page.
    fn plan_edges<'py>(&self, py: Python<'py>) -> PyResult<(Table<'py, f64>, bool)> {
        let shut = self.scene.occluders().filter(|(_, it)| !it.rules.open);
        Ok((
            table(py, &Vec::from_iter(shut.flat_map(|(_, it)| it.edges()).flatten()))?,
            self.level.y_down,
        ))
    }

    fn drift_angles<'py>(&self, py: Python<'py>, eyes: Batch) -> PyResult<Floats<'py>> {
        let (mut angles, angle) = (Vec::new(), lightmesh::Region::drift_angle);
        batch::views(py, self, &eyes, angle, |_, it| angles.push(it.unwrap_or(f64::NAN)))?;
        Ok(angles.into_pyarray(py))
    }

    fn views(&self, py: Python, eyes: Batch) -> PyResult<Vec<Region>> {
        let mut regions = Vec::new();
        batch::views(py, self, &eyes, Clone::clone, |_, region| regions.push(Region(region)))?;
        Ok(regions)
    }

    /// A row for each measure, and each eye's status.
    fn measures<'py>(
        &self,
        py: Python<'py>,
        eyes: Batch,
    ) -> PyResult<(Table<'py, f64>, Array<'py, u8>)> {
        let (rows, count) = (Measures::NAMES.len(), eyes.eyes(None)?.positions.len());
        let (mut values, mut statuses) = (vec![0.0; rows * count], Vec::with_capacity(count));
        let measure = |region: &lightmesh::Region| (region::measures(region), region.status());
        batch::views(py, self, &eyes, measure, |index, (measures, status)| {
            for (row, value) in measures.into_iter().enumerate() {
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
        eyes: Batch,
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
        eyes: Batch,
        count: usize,
        mut distances: PyReadwriteArray1<f64>,
    ) -> PyResult<()> {
        let distances = distances.as_slice_mut()?;
        let write =
            |index, scan: Vec<f64>| distances[index * count..][..count].copy_from_slice(&scan);
        let scan = |region: &_| {
            let mut distances = vec![0.0; count];
            region::scan(region, &mut distances);
            distances
        };
        batch::views(py, self, &eyes, scan, write)
    }

    fn range_scan_hits(
        &self,
        py: Python,
        eyes: Batch,
        count: usize,
        mut hits: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let hits = hits.as_slice_mut()?;
        let write = |index, scan: Vec<i64>| hits[index * count..][..count].copy_from_slice(&scan);
        batch::views(py, self, &eyes, |region| region::hits(region, count), write)
    }

    fn sees_each<'py>(
        &self,
        py: Python<'py>,
        eyes: Batch,
        targets: Points,
    ) -> PyResult<Array<'py, bool>> {
        Ok(batch::sees_each(py, &self.scene, &eyes, points(&targets)?)?.into_pyarray(py))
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
        agents: Batch,
    ) -> PyResult<(Array<'py, i32>, Array<'py, i64>)> {
        let (columns, starts) = batch::who_sees_whom(py, &self.scene, &agents)?;
        Ok((columns.into_pyarray(py), starts.into_pyarray(py)))
    }

    fn shade_hours<'py>(
        &self,
        py: Python<'py>,
        at: Points,
        heights: Option<PyReadonlyArray1<f64>>,
        suns: Vec<(Via<Sun>, f64)>,
    ) -> PyResult<Floats<'py>> {
        let at = (points(&at)?, heights.as_ref().map(|it| it.as_slice()).transpose()?);
        let suns = suns.into_iter().map(|(sun, hours)| (sun.0, hours)).collect();
        let hours =
            work::run(py, |it| sunshine::shade_hours(&self.scene, at, suns, it).map_err(raise));
        Ok(hours?.into_pyarray(py))
    }

    fn sun_hours<'py>(
        &self,
        py: Python<'py>,
        at: Points,
        heights: Option<PyReadonlyArray1<f64>>,
        suns: Vec<(Via<Sun>, f64)>,
    ) -> PyResult<Hours<'py>> {
        let heights = heights.as_ref().map(|it| it.as_slice()).transpose()?;
        let sensors = sunshine::sensors(points(&at)?, heights);
        let suns = Vec::from_iter(suns.into_iter().map(|(sun, hours)| (sun.0, hours)));
        let all = work::run(py, |it| self.scene.sun_hours(&sensors, &suns, &it.0).map_err(raise))?;
        let column =
            |value: fn(&Sunshine) -> f64| Vec::from_iter(all.iter().map(value)).into_pyarray(py);
        let surfaces = Vec::from_iter(all.iter().map(|it| it.surface as u8)).into_pyarray(py);
        let ids =
            Vec::from_iter(all.iter().map(|it| it.occluder.map_or(-1, id_out))).into_pyarray(py);
        Ok((
            column(|it| it.sun_hours),
            column(|it| it.shade_hours),
            column(|it| it.height),
            surfaces,
            ids,
        ))
    }

    fn facades<'py>(
        &self,
        py: Python<'py>,
        spacing: f64,
        sun: Via<Sun>,
    ) -> PyResult<(Table<'py, f64>, Floats<'py>)> {
        let sensors = work::run(py, |_| self.scene.facades(spacing, &sun.0).map_err(raise))?;
        let (at, heights): (Vec<_>, Vec<_>) =
            sensors.iter().map(|it| (it.position, it.height.unwrap_or(0.0))).unzip();
        Ok((table(py, &at)?, heights.into_pyarray(py)))
    }

    fn shadows<'py>(&self, py: Python<'py>, sun: Via<Sun>) -> PyResult<Polygons<'py>> {
        polygons(py, &work::run(py, |_| self.scene.shadows(&sun.0).map_err(raise))?)
    }

    fn shadows_by_occluder<'py>(
        &self,
        py: Python<'py>,
        sun: Via<Sun>,
    ) -> PyResult<Vec<(i64, Polygons<'py>)>> {
        let each = work::run(py, |_| self.scene.shadows_by_occluder(&sun.0).map_err(raise))?;
        each.iter().map(|(id, shapes)| Ok((id_out(*id), polygons(py, shapes)?))).collect()
    }

    fn plan_png(&self, py: Python, region: Option<&Region>) -> PyResult<Option<Vec<u8>>> {
        work::run(py, |_| self.plan(region.map(|region| &region.0)))
    }
}
