//! The outline of a triangle mesh: the edges that no neighbouring triangle cancels.

use std::collections::BTreeMap;

use crate::base::Point;

/// A position as a map key, so that triangles need not share indices to share an edge.
type PositionKey = [u64; 2];

pub(crate) fn key(point: Point) -> PositionKey {
    // Adding zero turns -0.0 into 0.0.
    [(point.x + 0.0).to_bits(), (point.y + 0.0).to_bits()]
}

/// Closed rings that have the triangles on their left.
pub(crate) fn rings(triangles: impl Iterator<Item = [Point; 3]>) -> Vec<Vec<Point>> {
    let mut surplus = BTreeMap::<[PositionKey; 2], i64>::new();
    for [a, b, c] in triangles {
        let [a, b, c] = if (b - a).cross(c - a) < 0.0 { [a, c, b] } else { [a, b, c] }.map(key);
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *surplus.entry([from.min(to), from.max(to)]).or_default() += to.cmp(&from) as i64;
        }
    }
    let mut leaving = BTreeMap::<PositionKey, Vec<PositionKey>>::new();
    for ([low, high], count) in surplus {
        let (from, to) = if count > 0 { (low, high) } else { (high, low) };
        leaving.entry(from).or_default().extend((0..count.abs()).map(|_| to));
    }
    // As many edges leave each corner as reach it, so every walk ends where it began.
    let starts: Vec<PositionKey> = leaving.keys().copied().collect();
    let mut walk = |mut corner: PositionKey| {
        let mut ring = Vec::new();
        while let Some(next) = leaving.get_mut(&corner).and_then(Vec::pop) {
            ring.push(Point::new(f64::from_bits(corner[0]), f64::from_bits(corner[1])));
            corner = next;
        }
        ring
    };
    starts.into_iter().map(&mut walk).filter(|ring| !ring.is_empty()).collect()
}
