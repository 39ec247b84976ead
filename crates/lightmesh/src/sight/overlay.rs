//! Lays the moving layer over the view of the standing walls.
//!
//! Movers come from the eye outward, in batches, so that what the near ones hide is never opened.

use super::expansion::Expansion;
use super::region::Wedge;
use super::ring;
use super::splice::{Patch, splice};
use super::view::View;
use crate::geometry::CellBox;
use crate::scene::{Effect, Mover, Role};

/// The fewest edges worth a turn of the ring.
const BATCH: usize = 24;

/// Scratch space, kept between queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Overlay {
    blocking: Vec<Patch>,
    terrain: Vec<Patch>,
    /// The view that ends at the first terrain wall. Whatever it hides is a second crossing.
    up_to_terrain: Vec<Wedge>,
}

impl Overlay {
    pub fn run(&mut self, view: &View, expansion: &mut Expansion, wedges: &mut Vec<Wedge>) {
        let (eye, margin) = (view.stance.at, view.query.seal_reach());
        let range = view.range.unwrap_or(f64::INFINITY);
        self.up_to_terrain.clear();
        let area = CellBox::within(range + f64::from(margin), eye);
        view.query.stage.movers.search(area, eye, |bounds, mover| {
            let is_wanted = !ring::hides(wedges, bounds.padded(margin).seen_from(eye), range);
            if let Some(mover) = mover.filter(|_| is_wanted) {
                self.gather(view, mover, bounds, wedges);
                if self.blocking.len() + self.terrain.len() > BATCH.max(wedges.len() / 4) {
                    self.flush(view, expansion, wedges);
                }
            }
            is_wanted
        });
        self.flush(view, expansion, wedges);
    }

    #[inline]
    fn gather(&mut self, view: &View, mover: &Mover, bounds: CellBox, wedges: &[Wedge]) {
        let View { query, stance, range, .. } = *view;
        let Some(occluder) = query.occluders.at(mover.id.index) else { return };
        let hides_its_back = mover.is_convex
            && !occluder.rules.lit
            && query.filter.is_solid(mover.id.index, occluder);
        let whole = bounds.padded(query.seal_reach());
        let is_wanted = |area: CellBox| {
            area == whole
                || !ring::hides(wedges, area.seen_from(stance.at), range.unwrap_or(f64::INFINITY))
        };
        query.for_each_edge(mover, is_wanted, |edge, cover| {
            let Some((wall, side)) = edge.seen_from(stance.at).facing() else { return };
            let is_back = cover.role == Role::Outline && (side == 0) == cover.is_forward;
            if (hides_its_back && is_back) || range.is_some_and(|range| wall.is_beyond(range)) {
                return;
            }
            match query.moving_effect(stance, mover, wall, side, cover) {
                Some((Effect::Terrain, stop)) => self.terrain.push(Patch::whole(stop)),
                Some((_, stop)) => self.blocking.push(Patch::whole(stop)),
                None => {}
            }
        });
    }

    fn flush(&mut self, view: &View, expansion: &mut Expansion, wedges: &mut Vec<Wedge>) {
        if !self.terrain.is_empty() && self.up_to_terrain.is_empty() {
            expansion.run(view, Effect::Terrain, &mut self.up_to_terrain);
        }
        splice(&mut self.up_to_terrain, &mut self.terrain, Some(&mut self.blocking));
        splice(wedges, &mut self.blocking, None);
    }
}
