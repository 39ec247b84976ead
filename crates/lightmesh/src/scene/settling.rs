//! Decides when a game's scene is worth rebuilding.

use super::Scene;
use crate::base::Error;

/// How many frames an occluder must keep still to count as resting.
const REST: u32 = 120;
/// Fewer loose occluders than this are never worth a rebuild.
const FEW: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Activity {
    frame: u32,
    /// How many occluders have been added in this frame.
    pub arrivals: usize,
    /// By an occluder's index, the frame in which it last came or moved.
    moved: Vec<u32>,
}

impl Activity {
    #[inline]
    pub fn note_move(&mut self, index: usize) {
        self.moved.resize(self.moved.len().max(index + 1), 0);
        self.moved[index] = self.frame;
    }
}

impl Scene {
    /// Call this once a frame, after the edits. It [settles](Self::settle) the scene when a level has
    /// just been loaded into it, or enough has lain still for 120 frames to pay for a rebuild.
    /// Returns whether it did.
    ///
    /// # Errors
    /// As [`Self::settle`].
    pub fn settle_if_due(&mut self) -> Result<bool, Error> {
        let (Activity { frame, arrivals, moved }, all) =
            (&mut self.activity, self.source.occluders.span());
        let arrivals = std::mem::take(arrivals);
        *frame = frame.wrapping_add(1);
        let has_rested = |&(index, at): &(u32, &u32)| {
            frame.wrapping_sub(*at) > REST && self.stage.movers.contains(index)
        };
        let is_due = (arrivals > 0 && arrivals == all)
            || arrivals >= FEW.max(all / 2)
            || (frame.is_multiple_of(REST)
                && (0..).zip(&*moved).filter(has_rested).count() >= FEW.max(all / 8));
        if is_due { self.settle().map(|()| true) } else { Ok(false) }
    }
}
