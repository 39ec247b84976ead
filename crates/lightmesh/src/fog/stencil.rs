//! Finds the cells that lie wholly inside an outline, or that it touches at all.

use super::bitmap::{Bitmap, FixedEdge, MOST_ACROSS, ONE, Rim, snap};
use super::tiles::{Key, SIDE, Tile};
use crate::base::{FogError, MAX_FOG_CELLS, Point, Rect};

/// The farthest that a cell may be from the origin.
pub(super) const REACH: f64 = (1_u64 << 36) as f64;

/// Tiles over an outline.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    edges: Vec<FixedEdge>,
    first: Key,
    bitmap: Bitmap,
}

impl Stencil {
    /// Starts over with these rings, in the scene's units.
    pub fn begin<'a>(
        &mut self,
        rings: impl Iterator<Item = &'a [Point]> + Clone,
        cell: f64,
    ) -> Result<(), FogError> {
        self.edges.clear();
        self.bitmap.reset(0);
        let Some(area) = Rect::around(rings.clone().flatten()) else { return Ok(()) };
        // Marking the rim touches, without setting, the cell after its last.
        let Rect { min, max } = Rect::new(area.min / cell, area.max / cell).padded(1.5);
        if min.magnitude().max(max.magnitude()) >= REACH {
            return Err(FogError::TooFar { area, cell });
        }
        let tile =
            |Point { x, y }| Point::new((x / SIDE as f64).floor(), (y / SIDE as f64).floor());
        let (first, size) = (tile(min), tile(max) - tile(min) + Point::new(1.0, 1.0));
        if size.magnitude() * SIDE as f64 > MOST_ACROSS as f64 {
            return Err(FogError::TooLarge { cell });
        }
        self.first = [first.x as i32, first.y as i32];
        let place = |&point: &Point| {
            let Point { x, y } = (point / cell - first * SIDE as f64) * ONE as f64;
            [snap(x as i64), snap(y as i64)]
        };
        for points in rings {
            let mut from = points.last().map(place).unwrap_or_default();
            self.edges
                .extend(points.iter().map(place).map(|to| [std::mem::replace(&mut from, to), to]));
        }
        let words = self.bitmap.lay_strips(&self.edges, size.y as usize);
        let fits = words <= MAX_FOG_CELLS / SIDE;
        self.bitmap.reset(if fits { words } else { 0 });
        fits.then_some(()).ok_or(FogError::TooLarge { cell })
    }

    /// See [`Bitmap::fill_simple`].
    pub fn fill_simple(&mut self, rim: Rim) {
        self.bitmap.fill_simple(&self.edges, rim);
    }

    /// See [`Bitmap::fill_wound`].
    pub fn fill_wound(&mut self, encloses: impl Fn(i32) -> bool, rim: Rim) {
        self.bitmap.fill_wound(&self.edges, encloses, rim);
    }

    pub fn tile_count(&self) -> usize {
        self.bitmap.tile_count()
    }

    /// The tiles that have a cell set.
    pub fn tiles(&self) -> impl Iterator<Item = (Key, &Tile)> {
        self.bitmap.tiles().map(|(at, tile)| ([0, 1].map(|k| self.first[k] + at[k] as i32), tile))
    }
}
