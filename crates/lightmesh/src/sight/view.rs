//! From an eye to its region.

use super::angular_sweep::AngularSweep;
use super::expansion::Expansion;
use super::eye::Eye;
use super::overlay::Overlay;
use super::query::{Query, Stance};
use super::region::Stop;
use super::region::{Region, Status};
use super::spans::{Barriers, Cutter};
use super::splice::{WallPart, splice};
use super::stance::{Ground, Shutters};
use crate::base::{Error, OccluderId, Rect};
use crate::geometry::{GridBox, GridPoint};
use crate::scene::{Effect, Layout, Scene, Strictness};

/// One view in the making.
pub(super) struct View<'a> {
    pub query: &'a Query<'a>,
    pub stance: Stance,
    pub shutters: &'a Shutters,
    /// In grid units.
    pub range: Option<f64>,
}

/// Buffers that a query needs only while it runs.
#[derive(Debug, Default)]
pub(crate) struct ViewScratch {
    pub shutters: Shutters,
    pub angular_sweep: AngularSweep,
    expansion: Expansion,
    overlay: Overlay,
    pub(super) cutting: Option<Box<(Barriers, Cutter)>>,
}

impl Scene {
    /// What an eye sees. A point is an eye that sees all round.
    ///
    /// An eye inside a solid or outside the bounds gets an empty region, whose
    /// [`status`](Region::status) says which.
    ///
    /// # Errors
    /// The eye has a bad number, ignores a removed occluder, or has no range in a scene without
    /// bounds.
    pub fn view(&self, eye: impl Into<Eye>) -> Result<Region, Error> {
        let mut region = Region::default();
        self.view_into(eye, &mut region)?;
        Ok(region)
    }

    /// Replaces `region` with [`Self::view`]. Allocates only when the region has to grow.
    ///
    /// # Errors
    /// As [`Self::view`]; the region is left empty.
    #[inline]
    pub fn view_into(&self, eye: impl Into<Eye>, region: &mut Region) -> Result<(), Error> {
        self.fill_region(&eye.into(), region)
    }

    #[inline]
    pub(super) fn fill_region(&self, eye: &Eye, region: &mut Region) -> Result<(), Error> {
        self.fill_hull(eye, Strictness::ByRules, region)?;
        if Barriers::may_cut(self, eye, false) && !region.is_empty() {
            region.cut(self, eye)?;
        }
        Ok(())
    }

    /// The view up to the walls that stop all of the eye's lines.
    pub(crate) fn fill_hull(
        &self,
        eye: &Eye,
        strictness: Strictness,
        region: &mut Region,
    ) -> Result<(), Error> {
        region.reset(eye);
        let mut query = Query::for_view(self, eye)?;
        query.filter.strictness = strictness;
        if eye.range.is_none() && self.bounds().is_none() && eye.clip.is_none() {
            return Err(Error::NeedsRange);
        }
        region.stamp.set(self.revision());
        let mut stance = query.stand(eye.position, eye.mount());
        if eye.is_sloped() {
            // The eye may be inside a solid that not all of its lines are level with.
            let level = query.at_height(query.filter.heights[usize::from(eye.height > eye.aim())]);
            stance = level.stand(eye.position, eye.mount()).and_then(|own| stance.map(|_| own));
        }
        let stance = match stance {
            Ok(stance) => stance,
            Err(status) => {
                region.status =
                    if eye.may_see(eye.position) { status } else { Status::OutsideBounds };
                return Ok(());
            }
        };
        let ground = stance.may_touch().then_some(&query as &dyn Ground);
        if region.begin(eye, &query.stage.layout, stance.at, ground) {
            let range = eye.range.map(|_| region.range_in_units());
            let ViewScratch { shutters, expansion, overlay, .. } = &mut region.scratch;
            let view = View { query: &query, stance, shutters, range };
            expansion.run(&view, Effect::Blocks, &mut region.wedges);
            if !query.stage.movers.is_empty() {
                overlay.run(&view, expansion, &mut region.wedges);
            }
            region.finish(eye, query.stage.layout.area);
        }
        Ok(())
    }
}

impl Region {
    /// Empties the region, and notes the eye's settings.
    #[inline]
    pub(crate) fn reset(&mut self, eye: &Eye) {
        self.wedges.clear();
        self.stamp.set(0);
        (self.status, self.is_approximate, self.is_cut) = (Status::Ok, false, false);
        (self.eye, self.range) = (eye.position, eye.range);
        (self.facing, self.fov, self.arc_tolerance) = (eye.facing, eye.fov, eye.arc_tolerance);
    }

    /// Puts the eye on a grid point and sets the shutters. Returns whether it can see anything.
    #[inline]
    pub(crate) fn begin(
        &mut self,
        eye: &Eye,
        layout: &Layout,
        at: GridPoint,
        touched: Option<&dyn Ground>,
    ) -> bool {
        self.grid = layout.grid.centered_on(at);
        self.eye = layout.grid.to_world(at.to_point());
        self.tolerance = layout.tolerance;
        let cone = eye.admitted();
        self.scratch.shutters.set(cone, touched.map(|ground| (ground, at)));
        eye.range != Some(0.0) && !cone.is_shut()
    }

    /// Lays the sides of a rectangle, which the grid covers, over the view.
    #[cold]
    fn clip(&mut self, Rect { min, max }: Rect) {
        let [min, max] = [min, max].map(|corner| GridPoint::nearest(self.grid.to_units(corner)));
        // An eye on a side would see that side edge-on, and past it.
        let clip = GridBox { min, max }.union(GridBox::at(GridPoint::ZERO).padded(1));
        let side = |wall| WallPart::whole(Stop { wall, owner: OccluderId::BOUNDS });
        let parts = &mut self.scratch.overlay.blocking;
        parts.extend(clip.sides().map(side));
        splice(&mut self.wedges, parts, None);
    }

    /// Clips the view within the `area` that its grid covers, joins the last wedge to the first if one
    /// wall ends both, and drops a view that is all dark.
    #[inline]
    pub(crate) fn finish(&mut self, eye: &Eye, area: Rect) {
        if !eye.may_see(eye.position) {
            self.status = Status::OutsideBounds;
            self.wedges.clear();
        } else if let Some(clip) = eye.clip {
            self.clip(clip.intersection(area));
        }
        if let [first, .., last] = &mut self.wedges[..]
            && first.end == last.end
            && first.end.owner.is_wall()
        {
            first.ray = last.ray;
            self.wedges.pop();
        }
        if self.wedges.iter().all(|wedge| wedge.end.is_dark()) {
            self.wedges.clear();
        }
    }
}
