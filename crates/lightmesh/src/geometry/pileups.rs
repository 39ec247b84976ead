//! Many segments that overlap along one level or upright line, as the sides of a row of long boxes do.
//!
//! Split where they meet, n of them would put n² labels on their pieces. So noding sees one segment
//! for each stretch, with only the least label, and a piece's full list is made when it is asked for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::grid_point::Segment;

/// A line is piled up if more segments than this lie along it.
pub(super) const PILED: usize = 32;

/// Whether it is level, and where it lies.
type Line = (bool, i32);

#[derive(Clone, Debug)]
pub(super) struct Pileups<L>(HashMap<Line, Vec<(Segment, L)>>);

#[inline]
pub(super) fn line_of(Segment { from, to }: Segment) -> Option<Line> {
    (from.y == to.y).then_some((true, from.y)).or((from.x == to.x).then_some((false, from.x)))
}

impl<L: Copy + Ord> Pileups<L> {
    /// Replaces the piled-up segments of a soup, in which each runs toward greater coordinates.
    /// Snap rounding never bends these lines, so what stands in for them stays on them.
    pub fn take_from(soup: &mut Vec<(Segment, L)>) -> Self {
        let mut lines = HashMap::<Line, Vec<_>>::default();
        soup.retain(|&item| {
            line_of(item.0).map(|line| lines.entry(line).or_default().push(item)).is_none()
        });
        soup.extend(lines.extract_if(|_, all| all.len() <= PILED).flat_map(|(_, all)| all));
        for all in lines.values_mut() {
            all.sort_unstable();
            let mut ends: Vec<_> = all.iter().flat_map(|(it, _)| [it.from, it.to]).collect();
            ends.sort_unstable();
            ends.dedup();
            let (mut coming, mut over) = (all.iter().peekable(), BinaryHeap::new());
            for &[from, to] in ends.array_windows() {
                let starting = std::iter::from_fn(|| coming.next_if(|it| it.0.from == from));
                over.extend(starting.map(|&(segment, label)| Reverse((label, segment.to))));
                while over.peek().is_some_and(|Reverse((_, end))| *end <= from) {
                    over.pop();
                }
                soup.extend(
                    over.peek().map(|&Reverse((label, _))| (Segment::new(from, to), label)),
                );
            }
        }
        Self(lines)
    }

    pub fn holds(&self, piece: Segment) -> bool {
        line_of(piece).is_some_and(|line| self.0.contains_key(&line))
    }

    /// All the labels of a piece, in order, given those that noding has left on it.
    pub fn labels(&self, piece: Segment, noded: &[L]) -> Box<[L]> {
        let all = line_of(piece).and_then(|line| self.0.get(&line)).into_iter().flatten();
        let covering =
            all.take_while(|it| it.0.from <= piece.from).filter(|it| it.0.to >= piece.to);
        let mut labels: Vec<L> = covering.map(|it| it.1).collect();
        labels.sort_unstable();
        // The least is among the noded ones.
        labels.splice(..labels.len().min(1), noded.iter().copied());
        labels.sort();
        labels.into()
    }
}
