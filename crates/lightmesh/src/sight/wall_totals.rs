//! The measures of a region that ends on walls all round, a vector at a time.

use fearless_simd::{Level, dispatch, prelude::*};

use super::ends::{CHUNK, ENDS, Ends, hit, surely_wide};
use super::measures::Totals;
use super::region::Region;
use crate::base::Point;
use crate::geometry::{MOST_LANES, Points};

const LANE_NUMBERS: [f64; MOST_LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

impl Region {
    /// `None` if it has a range or dead ground, or a wedge has no wall or is very thin. Without `ALL`,
    /// only the area is filled in.
    #[inline]
    pub(super) fn wall_totals<const ALL: bool>(&self) -> Option<Totals> {
        if self.range.is_some() || self.is_cut {
            return None;
        }
        ENDS.with_borrow_mut(
            |ends| dispatch!(Level::new(), simd => self.total_with::<_, ALL>(simd, ends)),
        )
    }

    #[inline(always)]
    fn total_with<S: Simd, const ALL: bool>(&self, simd: S, ends: &mut Ends) -> Option<Totals> {
        let (lanes, closing) = (Points::<S>::LANES, self.wedges.last()?.end.wall);
        let splat = |value: f64| S::f64s::splat(simd, value);
        let numbers = S::f64s::from_slice(simd, &LANE_NUMBERS[..lanes]);
        let mut last = Points::splat(simd, hit(closing, self.wedges[0].ray));
        // Every eighth wedge goes to the same sum at any width, so the bits are the same on any processor.
        let mut sums = [[0.0; MOST_LANES]; 5];
        let [mut thinnest, mut nearest, mut farthest] =
            [f64::INFINITY, f64::INFINITY, 0.0].map(splat);
        for start in (0..self.wedges.len()).step_by(CHUNK) {
            if !ends.fill_with(simd, &self.wedges, start) {
                return None;
            }
            let count = CHUNK.min(self.wedges.len() - start);
            for at in (0..count).step_by(lanes) {
                let (from, to) = (ends.from.load(simd, at), ends.to.load(simd, at));
                let (in_use, doubled) = (numbers.simd_lt((count - at) as f64), from.cross(to));
                thinnest = in_use.select(thinnest.min(doubled), thinnest);
                let mut terms = [doubled; 5];
                if ALL {
                    let (along, shadow) =
                        (to - from, from - to.after(std::mem::replace(&mut last, to)));
                    let ([a, b], [c, d], base) =
                        (from.coordinates(), to.coordinates(), along.dot(along));
                    terms = [
                        doubled,
                        (a + c) * doubled,
                        (b + d) * doubled,
                        base.sqrt(),
                        shadow.dot(shadow).sqrt(),
                    ];
                    let (first, second) = (from.dot(from), to.dot(to));
                    let has_foot = (from.dot(along) * to.dot(along)).simd_lt(0.0);
                    let own = has_foot.select(doubled * doubled / base, first.min(second));
                    nearest = in_use.select(nearest.min(own), nearest);
                    farthest = in_use.select(farthest.max(first.max(second)), farthest);
                }
                for k in 0..if ALL { terms.len() } else { 1 } {
                    let own = &mut sums[k][at % MOST_LANES..][..lanes];
                    (S::f64s::from_slice(simd, own) + in_use.select(terms[k], splat(0.0)))
                        .store_slice(own);
                }
            }
        }
        let total = |k: usize| {
            let [a, b, c, d, e, f, g, h] = sums[k];
            ((a + e) + (c + g)) + ((b + f) + (d + h))
        };
        (thinnest.reduce_min() > surely_wide(self.grid)).then(|| Totals {
            doubled_area: total(0),
            moment: Point::new(total(1), total(2)),
            perimeter: total(3) + total(4),
            occlusivity: total(4),
            nearest_squared: nearest.reduce_min(),
            farthest_squared: farthest.reduce_max(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rect;
    use crate::geometry::Shape;
    use crate::scene::{Occluder, Scene};

    #[test]
    fn every_vector_width_gives_the_same_bits_and_agrees_with_the_stretches() {
        let (mut random, mut quick, mut ends) = (fastrand::Rng::with_seed(1), 0, Ends::EMPTY);
        let values = |it: Totals| {
            let Totals {
                doubled_area,
                perimeter,
                occlusivity,
                nearest_squared,
                farthest_squared,
                ..
            } = it;
            [
                doubled_area,
                it.moment.length(),
                perimeter,
                occlusivity,
                nearest_squared,
                farthest_squared,
            ]
        };
        for count in 0..100 {
            let mut anywhere = || Point::new(random.f64(), random.f64()) * 100.0;
            let mut wall = |_| {
                let from = anywhere();
                Occluder::wall(Shape::segment(from, from + anywhere() * 0.03))
            };
            let walls: Vec<_> = (0..count).map(&mut wall).collect();
            let scene = Scene::bounded(Rect::new([0, 0], [100, 100]), walls).unwrap();
            let region = scene.view(anywhere()).unwrap();
            let [wide, narrow] = [Level::new(), Level::baseline()].map(|level| {
                dispatch!(level, simd => region.total_with::<_, true>(simd, &mut ends)).map(values)
            });
            assert_eq!(wide, narrow);
            for (own, expected) in wide.into_iter().flatten().zip(values(region.stretch_totals())) {
                assert!((own - expected).abs() <= 1e-11 * expected, "{own} and {expected}");
            }
            assert_eq!(region.area(), region.measures().area);
            quick += usize::from(wide.is_some());
        }
        assert!(quick > 90, "{quick}");
    }
}
