//! Finds the triangle that holds a point.

use std::ops::Range;

use super::mesh::Mesh;
use crate::base::both;
use crate::geometry::{GridBox, GridPoint, Hierarchy, Segment};

/// A walk is given up after this many triangles, which takes about as long as a search.
const LONGEST_WALK: usize = 48;

impl Mesh {
    /// A triangle that holds `grid_point`, which must be strictly inside the frame.
    #[inline]
    pub fn locate(&self, grid_point: GridPoint) -> u32 {
        self.walk(self.starts.near(grid_point), grid_point)
            .unwrap_or_else(|_| self.search(grid_point))
    }

    /// A bit for each edge of the triangle that has `grid_point` beyond it.
    #[inline]
    fn edges_before(&self, triangle: u32, grid_point: GridPoint) -> u32 {
        let exits = self.exits(triangle);
        let is_before = |k: usize| u32::from(exits[k].0.side(grid_point) < 0) << k;
        is_before(0) | is_before(1) | is_before(2)
    }

    /// Leaves by an edge that has `grid_point` beyond it until there is none. With constraints a fixed
    /// choice between two such edges can go round in circles, so a pattern of bits chooses.
    /// A walk that is given up says how far it got.
    #[inline]
    fn walk(&self, mut triangle: u32, grid_point: GridPoint) -> Result<u32, u32> {
        const CHOICES: u64 = 0x9e37_79b9_7f4a_7c15;
        for count in 0..LONGEST_WALK {
            let edges = self.edges_before(triangle, grid_point);
            if edges == 0 {
                return Ok(triangle);
            }
            let edge =
                if CHOICES >> count & 1 == 0 { edges.trailing_zeros() } else { edges.ilog2() };
            triangle = self.beyond(self.exits(triangle)[edge as usize].1) / 3;
        }
        Err(triangle)
    }

    /// Among long, thin triangles no grid of starts is fine enough, but a tree of strips is.
    #[cold]
    fn search(&self, grid_point: GridPoint) -> u32 {
        // Two edges have all three corners.
        let edge = |index: usize| -> Segment { self.exits(index as u32 / 2)[index % 2].0 };
        let hierarchy =
            self.hierarchy.get_or_init(|| Hierarchy::new(2 * self.triangle_count(), edge));
        let mut found = None;
        hierarchy.for_each_leaf_in(GridBox::at(grid_point), |edges| {
            let mut triangles = edges.start as u32 / 2..edges.end as u32 / 2;
            found = found.or_else(|| triangles.find(|&it| self.edges_before(it, grid_point) == 0));
        });
        found.expect("the triangles fill the frame")
    }
}

/// A coarse grid of triangles from which to walk.
#[derive(Clone, Debug, Default)]
pub(super) struct Starts {
    min: GridPoint,
    /// A square is 2^shift grid units wide.
    shift: u32,
    last: GridPoint,
    triangles: Vec<u32>,
}

impl Starts {
    pub fn new(mesh: &Mesh, corners: &[GridPoint]) -> Self {
        // Leave out the outermost corners, so that wide bounds or a far post waste no squares.
        let sample = corners.iter().step_by(corners.len() / 1024 + 1);
        let span = |mut values: Vec<i32>| {
            values.sort_unstable();
            let outer = (values.len() / 8).min(4);
            (
                values.get(outer).copied().unwrap_or(0),
                values.iter().nth_back(outer).copied().unwrap_or(0),
            )
        };
        let (x, y) =
            (span(sample.clone().map(|c| c.x).collect()), span(sample.map(|c| c.y).collect()));
        let (min, max) = (GridPoint::new(x.0, y.0), GridPoint::new(x.1, y.1));
        let last_at = |shift| GridPoint::new((max.x - min.x) >> shift, (max.y - min.y) >> shift);
        let count = |last: GridPoint| (last.x as u64 + 1) * (last.y as u64 + 1);
        // While the squares fit the fastest caches, more of them save most walks.
        let triangles = mesh.triangle_count() as u64;
        let most = (2 * triangles).max(16_384.min(12 * triangles));
        let shift = (1..30).find(|&shift| count(last_at(shift)) <= most).unwrap_or(30);
        let last = last_at(shift);

        let fill = |rows: Range<i32>| {
            let mut triangles = Vec::with_capacity(rows.len() * (last.x as usize + 1));
            for row in rows {
                let mut triangle = triangles.iter().nth_back(last.x as usize).copied().unwrap_or(0);
                let mut skipped = 0;
                for column in 0..=last.x {
                    let middle = |start: i32, square: i32, end: i32| {
                        (start + (square << shift) + (1 << (shift - 1))).min(end)
                    };
                    let grid_point =
                        GridPoint::new(middle(min.x, column, max.x), middle(min.y, row, max.y));
                    // Where walks are this long, queries search anyway.
                    (triangle, skipped) =
                        match (skipped == 0).then(|| mesh.walk(triangle, grid_point)) {
                            Some(Ok(found)) => (found, 0),
                            Some(Err(reached)) => (reached, 7),
                            None => (triangle, skipped - 1),
                        };
                    triangles.push(triangle);
                }
            }
            triangles
        };
        let triangles = if count(last) <= 16_384 {
            fill(0..last.y + 1)
        } else {
            let (lower, upper) = both(|| fill(0..last.y / 2), || fill(last.y / 2..last.y + 1));
            [lower, upper].concat()
        };
        Self { min, shift, last, triangles }
    }

    #[inline]
    fn near(&self, grid_point: GridPoint) -> u32 {
        let offset = grid_point - self.min;
        let square = |offset: i32, last: i32| (offset >> self.shift).max(0).min(last) as usize;
        let (column, row) = (square(offset.x, self.last.x), square(offset.y, self.last.y));
        self.triangles[row * (self.last.x as usize + 1) + column]
    }
}
