//! A grid that finds the patches of mesh over a point. It is turned to the light, where the boxes
//! round long shadows are tight.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::{Point, Rect};

/// The meshes, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Outlines,
    Silhouettes,
    Roofs,
    Sprites,
}

/// A few triangles of one caster or sprite.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub layer: Layer,
    pub owner: u32,
    pub indices: Range<u32>,
    bounds: Rect,
}

#[derive(Debug, Default)]
pub(super) struct Bins {
    unturn: Point,
    patches: Vec<Patch>,
    corner: Point,
    cells_per_unit: Point,
    size: [usize; 2],
    /// Where each cell's entries start, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Bins {
    pub fn begin(&mut self, [x, y]: [f32; 2]) {
        self.unturn = Point::new(x.into(), (-y).into());
        self.patches.clear();
    }

    #[inline]
    pub fn add(
        &mut self,
        (layer, owner): (Layer, u32),
        indices: Range<u32>,
        points: impl Iterator<Item = [f32; 2]>,
    ) {
        let turned = points.map(|[x, y]| Point::new(x.into(), y.into()).turned(self.unturn));
        if let Some(bounds) = Rect::around(turned) {
            self.patches.push(Patch { layer, owner, indices, bounds });
        }
    }

    /// Sorts the patches into cells of about their mean size.
    pub fn finish(&mut self) {
        let boxes = || self.patches.iter().map(|patch| patch.bounds);
        let all = boxes().reduce(Rect::union).unwrap_or(Rect::new(Point::ZERO, Point::ZERO));
        let count = self.patches.len().max(1) as f64;
        let mean = boxes().fold(Point::ZERO, |sum, bounds| sum + bounds.size()) / count;
        let most = 4.0 * count;
        let along = |extent: f64, mean: f64| (extent / mean).max(1.0).min(most);
        let wanted = Point::new(along(all.size().x, mean.x), along(all.size().y, mean.y));
        let cells = wanted * (most / (wanted.x * wanted.y)).sqrt().min(1.0);
        self.corner = all.min;
        self.cells_per_unit = Point::new(cells.x / all.size().x, cells.y / all.size().y);
        self.size = [cells.x, cells.y].map(|cells| cells as usize + 1);

        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        starts.resize(self.size[0] * self.size[1] + 1, 0);
        boxes().for_each(|bounds| self.for_each_cell(bounds, |cell| starts[cell] += 1));
        let total = starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        let mut entries = std::mem::take(&mut self.entries);
        entries.resize(total as usize, 0);
        // Filled backward, each cell ends up in drawing order and each end becomes a start.
        for (index, bounds) in boxes().enumerate().rev() {
            self.for_each_cell(bounds, |cell| {
                starts[cell] -= 1;
                entries[starts[cell] as usize] = index as u32;
            });
        }
        (self.starts, self.entries) = (starts, entries);
    }

    /// The patches whose boxes hold `point`, in the order in which they were added.
    #[inline]
    pub fn over(&self, point: Point) -> impl Iterator<Item = &Patch> {
        let point = point.turned(self.unturn);
        let [column, row] = self.cell(point);
        let cell = row * self.size[0] + column;
        let entries = &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        let patches = entries.iter().map(|&entry| &self.patches[entry as usize]);
        patches.filter(move |patch| patch.bounds.contains(point))
    }

    #[inline]
    fn cell(&self, point: Point) -> [usize; 2] {
        let (Point { x, y }, scale) = (point - self.corner, self.cells_per_unit);
        let [column, row] = [x * scale.x, y * scale.y].map(|cells| cells as u32 as usize);
        [column.min(self.size[0] - 1), row.min(self.size[1] - 1)]
    }

    #[inline]
    fn for_each_cell(&self, bounds: Rect, mut visit: impl FnMut(usize)) {
        let ([left, bottom], [right, top]) = (self.cell(bounds.min), self.cell(bounds.max));
        for row in bottom..top + 1 {
            (left..right + 1).for_each(|column| visit(row * self.size[0] + column));
        }
    }
}

/// Bins that are filled by the first query after a change, in the memory of the last ones. Whoever
/// only draws never pays for them.
#[derive(Debug, Default)]
pub(super) struct LazyBins {
    ready: OnceLock<Bins>,
    spare: Mutex<Bins>,
}

impl LazyBins {
    #[inline]
    pub fn get(&self, fill: impl FnOnce(&mut Bins)) -> &Bins {
        self.ready.get_or_init(|| {
            let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            let mut bins = std::mem::take(&mut *spare);
            fill(&mut bins);
            bins
        })
    }

    pub fn outdate(&mut self) {
        if let Some(bins) = self.ready.take() {
            self.spare = Mutex::new(bins);
        }
    }
}

impl Clone for LazyBins {
    fn clone(&self) -> Self {
        Self::default()
    }
}
