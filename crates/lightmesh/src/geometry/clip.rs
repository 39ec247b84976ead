//! Cuts outlines down to the bounds before they are snapped.
//!
//! What lies outside is pressed flat onto the border. That keeps a ring closed, and keeps how it
//! winds round every point inside.

use crate::base::{Point, Rect};

/// Calls `emit(from, to, edge)` for each part of the path, in order. `edge` is the whole edge of a
/// part that is inside, and `None` for a part that is pressed.
pub(crate) fn clip_path(
    edges: impl Iterator<Item = [Point; 2]>,
    bounds: Rect,
    mut emit: impl FnMut(Point, Point, Option<[Point; 2]>),
) {
    // A run of pressed parts along one side is emitted as one, however much it zigzags.
    let mut run: Option<[Point; 2]> = None;
    let on_one_side =
        |a: Point, b: Point, c: Point| (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
    let mut part = |a: Point, b: Point, edge: [Point; 2]| {
        let is_pressed = !(bounds.contains(a) && bounds.contains(b));
        let (a, b) = (bounds.clamp(a), bounds.clamp(b));
        match run.take() {
            Some([start, end]) if is_pressed && on_one_side(start, end, b) => {
                return run = Some([start, b]);
            }
            Some([start, end]) => emit(start, end, None),
            None => {}
        }
        if is_pressed { run = Some([a, b]) } else { emit(a, b, Some(edge)) }
    };
    let swap = |p: Point| Point::new(p.y, p.x);
    for edge @ [a, b] in edges {
        if bounds.contains(a) && bounds.contains(b) {
            part(a, b, edge);
            continue;
        }
        cut_at_x(a, b, [bounds.min.x, bounds.max.x], |a, b| {
            cut_at_x(swap(a), swap(b), [bounds.min.y, bounds.max.y], |a, b| {
                part(swap(a), swap(b), edge)
            });
        });
    }
    if let Some([start, end]) = run {
        emit(start, end, None);
    }
}

/// Cuts a-b where it crosses the upright lines at `cuts`, which are in rising order.
fn cut_at_x(a: Point, b: Point, mut cuts: [f64; 2], mut emit: impl FnMut(Point, Point)) {
    if b.x < a.x {
        cuts.reverse();
    }
    let mut start = a;
    for x in cuts.into_iter().filter(|&x| a.x.min(b.x) < x && x < a.x.max(b.x)) {
        // Measuring from the nearer end keeps the error small, and the same in either direction.
        let (near, far) =
            if ((x - a.x).abs(), a.x) < ((x - b.x).abs(), b.x) { (a, b) } else { (b, a) };
        let y = near.y + (far.y - near.y) * (x - near.x) / (far.x - near.x);
        let cut = Point::new(x, y.clamp(a.y.min(b.y), a.y.max(b.y)));
        emit(start, cut);
        start = cut;
    }
    emit(start, b);
}
