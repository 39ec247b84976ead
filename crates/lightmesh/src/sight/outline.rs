//! A region's corners.

use std::hint::select_unpredictable as select;

use super::Region;
use super::boundary::hit;
use crate::Point;
use crate::geometry::{Cell, Segment};

/// Wedges taken at a time by the quick outline.
const CHUNK: usize = 256;

impl Region {
    /// The corners, counter-clockwise, with arcs flattened. The first is not repeated.
    pub fn outline(&self) -> Vec<Point> {
        let mut outline = Vec::new();
        self.outline_into(&mut outline);
        outline
    }

    /// Replaces `outline` with [`Self::outline`], keeping its memory.
    pub fn outline_into(&self, outline: &mut Vec<Point>) {
        if self.range.is_some() || !self.outline_from_rays(outline) {
            self.outline_from_spans(outline);
        }
    }

    fn outline_from_spans(&self, outline: &mut Vec<Point>) {
        outline.clear();
        let (grid, resolution) = (self.grid, self.grid.resolution());
        let mut last = Point::new(f64::INFINITY, 0.0);
        self.for_each_span(|span| {
            let is_new = |from: Point, to: Point| usize::from((to - from).magnitude() > resolution);
            // Whether a shadow edge comes first is as good as random, so do not branch on it.
            outline.push(grid.to_world(span.from));
            outline.truncate(outline.len() - 1 + is_new(last, span.from));
            last = span.from;
            if span.sweep > 0.0 {
                outline.extend(self.inner_corners(span).map(|corner| {
                    last = corner;
                    grid.to_world(corner)
                }));
            }
            if is_new(last, span.to) == 1 {
                outline.push(grid.to_world(span.to));
            }
            last = span.to;
        });
        if let [first, .., last] = outline[..]
            && (last - first).magnitude() * grid.scale <= resolution
        {
            outline.pop();
        }
    }

    /// The same points in a quarter of the time, or `false` if the region is too odd for this way.
    ///
    /// Most neighbouring walls share a corner, which needs no intersection. Elsewhere the ray runs
    /// through the corner of one of them, and on to the other.
    fn outline_from_rays(&self, outline: &mut Vec<Point>) -> bool {
        let (wedges, grid) = (&self.wedges[..], self.grid);
        let Some(last) = wedges.last() else { return false };
        let resolution = grid.resolution();
        // No wedge whose rays' cross product is larger can be thinner than the resolution.
        let thin = (resolution * f64::from(Cell::LIMIT) * 8.0) as i64;
        let (mut is_odd, mut length, mut corner) = (false, 0, last.end.wall.to);
        for (start, chunk) in (0..).step_by(CHUNK).zip(wedges.chunks(CHUNK)) {
            outline.resize(outline.len().max(length + 2 * chunk.len()), Point::ZERO);
            let points = &mut outline[length..];
            // The wedges that begin with a shadow edge. Each adds a point.
            let (mut shadows, mut count) = ([0_u8; CHUNK], 0);
            for (index, wedge) in chunk.iter().enumerate() {
                let Segment { from, to } = wedge.end.wall;
                let is_shadow = !from.is(std::mem::replace(&mut corner, to));
                points[index + count] =
                    grid.to_world(select(is_shadow, wedge.ray, from).to_point());
                shadows[count % CHUNK] = index as u8;
                count += usize::from(is_shadow);
            }
            for (earlier, &index) in shadows[..count].iter().enumerate() {
                let (place, index) = (usize::from(index) + earlier, start + usize::from(index));
                let (before, after) =
                    (wedges.get(index.wrapping_sub(1)).unwrap_or(last), &wedges[index]);
                let (ray, next) = (after.ray, wedges.get(index + 1).unwrap_or(&wedges[0]).ray);
                let goes_out = before.end.wall.to.is(ray);
                let deep = select(goes_out, after, before).end;
                let (near, far) = (ray.to_point(), hit(deep.wall, ray));
                is_odd |= !(goes_out | after.end.wall.from.is(ray))
                    | !deep.owner.is_wall()
                    | (before.ray.cross(ray).min(ray.cross(next)) <= thin)
                    | ((far - near).dot(near) <= thin as f64);
                points[place + 1] = points[place];
                points[place + usize::from(goes_out)] = grid.to_world(far);
            }
            length += chunk.len() + count;
        }
        outline.truncate(length);
        !is_odd
    }
}

#[cfg(test)]
mod tests {
    use crate::{Occluder, Rect, Scene, Shape};

    #[test]
    fn both_ways_give_the_same_ring() {
        let (mut random, mut quick) = (fastrand::Rng::with_seed(1), 0);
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
            let (mut from_rays, mut from_spans) = (Vec::new(), Vec::new());
            region.outline_from_spans(&mut from_spans);
            if region.outline_from_rays(&mut from_rays) {
                let start = from_rays.iter().position(|&point| point == from_spans[0]).unwrap();
                from_rays.rotate_left(start);
                assert_eq!(from_rays, from_spans);
                quick += 1;
            }
        }
        assert!(quick > 200);
    }
}
