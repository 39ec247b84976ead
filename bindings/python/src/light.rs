//! Lights, the sun and pictures.

use lightmesh::{Channels, Color, Falloff, Lighting, Point, Rect, Region, Spot, ToneMap};
use lightmesh_render::{Picture, Plan, Renderer, picture_size};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::convert::{Sides, choice, point, raise, value_error};
use crate::scene::Scene;
use crate::work::Interrupt;

/// The longer side of a picture in a notebook, in pixels.
const NOTEBOOK_SIDE: f64 = 640.0;

/// `#rrggbb`, or three linear components.
fn color(given: &Bound<PyAny>) -> PyResult<Color> {
    match given.extract::<&str>() {
        Ok(text) => text.parse().map_err(value_error),
        Err(_) => Ok(given.extract::<[f32; 3]>()?.into()),
    }
}

/// `lightmesh.Sun`.
pub struct Sun(pub lightmesh::Sun);

impl FromPyObject<'_, '_> for Sun {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        let number = |name| given.getattr(name)?.extract::<f64>();
        Ok(Self(lightmesh::Sun {
            color: color(&given.getattr("color")?)?,
            intensity: number("intensity")? as f32,
            softness: number("softness")?,
            falloff: number("falloff")?,
            max_length: number("max_length")?,
            default_height: number("default_height")?,
            channels: Channels(given.getattr("channels")?.extract()?),
            ..lightmesh::Sun::new(number("shadow_direction")?, number("elevation")?)
        }))
    }
}

#[pyfunction]
pub fn shadow_direction(azimuth: f64) -> f64 {
    lightmesh::Sun::from_compass(azimuth, 0.0).shadow_direction
}

/// `lightmesh.Light`.
struct Light(lightmesh::Light);

impl FromPyObject<'_, '_> for Light {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        let number = |name| given.getattr(name)?.extract::<f64>();
        let falloffs = [
            ("none", Falloff::None),
            ("linear", Falloff::Linear),
            ("smooth", Falloff::Smooth),
            ("inverse_square", Falloff::InverseSquare),
        ];
        let spot: Option<[f64; 2]> = given.getattr("spot")?.extract()?;
        Ok(Self(lightmesh::Light {
            color: color(&given.getattr("color")?)?,
            intensity: number("intensity")? as f32,
            falloff: choice("falloff", given.getattr("falloff")?.extract()?, &falloffs)?,
            source_radius: number("source_radius")?,
            facing: number("facing")?,
            spot: spot.map(|[inner, outer]| Spot { inner, outer }),
            channels: Channels(given.getattr("channels")?.extract()?),
            height: number("height")?,
            soak: number("soak")?,
            ..lightmesh::Light::new(point(&given.getattr("position")?)?, number("range")?)
        }))
    }
}

struct Ambient(Color);

impl FromPyObject<'_, '_> for Ambient {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        color(&given).map(Self)
    }
}

/// The lights, the sun and the ambient light that replace those of the level file.
#[derive(FromPyObject)]
pub struct Lamps(Option<Vec<Light>>, Option<Sun>, Option<Ambient>);

impl Lamps {
    fn lighting(self, scene: &Scene) -> PyResult<Lighting> {
        let (Self(lights, sun, ambient), mut level) = (self, scene.level.clone());
        level.lights = lights.map_or(level.lights, |all| all.into_iter().map(|it| it.0).collect());
        level.sun = sun.map(|sun| sun.0).or(level.sun);
        level.ambient = ambient.map_or(level.ambient, |ambient| ambient.0);
        level.lighting().map_err(raise)
    }
}

/// The exposure, and the name of a tone map.
#[derive(FromPyObject)]
pub struct Look(f32, String);

pub fn light_at(
    scene: &Scene,
    lamps: Lamps,
    points: &[Point],
    interrupt: &Interrupt,
) -> PyResult<Vec<f32>> {
    let mut lighting = lamps.lighting(scene)?;
    if let Some(bad) = points.iter().find(|point| !point.is_usable()) {
        lighting.light_at(&scene.scene, bad).map_err(raise)?;
    }
    let (levels, mut colors) = (lighting.update(&scene.scene).map_err(raise)?, Vec::new());
    for run in interrupt.runs(points.len()) {
        colors.par_extend(
            points[run].par_iter().map(|point| <[f32; 3]>::from(levels.light_at(point))),
        );
    }
    Ok(colors.into_flattened())
}

pub fn render(
    scene: &Scene,
    lamps: Lamps,
    area: Option<Sides>,
    width: Option<u32>,
    Look(exposure, tone_map): Look,
) -> PyResult<Picture> {
    let maps = [("clip", ToneMap::Clip), ("reinhard", ToneMap::Reinhard), ("film", ToneMap::Film)];
    let tone_map = choice("tone_map", &tone_map, &maps)?;
    let (area, mut lighting) = (scene.area(area)?, lamps.lighting(scene)?);
    let frame = lighting.frame(&scene.scene, area).map_err(raise)?;
    let size = picture_size(area, width).map_err(value_error)?;
    let look = lightmesh::Look { exposure, tone_map, ..Default::default() };
    Renderer::with_look(look).render(&frame, area, size).map_err(value_error)
}

/// The walls, and the part round `region` if there is one. `None` if there is nothing to show.
pub fn plan_png(scene: &Scene, region: Option<&Region>) -> PyResult<Option<Vec<u8>>> {
    let seen = region.and_then(Region::bounds).map(|it| it.padded(it.extent() / 8.0));
    let usable = |area: &Rect| area.is_usable();
    let Some(area) = seen.filter(usable).or_else(|| scene.area(None).ok()) else { return Ok(None) };
    let size = area.size() * (NOTEBOOK_SIDE / area.extent());
    let level = scene.whole_level();
    let mut plan =
        Plan::new(&level, area, [size.x, size.y].map(|side| side.round().max(1.0) as u32));
    if let Some(region) = region {
        plan.add_view(region.eye(), &region.outline());
    }
    let mut png = Vec::new();
    plan.finish().write_png(&mut png)?;
    Ok(Some(png))
}
