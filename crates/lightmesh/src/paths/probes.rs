//! The nearest wall, and every wall along a ray.

use super::walls::Wall;
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Cover, Effect, Occluder, Scene};
use crate::sight::{Eye, Hit, Query};

impl Scene {
    /// The nearest point of any wall or of the bounds, within the eye's range, hidden or not. Walls
    /// count that would stop the eye from one side or the other. The normal points toward the eye.
    ///
    /// # Errors
    /// A bad number, or an eye that ignores a removed occluder.
    pub fn nearest_wall(&self, eye: impl Into<Eye>) -> Result<Option<Hit>, Error> {
        let eye = eye.into();
        let query = Query::new(self, &eye, &[eye.position])?;
        let (layout, mesh) = (&query.stage.layout, &query.stage.mesh);
        let (grid, from) = (layout.grid, eye.position * layout.grid.scale - layout.grid.origin);
        let (at, range) =
            (layout.clamp(from), eye.range.map_or(f64::INFINITY, |it| it * grid.scale));
        // Most corners of triangles are ends of walls, so the first box mostly holds the answer.
        let corners =
            mesh.corners(mesh.locate(at)).map(|corner| (corner.to_point() - from).length());
        let mut reach = corners.into_iter().fold(range, f64::min).max(1.0);
        loop {
            let (area, mut nearest) =
                (GridBox::within(reach, at), None::<(f64, Point, OccluderId)>);
            let mut meet = |segment, cover: Cover, effects| {
                let wall = Wall { segment, owner: cover.owner(query.occluders), is_one_way: false };
                let (gap, normal) = wall.offset(from);
                if effects != [Effect::Passes; 2]
                    && nearest.is_none_or(|it| (gap, wall.owner) < (it.0, it.2))
                {
                    nearest = Some((gap, normal, wall.owner));
                }
            };
            query
                .stage
                .pieces
                .tree
                .for_each_in(area, |piece, wall| query.for_each_cover(piece, wall, &mut meet));
            query.for_each_moving_cover(area, |_| true, &mut meet);
            if reach >= range.min(4.0 * f64::from(GridPoint::LIMIT))
                || nearest.is_some_and(|it| it.0 <= reach)
            {
                return Ok(nearest.filter(|it| it.0 <= range).map(|(gap, normal, owner)| Hit {
                    point: grid.to_world(from - normal * gap),
                    normal,
                    distance: gap / grid.scale,
                    occluder: Some(owner).filter(|&owner| owner != OccluderId::BOUNDS),
                }));
            }
            reach = nearest.map_or(4.0 * reach, |it| it.0).min(range);
        }
    }

    /// Every wall that a ray crosses within the eye's range and that would stop it, nearest first, up to
    /// the bounds. A solid is hit where the ray enters and where it leaves, and terrain counts as a
    /// wall. A ray that grazes a corner misses it, and a wall that the eye is on does not count.
    ///
    /// # Errors
    /// As [`Self::raycast`].
    pub fn raycast_all(
        &self,
        eye: impl Into<Eye>,
        direction: impl IntoPoint,
    ) -> Result<Vec<Hit>, Error> {
        let (eye, direction) = (eye.into(), direction.into_point());
        BadValue::check_direction("the direction", direction)?;
        let query = Query::new(self, &eye, &[eye.position])?;
        let Some(at) = query.stage.layout.place(eye.position) else { return Ok(Vec::new()) };
        let (along, range) = (GridPoint::ray(direction), eye.range.unwrap_or(f64::INFINITY));
        let (grid, tolerance) =
            (query.stage.layout.grid.centered_on(at), query.stage.layout.tolerance);
        let (line, mut nudges) = (Segment::new(at, at + along), [Vec::new(), Vec::new()]);
        let mut meet = |wall: Segment, cover: Cover, effects: [Effect; 2]| {
            let Some((facing, side)) = wall.seen_from(at).facing() else { return };
            for (hits, leans_right) in nudges.iter_mut().zip([false, true]) {
                let is_crossed = NudgedRay { along, leans_right }.crosses(facing);
                if is_crossed && effects[side] != Effect::Passes && !wall.is_near(at, tolerance) {
                    let (face, owner) = (facing.along(), cover.owner(query.occluders));
                    let offset = along.to_point()
                        * (facing.from.cross(facing.to) as f64 / along.cross(face) as f64);
                    hits.push(Hit {
                        point: grid.to_world(offset),
                        normal: face.to_point().left() / face.to_point().length(),
                        distance: offset.length() / grid.scale,
                        occluder: Some(owner).filter(|&owner| owner != OccluderId::BOUNDS),
                    });
                }
            }
        };
        query
            .stage
            .pieces
            .tree
            .for_each_along(at, along, |piece, wall| query.for_each_cover(piece, wall, &mut meet));
        let is_near = |bounds| line.line_nears(bounds, query.seal_reach());
        query.for_each_moving_cover(GridBox::GRID.ahead_of(at, along), is_near, &mut meet);
        let key = |hit: &Hit| (hit.distance.to_bits(), hit.occluder.is_none(), hit.occluder);
        let [left, right] = nudges.map(|mut hits| {
            hits.sort_by_key(key);
            hits.truncate(
                hits.iter().position(|hit| hit.occluder.is_none()).map_or(hits.len(), |it| it + 1),
            );
            hits.retain(|hit| hit.distance <= range);
            hits
        });
        // The nudge that gets farther before each hit is the one that `raycast` takes.
        let distances = |hits: &[Hit]| {
            Vec::from_iter(hits.iter().map(|hit| hit.distance).chain([f64::INFINITY]))
        };
        Ok(if distances(&right) > distances(&left) { right } else { left })
    }
}

/// Takes a wall, why it is there, and its effects on an eye on its `[left, right]`.
type Meet<'a> = &'a mut dyn FnMut(Segment, Cover, [Effect; 2]);

impl<'a> Query<'a> {
    fn for_each_cover(&self, piece: usize, wall: Segment, meet: Meet) {
        for &cover in self.stage.pieces.labels(piece) {
            meet(
                wall,
                cover,
                self.effects_of(cover, self.stage.live(self.occluders, cover.occluder)),
            );
        }
    }

    fn for_each_moving_cover(&self, area: GridBox, is_near: impl Fn(GridBox) -> bool, meet: Meet) {
        self.stage.movers.search(area.padded(self.seal_reach()), area.min, |bounds, key| {
            if let Some(run) = key.filter(|_| is_near(bounds)).map(|key| self.stage.movers.run(key))
            {
                self.for_each_edge(run, area, |wall, cover| {
                    if wall.from != wall.to {
                        meet(
                            wall,
                            cover,
                            self.effects_of(cover, self.occluders.at(cover.occluder)),
                        );
                    }
                });
            }
            is_near(bounds)
        });
    }

    fn effects_of(&self, cover: Cover, occluder: Option<&'a Occluder>) -> [Effect; 2] {
        [0, 1].map(|side| self.filter.strongest(&[cover], side, |_| occluder).0)
    }
}
