//! Turns a soup of segments into pieces that meet only at their ends.
//!
//! This is snap rounding. Every end and every rounded crossing marks its pixel, the unit square round
//! its grid point, as hot, and every
//! segment is rerouted through the centre of each hot pixel that it passes:
//!
//! ```text
//!        +---+                   +---+
//!   -----+---+-----   becomes  --+.  |  .--
//!        | o |                   | `o+-'
//!        +-|-+                   +-|-+
//! ```
//!
//! No point moves by more than 0.71 grid units, and no new crossing appears (Hobby, "Practical segment
//! intersection with finite precision output", 1999). An end that stops short of another segment
//! by at most the contact tolerance first grows a *seal* to it.

use foldhash::HashSet;

use super::grid_point::{GridPoint, Segment};
use super::tree::SegmentTree;
use crate::base::{Error, MAX_PIECES, Point};

/// What a segment carries through noding.
pub(crate) trait Label: Copy + Ord {
    /// The label of the same segment run backwards.
    fn reversed(self) -> Self;
    /// The label of a seal that grows from this segment's end.
    fn seal(self) -> Self;
}

/// Distinct segments, each running toward greater coordinates, with the labels that cover each.
#[derive(Clone, Debug)]
pub(crate) struct Pieces<L> {
    pub tree: SegmentTree,
    label_starts: Vec<u32>,
    labels: Vec<L>,
}

impl<L: Label> Pieces<L> {
    /// Splits, seals and merges `soup`. Segments of no length are dropped.
    pub fn node(soup: Vec<(Segment, L)>, tolerance: i32) -> Result<Self, Error> {
        let mut pieces = Self::merge(soup)?;
        let mut meetings = Meetings::among(&pieces.tree, tolerance)?;
        if !meetings.gaps.is_empty() {
            pieces = Self::merge(pieces.sealed(&meetings.gaps)?)?;
            meetings = Meetings::among(&pieces.tree, 0)?;
        }
        let stops = meetings.into_stops(&pieces.tree)?;
        if stops.is_empty() { Ok(pieces) } else { Self::merge(pieces.split(&stops)?) }
    }

    /// Splits pieces at grid points beside them, each given after its piece's index.
    pub fn split_at(&self, mut stops: Vec<(u32, GridPoint)>) -> Result<Self, Error> {
        sort_stops(&mut stops, &self.tree);
        // Bent by a grid unit, a piece may now cross a neighbour.
        Self::node(self.split(&stops)?, 0)
    }

    pub fn segments(&self) -> &[Segment] {
        self.tree.segments()
    }

    /// The labels of a piece, in their own order.
    #[inline]
    pub fn labels(&self, piece: usize) -> &[L] {
        &self.labels[self.label_starts[piece] as usize..self.label_starts[piece + 1] as usize]
    }

    fn merge(soup: Vec<(Segment, L)>) -> Result<Self, Error> {
        let mut sorted: Vec<_> = (soup.into_iter())
            .filter(|(segment, _)| segment.from != segment.to)
            .map(
                |(s, label)| {
                    if s.from < s.to { (s, label) } else { (s.reversed(), label.reversed()) }
                },
            )
            .map(|(segment, label)| ((SegmentTree::order(segment), segment), label))
            .collect();
        check_count(sorted.len())?;
        sorted.sort_unstable();
        let (mut segments, mut label_starts) = (Vec::new(), vec![0]);
        let mut labels = Vec::with_capacity(sorted.len());
        for group in sorted.chunk_by(|a, b| a.0 == b.0) {
            segments.push(group[0].0.1);
            labels.extend(group.iter().map(|&(_, label)| label));
            label_starts.push(labels.len() as u32);
        }
        label_starts.shrink_to_fit();
        Ok(Self { tree: SegmentTree::new(segments), label_starts, labels })
    }

