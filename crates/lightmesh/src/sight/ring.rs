//! A full turn round the eye, cut into sectors.

use crate::geometry::Cell;

/// The directions from `ray` counter-clockwise up to the next sector's ray, and what they meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sector<T> {
    pub ray: Cell,
    pub end: T,
}

/// The sector that holds `ray`, or begins on it. The ring must not be empty.
#[inline]
pub(super) fn find<T>(ring: &[Sector<T>], ray: Cell) -> usize {
    let start = ring[0].ray;
    ring[1..].partition_point(|sector| start.compare_turns(sector.ray, ray).is_le())
}

/// Makes a sector begin on `ray`, and returns its index.
///
/// Rays are the vectors to corners. Of two corners in line the nearer is kept.
#[inline]
pub(super) fn cut<T: Copy>(ring: &mut Vec<Sector<T>>, ray: Cell) -> usize {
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
