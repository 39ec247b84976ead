//! Regions from the caller's own rays.

use std::ffi::c_void;

use lightmesh::{Caster, IntoPoint, Point, RayHit, RayScan, Rect};

use crate::boundary::{In, Mut};
use crate::records::LmEye;
use crate::region::LmRegion;
use crate::result::{Failure, LmResult, guard};
use crate::values::{LmPoint, LmRect};

/// What one of your rays met.
#[derive(Default)]
#[repr(C)]
pub struct LmRayHit {
    /// How far along the ray it is.
    pub distance: f64,
    /// The surface's normal, or zero. With normals, one more ray finds a corner exactly.
    pub normal: LmPoint,
    /// Any number below 2^32 - 4 that tells colliders apart.
    pub collider: u32,
}

/// Whether anything lies within `range` of `from` along the unit vector `direction`; if so, it
/// describes the first in `hit`, which starts zeroed. It must not throw or jump out.
pub type LmCast = Option<
    extern "C" fn(
        context: *mut c_void,
        from: LmPoint,
        direction: LmPoint,
        range: f64,
        hit: &mut LmRayHit,
    ) -> bool,
>;

/// Geometry that answers rays, such as a physics engine's. All but `cast` may be zero.
#[repr(C)]
pub struct LmCaster {
    pub cast: LmCast,
    /// What `cast` is given.
    pub context: *mut c_void,
    /// The corners of the colliders near the eye, for a scan that aims at them.
    pub corners: In<LmPoint>,
    pub corner_count: usize,
    /// The edge of the world. Without it, the eye needs a range.
    pub bounds: In<LmRect>,
    /// Whether the eye is inside a collider. It then gets an empty region that says so.
    pub is_inside: bool,
}

/// How rays are aimed. Start from `lm_ray_scan_plain`, `lm_ray_scan_bisected` or
/// `lm_ray_scan_corners`.
#[repr(C)]
pub struct LmRayScan {
    /// The angle between a ray at a corner and one beside it. 1e-7 suits `double`, 1e-4 `float`.
    pub hair: f64,
    /// Two hits agree if they lie on one flat surface to within this share of their distance.
    pub tolerance: f64,
    /// How many rays are spread evenly across the cone.
    pub rays: u32,
    /// How many times the gap between two rays that disagree may be halved, up to 32.
    pub depth: u32,
    /// Whether rays are also cast at the caster's corners, and beside them.
    pub aims_at_corners: bool,
}

impl From<RayScan> for LmRayScan {
    fn from(RayScan { hair, tolerance, rays, depth, aims_at_corners, .. }: RayScan) -> Self {
        Self { hair, tolerance, rays, depth, aims_at_corners }
    }
}

struct Foreign<'a>(&'a LmCaster, &'a [LmPoint]);

impl Caster for Foreign<'_> {
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit> {
        let mut hit = LmRayHit::default();
        let is_hit = self.0.cast?(self.0.context, from.into(), direction.into(), range, &mut hit);
        let bare = is_hit.then(|| RayHit::new(hit.distance, hit.collider))?;
        Some(hit.normal.direction().map_or(bare, |normal| bare.with_normal(normal)))
    }

    fn is_inside(&mut self, _: Point) -> bool {
        self.0.is_inside
    }

    fn corners(&mut self, _: Point, _: f64, visit: &mut dyn FnMut(Point)) {
        self.1.iter().for_each(|corner| visit(corner.into_point()));
    }

    fn bounds(&self) -> Option<Rect> {
        self.0.bounds.optional().map(|&bounds| bounds.into())
    }
}

/// Even rays alone, their hits joined by straight lines.
#[unsafe(no_mangle)]
pub extern "C" fn lm_ray_scan_plain(rays: u32) -> LmRayScan {
    RayScan::plain(rays).into()
}

/// Even rays, with each gap between two that disagree halved up to 8 times.
#[unsafe(no_mangle)]
pub extern "C" fn lm_ray_scan_bisected(rays: u32) -> LmRayScan {
    RayScan::bisected(rays).into()
}

/// Rays at each corner and a hair to either side, with some even and bisecting ones.
#[unsafe(no_mangle)]
pub extern "C" fn lm_ray_scan_corners() -> LmRayScan {
    RayScan::corners().into()
}

/// Replaces `region` with an approximate view, joined up from the rays that `caster` answers. Of
/// the eye, only the position, the range, the cone and the arc tolerance count.
#[unsafe(no_mangle)]
pub extern "C" fn lm_ray_scan_view(
    scan: In<LmRayScan>,
    caster: In<LmCaster>,
    eye: In<LmEye>,
    region: Mut<LmRegion>,
) -> LmResult {
    guard(|| {
        let (given, caster) = (scan.get()?, caster.get()?);
        Failure::check(caster.cast.is_some(), "the caster's cast function is NULL")?;
        let LmRegion { region, scan } = &mut *region.get()?;
        (scan.hair, scan.tolerance) = (given.hair, given.tolerance);
        (scan.rays, scan.depth) = (given.rays, given.depth);
        scan.aims_at_corners = given.aims_at_corners;
        let mut caster = Foreign(caster, caster.corners.slice(caster.corner_count)?);
        Ok(scan.view_into(&mut caster, eye.get()?.get()?, region)?)
    })
}
