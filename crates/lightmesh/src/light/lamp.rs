//! One light with its cached shadows.

use std::cell::RefCell;
use std::f64::consts::{PI, TAU};
use std::ops::Add;

use super::data::LightData;
use super::flicker::sinking;
use super::mix::Mix;
use super::settings::{Falloff, Light, Spot};
use super::silhouettes::Silhouettes;
use super::target::Target;
use super::viewer::Viewer;
use crate::base::{Color, Error, Point, Rect, fresh_revision};
use crate::scene::Scene;
use crate::shadow::{CastScratch, LampShadows, Sizes, Source};
use crate::sight::Eye;
use crate::sun::{Blurs, SunShadows};

/// A smaller range has no reciprocal in `f32`, and lights no pixel.
const LEAST_RANGE: f64 = 1e-18;

thread_local!(static SCRATCH: RefCell<CastScratch> = RefCell::default());

/// A light, and what has been worked out for it.
#[derive(Clone, Debug)]
pub(crate) struct Lamp {
    light: Light,
    source: Source,
    /// At zero, and with no cookie.
    pub data: LightData,
    pub shadows: LampShadows,
    pub silhouettes: Silhouettes,
    /// A number that is the lamp's own, and how often its shadows have changed.
    pub revision: [u64; 2],
}

impl Lamp {
    pub fn new(light: Light) -> Self {
        let (source, data) = (source_of(&light), data_of(&light));
        Self {
            light,
            source,
            data,
            shadows: LampShadows::default(),
            silhouettes: Silhouettes::default(),
            revision: [fresh_revision(), 0],
        }
    }

    pub fn light(&self) -> &Light {
        &self.light
    }

    pub fn eye(&self) -> &Eye {
        &self.source.eye
    }

    /// Its eye, without the ignored occluders that have left the scene.
    pub fn eye_in(&self, scene: &Scene) -> Eye {
        let ignored = self.light.ignored.iter().copied().filter(|&id| scene.occluder(id).is_ok());
        Light { ignored: ignored.collect(), ..self.light.clone() }.eye()
    }

    /// Gives it the strength that the flame with this seed has at a time.
    #[inline]
    pub fn flicker(&mut self, seed: u64, seconds: f64) {
        let Light { color, intensity, flicker, .. } = self.light;
        if flicker > 0.0 {
            let color = if self.light.darkness { Color::grey(-1.0) } else { color };
            self.data.color =
                (color * (intensity * (1.0 - flicker * sinking(seed, seconds)))).into();
        }
    }

    pub fn cast_silhouettes(&mut self, sun: &SunShadows, blurs: &mut Blurs) {
        self.silhouettes.refresh(&self.light, sun, blurs);
    }

    pub fn set(&mut self, light: Light) {
        (self.source, self.data) = (source_of(&light), data_of(&light));
        self.light = light;
    }

    /// Becomes a light of this colour that fills what the viewer sees within `range`.
    pub fn set_view(&mut self, viewer: &Viewer, range: f64, color: Color, fade: f32) {
        let falloff = if fade > 1e-4 { Falloff::Smooth } else { Falloff::None };
        self.set(Light::new(viewer.eye.position, range).color(color).falloff(falloff));
        self.data.inner = 1.0 - fade;
        self.source = Source {
            eye: viewer.eye.clone().range(range),
            source_radius: 0.0,
            soak: viewer.soak,
            is_light: false,
        };
    }

    /// Whether it is on, and its range reaches `area`.
    #[inline]
    pub fn reaches(&self, area: Rect) -> bool {
        let (gap, range) =
            (area.clamp(self.light.position) - self.light.position, self.light.range);
        gap.dot(gap) <= range * range && range >= LEAST_RANGE && self.data.color != [0.0; 3]
    }

    /// Whether its shadows may be out of date.
    #[inline]
    pub fn is_due(&self, scene: &Scene) -> bool {
        !self.shadows.is_fresh(scene, &self.source)
    }

    pub fn refresh(&mut self, scene: &Scene) -> Result<(), Error> {
        // Whoever carried the light may have left the scene.
        if self.light.ignored.extract_if(.., |id| scene.occluder(*id).is_err()).count() > 0 {
            self.source = source_of(&self.light);
        }
        if SCRATCH.with_borrow_mut(|scratch| self.shadows.refresh(scene, &self.source, scratch))? {
            self.revision[1] += 1;
        }
        Ok(())
    }

    /// What it adds to flat ground at a point that it [reaches](Self::reaches).
    pub fn light_at(&self, point: Point, y_down: bool) -> Color {
        let light = self.unshaded_at(point, y_down) * self.shadows.share(point);
        if light == Color::BLACK {
            light
        } else {
            light * self.silhouettes.passed(point - self.light.position, None)
        }
    }

    /// Adds [`Self::light_at`] to a mix.
    #[inline]
    pub fn mix_into(&self, mix: &mut Mix, point: Point, y_down: bool) {
        if !self.data.has_rings() {
            return self.mix_plain(mix, self.light_at(point, y_down));
        }
        let share = self.shadows.share(point);
        if share != Color::BLACK {
            let passed = self.silhouettes.passed(point - self.light.position, None);
            mix.ringed = mix.ringed + self.unshaded_at(point, y_down) * share * passed;
            // Each colour that glass makes is drawn, and so counted, as a lamp of its own.
            let count = match self.shadows.layers.iter().nth(1) {
                None => self.data.count() * share.r,
                Some(_) => self.shadows.share_by(point, |tint| Color::grey(self.count(tint))).r,
            };
            self.count_into(mix, point, count * passed);
        }
    }

