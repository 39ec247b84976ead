//! Faces of standing solids that rounding has bent over an eye.
//!
//! Such an eye normally steps out of the solid. One that lies exactly on a moving edge stays, for
//! the step would part it from that edge. The face is then its *lid*, and counts as passing through it.

use super::query::Query;
use crate::geometry::{Cell, CellBox, Ray, Segment};
use crate::scene::{Exit, Stage};

impl Query<'_> {
    /// Visits the lids of `cell`, seen from it.
    pub fn for_each_lid(&self, cell: Cell, visit: &mut dyn FnMut(Exit, Segment)) {
        let (Stage { mesh, pieces, movers, .. }, mut is_on_mover) = (self.stage, false);
        movers.for_each_in(CellBox::at(cell), |run| {
            is_on_mover |= run.edges.iter().any(|(edge, _)| edge.is_near(cell, 0));
        });
        if !is_on_mover {
            return;
        }
        pieces.tree.for_each_in(CellBox::at(cell).padded(1), |piece, wall| {
            if let Some((lid, side)) = wall.seen_from(cell).facing()
                && let face = Exit::face(piece, side == 1)
                && wall.is_near(cell, 1)
                && [face.back(), face].map(|face| self.is_open_ground(mesh.beyond(face) / 3))
                    == [false, true]
            {
                visit(face, lid);
            }
        });
    }

    /// Whether this face is a [lid](Self::for_each_lid) of `cell`.
    pub fn is_lid(&self, face: Exit, cell: Cell) -> bool {
        let mut is_lid = false;
        self.for_each_lid(cell, &mut |lid, _| is_lid |= lid == face);
        is_lid
    }

    /// Whether a line that leaves `from` on `ray` is in a solid only because it runs under a lid of `to`.
    pub fn runs_under_lid(&self, from: Cell, ray: Ray, to: Cell) -> bool {
        let mut is_under = false;
        self.for_each_lid(to, &mut |_, lid| {
            let leans_out = ray.leans_right == (ray.along.dot(lid.along()) > 0);
            is_under |= leans_out && lid.is_near(from - to, 1);
        });
        is_under && !self.is_in_moving_solid(from, ray)
    }
}
