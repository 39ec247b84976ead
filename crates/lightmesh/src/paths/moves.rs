//! Moves a body toward a target, to stop at walls or slide along them.

use super::sweep::Sweep;
use super::walker::Walker;
use super::walls::{Radii, Walls};
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point};
use crate::scene::Scene;
use crate::sight::Hit;

/// The most walls along which one move slides.
const MOST_SLIDES: usize = 32;

/// A slide draws away from its wall by this many grid units, which rounding cannot undo.
const LIFT: f64 = 1e-3;

/// Where a move ended, and what it met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// Where the body now is. If nothing was in its way, it is exactly the target.
    pub position: Point,
    /// The first wall that was hit: the point of contact, the normal there, and how far the body had gone.
    pub hit: Option<Hit>,
    /// The last wall that was hit. A slide into a corner meets two.
    pub last_hit: Option<Hit>,
    /// Whether the body could not move, being out of bounds, off every floor or walled up in a solid.
    pub is_stuck: bool,
}

impl Scene {
    /// Moves a body straight toward `to`, and stops it at the first wall.
    ///
    /// It never ends on a wall that blocks it, or beyond one. A body that overlaps a wall or a solid
    /// at `from` is first pushed clear, to the side that its middle is on.
    ///
    /// # Errors
    /// A bad number, or a walker that ignores a removed occluder.
    #[inline]
    pub fn move_and_stop(
        &self,
        walker: &Walker,
        from: impl IntoPoint,
        to: impl IntoPoint,
    ) -> Result<Move, Error> {
        self.move_body(walker, [from.into_point(), to.into_point()], 0)
    }

    /// As [`Self::move_and_stop`], but at a wall the body goes on with the part of its motion that
    /// runs along the wall.
    ///
    /// # Errors
    /// As [`Self::move_and_stop`].
    #[inline]
    pub fn move_and_slide(
        &self,
        walker: &Walker,
        from: impl IntoPoint,
        to: impl IntoPoint,
    ) -> Result<Move, Error> {
        self.move_body(walker, [from.into_point(), to.into_point()], MOST_SLIDES)
    }

    fn move_body(
        &self,
        walker: &Walker,
        [from, to]: [Point; 2],
        slides: usize,
    ) -> Result<Move, Error> {
        BadValue::check_point("the start", from)?;
        BadValue::check_point("the target", to)?;
        let mut walls = Walls::new(self, walker, &[from])?;
        let (start, target) = (walls.to_units(from), walls.to_units(to));
        let triangle = walls.locate(start);
        let mut sweep = walls.sweep(Sweep::new(start, target, walls.radii.hard), triangle);
        let mut result = Move { position: to, hit: None, last_hit: None, is_stuck: false };
        if sweep.overlaps || !walls.is_free(start, triangle) {
            let Some(free) = walls.make_room(start, target) else {
                return Ok(Move { position: from, is_stuck: true, ..result });
            };
            // A body that was standing still is not drawn back into the wall.
            let target = if from == to { free } else { target };
            sweep = walls.sweep(Sweep::new(free, target, walls.radii.hard), walls.locate(free));
            result.position = if from == to { walls.to_world(free) } else { to };
        }
        if sweep.wall.is_some() && !walls.only_grazes(sweep, target) {
            walls.slide(sweep, target, slides, &mut result);
        }
        Ok(result)
    }
}

impl Walls<'_> {
    /// Pushes a body clear. Where it cannot fit, it shrinks for this move to the room that it has.
    #[cold]
    fn make_room(&mut self, at: Point, target: Point) -> Option<Point> {
        // On a wall, it is on the side from which it would have walked into that wall.
        let lead = |place: &Point| (*place - at).dot(target - at) / (*place - at).length().max(1.0);
        let place =
            self.places_off_walls(at).into_iter().min_by(|a, b| lead(a).total_cmp(&lead(b)));
        let (place, gap) = self.push_clear(place.or_else(|| self.way_out(at))?, self.radii.rest);
        let Radii { hard, rest, least, .. } = self.radii;
        (self.radii.hard, self.radii.rest) =
            (hard.min(gap - 1.0).max(least), rest.min(gap).max(least));
        Some(place)
    }

    /// Whether a point gets to its target when its line is nudged to one side, as a line of sight is.
    fn only_grazes(&self, sweep: Sweep, target: Point) -> bool {
        let Sweep { from, heading, radius, .. } = sweep;
        let is_in_line = |end: &Point| heading.cross(*end - from).abs() <= radius;
        let passes = |nudge: Point| {
            let way = [from, from + nudge, target + nudge, target];
            way.windows(2).all(|leg| self.is_clear(leg[0], leg[1], radius))
        };
        self.radii.is_point()
            && sweep.wall.is_some_and(|wall| wall.ends().iter().any(is_in_line))
            && [3.0, -3.0].into_iter().any(|side| passes(heading.left() * (side * radius)))
    }

    /// Takes a body on from a sweep that a wall has stopped.
    fn slide(&self, mut sweep: Sweep, mut target: Point, slides: usize, result: &mut Move) {
        let (Radii { hard, rest, .. }, wish) = (self.radii, sweep.heading);
        let (mut at, mut gone, mut stalls) = (sweep.from, 0.0, 0);
        for slid in 0.. {
            let Some(wall) = sweep.wall else {
                at = target;
                break;
            };
            let has_room = wall.offset(at).0 > rest + 1e-5;
            let advance = if has_room { Sweep { radius: rest, ..sweep }.entry(wall) } else { 0.0 };
            let advance = advance.min(sweep.length);
            (at, gone) = (at + sweep.heading * advance, gone + advance);
            let (gap, normal) = wall.offset(at);
            result.last_hit = Some(Hit {
                point: self.to_world(at - normal * gap),
                normal,
                distance: gone / self.scale(),
                occluder: Some(wall.owner).filter(|&owner| owner != OccluderId::BOUNDS),
            });
            result.hit = result.hit.or(result.last_hit);
            let along = normal.left() * normal.cross(target - at);
            // Two walls in a row that leave no way forward are a corner.
            stalls = if advance < 1.0 { stalls + 1 } else { 0 };
            if slid == slides || stalls == 3 || along.dot(wish) < 1.0 {
                break;
            }
            target = at + along + normal * (LIFT + along.magnitude() * 1e-14);
            sweep = self.sweep(Sweep::new(at, target, hard), self.locate(at));
        }
        // A point may have stopped beside a wall that it did not hit.
        if self.radii.is_point()
            && self.sweep(Sweep::new(at, at, rest - 1.0), self.locate(at)).overlaps
        {
            at = self.push_clear(at, rest).0;
        }
        result.position = self.to_world(at);
    }
}
