//! Lights with their cached pools, and the mesh that shows those on screen.

use std::cell::RefCell;
use std::f64::consts::{PI, TAU};
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;

use super::pool::{Caster, Pool, Scratch};
use crate::{Color, Error, Falloff, Light, LightData, LightMesh, Point, Rect, Scene, Spot, Viewer};

/// The origin moves to the screen once it is this many screens away: `f32` then still holds a
/// 250th of a pixel at 4,000 pixels across.
const STRAY: f64 = 8.0;
/// A smaller range has no reciprocal in `f32`, and lights no pixel.
const LEAST_RANGE: f64 = 1e-18;

fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A light, and what has been worked out for it.
#[derive(Clone, Debug)]
pub(super) struct Lamp {
    light: Light,
    caster: Caster,
    /// At zero, and with no cookie.
    data: LightData,
    pub pool: Pool,
    /// Changes when the pool does.
    revision: u64,
}

impl Lamp {
    pub fn new(light: Light) -> Self {
        let (caster, data) = (caster_of(&light), data_of(&light));
        Self { light, caster, data, pool: Pool::default(), revision: 0 }
    }

    pub fn light(&self) -> &Light {
        &self.light
    }

    pub fn set(&mut self, light: Light) {
        (self.caster, self.data) = (caster_of(&light), data_of(&light));
        self.light = light;
    }

    /// Becomes a light of this colour that fills what the viewer sees within `range`.
    pub fn set_view(&mut self, viewer: &Viewer, range: f64, color: Color, fade: f32) {
        let falloff = if fade > 1e-4 { Falloff::Smooth } else { Falloff::None };
        self.set(Light::new(viewer.eye.position, range).color(color).falloff(falloff));
        self.data.inner = 1.0 - fade;
        self.caster =
            Caster { eye: viewer.eye.clone().range(range), source_radius: 0.0, soak: viewer.soak };
    }

    /// Whether it is on, and its range reaches `area`.
    #[inline]
    pub fn reaches(&self, area: Rect) -> bool {
        let (gap, range) =
            (area.clamp(self.light.position) - self.light.position, self.light.range);
        gap.dot(gap) <= range * range && range >= LEAST_RANGE && self.data.color != [0.0; 3]
    }

    fn refresh(&mut self, scene: &Scene) -> Result<(), Error> {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        // Whoever carried the light may have left the scene.
        if self.light.ignored.extract_if(.., |id| scene.occluder(*id).is_err()).count() > 0 {
            self.caster = caster_of(&self.light);
        }
        if SCRATCH.with_borrow_mut(|scratch| self.pool.refresh(scene, &self.caster, scratch))? {
            self.revision = fresh_revision();
        }
        Ok(())
    }

    /// What it adds to flat ground at `point`.
    pub fn light_at(&self, point: Point, y_down: bool) -> Color {
        if !self.reaches(Rect::new(point, point)) {
            return Color::BLACK;
        }
        // The range has been tested in full precision, so `f32` must not round the point out of it.
        let offset = ((point - self.light.position) * (1.0 - 3e-7)).into();
        let color =
            Color::from(self.data.color) * self.data.shine(offset, 0.0) * self.pool.share(point);
        self.light.cookie.as_ref().map_or(color, |cookie| {
            let [r, g, b, _] = cookie.sample(self.data.cookie_uv(offset, y_down));
            color * Color::linear(r, g, b)
        })
    }
}

fn caster_of(light: &Light) -> Caster {
    let mut eye = light.eye();
    // Turning a cookie changes no shadow.
    if eye.fov >= TAU {
        eye.facing = 0.0;
    }
    Caster { eye, source_radius: light.source_radius, soak: light.soak }
}

