//! A square of ground, as triangles that hold its walls. A corner has a probe for each side of each
//! wall that meets there, so light is never blended across one.

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::Setup;
use super::links::{Sample, Station};
use crate::base::{Color, Error, Point, Rect};
use crate::geometry::{GridPoint, Label, Linear, Pieces, Segment};
use crate::scene::Scene;

/// The probes along a side.
pub(super) const CELLS: i32 = 12;
/// A chunk's own grid has this many units from probe to probe.
const STEP: i32 = 1 << 20;
/// A probe of the lattice gives way to those on a wall that is within this share of the spacing.
const CLEARANCE: f64 = 0.35;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Wall,
    Border,
}

impl Label for Line {
    fn reversed(self) -> Self {
        self
    }

    fn seal(self) -> Self {
        Self::Wall
    }
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub area: Rect,
    /// By probe: its corner, where it looks from, what it sees, and what it gains.
    corners: Vec<Point>,
    pub stations: Vec<Station>,
    pub samples: Vec<Sample>,
    pub lights: Vec<Color>,
    /// Counter-clockwise.
    triangles: Vec<[u16; 3]>,
    /// For each row and each column of cells, the triangles that reach it, as bits.
    lanes: Vec<[[u64; CELLS as usize]; 2]>,
    /// The faces that its probes link to, unless some of them are not linked.
    pub neighbours: Option<Vec<u32>>,
    pub epoch: u64,
    pub last_solve: u64,
}

impl Chunk {
    pub fn new(scene: &Scene, setup: &Setup, key: [i64; 2]) -> Result<Self, Error> {
        let corner = |offset: i64| {
            Point::new((key[0] + offset) as f64, (key[1] + offset) as f64)
                * (setup.spacing * f64::from(CELLS))
        };
        let (square, unit) = (Rect::new(corner(0), corner(1)), setup.spacing / f64::from(STEP));
        let (corners, stations, samples, lights, triangles, lanes) = Default::default();
        let area = square.intersection(setup.world);
        let mut chunk = Self {
            area,
            corners,
            stations,
            samples,
            lights,
            triangles,
            lanes,
            neighbours: None,
            epoch: 0,
            last_solve: 0,
        };
        let snap = |point: Point| GridPoint::nearest((point - square.min) / unit);
        let [min, max] = [area.min, area.max].map(snap);
        if min.x >= max.x || min.y >= max.y {
            return Ok(chunk);
        }
        let (mut soup, mut is_crowded) =
            (Vec::new(), [[false; CELLS as usize + 1]; CELLS as usize + 1]);
        let [a, b, c, d] = area.corners();
        let sides = [[a, b], [b, c], [c, d], [d, a]]
            .map(|side| Linear::left_of(side).minus(Linear::constant(-unit * unit)));
        scene.for_each_edge_in(area, |ends, _, occluder| {
            let clip = |part| sides.iter().try_fold(part, |part, side| side.clip(part));
            let Some(inside) = clip(ends).filter(|_| setup.is_wall(occluder.rules)) else { return };
            for part in steps_over(ends, inside, setup.spacing).filter_map(clip) {
                let [from, to] = part.map(|end| snap(area.clamp(end)));
                soup.push((Segment::new(from, to), Line::Wall));
                for end in [from, to, Segment::new(from, to).middle()] {
                    let [x, y] = [end.x, end.y].map(|it| (it + STEP / 2) / STEP);
                    let is_near = Segment::new(from, to).is_near(
                        GridPoint::new(x * STEP, y * STEP),
                        (CLEARANCE * f64::from(STEP)) as i32,
                    );
                    is_crowded[y as usize][x as usize] |= is_near;
                }
            }
        });
        let lattice = |from: i32, to: i32| {
            [from]
                .into_iter()
                .chain((1..CELLS).map(|it| it * STEP).filter(move |&it| from < it && it < to))
                .chain([to])
        };
        let (xs, ys) =
            (Vec::from_iter(lattice(min.x, max.x)), Vec::from_iter(lattice(min.y, max.y)));
        let mut border = |ends: [[i32; 2]; 2]| {
            soup.push((
                Segment::new(
                    GridPoint::new(ends[0][0], ends[0][1]),
                    GridPoint::new(ends[1][0], ends[1][1]),
                ),
                Line::Border,
            ))
        };
        xs.windows(2)
            .for_each(|x| [min.y, max.y].into_iter().for_each(|y| border([[x[0], y], [x[1], y]])));
        ys.windows(2)
            .for_each(|y| [min.x, max.x].into_iter().for_each(|x| border([[x, y[0]], [x, y[1]]])));
        let inner = ys[1..ys.len() - 1]
            .iter()
            .flat_map(|&y| xs[1..xs.len() - 1].iter().map(move |&x| GridPoint::new(x, y)));
        let clear = inner.filter(|it| !is_crowded[(it.y / STEP) as usize][(it.x / STEP) as usize]);
        chunk.triangulate(&Pieces::node(soup, 2)?, clear, |point| square.min + point * unit)?;
        Ok(chunk)
    }