    fn sealed(&self, gaps: &[(u32, Segment)]) -> Result<Vec<(Segment, L)>, Error> {
        let count: usize = gaps.iter().map(|&(piece, _)| self.labels(piece as usize).len()).sum();
        check_count(count)?;
        let mut soup = Vec::with_capacity(count + self.labels.len());
        for &(piece, gap) in gaps {
            soup.extend(self.labels(piece as usize).iter().map(|label| (gap, label.seal())));
        }
        soup.sort_unstable();
        soup.dedup();
        for (piece, &segment) in self.segments().iter().enumerate() {
            soup.extend(self.labels(piece).iter().map(|&label| (segment, label)));
        }
        Ok(soup)
    }

    /// Reroutes each piece through its stops, which are sorted by piece and then along it.
    fn split(&self, stops: &[(u32, GridPoint)]) -> Result<Vec<(Segment, L)>, Error> {
        let added: usize = stops.iter().map(|&(piece, _)| self.labels(piece as usize).len()).sum();
        check_count(self.labels.len() + added)?;
        let mut soup = Vec::with_capacity(self.labels.len() + added);
        let mut stops = stops.iter().peekable();
        for (piece, segment) in self.segments().iter().enumerate() {
            let own_stops = std::iter::from_fn(|| stops.next_if(|stop| stop.0 == piece as u32));
            let mut from = segment.from;
            for to in own_stops.map(|stop| stop.1).chain([segment.to]) {
                soup.extend(
                    self.labels(piece).iter().map(|&label| (Segment::new(from, to), label)),
                );
                from = to;
            }
        }
        Ok(soup)
    }
}

fn check_count(pieces: usize) -> Result<(), Error> {
    if pieces > MAX_PIECES { Err(Error::TooManyPieces) } else { Ok(()) }
}

/// Where the segments of a tree meet or nearly meet.
#[derive(Default)]
struct Meetings {
    /// A segment, and another's end whose pixel it passes.
    stops: Vec<(u32, GridPoint)>,
    crossings: HashSet<GridPoint>,
    /// A segment, and the gap from one of its ends to a segment nearby.
    gaps: Vec<(u32, Segment)>,
}

impl Meetings {
    fn among(tree: &SegmentTree, tolerance: i32) -> Result<Self, Error> {
        let mut found = Self::default();
        tree.try_for_each_with_neighbours(tolerance.max(1), |i, neighbours| {
            for &j in neighbours {
                let (a, b) = (tree.segments()[i], tree.segments()[j]);
                found.note_ends(tree, (i, a), (j, b), tolerance);
                found.note_ends(tree, (j, b), (i, a), tolerance);
                if a.crosses(b) {
                    found.crossings.insert(rounded_crossing(a, b));
                }
            }
            // Ends that coincide report the same stop again and again.
            if found.stops.len() > 2 * MAX_PIECES {
                found.stops.sort_unstable();
                found.stops.dedup();
                check_count(found.stops.len())?;
            }
            // A crossing cuts two segments.
            check_count(2 * found.crossings.len() + found.gaps.len())
        })?;
        Ok(found)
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
    fn into_stops(self, tree: &SegmentTree) -> Result<Vec<(u32, GridPoint)>, Error> {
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

fn sort_stops(stops: &mut Vec<(u32, GridPoint)>, tree: &SegmentTree) {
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

#[cfg(test)]
mod tests {
    use super::*;

    impl Label for u8 {
        fn reversed(self) -> Self {
            self
        }
        fn seal(self) -> Self {
            self
        }
    }

    /// On a grid this coarse nearly every crossing rounds, and many pass through the corners of pixels.
    #[test]
    fn pieces_meet_only_at_their_ends() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let size = 3 + round % 30;
            let mut grid_point =
                || GridPoint::new(random.i32(-size..size), random.i32(-size..size));
            let soup: Vec<_> =
                (0..12).map(|label| (Segment::new(grid_point(), grid_point()), label)).collect();
            let pieces = Pieces::node(soup.clone(), round % 3).unwrap();
            for a in pieces.segments() {
                for b in pieces.segments() {
                    let is_inside = |end| end != a.from && end != a.to && a.is_near(end, 0);
                    assert!(!a.crosses(*b) && !is_inside(b.from) && !is_inside(b.to), "{soup:?}");
                }
            }
        }
    }
}
