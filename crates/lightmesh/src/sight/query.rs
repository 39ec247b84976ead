//! A scene as one query sees it: on one grid, through one filter.

use super::eye::Eye;
use super::region::Status;
use super::stance::Ground;
use crate::base::{Error, OccluderId, Point};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Effect, Exit, Filter, Registry, Scene, Stage, Standing};

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub stage: &'a Stage,
    pub occluders: &'a Registry,
    pub filter: Filter<'a>,
}

/// Where an eye has come to stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub at: GridPoint,
    pub triangle: u32,
    footing: Footing,
}

/// A whole word, since a copy of a stance made of bytes would wait for each to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
enum Footing {
    InsideTriangle,
    OffWalls,
    Mounted,
    Straddling,
}

impl Stance {
    /// Exactly at a grid point, where walls that pass through it are seen edge-on and all others
    /// count as they do from afar.
    pub fn exactly(at: GridPoint, triangle: u32) -> Self {
        Self { at, triangle, footing: Footing::OffWalls }
    }
    /// Whether it is known to be on none of its triangle's edges.
    #[inline]
    pub fn is_inside_triangle(self) -> bool {
        self.footing == Footing::InsideTriangle
    }

    /// Whether a wall may be within the contact tolerance.
    #[inline]
    pub fn may_touch(self) -> bool {
        self.footing >= Footing::Mounted
    }

    /// Whether it stands on such a wall and sees both sides, as all but mounted eyes do.
    #[inline]
    pub fn sees_both_sides(self) -> bool {
        self.footing == Footing::Straddling
    }
}

impl<'a> Query<'a> {
    /// Checks the eye, and finds a stage that holds `points`.
    #[inline(always)]
    pub fn new(scene: &'a Scene, eye: &'a Eye, points: &[Point]) -> Result<Self, Error> {
        eye.check()?;
        let filter = eye.filter();
        filter.ignored.iter().try_for_each(|&id| scene.occluder(id).map(drop))?;
        Ok(Self { stage: scene.stage_for(points)?, occluders: scene.registry(), filter })
    }

    /// The query of an eye's hull, on a stage that holds its view.
    #[inline(always)]
    pub fn for_view(scene: &'a Scene, eye: &'a Eye) -> Result<Self, Error> {
        let mut query = match eye.clip {
            None => Self::new(scene, eye, &[eye.position])?,
            Some(clip) => Self::new(scene, eye, &[eye.position, clip.min, clip.max])?,
        };
        if eye.is_sloped() {
            query.filter.heights =
                [eye.height.min(eye.aim()), eye.height.max(eye.aim()).next_down()];
        }
        Ok(query)
    }

    #[inline]
    pub fn at_height(&self, height: f64) -> Self {
        Self { filter: Filter { heights: [height; 2], ..self.filter }, ..*self }
    }

