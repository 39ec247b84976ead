//! Where the rays of wedges meet their walls, with vector instructions.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch, prelude::*};

use super::region::Wedge;
use crate::base::{OccluderId, Point};
use crate::geometry::{Columns, Grid, GridPoint, MOST_LANES, Points, Segment};

/// Wedges taken at a time.
pub(super) const CHUNK: usize = 64;

thread_local! {
    /// Zeroing fresh space would take a tenth of a small outline's time.
    pub(super) static ENDS: RefCell<Ends> = const { RefCell::new(Ends::EMPTY) };
}

/// Where `ray` meets the wall's line. An end of the wall comes out exact, and so does the fixed
/// coordinate of a level or upright wall.
#[inline]
pub(super) fn hit(wall: Segment, ray: GridPoint) -> Point {
    let (part, whole) = (wall.from.cross(ray), wall.along().cross(ray));
    wall.from.to_point() - wall.along().to_point() * (part as f64 / whole as f64)
}

/// [`hit`], in every lane.
#[inline(always)]
fn hits<S: Simd>(from: Points<S>, along: Points<S>, rays: Points<S>) -> Points<S> {
    from - along.times(from.cross_exactly(rays) / along.cross_exactly(rays))
}

/// If the cross product of a stretch's ends is larger, the stretch shows on this grid at any distance.
#[inline]
pub(super) fn surely_wide(grid: Grid) -> f64 {
    grid.resolution() * f64::from(GridPoint::LIMIT) * 4.0
}

/// The two ends of what each wedge of a chunk sees of its wall, in grid units from the eye. Where it has
/// no wall, they are noise.
pub(super) struct Ends {
    pub from: Columns<CHUNK>,
    pub to: Columns<CHUNK>,
    rays: Columns<{ CHUNK + MOST_LANES }>,
}

impl Ends {
    pub const EMPTY: Self = Self { from: Columns::ZERO, to: Columns::ZERO, rays: Columns::ZERO };

    /// [`Self::fill_with`] the widest vectors that the processor has.
    #[inline(never)]
    pub fn fill(&mut self, wedges: &[Wedge], start: usize) {
        dispatch!(Level::new(), simd => self.fill_with(simd, wedges, start));
    }

    /// Takes the wedges from `start` on, and returns whether all have walls.
    #[inline(always)]
    pub fn fill_with<S: Simd>(&mut self, simd: S, wedges: &[Wedge], start: usize) -> bool {
        let chunk = &wedges[start..][..CHUNK.min(wedges.len() - start)];
        let mut are_walls = true;
        // Two short loops overlap their turns better than one long one.
        for at in (0..chunk.len()).step_by(Points::<S>::LANES) {
            let [rays, starts, ends, owners] = transpose(simd, &chunk[at..]);
            let starts = Points::<S>::from_grid_points(starts);
            self.rays.store(at, Points::<S>::from_grid_points(rays));
            self.from.store(at, starts);
            self.to.store(at, Points::from_grid_points(ends) - starts);
            let last_wall = u64::from(OccluderId::BOUNDS.index);
            are_walls &= (owners & 0xffff_ffff).simd_le(last_wall).all_true();
        }
        let next = wedges.get(start + chunk.len()).unwrap_or(&wedges[0]);
        self.rays.set(chunk.len(), next.ray.to_point());
        for at in (0..chunk.len()).step_by(Points::<S>::LANES) {
            let (from, along) = (self.from.load(simd, at), self.to.load(simd, at));
            self.from.store(at, hits(from, along, self.rays.load(simd, at)));
            self.to.store(at, hits(from, along, self.rays.load(simd, at + 1)));
        }
        are_walls
    }
}

/// The rays, the walls' two ends and the owners of the first wedges. Spare lanes repeat the first.
#[inline(always)]
fn transpose<S: Simd>(simd: S, wedges: &[Wedge]) -> [S::u64s; 4] {
    let lanes = Points::<S>::LANES;
    let mut words = [[0; 4]; MOST_LANES];
    for (lane, words) in words[..lanes].iter_mut().enumerate() {
        *words = bytemuck::cast(wedges[select(lane < wedges.len(), lane, 0)].to_words());
    }
    let words = words.as_flattened();
    let (a, b) = S::u64s::from_slice(simd, &words[..lanes])
        .deinterleave(S::u64s::from_slice(simd, &words[lanes..2 * lanes]));
    let (c, d) = S::u64s::from_slice(simd, &words[2 * lanes..3 * lanes])
        .deinterleave(S::u64s::from_slice(simd, &words[3 * lanes..4 * lanes]));
    let ((rays, ends), (starts, owners)) = (a.deinterleave(c), b.deinterleave(d));
    [rays, starts, ends, owners]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sight::region::Stop;

    #[test]
    fn vectors_round_as_integers_do() {
        let (mut random, mut ends) = (fastrand::Rng::with_seed(1), Ends::EMPTY);
        for round in 0..300 {
            let most = 1 << (29 - round % 20);
            let mut grid_point =
                || GridPoint::new(random.i32(-most..=most), random.i32(-most..=most));
            let wedge = |_| {
                let end = Stop {
                    wall: Segment::new(grid_point(), grid_point()),
                    owner: OccluderId::BOUNDS,
                };
                Wedge { ray: grid_point() + grid_point(), end }
            };
            let wedges: Vec<_> = (0..=round % CHUNK).map(wedge).collect();
            ends.fill(&wedges, 0);
            for (at, Wedge { ray, end }) in wedges.iter().enumerate() {
                let rays = [*ray, wedges[(at + 1) % wedges.len()].ray];
                assert_eq!(
                    [ends.from.get(at), ends.to.get(at)],
                    rays.map(|ray| hit(end.wall, ray))
                );
            }
        }
    }
}
