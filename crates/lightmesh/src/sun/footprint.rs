//! What a shape needs in order to cast a shadow, wherever it stands and whatever the sun does.

use std::ops::Range;

use foldhash::HashMap;
use i_triangle::float::custom::CustomTriangulatable;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::int::validation::Validation;

use super::settings::Outlines;
use crate::base::{Point, Rect};
use crate::geometry::{GridPoint, Shape, is_convex, mesh_outline};
use crate::scene::{Body, Occluder};

/// Rings with the matter on their left, and triangles that fill it. A thin wall is a ring that
/// runs there and back, and has no triangles.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprint {
    pub points: Vec<Point>,
    /// The point that follows each on its ring.
    pub next: Vec<u32>,
    /// Counter-clockwise. Neighbours in the list lie near each other.
    pub triangles: Vec<[u32; 3]>,
}

/// Makes footprints. One that is slow to make is kept by its occluder's index, through any moves.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprints {
    known: HashMap<u32, (Shape, (Body, Outlines), Footprint)>,
    last: Footprint,
}

impl Footprints {
    pub fn of(&mut self, index: u32, occluder: &Occluder, outlines: Outlines) -> &Footprint {
        let (shape, kind) = (occluder.shape(), (occluder.body(), outlines));
        if !self.known.get(&index).is_some_and(|known| known.1 == kind && known.0 == *shape) {
            if !self.last.refill(shape, kind) {
                return &self.last;
            }
            self.known.insert(index, (shape.clone(), kind, self.last.clone()));
        }
        &self.known[&index].2
    }

    pub fn forget(&mut self, index: u32) {
        self.known.remove(&index);
    }

    pub fn truncate(&mut self, count: usize) {
        self.known.retain(|&index, _| (index as usize) < count);
    }
}

impl Footprint {
    /// Returns whether that was slow.
    fn refill(&mut self, shape: &Shape, (body, outlines): (Body, Outlines)) -> bool {
        self.clear();
        let is_slow = if outlines == Outlines::Hull {
            self.fill(&shape.convex_hull());
            true
        } else {
            body == Body::Solid && self.fill(shape)
        };
        if self.triangles.is_empty() {
            self.clear();
            shape.rings().for_each(|ring| self.add_wall(ring, shape.is_closed()));
        }
        is_slow
    }

    fn clear(&mut self) {
        self.points.clear();
        self.next.clear();
        self.triangles.clear();
    }

    /// The points of each ring.
    pub fn rings(&self) -> impl Iterator<Item = Range<usize>> {
        let lasts = self.next.iter().enumerate().filter(|&(point, &next)| (next as usize) < point);
        lasts.map(|(last, &first)| first as usize..last + 1)
    }

    /// The middle of the triangles.
    pub fn centroid(&self) -> Point {
        let (first, mut sum, mut total) =
            (self.points.first().copied().unwrap_or_default(), Point::ZERO, 0.0);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|i| self.points[i as usize] - first);
            let area = (b - a).cross(c - a);
            (sum, total) = (sum + (a + b + c) * area, total + 3.0 * area);
        }
        first + sum / total.max(f64::MIN_POSITIVE)
    }

    /// Returns whether that was slow.
    fn fill(&mut self, shape: &Shape) -> bool {
        let has_holes = shape.rings().count() > 1;
        if !has_holes && is_convex(shape.points()) {
            self.add_ring(shape.points().iter().copied());
            let corners = self.points.len() as u32;
            self.triangles.extend((2..corners).map(|corner| [0, corner - 1, corner]));
            return false;
        }
        let pairs = |ring: &[Point]| ring.iter().map(|&point| point.into()).collect();
        let rings: Vec<Vec<[f64; 2]>> = shape.rings().map(pairs).collect();
        // These rules are those of `Shape::encloses`.
        let rule = if has_holes { FillRule::Positive } else { FillRule::NonZero };
        let mesh = rings.custom_triangulate(Validation::with_fill_rule(rule));
        // Without slivers, few triangles come near any one place.
        let mesh = mesh.into_delaunay();
        let points: Vec<Point> = mesh.points().iter().map(|&[x, y]| Point::new(x, y)).collect();
        let indices = mesh.triangle_indices::<usize>();
        let triangles = indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|i| points[i]));
        // Rings taken from the triangles do not cross, even where the shape's own did.
        mesh_outline::rings(triangles.clone()).into_iter().for_each(|ring| self.add_ring(ring));
        let keys = self.points.iter().map(|&point| mesh_outline::key(point));
        let mut places: HashMap<_, u32> = keys.zip(0..).collect();
        for corners in triangles {
            let corners = corners.map(|point| {
                // A corner on no ring follows itself, and so has no edge.
                *places.entry(mesh_outline::key(point)).or_insert_with(|| {
                    self.points.push(point);
                    self.next.push(self.next.len() as u32);
                    self.next.len() as u32 - 1
                })
            });
            self.triangles.push(corners);
        }
        self.sort_triangles();
        true
    }

    fn sort_triangles(&mut self) {
        let Some(area) = Rect::around(&self.points) else { return };
        let scale = f64::from(GridPoint::LIMIT) / (3.0 * area.extent());
        self.triangles.sort_by_cached_key(|corners| {
            let [a, b, c] = corners.map(|corner| self.points[corner as usize] - area.center());
            GridPoint::nearest((a + b + c) * scale).z_order()
        });
    }

    fn add_wall(&mut self, path: &[Point], is_closed: bool) {
        let (there, back) = (path.iter().copied(), path.iter().rev().copied());
        if is_closed {
            self.add_ring(there);
            self.add_ring(back);
        } else {
            self.add_ring(there.chain(back));
        }
    }

    /// Leaves out repeated points, and a ring of fewer than two.
    fn add_ring(&mut self, ring: impl IntoIterator<Item = Point>) {
        let start = self.points.len();
        for point in ring {
            if self.points[start..].last() != Some(&point) {
                self.points.push(point);
            }
        }
        if self.points[start..].last() == self.points.get(start) {
            self.points.truncate(start.max(self.points.len().saturating_sub(1)));
        }
        let ring = start as u32..self.points.len() as u32;
        self.next.extend(ring.clone().skip(1).chain(ring.take(1)));
    }
}
