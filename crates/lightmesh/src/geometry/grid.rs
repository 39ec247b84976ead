//! The map between the user's coordinates and the integer grid.

use super::grid_point::{GridBox, GridPoint, round};
use crate::base::{Point, Rect};

/// How many grid units a wall that leaves the covered area may run on outside it.
const OVERHANG: i64 = 1 << 18;
/// Grid units kept free round the covered area, for that and for the frame of the triangulation.
const RIM: f64 = OVERHANG as f64 + 16.0;
/// Scaled coordinates stay below this, so that they round correctly and shift exactly.
const LARGEST_SCALED: f64 = (1u64 << 50) as f64;
/// The largest power of ten that an `f64` holds exactly.
const FINEST_SCALE: f64 = 1e22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Grid units in one of the user's.
    pub scale: f64,
    /// The scaled position of grid point (0, 0): a pair of integers.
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
        let across = 2.0 * (f64::from(GridPoint::LIMIT) - RIM);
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

    /// The position of any point in grid units, rounded where that matters.
    #[inline]
    pub fn to_units(self, point: Point) -> Point {
        Point::new(round(point.x * self.scale), round(point.y * self.scale)) - self.origin
    }

    /// The grid point of a point that the grid covers.
    #[inline]
    pub fn snap(self, point: Point) -> GridPoint {
        let units = self.to_units(point);
        GridPoint::new(units.x as i32, units.y as i32)
    }

    /// The first grid point from `cut` on that lies exactly on the line from `start` to `end`, if there is
    /// one close by. The grid must cover `cut`, which is where that line was cut short.
    ///
    /// Rounding the cut instead would tilt the line, and part it from all that lay on it.
    pub fn snap_along(self, [start, end]: [Point; 2], cut: Point) -> Option<GridPoint> {
        if start.magnitude().max(end.magnitude()) * self.scale > LARGEST_SCALED {
            return None;
        }
        let [start, end, cut] =
            [start, end, cut].map(|at| self.to_units(at)).map(|at| [at.x as i64, at.y as i64]);
        let along = [0, 1].map(|axis| end[axis] - start[axis]);
        let count = num_integer::gcd(along[0], along[1]).max(1);
        let step = along.map(|length| length / count);
        // Whole steps that still fit between the cut and the end, on both axes.
        let spare = |axis: usize| (end[axis] - cut[axis]).checked_div(step[axis]).unwrap_or(count);
        let steps = spare(0).min(spare(1));
        let [x, y] = [0, 1].map(|axis| end[axis] - steps * step[axis]);
        ((x - cut[0]).abs().max((y - cut[1]).abs()) <= OVERHANG)
            .then(|| GridPoint::new(x as i32, y as i32))
    }

    pub fn snap_rect(self, rect: Rect) -> GridBox {
        GridBox { min: self.snap(rect.min), max: self.snap(rect.max) }
    }

    /// This grid with grid point (0, 0) moved to `grid_point`.
    #[inline]
    pub fn centered_on(self, grid_point: GridPoint) -> Self {
        Self { origin: self.origin + grid_point.to_point(), ..self }
    }

    /// The user's coordinates of a position in grid units. Dividing returns decimals as they were typed.
    #[inline]
    pub fn to_world(self, units: Point) -> Point {
        (units + self.origin) / self.scale
    }

    /// The least distance in grid units that survives [`Self::to_world`] with room to spare.
    pub fn resolution(self) -> f64 {
        (self.origin.magnitude() + f64::from(GridPoint::LIMIT) * 2.0) * f64::EPSILON * 4.0
    }
}
