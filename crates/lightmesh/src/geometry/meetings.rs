//! Finds where segments cross, touch or nearly touch, for [noding](super::noding).

use foldhash::{HashMap, HashSet};

use super::grid_point::{GridBox, GridPoint, Segment};
use super::pileups::{PILED, line_of};
use super::tree::SegmentTree;
use crate::base::{Error, MAX_PIECES, Point};

/// A point at which more segments than this end is a hub.
const SPOKES: usize = 64;

/// Why pairs are no longer looked at one by one.
enum Halt {
    Hub,
    Pileup,
    Failure(Error),
}

pub(super) fn check_count(pieces: usize) -> Result<(), Error> {
    if pieces > MAX_PIECES { Err(Error::TooManyPieces) } else { Ok(()) }
}

/// Where the segments of a tree meet or nearly meet.
#[derive(Default)]
pub(super) struct Meetings {
    /// A segment, and another's end whose pixel it passes.
    stops: Vec<(u32, GridPoint)>,
    crossings: HashSet<GridPoint>,
    /// A segment, and the gap from one of its ends to a segment nearby.
    pub gaps: Vec<(u32, Segment)>,
}

impl Meetings {
    /// With `stops_at_pileup`, it gives `None` as soon as it meets [one](super::pileups).
    pub fn among(
        tree: &SegmentTree,
        tolerance: i32,
        stops_at_pileup: bool,
    ) -> Result<Option<Self>, Error> {
        let (mut found, segments) = (Self::default(), tree.segments());
        let outcome = tree.try_for_each_with_neighbours(tolerance.max(1), |i, neighbours| {
            if neighbours.len() > PILED {
                let (own, others) = (segments[i], neighbours.iter().map(|&j| segments[j]));
                // Only two such lines pass through a point, so one of them is piled up.
                let is_piled = |end: GridPoint| {
                    let holds = |it: &Segment| line_of(*it).is_some() && it.bounds().contains(end);
                    others.clone().filter(holds).count() > 2 * PILED
                };
                if stops_at_pileup && (is_piled(own.from) || is_piled(own.to)) {
                    return Err(Halt::Pileup);
                }
                let shares_an_end = |it: &Segment| {
                    [it.from, it.to].iter().any(|&end| end == own.from || end == own.to)
                };
                if others.filter(shares_an_end).count() > 2 * SPOKES {
                    return Err(Halt::Hub);
                }
            }
            neighbours.iter().for_each(|&j| found.note_pair(tree, [i, j], tolerance));
            found.check_size().map_err(Halt::Failure)
        });
        match outcome {
            Ok(()) => Ok(Some(found)),
            Err(Halt::Hub) => Self::among_hubs(tree, tolerance).map(Some),
            Err(Halt::Pileup) => Ok(None),
            Err(Halt::Failure(error)) => Err(error),
        }
    }

    /// The spokes of one hub cannot cross, so of their pairs only the far ends need a look.
    #[cold]
    fn among_hubs(tree: &SegmentTree, tolerance: i32) -> Result<Self, Error> {
        let (segments, mut degrees) = (tree.segments(), HashMap::<GridPoint, usize>::default());
        segments
            .iter()
            .flat_map(|it| [it.from, it.to])
            .for_each(|end| *degrees.entry(end).or_default() += 1);
        // From its hub outward, if it has one.
        let spoke = |index: usize| {
            let (own, back) = (segments[index], segments[index].reversed());
            Some(if degrees[&own.from] >= degrees[&own.to] { own } else { back })
                .filter(|it| degrees[&it.from] > SPOKES)
        };
        let mut order: Vec<usize> = (0..segments.len()).collect();
        order.sort_by_cached_key(|&index| {
            spoke(index).map_or((u64::MAX, 0), |it| (it.from.z_order(), it.along().bearing()))
        });
        let sorted = SegmentTree::new(order.iter().map(|&index| segments[index]).collect());
        let (mut found, mut start, margin) = (Self::default(), 0, tolerance.max(1));
        let hub = |index: usize| spoke(index).map(|it| it.from);
        for group in order.chunk_by(|&a, &b| hub(a).is_some() && hub(a) == hub(b)) {
            let slots = start..start + group.len();
            for &i in group {
                sorted.for_each_near(segments[i], margin, slots.end, |slot, _| {
                    found.note_pair(tree, [i, order[slot]], tolerance)
                });
                if let Some(Segment { to, .. }) = spoke(i) {
                    sorted.for_each_in(GridBox::at(to).padded(margin), |slot, other| {
                        if slots.contains(&slot) {
                            found.note_ends(
                                tree,
                                (i, segments[i]),
                                (order[slot], other),
                                tolerance,
                            );
                        }
                    });
                }
                found.check_size()?;
            }
            start = slots.end;
        }
        Ok(found)
    }

