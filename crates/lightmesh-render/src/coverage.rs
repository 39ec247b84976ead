//! The exact share of each pixel that polygons cover.
//!
//! An edge adds to each pixel that it crosses the change in covered area from the pixel before.
//! A running sum along the row then gives the coverage, so triangles that share an edge leave no
//! seam, and filling costs the perimeter plus one addition a pixel.

use std::ops::Range;

use lightmesh::Point;

pub(crate) struct Coverage {
    size: [usize; 2],
    /// Two spare columns take what lies right of the picture.
    changes: Vec<f32>,
    /// The columns of each row that have changes.
    touched: Vec<Range<usize>>,
    rows: Range<usize>,
}

const NOTHING: Range<usize> = Range { start: usize::MAX, end: 0 };

impl Coverage {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let changes = vec![0.0; (width + 2) * height];
        Self { size: [width, height], changes, touched: vec![NOTHING; height], rows: NOTHING }
    }

    /// Adds a closed ring, in pixels. It may reach outside the picture.
    pub fn add_ring(&mut self, ring: impl IntoIterator<Item = Point>) {
        let mut ring = ring.into_iter();
        let Some(first) = ring.next() else { return };
        ring.chain([first]).fold(first, |from, to| {
            self.add_edge(from, to);
            to
        });
    }

    fn add_edge(&mut self, from: Point, to: Point) {
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let (start, end) = (top.y.max(0.0), bottom.y.min(self.size[1] as f64));
        if start >= end {
            return;
        }
        let x_at = |y: f64| top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
        let rows = start as usize..end.ceil() as usize;
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
        for row in rows {
            let (upper, lower) = (start.max(row as f64), end.min(row as f64 + 1.0));
            let (a, b) = (x_at(upper), x_at(lower));
            self.add_to_row(row, a.min(b), a.max(b), sign * (lower - upper));
        }
    }

    /// Adds the part of an edge that runs from `left` to `right` within one row, `rise` high.
    fn add_to_row(&mut self, row: usize, left: f64, right: f64, rise: f64) {
        let width = self.size[0];
        let changes = &mut self.changes[row * (width + 2)..][..width + 2];
        let [first, last] = [left, right].map(|x| (x as usize).min(width));
        // The mean over the edge of how far `x` lies to its right: the area left of `x`.
        let area_before = |x: f64| match x {
            _ if x <= left => 0.0,
            _ if x >= right => x - (left + right) / 2.0,
            _ => (x - left) * (x - left) / (2.0 * (right - left)),
        };
        let (mut area, mut covered) = (area_before(first as f64), 0.0);
        for (column, change) in (first..).zip(&mut changes[first..=last]) {
            let next = area_before(column as f64 + 1.0);
            let share = if right <= 0.0 { 1.0 } else { next - area };
            *change += (rise * (share - covered)) as f32;
            (area, covered) = (next, share);
        }
        changes[last + 1] += (rise * (1.0 - covered)) as f32;
        let touched = &mut self.touched[row];
        *touched = touched.start.min(first)..touched.end.max(last + 2);
    }

    /// Visits the column, row and coverage of each covered pixel, and empties the buffer.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, usize, f32)) {
        let width = self.size[0];
        for row in std::mem::replace(&mut self.rows, NOTHING) {
            let mut sum = 0.0;
            for column in std::mem::replace(&mut self.touched[row], NOTHING) {
                sum += std::mem::take(&mut self.changes[row * (width + 2) + column]);
                if column < width && sum.abs() > 1e-4 {
                    visit(column, row, sum.abs().min(1.0));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coverage_sums_to_the_area_inside_the_picture() {
        let area = |ring: &[[f64; 2]]| {
            let (mut coverage, mut sum) = (Coverage::new([8, 8]), 0.0);
            coverage.add_ring(ring.iter().map(|&[x, y]| Point::new(x, y)));
            coverage.drain(|_, _, share| sum += share);
            sum
        };
        assert!((area(&[[0.5, 0.25], [7.5, 1.25], [2.5, 6.25]]) - 20.0).abs() < 1e-4);
        assert!((area(&[[-10.0, -10.0], [20.0, 20.0], [-10.0, 20.0]]) - 32.0).abs() < 1e-4);
        assert!((area(&[[-4.0, 0.0], [12.0, 1.0], [12.0, 0.0]]) - 4.0).abs() < 1e-4);
    }
}
