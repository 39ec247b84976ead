//! The walls round an eye, hidden or not, for effects that look from more than one point.

use super::Eye;
use super::query::Query;
use crate::geometry::{CellBox, Segment};
use crate::scene::Effect;
use crate::{Error, Point, Scene};

impl Scene {
    /// Visits every wall of both layers that may come within the eye's range, with its effect on an
    /// eye on its `[left, right]`. Walls that pass both ways are left out.
    pub(crate) fn for_each_wall_in_reach(
        &self,
        eye: &Eye,
        mut visit: impl FnMut([Point; 2], [Effect; 2]),
    ) -> Result<(), Error> {
        let query = Query::new(self, eye, &[eye.position])?;
        let (stage, filter) = (query.stage, query.filter);
        let grid = stage.layout.grid;
        let at = stage.layout.clamp(grid.to_cells(eye.position));
        let range = eye.range.map_or(f64::INFINITY, |range| range * grid.scale);
        let area = CellBox::within(range, at);
        let mut visit = |wall: Segment, effects: [Effect; 2]| {
            if effects != [Effect::Passes; 2] && !wall.seen_from(at).is_beyond(range + 2.0) {
                visit([wall.from, wall.to].map(|end| grid.to_world(end.to_point())), effects);
            }
        };
        stage.pieces.tree.for_each_in(area, |piece, wall| {
            let live = |index| stage.live(query.occluders, index);
            let effect = |side| filter.strongest(stage.pieces.labels(piece), side, live).0;
            visit(wall, if query.is_plain() { [Effect::Blocks; 2] } else { [0, 1].map(effect) });
        });
        stage.movers.for_each_in(area, |run| {
            query.for_each_edge(run, area, |wall, cover| {
                let live = |index| query.occluders.at(index);
                visit(wall, [0, 1].map(|side| filter.strongest(&[cover], side, live).0));
            });
        });
        Ok(())
    }
}
