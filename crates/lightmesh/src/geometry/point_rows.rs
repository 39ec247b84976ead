//! Points in rows, so that those in a shape come as a few runs of indices.

use std::ops::Range;

use crate::base::{Point, Rect};

/// Points parted into rows by y, and within a row in the order of x.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointRows {
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// Where each point stood in the list that was given.
    pub places: Vec<u32>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub points: Range<usize>,
    /// The least and the greatest y in it.
    pub low: f64,
    pub high: f64,
    /// The number of steps from point to point in a unit of x.
    per_unit: f64,
}

impl PointRows {
    /// Rows half as far apart as the points are. A lattice keeps its own.
    pub fn new(points: &[Point]) -> Self {
        Self::cut(points, |size, levels| {
            let rows = 2.0 * (points.len() as f64 * size.y / size.x).sqrt();
            if levels as f64 > 2.0 * rows { (points.len() as f64 / rows) as usize } else { 1 }
        })
    }

    /// A row for each y. Points that come row by row keep their order.
    pub fn level(points: &[Point]) -> Self {
        Self::cut(points, |_, _| 1)
    }

    /// `least` gives the least number of points in a row, from their extent and their number of ys.
    fn cut(points: &[Point], least: impl FnOnce(Point, usize) -> usize) -> Self {
        let Some(area) = Rect::around(points) else { return Self::default() };
        let mut sorted: Vec<(Point, u32)> = points.iter().copied().zip(0..).collect();
        sorted.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let levels = sorted.chunk_by(|a, b| a.0.y == b.0.y).count();
        let (least, mut rows, mut start) = (least(area.size(), levels), Vec::new(), 0);
        for end in 1..=sorted.len() {
            let high = sorted[end - 1].0.y;
            if sorted.get(end).is_none_or(|next| end - start >= least && next.0.y > high) {
                let low = sorted[start].0.y;
                sorted[start..end].sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
                let per_unit = (end - 1 - start) as f64 / (sorted[end - 1].0.x - sorted[start].0.x);
                rows.push(Row { points: start..end, low, high, per_unit });
                start = end;
            }
        }
        let (xs, (ys, places)) =
            sorted.into_iter().map(|(at, place)| (at.x, (at.y, place))).unzip();
        Self { xs, ys, places, rows }
    }

    #[inline]
    pub fn point(&self, index: usize) -> Point {
        Point::new(self.xs[index], self.ys[index])
    }

    /// The rows that may hold a point whose y is from `low` to `high`.
    #[inline]
    pub fn between(&self, low: f64, high: f64) -> impl Iterator<Item = &Row> {
        let first = self.rows.partition_point(|row| row.high < low);
        self.rows[first..].iter().take_while(move |row| row.low <= high)
    }

    /// The index of the row's first point that is not left of `x`, or else its end.
    #[inline]
    pub fn first_from(&self, row: &Row, x: f64) -> usize {
        let xs = &self.xs[row.points.clone()];
        // Where points are evenly spread, as in a lattice, the first guess is right.
        let guess = (((x - xs[0]) * row.per_unit + 1.0) as usize).min(xs.len());
        let is_right = (guess == 0 || xs[guess - 1] < x) && xs.get(guess).is_none_or(|&at| at >= x);
        row.points.start + if is_right { guess } else { xs.partition_point(|&at| at < x) }
    }

    /// The points of a row whose x is from `left` to `right`, where these are expected to be few.
    #[inline]
    pub fn few(&self, row: &Row, left: f64, right: f64) -> Range<usize> {
        let start = self.first_from(row, left);
        start..start + self.xs[start..row.points.end].iter().take_while(|&&x| x <= right).count()
    }

    /// The points of a row whose x is from `left` to `right`.
    #[inline]
    pub fn span(&self, row: &Row, left: f64, right: f64) -> Range<usize> {
        let start = self.first_from(row, left);
        start..self.first_from(row, right.next_up()).max(start)
    }

    /// Runs that hold all the points in `area`, and some above and below it.
    #[inline]
    pub fn near(&self, Rect { min, max }: Rect) -> impl Iterator<Item = Range<usize>> {
        self.between(min.y, max.y).map(move |row| self.span(row, min.x, max.x))
    }
}
