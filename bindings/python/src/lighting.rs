//! Lights, the sun and sprites, with their shadows, and the viewports that draw them.

use lightmesh::{
    Background, Bounce, Camera, Color, Error, FogColors, Level, Light, LightId, Look, Point,
    Sprite, Sun, Target, Viewer,
};
use lightmesh_render::{Picture, Renderer, byte_count, picture_size};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::*;
use crate::eye::{Batch, frame};
use crate::fog::Fog;
use crate::records::with_options;
use crate::scene::Scene;
use crate::values::Via;
use crate::work;

#[pyclass(subclass, module = "lightmesh._native")]
pub struct Lighting {
    pub lighting: lightmesh::Lighting,
    scene: Py<Scene>,
    background: Option<Background>,
    /// Whether y grows down the screen.
    #[pyo3(get)]
    y_down: bool,
}

#[derive(FromPyObject)]
enum Targets<'py> {
    Columns(Batch<'py>),
    Records(Vec<Via<Target>>),
}

impl Targets<'_> {
    fn get(self) -> PyResult<Vec<Target>> {
        let targets = match self {
            Self::Columns(batch) => batch.targets()?,
            Self::Records(targets) => plain(targets),
        };
        for (index, target) in targets.iter().enumerate() {
            target.check().map_err(|cause| raise(Error::BadTarget { index, cause }))?;
        }
        Ok(targets)
    }
}

fn plain<T>(items: Vec<Via<T>>) -> Vec<T> {
    items.into_iter().map(|item| item.0).collect()
}

fn framed(Via(mut viewer): Via<Viewer>, scene: &Scene) -> Viewer {
    frame(&mut viewer.eye, scene.frame);
    viewer
}

#[pyfunction]
pub fn shadow_direction(azimuth: f64) -> PyResult<f64> {
    Ok(Sun::from_compass(within_turn("the azimuth", azimuth)?, 0.0).shadow_direction)
}

impl Lighting {
    /// Asks on this thread, since waking another would take longer than most answers.
    fn ask<T>(
        &mut self,
        py: Python,
        question: impl FnOnce(&mut lightmesh::Lighting, &lightmesh::Scene) -> Result<T, Error>,
    ) -> PyResult<T> {
        question(&mut self.lighting, &self.scene.try_borrow(py)?.scene).map_err(raise)
    }

    /// Asks about `0..count` in runs, on all cores, and joins the answers.
    fn ask_in_runs<T: Send>(
        &mut self,
        py: Python,
        count: usize,
        question: impl Fn(&mut lightmesh::Lighting, &lightmesh::Scene, Run) -> Result<Vec<T>, Error>
        + Sync,
    ) -> PyResult<Vec<T>> {
        let (scene, lighting) = (&self.scene.try_borrow(py)?.scene, &mut self.lighting);
        work::run(py, |interrupt| {
            let mut answers = Vec::with_capacity(count);
            for run in interrupt.runs(count) {
                answers.append(&mut question(lighting, scene, run).map_err(raise)?);
            }
            Ok(answers)
        })
    }
}

type Run = std::ops::Range<usize>;

#[pymethods]
impl Lighting {
    #[new]
    fn new(scene: Bound<Scene>) -> PyResult<Self> {
        work::shun_global_pool();
        let level = &scene.try_borrow()?.level;
        let (background, y_down) = (level.background.clone(), level.y_down);
        let lighting = level.lighting().map_err(raise)?;
        Ok(Self { lighting, scene: scene.clone().unbind(), background, y_down })
    }

