use crate::base::Rect;
use crate::geometry::{Grid, GridPoint, Segment, Shape};

impl Shape {
    /// The smallest convex polygon that holds the shape. A shape with a bad number stays as it is.
    pub fn convex_hull(&self) -> Self {
        let Some((_, grid_points)) = self.on_grid() else { return self.clone() };
        let mut hull = Hull::default();
        hull.wrap(&grid_points);
        let ring = hull.corners.iter().map(|&(_, index)| self.points()[index]).collect();
        Self::of_rings([ring], self.is_f32())
    }

    /// The points on a grid of their own, where orientation tests are exact.
    pub(super) fn on_grid(&self) -> Option<(Grid, Vec<GridPoint>)> {
        self.check().ok()?;
        let grid = Grid::covering(Rect::around(self.points())?);
        Some((grid, self.points().iter().map(|&point| grid.snap(point)).collect()))
    }
}

/// A convex hull by Andrew's monotone chain, with its buffers.
#[derive(Default)]
pub(super) struct Hull {
    sorted: Vec<(GridPoint, usize)>,
    /// Counter-clockwise, each with its index among the points.
    corners: Vec<(GridPoint, usize)>,
}

impl Hull {
    pub fn wrap(&mut self, points: &[GridPoint]) {
        let Self { sorted, corners } = self;
        sorted.clear();
        sorted.extend(points.iter().copied().zip(0..));
        sorted.sort_unstable();
        corners.clear();
        for _half in 0..2 {
            let start = corners.len();
            for &point in &*sorted {
                while let [.., (a, _), (b, _)] = corners[start..]
                    && Segment::new(a, b).side(point.0) <= 0
                {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.pop();
            sorted.reverse();
        }
    }

    /// Whether `grid_point` is inside or on the edge. A hull with no area holds its whole line.
    pub fn holds(&self, grid_point: GridPoint) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&(a, _), &(b, _))| Segment::new(a, b).side(grid_point) >= 0)
    }
}
