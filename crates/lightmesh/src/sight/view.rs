//! From an eye to its region.

use super::angular_sweep::AngularSweep;
use super::expansion::Expansion;
use super::eye::Eye;
use super::overlay::Overlay;
use super::query::{Query, Stance};
use super::region::{Region, Status};
use super::stance::{Ground, Shutters};
use crate::base::Error;
use crate::geometry::GridPoint;
use crate::scene::{Effect, Layout, Scene};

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

    pub(super) fn fill_region(&self, eye: &Eye, region: &mut Region) -> Result<(), Error> {
        region.reset(eye);
        let query = Query::new(self, eye, &[eye.position])?;
        if eye.range.is_none() && self.bounds().is_none() {
            return Err(Error::NeedsRange);
        }
        region.stamp.set(self.revision());
        let stance = match query.stand(eye.position, eye.mount()) {
            Ok(stance) => stance,
            Err(status) => {
                region.status = status;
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
            region.finish();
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
        (self.status, self.is_approximate) = (Status::Ok, false);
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

    /// Joins the last wedge to the first if one wall ends both, and drops a view that is all dark.
    #[inline]
    pub(crate) fn finish(&mut self) {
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
