//! Gives the walls to `spade`, in an order that keeps it fast.

use foldhash::{HashMap, HashMapExt};
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::base::sort_in_parallel;
use crate::geometry::{GridBox, GridPoint, Segment};

pub(super) struct Delaunay {
    /// The triangles, each counter-clockwise, in the Z-order of their centroids.
    pub faces: Vec<[FaceSide; 3]>,
    pub half_edges: usize,
    /// By spade's numbers. The first four are the frame.
    pub corners: Vec<GridPoint>,
    pub piece_between: EdgeIndex,
}

/// One side of a triangle, by spade's numbers.
#[derive(Clone, Copy)]
pub(super) struct FaceSide {
    /// The corner that it starts at.
    pub from: u32,
    /// The half edge, and the one that runs the other way.
    pub edge: u32,
    pub back: u32,
    pub is_wall: bool,
}

impl Delaunay {
    /// Short pieces are loaded in bulk. Long ones come one by one, each with its corners: among
    /// all the corners at once it would cut many triangles, and mending k of them takes k² steps.
    pub fn new(frame: GridBox, pieces: &[Segment]) -> Self {
        let long = long_pieces(pieces);
        let mut numbers = HashMap::<GridPoint, u32>::with_capacity(pieces.len());
        // Corners of long pieces are numbered last, in the order that they are added.
        const LATE: u32 = 1 << 31;
        let (mut corners, mut late) = (frame.corners().to_vec(), Vec::new());
        let mut number = |grid_point, list: &mut Vec<GridPoint>, flag: u32| {
            *numbers.entry(grid_point).or_insert_with(|| {
                list.push(grid_point);
                (list.len() as u32 - 1) | flag
            })
        };
        // A few are not worth it: the first late corner doubles spade's memory.
        let late_pieces = if long.len() > pieces.len().isqrt() { &long[..] } else { &[] };
        for end in late_pieces.iter().flat_map(|&index| [pieces[index].from, pieces[index].to]) {
            number(end, &mut late, LATE);
        }
        let ends = |piece: &Segment| {
            [piece.from, piece.to].map(|end| number(end, &mut corners, 0) as usize)
        };
        let mut edges: Vec<_> = pieces.iter().map(ends).collect();
        drop(numbers);
        let early = corners.len();
        for end in edges.as_flattened_mut().iter_mut().filter(|end| **end >= LATE as usize) {
            *end = *end - LATE as usize + early;
        }
        corners.append(&mut late);

        let position =
            |grid_point: &GridPoint| Point2::new(grid_point.x.into(), grid_point.y.into());
        let mut is_short = vec![true; edges.len()];
        long.iter().for_each(|&index| is_short[index] = false);
        let short = edges.iter().zip(is_short).filter(|it| it.1).map(|it| *it.0);
        let (in_bulk, by_late_corners): (Vec<_>, Vec<_>) =
            short.partition(|edge| edge[0].max(edge[1]) < early);
        let mut cdt = ConstrainedDelaunayTriangulation::bulk_load_cdt(
            corners[..early].iter().map(position).collect(),
            in_bulk,
        )
        .expect("grid points are valid coordinates");
        let mut degrees = vec![0_u32; if long.is_empty() { 0 } else { corners.len() }];
        long.iter().flat_map(|&index| edges[index]).for_each(|end| degrees[end] += 1);
        let mut hints = [FixedVertexHandle::from_index(0); 2];
        for edge in long.iter().map(|&index| edges[index]) {
            for (end, hint) in edge.into_iter().zip(&mut hints) {
                if end == cdt.num_vertices() {
                    cdt.insert_with_hint(position(&corners[end]), *hint).expect("as above");
                }
                *hint = FixedVertexHandle::from_index(end);
            }
            // Spade starts by turning round the first end, which is slow where many walls meet.
            let first = usize::from(degrees[edge[0]] > degrees[edge[1]]);
            cdt.add_constraint(hints[first], hints[1 - first]);
        }
        for edge in by_late_corners {
            let [from, to] = edge.map(FixedVertexHandle::from_index);
            cdt.add_constraint(from, to);
        }
        let half_edges = cdt.num_directed_edges();
        let (faces, piece_between) =
            (faces_of(cdt, &corners), EdgeIndex::new(&edges, corners.len()));
        Self { faces, half_edges, corners, piece_between }
    }
}

fn faces_of(
    cdt: ConstrainedDelaunayTriangulation<Point2<f64>>,
    corners: &[GridPoint],
) -> Vec<[FaceSide; 3]> {
    let side = |edge: DirectedEdgeHandle<_, _, _, _>| FaceSide {
        from: edge.from().index() as u32,
        edge: edge.index() as u32,
        back: edge.rev().index() as u32,
        is_wall: edge.is_constraint_edge(),
    };
    let mut faces = Vec::with_capacity(cdt.num_inner_faces());
    for first in cdt.inner_faces().map(|face| face.adjacent_edge()) {
        faces.push([side(first.prev()), side(first), side(first.next())]);
    }
    drop(cdt);
    let place = |[a, b, c]: &[FaceSide; 3]| {
        let sum = corners[a.from as usize] + corners[b.from as usize] + corners[c.from as usize];
        GridPoint::new(sum.x / 3, sum.y / 3).z_order()
    };
    let mut order: Vec<(u64, u32)> = faces.iter().map(place).zip(0..).collect();
    sort_in_parallel(&mut order);
    order.into_iter().map(|(_, index)| faces[index as usize]).collect()
}

/// The pieces that are much longer than corners are apart. They come in rounds, each of which
/// halves the gaps that the earlier ones left, and within a round from neighbour to neighbour.
fn long_pieces(pieces: &[Segment]) -> Vec<usize> {
    let Some(GridBox { min, max }) = pieces.iter().map(|it| it.bounds()).reduce(GridBox::union)
    else {
        return Vec::new();
    };
    let limit = 8 * (max - min).manhattan() / pieces.len().isqrt() as i64;
    let long = (0..pieces.len()).filter(|&index| pieces[index].along().manhattan() > limit);
    let long: Vec<usize> = long.collect();
    let rounds = (0..=long.len().max(1).ilog2()).rev();
    rounds.flat_map(|round| long[(1 << round) - 1..].iter().copied().step_by(2 << round)).collect()
}

/// Finds an edge by its two corners. Unlike a hash table, it keeps neighbours together in memory.
pub(super) struct EdgeIndex {
    /// Where each corner's edges start in `leaving`.
    starts: Vec<u32>,
    /// The far corner and the number of each edge, sorted by near corner and then by far.
    leaving: Vec<[u32; 2]>,
}

impl EdgeIndex {
    fn new(edges: &[[usize; 2]], corners: usize) -> Self {
        let (mut starts, mut leaving) = (vec![0; corners + 1], vec![[0; 2]; edges.len()]);
        edges.iter().for_each(|&[from, _]| starts[from] += 1);
        (1..=corners).for_each(|corner| starts[corner] += starts[corner - 1]);
        for (number, &[from, to]) in (0..).zip(edges) {
            starts[from] -= 1;
            leaving[starts[from] as usize] = [to as u32, number];
        }
        for ends in starts.windows(2) {
            leaving[ends[0] as usize..ends[1] as usize].sort_unstable();
        }
        Self { starts, leaving }
    }

    #[inline]
    pub fn find(&self, [from, to]: [u32; 2]) -> usize {
        let leaving = &self.leaving
            [self.starts[from as usize] as usize..self.starts[from as usize + 1] as usize];
        leaving[leaving.partition_point(|edge| edge[0] < to)][1] as usize
    }
}
