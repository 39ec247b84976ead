use super::aim::{Aims, corners_in_range};
use super::caster::Caster;
use super::join::Joiner;
use super::refine::{Sample, Sampler};
use crate::base::{BadValue, Error, Point, Rect};
use crate::geometry::Grid;
use crate::sight::{Cone, Eye, Region, Status};

/// The most even rays in a scan. A scan also stops bisecting once it has added this many.
pub const MAX_RAYS: u32 = 1 << 20;

/// Why a ray was cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RayPurpose {
    /// It is one of those spread evenly across the cone.
    Even,
    /// It is aimed at a corner: a given one, or where the surfaces of two hits would meet.
    Corner,
    /// It passes a hair to one side of a given corner.
    Beside,
    /// It halves the gap between two that disagree.
    Bisecting,
}

/// A ray that a scan cast from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it ended.
    pub end: Point,
    /// Whether it ended on a collider or the bounds, not at the range.
    pub is_hit: bool,
    /// Why it was cast.
    pub purpose: RayPurpose,
}

/// Finds an approximate [`Region`] from the rays that a [`Caster`] answers.
///
/// It cannot know of a collider that fits between two rays that agree, unless it is given the
/// corners. A scan keeps its buffers, so reusing one allocates nothing.
///
/// ```
/// use lightmesh::{Eye, Point, RayHit, RayScan};
///
/// // A wall along x = 3.
/// let mut wall = |from: Point, direction: Point, _range: f64| {
///     (direction.x > 0.0).then(|| RayHit::new((3.0 - from.x) / direction.x, 0))
/// };
/// let region = RayScan::bisected(90).view(&mut wall, Eye::at([0, 0]).range(5.0))?;
/// assert!(region.contains([2.9, 1.0]) && !region.contains([3.1, 1.0]));
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RayScan {
    /// How many rays are spread evenly across the cone, its sides included. More are cast if
    /// these would be over a quarter turn apart.
    pub rays: u32,
    /// How many times the gap between two rays that disagree may be halved, up to 32.
    pub depth: u32,
    /// Whether rays are also cast at the caster's [corners](Caster::corners), and beside them.
    pub aims_at_corners: bool,
    /// The angle between a ray at a corner and one beside it, and the least gap that is halved.
    /// The default, 1e-7 radians, suits `f64`; for a caster in `f32`, 1e-4 does.
    pub hair: f64,
    /// Two hits agree if they lie on one flat surface to within this share of their distance.
    /// The default is 1e-4.
    pub tolerance: f64,
    aims: Aims,
    samples: Vec<Sample>,
    cast: Vec<Ray>,
}

impl RayScan {
    /// Even rays alone, their hits joined by straight lines.
    pub fn plain(rays: u32) -> Self {
        let (aims, samples, cast) = Default::default();
        Self {
            rays,
            depth: 0,
            aims_at_corners: false,
            hair: 1e-7,
            tolerance: 1e-4,
            aims,
            samples,
            cast,
        }
    }

    /// Even rays, with each gap between two that disagree halved up to 8 times.
    pub fn bisected(rays: u32) -> Self {
        Self { depth: 8, ..Self::plain(rays) }
    }

    /// Rays at each corner and a hair to either side. To find where colliders cross each other or
    /// the range, it also casts 32 even rays and bisects up to 16 times.
    pub fn corners() -> Self {
        Self { aims_at_corners: true, depth: 16, ..Self::plain(32) }
    }

    /// The rays of the last scan, in the order that they were cast.
    pub fn rays_cast(&self) -> &[Ray] {
        &self.cast
    }

    /// What the eye sees. Which colliders block it is the caster's business: of the eye, only the
    /// position, the range, the cone and the arc tolerance count.
    ///
    /// # Errors
    /// A setting, the eye or a hit has a bad number, or there is neither a range nor bounds.
    pub fn view(&mut self, caster: &mut impl Caster, eye: impl Into<Eye>) -> Result<Region, Error> {
        let mut region = Region::default();
        self.view_into(caster, eye, &mut region).map(|()| region)
    }

