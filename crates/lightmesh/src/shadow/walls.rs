//! The walls round a light, seen or not.

use either::Either;

use super::sectors::{SectorSets, sectors, span};
use crate::base::{Error, MAX_COORDINATE, Point, Rect};
use crate::geometry::{Beam, Grid, GridBox, Linear, Segment, SegmentIndex};
use crate::scene::{Effect, Scene};
use crate::sight::Eye;
use crate::sight::spans::Barriers;

/// Walls are sorted by distance into this many rings.
const RINGS: usize = 32;
/// Among more walls than this, a sector holds too many to look at for each corner.
const MANY: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// Measured from the light.
    pub ends: [Point; 2],
    /// What it does to light that comes from its left, and from its right.
    pub effects: [Effect; 2],
    /// How near it comes to the light.
    pub distance: f64,
    /// Its place among the barriers, or `u32::MAX`. A barrier has no effects.
    pub barrier: u32,
}

impl Wall {
    #[inline]
    pub fn barrier(&self) -> Option<u32> {
        (self.barrier != u32::MAX).then_some(self.barrier)
    }

    #[inline]
    pub fn is_met_from_right(&self, direction: Point) -> bool {
        (self.ends[1] - self.ends[0]).cross(direction) > 0.0
    }
    /// Whether it stops light that travels along `direction`.
    #[inline]
    pub fn stops(&self, direction: Point) -> bool {
        self.effects[usize::from(self.is_met_from_right(direction))] == Effect::Blocks
    }

    /// Whether it comes within `distance` of `point`.
    #[inline]
    pub fn is_near(&self, point: Point, distance: f64) -> bool {
        point.squared_distance_to(self.ends) <= distance * distance
    }
}

/// The walls out to a horizon, found by direction and distance.
#[derive(Debug, Default)]
pub(super) struct Walls {
    /// Ring by ring, from the light outward.
    pub all: Vec<Wall>,
    pub horizon: f64,
    unsorted: Vec<Wall>,
    ring_ends: [u32; RINGS],
    /// The walls that lie in each sector, and those that can shade it.
    lying: SectorSets,
    shading: SectorSets,
    /// If they are many, the walls by place.
    index: Option<(Grid, SegmentIndex)>,
    contact_tolerance: f64,
}

impl Walls {
    /// Takes the walls within `horizon` of an eye that has settled at `center`. Returns whether
    /// there is terrain too.
    pub fn collect(
        &mut self,
        scene: &Scene,
        eye: &Eye,
        center: Point,
        horizon: f64,
    ) -> Result<bool, Error> {
        self.unsorted.clear();
        (self.horizon, self.contact_tolerance) = (horizon, scene.contact_tolerance());
        let mut has_terrain = false;
        let eye =
            eye.clone().range((horizon + (center - eye.position).length()).min(MAX_COORDINATE));
        scene.for_each_wall_in_reach(&eye, |ends, effects| {
            has_terrain |= effects.contains(&Effect::Terrain);
            if effects.contains(&Effect::Blocks) {
                self.add(ends.map(|end| end - center), effects, u32::MAX);
            }
        })?;
        Ok(has_terrain)
    }

    /// The `grid` has the light at zero.
    pub fn add_barriers(&mut self, barriers: &Barriers, grid: Grid) {
        for (index, barrier) in (0..).zip(&barriers.all) {
            let ends = barrier.ends.map(|end| grid.to_world(end) - grid.to_world(Point::ZERO));
            self.add(ends, [Effect::Passes; 2], index);
        }
    }

    #[inline]
    fn add(&mut self, ends: [Point; 2], effects: [Effect; 2], barrier: u32) {
        let distance = Point::ZERO.squared_distance_to(ends).sqrt();
        if ends[0] != ends[1] && distance <= self.horizon {
            self.unsorted.push(Wall { ends, effects, distance, barrier });
        }
    }

