//! The map between the user's coordinates and the integer grid.

use super::cell::round;
use super::{Cell, CellBox, Point, Rect};

/// Cells kept free round the covered area, for the frame of the triangulation.
const RIM: f64 = 16.0;
/// Scaled coordinates stay below this, so that they round correctly and shift exactly.
const LARGEST_SCALED: f64 = (1u64 << 50) as f64;
/// The largest power of ten that an `f64` holds exactly.
const FINEST_SCALE: f64 = 1e22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Cells per unit.
    pub scale: f64,
    /// The scaled position of cell (0, 0): a pair of integers.
    pub origin: Point,
}

impl Default for Grid {
    fn default() -> Self {
        Self { scale: 1.0, origin: Point::ZERO }
    }
}

impl Grid {
    /// The finest grid that covers `area`.
    ///
    /// Its scale is a power of ten, doubled while it fits, so integers and short decimals lie on
    /// the grid and come back unchanged.
    pub fn covering(area: Rect) -> Self {
        let across = 2.0 * (f64::from(Cell::LIMIT) - RIM);
        let farthest = area.min.magnitude().max(area.max.magnitude());
        let most = (across / area.extent()).min(LARGEST_SCALED / farthest).min(FINEST_SCALE);
        let mut scale = 1.0;
        while scale * 10.0 <= most {
            scale *= 10.0;
        }
        while scale * 2.0 <= most {
            scale *= 2.0;
        }
        // Tenths are not exact in binary; halves are.
        while scale > most {
            scale *= 0.5;
        }
        let center = area.center() * scale;
        Self { scale, origin: Point::new(round(center.x), round(center.y)) }
    }

    /// The position of any point in cells, rounded where that matters.
    #[inline]
    pub fn to_cells(self, point: Point) -> Point {
        Point::new(round(point.x * self.scale), round(point.y * self.scale)) - self.origin
    }

    /// The cell of a point that the grid covers.
    #[inline]
    pub fn snap(self, point: Point) -> Cell {
        let cells = self.to_cells(point);
        Cell::new(cells.x as i32, cells.y as i32)
    }

    pub fn snap_rect(self, rect: Rect) -> CellBox {
        CellBox { min: self.snap(rect.min), max: self.snap(rect.max) }
    }

    /// This grid with cell (0, 0) moved to `cell`.
    #[inline]
    pub fn centered_on(self, cell: Cell) -> Self {
        Self { origin: self.origin + cell.to_point(), ..self }
    }

    /// The user's coordinates of a position in cells. Dividing returns decimals as they were typed.
    #[inline]
    pub fn to_world(self, cells: Point) -> Point {
        (cells + self.origin) / self.scale
    }

    /// The least distance in cells that survives [`Self::to_world`] with room to spare.
    pub fn resolution(self) -> f64 {
        (self.origin.magnitude() + f64::from(Cell::LIMIT) * 2.0) * f64::EPSILON * 4.0
    }
}
