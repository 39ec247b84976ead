//! Joins walls that were drawn a segment at a time.

use foldhash::HashMap;

use crate::base::Point;
use crate::geometry::{Shape, Transform};
use crate::scene::Occluder;

/// An occluder's index, and 0 for its first point or 1 for its last.
type End = (usize, usize);

/// Joins open paths with the same rules where exactly two of them end. Doors, and walls with a
/// tag or a threshold, stay apart.
pub(super) fn join(occluders: &[Occluder]) -> Vec<Occluder> {
    let mut ends: HashMap<[u64; 2], Vec<End>> = HashMap::default();
    for (index, occluder) in occluders.iter().enumerate() {
        let is_free = !occluder.rules.door
            && occluder.tag.is_none()
            && occluder.rules.thresholded().0 == 0
            && occluder.transform == Transform::IDENTITY;
        if let (true, &[first, .., last]) =
            (is_free && !occluder.shape().is_closed(), occluder.shape().points())
        {
            for (side, Point { x, y }) in [first, last].into_iter().enumerate() {
                ends.entry([x + 0.0, y + 0.0].map(f64::to_bits)).or_default().push((index, side));
            }
        }
    }
    let mut links: Vec<[Option<End>; 2]> = vec![[None; 2]; occluders.len()];
    for meeting in ends.values() {
        if let &[a, b] = &meeting[..] {
            let rules = occluders[a.0].rules;
            // A one-way wall cannot be turned round.
            if rules == occluders[b.0].rules && (rules.one_way.is_none() || a.1 != b.1) {
                (links[a.0][a.1], links[b.0][b.1]) = (Some(b), Some(a));
            }
        }
    }
    let (mut joined, mut is_taken) = (Vec::new(), vec![false; occluders.len()]);
    for (index, occluder) in occluders.iter().enumerate() {
        if links[index] == [None; 2] {
            joined.push(occluder.clone());
        } else if !std::mem::replace(&mut is_taken[index], true) {
            let mut follow = |mut next: Option<End>| {
                let mut points = Vec::new();
                while let Some((index, side)) = next.filter(|end| !is_taken[end.0]) {
                    let path = occluders[index].shape().points().iter().copied();
                    if side == 0 {
                        points.extend(path.skip(1))
                    } else {
                        points.extend(path.rev().skip(1))
                    }
                    (is_taken[index], next) = (true, links[index][1 - side]);
                }
                points
            };
            let [before, after] = links[index].map(&mut follow);
            let points = before.iter().rev().chain(occluder.shape().points()).chain(&after);
            let mut chain = Occluder::wall(Shape::polyline(points));
            chain.rules = occluder.rules;
            joined.push(chain);
        }
    }
    joined
}
