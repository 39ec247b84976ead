//! Finds the boxes near a place, among many that come, go and move.

use super::grid_point::{GridBox, GridPoint};
use super::quadtree::{Met, Quadtree};
use crate::base::{Point, Rect};

/// When a box leaves the tree's square, the next one has this much room round them all.
const ROOM: f64 = 4.0;

/// A [`Quadtree`] laid over the scene's units. Keys should be small numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxIndex {
    tree: Quadtree,
    boxes: Vec<Option<Rect>>,
    /// What the tree covers, once it has held a box.
    area: Option<Rect>,
    center: Point,
    scale: f64,
}

impl BoxIndex {
    /// Adds or moves a box, or with `None` removes it.
    #[inline]
    pub fn set(&mut self, key: u32, bounds: Option<Rect>) {
        if self.boxes.len() <= key as usize {
            self.boxes.resize(key as usize + 1, None);
        }
        let old = std::mem::replace(&mut self.boxes[key as usize], bounds);
        match (old, bounds) {
            _ if old == bounds => {}
            (_, Some(new)) if self.area.is_none_or(|area| area.union(new) != area) => self.regrow(),
            (None, Some(new)) => self.tree.insert(key, self.to_grid_box(new)),
            (Some(_), Some(new)) => self.tree.update(key, self.to_grid_box(new)),
            (_, None) => self.tree.remove(key),
        }
    }

    fn regrow(&mut self) {
        let Some(all) = self.boxes.iter().flatten().copied().reduce(Rect::union) else { return };
        let extent = all.extent().max(1e-9 * all.center().magnitude()).max(1e-30);
        let area = all.padded(ROOM * extent);
        (self.area, self.center) = (Some(area), area.center());
        self.scale = f64::from(GridPoint::LIMIT) / area.extent();
        self.tree = Quadtree::default();
        for (key, bounds) in (0..).zip(&self.boxes) {
            if let Some(bounds) = *bounds {
                self.tree.insert(key, self.to_grid_box(bounds));
            }
        }
    }

    #[inline]
    fn to_grid_point(&self, point: Point) -> GridPoint {
        let Point { x, y } = (point - self.center) * self.scale;
        let [x, y] = [x, y].map(|units| (units as i32).clamp(-GridPoint::LIMIT, GridPoint::LIMIT));
        GridPoint::new(x, y)
    }

    /// The margin covers all rounding.
    #[inline]
    fn to_grid_box(&self, Rect { min, max }: Rect) -> GridBox {
        GridBox { min: self.to_grid_point(min), max: self.to_grid_point(max) }.padded(2)
    }

    /// Visits every box that overlaps `area`, and some that come near, in no order.
    #[inline]
    pub fn for_each_in(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.search(area, area.min, |_, key| {
            key.into_iter().for_each(&mut visit);
            true
        });
    }

    /// As [`Self::for_each_in`], roughly in order of distance from `start`. It also offers the
    /// bounds of groups of boxes, with no key, and opens a group only if `visit` returns true.
    #[inline]
    pub fn search(
        &self,
        area: Rect,
        start: Point,
        mut visit: impl FnMut(Rect, Option<u32>) -> bool,
    ) {
        let grid_point = 1.0 / self.scale;
        let to_rect = |GridBox { min, max }| {
            Rect::new(
                self.center + min.to_point() * grid_point,
                self.center + max.to_point() * grid_point,
            )
        };
        self.tree.search(self.to_grid_box(area), self.to_grid_point(start), &mut |met| match met {
            Met::Group(bounds) => visit(to_rect(bounds), None),
            Met::Entry(bounds, key) => visit(to_rect(bounds), Some(key)),
        });
    }
}
