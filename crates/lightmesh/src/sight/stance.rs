//! Settles where an eye stands when it touches walls, and which ways it can look from there.

use super::Status;
use super::eye::Cone;
use super::region::{Stop, Wedge};
use super::ring::{self, Sector};
use crate::geometry::{Cell, Segment};
use crate::scene::Layout;
use crate::{OccluderId, Point};

/// Walls and solids, as far as standing among them goes.
pub(super) trait Ground {
    /// The contact tolerance in cells.
    fn tolerance(&self) -> i32;

    /// Visits the walls within the contact tolerance of `cell`.
    fn for_each_wall_near(&self, cell: Cell, visit: &mut dyn FnMut(Segment));

    /// Visits, seen from `cell`, the walls that miss it but count as passing through it.
    fn for_each_lid(&self, _cell: Cell, _visit: &mut dyn FnMut(Segment)) {}

    /// Whether nothing solid lies right beside `cell`, a hair to the left of `ray`.
    fn is_free_toward(&self, cell: Cell, ray: Cell) -> bool;

    /// Where an eye put at `cell` comes to stand, and whether it touches a wall there.
    fn foothold(
        &self,
        cell: Cell,
        mount: Option<Point>,
        layout: &Layout,
    ) -> Result<(Cell, bool), Status> {
        let cell = match mount {
            Some(mount) => layout.clamp(self.step_off_walls(cell, mount)),
            None => self.corner_beside(cell).unwrap_or(cell),
        };
        let (cell, mut touches) = (self.free_spot(cell).ok_or(Status::InsideSolid)?, false);
        self.for_each_wall_near(cell, &mut |_| touches = true);
        Ok((cell, touches))
    }

    /// A jutting corner of a solid that only rounding parts from `cell`. An eye left beside it would
    /// lose all that lies round the corner.
    fn corner_beside(&self, cell: Cell) -> Option<Cell> {
        let juts = |corner: Cell| {
            let (mut is_wide, mut is_solid) = (false, false);
            self.for_each_ray_along_walls(corner, &mut |ray| {
                let is_free = self.is_free_toward(corner, ray);
                is_wide |= is_free && self.is_free_toward(corner, -ray);
                is_solid |= !is_free;
            });
            is_wide && is_solid
        };
        let mut found = None;
        self.for_each_wall_near(cell, &mut |wall| {
            for end in [wall.from, wall.to] {
                if found.is_none() && (1..=2).contains(&(end - cell).manhattan()) && juts(end) {
                    found = Some(end);
                }
            }
        });
        found.filter(|_| !juts(cell))
    }

    /// Visits the directions in which walls leave `cell` itself.
    fn for_each_ray_along_walls(&self, cell: Cell, visit: &mut dyn FnMut(Cell)) {
        self.for_each_wall_near(cell, &mut |wall| {
            if wall.is_near(cell, 0) {
                let rays = [wall.from - cell, wall.to - cell];
                rays.into_iter().filter(|&ray| ray != Cell::ZERO).for_each(&mut *visit);
            }
        });
        self.for_each_lid(cell, &mut |lid| [lid.from, lid.to].into_iter().for_each(&mut *visit));
    }

    /// Whether `cell` borders on free space.
    fn is_free(&self, cell: Cell) -> bool {
        let mut is_free = self.is_free_toward(cell, Cell::AXES[0]);
        if !is_free {
            self.for_each_ray_along_walls(cell, &mut |ray| {
                is_free = is_free || self.is_free_toward(cell, ray);
            });
        }
        is_free
    }

    /// `cell` or, if it is inside a solid by no more than the contact tolerance, the nearest cell
    /// that is not. After this, solids need no tolerance.
    fn free_spot(&self, cell: Cell) -> Option<Cell> {
        if self.is_free(cell) {
            return Some(cell);
        }
        let rank = |spot: Cell| ((spot - cell).dot(spot - cell), spot);
        let mut best = None;
        self.for_each_wall_near(cell, &mut |wall| {
            let ends = [wall.from, wall.to].into_iter();
            let near_ends =
                ends.filter(|&end| Segment::new(end, end).is_near(cell, self.tolerance()));
            for spot in Cell::around(wall.nearest_to(cell)).into_iter().chain(near_ends) {
                if best.is_none_or(|best| rank(spot) < rank(best)) && self.is_free(spot) {
                    best = Some(spot);
                }
            }
        });
        best
    }

    /// Moves along `direction` just far enough to be on that side of every wall that `cell` is on.
    fn step_off_walls(&self, cell: Cell, direction: Point) -> Point {
        let direction = Cell::ray(direction).to_point();
        let direction = direction / direction.length();
        let farthest = 16.0 * f64::from(self.tolerance());
        let mut distance: f64 = 0.0;
        self.for_each_wall_near(cell, &mut |wall| {
            let along = wall.along().to_point();
            let rate = along.cross(direction);
            // One cell clear of the wall, so that rounding cannot put it back.
            let needed = (along.length() * rate.signum() - wall.side(cell) as f64) / rate;
            if needed <= farthest {
                distance = distance.max(needed);
            }
        });
        cell.to_point() + direction * distance
    }
}

/// Why a sector is dark at the eye itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shutter {
    Solid,
    Cone,
}

/// The sectors in which an eye sees nothing at all.
#[derive(Clone, Debug, Default)]
pub(super) struct Shutters(Vec<Sector<Option<Shutter>>>);

impl Shutters {
    /// Shuts what is outside the cone and, if `ground` is given, what points into a solid.
    #[inline]
    pub fn set(&mut self, cone: Cone, ground: Option<(&dyn Ground, Cell)>) {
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
