//! Where cells and objects lie on screen, in each orientation.

use lightmesh::{Point, Rect, Transform};

use super::model::{Map, Orientation};
use crate::read::canvas::placed_box;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub orientation: Orientation,
    /// The size of the box round a cell.
    pub tile: Point,
    /// From the coordinates of objects to the screen.
    pub objects: Transform,
    pub cells: Cells,
}

#[derive(Clone, Copy)]
pub(super) enum Cells {
    /// Unit squares, under this map.
    Squares(Transform),
    /// Hexagons or diamonds, every other line of which is shifted by half a cell.
    Staggered {
        /// 0 if columns are shifted, 1 if rows are.
        axis: usize,
        /// The remainder, on halving, of the lines that are shifted.
        parity: i32,
        /// How far in from its box a cell's slanted sides reach.
        inset: Point,
    },
}

impl Layout {
    pub fn of(map: &Map) -> Self {
        let tile = Point::new(map.tilewidth.into(), map.tileheight.into());
        let (orientation, objects) = (map.orientation, Transform::IDENTITY);
        let slanted = |[x_axis, y_axis]: [Point; 2]| Transform { x_axis, y_axis, ..objects };
        match orientation {
            Orientation::Orthogonal => {
                Self { orientation, tile, objects, cells: Cells::Squares(objects.scaled(tile)) }
            }
            Orientation::Isometric => Self::isometric(tile, map.height),
            Orientation::Oblique => {
                let axes = [Point::new(tile.x, map.skewy), Point::new(map.skewx, tile.y)];
                let objects = slanted([axes[0] / tile.x, axes[1] / tile.y]);
                Self { orientation, tile, objects, cells: Cells::Squares(slanted(axes)) }
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let (axis, mut side) = (usize::from(map.staggeraxis != "x"), [0.0; 2]);
                if orientation == Orientation::Hexagonal {
                    side[axis] = map.hexsidelength.into();
                }
                // Tiled divides in whole pixels, so an odd size shrinks by one.
                let side = Point::new(side[0], side[1]);
                let half = (tile - side) / 2.0;
                let inset = Point::new(half.x.trunc(), half.y.trunc());
                let cells =
                    Cells::Staggered { axis, parity: (map.staggerindex != "even").into(), inset };
                Self { orientation, tile: inset * 2.0 + side, objects, cells }
            }
        }
    }

    /// Objects on such a map are measured along both axes in tile heights.
    pub fn isometric(tile: Point, rows: u32) -> Self {
        let [x_axis, y_axis] = [tile / 2.0, Point::new(-tile.x, tile.y) / 2.0];
        let translation = Point::new((f64::from(rows) * tile.x / 2.0).trunc(), 0.0);
        let objects = Transform { x_axis: x_axis / tile.y, y_axis: y_axis / tile.y, translation };
        let cells = Cells::Squares(Transform { x_axis, y_axis, translation });
        Self { orientation: Orientation::Isometric, tile, objects, cells }
    }

    /// Where the bottom left corner of a cell's picture goes.
    pub fn anchor(&self, cell: [i32; 2]) -> Point {
        let [x, y] = cell.map(f64::from);
        match self.cells {
            Cells::Squares(map) if self.orientation == Orientation::Isometric => {
                map.apply([x, y]) + Point::new(-self.tile.x / 2.0, self.tile.y)
            }
            Cells::Squares(map) => map.apply([x, y + 1.0]),
            Cells::Staggered { axis, parity, inset } => {
                let shift = if cell[axis] & 1 == parity { 0.5 } else { 0.0 };
                let (tile, pitch) = (self.tile, self.tile - inset);
                match axis {
                    0 => Point::new(x * pitch.x, (y + shift + 1.0) * tile.y),
                    _ => Point::new((x + shift) * tile.x, y * pitch.y + tile.y),
                }
            }
        }
    }

    /// The corners of a cell.
    pub fn outline(&self, cell: [i32; 2]) -> Vec<Point> {
        let inset = match self.cells {
            Cells::Squares(map) => {
                let square = Rect::new([0, 0], [1, 1]).corners();
                return square.map(|corner| Transform::at(cell).then(map).apply(corner)).into();
            }
            Cells::Staggered { inset, .. } => inset,
        };
        let (Point { x: left, y: bottom }, Point { x, y }) = (self.anchor(cell), inset);
        let (right, top) = (left + self.tile.x, bottom - self.tile.y);
        let half = [(left, top + y), (left + x, top), (right - x, top), (right, top + y)];
        let other =
            [(right, bottom - y), (right - x, bottom), (left + x, bottom), (left, bottom - y)];
        let mut corners: Vec<Point> =
            half.iter().chain(&other).map(|&(x, y)| Point::new(x, y)).collect();
        corners.dedup();
        corners.truncate(corners.len() - usize::from(corners.first() == corners.last()));
        corners
    }

    /// The box round a finite map's cells.
    pub fn area(&self, size: [u32; 2]) -> Option<Rect> {
        if let Cells::Squares(map) = self.cells {
            return Some(placed_box(Rect::new(Point::ZERO, size.map(f64::from)), map));
        }
        // The first two and last two lines hold every extreme.
        let ends = |count: u32| {
            let last = count.saturating_sub(1).min(i32::MAX as u32) as i32;
            [0, 1.min(last), (last - 1).max(0), last]
        };
        let cells = ends(size[0]).into_iter().flat_map(|x| ends(size[1]).map(|y| [x, y]));
        Rect::around(cells.flat_map(|cell| self.outline(cell)).chain([Point::ZERO]))
    }
}
