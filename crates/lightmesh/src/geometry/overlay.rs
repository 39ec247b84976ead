//! Unions, intersections and differences of polygons.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use super::clip::clip_path;
use super::shape::Shape;
use crate::base::{IntoPoint, Point, Rect, both};

type Ring = Vec<[f64; 2]>;

/// Polygons that do not overlap, each as its outline and then its holes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Area(Vec<Vec<Ring>>);

impl Area {
    /// All that any of the rings winds round.
    pub fn union(rings: impl IntoIterator<Item = Vec<Point>>) -> Self {
        let rings: Vec<Ring> =
            rings.into_iter().map(|ring| ring.into_iter().map(Into::into).collect()).collect();
        Self(rings.simplify_shape(FillRule::NonZero))
    }

    /// The union of many areas. Neighbours are joined first, which swallows most edges before they can
    /// cross those of the rest.
    pub fn cascaded<T: Send>(
        items: &mut [(Point, T)],
        area: &(impl Fn(&T) -> Self + Sync),
    ) -> Self {
        let Some(bounds) = Rect::around(items.iter().map(|it| it.0)).filter(|_| items.len() > 1)
        else {
            return items.first().map_or_else(Self::default, |it| area(&it.1));
        };
        let along = |Point { x, y }| if bounds.size().x > bounds.size().y { x } else { y };
        let half = items.len() / 2;
        items.select_nth_unstable_by(half, |a, b| along(a.0).total_cmp(&along(b.0)));
        let (first, rest) = items.split_at_mut(half);
        let (a, b) = both(|| Self::cascaded(first, area), || Self::cascaded(rest, area));
        Self(a.0.overlay(&b.0, OverlayRule::Union, FillRule::NonZero))
    }

    /// What a shape encloses within `bounds`. The rest would only cost precision.
    pub fn enclosed(shape: &Shape, bounds: Rect) -> Self {
        let shape = shape.clone().closed();
        let ring = |path: super::shape::Path| {
            let mut ring = Ring::new();
            clip_path(path.edges(|point| point), bounds, |from, _, _| ring.push(from.into()));
            ring
        };
        let rule = if shape.encloses(-1) { FillRule::NonZero } else { FillRule::Positive };
        Self(shape.paths().map(ring).collect::<Vec<_>>().simplify_shape(rule))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.overlay(&other.0, OverlayRule::Intersect, FillRule::NonZero))
    }

    pub fn without(self, other: &Self) -> Self {
        if other.is_empty() {
            return self;
        }
        Self(self.0.overlay(&other.0, OverlayRule::Difference, FillRule::NonZero))
    }

    /// Drops the polygons that are on average no wider than `width`, as rounding leaves along a shared wall.
    pub fn without_slivers(mut self, width: f64) -> Self {
        self.0.retain(|rings| {
            let origin = rings[0][0].into_point();
            let (doubled, perimeter) = edges(&rings[0]).fold((0.0, 0.0), |sums, [a, b]| {
                (sums.0 + (a - origin).cross(b - origin), sums.1 + (b - a).length())
            });
            doubled.abs() > width * perimeter
        });
        self
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.0.iter().flatten().flat_map(edges)
    }

    pub fn shapes(&self) -> Vec<Shape> {
        self.0.iter().map(|rings| Shape::polygon_with_holes(&rings[0], &rings[1..])).collect()
    }
}

fn edges(ring: &Ring) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| [a.into_point(), b.into_point()])
}
