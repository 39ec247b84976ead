//! The part of a region within a shape.

use super::region::Region;
use crate::base::BadValue;
use crate::geometry::{Area, Shape};

impl Region {
    /// What it holds of a shape, as polygons with holes: the ground that a spell's line or cube
    /// reaches from its origin. An open path is closed first, and arcs are flattened.
    ///
    /// # Errors
    /// The shape has a bad number.
    pub fn within(&self, shape: &Shape) -> Result<Vec<Shape>, BadValue> {
        shape.check()?;
        let Some(bounds) = self.bounds() else { return Ok(Vec::new()) };
        let template = Area::enclosed(shape, bounds.padded(bounds.extent() / 64.0));
        let shared = Area::union([self.outline()]).and(&template);
        Ok(shared.without_slivers(self.sliver()).shapes())
    }

    /// A width that only rounding gives to what it shares with another polygon.
    pub(crate) fn sliver(&self) -> f64 {
        let extent = self.bounds().map_or(0.0, |bounds| bounds.extent());
        f64::from(self.tolerance) / self.grid.scale + 1e-8 * extent
    }
}
