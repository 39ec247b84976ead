//! Curves as chords, each within about a thousandth of the radius of its bend.

use lightmesh::Point;

/// The angle through which such a chord turns.
const CHORD_ANGLE: f64 = 0.089;
/// A span of a spline or a Bézier curve is halved at least twice, and at most six times.
const HALVINGS: std::ops::Range<u32> = 2..6;
/// CAD programs go no higher.
const MOST_DEGREE: usize = 25;

/// Adds the points of `center + x cos t + y sin t` after `t = from`, and up to `from + sweep`.
pub(super) fn add_arc(path: &mut Vec<Point>, [center, x, y]: [Point; 3], from: f64, sweep: f64) {
    let count = (sweep.abs().min(std::f64::consts::TAU) / CHORD_ANGLE).ceil().max(1.0);
    path.extend((1..=count as u32).map(|step| {
        let turn = Point::from_angle(from + sweep * f64::from(step) / count);
        center + x * turn.x + y * turn.y
    }));
}

/// Adds the arc to `end` that turns by four times the angle whose tangent is `bulge`.
pub(super) fn add_bulge(path: &mut Vec<Point>, bulge: f64, end: Point) {
    if let Some(&start) = path.last().filter(|_| bulge.abs() > 1e-6) {
        let center = (start + end) / 2.0 + (end - start).left() * ((1.0 / bulge - bulge) / 4.0);
        let spoke = start - center;
        add_arc(path, [center, spoke, spoke.left()], 0.0, 4.0 * libm::atan(bulge));
        path.pop();
    }
    path.push(end);
}

/// Adds the points of a smooth curve after `t = from`, and up to `to`.
fn add_span(
    path: &mut Vec<Point>,
    curve: &impl Fn(f64) -> Point,
    [from, to]: [f64; 2],
    depth: u32,
) {
    let (middle, start, end) = (from.midpoint(to), curve(from), curve(to));
    let (along, aside) = (end - start, curve(middle) - start);
    let is_bent = along.cross(aside).abs() > along.dot(along) * CHORD_ANGLE / 8.0;
    if depth < HALVINGS.start || depth < HALVINGS.end && is_bent {
        add_span(path, curve, [from, middle], depth + 1);
        add_span(path, curve, [middle, to], depth + 1);
    } else {
        path.push(end);
    }
}

/// Adds a cubic Bézier curve, but for its first point.
pub(super) fn add_cubic(path: &mut Vec<Point>, [a, b, c, d]: [Point; 4]) {
    let curve = |t: f64| {
        let s = 1.0 - t;
        a * (s * s * s) + (b * s + c * t) * (3.0 * s * t) + d * (t * t * t)
    };
    add_span(path, &curve, [0.0, 1.0], 0);
}

/// A rational B-spline by de Boor's algorithm, unless its knots do not fit its points.
pub(super) fn spline(degree: usize, knots: &[f64], points: &[(Point, f64)]) -> Option<Vec<Point>> {
    let fits = (1..points.len().min(MOST_DEGREE + 1)).contains(&degree)
        && knots.len() == points.len() + degree + 1
        && knots.is_sorted();
    let mut path = Vec::new();
    for span in fits.then_some(degree..points.len())?.filter(|&it| knots[it] < knots[it + 1]) {
        let curve = |t: f64| {
            let weighed =
                points[span - degree..=span].iter().map(|&(at, weight)| (at * weight, weight));
            let mut blend: Vec<_> = weighed.collect();
            for level in 1..=degree {
                for index in (level..=degree).rev() {
                    let (low, high) =
                        (knots[span + index - degree], knots[span + index + 1 - level]);
                    let (share, (a, b)) =
                        ((t - low) / (high - low), (blend[index - 1], blend[index]));
                    blend[index] =
                        (a.0 * (1.0 - share) + b.0 * share, a.1 * (1.0 - share) + b.1 * share);
                }
            }
            blend[degree].0 / blend[degree].1
        };
        if path.is_empty() {
            path.push(curve(knots[span]));
        }
        add_span(&mut path, &curve, [knots[span], knots[span + 1]], 0);
    }
    Some(path)
}

/// The cubic spline through distinct points, timed by the chords between them. At an end whose
/// tangent is zero it runs out straight.
pub(super) fn spline_through(points: &[Point], tangents: [Point; 2]) -> Vec<Point> {
    let chords: Vec<_> =
        points.windows(2).map(|it| (it[1] - it[0], (it[1] - it[0]).length())).collect();
    // Each point's velocity satisfies `before v₋ + own v + after v₊ = sum`. Thomas's algorithm
    // takes `before` out of each row in turn, and then works back.
    let mut rows: Vec<(f64, Point)> = Vec::new();
    for index in 0..points.len() {
        let pull = |chord: Option<&(Point, f64)>| {
            chord.map_or((0.0, Point::ZERO), |&(way, length)| {
                (1.0 / length, way * (3.0 / (length * length)))
            })
        };
        let [(before, first), (after, second)] =
            [index.wrapping_sub(1), index].map(|it| pull(chords.get(it)));
        let (last_after, last_sum) = rows.last().copied().unwrap_or_default();
        let (own, tangent) =
            (2.0 * (before + after) - before * last_after, tangents[usize::from(index > 0)]);
        rows.push(match (index == 0 || index == chords.len()) && tangent != Point::ZERO {
            true => (0.0, tangent / tangent.length()),
            false => (after / own, (first + second - last_sum * before) / own),
        });
    }
    for index in (0..chords.len()).rev() {
        rows[index].1 = rows[index].1 - rows[index + 1].1 * rows[index].0;
    }
    let mut path = Vec::from_iter(points.first().copied());
    for (index, &(_, length)) in chords.iter().enumerate() {
        let [(a, leaving), (b, arriving)] =
            [index, index + 1].map(|it| (points[it], rows[it].1 * (length / 3.0)));
        add_cubic(&mut path, [a, a + leaving, b - arriving, b]);
    }
    path
}
