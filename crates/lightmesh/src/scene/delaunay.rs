//! Gives the walls to `spade`, in an order that keeps it fast.

use foldhash::{HashMap, HashMapExt};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::{GridBox, GridPoint, Segment};

pub(super) struct Delaunay {
    pub cdt: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// By spade's numbers. The first four are the frame.
    pub corners: Vec<GridPoint>,
    pub piece_between: EdgeIndex,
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
        let mut hints = [FixedVertexHandle::from_index(0); 2];
        for edge in long.iter().map(|&index| edges[index]) {
            for (end, hint) in edge.into_iter().zip(&mut hints) {
                if end == cdt.num_vertices() {
                    cdt.insert_with_hint(position(&corners[end]), *hint).expect("as above");
                }
                *hint = FixedVertexHandle::from_index(end);
            }
            cdt.add_constraint(hints[0], hints[1]);
        }
        for edge in by_late_corners {
            let [from, to] = edge.map(FixedVertexHandle::from_index);
            cdt.add_constraint(from, to);
        }
        Self { cdt, piece_between: EdgeIndex::new(&edges, corners.len()), corners }
    }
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
