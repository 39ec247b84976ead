//! Walls and solids as they are, hidden or not, for effects that look from more than one point.

use smallvec::SmallVec;

use super::eye::Eye;
use super::query::Query;
use crate::base::{Error, OccluderId, Point, Rect};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Body, Channels, Cover, Effect, Occluder, Role, Scene, Stage};

impl Scene {
    /// Visits every wall of both layers that may come within the eye's range, with its effect on an
    /// eye on its `[left, right]`. Walls that pass both ways are left out.
    pub(crate) fn for_each_wall_in_reach(
        &self,
        eye: &Eye,
        mut visit: impl FnMut([Point; 2], [Effect; 2]),
    ) -> Result<(), Error> {
        let query = Query::for_view(self, eye)?;
        let (stage, filter) = (query.stage, query.filter);
        let grid = stage.layout.grid;
        let at = stage.layout.clamp(grid.to_units(eye.position));
        let range = eye.range.map_or(f64::INFINITY, |range| range * grid.scale);
        let area = GridBox::within(range, at);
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

    /// Visits the seals and the parts of outlines that may lie in `area`, whatever their rules, with the inside on their left.
    pub(crate) fn for_each_edge_in(
        &self,
        area: Rect,
        mut visit: impl FnMut([Point; 2], Role, &Occluder),
    ) {
        let eye = Eye::at(Point::ZERO);
        let query @ Query { stage, occluders, .. } =
            Query { stage: self.stage(), occluders: self.registry(), filter: eye.filter() };
        let [min, max] = [area.min, area.max]
            .map(|corner| stage.layout.clamp(stage.layout.grid.to_units(corner)));
        let mut visit = |edge: Segment, cover: Cover, occluder: Option<&Occluder>| {
            let Segment { from, to } = cover.directed(edge);
            let ends = [from, to].map(|end| stage.layout.grid.to_world(end.to_point()));
            occluder
                .filter(|_| cover.role != Role::Pressed)
                .inspect(|it| visit(ends, cover.role, it));
        };
        stage.pieces.tree.for_each_in(GridBox { min, max }, |piece, edge| {
            stage
                .pieces
                .labels(piece)
                .iter()
                .for_each(|&it| visit(edge, it, stage.live(occluders, it.occluder)));
        });
        stage.movers.for_each_in(GridBox { min, max }, |run| {
            query.for_each_edge(run, GridBox { min, max }, |edge, it| {
                visit(edge, it, occluders.at(it.occluder))
            });
        });
    }

    /// Visits the solids that hold a point, whatever their rules.
    pub(crate) fn for_each_solid_at(
        &self,
        point: Point,
        mut visit: impl FnMut(OccluderId, &Occluder),
    ) {
        let (stage, occluders) = (self.stage(), self.registry());
        let Some(at) = stage.layout.place(point).filter(|_| stage.layout.serves(&[point])) else {
            return;
        };
        if !stage.rooms.is_empty() {
            for index in stage.rooms.solids_over(stage.mesh.locate(at)) {
                stage.live(occluders, index).inspect(|it| visit(occluders.id_at(index), it));
            }
        }
        stage.movers.for_each_in(GridBox::at(at), |run| {
            let winding = || stage.movers.winding(run, at, NudgedRay::left_of(GridPoint::AXES[0]));
            let holds = |it: &&Occluder| {
                run.spans_occluder() && it.body() == Body::Solid && it.shape().encloses(winding())
            };
            occluders.at(run.id.index).filter(holds).inspect(|it| visit(run.id, it));
        });
    }

    /// Those that are no more than `extent` across, and the box round them.
    pub(crate) fn small_solids_at(
        &self,
        point: Point,
        extent: f64,
    ) -> (SmallVec<[OccluderId; 2]>, Rect) {
        let (mut found, mut all) = (SmallVec::new(), Rect::NOWHERE);
        self.for_each_solid_at(point, |id, solid| {
            let is_near = |corner: Point| (corner - point).magnitude() <= extent;
            if let Some(bounds) = solid
                .points()
                .all(is_near)
                .then(|| solid.bounds())
                .flatten()
                .filter(|it| it.extent() <= extent)
            {
                all = if found.is_empty() { bounds } else { all.union(bounds) };
                found.push(id);
            }
        });
        (found, all)
    }

    /// Tells which points lie in matter that none of this eye's rays enter: in a solid that is not
    /// lit itself, or off every floor. On the very edge of a solid it may say either.
    pub(crate) fn opaque_to<'a>(&'a self, eye: &'a Eye) -> Result<impl Fn(Point) -> bool, Error> {
        let Query { stage, occluders, filter } = Query::for_view(self, eye)?;
        let Stage { layout, mesh, rooms, movers, floors, .. } = stage;
        let is_opaque = move |index, it: &Occluder| filter.is_solid(index, it) && !it.rules.lit;
        let is_walled = |&index: &u32| {
            occluders.at(index).is_some_and(|it| filter.effects(index, it) == [Effect::Blocks; 2])
        };
        let are_floors_walled = floors.iter().all(is_walled);
        Ok(move |point| {
            let Some(grid_point) = layout.place(point) else { return false };
            let stands =
                |index| stage.live(occluders, index).is_some_and(|it| is_opaque(index, it));
            let triangle = mesh.locate(grid_point);
            let mut is_inside = match are_floors_walled {
                true => rooms.is_solid(triangle, Some(stands)),
                false => rooms.is_in(triangle, stands),
            };
            movers.for_each_in(GridBox::at(grid_point), |run| {
                let winding =
                    || movers.winding(run, grid_point, NudgedRay::left_of(GridPoint::AXES[0]));
                let holds =
                    |it: &Occluder| is_opaque(run.id.index, it) && it.shape().encloses(winding());
                is_inside = is_inside
                    || run.spans_occluder() && occluders.at(run.id.index).is_some_and(holds);
            });
            is_inside
        })
    }

