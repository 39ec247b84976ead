//! Where the sun stands, and hours of sun.

use lightmesh::{Date, IntoPoint, Scene, Sensor, Shape, Sky, Sun, Sunshine, Surface};

use crate::boundary::{In, New, Out, Ref};
use crate::progress::{LmProgress, watched};
use crate::records::LmSun;
use crate::result::{LmResult, Outcome, guard};
use crate::scene::{LmOccluderId, LmScene};
use crate::shape::{self, LmShape};
use crate::texture::{NoTextures, Textures};
use crate::values::LmPoint;

/// The sky over a place on the globe. Start from `lm_sky_over` or `lm_level_sky`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LmSky {
    /// The longitude and the latitude, in degrees.
    pub place: LmPoint,
    /// The unit vector along which true east lies in the scene.
    pub east: LmPoint,
    /// The same for true north.
    pub north: LmPoint,
}

/// A day of the Gregorian calendar.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LmDate {
    pub year: i32,
    pub month: u32,
    pub day: u32,
}

/// One of the sun's positions, and how long it stands for.
#[repr(C)]
pub struct LmSunStep {
    pub shadow_direction: f64,
    pub elevation: f64,
    pub hours: f64,
}

/// A place at which sunshine is measured.
#[repr(C)]
pub struct LmSensor {
    pub position: LmPoint,
    /// How high above the ground it is, if it `has_height`.
    pub height: f64,
    /// Otherwise it lies on the ground or, within a solid, on its roof.
    pub has_height: bool,
}

/// What a sensor lies on.
#[repr(u32)]
pub enum LmSurface {
    Ground,
    Roof,
    Facade,
    Air,
    /// It is inside a solid, where no sun comes.
    Indoors,
}

/// What a sensor measures. Its two times add up to the daylight.
#[repr(C)]
pub struct LmSunshine {
    pub sun_hours: f64,
    pub shade_hours: f64,
    /// How high above the ground it is.
    pub height: f64,
    /// The solid that it lies on or in, or zero.
    pub occluder: LmOccluderId,
    pub surface: LmSurface,
}

impl LmSky {
    fn get(self) -> Outcome<Sky> {
        Ok(Sky::over(self.place)?.compass(self.east, self.north))
    }
}

impl From<Sky> for LmSky {
    fn from(sky: Sky) -> Self {
        let [east, north] = sky.axes().map(Into::into);
        Self { place: sky.place().into(), east, north }
    }
}

impl From<Sunshine> for LmSunshine {
    fn from(Sunshine { height, surface, occluder, sun_hours, shade_hours }: Sunshine) -> Self {
        let surface = match surface {
            Surface::Ground => LmSurface::Ground,
            Surface::Roof => LmSurface::Roof,
            Surface::Facade => LmSurface::Facade,
            Surface::Air => LmSurface::Air,
            Surface::Indoors => LmSurface::Indoors,
        };
        let occluder = occluder.map(Into::into).unwrap_or_default();
        Self { sun_hours, shade_hours, height, occluder, surface }
    }
}

/// The sky over a longitude and a latitude, for a scene whose +x is east and +y north.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sky_over(place: LmPoint) -> LmSky {
    LmSky { place, east: LmPoint { x: 1.0, y: 0.0 }, north: LmPoint { x: 0.0, y: 1.0 } }
}

/// The sun at a Unix time, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sky_sun_at(sky: LmSky, unix_time: f64, sun: Out<LmSun>) -> LmResult {
    guard(|| sun.put(LmSun::of(&sky.get()?.sun_at(unix_time)?, &mut NoTextures)))
}

/// The sun from each sunrise to each sunset of these days, in steps of at most `minutes`. At 0 that
/// is 2 minutes, and more over a long span.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sky_path(
    sky: LmSky,
    first: LmDate,
    last: LmDate,
    minutes: f64,
    steps: Out<LmSunStep>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    let [first, last] = [first, last].map(|it| Date::new(it.year, it.month, it.day));
    let step = |(Sun { shadow_direction, elevation, .. }, hours)| LmSunStep {
        shadow_direction,
        elevation,
        hours,
    };
    guard(|| {
        let path = sky.get()?.path(first, last, (minutes != 0.0).then_some(minutes))?;
        steps.fill(capacity, count, path.into_iter().map(step))
    })
}

/// The sunshine at each of `count` sensors. What has no height takes `default_height`, and is refused
/// if that is infinite. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_sun_hours(
    scene: Ref<LmScene>,
    steps: In<LmSunStep>,
    step_count: usize,
    default_height: f64,
    progress: Ref<LmProgress>,
    sensors: In<LmSensor>,
    count: usize,
    sunshine: Out<LmSunshine>,
) -> LmResult {
    let sun = |it: &LmSunStep| {
        (Sun::new(it.shadow_direction, it.elevation).default_height(default_height), it.hours)
    };
    let sensor = |it: &LmSensor| Sensor {
        position: it.position.into_point(),
        height: it.has_height.then_some(it.height),
    };
    guard(|| {
        let suns = Vec::from_iter(steps.slice(step_count)?.iter().map(sun));
        let (scene, sensors) =
            (scene.get()?, Vec::from_iter(sensors.slice(count)?.iter().map(sensor)));
        let found = watched(&progress, |it| scene.0.sun_hours(&sensors, &suns, it))?;
        sunshine.put_all(found.into_iter().map(Into::into))
    })
}

/// Sensors about `spacing` apart over the sides of the solids, but for what another solid covers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_facades(
    scene: Ref<LmScene>,
    spacing: f64,
    default_height: f64,
    sensors: Out<LmSensor>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    let sensor = |it: Sensor| LmSensor {
        position: it.position.into(),
        height: it.height.unwrap_or(0.0),
        has_height: true,
    };
    guard(|| {
        let all =
            scene.get()?.0.facades(spacing, &Sun::new(0.0, 0.0).default_height(default_height))?;
        sensors.fill(capacity, count, all.into_iter().map(sensor))
    })
}

/// The ground that one occluder shades or, if `occluder` is zero, that they all do: each outline,
/// followed by its holes. The sun may have no pictures.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_shadows(
    scene: Ref<LmScene>,
    sun: In<LmSun>,
    occluder: LmOccluderId,
    shape: New<LmShape>,
) -> LmResult {
    shape::make(shape, || {
        let (scene, sun) = (&scene.get()?.0, sun.get()?.read(&Textures::default())?);
        let shadows = match occluder.with(&[]).next() {
            Some(id) => Scene::new([scene.occluder(id)?.clone()])?.shadows(&sun)?,
            None => scene.shadows(&sun)?,
        };
        Ok(Shape::from_rings(shadows.iter().flat_map(Shape::rings)))
    })
}
