//! Tries every wall against every line, and every pair of a ring of points round each wall's end.

use std::f64::consts::{PI, TAU};

use lightmesh::{Body, Point, Rect, Scene, Side};

pub struct Plan {
    pub walls: Vec<[Point; 2]>,
    /// Each blocks from its left.
    pub one_way: Vec<[Point; 2]>,
    solids: Vec<Vec<[Point; 2]>>,
    bounds: Option<Rect>,
}

fn side([a, b]: [Point; 2], point: Point) -> f64 {
    let [a, b, point] = [a, b, point].map(|Point { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, point)
}

pub fn distance(point: Point, [a, b]: [Point; 2]) -> f64 {
    let share = ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
    ((point - a) - (b - a) * share).length()
}

pub fn crosses(line: [Point; 2], wall: [Point; 2]) -> bool {
    side(line, wall[0]) * side(line, wall[1]) <= 0.0
        && side(wall, line[0]) * side(wall, line[1]) < 0.0
}

pub fn gap(line: [Point; 2], wall: [Point; 2]) -> f64 {
    let ends = [(line[0], wall), (line[1], wall), (wall[0], line), (wall[1], line)];
    let least =
        ends.into_iter().map(|(end, other)| distance(end, other)).fold(f64::INFINITY, f64::min);
    if crosses(line, wall) { 0.0 } else { least }
}

pub fn encloses(edges: impl IntoIterator<Item = [Point; 2]>, point: Point) -> bool {
    let is_ahead = |[a, b]: &[Point; 2]| {
        (a.y > point.y) != (b.y > point.y) && (side([*a, *b], point) > 0.0) == (b.y > a.y)
    };
    edges.into_iter().filter(is_ahead).count() % 2 == 1
}

impl Plan {
    pub fn of(scene: &Scene) -> Self {
        let bounds = scene.bounds();
        let mut plan = Self { walls: Vec::new(), one_way: Vec::new(), solids: Vec::new(), bounds };
        for (_, occluder) in scene.occluders().filter(|it| !it.1.rules.open) {
            let edges = || occluder.edges().filter(|[a, b]| a != b);
            match occluder.rules.one_way {
                None => plan.walls.extend(edges()),
                Some(Side::Left) => plan.one_way.extend(edges()),
                Some(Side::Right) => plan.one_way.extend(edges().map(|[a, b]| [b, a])),
            }
            plan.solids.extend((occluder.body() == Body::Solid).then(|| edges().collect()));
        }
        if let Some([a, b, c, d]) = bounds.map(Rect::corners) {
            plan.walls.extend([[a, b], [b, c], [c, d], [d, a]]);
        }
        plan
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(point))
            && !self.solids.iter().any(|solid| encloses(solid.iter().copied(), point))
    }

    /// From the walls that block both ways.
    pub fn clearance(&self, point: Point) -> f64 {
        self.walls.iter().map(|&wall| distance(point, wall)).fold(f64::INFINITY, f64::min)
    }

    pub fn fits(&self, point: Point, radius: f64) -> bool {
        self.is_free(point) && self.clearance(point) > radius
    }

    /// Whether a disc keeps clear of every wall, but for one-way walls that it crosses their way.
    pub fn allows(&self, line: [Point; 2], radius: f64) -> bool {
        let passes = |wall| crosses(line, wall) && side(wall, line[0]) < -1e-6;
        self.walls.iter().all(|&wall| gap(line, wall) > radius)
            && self.one_way.iter().all(|&wall| passes(wall) || gap(line, wall) > radius)
    }

    /// Whether the middle keeps its distance from walls, and crosses no one-way wall the wrong way.
    pub fn is_lawful(&self, line: [Point; 2], radius: f64) -> bool {
        self.walls.iter().all(|&wall| gap(line, wall) > radius)
            && self.one_way.iter().all(|&wall| !(crosses(line, wall) && side(wall, line[0]) > 1e-6))
    }

    /// The length of the shortest way that bends only at `count` points round each end, on a polygon
    /// that holds a circle of radius `ring`.
    pub fn shortest(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        (ring, count): (f64, u32),
    ) -> Option<f64> {
        let mut ends: Vec<Point> =
            self.walls.iter().chain(&self.one_way).flatten().copied().collect();
        ends.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        ends.dedup();
        let (count, mut nodes) = (f64::from(count), vec![from, to]);
        for k in 0..count as u32 {
            let offset =
                Point::from_angle(0.1 + TAU * f64::from(k) / count) * (ring / (PI / count).cos());
            nodes.extend(ends.iter().map(|&end| end + offset).filter(|&it| self.fits(it, radius)));
        }
        // A point may start or end on a one-way wall.
        let [starts_on_gate, ends_on_gate] = [from, to].map(|end| {
            radius < 1e-3 && self.one_way.iter().any(|&wall| distance(end, wall) < 1e-5)
        });
        let (mut lengths, mut open) =
            (vec![f64::INFINITY; nodes.len()], Vec::from_iter(0..nodes.len()));
        lengths[0] = 0.0;
        loop {
            let least = |place: &usize| lengths[open[*place]] + (to - nodes[open[*place]]).length();
            let node =
                open.swap_remove((0..open.len()).min_by(|a, b| least(a).total_cmp(&least(b)))?);
            if node == 1 || lengths[node].is_infinite() {
                return Some(lengths[node]).filter(|length| length.is_finite());
            }
            for &other in &open {
                let length = lengths[node] + (nodes[other] - nodes[node]).length();
                let line = [nodes[node], nodes[other]];
                let is_free_end = || {
                    (node == 0 && starts_on_gate || other == 1 && ends_on_gate)
                        && self.is_lawful(line, radius)
                };
                if length < lengths[other] && (self.allows(line, radius) || is_free_end()) {
                    lengths[other] = length;
                }
            }
        }
    }

    /// [`Self::shortest`] for a point, too long by about 1e-5 for each bend.
    pub fn shortest_for_point(&self, ends: [Point; 2]) -> Option<f64> {
        self.shortest(ends, 1e-6, (4e-6, 8))
    }
}