    fn triangulate(
        &mut self,
        pieces: &Pieces<Line>,
        lattice: impl Iterator<Item = GridPoint>,
        place: impl Fn(Point) -> Point,
    ) -> Result<(), Error> {
        let mut points =
            Vec::from_iter(pieces.segments().iter().flat_map(|it| [it.from, it.to]).chain(lattice));
        points.sort_unstable();
        points.dedup();
        let is_wall = |(piece, _): &(usize, _)| pieces.labels(*piece)[0] == Line::Wall;
        let number = |end: GridPoint| points.partition_point(|&it| it < end);
        let walls = pieces
            .segments()
            .iter()
            .enumerate()
            .filter(is_wall)
            .map(|(_, it)| [it.from, it.to].map(number));
        let positions =
            points.iter().map(|it| Point2::new(f64::from(it.x), f64::from(it.y))).collect();
        let mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load_cdt(
            positions,
            walls.collect(),
        )
        .expect("grid points are valid coordinates");
        let point = |Point2 { x, y }: Point2<f64>| place(Point::new(x, y));
        // By the edge that leaves it, the probe at each corner of each triangle.
        let mut probes = vec![0; mesh.num_directed_edges()];
        for vertex in mesh.vertices() {
            let mut edges = Vec::from_iter(vertex.out_edges());
            let parts = |edge: &spade::handles::DirectedEdgeHandle<_, _, _, _>| {
                mesh.is_constraint_edge(edge.fix().as_undirected()) || edge.is_part_of_convex_hull()
            };
            let first = edges.iter().position(parts).unwrap_or(0);
            edges.rotate_left(first);
            for sector in
                edges.chunk_by(|_, next| !parts(next)).filter(|it| !it[0].face().is_outer())
            {
                let number = u16::try_from(self.corners.len()).map_err(|_| Error::TooManyPieces)?;
                sector.iter().for_each(|edge| probes[edge.index()] = number);
                let corner = point(vertex.position());
                let sides = sector.iter().map(|edge| {
                    [edge.to(), edge.next().to()].map(|it| point(it.position()) - corner)
                });
                let [a, b] = sides
                    .max_by(|a, b| a[0].cross(a[1]).total_cmp(&b[0].cross(b[1])))
                    .unwrap_or_default();
                // Off the wall, but well within one of its own triangles.
                let position = corner + (a + b) * if parts(&sector[0]) { 0.004 } else { 0.0 };
                self.corners.push(corner);
                self.stations.push(Station {
                    position,
                    outward: (a + b) / (a + b).length(),
                    is_patch: false,
                });
            }
        }
        self.triangles.extend(
            mesh.inner_faces().map(|face| face.adjacent_edges().map(|edge| probes[edge.index()])),
        );
        self.samples.resize(self.corners.len(), Sample::default());
        self.lights.resize(self.corners.len(), Color::BLACK);
        self.lanes.resize(self.triangles.len().div_ceil(64), Default::default());
        for (index, triangle) in self.triangles.iter().enumerate() {
            let cells = triangle.map(|it| self.cell_of(self.corners[usize::from(it)]));
            for axis in 0..2 {
                let [a, b, c] = cells.map(|cell| cell[axis]);
                (a.min(b).min(c)..=a.max(b).max(c))
                    .for_each(|lane| self.lanes[index / 64][axis][lane] |= 1 << (index % 64));
            }
        }
        Ok(())
    }

    #[inline]
    fn cell_of(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = (point - self.area.min) * (f64::from(CELLS) / self.area.extent());
        [x, y].map(|it| (it as usize).min(CELLS as usize - 1))
    }

    pub fn light_at(&self, point: Point) -> Color {
        let ([x, y], mut best) = (self.cell_of(point), (f64::NEG_INFINITY, Color::BLACK));
        for (block, [columns, rows]) in self.lanes.iter().enumerate() {
            for bit in crate::geometry::ones(columns[x] & rows[y]) {
                let triangle = self.triangles[64 * block + bit].map(usize::from);
                let [a, b, c] = triangle.map(|it| self.corners[it] - point);
                let parts = [b.cross(c), c.cross(a), a.cross(b)];
                let weights = parts.map(|part| part / (parts[0] + parts[1] + parts[2]));
                // Rounding may leave a point on a border just outside every triangle.
                let depth = weights[0].min(weights[1]).min(weights[2]);
                if depth > best.0 {
                    let [a, b, c] =
                        [0, 1, 2].map(|k| self.lights[triangle[k]] * weights[k].max(0.0) as f32);
                    best = (depth, a + b + c);
                }
            }
        }
        best.1
    }

    pub fn for_each_triangle(&self, area: Rect, visit: &mut impl FnMut([(Point, Color); 3])) {
        let is_all_in = area.union(self.area) == area;
        for &[a, b, c] in &self.triangles {
            let corner =
                |index: u16| (self.corners[usize::from(index)], self.lights[usize::from(index)]);
            let corners = [corner(a), corner(b), corner(c)];
            let is_in = || Rect::around(corners.map(|it| it.0)).is_some_and(|it| it.overlaps(area));
            if corners.iter().any(|it| it.1 != Color::BLACK) && (is_all_in || is_in()) {
                visit(corners);
            }
        }
    }
}

/// Of the equal steps along a wall, those that reach a part of it. Each chunk finds the same ones.
fn steps_over(
    [a, b]: [Point; 2],
    part: [Point; 2],
    spacing: f64,
) -> impl Iterator<Item = [Point; 2]> {
    let count = ((b - a).length() / spacing).ceil();
    let [first, last] = part.map(|end| (end - a).dot(b - a) / (b - a).dot(b - a) * count);
    let at =
        move |step: u64| if step as f64 == count { b } else { a + (b - a) * (step as f64 / count) };
    (first as u64..(last.ceil().min(count) as u64)).map(move |step| [at(step), at(step + 1)])
}
