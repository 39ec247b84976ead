//! Chooses a scene's grid and contact tolerance.

use super::occluder::Occluder;
use super::registry::Registry;
use crate::base::{Error, Point, Rect};
use crate::geometry::{Grid, GridBox, GridPoint};

/// Rounding moves a wall's end and the wall that it touches by up to 0.71 grid units each.
const LEAST_TOLERANCE: f64 = 2.0;
/// Keeps padded boxes and squared distances in range.
const MOST_TOLERANCE: f64 = (1 << 28) as f64;
/// A wall of fewer grid units is visibly bent by rounding.
const COLLAPSED_UNITS: f64 = 64.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub grid: Grid,
    /// The bounds or, without any, the part of the plane that the grid is meant for.
    pub area: Rect,
    /// `area` in grid units.
    units: Rect,
    /// `area` on the grid, if the scene has bounds.
    pub bounds: Option<GridBox>,
    /// The contact tolerance in grid units: a point this near a wall is on it.
    pub tolerance: i32,
    /// The widest gap between walls that is sealed, in grid units: the tolerance, or the weld if wider.
    pub widest_seal: i32,
}

impl Layout {
    pub fn new(area: Rect, is_bounded: bool, weld: f64, occluders: &Registry) -> Self {
        let grid = Grid::covering(area);
        let bounds = is_bounded.then(|| grid.snap_rect(area));
        let units = Rect::new(grid.to_units(area.min), grid.to_units(area.max));
        let mut layout = Self { grid, area, units, bounds, tolerance: 0, widest_seal: 0 };
        let needs = occluders.iter().map(|(_, occluder)| layout.tolerance_for(occluder));
        layout.tolerance = needs.fold(layout.in_units(0.0), i32::max);
        layout.widest_seal = layout.tolerance.max(layout.in_units(weld));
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
        self.in_units(4.0 * f64::from(largest.next_up() - largest))
    }

    /// The grid point of a point, unless it is outside the area by more than the contact tolerance.
    #[inline(always)]
    pub fn place(&self, point: Point) -> Option<GridPoint> {
        let units = self.grid.to_units(point);
        if self.units.contains(units) {
            return Some(GridPoint::new(units.x as i32, units.y as i32));
        }
        let grid_point = self.clamp(units);
        ((units - grid_point.to_point()).magnitude() <= f64::from(self.tolerance))
            .then_some(grid_point)
    }

    /// The grid point of the area that is nearest to a position in grid units.
    #[inline]
    pub fn clamp(&self, units: Point) -> GridPoint {
        GridPoint::nearest(self.units.clamp(units))
    }

    fn in_units(&self, distance: f64) -> i32 {
        // One more grid unit, for the rounding of the two things that are this far apart.
        (distance * self.grid.scale + 2.0).clamp(LEAST_TOLERANCE, MOST_TOLERANCE) as i32
    }

    /// Refuses a grid so coarse that most walls lose their shape, and names what stretched it.
    pub fn check(&self, occluders: &Registry) -> Result<(), Error> {
        if self.bounds.is_some_and(|GridBox { min, max }| min.x == max.x || min.y == max.y) {
            return Err(Error::BadBounds(self.area));
        }
        let (mut sound, mut collapsed) = (0, Vec::new());
        let edges = occluders.iter().flat_map(|(_, occluder)| occluder.rings().flatten());
        for [a, b] in edges.filter(|&[a, b]| self.area.contains(a) || self.area.contains(b)) {
            let length = (b - a).magnitude();
            if length * self.grid.scale >= COLLAPSED_UNITS {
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
