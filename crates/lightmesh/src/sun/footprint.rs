//! What a shape needs in order to cast a shadow, wherever it stands and whatever the sun does.

use foldhash::HashMap;
use i_triangle::float::custom::CustomTriangulatable;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::int::validation::Validation;

use super::Outlines;
use crate::geometry::is_convex;
use crate::geometry::mesh_outline;
use crate::{Body, Occluder, Point, Shape};

/// Rings with the matter on their left, and triangles that fill it. A thin wall is a ring that
/// runs there and back, and has no triangles.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprint {
    pub points: Vec<Point>,
    /// The point that follows each on its ring.
    pub next: Vec<u32>,
    /// Counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
}

impl Footprint {
    pub fn new(occluder: &Occluder, outlines: Outlines) -> Self {
        let (shape, mut footprint) = (occluder.shape(), Self::default());
        // A floor's matter is outside it, so it has no hull.
        if outlines == Outlines::Hull && occluder.body() != Body::Floor {
            footprint.fill(&shape.convex_hull());
        } else if occluder.body() == Body::Solid {
            footprint.fill(shape);
        }
        if footprint.triangles.is_empty() {
            footprint = Self::default();
            shape.rings().for_each(|ring| footprint.add_wall(ring, shape.is_closed()));
        }
        footprint
    }

    pub fn of_edge(ends: [Point; 2]) -> Self {
        let mut footprint = Self::default();
        footprint.add_ring(ends);
        footprint
    }

    fn fill(&mut self, shape: &Shape) {
        let has_holes = shape.rings().count() > 1;
        if !has_holes && is_convex(shape.points()) {
            self.add_ring(shape.points().iter().copied());
            let corners = self.points.len() as u32;
            return self.triangles.extend((2..corners).map(|corner| [0, corner - 1, corner]));
        }
        let pairs = |ring: &[Point]| ring.iter().map(|&point| point.into()).collect();
        let rings: Vec<Vec<[f64; 2]>> = shape.rings().map(pairs).collect();
        // These rules are those of `Shape::encloses`.
        let rule = if has_holes { FillRule::Positive } else { FillRule::NonZero };
        let mesh = rings.custom_triangulate(Validation::with_fill_rule(rule));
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
