//! Where a scene's latest edits happened.

use std::collections::VecDeque;

use crate::base::{Rect, fresh_revision};

/// Reading more changes than this would cost as much as taking the view again.
const KEPT: usize = 8192;

#[derive(Clone, Debug)]
pub(crate) struct Changes {
    /// The revision before the oldest change kept.
    base: u64,
    /// How far beyond its occluder an edit makes and breaks seals.
    weld: f64,
    /// Each place that changed, between the revision that followed and the occluder's index.
    log: VecDeque<(u64, Rect, u32)>,
}

impl Changes {
    pub fn new(weld: f64) -> Self {
        Self { base: fresh_revision(), weld, log: VecDeque::new() }
    }

    #[inline]
    pub fn revision(&self) -> u64 {
        self.log.back().map_or(self.base, |change| change.0)
    }

    /// Notes that something went from one place to another.
    pub fn note(&mut self, index: u32, before: Option<Rect>, after: Option<Rect>) {
        let places = match (before, after) {
            (Some(a), Some(b)) if a.overlaps(b) => [Some(a.union(b)), None],
            _ => [before, after],
        };
        if places == [None; 2] {
            return self.note(index, Some(Rect::NOWHERE), None);
        }
        for place in places.into_iter().flatten() {
            if self.log.len() == KEPT {
                self.base = self.log.pop_front().map_or(self.base, |change| change.0);
            }
            self.log.push_back((fresh_revision(), place.padded(self.weld), index));
        }
    }

    /// The places that changed after `revision`, or `None` if that is not known.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Rect>> {
        Some(self.after(revision)?.map(|change| change.1))
    }

    /// As [`Self::since`], the indices of the occluders that changed.
    pub fn edited_since(&self, revision: u64) -> Option<impl Iterator<Item = u32>> {
        Some(self.after(revision)?.map(|change| change.2))
    }

    fn after(&self, revision: u64) -> Option<impl Iterator<Item = &(u64, Rect, u32)>> {
        let first = if revision == self.base {
            0
        } else {
            1 + self.log.binary_search_by_key(&revision, |change| change.0).ok()?
        };
        Some(self.log.range(first..))
    }
}
