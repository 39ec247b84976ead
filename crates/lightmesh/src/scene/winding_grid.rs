//! Winding numbers of one large outline on a coarse grid, so that asking for another needs only
//! the edges between a point and the nearest sample, not a ray across the whole outline.
//!
//! Every point here is taken a hair to the right, and a finer hair up, which breaks all ties alike.

use super::cover::Cover;
use crate::geometry::{GridBox, GridPoint, Segment};

/// About how many edges share a sample.
const EDGES_A_SQUARE: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct WindingGrid {
    min: GridPoint,
    /// The width and height of a square.
    step: GridPoint,
    across: usize,
    windings: Vec<i32>,
}

impl WindingGrid {
    /// Starts again, with closed rings that fill `bounds`. Takes time in proportion to the edges.
    pub fn take(&mut self, edges: &[(Segment, Cover)], bounds: GridBox) {
        let size = bounds.max - bounds.min + GridPoint::new(1, 1);
        // Tall edges cross many rows, so they get fewer.
        let rise: u64 =
            edges.iter().map(|(edge, _)| u64::from(edge.along().y.unsigned_abs())).sum();
        let most_rows = edges.len() as u64 * size.y as u64 / rise.max(1);
        let across = (edges.len() / EDGES_A_SQUARE).isqrt().min(most_rows as usize).max(1);
        let step = |length: i32| (length as u32).div_ceil(across as u32) as i32;
        (self.min, self.step, self.across) =
            (bounds.min, GridPoint::new(step(size.x), step(size.y)), across);
        self.windings.clear();
        self.windings.resize(across * across, 0);
        for &(edge, cover) in edges {
            let GridBox { min, max } = edge.bounds().seen_from(self.min);
            let [rows, columns] = [[min.y, max.y, self.step.y], [min.x, max.x, self.step.x]].map(
                |[least, most, step]| {
                    [least, most].map(|at| (at as u32).div_ceil(step as u32) as usize)
                },
            );
            let (upward, sign) = if edge.along().y > 0 { (edge, 1) } else { (edge.reversed(), -1) };
            for row in rows[0]..rows[1] {
                let (mut past, mut end) = (columns[0], columns[1]);
                while past < end {
                    let middle = past.midpoint(end);
                    if is_left(upward, self.point(middle, row)) {
                        past = middle + 1
                    } else {
                        end = middle
                    }
                }
                if past < across {
                    self.windings[row * across + past] += sign * cover.winding_step();
                }
            }
        }
        for row in self.windings.chunks_mut(across) {
            (1..across).for_each(|column| row[column] += row[column - 1]);
        }
    }

    /// The way to `grid_point`, which is in bounds, from the sample of its square; and the winding number there.
    pub fn path_to(&self, grid_point: GridPoint) -> (Segment, i32) {
        let offset = grid_point - self.min;
        let (column, row) = ((offset.x / self.step.x) as usize, (offset.y / self.step.y) as usize);
        (
            Segment::new(self.point(column, row), grid_point),
            self.windings[row * self.across + column],
        )
    }

    fn point(&self, column: usize, row: usize) -> GridPoint {
        self.min + GridPoint::new(column as i32 * self.step.x, row as i32 * self.step.y)
    }
}

/// What an edge adds to the winding number along `path`.
#[inline]
pub(super) fn change_along(path: Segment, (edge, cover): (Segment, Cover)) -> i32 {
    // Seen from the nudged path, the edge's ends are nudged the other way.
    let is_left_of_path = |end| (path.side(end), path.along().y, -path.along().x) > (0, 0, 0);
    let parts_ends = is_left_of_path(edge.from) != is_left_of_path(edge.to);
    let crossing = i32::from(is_left(edge, path.from)) - i32::from(is_left(edge, path.to));
    i32::from(parts_ends) * crossing * cover.winding_step()
}

#[inline]
fn is_left(line: Segment, grid_point: GridPoint) -> bool {
    (line.side(grid_point), -line.along().y, line.along().x) > (0, 0, 0)
}
