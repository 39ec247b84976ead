//! Where the sun stands, and measurements of its light.

use lightmesh::{Date, Point, Scene, Sensor, Sun, Sunshine};
use pyo3::prelude::*;

use crate::convert::{raise, within_turn};
use crate::values::Via;
use crate::work::Interrupt;

type Day = (i32, u32, u32);
/// The direction in which shadows fall, and the elevation.
type Angles = (f64, f64);

#[pyclass(frozen, module = "lightmesh._native")]
pub struct Sky(lightmesh::Sky);

#[pymethods]
impl Sky {
    #[new]
    fn new(place: Via<Point>, north: f64, y_down: bool) -> PyResult<Self> {
        let sky = lightmesh::Sky::over(place.0).map_err(raise)?;
        Ok(Self(sky.north(within_turn("north", north)?, y_down)))
    }

    fn sun_at(&self, unix_time: f64) -> PyResult<Angles> {
        self.0.sun_at(unix_time).map(|sun| (sun.shadow_direction, sun.elevation)).map_err(raise)
    }

    fn path(
        &self,
        py: Python,
        days: [Day; 2],
        minutes: Option<f64>,
    ) -> PyResult<Vec<(Angles, f64)>> {
        let [first, last] = days.map(|(year, month, day)| Date::new(year, month, day));
        let suns = py.detach(|| self.0.path(first, last, minutes)).map_err(raise)?.into_iter();
        Ok(suns.map(|(sun, hours)| ((sun.shadow_direction, sun.elevation), hours)).collect())
    }
}

/// Without `heights`, they lie on the ground or the roofs.
pub fn sensors(points: &[Point], heights: Option<&[f64]>) -> Vec<Sensor> {
    let height = |index: usize| heights.map(|all| all[index]);
    (0..).zip(points).map(|(index, &position)| Sensor { position, height: height(index) }).collect()
}

/// The hours of shade on the ground, where it may be soft, or at these heights.
pub fn shade_hours(
    scene: &Scene,
    (points, heights): (&[Point], Option<&[f64]>),
    suns: Vec<(Sun, f64)>,
    interrupt: &Interrupt,
) -> Result<Vec<f64>, lightmesh::Error> {
    if heights.is_none() {
        return scene.shade_hours(points, interrupt.until(suns.iter().cloned()));
    }
    let (sensors, mut totals) = (sensors(points, heights), vec![0.0; points.len()]);
    let casters = |(sun, _): &(Sun, f64)| (sun.default_height, sun.channels, sun.max_length);
    for suns in suns.chunk_by(|a, b| casters(a) == casters(b)) {
        let found = scene.sun_hours(&sensors, suns, &interrupt.0)?;
        totals
            .iter_mut()
            .zip(found)
            .for_each(|(sum, Sunshine { shade_hours, .. })| *sum += shade_hours);
    }
    Ok(totals)
}