    /// Adds to a mix the light that it gives if this share of it gets to a point. Returns that light.
    pub fn mix_share_into(
        &self,
        mix: &mut Mix,
        (point, y_down): (Point, bool),
        share: Color,
    ) -> Color {
        let light = self.unshaded_at(point, y_down) * share;
        if self.data.has_rings() {
            mix.ringed = mix.ringed + light;
            self.count_into(mix, point, self.count(share));
        } else {
            self.mix_plain(mix, light);
        }
        light
    }

    #[inline]
    fn mix_plain(&self, mix: &mut Mix, light: Color) {
        match self.light.darkness {
            true => mix.darkness -= light.luminance(),
            false => mix.added = mix.added + light,
        }
    }

    fn count(&self, tint: Color) -> f32 {
        LightData { color: (tint * Color::from(self.data.color)).into(), ..self.data }.count()
    }

    fn count_into(&self, mix: &mut Mix, point: Point, count: f32) {
        let offset = self.offset_to(point);
        let outer = LightData { falloff: LightData::NONE, ..self.data }.shine(offset, 0.0);
        let is_inner = self.data.inner > 0.0 && self.data.shine(offset, 0.0) > 0.5 * outer;
        mix.counts[0] += count * outer;
        mix.counts[1] += count * outer * f32::from(is_inner);
    }

    /// How far out its light, on its axis and unshaded, is `enough`. A lesser light never is if a greater is not.
    pub fn radius_where(&self, enough: impl Fn(Color) -> bool) -> f64 {
        let all_round =
            LightData { cone: LightData::NO_CONE, axis: [1.0, 0.0], range: 1.0, ..self.data };
        let is_enough =
            |share: f32| enough(Color::from(self.data.color) * all_round.shine([share, 0.0], 0.0));
        let (mut near, mut far) = (f32::from(is_enough(1.0)), 1.0);
        for _ in 0..24 {
            let middle = near.midpoint(far);
            if is_enough(middle) { near = middle } else { far = middle }
        }
        f64::from(near) * self.light.range
    }

    /// The range has been tested in full precision, so `f32` must not round the point out of it.
    #[inline]
    fn offset_to(&self, point: Point) -> [f32; 2] {
        ((point - self.light.position) * (1.0 - 3e-7)).into()
    }

    /// The share of its source that would reach `point`, at this height, without the target's body.
    pub fn share_through(
        &self,
        scene: &Scene,
        target: &Target,
        (point, height): (Point, f64),
    ) -> Result<Color, Error> {
        thread_local!(static SHADOWS: RefCell<LampShadows> = RefCell::default());
        let mut eye = target.through(self.source.eye.clone()).target_height(height);
        let Source { source_radius, .. } = self.source;
        if source_radius == 0.0 {
            let is_seen = scene.sees(&eye, point)?;
            if !(is_seen && scene.registry().kinds().has_glass) {
                return Ok(Color::grey(is_seen.into()));
            }
        }
        // Only what lies on the way matters.
        let offset = point - eye.position;
        eye = eye.range(1.01 * offset.length() + source_radius + 8.0 * scene.contact_tolerance());
        let source = Source { eye, source_radius, soak: 0.0, is_light: true };
        SHADOWS.with_borrow_mut(|shadows| {
            SCRATCH.with_borrow_mut(|scratch| shadows.refresh(scene, &source, scratch))?;
            Ok(shadows.share(point))
        })
    }

    /// How much of a mesh it takes.
    #[inline]
    pub fn sizes(&self) -> Sizes {
        self.shadows
            .layers
            .iter()
            .map(|(_, shapes)| shapes.sizes())
            .fold(Sizes::default(), Add::add)
    }

    /// Whether it may light any free ground in `area`.
    pub fn may_light(&self, area: Rect) -> bool {
        self.reaches(area) && self.shadows.may_light(area)
    }

    /// No point of `area` gets more than this.
    pub fn brightest_in(&self, area: Rect) -> Color {
        let nearest = (area.clamp(self.light.position) - self.light.position) * (1.0 - 1e-6);
        let all_round = LightData { cone: LightData::NO_CONE, ..self.data };
        Color::from(self.data.color) * all_round.shine(nearest.into(), 0.0)
    }

    /// As [`Self::light_at`], if nothing were in the way.
    pub fn unshaded_at(&self, point: Point, y_down: bool) -> Color {
        let offset = self.offset_to(point);
        let color = Color::from(self.data.color) * self.data.shine(offset, 0.0);
        self.light.cookie.as_ref().map_or(color, |cookie| {
            let [r, g, b, _] = cookie.sample(self.data.cookie_uv(offset, y_down));
            color * Color::linear(r, g, b)
        })
    }
}

fn source_of(light: &Light) -> Source {
    let mut eye = light.eye();
    // Turning a cookie changes no shadow.
    if eye.fov >= TAU {
        eye.facing = 0.0;
    }
    Source { eye, source_radius: light.source_radius, soak: light.soak, is_light: true }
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
        color: light.strength().into(),
        falloff,
        axis: Point::from_angle(light.facing).into(),
        cone: light.spot.filter(|spot| spot.inner < TAU).map_or(LightData::NO_CONE, cosines),
        inner: inner as f32,
        cookie: -1.0,
        haze: if light.darkness { 0.0 } else { light.haze },
        ..LightData::default()
    }
}
