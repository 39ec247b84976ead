use crate::base::{IntoPoint, OccluderId, Point, Rect};

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub(super) distance: f64,
    pub(super) normal: Option<Point>,
    pub(super) owner: OccluderId,
}

impl RayHit {
    /// A hit this far along the ray. `collider` is any number below 2^32 − 4 that tells colliders
    /// apart; the region's edges give it back as their [`OccluderId::index`].
    pub fn new(distance: f64, collider: u32) -> Self {
        let index = collider.min(OccluderId::BOUNDS.index - 1);
        Self { distance, normal: None, owner: OccluderId { index, generation: 0 } }
    }

    /// Adds the surface's normal, of any length. With normals, one more ray finds a corner exactly.
    pub fn with_normal(self, normal: impl IntoPoint) -> Self {
        let normal = normal.into_point();
        Self { normal: Some(normal / normal.length()).filter(|unit| unit.is_usable()), ..self }
    }
}

/// Geometry that answers rays, such as a physics engine's. A closure with the arguments of
/// [`cast`](Self::cast) is one.
pub trait Caster {
    /// The first thing within `range` of `from` along the unit vector `direction`.
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit>;

    /// Whether `point` is inside a collider. An eye there gets an empty region that says so.
    fn is_inside(&mut self, point: Point) -> bool {
        let _ = point;
        false
    }

    /// Visits the corners of the colliders that reach within `range` of `from`, for
    /// [`RayScan::corners`](crate::RayScan::corners). More do no harm.
    fn corners(&mut self, from: Point, range: f64, visit: &mut dyn FnMut(Point)) {
        let _ = (from, range, visit);
    }

    /// The edge of the world, if it has one. Without it, an eye needs a range.
    fn bounds(&self) -> Option<Rect> {
        None
    }
}

impl<F: FnMut(Point, Point, f64) -> Option<RayHit>> Caster for F {
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit> {
        self(from, direction, range)
    }
}
