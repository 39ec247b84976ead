//! Faces of standing solids that rounding has bent over an eye.
//!
//! Such an eye normally steps out of the solid. One that lies exactly on a moving edge stays, for
//! the step would part it from that edge. The face is then its *lid*, and counts as passing through it.

use super::query::Query;
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Exit, Stage};

impl Query<'_> {
    /// Visits the lids of `grid_point`, seen from it.
    pub fn for_each_lid(&self, grid_point: GridPoint, visit: &mut dyn FnMut(Exit, Segment)) {
        let (Stage { mesh, pieces, movers, .. }, mut is_on_mover) = (self.stage, false);
        movers.for_each_in(GridBox::at(grid_point), |run| {
            is_on_mover |= run.edges.iter().any(|(edge, _)| edge.is_near(grid_point, 0));
        });
        if !is_on_mover {
            return;
        }
        pieces.tree.for_each_in(GridBox::at(grid_point).padded(1), |piece, wall| {
            if let Some((lid, side)) = wall.seen_from(grid_point).facing()
                && let face = Exit::face(piece, side == 1)
                && wall.is_near(grid_point, 1)
                && [face.back(), face].map(|face| self.is_open_ground(mesh.beyond(face) / 3))
                    == [false, true]
            {
                visit(face, lid);
            }
        });
    }

    /// Whether this face is a [lid](Self::for_each_lid) of `grid_point`.
    pub fn is_lid(&self, face: Exit, grid_point: GridPoint) -> bool {
        let mut is_lid = false;
        self.for_each_lid(grid_point, &mut |lid, _| is_lid |= lid == face);
        is_lid
    }

    /// Whether a line that leaves `from` on `ray` is in a solid only because it runs under a lid of `to`.
    pub fn runs_under_lid(&self, from: GridPoint, ray: NudgedRay, to: GridPoint) -> bool {
        let mut is_under = false;
        self.for_each_lid(to, &mut |_, lid| {
            let leans_out = ray.leans_right == (ray.along.dot(lid.along()) > 0);
            is_under |= leans_out && lid.is_near(from - to, 1);
        });
        is_under && !self.is_in_moving_solid(from, ray)
    }
}
