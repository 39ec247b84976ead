//! Lights, the sun and pictures.

use std::sync::PoisonError;

use lightmesh::{Color, Error, Falloff, Level, Lighting, Point, Rect, Region, Spot, ToneMap};
use lightmesh_render::{Picture, Plan, Renderer, picture_size};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::convert::{Sides, channels, choice, point, raise, value_error, within_turn};
use crate::scene::Scene;
use crate::work::Interrupt;

/// The longer side of a picture in a notebook, in pixels.
const NOTEBOOK_SIDE: f64 = 640.0;

/// An attribute, by a name that is made only once.
macro_rules! field {
    ($given:ident.$name:ident) => {
        $given.getattr(pyo3::intern!($given.py(), stringify!($name)))?
    };
}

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
        Ok(Self(lightmesh::Sun {
            color: color(&field!(given.color))?,
            intensity: field!(given.intensity).extract()?,
            softness: field!(given.softness).extract()?,
            falloff: field!(given.falloff).extract()?,
            max_length: field!(given.max_length).extract()?,
            default_height: field!(given.default_height).extract()?,
            channels: channels(&field!(given.channels))?,
            ..lightmesh::Sun::new(
                field!(given.shadow_direction).extract()?,
                field!(given.elevation).extract()?,
            )
        }))
    }
}

#[pyfunction]
pub fn shadow_direction(azimuth: f64) -> PyResult<f64> {
    Ok(lightmesh::Sun::from_compass(within_turn("the azimuth", azimuth)?, 0.0).shadow_direction)
}

/// `lightmesh.Light`.
struct Light(lightmesh::Light);

impl FromPyObject<'_, '_> for Light {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        let falloffs = [
            ("none", Falloff::None),
            ("linear", Falloff::Linear),
            ("smooth", Falloff::Smooth),
            ("inverse_square", Falloff::InverseSquare),
        ];
        let spot: Option<[f64; 2]> = field!(given.spot).extract()?;
        Ok(Self(lightmesh::Light {
            color: color(&field!(given.color))?,
            intensity: field!(given.intensity).extract()?,
            falloff: choice("falloff", field!(given.falloff).extract()?, &falloffs)?,
            source_radius: field!(given.source_radius).extract()?,
            facing: field!(given.facing).extract()?,
            spot: spot.map(|[inner, outer]| Spot { inner, outer }),
            channels: channels(&field!(given.channels))?,
            height: field!(given.height).extract()?,
            soak: field!(given.soak).extract()?,
            ..lightmesh::Light::new(point(&field!(given.position))?, field!(given.range).extract()?)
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
    /// Lends out the scene's lighting with these in it. Lights that are as they were in the last
    /// call keep their shadows.
    fn shine<T>(
        self,
        scene: &Scene,
        job: impl FnOnce(&mut Lighting) -> PyResult<T>,
    ) -> PyResult<T> {
        for (index, Light(light)) in self.0.iter().flatten().enumerate() {
            let name = format_args!("light {index}: spot");
            light.spot.map(|spot| within_turn(name, spot.outer)).transpose()?;
        }
        let shelf = || scene.lighting.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = shelf().take();
        let mut lighting = kept.map_or_else(|| scene.level.lighting(), Ok).map_err(raise)?;
        self.replace(&scene.level, &mut lighting).map_err(raise)?;
        let outcome = job(&mut lighting);
        *shelf() = Some(lighting);
        outcome
    }

    fn replace(self, level: &Level, lighting: &mut Lighting) -> Result<(), Error> {
        let Self(lights, sun, ambient) = self;
        let lights = lights.map(|all| all.into_iter().map(|it| it.0).collect());
        let mut ids = Vec::from_iter(lighting.lights().map(|(id, _)| id)).into_iter();
        for (index, light) in lights.unwrap_or_else(|| level.lights.clone()).into_iter().enumerate()
        {
            light.check().map_err(|cause| Error::BadLight { index, cause })?;
            match ids.next() {
                Some(id) => lighting.set(id, light)?,
                None => _ = lighting.add(light)?,
            }
        }
        ids.rev().try_for_each(|id| lighting.remove(id).map(drop))?;
        lighting.sun_mut().set_sun(sun.map(|sun| sun.0).or_else(|| level.sun.clone()))?;
        lighting.set_ambient(ambient.map_or(level.ambient, |ambient| ambient.0))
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
    lamps.shine(scene, |lighting| {
        if let Some(bad) = points.iter().find(|point| !point.is_usable()) {
            lighting.light_at(&scene.scene, bad).map_err(raise)?;
        }
        let area = Rect::around(points).unwrap_or(Rect::new(Point::ZERO, Point::ZERO));
        let levels = lighting.update_within(&scene.scene, area).map_err(raise)?;
        let mut colors = Vec::new();
        for run in interrupt.runs(points.len()) {
            colors.par_extend(
                points[run].par_iter().map(|point| <[f32; 3]>::from(levels.light_at(point))),
            );
        }
        Ok(colors.into_flattened())
    })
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
    let area = scene.area(area)?;
    let size = picture_size(area, width).map_err(value_error)?;
    let look = lightmesh::Look { exposure, tone_map, ..Default::default() };
    lamps.shine(scene, |lighting| {
        let frame = lighting.frame(&scene.scene, area).map_err(raise)?;
        Renderer::with_look(look).render(&frame, area, size).map_err(value_error)
    })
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
