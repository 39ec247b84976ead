//! What several eyes see together.

use super::region::Region;
use crate::geometry::{Area, Shape};

impl Region {
    /// The region as polygons with holes. Without dead ground it is one polygon, or none.
    pub fn shapes(&self) -> Vec<Shape> {
        match (self.is_cut, self.is_empty()) {
            (_, true) => Vec::new(),
            (true, _) => Self::union([self]),
            (false, _) => {
                Vec::from_iter(Some(self.outline()).filter(|it| it.len() > 2).map(Shape::polygon))
            }
        }
    }
    /// All that any of the regions holds, as polygons with holes. Arcs are flattened.
    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Vec<Shape> {
        let mut placed: Vec<_> = regions.into_iter().map(|it| (it.eye(), it)).collect();
        Area::cascaded(&mut placed, &|it| Area::union([it.outline()])).shapes()
    }

    /// What every one of the regions holds, as polygons with holes. Arcs are flattened.
    pub fn intersection<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Vec<Shape> {
        let areas = regions.into_iter().map(|it| Area::union([it.outline()]));
        areas.reduce(|shared, area| shared.and(&area)).unwrap_or_default().shapes()
    }
}
