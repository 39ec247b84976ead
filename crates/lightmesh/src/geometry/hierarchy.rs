//! Bounds round ever larger groups of segments, which are kept elsewhere.
//!
//! Boxes alone cannot tell long parallel diagonals apart, so each node also keeps the slab that
//! its segments fill along the longest of them.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::grid_point::{GridBox, GridPoint, Segment};

const FAN_BITS: usize = 3;
pub(super) const FAN: usize = 1 << FAN_BITS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slab {
    along: GridPoint,
    least: i64,
    most: i64,
}

impl Slab {
    fn around(segments: impl Iterator<Item = Segment> + Clone) -> Self {
        let directions = segments.clone().map(|segment| segment.along());
        let along = directions.max_by_key(|along| along.manhattan()).unwrap_or_default();
        let offsets = segments.flat_map(|s| [along.cross(s.from), along.cross(s.to)]);
        let (least, most) = offsets.fold((i64::MAX, i64::MIN), |(a, b), x| (a.min(x), b.max(x)));
        Self { along, least, most }
    }

    #[inline]
    fn overlaps(&self, area: GridBox) -> bool {
        let [a, b, c, d] = area.corners();
        let rises = (self.along.x < 0) == (self.along.y < 0);
        self.nears(select_unpredictable(rises, Segment::new(b, d), Segment::new(a, c)), 0)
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
    boxes: Vec<GridBox>,
    slabs: Vec<Slab>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hierarchy {
    count: usize,
    /// Node `i` of tier `t` holds the `FAN^(t + 1)` segments from `i × FAN^(t + 1)` on.
    tiers: Vec<Tier>,
}

impl Hierarchy {
    /// Groups segments by their indices, so those near each other should be in order.
    pub fn new(count: usize, segment: impl Fn(usize) -> Segment) -> Self {
        let (mut tiers, mut span) = (Vec::<Tier>::new(), FAN);
        while span < count {
            let groups = (0..count)
                .step_by(span)
                .map(|first| (first..count.min(first + span)).map(&segment));
            let boxes = match tiers.last() {
                Some(below) => {
                    below.boxes.chunks(FAN).map(|it| GridBox::around(it.iter().copied())).collect()
                }
                None => groups.clone().map(|it| GridBox::around(it.map(Segment::bounds))).collect(),
            };
            tiers.push(Tier { boxes, slabs: groups.map(Slab::around).collect() });
            span *= FAN;
        }
        Self { count, tiers }
    }

    /// Visits the smallest groups whose hulls may overlap `area`.
    #[inline]
    pub fn for_each_leaf_in(&self, area: GridBox, mut visit: impl FnMut(Range<usize>)) {
        self.search(
            area,
            0,
            |_, slab| slab.overlaps(area),
            |leaf| {
                visit(leaf);
                Some(())
            },
        );
    }

    /// Visits the smallest groups in `area`, from index `first` on, that may be within `margin` of
    /// one of the probes.
    #[inline]
    pub fn for_each_leaf_near(
        &self,
        probes: impl Iterator<Item = Segment> + Clone,
        margin: i32,
        (area, first): (GridBox, usize),
        mut visit: impl FnMut(Range<usize>),
    ) {
        let much_larger = if area.is_long() { u32::MAX } else { 2 * area.width() };
        let is_met = |bounds: GridBox, slab: &Slab| {
            // Beside a much larger box, the probes are as good as their own.
            if bounds.width() >= much_larger {
                return slab.overlaps(area);
            }
            probes.clone().any(|probe| {
                slab.nears(probe, margin)
                    && probe.bounds().padded(margin).overlaps(bounds)
                    && probe.line_nears(bounds, margin)
            })
        };
        self.search(area, first, is_met, |leaf| {
            visit(leaf);
            Some(())
        });
    }

    /// Visits the smallest groups, from index `first` on, whose boxes overlap `area` and that are met
    /// at every tier, until `visit` gives `None`.
    #[inline]
    pub(super) fn search(
        &self,
        area: GridBox,
        first: usize,
        is_met: impl Fn(GridBox, &Slab) -> bool,
        mut visit: impl FnMut(Range<usize>) -> Option<()>,
    ) -> Option<()> {
        self.descend(self.tiers.len(), 0, (area, first), &is_met, &mut visit)
    }

    fn descend(
        &self,
        height: usize,
        node: usize,
        (area, first): (GridBox, usize),
        is_met: &impl Fn(GridBox, &Slab) -> bool,
        visit: &mut impl FnMut(Range<usize>) -> Option<()>,
    ) -> Option<()> {
        let children = |count: usize| {
            (node * FAN).max(first >> (height * FAN_BITS))..count.min(node * FAN + FAN)
        };
        let Some(below) = height.checked_sub(1) else { return visit(children(self.count)) };
        let Tier { boxes, slabs } = &self.tiers[below];
        for child in children(boxes.len()) {
            if boxes[child].overlaps(area) && is_met(boxes[child], &slabs[child]) {
                self.descend(below, child, (area, first), is_met, visit)?;
            }
        }
        Some(())
    }
}
