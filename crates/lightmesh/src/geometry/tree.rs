//! A packed tree that finds the segments near a given one.
//!
//! Boxes alone cannot tell long parallel diagonals apart, so each node also keeps the strip that
//! its segments fill along the longest of them.

use super::{Cell, CellBox, Segment};

const FAN_BITS: usize = 3;
const FAN: usize = 1 << FAN_BITS;

#[derive(Clone, Copy, Debug)]
struct Strip {
    along: Cell,
    least: i64,
    most: i64,
}

impl Strip {
    fn around(segments: &[Segment]) -> Self {
        let directions = segments.iter().map(|segment| segment.along());
        let along = directions.max_by_key(|along| along.manhattan()).unwrap_or_default();
        let offsets = segments.iter().flat_map(|s| [along.cross(s.from), along.cross(s.to)]);
        let (least, most) = offsets.fold((i64::MAX, i64::MIN), |(a, b), x| (a.min(x), b.max(x)));
        Self { along, least, most }
    }

    #[inline]
    fn overlaps(&self, area: CellBox) -> bool {
        let [a, b, c, d] = area.corners();
        let rises = (self.along.x < 0) == (self.along.y < 0);
        self.nears(if rises { Segment::new(b, d) } else { Segment::new(a, c) }, 0)
    }

    #[inline]
    fn nears(&self, probe: Segment, margin: i32) -> bool {
        let slack = self.along.manhattan() * i64::from(margin);
        let (a, b) = (self.along.cross(probe.from), self.along.cross(probe.to));
        a.min(b) - slack <= self.most && a.max(b) + slack >= self.least
    }
}

#[derive(Clone, Debug)]
struct Tier {
    boxes: Vec<CellBox>,
    strips: Vec<Strip>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SegmentTree {
    segments: Vec<Segment>,
    /// Node `i` of tier `t` holds the `FAN^(t + 1)` segments from `i × FAN^(t + 1)` on.
    tiers: Vec<Tier>,
}

impl SegmentTree {
    /// The key by which segments must be sorted for the tree to be fast.
    #[inline]
    pub fn order(segment: Segment) -> (u64, Segment) {
        (segment.middle().z_order(), segment)
    }

    pub fn new(mut segments: Vec<Segment>) -> Self {
        segments.shrink_to_fit();
        let mut tiers = Vec::new();
        let mut span = FAN;
        while span < segments.len() {
            let bounds = |group: &[Segment]| {
                group.iter().fold(CellBox::EMPTY, |all, segment| all.union(segment.bounds()))
            };
            tiers.push(Tier {
                boxes: segments.chunks(span).map(bounds).collect(),
                strips: segments.chunks(span).map(Strip::around).collect(),
            });
            span *= FAN;
        }
        Self { segments, tiers }
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Visits every segment from index `first` on that is within `margin` of `probe`, and some
    /// that are farther.
    pub fn for_each_near(
        &self,
        probe: Segment,
        margin: i32,
        first: usize,
        mut visit: impl FnMut(usize, Segment),
    ) {
        let search = Search { probe, area: probe.bounds().padded(margin), margin, first };
        self.descend(self.tiers.len(), 0, &search, &mut visit);
    }

    /// Visits every segment that passes through `area`, and some that pass by.
    #[inline]
    pub fn for_each_in(&self, area: CellBox, mut visit: impl FnMut(usize, Segment)) {
        self.descend_in(self.tiers.len(), 0, area, &mut visit);
    }

    /// Visits the segments at most `distance` from `cell`.
    pub fn for_each_within(&self, distance: i32, cell: Cell, visit: &mut dyn FnMut(Segment)) {
        self.for_each_in(CellBox::at(cell).padded(distance), |_, segment| {
            if segment.is_near(cell, distance) {
                visit(segment);
            }
        });
    }

    fn descend_in(
        &self,
        height: usize,
        node: usize,
        area: CellBox,
        visit: &mut impl FnMut(usize, Segment),
    ) {
        let children = |count: usize| node * FAN..count.min(node * FAN + FAN);
        let Some(below) = height.checked_sub(1) else {
            for index in children(self.segments.len()) {
                if self.segments[index].bounds().overlaps(area) {
                    visit(index, self.segments[index]);
                }
            }
            return;
        };
        let Tier { boxes, strips } = &self.tiers[below];
        for child in children(boxes.len()) {
            if boxes[child].overlaps(area) && strips[child].overlaps(area) {
                self.descend_in(below, child, area, visit);
            }
        }
    }

    fn descend(
        &self,
        height: usize,
        node: usize,
        search: &Search,
        visit: &mut impl FnMut(usize, Segment),
    ) {
        let start = (node * FAN).max(search.first >> (height * FAN_BITS));
        let Some(below) = height.checked_sub(1) else {
            let end = self.segments.len().min(node * FAN + FAN);
            for index in start..end {
                if self.segments[index].bounds().overlaps(search.area) {
                    visit(index, self.segments[index]);
                }
            }
            return;
        };
        let Tier { boxes, strips } = &self.tiers[below];
        for child in start..boxes.len().min(node * FAN + FAN) {
            if boxes[child].overlaps(search.area)
                && strips[child].nears(search.probe, search.margin)
                && search.probe.line_nears(boxes[child], search.margin)
            {
                self.descend(below, child, search, visit);
            }
        }
    }
}

struct Search {
    probe: Segment,
    area: CellBox,
    margin: i32,
    first: usize,
}
