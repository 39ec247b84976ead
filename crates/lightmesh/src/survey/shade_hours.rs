//! Shade added up over many suns.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::base::{BadValue, Error, IntoPoint};
use crate::scene::Scene;
use crate::sun::{Sun, SunShadows};

impl Scene {
    /// How long each point lies in shade, given suns and how long each shines. Suns below the
    /// horizon count for nothing, and a soft or faded shadow counts in part.
    ///
    /// With the `threads` feature it uses all cores; the result does not depend on their number.
    ///
    /// # Errors
    /// A point, a sun or a duration has a bad number, or as [`Self::check_heights`].
    pub fn shade_hours<P: IntoPoint + Sync>(
        &self,
        points: &[P],
        suns: impl IntoIterator<Item = (Sun, f64)>,
    ) -> Result<Vec<f64>, Error> {
        BadValue::check_points("point", points)?;
        let (mut shadows, mut totals) = (SunShadows::default(), vec![0.0; points.len()]);
        for (index, (sun, hours)) in suns.into_iter().enumerate() {
            let checked = sun.check().and(BadValue::check_length("the duration", hours));
            checked.map_err(|cause| Error::BadSun { index, cause })?;
            self.check_heights(&sun)?;
            if !sun.is_up() {
                continue;
            }
            shadows.set_sun(sun)?;
            shadows.update(self);
            shadows.expect_questions(points.len());
            #[cfg(feature = "threads")]
            let pairs = totals.par_iter_mut().zip(points).with_min_len(1024);
            #[cfg(not(feature = "threads"))]
            let pairs = totals.iter_mut().zip(points);
            pairs.for_each(|(total, point)| *total += hours * f64::from(shadows.shade(point)));
        }
        Ok(totals)
    }
}
