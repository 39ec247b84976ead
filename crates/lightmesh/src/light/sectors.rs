//! The turn round a light in 64 sectors, to find the few walls that matter to a corner.

use std::ops::RangeInclusive;

use super::walls::Wall;
use crate::Point;

const SECTORS: usize = 64;
/// In sectors: far more than rounding, and far less than a sector.
const HAIR: f64 = 1e-3;

/// A stand-in for the angle, from 0 to [`SECTORS`]. It grows by at most 16 a radian.
#[inline]
pub(super) fn turn(point: Point) -> f64 {
    let across = point.x / (point.x.abs() + point.y.abs());
    (if point.y < 0.0 { 3.0 + across } else { 1.0 - across }) * (SECTORS / 4) as f64
}

/// The sectors from one [`turn`] counter-clockwise to another, and for the angle whose sine is
/// `spread` on either side. Take them modulo [`SECTORS`].
#[inline]
fn sectors([from, to]: [f64; 2], spread: f64) -> RangeInclusive<usize> {
    // The tangent bounds the angle.
    let margin = HAIR + 16.0 * spread / (1.0 - spread * spread).sqrt();
    let to = if to + HAIR < from { to + SECTORS as f64 } else { to };
    if spread < 1.0 && to - from + 2.0 * margin < SECTORS as f64 {
        let [first, last] = [from - margin, to + margin].map(|turn| (turn + SECTORS as f64) as u32);
        first as usize..=last as usize
    } else {
        0..=SECTORS - 1
    }
}

fn counter_clockwise([a, b]: [Point; 2]) -> [f64; 2] {
    if a.cross(b) < 0.0 { [b, a] } else { [a, b] }.map(turn)
}

/// For each sector, a bound on the squared distance that light has got to.
pub(super) struct Reach([f64; SECTORS]);

impl Reach {
    pub fn new(radius: f64) -> Self {
        Self([radius * radius; SECTORS])
    }

    #[inline]
    pub fn holds(&self, turn: f64, squared: f64) -> bool {
        squared <= self.0[turn as u32 as usize % SECTORS] * (1.0 + 1e-6)
    }

    /// Light has got to this segment.
    pub fn include(&mut self, [a, b]: [Point; 2]) {
        if a != Point::ZERO && b != Point::ZERO {
            for sector in sectors(counter_clockwise([a, b]), 0.0) {
                let reach = &mut self.0[sector % SECTORS];
                *reach = reach.max(a.dot(a).max(b.dot(b)));
            }
        }
    }

    /// Light has got to its range along this arc.
    pub fn include_arc(&mut self, ends: [Point; 2], sweep: f64) {
        let is_whole = f64::from(sweep > 6.0);
        sectors(ends.map(turn), is_whole).for_each(|it| self.0[it % SECTORS] = f64::INFINITY);
    }
}

/// For each sector, the walls that lie in it and those that can shade it, as sets of bits.
#[derive(Debug, Default)]
pub(super) struct WallIndex {
    /// A block for every 64 walls.
    lying: Vec<[u64; SECTORS]>,
    shading: Vec<[u64; SECTORS]>,
    /// The least and the greatest distance of each wall.
    pub distances: Vec<[f64; 2]>,
}

impl WallIndex {
    pub fn refill(&mut self, walls: &[Wall], source_radius: f64) {
        for blocks in [&mut self.lying, &mut self.shading] {
            blocks.clear();
            blocks.resize(walls.len().div_ceil(64), [0; SECTORS]);
        }
        self.distances.clear();
        for (index, wall) in walls.iter().enumerate() {
            let (nearest, span) =
                (wall.squared_distance(Point::ZERO).sqrt(), counter_clockwise(wall.ends));
            let [a, b] = wall.ends.map(|end| end.dot(end));
            self.distances.push([nearest, a.max(b).sqrt()]);
            // A wall through the source has no direction to speak of.
            let spread = source_radius / nearest;
            for (blocks, spread) in
                [(&mut self.lying, f64::from(spread >= 1.0)), (&mut self.shading, spread)]
            {
                let block = &mut blocks[index / 64];
                sectors(span, spread).for_each(|it| block[it % SECTORS] |= 1 << (index % 64));
            }
        }
    }

    /// Visits the walls that may lie in this direction, or within the angle whose sine is `spread`.
    #[inline]
    pub fn for_each_toward(&self, turn: f64, spread: f64, visit: impl FnMut(usize)) {
        for_each_in(&self.lying, sectors([turn; 2], spread), visit);
    }

    /// Visits the walls that may stand between the source and something in this direction.
    #[inline]
    pub fn for_each_shading(&self, turn: f64, visit: impl FnMut(usize)) {
        for_each_in(&self.shading, sectors([turn; 2], 0.0), visit);
    }
}

#[inline]
fn for_each_in(
    blocks: &[[u64; SECTORS]],
    sectors: RangeInclusive<usize>,
    mut visit: impl FnMut(usize),
) {
    for (index, block) in blocks.iter().enumerate() {
        let mut walls = sectors.clone().fold(0, |walls, sector| walls | block[sector % SECTORS]);
        while walls != 0 {
            visit(index * 64 + walls.trailing_zeros() as usize);
            walls &= walls - 1;
        }
    }
}