    /// Gets ready for questions about a light that shines from a disc of this radius.
    pub fn sort(&mut self, radius: f64) {
        let (unsorted, mut counts) = (std::mem::take(&mut self.unsorted), [0; RINGS]);
        unsorted.iter().for_each(|wall| counts[self.ring(wall.distance)] += 1);
        // Each ring's start moves on to its end as it is filled.
        let mut total = 0;
        self.ring_ends = counts.map(|count| {
            total += count;
            total - count
        });
        self.all.clone_from(&unsorted);
        self.lying.reset(unsorted.len());
        self.shading.reset(unsorted.len());
        for wall in &unsorted {
            let ring = self.ring(wall.distance);
            let (index, span) = (self.ring_ends[ring] as usize, span(wall.ends));
            (self.all[index], self.ring_ends[ring]) = (*wall, index as u32 + 1);
            // A wall through the source has no direction to speak of.
            let is_through = wall.distance <= radius;
            self.lying.insert(index, sectors(span, f64::from(is_through)));
            if radius > 0.0 {
                self.shading.insert(index, sectors(span, radius / wall.distance));
            }
        }
        self.unsorted = unsorted;
        let ends = self.all.iter().flat_map(|wall| wall.ends);
        let area = (radius > 0.0 && self.all.len() > MANY).then(|| Rect::around(ends)).flatten();
        self.index = area.map(Grid::covering).map(|grid| {
            let segment = |index: usize| {
                Segment::new(grid.snap(self.all[index].ends[0]), grid.snap(self.all[index].ends[1]))
            };
            (grid, SegmentIndex::new(self.all.len(), segment))
        });
    }

    #[inline]
    fn ring(&self, distance: f64) -> usize {
        ((distance * (RINGS as f64 / self.horizon)) as u32 as usize).min(RINGS - 1)
    }

    #[inline]
    fn count_within(&self, distance: f64) -> usize {
        self.ring_ends[self.ring(distance)] as usize
    }

    /// Those that come within `distance` of the light.
    pub fn within(&self, distance: f64) -> impl Iterator<Item = &Wall> {
        self.all[..self.count_within(distance)].iter().filter(move |it| it.distance <= distance)
    }

    /// Whether this wall, and all after it, are farther than `distance`.
    #[inline]
    pub fn are_past(&self, wall: &Wall, distance: f64) -> bool {
        wall.distance > distance + self.horizon / RINGS as f64
    }

    /// In order and with their indices, the walls that may lie within `distance` and between two
    /// [turns](super::sectors::turn), or within the angle whose sine is `spread` of them.
    #[inline]
    pub fn toward(
        &self,
        (turns, spread): ([f64; 2], f64),
        distance: f64,
    ) -> impl Iterator<Item = (usize, &Wall)> {
        let indices = self.lying.iter(sectors(turns, spread), self.count_within(distance));
        indices.map(|index| (index, &self.all[index]))
    }

    /// The walls that may stand between the source and a point within `distance` at this turn.
    #[inline]
    pub fn shading(&self, turn: f64, distance: f64) -> impl Iterator<Item = (usize, &Wall)> {
        let indices = self.shading.iter(sectors([turn; 2], 0.0), self.count_within(distance));
        indices.map(|index| (index, &self.all[index]))
    }

    /// The walls that `coarse` gives or, if walls are many, those that may meet the part of a beam up to
    /// a length. They come in the same order.
    #[inline]
    pub fn narrowed<'a>(
        &'a self,
        coarse: impl Iterator<Item = (usize, &'a Wall)>,
        part: impl FnOnce() -> (Beam, f64),
    ) -> impl Iterator<Item = (usize, &'a Wall)> {
        match &self.index {
            None => Either::Left(coarse),
            Some(index) => Either::Right(
                search(index, part(), self.contact_tolerance)
                    .into_iter()
                    .map(|it| (it, &self.all[it])),
            ),
        }
    }
}

#[inline(never)]
fn search(
    (grid, index): &(Grid, SegmentIndex),
    (beam, length): (Beam, f64),
    margin: f64,
) -> Vec<usize> {
    // In grid units, with some for the rounding of the walls and of the beam.
    let slack = margin * grid.scale + 16.0;
    let [right, left] = [beam.right, beam.left].map(|side| side / side.length());
    let (apex, length) = (grid.to_units(beam.apex), length * grid.scale);
    let far = length / ((1.0 + right.dot(left)) / 2.0).sqrt();
    let [b, c] = [right, left].map(|side| apex + side * far);
    let area = Rect::new(apex, apex).union(Rect::new(b, b)).union(Rect::new(c, c)).padded(slack);
    let sides = [right.left(), -left.left()]
        .map(|inward| Linear { gradient: inward, at_zero: slack - inward.dot(apex) });
    let is_met = |GridBox { min, max }| {
        let bounds = Rect { min: min.to_point(), max: max.to_point() };
        let reaches = |side: Linear| {
            let pick = |slope: f64, low, high| if slope > 0.0 { high } else { low };
            let Point { x, y } = side.gradient;
            side.at(Point::new(
                pick(x, bounds.min.x, bounds.max.x),
                pick(y, bounds.min.y, bounds.max.y),
            )) >= 0.0
        };
        bounds.overlaps(area) & reaches(sides[0]) & reaches(sides[1])
    };
    let mut found = Vec::new();
    index.for_each_where(GridBox::GRID, is_met, |it| found.push(it));
    found.sort_unstable();
    found
}
