//! How lit a point is, and who perceives what, for any number of threads.

use super::{LightId, Lighting};
use crate::base::{Color, Error, IntoPoint, OccluderId, Point, Rect, map_in_parallel};
use crate::geometry::BoxIndex;
use crate::light::{Mix, Target, Viewer};
use crate::scene::Scene;
use crate::sight::{Eye, Region};

/// A box a little larger than some occluders.
pub(super) fn box_round(scene: &Scene, body: &[OccluderId]) -> Option<Rect> {
    let bounds =
        body.iter().filter_map(|&id| scene.occluder(id).ok()?.bounds()).reduce(Rect::union)?;
    Some(bounds.padded(bounds.extent() / 64.0))
}

/// A [`Lighting`]'s questions, answered from the shadows that it has already cast.
#[derive(Clone, Copy, Debug)]
pub struct LightLevels<'a>(pub(super) &'a Lighting);

impl<'a> LightLevels<'a> {
    /// See [`Lighting::light_at`].
    pub fn light_at(self, point: impl IntoPoint) -> Color {
        self.mix_at(point.into_point()).total(self.0.ambient())
    }

    #[inline]
    pub(super) fn mix_at(self, point: Point) -> Mix {
        let (Lighting { lamps, y_down, .. }, mut mix) = (self.0, Mix::over(self.sky_at(point)));
        for place in lamps.counted_in(Rect::new(point, point)) {
            lamps.all()[place as usize].mix_into(&mut mix, point, *y_down);
        }
        mix
    }

    /// The ambient light, the sunlight and the bounced light that count.
    #[inline]
    pub(super) fn sky_at(self, point: impl IntoPoint) -> Color {
        let sun = if self.has_sun() { self.0.sun().sunlight(point) } else { Color::BLACK };
        let sum = self.0.ambient() + sun;
        self.0.radiosity.as_ref().map_or(sum, |it| sum + it.light_at(point.into_point()))
    }

    /// The bounced light at a point. A body takes the mean of that beside it, on its own side of the walls.
    pub(super) fn bounced_on(self, scene: &Scene, point: Point, body: &[OccluderId]) -> Color {
        let Some(radiosity) = &self.0.radiosity else { return Color::BLACK };
        let Some(Rect { min, max }) = box_round(scene, body) else {
            return radiosity.light_at(point);
        };
        let eye = body
            .iter()
            .copied()
            .fold(Eye::at(point).channels(radiosity.bounce.channels), Eye::ignoring);
        let beside = [[min.x, point.y], [max.x, point.y], [point.x, min.y], [point.x, max.y]];
        let lights = beside
            .into_iter()
            .filter(|it| scene.sees(&eye, it) == Ok(true))
            .map(|it| radiosity.light_at(it.into_point()));
        let (sum, count) =
            lights.fold((Color::BLACK, 0.0_f32), |(sum, count), light| (sum + light, count + 1.0));
        sum * (1.0 / count.max(1.0))
    }

    pub(super) fn has_sun(self) -> bool {
        self.0.sun().sun().is_some_and(|sun| !sun.for_show)
    }

