//! The squares or hexagons that a map is played on.

use super::error::BadValue;
use super::point::Point;

/// A tabletop's grid. The engine only keeps it, and level files do too.
#[derive(Clone, Debug, PartialEq)]
pub struct MapGrid {
    /// The shape of its cells.
    pub kind: GridKind,
    /// From the middle of one cell to that of its neighbour, in the scene's units.
    pub size: f64,
    /// The top left of the box round the cell in row 0 and column 0.
    pub origin: Point,
    /// What one cell measures in the game, such as 5.
    pub distance: f64,
    /// The unit of that distance, such as `ft`. It may be empty.
    pub unit: String,
}

/// How a [`MapGrid`] is ruled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GridKind {
    /// Squares.
    #[default]
    Square,
    /// No cells: the grid gives only a scale.
    Gridless,
    /// Hexagons in rows, with the odd ones shifted.
    HexOddRows,
    /// Hexagons in rows, with the even ones shifted.
    HexEvenRows,
    /// Hexagons in columns, with the odd ones shifted.
    HexOddColumns,
    /// Hexagons in columns, with the even ones shifted.
    HexEvenColumns,
}

impl GridKind {
    /// Each, with the name that files and other languages use.
    pub const NAMED: [(Self, &str); 6] = [
        (Self::Square, "square"),
        (Self::Gridless, "gridless"),
        (Self::HexOddRows, "hex_odd_rows"),
        (Self::HexEvenRows, "hex_even_rows"),
        (Self::HexOddColumns, "hex_odd_columns"),
        (Self::HexEvenColumns, "hex_even_columns"),
    ];

    /// Its name in [`Self::NAMED`].
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

impl std::str::FromStr for GridKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::NAMED.iter().find(|it| it.1 == name).map(|it| it.0);
        found.ok_or_else(|| {
            format!("a grid's kind must be one of {}", Self::NAMED.map(|it| it.1).join(", "))
        })
    }
}

impl MapGrid {
    /// Squares of this side from the origin, each a distance of 1 in no unit.
    pub fn squares(size: f64) -> Self {
        Self {
            kind: GridKind::Square,
            size,
            origin: Point::ZERO,
            distance: 1.0,
            unit: String::new(),
        }
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        for (name, length) in
            [("the grid's size", self.size), ("the grid's distance", self.distance)]
        {
            BadValue::check_length(name, length)?;
            BadValue::check(length > 0.0, name, length, "above 0")?;
        }
        BadValue::check_point("the grid's origin", self.origin)
    }
}
