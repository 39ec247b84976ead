//! What stands between a point and the sun.

use crate::base::{Error, OccluderId, Point, Rect, map_in_parallel};
use crate::geometry::Shape;
use crate::scene::{Body, Occluder, Rules, Scene, Side};
use crate::sun::{Sun, SunShadows};

/// An upright face between two heights.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub ends: [Point; 2],
    pub base: f64,
    pub top: f64,
    /// If set, it casts only under a sun that is on this side.
    pub sun_side: Option<Side>,
    /// Whether a solid lies on its left. A point on it is then shaded by it; one on a thin wall is not.
    pub is_solid: bool,
}

/// A solid between two heights.
pub(super) struct Block<'a> {
    pub id: OccluderId,
    pub shape: &'a Shape,
    /// With the solid on their left.
    pub edges: Vec<[Point; 2]>,
    pub area: Rect,
    pub base: f64,
    pub top: f64,
}

impl Block<'_> {
    pub fn holds(&self, point: Point) -> bool {
        let turn = |&[a, b]: &[Point; 2]| {
            let (rises, is_left) = (b.y > a.y, (b - a).cross(point - a) > 0.0);
            let crosses = (a.y > point.y) != (b.y > point.y) && rises == is_left;
            i32::from(crosses) * if rises { 1 } else { -1 }
        };
        self.area.contains(point) && self.shape.encloses(self.edges.iter().map(turn).sum())
    }

    pub fn is_on_side(&self, point: Point, tolerance: f64) -> bool {
        self.edges.iter().any(|&edge| point.squared_distance_to(edge) <= tolerance * tolerance)
    }
}

pub(super) struct Casters<'a> {
    pub faces: Vec<Face>,
    /// From the lowest base up.
    pub blocks: Vec<Block<'a>>,
}

/// The base and the top of an occluder, if it hides the sun.
fn heights(occluder: &Occluder, sun: &Sun) -> Option<[f64; 2]> {
    let Rules { base, height, open, blocks, .. } = occluder.rules;
    let top = match occluder.body() {
        _ if height.is_finite() => height,
        Body::Floor => return None,
        Body::Wall | Body::Solid => sun.default_height,
    };
    let casts =
        !open && blocks.intersects(sun.channels) && !occluder.rules.is_glass_to(sun.channels);
    (casts && top > base).then_some([base, top])
}

impl<'a> Casters<'a> {
    pub fn new(scene: &'a Scene, sun: &Sun) -> Self {
        let (mut faces, mut blocks) = (Vec::new(), Vec::new());
        for (id, occluder) in scene.occluders().filter(|(_, it)| it.body() != Body::Floor) {
            let (Some([base, top]), Some(area)) = (heights(occluder, sun), occluder.bounds())
            else {
                continue;
            };
            let is_solid = occluder.body() == Body::Solid;
            let flips = occluder.transform.flips();
            let edges: Vec<_> =
                occluder.edges().map(|[a, b]| if flips { [b, a] } else { [a, b] }).collect();
            // A ray toward the sun enters a solid by a face that looks away from it.
            let sun_side = if is_solid { Some(Side::Left) } else { occluder.rules.one_way };
            faces.extend(edges.iter().map(|&ends| Face { ends, base, top, sun_side, is_solid }));
            if is_solid {
                blocks.push(Block { id, shape: occluder.shape(), edges, area, base, top });
            }
        }
        scene.for_each_derived_wall(|ends, occluder| {
            let face =
                |[base, top]: [f64; 2]| Face { ends, base, top, sun_side: None, is_solid: false };
            faces.extend(heights(occluder, sun).map(face));
        });
        blocks.sort_by(|a, b| a.base.total_cmp(&b.base));
        Self { faces, blocks }
    }
}

impl Scene {
    /// Reports the walls and solids whose shadows would never end. Those suit a picture, but would
    /// swamp a measurement.
    ///
    /// # Errors
    /// [`Error::NoHeights`], unless the sun has a `default_height` or a `max_length`.
    pub fn check_heights(&self, sun: &Sun) -> Result<(), Error> {
        if sun.default_height.is_finite() || sun.max_length.is_finite() {
            return Ok(());
        }
        let is_endless = |it: &Occluder| heights(it, sun).is_some_and(|it| it[1].is_infinite());
        let mut endless = self.occluders().filter(|(_, it)| is_endless(it));
        let Some((first, _)) = endless.next() else { return Ok(()) };
        Err(Error::NoHeights { count: 1 + endless.count(), first: first.index() })
    }

    /// The ground that the occluders shade, their own footprints included, as polygons with holes.
    ///
    /// # Errors
    /// The sun has a bad number, or as [`Self::check_heights`].
    pub fn shadows(&self, sun: &Sun) -> Result<Vec<Shape>, Error> {
        sun.check()?;
        self.check_heights(sun)?;
        Ok(SunShadows::new(self, sun.clone())?.shapes())
    }

    /// As [`Self::shadows`], for each occluder that casts one, as if it stood alone.
    ///
    /// # Errors
    /// As [`Self::shadows`].
    pub fn shadows_by_occluder(&self, sun: &Sun) -> Result<Vec<(OccluderId, Vec<Shape>)>, Error> {
        sun.check()?;
        self.check_heights(sun)?;
        let casters = self.occluders().filter(|(_, it)| sun.is_up() && heights(it, sun).is_some());
        let alone = |(): &mut (), (id, occluder): (OccluderId, &Occluder)| {
            Ok((id, Self::new([occluder.clone()])?.shadows(sun)?))
        };
        map_in_parallel(casters.collect(), alone).into_iter().collect()
    }
}
