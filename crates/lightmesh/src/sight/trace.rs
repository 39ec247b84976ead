//! Follows one line of sight through both layers, to the wall that stops it.

use std::hint::select_unpredictable as select;

use smallvec::SmallVec;

use super::query::{Query, Stance};
use super::region::Stop;
use super::stance::Ground;
use crate::geometry::{GridPoint, NudgedRay, Segment};
use crate::scene::{Cover, Crossings, Effect, Exit, Run};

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
    fn straddling_end(&self) -> Option<GridPoint> {
        None
    }

    /// Whether the line, let through by this wall of an occluder, runs into its top or bottom.
    #[inline]
    fn pierces(&self, _query: &Query, _ray: NudgedRay, _wall: Segment, _occluder: u32) -> bool {
        false
    }
}

/// One line, nudged one way.
pub(super) struct Trace {
    ray: NudgedRay,
    pub crossings: Crossings<Stop>,
    /// Whether it passed exactly by a corner, so that the other nudge might fare differently.
    pub has_grazed: bool,
}

impl Trace {
    #[inline]
    pub fn run(query: &Query, stance: Stance, ray: NudgedRay, course: &impl Course) -> Self {
        let mut trace = Self { ray, crossings: Crossings::default(), has_grazed: false };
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
            mesh.prefetch_beyond(&step);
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
        let straddles = |end: GridPoint| match query.sides_touched(face, stance.at + end) {
            Some([true, false]) => query.is_lid(face.back(), stance.at + end),
            sides => sides == Some([true; 2]),
        };
        if effect != Effect::Passes && !course.straddling_end().is_some_and(straddles) {
            self.meet(effect, Stop { wall, owner });
        }
        if effect != Effect::Blocks {
            let covers = face.piece().map_or(&[][..], |piece| query.stage.pieces.labels(piece));
            let is_live =
                |cover: &&Cover| query.stage.live(query.occluders, cover.occluder).is_some();
            if covers
                .iter()
                .filter(is_live)
                .any(|it| course.pierces(query, self.ray, wall, it.occluder))
            {
                self.crossings.stop = Some(Stop { wall, owner });
            }
        }
        self.crossings.stop.is_some()
    }

    fn meet_movers(&mut self, query: &Query, stance: Stance, course: &impl Course) {
        let (eye, margin, movers) = (stance.at, query.seal_reach(), &query.stage.movers);
        let line = Segment::new(eye, eye + self.ray.along);
        let (mut path, mut met) = (self.path(eye, course), SmallVec::<[&Run; 16]>::new());
        movers.search(path.bounds().padded(margin + 1), eye, |bounds, key| {
            let is_wanted = bounds.padded(margin + 1).overlaps(path.bounds())
                && line.line_nears(bounds, margin);
            if let Some(run) = key.filter(|_| is_wanted).map(|key| movers.run(key)) {
                run.edges
                    .iter()
                    .for_each(|&edge| self.meet_moving(query, stance, course, run, edge));
                path = self.path(eye, course);
                met.push(run);
            }
            is_wanted
        });
        // Seals take a search each, and matter only where the line comes close to a run.
        let is_close = |&(edge, _): &(Segment, Cover)| {
            let nears = |a: Segment, b: Segment| {
                a.is_near(b.from, margin + 1) || a.is_near(b.to, margin + 1)
            };
            path.crosses(edge) || nears(path, edge) || nears(edge, path)
        };
        for run in met.into_iter().filter(|run| run.edges.iter().any(is_close)) {
            query.for_each_seal(run, path.bounds().padded(1), &mut |seal, cover| {
                self.meet_moving(query, stance, course, run, (seal, cover))
            });
        }
    }

    /// The line as far as it is known to get, to the nearest grid point.
    fn path(&self, eye: GridPoint, course: &impl Course) -> Segment {
        let along = self.ray.along;
        let depth =
            |Stop { wall, .. }| wall.from.cross(wall.to) as f64 / along.cross(wall.along()) as f64;
        let most = f64::from(2 * GridPoint::LIMIT) / along.to_point().magnitude();
        let length = self.crossings.stop.map_or(course.length(), depth).min(most);
        Segment::new(eye, eye + GridPoint::nearest(along.to_point() * length))
    }

    #[inline]
    fn meet_moving(
        &mut self,
        query: &Query,
        stance: Stance,
        course: &impl Course,
        run: &Run,
        (edge, cover): (Segment, Cover),
    ) {
        let (eye, ray) = (stance.at, self.ray);
        let Some((wall, side)) = edge.seen_from(eye).facing() else { return };
        self.has_grazed |= ray.along.cross(wall.from) == 0 || ray.along.cross(wall.to) == 0;
        if !ray.crosses(wall) || course.ends_before(wall) {
            return;
        }
        let straddles = |end| {
            wall.is_underfoot(end, query.tolerance())
                && query.moving_sides(run, wall, eye, end) == [true; 2]
        };
        match course.query_at(query, wall).moving_effect(stance, run, wall, side, cover) {
            Some(_) if course.straddling_end().is_some_and(straddles) => {}
            Some((effect, stop)) => self.meet(effect, stop),
            None if course.pierces(query, ray, wall, cover.occluder) => {
                self.meet(Effect::Blocks, Stop { wall, owner: run.id })
            }
            None => {}
        }
    }

    /// Takes in a wall that the line crosses. Walls may come in any order.
    #[inline]
    fn meet(&mut self, effect: Effect, stop: Stop) {
        let ray = self.ray;
        let is_nearer = |a: Stop, b: Stop| {
            ray.compare_depths(a.wall, b.wall).then(a.owner.cmp(&b.owner)).is_lt()
        };
        self.crossings.meet(effect, stop, is_nearer, |a, b| a.wall.runs_along(b.wall));
    }
}

/// The first edge of the triangulation that the ray crosses, and what lies beyond it.
#[inline(always)]
fn first_edge(query: &Query, stance: Stance, ray: NudgedRay) -> (Segment, Exit) {
    let (mesh, eye) = (&query.stage.mesh, stance.at);
    if stance.is_inside_triangle() {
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
    pub fn can_start(&self, stance: Stance, ray: NudgedRay) -> bool {
        !stance.may_touch() || self.is_free_along(stance.at, ray)
    }

    /// Whether `grid_point`, seen from the eye, may be on `wall` or on another piece in line with it.
    #[inline]
    pub fn may_be_on(&self, wall: Segment, grid_point: GridPoint) -> bool {
        wall.is_in_line_with(grid_point, 2 * self.tolerance())
    }
}