    /// Puts these in, or else those of the level file. A light that is as it was keeps its shadows.
    fn _replace(
        &mut self,
        py: Python,
        lights: Option<Vec<Via<Light>>>,
        sun: Option<Via<Sun>>,
        ambient: Option<Via<Color>>,
        bounce: Option<Via<Bounce>>,
    ) -> PyResult<()> {
        let (level, lighting) = (&self.scene.try_borrow(py)?.level, &mut self.lighting);
        let replace = || {
            let mut ids = Vec::from_iter(lighting.lights().map(|(id, _)| id)).into_iter();
            for (index, light) in (0..).zip(lights.map_or_else(|| level.lights.clone(), plain)) {
                light.check().map_err(|cause| Error::BadLight { index, cause })?;
                match ids.next() {
                    Some(id) => lighting.set(id, light)?,
                    None => _ = lighting.add(light)?,
                }
            }
            ids.rev().try_for_each(|id| lighting.remove(id).map(drop))?;
            lighting.sun_mut().set_sun(sun.map(|sun| sun.0).or_else(|| level.sun.clone()))?;
            lighting.set_bounce(bounce.map(|it| it.0).or(level.bounce))?;
            let own = [level.ambient, level.ambient_for_show];
            let [ambient, for_show] = ambient.map_or(own, |it| [it.0, Color::BLACK]);
            lighting.set_ambient_for_show(for_show).and(lighting.set_ambient(ambient))
        };
        replace().map_err(raise)
    }

    fn _add(&mut self, light: Via<Light>) -> PyResult<u64> {
        self.lighting.add(light.0).map(LightId::to_bits).map_err(raise)
    }

    fn _set(&mut self, id: u64, light: Via<Light>) -> PyResult<()> {
        self.lighting.set(LightId::from_bits(id), light.0).map_err(raise)
    }

    fn _light(&self, id: u64) -> PyResult<Via<Light>> {
        self.lighting.light(LightId::from_bits(id)).cloned().map(Via).map_err(raise)
    }

    fn _edit(&mut self, id: u64, changes: &Bound<PyDict>) -> PyResult<()> {
        let Via(mut light) = self._light(id)?;
        crate::records::set_all(&mut light, "a light has no field", changes)?;
        self._set(id, Via(light))
    }

    fn _ids(&self) -> Vec<u64> {
        self.lighting.lights().map(|(id, _)| id.to_bits()).collect()
    }

    /// Remove a light.
    fn remove(&mut self, id: u64) -> PyResult<()> {
        self.lighting.remove(LightId::from_bits(id)).map(drop).map_err(raise)
    }

    /// The light that falls everywhere.
    #[getter]
    fn ambient(&self) -> Via<Color> {
        Via(self.lighting.ambient())
    }

    #[setter]
    fn set_ambient(&mut self, color: Via<Color>) -> PyResult<()> {
        self.lighting.set_ambient(color.0).map_err(raise)
    }

    /// More of it, which is only drawn: no question counts it, and no fog.
    #[getter]
    fn ambient_for_show(&self) -> Via<Color> {
        Via(self.lighting.ambient_for_show())
    }

    #[setter]
    fn set_ambient_for_show(&mut self, color: Via<Color>) -> PyResult<()> {
        self.lighting.set_ambient_for_show(color.0).map_err(raise)
    }

    /// How light bounces, if it does.
    #[getter]
    fn bounce(&self) -> Via<Option<Bounce>> {
        Via(self.lighting.bounce().copied())
    }

    #[setter]
    fn set_bounce(&mut self, bounce: Via<Option<Bounce>>) -> PyResult<()> {
        self.lighting.set_bounce(bounce.0).map_err(raise)
    }

    /// Set the time that lights flicker by. The same time always gives the same light.
    fn set_time(&mut self, seconds: f64) -> PyResult<()> {
        self.lighting.set_time(seconds).map_err(raise)
    }

    #[setter]
    fn set_y_down(&mut self, y_down: bool) {
        self.y_down = y_down;
        self.lighting.set_y_down(y_down);
    }

    fn _sun(&self) -> Via<Option<Sun>> {
        Via(self.lighting.sun().sun().cloned())
    }

    fn _set_sun(&mut self, sun: Via<Option<Sun>>) -> PyResult<()> {
        self.lighting.sun_mut().set_sun(sun.0).map_err(raise)
    }

