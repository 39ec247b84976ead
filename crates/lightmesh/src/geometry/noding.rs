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

use std::sync::{Arc, OnceLock};

use super::grid_point::{GridPoint, Segment};
use super::meetings::{Meetings, check_count, sort_stops};
use super::pileups::Pileups;
use super::tree::SegmentTree;
use crate::base::{Error, sort_in_parallel};

/// What a segment carries through noding.
pub(crate) trait Label: Copy + Ord + Send {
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
    pileups: Option<Arc<Pileups<L>>>,
    /// If there are any, each piece's labels with theirs.
    piled_labels: Vec<OnceLock<Box<[L]>>>,
}

impl<L: Label> Pieces<L> {
    /// Splits, seals and merges `soup`. Segments of no length are dropped.
    pub fn node(soup: Vec<(Segment, L)>, tolerance: i32) -> Result<Self, Error> {
        Self::merge(soup, None)?.noded(tolerance)
    }

    fn noded(self, tolerance: i32) -> Result<Self, Error> {
        let Some(meetings) = Meetings::among(&self.tree, tolerance, self.pileups.is_none())? else {
            let mut soup = self.split(&[])?;
            let pileups = Pileups::take_from(&mut soup);
            return Self::merge(soup, Some(pileups.into()))?.noded(tolerance);
        };
        if !meetings.gaps.is_empty() {
            return Self::merge(self.sealed(&meetings.gaps)?, self.pileups)?.noded(0);
        }
        let stops = meetings.into_stops(&self.tree)?;
        if stops.is_empty() { Ok(self) } else { Self::merge(self.split(&stops)?, self.pileups) }
    }

    /// Splits pieces at grid points beside them, each given after its piece's index.
    pub fn split_at(&self, mut stops: Vec<(u32, GridPoint)>) -> Result<Self, Error> {
        sort_stops(&mut stops, &self.tree);
        // Bent by a grid unit, a piece may now cross a neighbour.
        Self::merge(self.split(&stops)?, self.pileups.clone())?.noded(0)
    }

    pub fn segments(&self) -> &[Segment] {
        self.tree.segments()
    }

    /// The labels of a piece, in their own order.
    #[inline]
    pub fn labels(&self, piece: usize) -> &[L] {
        match &self.pileups {
            Some(pileups) if self.is_piled(piece) => self.piled_labels[piece]
                .get_or_init(|| pileups.labels(self.segments()[piece], self.noded_labels(piece))),
            _ => self.noded_labels(piece),
        }
    }

    /// The first of a piece's labels.
    #[inline]
    pub fn least_label(&self, piece: usize) -> L {
        self.noded_labels(piece)[0]
    }

    /// Whether it lies on a line so crowded that its labels are dear to list.
    #[inline]
    pub fn is_piled(&self, piece: usize) -> bool {
        self.pileups.as_ref().is_some_and(|it| it.holds(self.segments()[piece]))
    }

    #[inline]
    fn noded_labels(&self, piece: usize) -> &[L] {
        &self.labels[self.label_starts[piece] as usize..self.label_starts[piece + 1] as usize]
    }

    fn merge(soup: Vec<(Segment, L)>, pileups: Option<Arc<Pileups<L>>>) -> Result<Self, Error> {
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
        sort_in_parallel(&mut sorted);
        let (mut segments, mut label_starts) = (Vec::new(), vec![0]);
        let mut labels = Vec::with_capacity(sorted.len());
        for group in sorted.chunk_by(|a, b| a.0 == b.0) {
            segments.push(group[0].0.1);
            labels.extend(group.iter().map(|&(_, label)| label));
            label_starts.push(labels.len() as u32);
        }
        label_starts.shrink_to_fit();
        let piled_labels =
            vec![OnceLock::new(); if pileups.is_some() { segments.len() } else { 0 }];
        Ok(Self { tree: SegmentTree::new(segments), label_starts, labels, pileups, piled_labels })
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
            soup.extend(self.noded_labels(piece).iter().map(|&label| (segment, label)));
        }
        Ok(soup)
    }

    /// Reroutes each piece through its stops, which are sorted by piece and then along it.
    fn split(&self, stops: &[(u32, GridPoint)]) -> Result<Vec<(Segment, L)>, Error> {
        let added: usize =
            stops.iter().map(|&(piece, _)| self.noded_labels(piece as usize).len()).sum();
        check_count(self.labels.len() + added)?;
        let mut soup = Vec::with_capacity(self.labels.len() + added);
        let mut stops = stops.iter().peekable();
        for (piece, segment) in self.segments().iter().enumerate() {
            let own_stops = std::iter::from_fn(|| stops.next_if(|stop| stop.0 == piece as u32));
            let mut from = segment.from;
            for to in own_stops.map(|stop| stop.1).chain([segment.to]) {
                soup.extend(
                    self.noded_labels(piece).iter().map(|&label| (Segment::new(from, to), label)),
                );
                from = to;
            }
        }
        Ok(soup)
    }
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

    /// Crowds take ways of their own, which must give what the plain one does.
    #[test]
    fn a_piece_on_a_crowded_line_or_at_a_hub_has_the_label_of_each_segment_along_it() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..40 {
            let segment = |label: u8| {
                let [a, b] = [(); 2].map(|()| random.i32(-60..60) << 12);
                let ends = match (round % 2, label % 8) {
                    (_, 0) => [(a, -1 << 20), (a, 1 << 20)],
                    (0, _) => [(a, 0), (b, 0)],
                    _ => [(0, 0), (a, b)],
                };
                let [from, to] = ends.map(|(x, y)| GridPoint::new(x, y));
                (Segment::new(from, to), label)
            };
            let soup: Vec<_> = (0..=255).map(segment).collect();
            let pieces = Pieces::node(soup.clone(), 0).unwrap();
            assert_eq!(pieces.pileups.is_some(), round % 2 == 0);
            for (index, piece) in pieces.segments().iter().enumerate() {
                let is_along =
                    |it: &&(Segment, u8)| it.0.is_near(piece.from, 1) && it.0.is_near(piece.to, 1);
                let expected: Vec<u8> = soup.iter().filter(is_along).map(|it| it.1).collect();
                assert_eq!(
                    (pieces.labels(index), pieces.least_label(index)),
                    (&expected[..], expected[0])
                );
                assert!(!pieces.segments().iter().any(|other| piece.crosses(*other)));
            }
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
