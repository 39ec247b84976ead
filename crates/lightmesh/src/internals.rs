//! What the other crates of this workspace need, and users do not. It may change in any release.

use crate::base::{Point, Rect};
use crate::scene::{Channels, Occluder, Scene, SceneBuilder};
use crate::sight::Region;

pub use crate::base::{Field, Fields, Record, Unit, Visit};
pub use crate::sight::FewIds;

/// Replaces `words` with all that the region holds, so that a garbage-collected language can own it
/// outright. The layout is no format to store.
pub fn pack(region: &Region, words: &mut Vec<u32>) {
    region.pack(words);
}

/// Makes `region` the one that [`pack`] wrote, keeping its memory.
pub fn unpack(region: &mut Region, words: &[u32]) {
    region.unpack(words);
}

/// For each index, how often its occluder has been removed, and the one that has it now.
pub fn slots(scene: &Scene) -> impl Iterator<Item = (u32, Option<&Occluder>)> {
    scene.slots()
}

/// Starts a copy of the scene that gave these [`slots`]. Its ids name the same occluders in the
/// copy, and its stale ids stay stale.
pub fn builder_from_slots(
    slots: impl IntoIterator<Item = (u32, Option<Occluder>)>,
) -> SceneBuilder {
    SceneBuilder::from_slots(slots)
}

/// Visits the edges that may lie in `area` and may stop light or sight.
pub fn for_each_opaque_edge(scene: &Scene, area: Rect, mut visit: impl FnMut([Point; 2])) {
    scene.for_each_edge_in(area, |ends, _, Occluder { rules, .. }| {
        let stops_only_others = rules.blocks.0 & !(Channels::MOVEMENT | Channels::SOUND).0 == 0;
        if !rules.open && rules.tint.is_none() && !stops_only_others {
            visit(ends);
        }
    });
}
