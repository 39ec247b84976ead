//! Lays the moving layer over the view of the standing walls.
//!
//! Movers come from the eye outward, in batches, so that what the near ones hide is never opened.

use super::expansion::Expansion;
use super::query::Stance;
use super::region::Wedge;
use super::ring;
use super::splice::{WallPart, flatten, splice};
use super::view::View;
use crate::geometry::{GridBox, Segment};
use crate::scene::{Cover, Effect, Run};

/// The fewest edges worth a turn of the ring.
const BATCH: usize = 24;

/// ViewScratch space, kept between queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Overlay {
    /// The keys of the runs that were not hidden when they were met.
    met: Vec<u32>,
    pub blocking: Vec<WallPart>,
    terrain: Vec<WallPart>,
    /// The view that ends at the first terrain wall. Whatever it hides is a second crossing.
    up_to_terrain: Vec<Wedge>,
    spare: Vec<Wedge>,
}

impl Overlay {
    pub fn run(&mut self, view: &View, expansion: &mut Expansion, wedges: &mut Vec<Wedge>) {
        self.run_with::<true>(view, expansion, wedges);
    }

    /// Without `SEALS`, gaps within the contact tolerance or the weld stay open.
    #[inline]
    pub fn run_with<const SEALS: bool>(
        &mut self,
        view: &View,
        expansion: &mut Expansion,
        wedges: &mut Vec<Wedge>,
    ) {
        let View { query, stance: Stance { at: eye, .. }, .. } = *view;
        let (movers, margin) = (&query.stage.movers, query.seal_reach());
        let range = view.range.unwrap_or(f64::INFINITY);
        self.up_to_terrain.clear();
        let reach = GridBox::within(range + f64::from(margin), eye);
        movers.search(reach, eye, |bounds, key| {
            let is_wanted = !ring::hides_box(wedges, bounds.padded(margin).seen_from(eye), range);
            if let Some(key) = key.filter(|_| is_wanted) {
                self.met.push(key);
                self.gather(view, movers.run(key));
                if self.blocking.len() + self.terrain.len() > BATCH.max(wedges.len() / 4) {
                    self.flush(view, expansion, wedges);
                }
            }
            is_wanted
        });
        self.flush(view, expansion, wedges);

        // Seals take a search each, so they wait until it is known which runs are in view.
        while let Some(key) = self.met.pop() {
            let run = movers.run(key);
            let is_hidden = |&(edge, _): &(Segment, Cover)| {
                ring::hides_edge(wedges, edge.seen_from(eye), margin, range)
            };
            if SEALS && !run.edges.iter().all(is_hidden) {
                query
                    .for_each_seal(run, reach, &mut |seal, cover| self.add(view, run, seal, cover));
            }
        }
        self.flush(view, expansion, wedges);
    }

    #[inline]
    fn gather(&mut self, view: &View, run: &Run) {
        let Some(occluder) = view.query.occluders.at(run.id.index) else { return };
        let hides_its_back = run.is_convex
            && !occluder.rules.lit
            && view.query.filter.is_solid(run.id.index, occluder);
        for &(edge, cover) in &run.edges {
            let is_back = (edge.side(view.stance.at) > 0) == cover.is_forward;
            if !(hides_its_back && is_back) {
                self.add(view, run, edge, cover);
            }
        }
    }

    #[inline]
    fn add(&mut self, view: &View, run: &Run, edge: Segment, cover: Cover) {
        let Some((wall, side)) = edge.seen_from(view.stance.at).facing() else { return };
        if view.range.is_some_and(|range| wall.is_beyond(range)) {
            return;
        }
        match view.query.moving_effect(view.stance, run, wall, side, cover) {
            Some((Effect::Terrain, stop)) => self.terrain.push(WallPart::whole(stop)),
            Some((_, stop)) => self.blocking.push(WallPart::whole(stop)),
            None => {}
        }
    }

    fn flush(&mut self, view: &View, expansion: &mut Expansion, wedges: &mut Vec<Wedge>) {
        if !self.terrain.is_empty() && self.up_to_terrain.is_empty() {
            expansion.run(view, Effect::Terrain, &mut self.up_to_terrain);
        }
        splice(&mut self.up_to_terrain, &mut self.terrain, Some(&mut self.blocking));
        flatten(&mut self.blocking, &mut self.spare);
        splice(wedges, &mut self.blocking, None);
    }
}
