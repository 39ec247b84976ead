//! Tells a fog what the viewers perceive.

use smallvec::SmallVec;

use super::levels::LightLevels;
use crate::base::{Color, Point, Rect};
use crate::fog::Block;
use crate::light::{Lamp, Mix, Viewer};

/// Judges the cells in one viewer's view, a block at a time, so that the dark ones, which are
/// asked about again at every step, cost little.
pub(super) struct Judge<'a> {
    pub levels: LightLevels<'a>,
    pub viewer: &'a Viewer,
}

impl Judge<'_> {
    /// Whether every cell in view is perceived, whatever the lamps and the sun do.
    pub fn needs_no_lamps(&self) -> bool {
        let Viewer { ref eye, darkvision, threshold, .. } = *self.viewer;
        let is_made_out = self.levels.0.ambient().luminance() >= threshold
            || eye.range.is_some_and(|it| it <= darkvision);
        is_made_out && (threshold == 0.0 || !self.levels.0.lamps.has_darkness)
    }

    /// Leaves in the block only the cells whose centres are lit, or within darkvision.
    pub fn sift(&self, block: &mut Block) {
        let all = self.levels.0.lamps.all();
        let near = self.levels.0.lamps.counted_in(block.area());
        let near: SmallVec<[&Lamp; 64]> = near.into_iter().map(|it| &all[it as usize]).collect();
        block.retain_by_parts(|area| {
            let nearest = |point: Point| area.clamp(point);
            let lamps: SmallVec<[&Lamp; 64]> =
                near.iter().copied().filter(|it| it.may_light(area)).collect();
            let is_dark = !self.viewer.needs_no_light_at(nearest(self.viewer.eye.position))
                && !self.may_be_lit(&lamps, area);
            (!is_dark).then_some(move |center| self.perceives(&lamps, center))
        });
    }

    fn may_be_lit(&self, lamps: &[&Lamp], area: Rect) -> bool {
        let lighting = self.levels.0;
        let sun = lighting.sun().sun().filter(|_| self.levels.has_sun()).map(|sun| sun.light());
        let most =
            lamps.iter().map(|lamp| lamp.brightest_in(area).brighter(Color::BLACK)).chain(sun);
        lighting.radiosity.is_some()
            || most.fold(lighting.ambient(), |sum, light| sum + light).luminance()
                >= self.viewer.threshold
    }

    fn perceives(&self, lamps: &[&Lamp], point: Point) -> bool {
        let reaching = lamps.iter().filter(|lamp| lamp.reaches(Rect::new(point, point)));
        let light = || {
            let mut mix = Mix::over(self.levels.sky_at(point));
            reaching.for_each(|lamp| lamp.mix_into(&mut mix, point, self.levels.0.y_down));
            mix.total(self.levels.0.ambient())
        };
        self.levels.needs_no_light_at(self.viewer, point)
            || light().luminance() >= self.viewer.threshold
    }
}
