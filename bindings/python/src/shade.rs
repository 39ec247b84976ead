//! Measurements of the sun's shade.

use lightmesh::{Body, Occluder, Point, Scene, Shape, Sun, SunShadows};
use pyo3::prelude::*;

use crate::convert::{id_out, raise, value_error};
use crate::work::Interrupt;

/// An endless shadow suits a picture, but would swamp a measurement.
fn check_heights(scene: &Scene, sun: &Sun) -> PyResult<()> {
    if sun.default_height.is_finite() || sun.max_length.is_finite() {
        return Ok(());
    }
    let is_endless = |Occluder { rules, .. }: &Occluder| {
        rules.height.is_infinite() && !rules.open && rules.blocks.intersects(sun.channels)
    };
    let casters = scene.occluders().filter(|(_, it)| it.body() != Body::Floor);
    let mut endless = casters.filter(|(_, it)| is_endless(it)).map(|(id, _)| id_out(id));
    let Some(first) = endless.next() else { return Ok(()) };
    Err(value_error(format_args!(
        "{} of the occluders have no height, the first being {first}, so their shadows would never \
         end; give each a `height`, or give the Sun a `default_height`",
        1 + endless.count()
    )))
}

pub fn shadows(scene: &Scene, sun: Sun) -> PyResult<Vec<Shape>> {
    sun.check().map_err(raise)?;
    check_heights(scene, &sun)?;
    Ok(SunShadows::new(scene, sun).map_err(raise)?.shapes())
}

/// The hours of shade at points that are all `height` above the ground.
pub fn hours(
    scene: &Scene,
    (points, height): (&[Point], f64),
    suns: Vec<(Sun, f64)>,
    interrupt: &Interrupt,
) -> PyResult<Vec<f64>> {
    suns.iter().try_for_each(|(sun, _)| check_heights(scene, sun))?;
    if height == 0.0 {
        return scene.shade_hours(points, interrupt.until(suns)).map_err(raise);
    }
    if !(height > 0.0 && height.is_finite()) {
        return Err(value_error(format_args!("a point's Z is {height}; it must be 0 or more")));
    }
    // That plane is the ground of what rises above it, which a sun's default height may not.
    let mut totals = vec![0.0; points.len()];
    for suns in suns.chunk_by(|a, b| a.0.default_height == b.0.default_height) {
        let above = scene.occluders().filter_map(|(_, it)| {
            let is_default = it.rules.height.is_infinite() && it.body() != Body::Floor;
            let top = if is_default { suns[0].0.default_height } else { it.rules.height } - height;
            let base = (it.rules.base - height).clamp(0.0, top.max(0.0));
            (top > 0.0).then(|| it.clone().floating(base, top))
        });
        let scene = Scene::builder().weld(scene.weld()).occluders(above).build().map_err(raise)?;
        let hours = scene.shade_hours(points, interrupt.until(suns.iter().cloned()));
        totals.iter_mut().zip(hours.map_err(raise)?).for_each(|(total, hours)| *total += hours);
    }
    Ok(totals)
}
