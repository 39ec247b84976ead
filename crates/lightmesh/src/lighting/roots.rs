//! What something upright takes from the ground that it stands on.

use smallvec::SmallVec;

use super::Lighting;
use crate::base::{Color, OccluderId, Point, Rect};
use crate::fog::Fog;
use crate::frame::CardLight;
use crate::light::{Lamp, Lamps, Mix};
use crate::scene::Scene;
use crate::sight::Eye;

/// Where light and sight come from.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub lighting: &'a Lighting,
    pub scene: &'a Scene,
    /// The viewers as lamps, if there is a veil.
    pub views: Option<&'a Lamps>,
    pub fog: Option<&'a Fog>,
    pub darkvision: Color,
    /// The places of the lamps that do not count, in order.
    pub unlit: &'a [u32],
}

/// Something that stands upright.
pub(super) struct Upright {
    /// Its index, if it is a sprite.
    pub sprite: Option<u32>,
    /// The solids that are its own body, and the box round those.
    pub body: SmallVec<[OccluderId; 2]>,
    pub bounds: Rect,
    /// The height of its middle, and the directions of its picture's right and top, if it has normals.
    pub relief: Option<(f64, [Point; 2])>,
}

impl Upright {
    /// Where a line from a point toward another leaves its body's box, unless that holds both.
    fn way_out(&self, from: Point, to: Point) -> Point {
        let (Rect { min, max }, along) =
            (self.bounds.padded(self.bounds.extent() / 64.0), to - from);
        let share = |from: f64, along: f64, [min, max]: [f64; 2]| {
            ((min - from) / along).max((max - from) / along)
        };
        from + along
            * share(from.x, along.x, [min.x, max.x])
                .min(share(from.y, along.y, [min.y, max.y]))
                .clamp(0.0, 1.0)
    }
}

impl Surroundings<'_> {
    pub fn light_on(&self, upright: &Upright, point: Point) -> CardLight {
        let Self { lighting, views, fog, darkvision, .. } = *self;
        let (place, up) = (Rect::new(point, point), if lighting.y_down { -1.0 } else { 1.0 });
        let before = match upright.body.is_empty() {
            true => point,
            false => {
                upright.way_out(point, point - Point::new(0.0, 2.0 * up * upright.bounds.extent()))
            }
        };
        let mut sum = CardLight {
            light: lighting.ambient
                + lighting.ambient_for_show
                + lighting.levels().bounced_on(self.scene, point, &upright.body),
            seen: 1.0,
            ..CardLight::default()
        };
        let mut add = |light: Color, toward: Point, rise: f64, haze: f32| {
            (sum.light, sum.haze) = (sum.light + light, sum.haze + light * haze);
            if let Some((_, [right, top])) = upright.relief {
                // On screen, what is higher is farther up, and what is nearer the viewer comes from below.
                let (on_screen, scale) = (
                    Point::new(toward.x, rise * up),
                    1.0 / (toward.dot(toward) + rise * rise + 1e-300).sqrt(),
                );
                for (tilt, part) in sum.tilt.iter_mut().zip([
                    on_screen.dot(right),
                    on_screen.dot(top),
                    -toward.y * up,
                ]) {
                    *tilt = *tilt + light * (part * scale) as f32;
                }
            }
        };
        if let Some(sun) = lighting.sun.sun().filter(|sun| sun.is_up()) {
            let light = lighting.sun.sunlight_on_body((point, 0.0), &upright.body, upright.sprite);
            add(light, Point::from_angle(sun.shadow_direction) * -sun.stretch(), 1.0, 0.0);
        }
        let (mut mix, mut ringed) = (Mix::over(Color::BLACK), SmallVec::<[_; 8]>::new());
        for lamp in lighting.lamps.reaching_but(place, self.unlit) {
            let (light, unshaded) = (lamp.light(), lamp.unshaded_at(point, lighting.y_down));
            let share =
                if unshaded == Color::BLACK { unshaded } else { self.share(lamp, upright, point) };
            if share != Color::BLACK {
                let passed = lamp.silhouettes.passed(point - light.position, upright.sprite);
                let rise = upright
                    .relief
                    .filter(|_| light.height > 0.0)
                    .map_or(0.0, |it| light.height - it.0);
                let (own, toward) = (unshaded * share * passed, light.position - point);
                if lamp.data.has_rings() || light.darkness {
                    lamp.mix_share_into(&mut mix, (point, lighting.y_down), share * passed);
                    ringed.extend((!light.darkness).then_some((own, toward, rise, light.haze)));
                } else {
                    add(own, toward, rise, light.haze);
                }
            }
        }
        if !ringed.is_empty() {
            let [gain, all]: [[f32; 3]; 2] =
                [mix.gain(lighting.ambient + lighting.ambient_for_show), mix.ringed]
                    .map(Into::into);
            let kept = Color::from([0, 1, 2].map(|k| gain[k] / all[k].max(1e-9)));
            ringed
                .into_iter()
                .for_each(|(own, toward, rise, haze)| add(own * kept, toward, rise, haze));
        }
        if let Some(views) = views {
            let sights = views
                .reaching(place)
                .map(|view| view.unshaded_at(point, false) * self.share(view, upright, point));
            let sight = sights.fold(Color::BLACK, |sum, sight| sum + sight);
            sum.light = sum.light.brighter(darkvision * sight.g.min(1.0));
            sum.seen = sight.r.min(1.0);
            sum.known = fog.is_some_and(|fog| fog.remembers(point) || fog.remembers(before)).into();
        }
        (sum.light, sum.tilt) = (sum.light * mix.left(), sum.tilt.map(|tilt| tilt * mix.left()));
        sum
    }

    /// A body takes what reaches its side that faces the lamp.
    fn share(&self, lamp: &Lamp, upright: &Upright, point: Point) -> Color {
        if upright.body.is_empty() {
            return lamp.shadows.share(point);
        }
        let (source, outside) = (lamp.eye(), upright.way_out(point, lamp.eye().position));
        let eye = upright
            .body
            .iter()
            .copied()
            .fold(Eye::at(point).channels(source.channels), Eye::ignoring);
        let share = lamp.shadows.share(outside);
        if share != Color::BLACK
            && self.scene.sees_at_height(eye.height(source.height), outside, source.height)
                == Ok(true)
        {
            share
        } else {
            Color::BLACK
        }
    }
}
