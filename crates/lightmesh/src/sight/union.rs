//! What several eyes see together.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use super::region::Region;
use crate::base::Point;
use crate::geometry::Shape;

type Contour = Vec<[f64; 2]>;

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
        let rings: Vec<Contour> = regions.into_iter().map(ring).collect();
        shapes(rings.simplify_shape(FillRule::NonZero))
    }

    /// What every one of the regions holds, as polygons with holes. Arcs are flattened.
    pub fn intersection<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Vec<Shape> {
        let mut rings = regions.into_iter().map(ring);
        let first = rings.next().unwrap_or_default().simplify_shape(FillRule::NonZero);
        let cut = |shared: Vec<Vec<Contour>>, ring: Contour| {
            shared.overlay(&ring, OverlayRule::Intersect, FillRule::NonZero)
        };
        shapes(rings.fold(first, cut))
    }
}

fn ring(region: &Region) -> Contour {
    region.outline().into_iter().map(Point::into).collect()
}

fn shapes(polygons: Vec<Vec<Contour>>) -> Vec<Shape> {
    polygons.iter().map(|rings| Shape::polygon_with_holes(&rings[0], &rings[1..])).collect()
}
