//! Sweeps a disc along a straight line, to the first wall that it touches.
//!
//! The disc touches a wall when its middle enters the wall's capsule:
//!
//! ```text
//!        .-------------------.
//!       (  a===============b  )      through a side, or through the cap at an end
//!        `-------^-----------'
//!                 \
//!                  o
//! ```
//!
//! A disc that starts within a capsule may not get nearer to that wall. A one-way wall counts only
//! while the middle is on its blocking side and heads toward the other.

use super::walls::{Wall, Walls};
use crate::base::Point;
use crate::geometry::Segment;

/// A sweep that would cover more triangles than this asks the tree of walls instead.
const MOST_TRIANGLES: usize = 96;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub from: Point,
    /// A unit vector.
    pub heading: Point,
    pub radius: f64,
    /// How far the disc gets.
    pub length: f64,
    /// What stops it there.
    pub wall: Option<Wall>,
    /// Whether it starts on a wall that blocks from both sides.
    pub overlaps: bool,
    /// Whether it came near a one-way wall, so that the way back may fare otherwise.
    pub is_one_way: bool,
}

impl Sweep {
    #[inline]
    pub fn new(from: Point, to: Point, radius: f64) -> Self {
        let length = (to - from).length();
        let heading = if length > 0.0 { (to - from) / length } else { Point::new(1.0, 0.0) };
        Self { from, heading, radius, length, wall: None, overlaps: false, is_one_way: false }
    }

    /// Whether the disc gets all the way, and fits where it starts.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.wall.is_none() && !self.overlaps
    }

    #[inline]
    pub fn end(&self) -> Point {
        self.from + self.heading * self.length
    }

    /// The ends of a segment, as how far ahead and how far to the left they lie.
    #[inline]
    fn place(&self, segment: Segment) -> [Point; 2] {
        [segment.from, segment.to].map(|end| {
            let offset = end.to_point() - self.from;
            Point::new(self.heading.dot(offset), self.heading.cross(offset))
        })
    }

    /// Whether the disc may touch a placed segment. It may err toward yes.
    #[inline]
    fn nears(&self, [a, b]: [Point; 2]) -> bool {
        let (along, reach) = (b - a, self.radius + 1.0);
        let (start, end) = (a.cross(b), a.cross(b) - along.y * self.length);
        let limit = reach * reach * along.dot(along);
        !((a.y > reach) & (b.y > reach)
            | (a.y < -reach) & (b.y < -reach)
            | (a.x < -reach) & (b.x < -reach)
            | (a.x > self.length + reach) & (b.x > self.length + reach)
            | (start * end > 0.0) & (start * start > limit) & (end * end > limit))
    }

    /// How far the middle goes before it enters a wall's capsule, which it starts outside.
    #[inline]
    pub fn entry(&self, wall: Wall) -> f64 {
        let ([a, b], radius) = (self.place(wall.segment), self.radius);
        let cap = |end: Point| {
            let inside = (radius - end.y) * (radius + end.y);
            if inside > 0.0 && end.x > 0.0 { end.x - inside.sqrt() } else { f64::INFINITY }
        };
        let along = b - a;
        // Both are multiples of the wall's length.
        let (height, descent) = (along.cross(-a).abs(), along.y * along.cross(-a).signum());
        let side = (height - radius * along.length()) / descent;
        let share = along.dot(Point::new(side, 0.0) - a);
        let is_through_side =
            descent > 0.0 && side >= 0.0 && (0.0..=along.dot(along)).contains(&share);
        if is_through_side { side } else { cap(a).min(cap(b)).max(0.0) }
    }

    /// Shortens the sweep to where this wall stops it. Walls may come in any order.
    #[inline]
    fn meet(&mut self, wall: Wall) {
        self.is_one_way |= wall.is_one_way;
        // The margin covers the rounding of `entry`, which must see the start as outside.
        let (gap, away) = wall.offset(self.from);
        let distance = if gap < self.radius + 1e-5 {
            self.overlaps |= !wall.is_one_way;
            if away.dot(self.heading) < 0.0 && self.length > 0.0 { 0.0 } else { return }
        } else {
            self.entry(wall)
        };
        let is_first = match self.wall {
            Some(old) => {
                (distance, wall.owner, wall.segment) < (self.length, old.owner, old.segment)
            }
            None => distance < self.length,
        };
        if is_first && (!wall.is_one_way || self.goes_against(wall, distance)) {
            (self.length, self.wall) = (distance, Some(wall));
        }
    }

    fn goes_against(&self, wall: Wall, distance: f64) -> bool {
        let [a, b] = self.place(wall.segment);
        b.y > a.y && (b - a).cross(Point::new(distance, 0.0) - a) > 0.0
    }
}

impl Walls<'_> {
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point, radius: f64) -> bool {
        self.sweep(Sweep::new(from, to, radius), self.locate(from)).is_clear()
    }

    /// Shortens a sweep that starts in `triangle`, or off the grid.
    #[inline]
    pub fn sweep(&self, mut sweep: Sweep, triangle: Option<u32>) -> Sweep {
        let radius = sweep.radius;
        if triangle.and_then(|triangle| self.flood(&mut sweep, triangle)).is_none() {
            self.for_each_standing_near([sweep.from, sweep.end()], radius, &mut |it| {
                sweep.meet(it)
            });
        }
        self.for_each_moving_near([sweep.from, sweep.end()], radius, |wall| sweep.meet(wall));
        sweep
    }

    /// Meets the walls of the triangles that the disc covers, from near to far, or gives up.
    #[inline]
    fn flood(&self, sweep: &mut Sweep, first: u32) -> Option<()> {
        let mesh = &self.query.stage.mesh;
        let (mut triangles, mut count, mut done) = ([0; MOST_TRIANGLES], 1, 0);
        // Most triangles are new, and a bit for each class of them says so at once.
        let class = |triangle: u32| 1_u128 << (triangle % 128);
        let mut classes = class(first);
        triangles[0] = first;
        while done < count {
            for (edge, exit) in mesh.exits(triangles[done]) {
                if !sweep.nears(sweep.place(edge)) {
                    continue;
                } else if !exit.is_step() {
                    // At the frame, walls may be near that no triangle leads to.
                    exit.piece()?;
                    let wall = self.standing(exit).inspect(|&wall| sweep.meet(wall));
                    if wall.is_some_and(|wall| !wall.is_one_way) {
                        continue;
                    }
                }
                let next = mesh.beyond(exit) / 3;
                if classes & class(next) == 0
                    || !triangles[..count].iter().rev().any(|&it| it == next)
                {
                    *triangles.get_mut(count)? = next;
                    (count, classes) = (count + 1, classes | class(next));
                }
            }
            done += 1;
        }
        Some(())
    }
}
