//! How lit a point is, for any number of threads.

use super::{LightId, Lighting, Viewer};
use crate::{Color, Error, IntoPoint, Scene};

/// A [`Lighting`]'s questions, answered from the shadows that it has already cast.
#[derive(Clone, Copy, Debug)]
pub struct LightLevels<'a>(pub(super) &'a Lighting);

impl<'a> LightLevels<'a> {
    /// See [`Lighting::light_at`].
    pub fn light_at(self, point: impl IntoPoint) -> Color {
        let sky = self.0.ambient() + self.0.sun().sunlight(point);
        self.lights_at(point.into_point()).fold(sky, |sum, (_, light)| sum + light)
    }

    /// See [`Lighting::lights_at`].
    pub fn lights_at<P: IntoPoint>(
        self,
        point: P,
    ) -> impl Iterator<Item = (LightId, Color)> + use<'a, P> {
        let (point, Lighting { lamps, ids, y_down, .. }) = (point.into_point(), self.0);
        let near = lamps.reaching(point).into_iter().map(|place| place as usize);
        let lights =
            near.map(move |place| (ids[place], lamps.all()[place].light_at(point, *y_down)));
        lights.filter(|&(_, light)| light != Color::BLACK)
    }

    /// See [`Lighting::perceives`].
    ///
    /// # Errors
    /// The viewer or the point has a bad number.
    pub fn perceives(
        self,
        scene: &Scene,
        viewer: &Viewer,
        point: impl IntoPoint,
    ) -> Result<bool, Error> {
        viewer.check()?;
        let is_near = (point.into_point() - viewer.eye.position).length() <= viewer.darkvision;
        let is_lit = || self.light_at(point).luminance() >= viewer.threshold;
        Ok(scene.sees(&viewer.eye, point)? && (is_near || is_lit()))
    }
}