    /// See [`Lighting::lights_at`].
    pub fn lights_at<P: IntoPoint>(
        self,
        point: P,
    ) -> impl Iterator<Item = (LightId, Color)> + use<'a, P> {
        let (point, Lighting { lamps, ids, y_down, .. }) = (point.into_point(), self.0);
        let near =
            lamps.counted_in(Rect::new(point, point)).into_iter().map(|place| place as usize);
        let lights =
            near.map(move |place| (ids[place], lamps.all()[place].light_at(point, *y_down)));
        lights.filter(|&(_, light)| light.luminance() > 0.0)
    }

    /// See [`Lighting::perceives`].
    ///
    /// # Errors
    /// The viewer or the target has a bad number, or ignores a removed occluder.
    pub fn perceives(
        self,
        scene: &Scene,
        viewer: &Viewer,
        target: impl Into<Target>,
    ) -> Result<bool, Error> {
        viewer.check()?;
        let target = target.into();
        target.check()?;
        self.perceives_target(scene, viewer, &target)
    }

    /// See [`Lighting::perceives_each`].
    ///
    /// # Errors
    /// As [`Self::perceives`]; the error names the target.
    pub fn perceives_each(
        self,
        scene: &Scene,
        viewer: &Viewer,
        targets: &[Target],
    ) -> Result<Vec<bool>, Error> {
        viewer.check()?;
        Target::check_each(targets)?;
        let judge = |(): &mut (), target| self.perceives_target(scene, viewer, target);
        map_in_parallel(targets.iter().collect(), judge).into_iter().collect()
    }

    /// [`Lighting::who_perceives_whom`], of viewers and targets that have been checked.
    pub(super) fn perceived_pairs(
        self,
        scene: &Scene,
        viewers: &[Viewer],
        targets: &[Target],
    ) -> Result<Vec<[usize; 2]>, Error> {
        let mut places = BoxIndex::default();
        (0..).zip(targets).for_each(|(index, target)| places.set(index, Some(target.bounds())));
        // One view rules out the points that are hidden. Other targets take lines of their own.
        let candidates = |region: &mut Region, viewer: &Viewer| {
            let (mut points, mut others) = (Vec::new(), Vec::new());
            places.for_each_in(viewer.reach(), |index| match &targets[index as usize] {
                it if it.is_a_point_to(&viewer.eye) => points.push((index as usize, it.position)),
                _ => others.push(index as usize),
            });
            others.append(&mut scene.pick_seen(&viewer.eye, &points, region)?);
            others.sort_unstable();
            Ok::<_, Error>(others)
        };
        let mut pairs = Vec::new();
        for (viewer, near) in (0..).zip(map_in_parallel(viewers.iter().collect(), candidates)) {
            pairs.extend(near?.into_iter().map(|target| [viewer, target]));
        }
        let judge = |(): &mut (), pair @ [viewer, target]: [usize; 2]| {
            let (viewer, target) = (&viewers[viewer], &targets[target]);
            let perceives = match target.is_a_point_to(&viewer.eye) {
                true => self.makes_out(scene, viewer, target, target.position),
                false => self.perceives_target(scene, viewer, target),
            };
            perceives.map(|perceives| perceives.then_some(pair)).transpose()
        };
        map_in_parallel(pairs, judge).into_iter().flatten().collect()
    }

    fn perceives_target(
        self,
        scene: &Scene,
        viewer: &Viewer,
        target: &Target,
    ) -> Result<bool, Error> {
        target
            .is_seen_where(scene, &viewer.eye, |point| self.makes_out(scene, viewer, target, point))
    }

    /// Whether a point of the target that is in view has light enough.
    #[inline]
    fn makes_out(
        self,
        scene: &Scene,
        viewer: &Viewer,
        target: &Target,
        point: Point,
    ) -> Result<bool, Error> {
        Ok(self.needs_no_light_at(viewer, point)
            || self.light_on(scene, target, point)?.luminance() >= viewer.threshold)
    }

    #[inline]
    pub(super) fn needs_no_light_at(self, viewer: &Viewer, point: Point) -> bool {
        viewer.needs_no_light_at(point) && (viewer.threshold == 0.0 || !self.is_blinding_at(point))
    }

    /// The light at a point of a target, at its height or else on the ground, as if its body were not there.
    pub(super) fn light_on(
        self,
        scene: &Scene,
        target: &Target,
        point: Point,
    ) -> Result<Color, Error> {
        let height = target.height.unwrap_or(0.0);
        if target.ignored.is_empty()
            && (height == 0.0 || !scene.registry().kinds().has_heights && !self.has_sun())
        {
            return Ok(self.light_at(point));
        }
        let Lighting { lamps, y_down, .. } = self.0;
        let mut light = self.0.ambient() + self.bounced_on(scene, point, &target.ignored);
        if self.has_sun() {
            light = light + self.0.sun().sunlight_on_body((point, height), &target.ignored, None);
        }
        let mut mix = Mix::over(light);
        for place in lamps.counted_in(Rect::new(point, point)) {
            let lamp = &lamps.all()[place as usize];
            if lamp.unshaded_at(point, *y_down) != Color::BLACK {
                let passed = if height == 0.0 {
                    lamp.silhouettes.passed(point - lamp.light().position, None)
                } else {
                    1.0
                };
                let share = lamp.share_through(scene, target, (point, height))? * passed;
                lamp.mix_share_into(&mut mix, (point, *y_down), share);
            }
        }
        Ok(mix.total(self.0.ambient()))
    }
}
