//! Chooses a scene's grid and contact tolerance.

use super::{Occluder, Registry};
use crate::geometry::{Cell, CellBox, Grid};
use crate::{Error, Point, Rect};

/// Rounding moves a wall's end and the wall that it touches by up to 0.71 cells each.
const LEAST_TOLERANCE: f64 = 2.0;
/// Keeps padded boxes and squared distances in range.
const MOST_TOLERANCE: f64 = (1 << 28) as f64;
/// A wall of fewer cells is visibly bent by rounding.
const COLLAPSED_CELLS: f64 = 64.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub grid: Grid,
    /// The bounds or, without any, the part of the plane that the grid is meant for.
    pub area: Rect,
    /// `area` in cells.
    cells: Rect,
    /// The cells of `area`, if the scene has bounds.
    pub bounds: Option<CellBox>,
    /// The contact tolerance in cells: a point this near a wall is on it.
    pub tolerance: i32,
    /// The widest gap between walls that is sealed, in cells: the tolerance, or the weld if wider.
    pub widest_seal: i32,
}

impl Layout {
    pub fn new(area: Rect, is_bounded: bool, weld: f64, occluders: &Registry) -> Self {
        let grid = Grid::covering(area);
        let bounds = is_bounded.then(|| grid.snap_rect(area));
        let cells = Rect::new(grid.to_cells(area.min), grid.to_cells(area.max));
        let mut layout = Self { grid, area, cells, bounds, tolerance: 0, widest_seal: 0 };
        let needs = occluders.iter().map(|(_, occluder)| layout.tolerance_for(occluder));
        layout.tolerance = needs.fold(layout.in_cells(0.0), i32::max);
        layout.widest_seal = layout.tolerance.max(layout.in_cells(weld));
        layout
    }

    /// Whether seals may be wider than the contact tolerance.
    pub fn has_weld(&self) -> bool {
        self.widest_seal > self.tolerance
    }

    /// The area for a scene without bounds: its contents, with room to look on from outside and
    /// to grow.
    pub fn area_around(contents: Option<Rect>) -> Rect {
        let contents = contents.unwrap_or(Rect::new(Point::ZERO, Point::ZERO));
        let extent = contents.extent();
        let half = if extent > 0.0 { extent } else { 1.0 };
        Rect::new(contents.center(), contents.center()).padded(half)
    }

    /// The tolerance that seals this occluder's junctions: four ulps, if it came as `f32`.
    #[inline]
    pub fn tolerance_for(&self, occluder: &Occluder) -> i32 {
        if !occluder.shape().is_f32() {
            return 0;
        }
        let inside = occluder.points().map(|point| self.area.clamp(point).magnitude());
        let largest = inside.fold(0.0, f64::max) as f32;
        self.in_cells(4.0 * f64::from(largest.next_up() - largest))
    }

    /// The cell of a point, unless it is outside the area by more than the contact tolerance.
    #[inline(always)]
    pub fn place(&self, point: Point) -> Option<Cell> {
        let cells = self.grid.to_cells(point);
        if self.cells.contains(cells) {
            return Some(Cell::new(cells.x as i32, cells.y as i32));
        }
        let cell = self.clamp(cells);
        ((cells - cell.to_point()).magnitude() <= f64::from(self.tolerance)).then_some(cell)
    }

    /// The cell of the area that is nearest to a position in cells.
    #[inline]
    pub fn clamp(&self, cells: Point) -> Cell {
        Cell::nearest(self.cells.clamp(cells))
    }

    fn in_cells(&self, distance: f64) -> i32 {
        // One more cell, for the rounding of the two things that are this far apart.
        (distance * self.grid.scale + 2.0).clamp(LEAST_TOLERANCE, MOST_TOLERANCE) as i32
    }

    /// Refuses a grid so coarse that most walls lose their shape, and names what stretched it.
    pub fn check(&self, occluders: &Registry) -> Result<(), Error> {
        if self.bounds.is_some_and(|CellBox { min, max }| min.x == max.x || min.y == max.y) {
            return Err(Error::BadBounds(self.area));
        }
        let (mut sound, mut collapsed) = (0, Vec::new());
        let edges = occluders.iter().flat_map(|(_, occluder)| occluder.rings().flatten());
        for [a, b] in edges.filter(|&[a, b]| self.area.contains(a) || self.area.contains(b)) {
            let length = (b - a).magnitude();
            if length * self.grid.scale >= COLLAPSED_CELLS {
                sound += 1;
            } else if length > a.magnitude() * 1e-12 {
                // Shorter still is a repeated point with rounding noise, on any grid.
                collapsed.push(a);
            }
        }
        if collapsed.len() < sound.max(3) {
            return Ok(());
        }
        let typical = collapsed[collapsed.len() / 2];
        let points =
            occluders.iter().flat_map(|(id, o)| o.points().map(move |at| (id.index(), at)));
        let distance = |at: Point| (at - typical).magnitude();
        let inside = points.filter(|&(_, at)| self.area.contains(at));
        match inside.max_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            Some((index, at)) if distance(at) * 16.0 > self.area.extent() => {
                Err(Error::Outlier { index, at })
            }
            _ => Err(Error::BoundsTooLarge(self.area)),
        }
    }
}
