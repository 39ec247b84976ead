//! A grid that finds the shadows over a point. It is turned to the light, where the boxes round
//! long shadows are tight. Its cells wrap round a table, so empty ground takes no room.

use super::axes::Axes;
use crate::base::{Point, Rect};

/// Cells grow until a box covers at most this many, on average.
const MOST_CELLS: f64 = 12.0;

#[derive(Debug, Default)]
pub(super) struct Bins {
    axes: Axes,
    /// Each with its key.
    boxes: Vec<(Rect, u32)>,
    corner: Point,
    cells_per_unit: Point,
    /// How far on in the table the next row starts.
    stride: usize,
    /// Where each bin's entries start, and where the last one's end. Bins number a power of two.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Bins {
    /// Sorts boxes on these axes, each with its key, into cells of about their mean size.
    pub fn refill(&mut self, axes: Axes, boxes: impl Iterator<Item = (Rect, u32)>) {
        self.axes = axes;
        self.boxes.clear();
        boxes.for_each(|item| self.boxes.push(item));
        let boxes = || self.boxes.iter().map(|item| item.0);
        let all = boxes().reduce(Rect::union).unwrap_or(Rect::new(Point::ZERO, Point::ZERO));
        let count = self.boxes.len().max(1) as f64;
        let sum = |part: fn(Point) -> f64| boxes().map(|it| part(it.size())).sum::<f64>() / count;
        let least = (1e-9 * all.extent()).max(1e-30);
        let mean = Point::new(sum(|size| size.x).max(least), sum(|size| size.y).max(least));
        // The cells that a box covers on average, if they are `scale` times the mean box.
        let spread = sum(|size| size.x * size.y) / (mean.x * mean.y);
        let scale = (spread / (MOST_CELLS - 3.0)).sqrt().max(1.0);
        let covered = spread / (scale * scale) + 2.0 / scale + 1.0;
        self.corner = all.min;
        self.cells_per_unit = Point::new(1.0 / mean.x, 1.0 / mean.y) / scale;
        let [columns, rows] = self.cell(all.max).map(|last| last + 1);
        let (cells, roomy) = (columns.saturating_mul(rows), (2.0 * covered * count) as usize);
        let bins = cells.min(roomy).next_power_of_two();
        // Rows that must wrap start a golden section apart, which spreads them most evenly.
        self.stride = if cells <= bins { columns } else { (bins as f64 * 0.618_034) as usize | 1 };

        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        starts.resize(bins + 1, 0);
        boxes().for_each(|bounds| self.for_each_bin(bounds, bins, |bin| starts[bin] += 1));
        let total = starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        let mut entries = std::mem::take(&mut self.entries);
        entries.resize(total as usize, 0);
        // Filled backward, each end becomes a start.
        for (index, bounds) in boxes().enumerate() {
            self.for_each_bin(bounds, bins, |bin| {
                starts[bin] -= 1;
                entries[starts[bin] as usize] = index as u32;
            });
        }
        (self.starts, self.entries) = (starts, entries);
    }

    /// The keys of the boxes that hold `point`. One may come more than once.
    #[inline]
    pub fn over(&self, point: Point) -> impl Iterator<Item = u32> {
        let point = self.axes.measure(point);
        let bin = self.bin(self.cell(point), self.starts.len() - 1);
        let entries = &self.entries[self.starts[bin] as usize..self.starts[bin + 1] as usize];
        let boxes = entries.iter().map(|&entry| &self.boxes[entry as usize]);
        boxes.filter(move |item| item.0.contains(point)).map(|item| item.1)
    }

    #[inline]
    fn cell(&self, point: Point) -> [usize; 2] {
        let (Point { x, y }, scale) = (point - self.corner, self.cells_per_unit);
        [x * scale.x, y * scale.y].map(|cells| cells as u32 as usize)
    }

    #[inline]
    fn bin(&self, [column, row]: [usize; 2], bins: usize) -> usize {
        row.wrapping_mul(self.stride).wrapping_add(column) & (bins - 1)
    }

    #[inline]
    fn for_each_bin(&self, bounds: Rect, bins: usize, mut visit: impl FnMut(usize)) {
        let ([left, bottom], [right, top]) = (self.cell(bounds.min), self.cell(bounds.max));
        for row in bottom..top + 1 {
            (left..right + 1).for_each(|column| visit(self.bin([column, row], bins)));
        }
    }
}
