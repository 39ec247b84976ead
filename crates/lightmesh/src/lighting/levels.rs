//! How lit a point is, and who perceives what, for any number of threads.

use super::{LightId, Lighting};
use crate::base::{Color, Error, IntoPoint, Point, Rect, map_in_parallel};
use crate::light::{Target, Viewer};
use crate::scene::Scene;

/// A [`Lighting`]'s questions, answered from the shadows that it has already cast.
#[derive(Clone, Copy, Debug)]
pub struct LightLevels<'a>(pub(super) &'a Lighting);

impl<'a> LightLevels<'a> {
    /// See [`Lighting::light_at`].
    pub fn light_at(self, point: impl IntoPoint) -> Color {
        let (point, Lighting { lamps, y_down, .. }) = (point.into_point(), self.0);
        let near = lamps.counted_in(Rect::new(point, point));
        let lights = near.iter().map(|&place| lamps.all()[place as usize].light_at(point, *y_down));
        lights.fold(self.sky_at(point), |sum, light| sum + light)
    }

    /// The ambient light and the sunlight that count.
    pub(super) fn sky_at(self, point: impl IntoPoint) -> Color {
        self.0.ambient() + if self.has_sun() { self.0.sun().sunlight(point) } else { Color::BLACK }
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
        lights.filter(|&(_, light)| light != Color::BLACK)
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
        self.perceives_target(scene, viewer, &target.into())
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

    pub(super) fn perceives_target(
        self,
        scene: &Scene,
        viewer: &Viewer,
        target: &Target,
    ) -> Result<bool, Error> {
        target.check()?;
        target.is_seen_where(scene, &viewer.eye, |point| {
            Ok(viewer.needs_no_light_at(point)
                || self.light_on(scene, target, point)?.luminance() >= viewer.threshold)
        })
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
        let mut light = self.0.ambient();
        if self.has_sun() {
            light = light + self.0.sun().sunlight_on_body((point, height), &target.ignored);
        }
        for place in lamps.counted_in(Rect::new(point, point)) {
            let lamp = &lamps.all()[place as usize];
            let unshaded = lamp.unshaded_at(point, *y_down);
            if unshaded != Color::BLACK {
                light = light + unshaded * lamp.share_through(scene, target, (point, height))?;
            }
        }
        Ok(light)
    }
}
