//! A region's corners.

use fearless_simd::{Level, dispatch, prelude::*};

use super::ends::{CHUNK, ENDS, Ends, surely_wide};
use super::region::Region;
use crate::base::Point;
use crate::geometry::Points;

impl Region {
    /// The corners, counter-clockwise, with arcs flattened. The first is not repeated.
    ///
    /// Holes and islands are joined to the rest by cuts of no width, so that the ring can be filled
    /// as it is. [`Self::shapes`] keeps them apart.
    pub fn outline(&self) -> Vec<Point> {
        let mut outline = Vec::new();
        self.outline_into(&mut outline);
        outline
    }

    /// Replaces `outline` with [`Self::outline`], keeping its memory.
    pub fn outline_into(&self, outline: &mut Vec<Point>) {
        if self.is_cut {
            return self.outline_of_rings(outline);
        }
        let of_walls = |ends: &mut Ends| dispatch!(Level::new(), simd => self.outline_of_walls(simd, ends, outline));
        if self.range.is_some() || !ENDS.with_borrow_mut(of_walls) {
            self.outline_from_stretches(outline);
        }
        if let [first, .., last] = outline[..]
            && (last - first).magnitude() * self.grid.scale <= self.grid.resolution()
        {
            outline.pop();
        }
    }

    fn outline_from_stretches(&self, outline: &mut Vec<Point>) {
        outline.clear();
        let (grid, resolution) = (self.grid, self.grid.resolution());
        let mut last = Point::new(f64::INFINITY, 0.0);
        self.for_each_stretch(
            #[inline(always)]
            |stretch| {
                let is_new =
                    |from: Point, to: Point| usize::from((to - from).magnitude() > resolution);
                // Whether a shadow edge comes first is as good as random, so do not branch on it.
                outline.push(grid.to_world(stretch.from));
                outline.truncate(outline.len() - 1 + is_new(last, stretch.from));
                last = stretch.from;
                if stretch.sweep > 0.0 {
                    outline.extend(self.inner_corners(stretch).map(|corner| {
                        last = corner;
                        grid.to_world(corner)
                    }));
                }
                if is_new(last, stretch.to) == 1 {
                    outline.push(grid.to_world(stretch.to));
                }
                last = stretch.to;
            },
        );
    }

    /// The same points, a vector at a time, or `false` if a wedge has no wall or is very thin.
    #[inline(always)]
    fn outline_of_walls<S: Simd>(
        &self,
        simd: S,
        ends: &mut Ends,
        outline: &mut Vec<Point>,
    ) -> bool {
        let (grid, lanes) = (self.grid, Points::<S>::LANES);
        let (mut length, mut is_plain) = (0, true);
        let mut last = Points::splat(simd, Point::new(f64::INFINITY, 0.0));
        // Most outlines have fewer points than this, and zeroing room for the rest is not free.
        outline.resize(outline.len().max(self.wedges.len() * 3 / 2 + 2 * lanes), Point::ZERO);
        for start in (0..self.wedges.len()).step_by(CHUNK) {
            is_plain &= ends.fill_with(simd, &self.wedges, start);
            let count = CHUNK.min(self.wedges.len() - start);
            for at in (0..count).step_by(lanes) {
                let (from, to) = (ends.from.load(simd, at), ends.to.load(simd, at));
                let used = lanes.min(count - at);
                let in_use = (1 << used) - 1;
                is_plain &= from.cross(to).simd_le(surely_wide(grid)).to_bitmask() & in_use == 0;
                let shadow = from - to.after(std::mem::replace(&mut last, to));
                let is_new = shadow.magnitude().simd_gt(grid.resolution()).to_bitmask() & in_use;

                let (from, to) = (from.to_world(grid), to.to_world(grid));
                if outline.len() < length + 2 * lanes {
                    outline.resize(2 * (self.wedges.len() + lanes), Point::ZERO);
                }
                let (points, mut added) = (&mut outline[length..][..2 * lanes], 0);
                for lane in 0..lanes {
                    points[lane + added] = from[lane];
                    added += (is_new >> lane & 1) as usize;
                    points[lane + added] = to[lane];
                }
                length += used + added;
            }
        }
        outline.truncate(length);
        is_plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rect;
    use crate::geometry::Shape;
    use crate::scene::{Occluder, Scene};

    #[test]
    fn both_ways_give_the_same_ring_at_every_vector_width() {
        let (mut random, mut quick) = (fastrand::Rng::with_seed(1), 0);
        let levels = [
            Level::new(),
            Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
        ];
        let mut ends = Ends::EMPTY;
        for round in 0..400 {
            let size = [8, 1000][round % 2];
            let mut point = || [random.i32(0..size), random.i32(0..size)];
            let post = |[x, y]: [i32; 2]| {
                Occluder::solid(Shape::polygon([[x, y], [x + 2, y + 1], [x, y + 1]]))
            };
            let posts: Vec<_> = (0..size / 4).map(|_| post(point())).collect();
            let region = Scene::bounded(Rect::new([0, 0], [size, size]), posts)
                .unwrap()
                .view(point())
                .unwrap();
            let (mut from_walls, mut from_stretches) = (Vec::new(), Vec::new());
            region.outline_from_stretches(&mut from_stretches);
            let level = levels[round / 2 % levels.len()];
            if dispatch!(level, simd => region.outline_of_walls(simd, &mut ends, &mut from_walls)) {
                assert_eq!(from_walls, from_stretches);
                quick += 1;
            }
        }
        assert!(quick > 200);
    }
}
