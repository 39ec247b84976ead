//! Follows one line of sight through both layers, to the wall that stops it.

use std::hint::select_unpredictable as select;

use super::query::{Query, Stance};
use super::region::Stop;
use super::stance::Ground;
use crate::geometry::{Cell, CellBox, Ray, Segment};
use crate::scene::{Cover, Effect, Exit};

/// What kind of line is followed: where it ends, and what walls do to it. Walls are seen from the
/// eye.
pub(super) trait Course {
    /// Whether the line ends before it is through an edge that it would cross.
    fn ends_before(&self, edge: Segment) -> bool;

    /// How many times the ray's length the line runs, at most.
    fn length(&self) -> f64;

    /// The query as it applies where the line crosses `wall`.
    #[inline]
    fn query_at<'a>(&self, query: &Query<'a>, _wall: Segment) -> Query<'a> {
        *query
    }

    /// The far end, if it stands on thin walls and so is seen from both their sides.
    #[inline]
    fn straddling_end(&self) -> Option<Cell> {
        None
    }

    /// Whether the line, let through by the walls of this occluder, runs into its top or bottom.
    #[inline]
    fn pierces(&self, _query: &Query, _ray: Ray, _occluder: u32) -> bool {
        false
    }
}

/// One line, nudged one way.
pub(super) struct Trace {
    ray: Ray,
    /// The nearest wall that stops it.
    pub stop: Option<Stop>,
    first_terrain: Option<Stop>,
    /// Whether it passed exactly by a corner, so that the other nudge might fare differently.
    pub has_grazed: bool,
}

impl Trace {
    #[inline]
    pub fn run(query: &Query, stance: Stance, ray: Ray, course: &impl Course) -> Self {
        let mut trace = Self { ray, stop: None, first_terrain: None, has_grazed: false };
        trace.walk(query, stance, course);
        if !query.stage.movers.is_empty() {
            trace.meet_movers(query, stance, course);
        }
        trace
    }

    #[inline]
    fn walk(&mut self, query: &Query, stance: Stance, course: &impl Course) {
        let (mesh, eye, ray) = (&query.stage.mesh, stance.at, self.ray);
        let (mut edge, mut exit) = first_edge(query, stance, ray);
        let mut has_grazed = (ray.along.cross(edge.from) == 0) | (ray.along.cross(edge.to) == 0);
        while !course.ends_before(edge) {
            if !exit.is_step() {
                if exit == Exit::OPEN || self.meet_standing(query, stance, exit, edge, course) {
                    break;
                }
                exit = Exit(mesh.beyond(exit));
            }
            let step = mesh.steps[exit.0 as usize];
            let corner = step.far - eye;
            let goes_right = ray.has_on_left(corner);
            has_grazed |= ray.along.cross(corner) == 0;
            exit = select(goes_right, step.right, step.left);
            edge.from = select(goes_right, edge.from, corner);
            edge.to = select(goes_right, corner, edge.to);
        }
        self.has_grazed = has_grazed;
    }

    /// Returns whether the line has been stopped.
    #[inline]
    fn meet_standing(
        &mut self,
        query: &Query,
        stance: Stance,
        face: Exit,
        wall: Segment,
        course: &impl Course,
    ) -> bool {
        let (effect, owner) = course.query_at(query, wall).effect_from(stance, face);
        let straddles = |end: Cell| query.sides_touched(face, stance.at + end) == Some([true; 2]);
        if effect == Effect::Passes {
            let covers = face.piece().map_or(&[][..], |piece| query.stage.pieces.labels(piece));
            let is_live =
                |cover: &&Cover| query.stage.live(query.occluders, cover.occluder).is_some();
            if covers.iter().filter(is_live).any(|it| course.pierces(query, self.ray, it.occluder))
            {
                self.stop = Some(Stop { wall, owner });
            }
        } else if !course.straddling_end().is_some_and(straddles) {
            self.meet(effect, Stop { wall, owner });
        }
        self.stop.is_some()
    }

