//! A scene as one query sees it: on one grid, through one filter.

use super::stance::Ground;
use super::{Eye, Status};
use crate::geometry::{Cell, Segment};
use crate::scene::{Effect, Exit, Filter, Registry, Role, Stage, Standing};
use crate::{Error, OccluderId, Point, Scene};

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub stage: &'a Stage,
    pub occluders: &'a Registry,
    pub filter: Filter<'a>,
}

/// Where an eye has come to stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub at: Cell,
    pub triangle: u32,
    /// Whether a wall may be within the contact tolerance.
    pub may_touch: bool,
    /// Whether it stands on such a wall and sees both sides, as all but mounted eyes do.
    pub sees_both_sides: bool,
}

impl<'a> Query<'a> {
    /// Checks the eye, and finds a stage that holds `points`.
    #[inline]
    pub fn new(scene: &'a Scene, eye: &'a Eye, points: &[Point]) -> Result<Self, Error> {
        eye.check()?;
        let filter = eye.filter();
        filter.ignored.iter().try_for_each(|&id| scene.occluder(id).map(drop))?;
        Ok(Self { stage: scene.stage_for(points)?, occluders: scene.registry(), filter })
    }

    /// Whether every standing wall blocks this query.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.stage.exceptions == 0 && self.filter.is_plain() && self.is_below_every_top()
    }

    #[inline]
    fn is_below_every_top(&self) -> bool {
        self.filter.height < self.stage.lowest
    }

    /// Places a point, or says why nothing is seen from there.
    #[inline]
    pub fn stand(&self, position: Point, mount: Option<Point>) -> Result<Stance, Status> {
        let at = self.stage.layout.place(position).ok_or(Status::OutsideBounds)?;
        let triangle = self.stage.mesh.locate(at);
        let tolerance = i64::from(self.tolerance());
        let is_far = |(edge, _): (Segment, _)| edge.side(at) > edge.along().manhattan() * tolerance;
        let [a, b, c] = self.stage.mesh.exits(triangle).map(is_far);
        if !(a & b & c) {
            return self.stand_by_walls(at, mount);
        }
        if self.is_in_standing_solid(triangle) {
            return Err(Status::InsideSolid);
        }
        Ok(Stance { at, triangle, may_touch: false, sees_both_sides: false })
    }

    #[cold]
    fn stand_by_walls(&self, at: Cell, mount: Option<Point>) -> Result<Stance, Status> {
        let at = mount.map_or(at, |mount| self.stage.layout.clamp(self.step_off_walls(at, mount)));
        let at = self.free_spot(at).ok_or(Status::InsideSolid)?;
        let mut may_touch = false;
        self.for_each_wall_near(at, &mut |_| may_touch = true);
        let triangle = self.stage.mesh.locate(at);
        Ok(Stance { at, triangle, may_touch, sees_both_sides: may_touch && mount.is_none() })
    }

    #[inline]
    fn is_in_standing_solid(&self, triangle: u32) -> bool {
        let counts = |index| {
            self.occluders.at(index).is_some_and(|occluder| self.filter.is_solid(index, occluder))
        };
        self.stage.rooms.is_solid(triangle, (!self.is_plain()).then_some(counts))
    }

    /// Whether the triangle is in bounds and in no standing solid.
    pub fn is_open_ground(&self, triangle: u32) -> bool {
        let corners = self.stage.mesh.corners(triangle);
        self.stage.layout.bounds.is_none_or(|bounds| corners.iter().all(|&c| bounds.contains(c)))
            && !self.is_in_standing_solid(triangle)
    }

    /// Whether an eye at `cell` stands on this wall, and so sees both its sides.
    pub fn is_straddled(&self, face: Exit, cell: Cell) -> bool {
        let mesh = &self.stage.mesh;
        mesh.face(face).0.is_near(cell, self.tolerance())
            && [face, face.back()].iter().all(|&face| self.is_open_ground(mesh.beyond(face) / 3))
    }

    /// What the face of a standing wall does to this query, and which occluder does it.
    #[inline]
    pub fn effect(&self, face: Exit) -> (Effect, OccluderId) {
        let owner = self.stage.mesh.face(face).1;
        let Some(piece) = face.piece() else { return (Effect::Blocks, owner) };
        let is_plain = self.stage.standing.get(owner.index()) == Some(&Standing::Plain);
        if is_plain && self.filter.heeds(owner.index) && self.is_below_every_top() {
            return (Effect::Blocks, owner);
        }
        self.effect_of_covers(piece, face.side())
    }

    fn effect_of_covers(&self, piece: usize, side: usize) -> (Effect, OccluderId) {
        let mut strongest = (Effect::Passes, OccluderId::OPEN);
        for &cover in self.stage.pieces.labels(piece) {
            let effect = match self.occluders.at(cover.occluder) {
                Some(occluder) => cover.effect(self.filter.effects(cover.occluder, occluder), side),
                None if cover.role == Role::Bounds => Effect::Blocks,
                None => Effect::Passes,
            };
            if effect > strongest.0 {
                strongest = (effect, cover.owner(self.occluders));
            }
        }
        strongest
    }
}

impl Ground for Query<'_> {
    #[inline]
    fn tolerance(&self) -> i32 {
        self.stage.layout.tolerance
    }

    fn for_each_wall_near(&self, cell: Cell, visit: &mut dyn FnMut(Segment)) {
        let tolerance = self.tolerance();
        self.stage.pieces.tree.for_each_near(Segment::new(cell, cell), tolerance, 0, |_, wall| {
            if wall.is_near(cell, tolerance) {
                visit(wall);
            }
        });
    }

    fn is_free_toward(&self, cell: Cell, ray: Cell) -> bool {
        let Stage { mesh, rooms, layout, .. } = self.stage;
        let is_well_inside = layout.bounds.is_none_or(|bounds| bounds.padded(-1).contains(cell));
        if is_well_inside && rooms.is_empty() {
            return true;
        }
        let found = mesh.around(cell, mesh.locate(cell), |triangle, edge, _| {
            let Segment { from, to } = edge.seen_from(cell);
            (from.cross(ray) >= 0 && ray.cross(to) > 0).then_some(triangle)
        });
        found.is_some_and(|triangle| self.is_open_ground(triangle))
    }
}
