//! The walls of both layers, as one walker meets them.

use super::walker::Walker;
use crate::base::{Error, OccluderId, Point};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Cover, Effect, Exit, Filter, Occluder, Scene, Strictness};
use crate::sight::Query;

/// Rounding to `f32` moves a point by less than this, within three extents of the origin.
const SKIN: f64 = 256.0;

/// By how much a leg of a path may graze a wall. Seals poke through walls by a grid unit.
pub(super) const SLACK: f64 = 2.0;

/// Points nearer to the origin than this lie strictly inside the triangulation's frame.
pub(super) const ON_GRID: f64 = (GridPoint::LIMIT - 2) as f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    pub segment: Segment,
    pub owner: OccluderId,
    /// Whether it stops only bodies that come from its left.
    pub is_one_way: bool,
}

impl Wall {
    #[inline]
    pub fn ends(self) -> [Point; 2] {
        [self.segment.from.to_point(), self.segment.to.to_point()]
    }

    /// How far a point is from it, and the unit vector from it toward the point.
    #[inline]
    pub fn offset(self, point: Point) -> (f64, Point) {
        let [a, b] = self.ends();
        let (along, from_a, from_b) = (b - a, point - a, point - b);
        let from_end = if from_a.dot(along) < 0.0 { from_a } else { from_b };
        if from_a.dot(along) < 0.0 || from_b.dot(along) > 0.0 {
            return (from_end.length(), from_end / from_end.length());
        }
        let left = along.left() / along.length();
        let height = left.dot(from_a);
        if height < 0.0 { (-height, -left) } else { (height, left) }
    }
}

/// A walker's radius, for several ends. They differ by a few grid units, so that rounding never
/// stops a body that slides along a wall, follows a path or exactly fits a gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Radii {
    /// A move is stopped by walls that it would pass nearer than this.
    pub hard: f64,
    /// Paths are searched for at this distance from corners, and their points are given at the next.
    pub path: f64,
    pub drawn: f64,
    /// A move that is stopped ends at this distance from the wall.
    pub rest: f64,
    /// The least that `hard` can be. No point this far from a wall counts as being on it.
    pub least: f64,
}

impl Radii {
    #[inline]
    fn new(radius: f64, tolerance: f64) -> Self {
        let (least, hard) = (tolerance + 2.0, radius - 2.0 * tolerance - SLACK - 1.0);
        let rest = radius.max(SKIN).max(2.0 * least);
        let (hard, drawn) =
            if hard > least { (hard, radius) } else { (least, least + 1.0 + SLACK) };
        Self {
            hard,
            path: hard + 1.0 + SLACK + if hard > least { tolerance } else { 0.0 },
            drawn,
            rest,
            least,
        }
    }

    /// The legs of paths pass no nearer to a wall than this.
    #[inline]
    pub fn leg(self) -> f64 {
        self.path - SLACK
    }

    /// A body fits a place that is this far from walls, once it is pushed a hair.
    pub fn fit(self) -> f64 {
        self.hard - SKIN.max(self.least)
    }

    #[inline]
    pub fn is_point(self) -> bool {
        self.hard == self.least
    }
}

#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    pub query: Query<'a>,
    pub radii: Radii,
}

impl<'a> Walls<'a> {
    /// Checks the walker, and finds a stage that holds `points`.
    #[inline(always)]
    pub fn new(scene: &'a Scene, walker: &'a Walker, points: &[Point]) -> Result<Self, Error> {
        walker.check()?;
        walker.ignored.iter().try_for_each(|&id| scene.occluder(id).map(drop))?;
        // Paths bend just outside the area that the finest grid is meant for, and moves must follow them.
        let finest = scene.stage_for(&[])?;
        let is_held = |&point| finest.layout.grid.to_units(point).magnitude() < ON_GRID;
        let stage = if points.iter().all(is_held) { finest } else { scene.stage_for(points)? };
        let filter = walker.filter();
        let radius = walker.radius * stage.layout.grid.scale;
        let radii = Radii::new(radius, stage.layout.tolerance.into());
        Ok(Self { query: Query { stage, occluders: scene.registry(), filter }, radii })
    }

    /// Grid units in one of the user's.
    #[inline]
    pub fn scale(&self) -> f64 {
        self.query.stage.layout.grid.scale
    }

    #[inline]
    pub fn to_units(self, point: Point) -> Point {
        point * self.scale() - self.query.stage.layout.grid.origin
    }

    #[inline]
    pub fn to_world(self, units: Point) -> Point {
        self.query.stage.layout.grid.to_world(units)
    }

    /// The triangle that holds a point, unless it is off the grid.
    #[inline]
    pub fn locate(&self, point: Point) -> Option<u32> {
        (point.magnitude() < ON_GRID)
            .then(|| self.query.stage.mesh.locate(GridPoint::nearest(point)))
    }

    /// Whether a point that is off the walls, in this triangle, is in bounds and in no solid.
    #[inline]
    pub fn is_free(&self, point: Point, triangle: Option<u32>) -> bool {
        let (query, ray) = (&self.query, NudgedRay::left_of(GridPoint::AXES[0]));
        let Some(triangle) = triangle else { return query.stage.layout.bounds.is_none() };
        query.is_open_ground(triangle)
            && (query.stage.movers.is_empty()
                || !query.is_in_moving_solid(GridPoint::nearest(point), ray))
    }

