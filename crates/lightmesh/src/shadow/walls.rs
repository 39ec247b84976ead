//! The walls round a light, seen or not.

use super::sectors::{SectorSets, sectors, span};
use crate::base::{Error, MAX_COORDINATE, Point};
use crate::geometry::Grid;
use crate::scene::{Effect, Scene};
use crate::sight::Eye;
use crate::sight::spans::Barriers;

/// Walls are sorted by distance into this many rings.
const RINGS: usize = 32;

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
        self.horizon = horizon;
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
    pub fn shading(&self, turn: f64, distance: f64) -> impl Iterator<Item = &Wall> {
        let indices = self.shading.iter(sectors([turn; 2], 0.0), self.count_within(distance));
        indices.map(|index| &self.all[index])
    }
}
