//! Where the lines through an attenuating wall end.
//!
//! ```text
//!              |  wall
//!              +--..
//!   source *   :    )  The wall is pushed back to the source's reach, as far as that lies
//!              +--''   beyond it. What comes of it is an opaque barrier like any other.
//!              |
//! ```

use std::f64::consts::TAU;

use crate::base::Point;
use crate::scene::{REACH_SIDES, reach_of};

/// Each end is drawn out by this share of its distance, so that rounding leaves no crack beside it.
const OVERLAP: f64 = 1e-11;

/// The corners, counter-clockwise, of a wall that has been pushed back to `reach`. The source is at zero.
pub(super) fn pushed_back([a, b]: [Point; 2], reach: f64) -> Vec<Point> {
    let [a, b] = if a.cross(b) < 0.0 { [b, a] } else { [a, b] };
    if a.cross(b) == 0.0 {
        return Vec::new();
    }
    let step = TAU / f64::from(REACH_SIDES);
    let start = libm::atan2(a.y, a.x);
    let spokes = ((start / step).floor() as i32 + 1..)
        .map(|number| f64::from(number) * step)
        .take_while(|&angle| angle < start + a.angle_to(b))
        .map(Point::from_angle);
    let share = |spoke: Point| (a.cross(spoke) / (a - b).cross(spoke)).clamp(0.0, 1.0);
    let on_wall = spokes.map(|spoke| a + (b - a) * share(spoke));
    let (mut corners, mut last) = (Vec::new(), None);
    for point in [a].into_iter().chain(on_wall).chain([b]) {
        let own = reach_of(point);
        if let Some((before, other)) = last.replace((point, own))
            && (own < reach) != (other < reach)
        {
            corners.push(before + (point - before) * ((reach - other) / (own - other)));
        }
        corners.push(point * (reach / own).max(1.0));
    }
    corners.dedup_by(|later, kept| (*later - *kept).length() <= OVERLAP * kept.length() / 4.0);
    let end = corners.len() - 1;
    corners[0] = corners[0] - corners[0].left() * OVERLAP;
    corners[end] = corners[end] + corners[end].left() * OVERLAP;
    corners
}
