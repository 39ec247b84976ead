//! A region as plain words, so that a garbage-collected language can own it outright.

use super::region::{Region, Status, Stop, Wedge};
use super::spans::Span;
use crate::base::{OccluderId, Point};
use crate::geometry::{Grid, GridPoint, Segment};

const NUMBERS: usize = 10;
const HEADER: usize = 2 * NUMBERS + 5;

impl Region {
    /// Replaces `words` with all that the region holds.
    pub(crate) fn pack(&self, words: &mut Vec<u32>) {
        let [range, arc_tolerance] = [self.range, self.arc_tolerance].map(|it| it.unwrap_or(-1.0));
        let (stamp, Grid { scale, origin }) = (f64::from_bits(self.stamp.get()), self.grid);
        let Self { eye, facing, fov, .. } = *self;
        let numbers: [f64; NUMBERS] =
            [stamp, eye.x, eye.y, range, facing, fov, arc_tolerance, scale, origin.x, origin.y];
        words.clear();
        words.extend_from_slice(bytemuck::cast_slice(&numbers));
        words.extend([self.status as u32, self.is_approximate.into(), self.tolerance as u32]);
        let spans: &[u32] = if self.is_cut { bytemuck::cast_slice(&self.spans) } else { &[] };
        words.extend([self.is_cut.into(), spans.len() as u32]);
        words.extend_from_slice(spans);
        words.extend(self.wedges.iter().flat_map(|wedge| wedge.to_words()));
    }

    /// Becomes the region that [`Self::pack`] wrote, keeping its memory.
    pub(crate) fn unpack(&mut self, words: &[u32]) {
        let numbers: [f64; NUMBERS] =
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..2 * NUMBERS]));
        let [stamp, x, y, range, facing, fov, arc_tolerance, scale, left, bottom] = numbers;
        let [status, is_approximate, tolerance, is_cut, span_words] =
            [0, 1, 2, 3, 4].map(|at| words[2 * NUMBERS + at]);
        let (spans, wedges) = words[HEADER..].split_at(span_words as usize);
        let spans = bytemuck::cast_slice::<_, u8>(spans).chunks(size_of::<Span>());
        self.is_cut = is_cut != 0;
        self.spans.clear();
        self.spans.extend(spans.map(bytemuck::pod_read_unaligned::<Span>));
        self.stamp.set(stamp.to_bits());
        self.status = [Status::Ok, Status::InsideSolid, Status::OutsideBounds][status as usize];
        (self.is_approximate, self.tolerance) = (is_approximate != 0, tolerance as i32);
        (self.eye, self.facing, self.fov) = (Point::new(x, y), facing, fov);
        [self.range, self.arc_tolerance] =
            [range, arc_tolerance].map(|it| (it >= 0.0).then_some(it));
        self.grid = Grid { scale, origin: Point::new(left, bottom) };
        let grid_point = |x: u32, y: u32| GridPoint { x: x as i32, y: y as i32 };
        let wedge = |&[a, b, c, d, e, f, index, generation]: &[u32; 8]| Wedge {
            ray: grid_point(a, b),
            end: Stop {
                wall: Segment { from: grid_point(c, d), to: grid_point(e, f) },
                owner: OccluderId { index, generation },
            },
        };
        self.wedges.clear();
        self.wedges.extend(wedges.as_chunks().0.iter().map(wedge));
    }
}