    /// Replaces `region` with [`Self::view`].
    ///
    /// # Errors
    /// As [`Self::view`]; the region is left empty.
    pub fn view_into(
        &mut self,
        caster: &mut impl Caster,
        eye: impl Into<Eye>,
        region: &mut Region,
    ) -> Result<(), Error> {
        let eye = &eye.into();
        self.begin(eye, region)?;
        self.fill(caster, eye, region)
    }

    /// Reports the first bad setting.
    pub fn check(&self) -> Result<(), BadValue> {
        let Self { rays, depth, hair, tolerance, .. } = *self;
        BadValue::check(
            (1..=MAX_RAYS).contains(&rays),
            "the number of rays",
            rays,
            "from 1 to 2^20",
        )?;
        BadValue::check(depth <= 32, "the depth of bisection", depth, "from 0 to 32")?;
        BadValue::check((1e-8..=0.01).contains(&hair), "the hair", hair, "from 1e-8 to 0.01")?;
        BadValue::check((0.0..=1.0).contains(&tolerance), "the tolerance", tolerance, "from 0 to 1")
    }

    /// Forgets the last scan, and checks the numbers of this one.
    pub(crate) fn begin(&mut self, eye: &Eye, region: &mut Region) -> Result<(), BadValue> {
        region.reset(eye);
        region.is_approximate = true;
        self.cast.clear();
        self.check().and_then(|()| eye.check()).and_then(|()| eye.check_level())
    }

    pub(super) fn fill(
        &mut self,
        caster: &mut dyn Caster,
        eye: &Eye,
        region: &mut Region,
    ) -> Result<(), Error> {
        let (from, range) = (eye.position, reach(eye, caster.bounds())?);
        let bounds = eye.limits(caster.bounds());
        if !eye.may_see(from) || caster.bounds().is_some_and(|bounds| !bounds.contains(from)) {
            region.status = Status::OutsideBounds;
        } else if caster.is_inside(from) {
            region.status = Status::InsideSolid;
        }
        let fov = match eye.admitted() {
            _ if region.status != Status::Ok || range == 0.0 => return Ok(()),
            Cone::Shut => return Ok(()),
            Cone::Full => None,
            Cone::Between(..) => Some(eye.fov),
        };

        let mut aims = std::mem::take(&mut self.aims);
        aims.spread(self, eye.facing % std::f64::consts::TAU, fov);
        if self.aims_at_corners {
            let mut aim_at = |corner| aims.add_corner(corner - from);
            caster.corners(from, range, &mut aim_at);
            for [a, b, c, d] in bounds.map(Rect::corners).into_iter() {
                for edge in [[a, b], [b, c], [c, d], [d, a]] {
                    corners_in_range(edge, from, range, &mut aim_at);
                }
            }
            aims.sort();
        }
        let Self { depth, hair, tolerance, ref mut samples, ref mut cast, .. } = *self;
        let sampler =
            Sampler { caster, from, range, bounds, depth, hair, tolerance, samples, cast };
        let sampled = sampler.run(&aims.list, fov.is_none());
        self.aims = aims;
        sampled?;

        let area = Rect::new(from, from).padded(range);
        let grid = Grid::covering(area);
        (region.grid, region.tolerance) = (grid.centered_on(grid.snap(from)), 2);
        region.eye = region.grid.to_world(Point::ZERO);
        let joiner = Joiner::new(&mut region.wedges, grid.scale, hair);
        joiner.join(&self.samples, fov.is_some());
        region.finish(eye, area);
        Ok(())
    }
}

/// How far rays must be cast: to the range, or past the farthest corner of the bounds.
pub(super) fn reach(eye: &Eye, bounds: Option<Rect>) -> Result<f64, Error> {
    match bounds.or(eye.clip) {
        Some(bounds) if !bounds.is_usable() => Err(Error::BadBounds(bounds)),
        Some(bounds) => Ok(eye.range.unwrap_or(f64::INFINITY).min(bounds.size().length() * 1.01)),
        None => eye.range.ok_or(Error::NeedsRange),
    }
}
