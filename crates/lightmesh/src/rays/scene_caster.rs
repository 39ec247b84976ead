//! A scene as a caster, and as a source of faces.

use super::aim::corners_in_range;
use super::caster::{Caster, RayHit};
use super::faces::Face;
use crate::base::{Error, MAX_COORDINATE, OccluderId, Point, Rect};
use crate::geometry::{GridBox, Segment};
use crate::scene::{Effect, Exit, Scene};
use crate::sight::{Eye, Query};

impl Scene {
    /// This scene's [rays](Self::raycast) as a caster, stopped by what stops `eye`.
    ///
    /// [`Self::view`] is exact and faster. This is for comparing methods, and for a caster of your
    /// own that joins a scene's walls with other colliders.
    ///
    /// # Errors
    /// The eye has a bad number, or ignores a removed occluder.
    pub fn caster<E: Into<Eye>>(&self, eye: E) -> Result<impl Caster + use<'_, E>, Error> {
        let eye = eye.into();
        Query::new(self, &eye, &[eye.position])?;
        Ok(SceneCaster { scene: self, eye })
    }
}

struct SceneCaster<'a> {
    scene: &'a Scene,
    eye: Eye,
}

impl Caster for SceneCaster<'_> {
    #[inline]
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit> {
        (self.eye.position, self.eye.range) = (from, Some(range.min(MAX_COORDINATE)));
        // A scan reports a distance that is not a number.
        let Ok(hit) = self.scene.raycast(&self.eye, direction) else {
            return Some(RayHit::new(f64::NAN, 0));
        };
        let hit = hit?;
        let owner = hit.occluder.unwrap_or(OccluderId::BOUNDS);
        Some(RayHit { distance: hit.distance, normal: Some(hit.normal), owner })
    }

    fn is_inside(&mut self, point: Point) -> bool {
        self.eye.position = point;
        self.scene.is_solid(&self.eye) == Ok(true)
    }

    fn corners(&mut self, from: Point, range: f64, visit: &mut dyn FnMut(Point)) {
        let Ok(query) = Query::new(self.scene, &self.eye, &[from]) else { return };
        let Ok(stance) = query.stand(from, self.eye.mount()) else { return };
        // Rays leave from the eye's grid point, which may be more than a hair away.
        let at = query.stage.layout.grid.to_world(stance.at.to_point());
        let is_wanted = |face: Segment| face.side(stance.at) <= 0;
        query.for_each_face(Rect::new(at, at).padded(range), is_wanted, &mut |face| {
            corners_in_range([face.from - at, face.to - at], Point::ZERO, range, &mut |offset| {
                visit(from + offset)
            });
        });
    }

    fn bounds(&self) -> Option<Rect> {
        self.scene.bounds()
    }
}

impl Query<'_> {
    /// Visits the wanted faces near `area` that stop this query.
    pub(super) fn for_each_face(
        &self,
        area: Rect,
        is_wanted: impl Fn(Segment) -> bool,
        visit: &mut dyn FnMut(Face),
    ) {
        let (layout, mesh) = (&self.stage.layout, &self.stage.mesh);
        let [min, max] =
            [area.min, area.max].map(|corner| layout.clamp(layout.grid.to_units(corner)));
        let area = GridBox { min, max };
        let mut emit = |wall: Segment, (effect, owner), is_solid| {
            if effect != Effect::Passes {
                let [from, to] =
                    [wall.from, wall.to].map(|end| layout.grid.to_world(end.to_point()));
                visit(Face { from, to, owner, effect, is_solid });
            }
        };
        let is_open_beyond = |face| self.is_open_ground(mesh.beyond(face) / 3);
        // Sight enters a lit solid, so only the others hide what is inside them.
        let is_opaque = |index| {
            let occluder = self.stage.live(self.occluders, index);
            occluder.is_some_and(|it| self.filter.is_solid(index, it) && !it.rules.lit)
        };
        let is_hidden = |face: Exit| {
            let inside = mesh.beyond(face.back()) / 3;
            !self.is_open_ground(inside)
                && (self.is_plain() || self.stage.rooms.is_in(inside, is_opaque))
        };
        self.stage.pieces.tree.for_each_in(area, |piece, wall| {
            for (wall, face) in
                [(wall, Exit::face(piece, true)), (wall.reversed(), Exit::face(piece, false))]
            {
                if is_wanted(wall) && !is_hidden(face) {
                    emit(wall, self.effect(face), !is_open_beyond(face));
                }
            }
        });
        self.stage.movers.for_each_in(area, |run| {
            let Some(occluder) = self.occluders.at(run.id.index) else { return };
            let (effects, is_solid) = (
                self.filter.effects(run.id.index, occluder),
                self.filter.is_solid(run.id.index, occluder),
            );
            self.for_each_edge(run, area, |wall, cover| {
                for (wall, side) in [(wall, 1), (wall.reversed(), 0)] {
                    let is_outward = cover.is_forward == (side == 1);
                    if is_wanted(wall) {
                        emit(wall, (cover.effect(effects, side), run.id), is_solid && is_outward);
                    }
                }
            });
        });
    }
}
