//! Finds the faces at one bearing from the eye, among many.

use super::aim::bearing;
use super::faces::Face;
use crate::Point;

/// Far more than the rounding of a bearing.
const SLACK: f64 = 1e-12;
const FAN: usize = 8;

/// The bearings that some faces cover, and the least distance of any.
#[derive(Clone, Copy, Debug)]
struct Sector {
    first: f64,
    last: f64,
    nearest: f64,
}

/// A packed tree over faces in the order of their bearings.
#[derive(Clone, Debug, Default)]
pub(super) struct Bearings {
    /// Each with its face's index. A face across +x has two.
    leaves: Vec<(Sector, u32)>,
    /// Tier after tier from the leaves up; each sector joins `FAN` of the tier below.
    sectors: Vec<Sector>,
    tier_starts: Vec<usize>,
}

impl Bearings {
    pub fn clear(&mut self) {
        self.tier_starts.clear();
    }

    pub fn is_built(&self) -> bool {
        !self.tier_starts.is_empty()
    }

    /// Takes faces that are measured from the eye, and look toward it.
    pub fn build<'a>(&mut self, faces: impl Iterator<Item = &'a Face>) {
        let Self { leaves, sectors, tier_starts } = self;
        leaves.clear();
        for (face, index) in faces.zip(0..) {
            let [first, last] = [bearing(face.to) - SLACK, bearing(face.from) + SLACK];
            let nearest = face.distance_to(Point::ZERO) * (1.0 - SLACK);
            let last = if last < first { last + 4.0 } else { last };
            for turn in [-4.0, 0.0, 4.0] {
                let sector = Sector { first: first + turn, last: last + turn, nearest };
                leaves
                    .extend((sector.first <= 4.0 && sector.last >= 0.0).then_some((sector, index)));
            }
        }
        leaves.sort_unstable_by(|a, b| a.0.first.total_cmp(&b.0.first));
        sectors.clear();
        sectors.extend(leaves.iter().map(|leaf| leaf.0));
        tier_starts.extend([0, sectors.len()]);
        while let [.., start, end] = tier_starts[..]
            && end - start > FAN
        {
            for from in (start..end).step_by(FAN) {
                let group = sectors[from..end.min(from + FAN)].iter().copied();
                sectors.extend(group.reduce(|a, b| Sector {
                    first: a.first,
                    last: a.last.max(b.last),
                    nearest: a.nearest.min(b.nearest),
                }));
            }
            tier_starts.push(sectors.len());
        }
    }

    /// Visits the faces that may lie along `direction`, roughly from near to far, and no farther
    /// than the distance that `visit` last returned.
    pub fn search(&self, direction: Point, mut range: f64, visit: &mut impl FnMut(usize) -> f64) {
        self.descend(self.tier_starts.len() - 2, 0, bearing(direction), &mut range, visit);
    }

    fn descend(
        &self,
        tier: usize,
        group: usize,
        bearing: f64,
        range: &mut f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        let sectors = &self.sectors[self.tier_starts[tier]..self.tier_starts[tier + 1]];
        let (mut found, mut count) = ([(0.0, 0); FAN], 0);
        for (sector, index) in sectors[group * FAN..].iter().take(FAN).zip(group * FAN..) {
            found[count] = (sector.nearest, index);
            count += usize::from((sector.first <= bearing) & (bearing <= sector.last));
        }
        found[..count].sort_unstable_by_key(|(nearest, _)| nearest.to_bits());
        for &(nearest, index) in &found[..count] {
            match tier {
                _ if nearest > *range => return,
                0 => *range = visit(self.leaves[index].1 as usize),
                _ => self.descend(tier - 1, index, bearing, range, visit),
            }
        }
    }
}