    fn meet_movers(&mut self, query: &Query, stance: Stance, course: &impl Course) {
        let (eye, ray, margin) = (stance.at, self.ray, query.seal_reach());
        let line = Segment::new(eye, eye + ray.along);
        let along = ray.along.to_point();
        let reach = |trace: &Self| {
            let depth = |stop: Stop| {
                stop.wall.from.cross(stop.wall.to) as f64
                    / ray.along.cross(stop.wall.along()) as f64
            };
            along
                * trace
                    .stop
                    .map_or(course.length(), depth)
                    .min(f64::from(1 << 30) / along.magnitude())
        };
        let area =
            |trace: &Self| Segment::new(eye, eye + Cell::nearest(reach(trace))).bounds().padded(1);
        let mut ahead = area(self);
        query.stage.movers.search(ahead.padded(margin), eye, |bounds, mover| {
            let is_wanted = |area: CellBox| area.overlaps(ahead) && line.line_nears(area, 0);
            if !is_wanted(bounds.padded(margin)) {
                return false;
            }
            let Some(mover) = mover else { return true };
            query.for_each_edge(mover, is_wanted, |edge, cover| {
                let Some((wall, side)) = edge.seen_from(eye).facing() else { return };
                self.has_grazed |= ray.along.cross(wall.from) == 0 || ray.along.cross(wall.to) == 0;
                if !ray.crosses(wall) || course.ends_before(wall) {
                    return;
                }
                let straddles = |end| {
                    wall.is_near(end, query.tolerance())
                        && query.moving_sides(mover, wall, eye) == [true; 2]
                };
                match course.query_at(query, wall).moving_effect(stance, mover, wall, side, cover) {
                    Some(_) if course.straddling_end().is_some_and(straddles) => {}
                    Some((effect, stop)) => self.meet(effect, stop),
                    None if course.pierces(query, ray, cover.occluder) => {
                        self.meet(Effect::Blocks, Stop { wall, owner: mover.id });
                    }
                    None => {}
                }
            });
            ahead = area(self);
            true
        });
    }

    /// Takes in a wall that the line crosses. Walls may come in any order.
    #[inline]
    fn meet(&mut self, effect: Effect, mut stop: Stop) {
        let ray = self.ray;
        let is_nearer = |a: Stop, b: Stop| {
            ray.compare_depths(a.wall, b.wall).then(a.owner.cmp(&b.owner)).is_lt()
        };
        if effect == Effect::Terrain {
            let first = self.first_terrain.get_or_insert(stop);
            if first.wall.runs_along(stop.wall) {
                return;
            } else if is_nearer(stop, *first) {
                std::mem::swap(first, &mut stop);
            }
        }
        if self.stop.is_none_or(|old| is_nearer(stop, old)) {
            self.stop = Some(stop);
        }
    }
}

/// The first edge of the triangulation that the ray crosses, and what lies beyond it.
#[inline(always)]
fn first_edge(query: &Query, stance: Stance, ray: Ray) -> (Segment, Exit) {
    let (mesh, eye) = (&query.stage.mesh, stance.at);
    if stance.is_inside_triangle {
        let exits = mesh.exits(stance.triangle);
        let crosses = |k: usize| ray.crosses(exits[k].0.seen_from(eye));
        let (edge, exit) = exits[usize::from(crosses(1)) + 2 * usize::from(crosses(2))];
        return (edge.seen_from(eye), exit);
    }
    let crossed =
        |_, edge: Segment, exit| Some((edge.seen_from(eye), exit)).filter(|it| ray.crosses(it.0));
    mesh.around(eye, stance.triangle, crossed).expect("the triangles surround the eye")
}

impl Query<'_> {
    /// Whether a ray leaves the eye into free space. Only an eye that touches a wall needs asking.
    #[inline]
    pub fn can_start(&self, stance: Stance, ray: Ray) -> bool {
        !stance.may_touch || self.is_free_along(stance.at, ray)
    }

    /// Whether `cell`, seen from the eye, may be on `wall` or on another piece in line with it.
    #[inline]
    pub fn may_be_on(&self, wall: Segment, cell: Cell) -> bool {
        wall.is_in_line_with(cell, 2 * self.tolerance())
    }
}