fn data_of(light: &Light) -> LightData {
    let (falloff, inner) = match light.falloff {
        Falloff::None => (LightData::NONE, 0.0),
        Falloff::Linear => (LightData::LINEAR, 0.0),
        Falloff::Smooth => (LightData::SMOOTH, 0.0),
        Falloff::InverseSquare => (LightData::INVERSE_SQUARE, 0.0),
        Falloff::BrightDim { bright } => (LightData::BRIGHT_DIM, (bright / light.range).min(1.0)),
    };
    let cosines =
        |Spot { inner, outer }| [outer, inner].map(|it| libm::cos(PI.min(it / 2.0)) as f32);
    LightData {
        range: light.range as f32,
        height: light.height as f32,
        color: (light.color * light.intensity).into(),
        falloff,
        axis: Point::from_angle(light.facing).into(),
        cone: light.spot.filter(|spot| spot.inner < TAU).map_or([-2.0, -1.0], cosines),
        inner: inner as f32,
        cookie: -1.0,
        ..LightData::default()
    }
}

/// Brings the pools that reach `area` up to date, on all cores if there are many to cast.
pub(super) fn refresh(lamps: &mut [Lamp], scene: &Scene, area: Rect) -> Result<(), Error> {
    let is_due = |lamp: &Lamp| lamp.reaches(area) && !lamp.pool.is_fresh(scene, &lamp.caster);
    let refresh = |lamp: &mut Lamp| if is_due(lamp) { lamp.refresh(scene) } else { Ok(()) };
    #[cfg(feature = "threads")]
    if lamps.iter().filter(|lamp| is_due(lamp)).nth(8).is_some() && rayon::current_num_threads() > 1
    {
        use rayon::prelude::*;
        return lamps.par_iter_mut().try_for_each(refresh);
    }
    lamps.iter_mut().try_for_each(refresh)
}

/// A mesh, and what it was last made from.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub mesh: LightMesh,
    shapes: Vec<u64>,
    old_lights: Vec<LightData>,
    cookie_places: HashMap<u64, usize>,
}

impl Sheet {
    /// Makes the mesh show those of the lamps that reach `area`.
    pub fn show(&mut self, lamps: &mut [Lamp], scene: &Scene, area: Rect) -> Result<(), Error> {
        refresh(lamps, scene, area)?;
        let shown =
            || lamps.iter().filter(|lamp| lamp.reaches(area) && !lamp.pool.shape.is_empty());
        let mesh = &mut self.mesh;
        let has_strayed = (area.center() - mesh.origin).magnitude() > STRAY * area.extent();
        if has_strayed {
            mesh.origin = area.center();
        }
        if has_strayed || !shown().map(|lamp| lamp.revision).eq(self.shapes.iter().copied()) {
            self.shapes.clear();
            mesh.vertices.clear();
            mesh.indices.clear();
            mesh.patches.clear();
            mesh.outlines.clear();
            mesh.parts.clear();
            for lamp in shown() {
                self.shapes.push(lamp.revision);
                lamp.pool.shape.append_to(mesh, lamp.pool.region.eye());
            }
            mesh.shapes_revision = fresh_revision();
        }
        self.list(shown());
        Ok(())
    }

    fn list<'a>(&mut self, shown: impl Iterator<Item = &'a Lamp>) {
        let Self { mesh, old_lights, cookie_places: places, .. } = self;
        std::mem::swap(&mut mesh.lights, old_lights);
        mesh.lights.clear();
        places.clear();
        let mut has_new_cookies = false;
        for Lamp { light, data, .. } in shown {
            let cookie = light.cookie.as_ref().map_or(-1.0, |cookie| {
                let count = places.len();
                let place = *places.entry(cookie.id()).or_insert(count);
                if mesh.cookies.get(place).is_none_or(|old| old.id() != cookie.id()) {
                    mesh.cookies.truncate(place);
                    mesh.cookies.push(cookie.clone());
                    has_new_cookies = true;
                }
                place as f32
            });
            mesh.lights.push(LightData {
                position: (light.position - mesh.origin).into(),
                cookie,
                ..*data
            });
        }
        mesh.cookies.truncate(places.len());
        if has_new_cookies || mesh.lights != *old_lights {
            mesh.lights_revision = fresh_revision();
        }
    }
}