    /// Visits the walls that cannot be read off an outline, each with the occluder whose rules it
    /// follows: the seals of a weld, and the outline of the floors, which has them on its left.
    pub(crate) fn for_each_derived_wall(&self, mut visit: impl FnMut([Point; 2], &Occluder)) {
        let eye = Eye::at(Point::ZERO).channels(Channels::ALL);
        let Ok(query @ Query { stage, occluders, .. }) = Query::new(self, &eye, &[]) else {
            return;
        };
        let mut visit = |wall: Segment, occluder: Option<&Occluder>| {
            let ends = [wall.from, wall.to].map(|end| stage.layout.grid.to_world(end.to_point()));
            occluder.inspect(|occluder| visit(ends, occluder));
        };
        stage.derived.iter().for_each(|&(index, wall)| visit(wall, stage.live(occluders, index)));
        if stage.layout.has_weld() {
            stage.movers.for_each_in(GridBox::GRID, |run| {
                query.for_each_seal(run, GridBox::GRID, &mut |seal, cover| {
                    visit(seal, occluders.at(cover.occluder))
                });
            });
        }
    }

    /// Whether an eye stands on a wall, a solid's edge or the bounds. Only walls that would stop it
    /// from one side or the other count. On a thin wall it sees both sides.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn is_on_wall(&self, eye: impl Into<Eye>) -> Result<bool, Error> {
        let (eye, mut is_on_wall) = (eye.into(), false);
        let stance = Query::new(self, &eye, &[eye.position])?.stand(eye.position, None);
        if stance.is_ok_and(|stance| stance.may_touch()) {
            let eye = eye.clone().range(self.contact_tolerance()).target_height(eye.height);
            self.for_each_wall_in_reach(&eye, |_, _| is_on_wall = true)?;
        }
        Ok(is_on_wall)
    }
}
