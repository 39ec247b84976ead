//! Follows the edges between solid and free cells, with the solid on the left.

use crate::base::Point;
use crate::geometry::{Bits, Shape};

impl Shape {
    /// The outline of a grid's solid cells, with straight runs merged. GridPoint (x, y) is the unit
    /// square from (x, y) to (x + 1, y + 1).
    pub fn cells(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Self {
        let is_solid = |x, y| is_solid(x as u32, y as u32);
        Self::of_bits(&Bits::from_fn(width as usize, height as usize, is_solid))
    }

    /// Solid cells that touch only at a corner get separate rings.
    pub(crate) fn of_bits(solid: &Bits) -> Self {
        // Every ring has an edge that runs toward +x under a solid cell; each is followed once.
        let mut unfollowed = solid.clone();
        for (word, below) in unfollowed.words.iter_mut().skip(solid.stride).zip(&solid.words) {
            *word &= !below;
        }
        let mut index = 0;
        let rings = std::iter::from_fn(|| {
            index += unfollowed.words[index..].iter().position(|&word| word != 0)?;
            let x = index % solid.stride * 64 + unfollowed.words[index].trailing_zeros() as usize;
            Some(follow(solid, &mut unfollowed, [x as i64, (index / solid.stride) as i64]))
        });
        Self::of_rings(rings, false)
    }
}

fn follow(solid: &Bits, unfollowed: &mut Bits, start: [i64; 2]) -> Vec<Point> {
    let ([mut x, mut y], mut heading) = (start, [1, 0]);
    let mut ring = vec![Point::new(x as f64, y as f64)];
    loop {
        let [dx, dy] = heading;
        if dx == 1 {
            unfollowed.set(x as usize, y as usize, false);
        }
        (x, y) = (x + dx, y + dy);
        // The cell ahead of this corner, to the left (1) or to the right (-1).
        let ahead = |side: i64| solid.get(x + ((dx - side * dy) >> 1), y + ((dy + side * dx) >> 1));
        heading = match (ahead(1), ahead(-1)) {
            (false, _) => [-dy, dx],
            (true, true) => [dy, -dx],
            (true, false) => continue,
        };
        if [x, y] == start && heading == [1, 0] {
            return ring;
        }
        ring.push(Point::new(x as f64, y as f64));
    }
}
