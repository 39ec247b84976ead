//! Gives each hole of a shape to its outline.

use lightmesh::{Point, Rect};

/// Each outline with its holes. A hole belongs to the smallest outline that holds it, or else to
/// the largest. There is at least one ring, and each has two points or more.
pub fn polygons(rings: &[Vec<Point>]) -> Vec<Vec<&[Point]>> {
    let mut sized: Vec<_> = rings.iter().map(|ring| (doubled_area(ring), &ring[..])).collect();
    sized.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (holes, outlines) =
        sized.split_at(sized.partition_point(|it| it.0 < 0.0).min(sized.len() - 1));
    // Rings may share corners, but not edges.
    let mut probes = Probes::new(holes.iter().map(|(_, hole)| (hole[0] + hole[1]) / 2.0));
    let largest = outlines.len() - 1;
    let mut owners = vec![largest; holes.len()];
    for (index, &(area, outline)) in outlines[..largest].iter().enumerate() {
        for hole in probes.inside(outline).filter(|&hole| -holes[hole].0 <= area) {
            owners[hole] = owners[hole].min(index);
        }
    }
    let mut polygons: Vec<_> = outlines.iter().map(|it| vec![it.1]).collect();
    owners.into_iter().zip(holes).for_each(|(owner, hole)| polygons[owner].push(hole.1));
    polygons
}

/// It is negative for a hole.
pub(crate) fn doubled_area(ring: &[Point]) -> f64 {
    edges(ring).map(|(a, b)| (a - ring[0]).cross(b - ring[0])).sum()
}

fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Numbered points in the order of y, so that an edge meets only those that are level with it.
struct Probes {
    sorted: Vec<(Point, usize)>,
    /// Whether all is given a quarter turn first, to make the rows of a wide level short.
    is_turned: bool,
    /// Those in the box of the ring in hand, and whether each is inside it.
    near: Vec<(Point, (usize, bool))>,
}

impl Probes {
    fn new(points: impl Iterator<Item = Point> + Clone) -> Self {
        let is_turned = Rect::around(points.clone()).is_some_and(|it| it.size().x > it.size().y);
        let mut sorted: Vec<_> = points.map(|point| turned(point, is_turned)).zip(0..).collect();
        sorted.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        Self { sorted, is_turned, near: Vec::new() }
    }

    fn inside(&mut self, ring: &[Point]) -> impl Iterator<Item = usize> {
        let Self { ref sorted, is_turned, ref mut near } = *self;
        let edges = || edges(ring).map(|(a, b)| [a, b].map(|end| turned(end, is_turned)));
        near.clear();
        if let Some(area) = Rect::around(edges().map(|[from, _]| from)) {
            let level = sorted[level_with(sorted, area.min, area.max)].iter();
            near.extend(level.filter(|it| area.contains(it.0)).map(|&(at, id)| (at, (id, false))));
        }
        for [a, b] in edges() {
            let level = level_with(near, a, b);
            for (point, (_, is_inside)) in &mut near[level] {
                *is_inside ^= ((b - a).cross(*point - a) > 0.0) == (b.y > a.y);
            }
        }
        near.iter().filter_map(|&(_, (id, is_inside))| is_inside.then_some(id))
    }
}

fn turned(point: Point, is_turned: bool) -> Point {
    if is_turned { point.left() } else { point }
}

/// The points from the lower of `a` and `b` up to, but not at, the higher.
fn level_with<T>(sorted: &[(Point, T)], a: Point, b: Point) -> std::ops::Range<usize> {
    let below = |y: f64| sorted.partition_point(|it| it.0.y < y);
    below(a.y.min(b.y))..below(a.y.max(b.y))
}