    fn _background(&self) -> Via<Option<Background>> {
        Via(self.background.clone())
    }

    fn _set_background(&mut self, background: Via<Option<Background>>) -> PyResult<()> {
        self.lighting.set_background(background.0.clone()).map_err(raise)?;
        self.background = background.0;
        Ok(())
    }

    fn _sprites(&self) -> Vec<Via<Sprite>> {
        self.lighting.sun().sprites().iter().cloned().map(Via).collect()
    }

    fn _set_sprites(&mut self, sprites: Vec<Via<Sprite>>) -> PyResult<()> {
        self.lighting.sun_mut().set_sprites(plain(sprites)).map_err(raise)
    }

    fn _set_sprite(&mut self, index: usize, sprite: Via<Sprite>) -> PyResult<()> {
        self.lighting.sun_mut().set_sprite(index, sprite.0).map_err(raise)
    }

    fn _light_at(&mut self, py: Python, at: Via<Point>) -> PyResult<Via<Color>> {
        self.ask(py, |lighting, scene| lighting.light_at(scene, at.0).map(Via))
    }

    fn _light_at_height(&mut self, py: Python, at: Via<Point>, z: f64) -> PyResult<Via<Color>> {
        self.ask(py, |lighting, scene| lighting.light_at_height(scene, at.0, z).map(Via))
    }

    fn _lights_at(&mut self, py: Python, at: Via<Point>) -> PyResult<Vec<(u64, Via<Color>)>> {
        self.ask(py, |lighting, scene| {
            Ok(lighting.lights_at(scene, at.0)?.map(|(id, it)| (id.to_bits(), Via(it))).collect())
        })
    }

    fn _shade(&mut self, py: Python, at: Via<Point>) -> PyResult<f32> {
        self.ask(py, |lighting, scene| {
            lighting.sun_mut().update(scene);
            Ok(lighting.sun().shade(at.0))
        })
    }

    fn _light_at_each<'py>(&mut self, py: Python<'py>, at: Points) -> PyResult<Array<'py, f32>> {
        let at = points(&at)?;
        if let Some(bad) = at.iter().position(|point| !point.is_usable()) {
            self.ask(py, |lighting, scene| lighting.light_at_each(scene, &at[..=bad]))?;
        }
        let colors =
            self.ask_in_runs(py, at.len(), |it, scene, run| it.light_at_each(scene, &at[run]));
        let colors: Vec<[f32; 3]> = colors?.into_iter().map(Into::into).collect();
        Ok(colors.into_flattened().into_pyarray(py))
    }

    fn _perceives(&mut self, py: Python, viewer: Via<Viewer>, it: Via<Target>) -> PyResult<bool> {
        self.ask(py, |lighting, scene| lighting.perceives(scene, &viewer.0, it.0))
    }

    fn _illumination_at(&mut self, py: Python, at: &Bound<PyAny>) -> PyResult<&'static str> {
        let at = point(at)?;
        Ok(self.ask(py, |lighting, scene| lighting.illumination_at(scene, at))?.name())
    }

    fn _perceived<'py>(&mut self, py: Python<'py>, viewer: Via<Viewer>) -> PyResult<Polygons<'py>> {
        let viewer = framed(viewer, &*self.scene.try_borrow(py)?);
        polygons(py, &self.ask(py, |lighting, scene| lighting.perceived(scene, &viewer))?)
    }

    fn _disclose(&mut self, py: Python, viewers: Vec<Via<Viewer>>) -> PyResult<Scene> {
        let whole = self.scene.try_borrow(py)?;
        let viewers: Vec<_> = viewers.into_iter().map(|it| framed(it, &whole)).collect();
        let level = self.lighting.disclose(&whole.scene, &viewers).map_err(raise)?;
        let scene = level.scene().map_err(raise)?;
        Ok(Scene { scene, level: Level { occluders: Vec::new(), ..level }, frame: whole.frame })
    }

    fn _perceives_each<'py>(
        &mut self,
        py: Python<'py>,
        viewer: Via<Viewer>,
        targets: Targets,
    ) -> PyResult<Array<'py, bool>> {
        let (viewer, targets) = (&viewer.0, targets.get()?);
        let answers = self.ask_in_runs(py, targets.len(), |lighting, scene, run| {
            lighting.perceives_each(scene, viewer, &targets[run])
        });
        Ok(answers?.into_pyarray(py))
    }

    /// The pairs, flat, and the number of targets.
    fn _who_perceives_whom<'py>(
        &mut self,
        py: Python<'py>,
        viewers: Vec<Via<Viewer>>,
        targets: Targets,
    ) -> PyResult<(Array<'py, i64>, usize)> {
        let (viewers, targets) = (plain(viewers), targets.get()?);
        let pairs = self.ask_in_runs(py, viewers.len(), |lighting, scene, run| {
            let pairs = lighting.who_perceives_whom(scene, &viewers[run.clone()], &targets)?;
            Ok(pairs.iter().map(|&[a, b]| [(run.start + a) as i64, b as i64]).collect())
        });
        Ok((pairs?.into_flattened().into_pyarray(py), targets.len()))
    }
}

