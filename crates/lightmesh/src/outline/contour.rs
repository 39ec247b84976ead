//! Follows the edges between solid and free cells, with the solid on the left.

use crate::{Point, Shape};

impl Shape {
    /// The outline of a grid's solid cells, with straight runs merged. Cell (x, y) is the unit
    /// square from (x, y) to (x + 1, y + 1).
    pub fn cells(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Self {
        let to_point = |[x, y]: [i64; 2]| Point::new(x as f64, y as f64);
        let rings = rings(width, height, is_solid).into_iter();
        Self::of_rings(rings.map(|ring| ring.into_iter().map(to_point).collect()), false)
    }
}

/// The corners of each ring. Solid cells that touch only at a corner get separate rings.
pub(super) fn rings(
    width: u32,
    height: u32,
    is_solid: impl Fn(u32, u32) -> bool,
) -> Vec<Vec<[i64; 2]>> {
    let (width, height) = (i64::from(width), i64::from(height));
    let is_solid = |x: i64, y: i64| {
        (0..width).contains(&x) && (0..height).contains(&y) && is_solid(x as u32, y as u32)
    };
    // Every ring has an edge that runs toward +x under a solid cell; each is followed once.
    let mut is_followed = vec![false; (width * height) as usize];
    let mut rings = Vec::new();
    for start in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        let [mut x, mut y] = start;
        if is_followed[(y * width + x) as usize] || !is_solid(x, y) || is_solid(x, y - 1) {
            continue;
        }
        let (mut ring, mut heading) = (vec![start], [1, 0]);
        loop {
            let [dx, dy] = heading;
            if dx == 1 {
                is_followed[(y * width + x) as usize] = true;
            }
            (x, y) = (x + dx, y + dy);
            // The cell ahead of this corner, to the left (1) or to the right (-1).
            let ahead =
                |side: i64| is_solid(x + ((dx - side * dy) >> 1), y + ((dy + side * dx) >> 1));
            heading = match (ahead(1), ahead(-1)) {
                (false, _) => [-dy, dx],
                (true, true) => [dy, -dx],
                (true, false) => continue,
            };
            if [x, y] == start && heading == [1, 0] {
                break;
            }
            ring.push([x, y]);
        }
        rings.push(ring);
    }
    rings
}
