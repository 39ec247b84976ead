//! Finds room for a body that a wall overlaps, such as a door that has shut on it.

use smallvec::SmallVec;

use super::sweep::Sweep;
use super::walls::{Wall, Walls};
use crate::base::{OccluderId, Point};
use crate::geometry::{GridBox, GridPoint, NudgedRay};
use crate::scene::{Body, Filter, Role, snap};
use crate::sight::Query;

/// Pushes converge in two or three rounds, unless the body cannot fit.
const MOST_PUSHES: usize = 12;

/// How many of a solid's nearest edges a body inside it tries to leave by.
const MOST_WAYS_OUT: usize = 32;

pub(super) type Places = SmallVec<[Point; 2]>;

impl Walls<'_> {
    /// The walls within `reach` of a point that block from both sides.
    fn near(&self, point: Point, reach: f64) -> SmallVec<[Wall; 16]> {
        let mut near = SmallVec::<[Wall; 16]>::new();
        self.for_each_near([point; 2], reach, |wall| {
            near.extend((!wall.is_one_way && wall.offset(point).0 < reach).then_some(wall));
        });
        // The order in which the indexes give them depends on past edits.
        near.sort_unstable_by_key(|wall| wall.segment);
        near
    }

    /// How far the nearest such wall is, up to `reach`.
    pub fn clearance(&self, point: Point, reach: f64) -> f64 {
        self.near(point, reach).iter().fold(reach, |least, wall| least.min(wall.offset(point).0))
    }

    /// Moves a point that is off the walls until it is `radius` from them, or as far as it can get
    /// without crossing one. Returns it with its clearance.
    pub fn push_clear(&self, mut at: Point, radius: f64) -> (Point, f64) {
        let mut gap = self.clearance(at, radius);
        for _ in 0..MOST_PUSHES {
            if gap > radius - 0.01 {
                break;
            }
            let (push, slim) = (self.least_push(at, radius), gap.min(self.radii.least) / 2.0);
            let tries = [1.0, 0.5, 0.25, 0.125].into_iter().map(|share| at + push * share);
            let mut gains = tries.map(|to| (to, self.clearance(to, radius)));
            match gains.find(|&(to, wider)| wider > gap && self.is_clear(at, to, slim)) {
                Some(better) => (at, gap) = better,
                None => break,
            }
        }
        (at, gap)
    }

    /// The shortest push that clears the nearest wall, and the wall that would then be nearest.
    fn least_push(&self, at: Point, radius: f64) -> Point {
        let near = self.near(at, 2.0 * radius);
        let deepest = |push: Point| {
            let needs =
                near.iter().map(|wall| wall.offset(at)).map(|(gap, out)| (radius - gap, out));
            let left = |&(need, out): &(f64, Point)| need - out.dot(push);
            needs.max_by(|a, b| left(a).total_cmp(&left(b))).unwrap_or_default()
        };
        let (need, out) = deepest(Point::ZERO);
        let (other_need, other) = deepest(out * need);
        let (short, sine) = (other_need - other.dot(out) * need, out.cross(other));
        if short < 0.01 {
            return out * need;
        }
        // Between walls that are all but parallel, the best place is halfway.
        let push = out * need + out.left() * (short / sine);
        if push.length() <= 4.0 * radius { push } else { out * ((need - other_need) / 2.0) }
    }

    /// The free places nearest to a point that are off the walls: itself, none in a solid, or one in
    /// each free angle between the walls that it is on.
    pub fn places_off_walls(&self, at: Point) -> Places {
        let Self { radii, .. } = *self;
        let is_free = |&place: &Point| self.is_free(place, self.locate(place));
        let touched = self.near(at, radii.least - 1.0);
        if touched.is_empty() {
            return Places::from_iter(Some(at).filter(is_free));
        }
        let ends = touched.iter().flat_map(|wall| wall.ends()).map(|end| end - at);
        let mut rays: SmallVec<[Point; 8]> = ends
            .filter(|ray| ray.length() > 2.0 * radii.least)
            .map(|it| it / it.length())
            .collect();
        rays.extend(rays.is_empty().then_some(Point::new(1.0, 0.0)));
        rays.sort_by(|a, b| a.pseudo_angle().total_cmp(&b.pseudo_angle()));
        let places = (0..rays.len()).filter_map(|index| {
            let (right, left) = (rays[index], rays[(index + 1) % rays.len()]);
            let is_whole_turn = index + 1 == rays.len() && (right - left).length() < 1e-6;
            let middle = if is_whole_turn { -right * 2.0 } else { (right - left).left() };
            // In a narrow angle, the walls part only farther out.
            let sine = if right.cross(left) > 0.0 { middle.length() / 2.0 } else { 1.0 };
            (middle.length() > 1e-6)
                .then(|| at + middle * (3.0 * radii.least / sine / middle.length()))
        });
        let is_reached = |&place: &Point| {
            let (line, mut is_reached) = (Sweep::new(at, place, 1.0), true);
            self.for_each_near([at, place], 1.0, |wall| {
                is_reached &=
                    wall.offset(at).0 < radii.least - 1.0 || line.entry(wall) > line.length;
            });
            is_reached && self.clearance(place, radii.least) == radii.least
        };
        places.filter(is_free).filter(is_reached).collect()
    }

    /// The nearest free place that a point inside solids reaches without crossing any other wall.
    pub fn way_out(&self, at: Point) -> Option<Point> {
        let Query { stage, occluders, filter } = self.query;
        let (triangle, grid_point) = (self.locate(at)?, GridPoint::nearest(at));
        let mut solids = stage.rooms.solids_over(triangle);
        solids.retain(|index| stage.live(occluders, *index).is_some());
        stage.movers.for_each_in(GridBox::at(grid_point), |run| {
            let ray = NudgedRay::left_of(GridPoint::AXES[0]);
            let is_in = run.spans_occluder() && stage.movers.winding(run, grid_point, ray) != 0;
            solids.extend(is_in.then_some(run.id.index));
        });
        let (mut places, mut ignored) = (Vec::new(), filter.ignored.to_vec());
        let solids = solids.into_iter().filter_map(|it| Some((it, occluders.at(it)?)));
        // A thin wall that moves may wind round the point too.
        for (index, solid) in solids.filter(|it| it.1.body() == Body::Solid) {
            ignored.push(occluders.id_at(index));
            snap(index, solid, &stage.layout, |segment, cover| {
                let wall = Wall { segment, owner: OccluderId::SOLID, is_one_way: false };
                let (gap, inward) = wall.offset(at);
                let place = at - inward * (gap + 2.0 * self.radii.least);
                places.extend((cover.role == Role::Outline).then_some((gap, place)));
            });
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let query = Query { filter: Filter { ignored: &ignored, ..filter }, ..self.query };
        places.into_iter().take(MOST_WAYS_OUT).map(|it| it.1).find(|&place| {
            self.places_off_walls(place)[..] == [place]
                && Walls { query, radii: self.radii }.is_clear(at, place, 0.5)
        })
    }

    /// Where a path starts or ends that is asked to do so at a point: nowhere if the body does not fit.
    #[inline]
    pub fn footholds(&self, at: Point) -> Places {
        let (Self { radii, .. }, triangle) = (*self, self.locate(at));
        if !self.sweep(Sweep::new(at, at, radii.path), triangle).overlaps {
            return Places::from_iter(self.is_free(at, triangle).then_some(at));
        } else if self.clearance(at, radii.hard) < radii.fit() {
            return Places::new();
        }
        let pushed =
            self.places_off_walls(at).into_iter().map(|it| self.push_clear(it, radii.path + 0.5));
        pushed.filter(|&(_, gap)| gap > radii.leg() + 0.5).map(|it| it.0).collect()
    }

    /// The footholds of a goal. A point cannot step onto a one-way wall from the side that it blocks,
    /// so there, as at any other wall, it is enough to get next to it.
    pub fn goal_footholds(&self, at: Point) -> Places {
        let (mut places, radii) = (self.footholds(at), self.radii);
        if !radii.is_point() || places[..] != [at] {
            return places;
        }
        let mut gates = SmallVec::<[Wall; 2]>::new();
        self.for_each_near([at; 2], radii.path, |wall| {
            gates.extend((wall.is_one_way && wall.offset(at).0 < radii.path).then_some(wall));
        });
        gates.sort_unstable_by_key(|wall| wall.segment);
        let before = gates
            .iter()
            .map(|wall| wall.ends())
            .map(|[a, b]| at + (b - a).left() * (2.0 * radii.path / (b - a).length()));
        places.extend(before.filter(|&place| self.is_clear(at, place, radii.leg())));
        places
    }
}
