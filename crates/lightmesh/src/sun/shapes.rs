//! Shadows as polygons, for maps.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::FloatOverlay;
use smallvec::SmallVec;

use super::axes::Axes;
use super::meshes::SunMesh;
use super::shadows::SunShadows;
use crate::base::{DisjointSets, IntoPoint, Point, Rect, map_in_parallel};
use crate::geometry::{BoxIndex, Shape, is_convex};

type Ring = Vec<[f64; 2]>;

/// Boxes that each touch more than this many others are not worth parting.
const MOST_NEIGHBOURS: usize = 32;

impl SunShadows {
    /// The ground that the occluders shade, as polygons with holes that do not overlap. Soft
    /// fringes and the shadows of sprites are left out, and shadows that fade count in full.
    ///
    /// ```
    /// use lightmesh::{Occluder, Scene, Shape, Sun, SunShadows};
    ///
    /// let hut = |x| Occluder::solid(Shape::rectangle([x, 0], [x + 4, 4])).height(3.0);
    /// let scene = Scene::new([hut(0), hut(6), hut(20)])?;
    /// assert_eq!(SunShadows::new(&scene, Sun::new(0.0, 45_f64.to_radians()))?.shapes().len(), 2);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    pub fn shapes(&self) -> Vec<Shape> {
        let meshes = self.meshes();
        let SunMesh { vertices, indices, .. } = &meshes.outlines;
        let is_solid = |it: &&[u32; 3]| it.iter().all(|&at| vertices[at as usize].edge == 0.0);
        let solid = indices.as_chunks().0.iter().filter(is_solid);
        let position = |at: usize| vertices[at].position.map(f64::from);
        let rings = rings_round(solid, vertices.len(), position);
        let placed = |ring: &Ring| -> Vec<_> {
            ring.iter().map(|point| point.into_point() + meshes.origin).collect()
        };
        let polygon = |rings: &Vec<Ring>| {
            Shape::polygon_with_holes(placed(&rings[0]), rings[1..].iter().map(placed))
        };
        let unite = |overlay: &mut Option<FloatOverlay<[f64; 2]>>, rings: Vec<Ring>| {
            if let [ring] = &rings[..]
                && is_convex(&placed(ring))
            {
                return vec![polygon(&rings)];
            }
            let overlay = overlay.get_or_insert_with(|| FloatOverlay::new(0));
            overlay.reinit_with_subj(&rings);
            overlay.overlay(OverlayRule::Subject, FillRule::NonZero).iter().map(polygon).collect()
        };
        let along = Point::from_angle(self.sun().map_or(0.0, |sun| sun.shadow_direction));
        let clusters = clusters(rings, Axes([along, along.left()]));
        map_in_parallel(clusters, unite).into_iter().flatten().collect()
    }
}

/// Parts the rings wherever their boxes on these axes do not touch. Many small unions cost less than one large one.
fn clusters(rings: Vec<Ring>, axes: Axes) -> Vec<Vec<Ring>> {
    let (mut boxes, mut sets) = (BoxIndex::default(), DisjointSets::new(rings.len()));
    let mut pairs = 0;
    for (index, ring) in rings.iter().enumerate() {
        let corners = ring.iter().map(|point| axes.measure(point.into_point()));
        let Some(bounds) = Rect::around(corners) else { continue };
        boxes.set(index as u32, Some(bounds));
        boxes.for_each_in(bounds, |other| {
            sets.unite(index, other as usize);
            pairs += 1;
        });
        if pairs > MOST_NEIGHBOURS * rings.len() {
            return vec![rings];
        }
    }
    let mut clusters = vec![Vec::new(); rings.len()];
    for (index, ring) in rings.into_iter().enumerate() {
        clusters[sets.find(index)].push(ring);
    }
    clusters.retain(|it| !it.is_empty());
    clusters
}

/// Rings that wind round the same ground as the triangles, without the edges that two of them share.
fn rings_round<'a>(
    triangles: impl Iterator<Item = &'a [u32; 3]>,
    vertices: usize,
    position: impl Fn(usize) -> [f64; 2],
) -> Vec<Ring> {
    let mut leaving = vec![SmallVec::<[u32; 4]>::new(); vertices];
    for [from, to] in triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
        match leaving[to as usize].iter().rposition(|&it| it == from) {
            Some(shared) => _ = leaving[to as usize].swap_remove(shared),
            None => leaving[from as usize].push(to),
        }
    }
    // As many edges leave each vertex as reach it, so every walk ends where it began.
    let walk = |mut at: usize| {
        let corners = std::iter::from_fn(|| {
            at = leaving[at].pop()? as usize;
            Some(position(at))
        });
        Some(corners.collect::<Vec<_>>()).filter(|ring| !ring.is_empty())
    };
    (0..vertices).filter_map(walk).collect()
}