    /// Whether every standing wall blocks this query.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.stage.exceptions == 0 && self.filter.is_plain() && self.is_below_every_top()
    }

    #[inline]
    fn is_below_every_top(&self) -> bool {
        self.filter.heights[1] < self.stage.lowest
    }

    /// Places a point, or says why nothing is seen from there.
    #[inline(always)]
    pub fn stand(&self, position: Point, mount: Option<Point>) -> Result<Stance, Status> {
        let at = self.stage.layout.place(position).ok_or(Status::OutsideBounds)?;
        let triangle = self.stage.mesh.locate(at);
        let tolerance = i64::from(self.tolerance());
        let is_far = |(edge, _): (Segment, _)| edge.side(at) > edge.along().manhattan() * tolerance;
        let [a, b, c] = self.stage.mesh.exits(triangle);
        if !(is_far(a) & is_far(b) & is_far(c)) || self.is_in_a_movers_box(at) {
            return self.stand_by_walls(at, mount);
        }
        if self.is_in_standing_solid(triangle) {
            return Err(Status::InsideSolid);
        }
        Ok(Stance { at, triangle, footing: Footing::InsideTriangle })
    }

    #[inline]
    fn is_in_a_movers_box(&self, grid_point: GridPoint) -> bool {
        if self.stage.movers.is_empty() {
            return false;
        }
        let mut is_in = false;
        self.stage
            .movers
            .for_each_in(GridBox::at(grid_point).padded(self.tolerance()), |_| is_in = true);
        is_in
    }

    #[cold]
    fn stand_by_walls(&self, at: GridPoint, mount: Option<Point>) -> Result<Stance, Status> {
        let (at, may_touch) = self.foothold(at, mount, &self.stage.layout)?;
        let footing = match (may_touch, mount) {
            (false, _) => Footing::OffWalls,
            (true, Some(_)) => Footing::Mounted,
            (true, None) => Footing::Straddling,
        };
        Ok(Stance { at, triangle: self.stage.mesh.locate(at), footing })
    }

    #[inline]
    fn is_in_standing_solid(&self, triangle: u32) -> bool {
        let counts = |index| {
            self.stage
                .live(self.occluders, index)
                .is_some_and(|occluder| self.filter.is_solid(index, occluder))
        };
        self.stage.rooms.is_solid(triangle, (!self.is_plain()).then_some(counts))
    }

    /// Whether the triangle is in bounds and in no standing solid.
    pub fn is_open_ground(&self, triangle: u32) -> bool {
        let corners = self.stage.mesh.corners(triangle);
        self.stage.layout.bounds.is_none_or(|bounds| corners.iter().all(|&c| bounds.contains(c)))
            && !self.is_in_standing_solid(triangle)
    }

    /// If `grid_point` is on this standing wall, whether the space `[before, beyond]` its face is free.
    pub fn sides_touched(&self, face: Exit, grid_point: GridPoint) -> Option<[bool; 2]> {
        let mesh = &self.stage.mesh;
        let is_on_it =
            face.piece().is_some() && mesh.face(face).0.is_underfoot(grid_point, self.tolerance());
        is_on_it.then(|| [face.back(), face].map(|face| self.is_open_ground(mesh.beyond(face) / 3)))
    }

    /// What the face of a standing wall does to this query, and which occluder does it.
    #[inline(always)]
    pub fn effect_from(&self, stance: Stance, face: Exit) -> (Effect, OccluderId) {
        if stance.may_touch() { self.effect_of_touch(stance, face) } else { self.effect(face) }
    }

    /// Whether the first owner of a standing wall stops this query, whatever else covers the wall.
    #[inline(always)]
    pub fn surely_blocks(&self, owner: OccluderId) -> bool {
        let is_plain = self.stage.standing(owner.index) == Standing::Plain;
        (is_plain & self.is_below_every_top() && self.filter.heeds(owner.index))
            || owner.index >= OccluderId::BOUNDS.index
    }

    fn effect_of_touch(&self, stance: Stance, face: Exit) -> (Effect, OccluderId) {
        let (effect, owner) = self.effect(face);
        match self.sides_touched(face, stance.at) {
            None => (effect, owner),
            Some([false, true]) if self.is_lid(face, stance.at) => (Effect::Passes, owner),
            Some(sides) => {
                let owner = if effect == Effect::Passes { OccluderId::SOLID } else { owner };
                (effect.when_touched(sides, stance.sees_both_sides()), owner)
            }
        }
    }

    /// The effect on an eye that is off the wall.
    #[inline(always)]
    pub fn effect(&self, face: Exit) -> (Effect, OccluderId) {
        let owner = self.stage.mesh.face(face).1;
        match face.piece() {
            Some(piece) if !self.surely_blocks(owner) => self.effect_of_rules(piece, face.side()),
            _ => (Effect::Blocks, owner),
        }
    }

    fn effect_of_rules(&self, piece: usize, side: usize) -> (Effect, OccluderId) {
        let live = |index| self.stage.live(self.occluders, index);
        let (effect, cover) = self.filter.strongest(self.stage.pieces.labels(piece), side, live);
        (effect, cover.map_or(OccluderId::OPEN, |cover| cover.owner(self.occluders)))
    }

    /// Whether nothing solid lies right beside `grid_point` on `ray`.
    pub fn is_free_along(&self, grid_point: GridPoint, ray: NudgedRay) -> bool {
        let Stage { mesh, rooms, layout, .. } = self.stage;
        let is_well_inside =
            layout.bounds.is_none_or(|bounds| bounds.padded(-1).contains(grid_point));
        let holds_ray = |triangle, edge: Segment, _| {
            ray.crosses(edge.seen_from(grid_point)).then_some(triangle)
        };
        let mut is_open = (is_well_inside && rooms.is_empty())
            || mesh
                .around(grid_point, mesh.locate(grid_point), holds_ray)
                .is_some_and(|it| self.is_open_ground(it));
        if !is_open {
            self.for_each_lid(grid_point, &mut |_, lid| is_open |= ray.crosses(lid));
        }
        is_open && !self.is_in_moving_solid(grid_point, ray)
    }
}

impl Ground for Query<'_> {
    #[inline]
    fn tolerance(&self) -> i32 {
        self.stage.layout.tolerance
    }

    fn for_each_wall_near(&self, grid_point: GridPoint, visit: &mut dyn FnMut(Segment)) {
        let (tolerance, area) =
            (self.tolerance(), GridBox::at(grid_point).padded(self.tolerance()));
        self.stage.pieces.tree.for_each_within(tolerance, grid_point, visit);
        self.stage.movers.for_each_in(area, |run| {
            let edges = run.edges.iter().map(|&(edge, _)| edge);
            edges.filter(|edge| edge.is_near(grid_point, tolerance)).for_each(&mut *visit);
        });
    }

    fn for_each_lid(&self, grid_point: GridPoint, visit: &mut dyn FnMut(Segment)) {
        Query::for_each_lid(self, grid_point, &mut |_, lid| visit(lid));
    }

    fn is_free_toward(&self, grid_point: GridPoint, ray: GridPoint) -> bool {
        self.is_free_along(grid_point, NudgedRay::left_of(ray))
    }
}