    #[inline]
    fn note_pair(&mut self, tree: &SegmentTree, [i, j]: [usize; 2], tolerance: i32) {
        let (a, b) = (tree.segments()[i], tree.segments()[j]);
        self.note_ends(tree, (i, a), (j, b), tolerance);
        self.note_ends(tree, (j, b), (i, a), tolerance);
        if a.crosses(b) {
            self.crossings.insert(rounded_crossing(a, b));
        }
    }

    #[inline]
    fn check_size(&mut self) -> Result<(), Error> {
        // Ends that coincide report the same stop again and again.
        if self.stops.len() > 2 * MAX_PIECES {
            self.stops.sort_unstable();
            self.stops.dedup();
            check_count(self.stops.len())?;
        }
        // A crossing cuts two segments.
        check_count(2 * self.crossings.len() + self.gaps.len())
    }

    /// Notes how the ends of `own` meet `other`.
    #[inline]
    fn note_ends(
        &mut self,
        tree: &SegmentTree,
        own: (usize, Segment),
        other: (usize, Segment),
        tolerance: i32,
    ) {
        let wall = other.1;
        for end in [own.1.from, own.1.to] {
            if end == wall.from || end == wall.to {
                continue;
            }
            if passes_pixel(wall, end) {
                self.stops.push((other.0 as u32, end));
            } else if wall.is_near(end, tolerance) && is_narrowest(tree, end, wall, tolerance) {
                let foot = GridPoint::nearest(wall.nearest_to(end));
                self.gaps.push((own.0 as u32, Segment::new(end, foot)));
            }
        }
    }

    /// Every hot pixel that a segment passes between its ends, sorted by segment and then along it.
    pub fn into_stops(self, tree: &SegmentTree) -> Result<Vec<(u32, GridPoint)>, Error> {
        let Self { mut stops, crossings, .. } = self;
        let mut hot: Vec<Segment> = crossings.into_iter().map(|at| Segment::new(at, at)).collect();
        hot.sort_by_cached_key(|grid_point| grid_point.from.z_order());
        let hot = SegmentTree::new(hot);
        let at_ends = stops.len();
        for (index, &segment) in tree.segments().iter().enumerate() {
            hot.for_each_near(segment, 1, 0, |_, Segment { from: grid_point, .. }| {
                if grid_point != segment.from
                    && grid_point != segment.to
                    && passes_pixel(segment, grid_point)
                {
                    stops.push((index as u32, grid_point));
                }
            });
            check_count(stops.len() - at_ends)?;
        }
        sort_stops(&mut stops, tree);
        Ok(stops)
    }
}

pub(super) fn sort_stops(stops: &mut Vec<(u32, GridPoint)>, tree: &SegmentTree) {
    stops.sort_unstable_by_key(|&(index, grid_point)| {
        (index, tree.segments()[index as usize].along().dot(grid_point))
    });
    stops.dedup();
}

/// Whether the gap from `end` to `wall` gets no narrower along a short segment at either side.
///
/// Where the tolerance spans many segments of a fine curve, sealing every pair would give
/// crossings without number. One seal at the narrowest place closes the same passage.
#[cold]
fn is_narrowest(tree: &SegmentTree, end: GridPoint, wall: Segment, tolerance: i32) -> bool {
    let narrows = |from: GridPoint, toward: Point| {
        let mut narrows = false;
        tree.for_each_within(0, from, &mut |segment| {
            let along = if segment.from == from { segment.along() } else { -segment.along() };
            narrows |= (segment.from == from || segment.to == from)
                && along.dot(along) <= i64::from(tolerance).pow(2)
                && along.to_point().dot(toward) > 0.0;
        });
        narrows
    };
    let gap = wall.nearest_to(end) - end.to_point();
    let tip = [wall.from, wall.to].into_iter().find(|&tip| (tip - end).to_point() == gap);
    // Rounding's own gaps are few, and their directions mean nothing.
    gap.length() <= 4.0 || !(narrows(end, gap) || tip.is_some_and(|tip| narrows(tip, -gap)))
}

/// Whether a segment that runs toward greater x passes through the pixel of `grid_point`.
///
/// Of its four corners a pixel owns only the least, which a falling line below the centre touches.
#[inline]
fn passes_pixel(segment: Segment, grid_point: GridPoint) -> bool {
    let (along, offset) = (segment.along(), 2 * segment.side(grid_point));
    let reach = along.manhattan();
    (offset.abs() < reach || (offset == reach && along.y < 0))
        && segment.bounds().contains(grid_point)
}

/// The grid point nearest to the crossing of two segments that cross.
fn rounded_crossing(a: Segment, b: Segment) -> GridPoint {
    let (before, after) = (b.side(a.from).abs(), b.side(a.to).abs());
    let (share, whole) = (i128::from(before), i128::from(before + after));
    let round = |length: i32| (2 * i128::from(length) * share + whole).div_euclid(2 * whole) as i32;
    a.from + GridPoint::new(round(a.along().x), round(a.along().y))
}