    /// Whether the occluder stops the walker, from one side or both.
    pub fn heeds(&self, index: u32, occluder: &Occluder) -> bool {
        let filters = [self.query.filter, self.one_sided()];
        filters.iter().any(|filter| filter.effects(index, occluder) != [Effect::Passes; 2])
    }

    fn one_sided(&self) -> Filter<'a> {
        Filter { strictness: Strictness::ByRules, ..self.query.filter }
    }

    /// The wall at a face of the triangulation, if it stops the walker.
    #[inline]
    pub fn standing(&self, face: Exit) -> Option<Wall> {
        let Query { stage, occluders, .. } = self.query;
        let (piece, (segment, owner)) = (face.piece()?, stage.mesh.face(face));
        if self.query.surely_blocks(owner) {
            return Some(Wall { segment, owner, is_one_way: false });
        }
        let live = |index| stage.live(occluders, index);
        self.judge(stage.pieces.segments()[piece], stage.pieces.labels(piece), live)
    }

    fn judge(
        &self,
        segment: Segment,
        covers: &[Cover],
        live: impl Fn(u32) -> Option<&'a Occluder> + Copy,
    ) -> Option<Wall> {
        let wall = |segment, cover: Cover, is_one_way| {
            Some(Wall { segment, owner: cover.owner(self.query.occluders), is_one_way })
        };
        if let Some(cover) = self.query.filter.strongest(covers, 0, live).1 {
            return wall(segment, cover, false);
        }
        match [0, 1].map(|side| self.one_sided().strongest(covers, side, live).1) {
            [Some(left), right] => wall(segment, left, right.is_none()),
            [None, right] => wall(segment.reversed(), right?, true),
        }
    }

    /// Visits every wall within `reach` of a segment, and some others.
    pub fn for_each_near(&self, line: [Point; 2], reach: f64, mut visit: impl FnMut(Wall)) {
        self.for_each_standing_near(line, reach, &mut visit);
        self.for_each_moving_near(line, reach, visit);
    }

    pub fn for_each_standing_near(
        &self,
        line: [Point; 2],
        reach: f64,
        visit: &mut dyn FnMut(Wall),
    ) {
        let tree = &self.query.stage.pieces.tree;
        let visit =
            |piece, _| self.standing(Exit::face(piece, false)).into_iter().for_each(&mut *visit);
        match probe(line, reach).filter(|(probe, _)| probe.from != probe.to) {
            Some((probe, margin)) => tree.for_each_near(probe, margin, 0, visit),
            None => tree.for_each_in(box_near(line, reach), visit),
        }
    }

    #[inline]
    pub fn for_each_moving_near(&self, line: [Point; 2], reach: f64, mut visit: impl FnMut(Wall)) {
        let Query { stage, occluders, .. } = self.query;
        if stage.movers.is_empty() {
            return;
        }
        // A body is too wide for the gaps that the contact tolerance seals.
        let has_seals = stage.layout.has_weld();
        let reach = reach + if has_seals { self.query.seal_reach().into() } else { 0.0 };
        let (area, probe) = (box_near(line, reach), probe(line, reach));
        let mut meet = |edge: Segment, cover: Cover| {
            if edge.from != edge.to && edge.bounds().overlaps(area) {
                let wall = self.judge(edge, &[cover], |index| occluders.at(index));
                wall.into_iter().for_each(&mut visit);
            }
        };
        stage.movers.search(area, area.min, |bounds, key| {
            let is_near = probe.is_none_or(|(probe, margin)| probe.line_nears(bounds, margin));
            if let Some(run) = key.filter(|_| is_near).map(|key| stage.movers.run(key)) {
                run.edges.iter().for_each(|&(edge, cover)| meet(edge, cover));
                if has_seals {
                    self.query.for_each_seal(run, area, &mut meet);
                }
            }
            is_near
        });
    }
}

/// The part of the grid that is within `reach` of a segment's box.
#[inline]
pub(super) fn box_near([a, b]: [Point; 2], reach: f64) -> GridBox {
    let limit = f64::from(GridPoint::LIMIT);
    let clamp = |units: f64| units.clamp(-limit, limit) as i32;
    let span = |a: f64, b: f64| [a.min(b) - reach - 1.0, a.max(b) + reach + 1.0].map(clamp);
    let (x, y) = (span(a.x, b.x), span(a.y, b.y));
    GridBox { min: GridPoint::new(x[0], y[0]), max: GridPoint::new(x[1], y[1]) }
}

/// The segment and its reach in whole units, if they fit the grid.
#[inline]
fn probe([a, b]: [Point; 2], reach: f64) -> Option<(Segment, i32)> {
    (a.magnitude().max(b.magnitude()).max(reach) < f64::from(GridPoint::LIMIT))
        .then(|| (Segment::new(GridPoint::nearest(a), GridPoint::nearest(b)), reach as i32 + 2))
}
