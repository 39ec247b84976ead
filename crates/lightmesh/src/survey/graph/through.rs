//! Through vision: how many sight lines cross each cell.
//!
//! Drawing every line would take the edges times their length. But a node's lines are nearly those
//! of the node on its left, moved one cell along. So only the lines in which the two differ are
//! drawn, and a running sum along each row carries them on. A line is drawn as its two ends in each
//! row, which takes a second such sum.

use std::sync::{Mutex, PoisonError};

use super::Graph;
use crate::base::Error;
use crate::survey::progress::{Progress, try_map};

/// The nodes in the box round them, which has spare columns for what moves past its right side.
struct Layout {
    width: i64,
    /// Each node's cell in the box, row by row.
    cells: Vec<i64>,
    /// For each node, the end of the nodes whose cells run on from its own.
    stretch_ends: Vec<usize>,
}

#[derive(Default)]
struct Scratch {
    changes: Vec<i64>,
    /// The cells at which one node's neighbours start and end, and those of the node before.
    toggles: [Vec<i64>; 2],
}

impl Graph {
    /// For each node, how many edges between other nodes pass through its cell. One that only
    /// touches a corner does not.
    ///
    /// # Errors
    /// [`Error::Stopped`].
    pub fn through_vision(&self, progress: &Progress) -> Result<Vec<u64>, Error> {
        let layout = Layout::of(self);
        let Layout { width, ref cells, .. } = layout;
        let size = cells.last().map_or(0, |last| (last / width + 1) * width) as usize;
        let (mut rows, mut start) = (Vec::new(), 0);
        for row in cells.chunk_by(|a, b| a / width == b / width) {
            rows.push(start..start + row.len());
            start += row.len();
        }
        let totals = Mutex::new(vec![0; size]);
        progress.begin(self.len());
        try_map(rows, |scratch: &mut Scratch, nodes| {
            scratch.changes.resize(size, 0);
            let mut drawn = [cells[nodes.start] / width; 2];
            for node in nodes {
                progress.advance(1)?;
                layout.draw_changes(self, Some(node), cells[node], scratch, &mut drawn);
                if layout.stretch_ends[node] == node + 1 {
                    layout.draw_changes(self, None, cells[node] + 1, scratch, &mut drawn);
                }
            }
            let drawn = (drawn[0] * width) as usize..((drawn[1] + 1) * width) as usize;
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            let pairs = totals[drawn.clone()].iter_mut().zip(&mut scratch.changes[drawn]);
            pairs.for_each(|(total, change)| *total += std::mem::take(change));
            Ok(())
        })?;
        let mut totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        for row in totals.chunks_mut(width as usize) {
            let (mut slope, mut sum) = (0, 0);
            for total in row {
                slope += *total;
                sum += slope;
                *total = sum;
            }
        }
        let each = if self.is_mutual { 2 } else { 1 };
        Ok(cells.iter().map(|&cell| each * totals[cell as usize] as u64).collect())
    }
}

impl Layout {
    fn of(graph: &Graph) -> Self {
        let places = || graph.cells.indices().iter().map(|&it| graph.cells.lattice().place(it));
        let [left, bottom] = [0, 1].map(|axis| places().map(|it| it[axis]).min().unwrap_or(0));
        let width = places().map(|it| it[0] - left).max().unwrap_or(0) + 3;
        let cells: Vec<_> = places().map(|[x, y]| (y - bottom) * width + x - left).collect();
        let mut stretch_ends = Vec::new();
        for stretch in cells.chunk_by(|a, b| a + 1 == *b) {
            stretch_ends
                .extend(std::iter::repeat_n(stretch_ends.len() + stretch.len(), stretch.len()));
        }
        Self { width, cells, stretch_ends }
    }

    /// Draws from the cell `from` the lines that its node has and the one before had not, and takes
    /// away those that it lacks. `drawn` grows to hold the rows that this touches.
    fn draw_changes(
        &self,
        graph: &Graph,
        node: Option<usize>,
        from: i64,
        Scratch { changes, toggles }: &mut Scratch,
        drawn: &mut [i64; 2],
    ) {
        toggles.swap(0, 1);
        let [own, moved] = toggles;
        own.clear();
        moved.iter_mut().for_each(|cell| *cell += 1);
        // Where each edge has one back, those to later nodes stand for both.
        let first = node.filter(|_| graph.is_mutual).unwrap_or(0);
        for mut run in node.into_iter().flat_map(|node| graph.neighbours(node)) {
            while run.start >= first && !run.is_empty() {
                let end = run.end.min(self.stretch_ends[run.start]);
                own.extend([self.cells[run.start], self.cells[end - 1] + 1]);
                run.start = end;
            }
        }
        let (mut places, mut at, from) = ([0, 0], 0, [from % self.width, from / self.width]);
        while places != [own.len(), moved.len()] {
            let next = |toggles: &[i64], place| toggles.get(place).copied().unwrap_or(i64::MAX);
            let next = [next(own, places[0]), next(moved, places[1])];
            let side = usize::from(next[1] < next[0]);
            let weight = (places[0] % 2) as i64 - (places[1] % 2) as i64;
            for cell in (at..next[side]).take_while(|_| weight != 0) {
                let to = [cell % self.width, cell / self.width];
                *drawn = [drawn[0].min(to[1]), drawn[1].max(to[1])];
                self.draw(changes, if to[1] < from[1] { [to, from] } else { [from, to] }, weight);
            }
            (at, places[side]) = (next[side], places[side] + 1);
        }
    }

    /// Adds the cells that a rising or level line passes through, but for its two ends.
    #[inline]
    fn draw(&self, changes: &mut [i64], [from, to]: [[i64; 2]; 2], weight: i64) {
        let ([across, rise], way) = ([(to[0] - from[0]).abs(), to[1] - from[1]], to[0] < from[0]);
        let mut start = from[1] * self.width + from[0];
        // The cells from `near` up to `far`, counted from the start's column toward the end's.
        let mut add = |start: i64, near: i64, far: i64| {
            let [left, right] = if way { [1 - far, 1 - near] } else { [near, far] };
            changes[(start + left) as usize] += weight;
            changes[(start + right) as usize] -= weight;
        };
        let mut near = 1;
        if rise > 0 {
            // The line leaves each row at `column + part / whole` cells from the first one's side.
            let whole = 2 * rise;
            let (mut column, mut part) = ((across + rise) / whole, (across + rise) % whole);
            let step = (across / rise, 2 * (across % rise));
            for _ in 0..rise {
                add(start, near, column + i64::from(part > 0));
                let carries = part + step.1 >= whole;
                (near, start) = (column, start + self.width);
                column += step.0 + i64::from(carries);
                part += step.1 - if carries { whole } else { 0 };
            }
        }
        add(start, near, across);
    }
}
