//! The parts of walls that an eye's lines come to, whatever those walls do to them.

use super::eye::Eye;
use super::query::Query;
use super::region::Region;
use crate::base::{Error, OccluderId, Point, Rect};
use crate::geometry::{GridBox, GridPoint, Linear, Segment};
use crate::scene::{Cover, Role, Scene};

/// A piece of an outline, or a seal, with the stretches of it that are met.
#[derive(Clone, Debug)]
pub(crate) struct MetWall {
    pub owner: OccluderId,
    pub is_seal: bool,
    /// With the occluder's left on its left.
    pub ends: [Point; 2],
    /// As shares of its length. They may overlap.
    pub stretches: Vec<[f64; 2]>,
}

/// Narrows a stretch to where a linear function, with these values at the wall's ends, is 0 or more.
pub(crate) fn narrowed([from, to]: [f64; 2], [first, last]: [f64; 2]) -> Option<[f64; 2]> {
    let zero = first / (first - last);
    let stretch = match (first < 0.0, last < 0.0) {
        (true, true) => return None,
        (true, false) => [from.max(zero), to],
        (false, true) => [from, to.min(zero)],
        (false, false) => [from, to],
    };
    (stretch[0] < stretch[1]).then_some(stretch)
}

impl Scene {
    /// The walls that end the eye's `region`, or lie within it, on any channel. For an eye with a
    /// target height, those in its dead ground are among them.
    pub(crate) fn walls_met(&self, eye: &Eye, region: &Region) -> Result<Vec<MetWall>, Error> {
        let (query, mut met) = (Query::for_view(self, eye)?, Vec::new());
        let (stage, grid) = (query.stage, query.stage.layout.grid);
        if region.wedges.is_empty() {
            return Ok(met);
        }
        let at = grid.snap(region.eye);
        let area = GridBox::within(region.farthest_of_hull() * grid.scale + 2.0, at);
        let mut add = |wall: Segment, cover: Cover| {
            let wall = cover.directed(wall);
            let ends = [wall.from, wall.to].map(|end| grid.to_world(end.to_point()));
            let place = Rect::new(ends[0], ends[0]).union(Rect::new(ends[1], ends[1]));
            if cover.role != Role::Pressed && region.nears(place, 32.0 * self.contact_tolerance()) {
                let stretches = region.stretches_of(wall.seen_from(at), !eye.is_sloped());
                let (owner, is_seal) =
                    (query.occluders.id_at(cover.occluder), cover.role == Role::Seal);
                met.extend((!stretches.is_empty()).then_some(MetWall {
                    owner,
                    is_seal,
                    ends,
                    stretches,
                }));
            }
        };
        stage.pieces.tree.for_each_in(area, |piece, wall| {
            let covers = stage.pieces.labels(piece).iter();
            covers
                .filter(|cover| stage.live(query.occluders, cover.occluder).is_some())
                .for_each(|&cover| add(wall, cover));
        });
        stage.movers.for_each_in(area, |run| {
            query.for_each_edge(run, area, |wall, cover| {
                if query.occluders.at(cover.occluder).is_some() {
                    add(wall, cover);
                }
            });
        });
        Ok(met)
    }
}

impl Region {
    /// Of a wall that has the eye at zero. One that only touches the region has none.
    fn stretches_of(&self, wall: Segment, heeds_spans: bool) -> Vec<[f64; 2]> {
        let (ends, range) = ([wall.from, wall.to], self.range_in_units());
        let [a, b] = ends.map(GridPoint::to_point);
        let (length, slack) = ((b - a).length(), f64::from(self.tolerance));
        // The stretch in range is a chord of the circle.
        let (middle, aside) = (-a.dot(b - a) / (length * length), a.cross(b) / length);
        let half = ((range * range - aside * aside).max(0.0)).sqrt() / length;
        if wall.is_near(GridPoint::ZERO, self.tolerance) {
            let half = 64.0 * slack / length;
            return vec![[(middle - half).max(0.0), (middle + half).min(1.0)]];
        }
        let in_range = [(middle - half).max(0.0), (middle + half).min(1.0)];
        if wall.from.cross(wall.to) == 0 || in_range[0] >= in_range[1] {
            return Vec::new();
        }
        let pairs = self.wedges.iter().zip(self.wedges.iter().cycle().skip(1));
        let in_hull = pairs.filter(|it| !it.0.end.is_dark()).filter_map(|(wedge, next)| {
            let stretch = narrowed(in_range, ends.map(|end| wedge.ray.cross(end) as f64))?;
            let stretch = narrowed(stretch, ends.map(|end| end.cross(next.ray) as f64))?;
            let stop = wedge.end.wall;
            let is_stop = || ends.iter().all(|&end| stop.is_in_line_with(end, self.tolerance));
            match wedge.end.owner == OccluderId::OPEN || is_stop() {
                true => Some(stretch),
                false => narrowed(stretch, ends.map(|end| stop.side(end) as f64)),
            }
        });
        let is_real =
            |least: f64| move |it: &[f64; 2]| (it[1] - it[0]) * length > least || *it == [0.0, 1.0];
        if !(self.is_cut && heeds_spans) {
            return in_hull.filter(is_real(slack)).collect();
        }
        let in_spans = |stretch: [f64; 2]| {
            self.spans.iter().filter_map(move |span| {
                let narrow = |stretch, side: Linear| narrowed(stretch, [side.at(a), side.at(b)]);
                Self::bounding(span, slack).try_fold(stretch, narrow)
            })
        };
        in_hull.flat_map(in_spans).filter(is_real(slack)).collect()
    }
}
