use super::map::TileMap;
use crate::base::{Point, Rect};
use crate::geometry::bits;

/// A straight run of the border between solid and free tiles. The solid side is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileEdge {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The unit vector from the solid side to the free side.
    pub normal: Point,
}

impl TileMap {
    /// Every edge between a solid tile and a free one, merged into the longest runs.
    pub fn edges(&self) -> Vec<TileEdge> {
        self.edges_in(self.bounds())
    }

    /// The edges of the solid tiles that `area` overlaps. The work is in proportion to that area.
    pub fn edges_in(&self, area: Rect) -> Vec<TileEdge> {
        let mut edges = Vec::new();
        self.for_each_edge_in(area, |edge| edges.push(edge));
        edges
    }

    pub(crate) fn for_each_edge_in(&self, area: Rect, mut visit: impl FnMut(TileEdge)) {
        let [columns, rows] = self.tiles_in(area);
        let solid = &self.solid;
        for [nx, ny] in [[0, -1], [1, 0], [0, 1], [-1, 0]] {
            let has_face = |x: i64, y: i64| {
                columns.contains(&(x as usize))
                    && rows.contains(&(y as usize))
                    && solid.get(x, y)
                    && solid.holds(x + nx, y + ny)
                    && !solid.get(x + nx, y + ny)
            };
            let (normal, [dx, dy]) = (Point::new(nx as f64, ny as f64), [-ny, nx]);
            for y in rows.clone() {
                let beside = y.checked_add_signed(ny as isize).filter(|&y| y < solid.height);
                for index in columns.start / 64..columns.end.div_ceil(64) {
                    // A first sieve, a word at a time. It lets through the bit at a word's end.
                    let neighbors =
                        beside.map_or(0, |y| solid.row(y)[index]) >> nx.max(0) << (-nx).max(0);
                    for x in bits::ones(solid.row(y)[index] & !neighbors) {
                        let (x, y) = ((index * 64 + x) as i64, y as i64);
                        if has_face(x, y) && !has_face(x - dx, y - dy) {
                            let length =
                                (1..).take_while(|k| has_face(x + k * dx, y + k * dy)).count() + 1;
                            let start = Point::new(x as f64 + 0.5, y as f64 + 0.5)
                                + (normal - normal.left()) * 0.5;
                            let end = start + normal.left() * length as f64;
                            visit(TileEdge {
                                from: self.to_world(start),
                                to: self.to_world(end),
                                normal,
                            });
                        }
                    }
                }
            }
        }
    }
}
