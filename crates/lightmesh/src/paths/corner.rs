//! The ground round the end of a wall, on the circle along which paths bend.
//!
//! ```text
//!            . - ~ - .           The walls that end at the corner leave an arc of at most half a
//!          '           '         turn, so no path slips through a junction. A wall that passes
//!    -----+------o      :  |     within two radii pinches the arc, and may cut it in two.
//!    #####|######|     :<--|
//!    #####|######|         |
//! ```

use smallvec::SmallVec;

use super::tangent::{Angle, Bend, HALF_TURN, Leg, RADIANS, WOBBLE, angle_of, direction_of};
use super::walls::{Radii, SLACK, Walls};
use crate::base::Point;
use crate::geometry::GridPoint;

/// The sharpest turn at one point of a disc's path: 15°, for lines under 0.6% longer than their arc.
const DISC_TURN: Angle = HALF_TURN / 12;
/// The same for a point, whose arcs are too small to matter: 120°.
pub(super) const POINT_TURN: Angle = HALF_TURN / 3 * 2;

/// A direction in which a wall comes near the circle.
#[derive(Clone, Copy, Debug)]
struct Pinch {
    angle: Angle,
    /// Whether it leaves no room to pass.
    is_shut: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Corner {
    pub at: GridPoint,
    /// Unit vectors along the outermost walls that end here, the clockwise one first. They are zero
    /// if only one-way walls do, and there are none if the walls leave no arc.
    spokes: Option<[Point; 2]>,
    /// A direction that is off the arc.
    pub back: Angle,
    /// Whether a one-way wall is near, so that only a sweep can tell which arcs are free.
    pub has_one_way: bool,
    pinches: Box<[Pinch]>,
}

impl Corner {
    pub fn new(walls: &Walls, at: GridPoint) -> Self {
        let (middle, radii, reach) = (at.to_point(), walls.radii, Self::reach(walls));
        let (mut spokes, mut gates) = (SmallVec::<[GridPoint; 8]>::new(), None);
        let (mut pinches, mut has_one_way) = (SmallVec::<[(Point, bool); 8]>::new(), false);
        walls.for_each_near([middle; 2], reach, |wall| {
            let (gap, toward_corner) = wall.offset(middle);
            let rays = [wall.segment.from - at, wall.segment.to - at];
            let rays = rays.into_iter().filter(|&ray| ray != GridPoint::ZERO);
            if wall.is_one_way {
                has_one_way |= gap < reach;
                gates = gates.max(rays.clone().next().filter(|_| rays.count() == 1));
            } else if wall.segment.is_near(at, 0) {
                spokes.extend(rays);
            } else if gap <= 2.0 * SLACK {
                // The circle is cut where such a wall crosses it, and is all but free between.
                pinches.extend(rays.map(|ray| (ray.to_point(), true)));
            } else if gap < reach {
                pinches.push((-toward_corner, gap < radii.path + radii.leg()));
            }
        });
        let back = spokes.iter().copied().min().or(gates);
        let spokes =
            if spokes.is_empty() { gates.map(|_| [Point::ZERO; 2]) } else { outermost(&spokes) };
        let back = back.filter(|_| spokes.is_some()).map_or(0, |ray| angle_of(ray.to_point()));
        let mut corner = Self { at, spokes, back, has_one_way, pinches: Box::default() };
        let on_arc = pinches.into_iter().filter(|pinch| corner.faces(pinch.0 / pinch.0.length()));
        corner.pinches =
            on_arc.map(|(ray, is_shut)| Pinch { angle: angle_of(ray), is_shut }).collect();
        corner
    }

    /// How far from a corner walls can be and still matter to it.
    pub fn reach(walls: &Walls) -> f64 {
        walls.radii.path * if walls.radii.is_point() { 3.0 } else { 2.01 }
    }

    /// Whether paths can bend here.
    #[inline]
    pub fn juts(&self) -> bool {
        self.spokes.is_some()
    }

    /// Whether a leg that bends this way here touches the circle on the arc.
    #[inline]
    pub fn holds(&self, leg: &Leg, bend: Bend) -> bool {
        self.faces(leg.heading.left() * -bend.offset(1.0))
    }

