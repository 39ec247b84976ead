//! The ends of walls that are in view from a grid point.
//!
//! A region keeps only what ends its wedges. A search for paths also needs the corners that lie in
//! line with others, and the ends of walls that are seen edge-on. So this expansion reports every
//! corner in its wedges or on their sides, and asks the view only which movers are hidden.

use super::expansion::Expansion;
use super::horizon::Horizon;
use super::overlay::Overlay;
use super::query::{Query, Stance};
use super::region::Wedge;
use super::ring;
use super::stance::Shutters;
use super::view::View;
use crate::base::OccluderId;
use crate::geometry::{GridBox, GridPoint};
use crate::scene::{Effect, Exit};

#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    /// All that are in view, perhaps with repeats and with a few that are just hidden.
    pub ends: Vec<GridPoint>,
    /// Wedges on their way: what each meets next, and its right and left rays.
    pending: Vec<(Exit, GridPoint, GridPoint)>,
    wedges: Vec<Wedge>,
    expansion: Expansion,
    overlay: Overlay,
}

impl Outlook {
    /// Finds the ends, adds the view to any horizon, and returns a box round it.
    pub fn take(
        &mut self,
        query: &Query,
        eye: GridPoint,
        horizon: Option<&mut Horizon>,
    ) -> GridBox {
        let stance = Stance::exactly(eye, query.stage.mesh.locate(eye));
        self.ends.clear();
        let seen = self.expand(query, stance, horizon);
        if query.stage.movers.is_empty() {
            return seen;
        }
        seen.within_reach(self.lay_movers(query, stance), 0)
    }

    fn expand(
        &mut self,
        query: &Query,
        Stance { at: eye, triangle, .. }: Stance,
        mut horizon: Option<&mut Horizon>,
    ) -> GridBox {
        let (Self { ends, pending, .. }, mesh) = (self, &query.stage.mesh);
        // A walker can stand on the very end of a one-way wall, and may have to go round it.
        ends.extend(mesh.corners(triangle).contains(&eye).then_some(eye));
        mesh.around::<()>(eye, triangle, |triangle, edge, exit| {
            ends.push(edge.from);
            if query.is_open_ground(triangle) {
                pending.push((exit, edge.from - eye, edge.to - eye));
            }
            None
        });
        let mut seen = GridBox::at(eye);
        while let Some((mut exit, right, mut left)) = pending.pop() {
            while exit.is_step() || query.effect(exit).0 == Effect::Passes {
                let step = mesh.steps[mesh.beyond(exit) as usize];
                let corner = step.far - eye;
                let (past_right, before_left) = (right.cross(corner), corner.cross(left));
                if (past_right | before_left) >= 0 {
                    ends.push(step.far);
                }
                if past_right > 0 && before_left > 0 {
                    pending.push((step.left, corner, left));
                    left = corner;
                }
                exit = if past_right > 0 { step.right } else { step.left };
            }
            let wall = (exit != Exit::OPEN).then(|| mesh.face(exit).0);
            seen = wall.map_or(GridBox::GRID, |wall| seen.union(wall.bounds()));
            if let Some(horizon) = &mut horizon {
                horizon.add([right, left], wall.map(|wall| wall.seen_from(eye)));
            }
        }
        seen
    }

    fn lay_movers(&mut self, query: &Query, stance: Stance) -> GridBox {
        let (Self { ends, wedges, expansion, overlay, .. }, eye) = (self, stance.at);
        let view = View { query, stance, shutters: &Shutters::default(), range: None };
        expansion.run(&view, Effect::Blocks, wedges);
        // A seal pokes through the wall that it ends on, and would hide that wall's far end.
        overlay.run_with::<false>(&view, expansion, wedges);
        let shows =
            |area: GridBox| !ring::hides_box(wedges, area.padded(2).seen_from(eye), f64::INFINITY);
        query.stage.movers.search(GridBox::GRID, eye, |bounds, key| {
            let is_shown = shows(bounds);
            if let Some(run) = key.filter(|_| is_shown).map(|key| query.stage.movers.run(key)) {
                let mut last = None;
                for end in run.edges.iter().flat_map(|(edge, _)| [edge.from, edge.to]) {
                    ends.extend((last.replace(end) != Some(end)).then_some(end));
                }
            }
            is_shown
        });
        ends.retain(|&end| shows(GridBox::at(end)));
        let stops = wedges.iter().map(|wedge| match wedge.end.owner {
            OccluderId::OPEN => GridBox::GRID,
            _ => wedge.end.wall.bounds().seen_from(-eye),
        });
        GridBox::around(stops)
    }
}
