//! A full turn round the eye, cut into sectors.

use super::region::Wedge;
use crate::geometry::{GridBox, GridPoint, Segment};

/// Behind more wedges than this, a thing costs less to work on than to prove hidden.
const MOST_TRIED: usize = 256;

/// The directions from `ray` counter-clockwise up to the next sector's ray, and what they meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Sector<T> {
    pub ray: GridPoint,
    pub end: T,
}

/// The sector that holds `ray`, or begins on it. The ring must not be empty.
#[inline]
pub(super) fn find<T>(ring: &[Sector<T>], ray: GridPoint) -> usize {
    let start = ring[0].ray;
    ring[1..].partition_point(|sector| start.compare_turns(sector.ray, ray).is_le())
}

/// Makes a sector begin on `ray`, and returns its index.
///
/// Rays are the vectors to corners. Of two corners in line the nearer is kept.
#[inline]
pub(super) fn cut<T: Copy>(ring: &mut Vec<Sector<T>>, ray: GridPoint) -> usize {
    let index = find(ring, ray);
    if !ring[index].ray.is_along(ray) {
        ring.insert(index + 1, Sector { ray, end: ring[index].end });
        return index + 1;
    }
    if ray.manhattan() < ring[index].ray.manhattan() {
        ring[index].ray = ray;
    }
    index
}

/// Whether all of `area` is out of range or behind the ends of the wedges. It may err toward no.
#[inline]
pub(super) fn hides_box(wedges: &[Wedge], area: GridBox, range: f64) -> bool {
    let GridBox { min, max } = area;
    let nearest = GridPoint::new(0.max(min.x).min(max.x), 0.max(min.y).min(max.y));
    hides(wedges, area.corners(), nearest.dot(nearest), range)
}

/// As [`hides_box`], for all that is within `margin` of an edge.
#[inline]
pub(super) fn hides_edge(wedges: &[Wedge], edge: Segment, margin: i32, range: f64) -> bool {
    let around = |end: GridPoint| GridBox::at(end).padded(margin).corners();
    let ([a, b, c, d], [e, f, g, h]) = (around(edge.from), around(edge.to));
    let distance = (edge.nearest_to(GridPoint::ZERO).length() - 1.5 * f64::from(margin)).max(0.0);
    hides(wedges, [a, b, c, d, e, f, g, h], (distance * distance) as i64, range)
}

/// Whether the hull of `corners` is hidden; its squared distance from the eye is at least `distance`.
#[inline]
fn hides<const N: usize>(
    wedges: &[Wedge],
    corners: [GridPoint; N],
    distance: i64,
    range: f64,
) -> bool {
    if distance == 0 || distance as f64 > range * range {
        return distance > 0;
    }
    let outermost = |sign: i64| {
        let farther = |a: GridPoint, &b: &GridPoint| if a.cross(b) * sign > 0 { b } else { a };
        corners.iter().fold(corners[0], farther)
    };
    let (right, left) = (outermost(-1), outermost(1));
    let mut index = find(wedges, right);
    for _ in 0..MOST_TRIED {
        let stop = wedges[index].end;
        let is_nearer = |end: GridPoint| end.dot(end) < distance;
        let is_hidden = stop.is_dark()
            || stop.owner.is_wall()
                && ((is_nearer(stop.wall.from) & is_nearer(stop.wall.to))
                    || corners.iter().all(|&corner| stop.wall.side(corner) < 0));
        index = if index + 1 == wedges.len() { 0 } else { index + 1 };
        if !is_hidden || wedges[index].ray.cross(left) <= 0 {
            return is_hidden;
        }
    }
    false
}
