//! Settles where an eye stands when it touches walls, and which ways it can look from there.

use super::eye::Cone;
use super::region::{Status, Stop, Wedge};
use super::ring;
use super::ring::Sector;
use crate::base::{OccluderId, Point};
use crate::geometry::{GridPoint, Segment};
use crate::scene::Layout;

/// Walls and solids, as far as standing among them goes.
pub(crate) trait Ground {
    /// The contact tolerance in grid units.
    fn tolerance(&self) -> i32;

    /// Visits the walls within the contact tolerance of `grid_point`.
    fn for_each_wall_near(&self, grid_point: GridPoint, visit: &mut dyn FnMut(Segment));

    /// Visits, seen from `grid_point`, the walls that miss it but count as passing through it.
    fn for_each_lid(&self, _cell: GridPoint, _visit: &mut dyn FnMut(Segment)) {}

    /// Whether nothing solid lies right beside `grid_point`, a hair to the left of `ray`.
    fn is_free_toward(&self, grid_point: GridPoint, ray: GridPoint) -> bool;

    /// Where an eye put at `grid_point` comes to stand, and whether it touches a wall there.
    fn foothold(
        &self,
        grid_point: GridPoint,
        mount: Option<Point>,
        layout: &Layout,
    ) -> Result<(GridPoint, bool), Status> {
        let grid_point = match mount {
            Some(mount) => layout.clamp(self.step_off_walls(grid_point, mount)),
            None => self.corner_beside(grid_point).unwrap_or(grid_point),
        };
        let (grid_point, mut touches) =
            (self.free_spot(grid_point).ok_or(Status::InsideSolid)?, false);
        self.for_each_wall_near(grid_point, &mut |_| touches = true);
        Ok((grid_point, touches))
    }

    /// A jutting corner of a solid that only rounding parts from `grid_point`. An eye left beside it would
    /// lose all that lies round the corner.
    fn corner_beside(&self, grid_point: GridPoint) -> Option<GridPoint> {
        let juts = |corner: GridPoint| {
            let (mut is_wide, mut is_solid) = (false, false);
            self.for_each_ray_along_walls(corner, &mut |ray| {
                let is_free = self.is_free_toward(corner, ray);
                is_wide |= is_free && self.is_free_toward(corner, -ray);
                is_solid |= !is_free;
            });
            is_wide && is_solid
        };
        let mut found = None;
        self.for_each_wall_near(grid_point, &mut |wall| {
            for end in [wall.from, wall.to] {
                if found.is_none() && (1..=2).contains(&(end - grid_point).manhattan()) && juts(end)
                {
                    found = Some(end);
                }
            }
        });
        found.filter(|_| !juts(grid_point))
    }

    /// Visits the directions in which walls leave `grid_point` itself.
    fn for_each_ray_along_walls(&self, grid_point: GridPoint, visit: &mut dyn FnMut(GridPoint)) {
        self.for_each_wall_near(grid_point, &mut |wall| {
            if wall.is_near(grid_point, 0) {
                let rays = [wall.from - grid_point, wall.to - grid_point];
                rays.into_iter().filter(|&ray| ray != GridPoint::ZERO).for_each(&mut *visit);
            }
        });
        self.for_each_lid(grid_point, &mut |lid| {
            [lid.from, lid.to].into_iter().for_each(&mut *visit)
        });
    }

    /// Whether `grid_point` borders on free space.
    fn is_free(&self, grid_point: GridPoint) -> bool {
        let mut is_free = self.is_free_toward(grid_point, GridPoint::AXES[0]);
        if !is_free {
            self.for_each_ray_along_walls(grid_point, &mut |ray| {
                is_free = is_free || self.is_free_toward(grid_point, ray);
            });
        }
        is_free
    }

    /// `grid_point` or, if it is inside a solid by no more than the contact tolerance, the nearest grid point
    /// that is not. After this, solids need no tolerance.
    fn free_spot(&self, grid_point: GridPoint) -> Option<GridPoint> {
        if self.is_free(grid_point) {
            return Some(grid_point);
        }
        let rank = |spot: GridPoint| ((spot - grid_point).dot(spot - grid_point), spot);
        let mut best = None;
        self.for_each_wall_near(grid_point, &mut |wall| {
            let ends = [wall.from, wall.to].into_iter();
            let near_ends =
                ends.filter(|&end| Segment::new(end, end).is_near(grid_point, self.tolerance()));
            for spot in GridPoint::around(wall.nearest_to(grid_point)).into_iter().chain(near_ends)
            {
                if best.is_none_or(|best| rank(spot) < rank(best)) && self.is_free(spot) {
                    best = Some(spot);
                }
            }
        });
        best
    }

    /// Moves along `direction` just far enough to be on that side of every wall that `grid_point` is on.
    fn step_off_walls(&self, grid_point: GridPoint, direction: Point) -> Point {
        let direction = GridPoint::ray(direction).to_point();
        let direction = direction / direction.length();
        let farthest = 16.0 * f64::from(self.tolerance());
        let mut distance: f64 = 0.0;
        self.for_each_wall_near(grid_point, &mut |wall| {
            let along = wall.along().to_point();
            let rate = along.cross(direction);
            // One grid unit clear of the wall, so that rounding cannot put it back.
            let needed = (along.length() * rate.signum() - wall.side(grid_point) as f64) / rate;
            if needed <= farthest {
                distance = distance.max(needed);
            }
        });
        grid_point.to_point() + direction * distance
    }
}

/// Why a sector is dark at the eye itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shutter {
    Solid,
    Cone,
}

/// The sectors in which an eye sees nothing at all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shutters(Vec<Sector<Option<Shutter>>>);

impl Shutters {
    /// Shuts what is outside the cone and, if `ground` is given, what points into a solid.
    #[inline]
    pub fn set(&mut self, cone: Cone, ground: Option<(&dyn Ground, GridPoint)>) {
        let ring = &mut self.0;
        ring.clear();
        let sector = |ray, end| Sector { ray, end };
        if let Cone::Between(right, left) = cone {
            ring.extend([sector(right, None), sector(left, Some(Shutter::Cone))]);
        }
        let Some((ground, eye)) = ground else { return };
        ground.for_each_ray_along_walls(eye, &mut |ray| {
            if ring.is_empty() {
                ring.push(sector(ray, None));
            }
            ring::cut(ring, ray);
        });
        for sector in ring.iter_mut().filter(|sector| sector.end.is_none()) {
            sector.end = (!ground.is_free_toward(eye, sector.ray)).then_some(Shutter::Solid);
        }
    }

    /// Ends every shut wedge at the eye.
    pub fn darken(&self, wedges: &mut Vec<Wedge>) {
        self.apply(wedges, |shutter| match shutter {
            Shutter::Solid => Stop::bare(OccluderId::SOLID),
            Shutter::Cone => Stop::bare(OccluderId::CONE),
        });
    }

    /// Ends every shut sector of `ring` with `dark`.
    #[inline]
    pub fn apply<T: Copy>(&self, ring: &mut Vec<Sector<T>>, dark: impl Fn(Shutter) -> T) {
        if self.0.is_empty() {
            return;
        }
        for shutter in &self.0 {
            ring::cut(ring, shutter.ray);
        }
        for sector in ring {
            if let Some(shutter) = self.0[ring::find(&self.0, sector.ray)].end {
                sector.end = dark(shutter);
            }
        }
    }
}
