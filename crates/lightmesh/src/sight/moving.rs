//! The moving layer as a query sees it: which edges stop it, and where they seal.

use smallvec::SmallVec;

use super::query::{Query, Stance};
use super::region::Stop;
use super::stance::Ground;
use crate::geometry::{GridBox, GridPoint, Label, NudgedRay, Segment};
use crate::scene::{Cover, Effect, Role, Run};

impl Query<'_> {
    /// How far a mover's seals may reach beyond its box.
    #[inline]
    pub fn seal_reach(&self) -> i32 {
        self.stage.layout.widest_seal + 2
    }

    /// Whether the point just beside `grid_point` on `ray` is inside a moving solid.
    pub fn is_in_moving_solid(&self, grid_point: GridPoint, ray: NudgedRay) -> bool {
        let mut is_inside = false;
        self.stage.movers.for_each_in(GridBox::at(grid_point), |run| {
            is_inside = is_inside || (run.spans_occluder() && self.is_in(run, grid_point, ray));
        });
        is_inside
    }

    /// Visits a run's edges, and those of its seals that may lie in `reach`.
    #[inline]
    pub fn for_each_edge(&self, run: &Run, reach: GridBox, mut visit: impl FnMut(Segment, Cover)) {
        run.edges.iter().for_each(|&(edge, cover)| visit(edge, cover));
        self.for_each_seal(run, reach, &mut visit);
    }

    /// What a facing edge of the moving layer does to this query.
    #[inline]
    pub fn moving_effect(
        &self,
        stance: Stance,
        run: &Run,
        wall: Segment,
        side: usize,
        cover: Cover,
    ) -> Option<(Effect, Stop)> {
        let occluder = self.occluders.at(cover.occluder)?;
        let mut effect = cover.effect(self.filter.effects(cover.occluder, occluder), side);
        if stance.may_touch() && wall.is_underfoot(GridPoint::ZERO, self.tolerance()) {
            effect = effect.when_touched(
                self.moving_sides(run, wall, stance.at, GridPoint::ZERO),
                stance.sees_both_sides(),
            );
        }
        (effect != Effect::Passes)
            .then(|| (effect, Stop { wall, owner: cover.owner(self.occluders) }))
    }

    /// Whether the space `[before, beyond]` a wall that faces `eye` is outside the run's occluder,
    /// where the wall passes `point`. Both the wall and the point are seen from the eye.
    pub fn moving_sides(
        &self,
        run: &Run,
        wall: Segment,
        eye: GridPoint,
        point: GridPoint,
    ) -> [bool; 2] {
        let (along, foot) = (wall.along(), wall.nearest_to(point));
        [(NudgedRay::left_of(along), 1), (NudgedRay::right_of(along), -1)].map(|(ray, side)| {
            // A grid point beside the wall may miss a sharp corner, and the wall's end misses what
            // changes where the outline crosses itself.
            let beside = GridPoint::around(foot)
                .into_iter()
                .find(|&grid_point| wall.side(grid_point) * side > 0);
            beside
                .into_iter()
                .chain([wall.from])
                .all(|grid_point| !self.is_in(run, eye + grid_point, ray))
        })
    }

    fn is_in(&self, run: &Run, grid_point: GridPoint, ray: NudgedRay) -> bool {
        self.occluders.at(run.id.index).is_some_and(|occluder| {
            self.filter.is_solid(run.id.index, occluder)
                && occluder.shape().encloses(self.stage.movers.winding(run, grid_point, ray))
        })
    }

    /// Visits the short segments that close the gaps between a run of edges and the walls that
    /// come within the widest seal of it, as far as they may lie in `reach`. Finding them here,
    /// not at each move, costs nothing for the movers that nobody looks at.
    pub fn for_each_seal(&self, run: &Run, reach: GridBox, visit: &mut impl FnMut(Segment, Cover)) {
        let outline = || run.edges.iter().filter(|(_, cover)| cover.role == Role::Outline);
        let (pieces, tolerance) = (&self.stage.pieces, self.stage.layout.widest_seal);
        let area = run.bounds.padded(tolerance).within_reach(reach, self.seal_reach());
        pieces.tree.for_each_near_any(
            outline().map(|edge| edge.0),
            tolerance,
            area,
            |piece, wall| {
                let is_live = |cover: &&Cover| {
                    cover.role == Role::Bounds
                        || self.stage.live(self.occluders, cover.occluder).is_some()
                };
                let covers = pieces.labels(piece).iter().filter(is_live);
                if covers.clone().next().is_none() {
                    return;
                }
                let padded = wall.bounds().padded(tolerance);
                for &(edge, cover) in outline().filter(|(edge, _)| edge.bounds().overlaps(padded)) {
                    for end in [edge.from, edge.to] {
                        seal(end, wall, tolerance).inspect(|&seal| visit(seal, cover.seal()));
                    }
                    for seal in [wall.from, wall.to]
                        .into_iter()
                        .filter_map(|end| seal(end, edge, tolerance))
                    {
                        covers.clone().for_each(|cover| visit(seal, cover.seal()));
                    }
                }
            },
        );
        // Where another mover ends by this one, that one is as much in view, and seals its own end.
        let mut ends = SmallVec::<[(GridPoint, Cover); 16]>::new();
        for (end, cover) in
            outline().flat_map(|&(edge, cover)| [(edge.from, cover), (edge.to, cover)])
        {
            if area.contains(end) && ends.last().is_none_or(|last| last.0 != end) {
                ends.push((end, cover));
            }
        }
        // One search serves all the ends of a short run.
        for ends in ends.chunks(if area.is_long() { 1 } else { 16 }) {
            self.seal_to_movers(run, ends, visit);
        }
    }

    fn seal_to_movers(
        &self,
        run: &Run,
        ends: &[(GridPoint, Cover)],
        visit: &mut impl FnMut(Segment, Cover),
    ) {
        let (movers, tolerance) = (&self.stage.movers, self.stage.layout.widest_seal);
        let area = GridBox::around(ends.iter().map(|end| GridBox::at(end.0)));
        movers.search(area.padded(tolerance), area.min, |bounds, key| {
            let bounds = bounds.padded(tolerance);
            let mut near = ends.iter().filter(|end| bounds.contains(end.0));
            let Some(other) = key.map(|key| movers.run(key)) else {
                return bounds.width() >= area.width() || near.next().is_some();
            };
            // A convex ring has no gap of its own to close.
            for &(end, cover) in near.filter(|_| !(other.is_convex && other.id == run.id)) {
                for &(wall, _) in other.edges.iter().filter(|(_, it)| it.role == Role::Outline) {
                    seal(end, wall, tolerance).inspect(|&seal| visit(seal, cover.seal()));
                }
            }
            true
        });
    }
}

/// The segment from `end` to `wall`, if it stops just short of it.
#[inline]
fn seal(end: GridPoint, wall: Segment, tolerance: i32) -> Option<Segment> {
    if !wall.is_near(end, tolerance) || wall.is_near(end, 0) {
        return None;
    }
    // The wall is not bent to meet the seal, so the seal must end on it or just beyond.
    let foot = wall.nearest_to(end);
    let tip = [wall.from, wall.to].into_iter().find(|tip| (tip.to_point() - foot).length() < 3.0);
    let depth = |grid_point: &GridPoint| wall.side(*grid_point) * -wall.side(end).signum();
    let beyond = GridPoint::around(foot)
        .into_iter()
        .filter(|grid_point| depth(grid_point) >= 0)
        .min_by_key(depth);
    Some(Segment::new(end, tip.or(beyond).unwrap_or(end)))
}
