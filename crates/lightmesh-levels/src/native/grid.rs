//! The keys of `grid`.

use lightmesh::{GridKind, IntoPoint, MapGrid, Point};

use super::values::{keys, unless};

keys! {
    pub(super) struct GridKeys {
        kind: String = {"enum": GridKind::NAMED.map(|it| it.1), "default": "square"},
        /// From the middle of one cell to that of its neighbour.
        size: f64 = {"exclusiveMinimum": 0, "default": 1},
        /// The top left of the box round the cell in row 0 and column 0.
        origin: [f64; 2],
        /// What one cell measures in the game.
        distance: f64 = {"exclusiveMinimum": 0, "default": 1},
        /// The unit of that distance, such as ft.
        unit: String,
    }
}

impl GridKeys {
    pub fn of(MapGrid { kind, size, origin, distance, unit }: &MapGrid) -> Self {
        Self {
            kind: unless(*kind, GridKind::Square).map(|kind| kind.name().into()),
            size: Some(*size),
            origin: unless(*origin, Point::ZERO).map(Into::into),
            distance: unless(*distance, 1.0),
            unit: unless(unit.clone(), String::new()),
        }
    }

    pub fn build(self) -> Result<MapGrid, String> {
        let grid = MapGrid {
            kind: self.kind.map_or(Ok(GridKind::Square), |name| name.parse())?,
            size: self.size.unwrap_or(1.0),
            origin: self.origin.unwrap_or_default().into_point(),
            distance: self.distance.unwrap_or(1.0),
            unit: self.unit.unwrap_or_default(),
        };
        grid.check().map(|()| grid).map_err(|cause| cause.to_string())
    }
}