#[derive(Default)]
#[pyclass(module = "lightmesh._native")]
pub struct Viewport(lightmesh::Viewport);

#[pymethods]
impl Viewport {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set_viewers(&mut self, scene: &Scene, viewers: Vec<Via<Viewer>>) -> PyResult<()> {
        let viewers: Vec<_> = viewers.into_iter().map(|it| framed(it, scene)).collect();
        self.0.set_viewers(&viewers).map_err(raise)
    }

    fn remove_viewers(&mut self) {
        self.0.remove_viewers();
    }

    fn set_fog_colors(&mut self, colors: Via<FogColors>) -> PyResult<()> {
        self.0.set_fog_colors(colors.0).map_err(raise)
    }

    fn explore(&mut self, py: Python, lighting: &mut Lighting, fog: &mut Fog) -> PyResult<()> {
        lighting.ask(py, |lighting, scene| self.0.explore(lighting, scene, &mut fog.0))
    }

    /// RGB bytes, the picture's width and height, and the sprites' lights if it is a light map.
    fn render<'py>(
        &mut self,
        lighting: &mut Lighting,
        camera: (Option<Sides>, f64, Option<u32>),
        fog: Option<&Fog>,
        look: &Bound<'py, PyDict>,
        is_light_map: bool,
    ) -> PyResult<(Array<'py, u8>, [u32; 2], Vec<Tinted>)> {
        let (py, look) = (look.py(), with_options(Look::default(), "a look has no option", look)?);
        let (scene, lighting) = (&*lighting.scene.try_borrow(py)?, &mut lighting.lighting);
        let ((area, angle, width), mut renderer) = (camera, Renderer::with_look(look));
        let picture = work::run(py, |_| {
            let area = scene.area(area)?;
            let size = picture_size(area, width).map_err(value_error)?;
            let camera = Camera { angle, ..area.into() };
            let frame = match fog {
                Some(fog) => self.0.frame_with_fog(lighting, &scene.scene, camera, &fog.0),
                None => self.0.frame(lighting, &scene.scene, camera),
            };
            let (frame, mut bytes) =
                (frame.map_err(raise)?, vec![0; byte_count(size).map_err(value_error)?]);
            match is_light_map {
                true => renderer.light_map_into(&frame, &scene.scene, camera, size, &mut bytes),
                false => renderer.render_into(&frame, camera, size, &mut bytes),
            }
            .map_err(value_error)?;
            Ok(Picture::from_rgba(size, &bytes))
        })?;
        let sprites = renderer.sprite_lights().iter().map(|it| (it.index, it.tint.into(), it.seen));
        Ok((picture.pixels.into_flattened().into_pyarray(py), picture.size, sprites.collect()))
    }
}

/// A sprite's index, its tint, and how much of it is seen.
type Tinted = (u32, (u8, u8, u8), f32);
