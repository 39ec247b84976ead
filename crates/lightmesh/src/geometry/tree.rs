//! A packed tree that finds the segments near a given one.

use std::ops::Range;

use super::grid_point::{GridBox, GridPoint, Segment};
use super::hierarchy::{FAN, Hierarchy};

/// A group of segments shares one search if that finds no more than this many others.
const MOST_SHARED: usize = 192;

#[derive(Clone, Debug, Default)]
pub(crate) struct SegmentTree {
    segments: Vec<Segment>,
    hierarchy: Hierarchy,
}

impl SegmentTree {
    /// The key by which segments must be sorted for the tree to be fast. Short ones go by their
    /// middles. Long ones come last and go by their lines, which keeps their strips narrow.
    #[inline]
    pub fn order(segment: Segment) -> u64 {
        if !segment.bounds().is_long() {
            return segment.middle().z_order();
        }
        let along = segment.along().max(-segment.along());
        let offset = along.cross(segment.from) / along.manhattan();
        1 << 63 | GridPoint::new((along.bearing() >> 2) as i32, offset as i32).z_order()
    }

    pub fn new(mut segments: Vec<Segment>) -> Self {
        segments.shrink_to_fit();
        Self { hierarchy: Hierarchy::new(segments.len(), |index| segments[index]), segments }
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
        let area = probe.bounds().padded(margin);
        self.hierarchy.for_each_leaf_near([probe].into_iter(), margin, (area, first), |leaf| {
            self.for_each_of(leaf, area, &mut visit)
        });
    }

    /// Gives `visit` each index in turn, with the later ones that [`Self::for_each_near`] would find.
    pub fn try_for_each_with_neighbours<E>(
        &self,
        margin: i32,
        mut visit: impl FnMut(usize, &[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut shared, mut near) = (Vec::new(), Vec::new());
        for (first, group) in (0..).step_by(FAN).zip(self.segments.chunks(FAN)) {
            let area = GridBox::around(group.iter().map(|it| it.bounds())).padded(margin);
            shared.clear();
            let share = |leaf| {
                self.for_each_of(leaf, area, &mut |index, it| shared.push((index, it.bounds())));
                (shared.len() <= MOST_SHARED).then_some(())
            };
            let is_shared = self.hierarchy.search(area, first, |_, _| true, share).is_some();
            for (index, &segment) in (first..).zip(group) {
                near.clear();
                if is_shared {
                    // The group's own segments come first.
                    let (later, area) =
                        (&shared[index - first + 1..], segment.bounds().padded(margin));
                    let mut count = 0;
                    near.resize(later.len(), 0);
                    for &(other, bounds) in later {
                        near[count] = other;
                        count += usize::from(bounds.overlaps(area));
                    }
                    near.truncate(count);
                } else {
                    self.for_each_near(segment, margin, index + 1, |other, _| near.push(other));
                }
                visit(index, &near)?;
            }
        }
        Ok(())
    }

    /// Visits every segment that passes through `area`, and some that pass by.
    #[inline]
    pub fn for_each_in(&self, area: GridBox, mut visit: impl FnMut(usize, Segment)) {
        self.hierarchy.for_each_leaf_in(area, |leaf| self.for_each_of(leaf, area, &mut visit));
    }

    /// Visits every segment that comes within `margin` of one of the probes in `area`, and some others.
    #[inline]
    pub fn for_each_near_any(
        &self,
        probes: impl Iterator<Item = Segment> + Clone,
        margin: i32,
        area: GridBox,
        mut visit: impl FnMut(usize, Segment),
    ) {
        self.hierarchy.for_each_leaf_near(probes, margin, (area, 0), |leaf| {
            self.for_each_of(leaf, area, &mut visit)
        });
    }

    /// Visits every segment that a ray from `grid_point` crosses or touches, and some others.
    pub fn for_each_along(
        &self,
        grid_point: GridPoint,
        along: GridPoint,
        mut visit: impl FnMut(usize, Segment),
    ) {
        let (line, area) = (
            Segment::new(grid_point, grid_point + along),
            GridBox::GRID.ahead_of(grid_point, along),
        );
        self.hierarchy.search(
            area,
            0,
            |bounds, _| line.line_nears(bounds, 0),
            |leaf| {
                self.for_each_of(leaf, area, &mut visit);
                Some(())
            },
        );
    }

    /// Visits the segments in `area` that pass a test of their boxes, as do all the boxes round them.
    pub fn for_each_where(
        &self,
        area: GridBox,
        is_met: impl Fn(GridBox) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        self.hierarchy.search(
            area,
            0,
            |bounds, _| is_met(bounds),
            |leaf| {
                leaf.filter(|&index| is_met(self.segments[index].bounds())).for_each(&mut visit);
                Some(())
            },
        );
    }

    /// Visits the segments at most `distance` from `grid_point`.
    pub fn for_each_within(
        &self,
        distance: i32,
        grid_point: GridPoint,
        visit: &mut dyn FnMut(Segment),
    ) {
        self.for_each_in(GridBox::at(grid_point).padded(distance), |_, segment| {
            if segment.is_near(grid_point, distance) {
                visit(segment);
            }
        });
    }

    #[inline]
    fn for_each_of(
        &self,
        leaf: Range<usize>,
        area: GridBox,
        visit: &mut impl FnMut(usize, Segment),
    ) {
        for index in leaf.filter(|&index| self.segments[index].bounds().overlaps(area)) {
            visit(index, self.segments[index]);
        }
    }
}
