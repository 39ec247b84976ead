//! Finds the groups of edges that are near a place, while they move.
//!
//! Most are filed by their boxes. The boxes of long, thin ones would all overlap, so those are
//! filed by their lines: as a slope and a range of intercepts, which is again a box.

use super::grid_point::{GridBox, GridPoint, Segment};
use super::quadtree::{Met, Quadtree};

/// A slope of 1 is `1 << SLOPE_BITS`.
const SLOPE_BITS: u32 = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shelf {
    Boxes,
    /// Lines of y by x.
    Level,
    /// Lines of x by y.
    Upright,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MovingIndex {
    trees: [Quadtree; 3],
    /// By key, where it is filed, and its box.
    filed: Vec<Option<(Shelf, GridBox)>>,
}

impl MovingIndex {
    /// Adds or moves a group, whose `edges` lie within `bounds`. Keys should be small numbers.
    #[inline]
    pub fn put(&mut self, key: u32, bounds: GridBox, edges: impl Iterator<Item = Segment> + Clone) {
        let (shelf, entry) =
            bounds.is_long().then(|| as_lines(edges)).flatten().unwrap_or((Shelf::Boxes, bounds));
        self.filed.resize(self.filed.len().max(key as usize + 1), None);
        match self.filed[key as usize].replace((shelf, bounds)) {
            Some((old, _)) if old == shelf => return self.trees[shelf as usize].update(key, entry),
            Some((old, _)) => self.trees[old as usize].remove(key),
            None => {}
        }
        self.trees[shelf as usize].insert(key, entry);
    }

    pub fn remove(&mut self, key: u32) {
        if let Some((shelf, _)) = self.filed[key as usize].take() {
            self.trees[shelf as usize].remove(key);
        }
    }

    /// Visits the boxes of all groups whose hulls overlap `area`, with their keys, roughly from `eye`
    /// outward. A box with no key holds others, which are visited only if `visit` returns true.
    #[inline]
    pub fn search(
        &self,
        area: GridBox,
        eye: GridPoint,
        mut visit: impl FnMut(GridBox, Option<u32>) -> bool,
    ) {
        if !(self.trees[Shelf::Level as usize].is_empty()
            & self.trees[Shelf::Upright as usize].is_empty())
        {
            self.search_lines(area, &mut |bounds, key| _ = visit(bounds, Some(key)));
        }
        self.trees[Shelf::Boxes as usize].search(area, eye, &mut |met| match met {
            Met::Group(bounds) => visit(bounds, None),
            Met::Entry(bounds, key) => visit(bounds, Some(key)),
        });
    }

    fn search_lines(&self, area: GridBox, visit: &mut dyn FnMut(GridBox, u32)) {
        let everything = GridBox::at(GridPoint::ZERO).padded(2 * GridPoint::LIMIT);
        for shelf in [Shelf::Level, Shelf::Upright] {
            let [min, max] = [area.min, area.max].map(|corner| shelf.turn(corner));
            let is_met = |lines: GridBox| {
                let [a, b] =
                    [min.x, max.x].map(|x| [lines.min.x, lines.max.x].map(|slope| rise(slope, x)));
                let (least, most) =
                    (a[0].min(a[1]).min(b[0].min(b[1])), a[0].max(a[1]).max(b[0].max(b[1])));
                2 * i64::from(lines.min.y) + least <= i64::from(max.y)
                    && 2 * i64::from(lines.max.y) + most >= i64::from(min.y)
            };
            self.trees[shelf as usize].search(everything, GridPoint::ZERO, &mut |met| match met {
                Met::Group(lines) => is_met(lines),
                Met::Entry(lines, key) => {
                    if is_met(lines)
                        && let Some((_, bounds)) = self.filed[key as usize]
                        && bounds.overlaps(area)
                    {
                        visit(bounds, key);
                    }
                    true
                }
            });
        }
    }
}

impl Shelf {
    fn turn(self, grid_point: GridPoint) -> GridPoint {
        if self == Self::Upright { GridPoint::new(grid_point.y, grid_point.x) } else { grid_point }
    }
}

fn rise(slope: i32, x: i32) -> i64 {
    (i64::from(slope) * i64::from(x)) >> SLOPE_BITS
}

/// The parallel lines that cover the edges, if they are thin: x is the slope, y half the intercept.
fn as_lines(edges: impl Iterator<Item = Segment> + Clone) -> Option<(Shelf, GridBox)> {
    let along = edges.clone().map(Segment::along).max_by_key(|along| along.manhattan())?;
    let shelf = if along.y.abs() > along.x.abs() { Shelf::Upright } else { Shelf::Level };
    let along = shelf.turn(along);
    let slope = ((i64::from(along.y) << SLOPE_BITS) / i64::from(along.x)) as i32;
    let ends = edges.flat_map(|edge| [edge.from, edge.to]).map(|end| shelf.turn(end));
    let entries =
        ends.map(|end| GridPoint::new(slope, ((i64::from(end.y) - rise(slope, end.x)) / 2) as i32));
    // The margin makes up for rounding, here and in a search.
    let lines = GridBox::around(entries.map(GridBox::at)).padded(2);
    (lines.width() < along.x.unsigned_abs() / 16).then_some((shelf, lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_every_edge_that_passes_through_its_area() {
        let (mut random, mut index) = (fastrand::Rng::with_seed(2), MovingIndex::default());
        let mut edges = [Segment::default(); 200];
        for round in 0..20_000 {
            let most = (GridPoint::LIMIT - 16) >> (round % 3 * 2);
            let mut grid_point =
                || GridPoint::new(random.i32(-most..most), random.i32(-most..most));
            let (edge, key) =
                (Segment::new(grid_point(), grid_point()), round as usize % edges.len());
            edges[key] = edge;
            index.put(key as u32, edge.bounds(), [edge].into_iter());
            let on_edge = [edge.from, edge.to, edge.middle()][random.usize(..3)];
            let area = GridBox::at(on_edge).padded(random.i32(0..2) << random.i32(0..28));
            let mut found = Vec::new();
            index.search(area, on_edge, |_, key| {
                found.extend(key);
                true
            });
            for (key, edge) in (0..=round).zip(edges) {
                let sides = area.corners().map(|corner| edge.side(corner).signum());
                let passes = edge.bounds().overlaps(area) && sides != [1; 4] && sides != [-1; 4];
                assert!(!passes || found.contains(&key), "{edge:?} in {area:?}");
            }
        }
    }
}