    /// Rules out most legs that it does not [hold](Self::holds), before they are worked out. A leg's
    /// heading is within three radii of `along`, which joins the middles of its circles.
    #[inline]
    pub fn may_hold(&self, along: Point, bend: Bend, radius: f64) -> bool {
        let is_beside = |spoke: Point| along.cross(spoke) * bend.offset(1.0) > -3.0 * radius;
        self.spokes.is_some_and(|[a, b]| is_beside(a) & is_beside(b))
    }

    /// Whether the arc holds the direction of this unit vector.
    #[inline]
    fn faces(&self, normal: Point) -> bool {
        self.spokes.is_some_and(|[a, b]| (a.dot(normal) < 1e-12) & (b.dot(normal) < 1e-12))
    }

    /// The arc's first direction, and how far it runs counter-clockwise.
    pub fn arc(&self) -> (Angle, Angle) {
        match self.spokes {
            Some([right, left]) if right != Point::ZERO => {
                let first = angle_of(left.left());
                (first, angle_of(-right.left()).wrapping_sub(first))
            }
            _ => (self.back, Angle::MAX),
        }
    }

    /// Numbers the parts into which pinches cut the arc. `None` where that cannot be told.
    pub fn part_at(&self, normal: Angle) -> Option<u8> {
        let place = |angle: Angle| angle.wrapping_sub(self.back);
        let before = self.pinches.iter().filter(|it| it.is_shut && place(it.angle) < place(normal));
        u8::try_from(before.count()).ok().filter(|_| !self.has_one_way)
    }

    /// The most that a path may [turn](Bend::turn) after it has come onto the arc in this direction.
    #[inline]
    pub fn room(&self, bend: Bend, normal: Angle) -> Angle {
        let shut = self.pinches.iter().filter(|pinch| pinch.is_shut).map(|pinch| pinch.angle);
        let back = self.spokes.is_some_and(|it| it[0] != Point::ZERO).then_some(self.back);
        shut.chain(back).map(|it| bend.turn(normal, it)).fold(HALF_TURN + 2 * WOBBLE, Angle::min)
    }

    /// Visits the points of a line that runs just outside the arc, and touches it at both ends and at
    /// each pinch. `turn` is as [`Bend::turn`] gives it.
    pub fn for_each_point(
        &self,
        walls: &Walls,
        (bend, normal): (Bend, Angle),
        turn: Angle,
        mut visit: impl FnMut(Point),
    ) {
        let sharpest = if walls.radii.is_point() { POINT_TURN } else { DISC_TURN };
        let (mut done, turn) = (0, turn.saturating_sub(WOBBLE));
        let pinches = self.pinches.iter().map(|it| bend.signed(it.angle.wrapping_sub(normal)));
        while done + 1 < turn {
            let part = pinches.clone().filter(|&it| it > done).fold(turn, Angle::min) - done;
            let count = part.div_ceil(sharpest);
            let half = f64::from(part) / f64::from(2 * count);
            let distance = walls.radii.drawn / libm::cos(half * RADIANS);
            for point in 0..count {
                let angle = bend.signed(done + (half * f64::from(2 * point + 1)) as Angle);
                visit(self.at.to_point() + direction_of(normal.wrapping_add(angle)) * distance);
            }
            done += part;
        }
    }

    /// Whether no one-way wall stops a body that follows [`Self::for_each_point`].
    #[cold]
    pub fn lets_round(&self, walls: &Walls, arrival: (Bend, Angle), turn: Angle) -> bool {
        let on_circle = |angle| self.at.to_point() + direction_of(angle) * walls.radii.path;
        let (mut from, mut is_clear) = (on_circle(arrival.1), true);
        let mut go_to = |to| {
            is_clear &= walls.is_clear(std::mem::replace(&mut from, to), to, walls.radii.leg())
        };
        let radii = Radii { drawn: walls.radii.path, ..walls.radii };
        self.for_each_point(&Walls { radii, ..*walls }, arrival, turn, &mut go_to);
        go_to(on_circle(arrival.1.wrapping_add(arrival.0.signed(turn.saturating_sub(WOBBLE)))));
        is_clear
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.pinches)
    }
}

/// The most clockwise and the most counter-clockwise of rays that span less than half a turn.
fn outermost(rays: &[GridPoint]) -> Option<[Point; 2]> {
    let extreme = |sign: i64| {
        let leads = |a: &&GridPoint| rays.iter().all(|&b| a.cross(b) * sign > 0 || a.is_along(b));
        let ray = rays.iter().filter(leads).min()?.to_point();
        Some(ray / ray.length())
    };
    Some([extreme(1)?, extreme(-1)?])
}
