//! Where each lamp's shapes lie in a mesh, so that a few can be replaced without moving the rest.

use super::buffers::LightMesh;
use super::slices::MeshSlices;
use crate::base::{Point, both, fresh_revision};
use crate::light::{Chosen, Lamp};
use crate::shadow::Sizes;

/// Fewer lamps than this are not worth copying on two threads.
const COPIED_ALONE: usize = 256;
/// The mesh is packed afresh once more than one lamp in this many has changed.
const FEW: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    all: Vec<Slot>,
    changed: Vec<usize>,
    /// The sizes of the mesh's buffers, and its number of indices when it was packed.
    end: Sizes,
    packed_indices: u32,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    revision: [u64; 2],
    start: Sizes,
    room: Sizes,
}

impl Slots {
    /// Makes the mesh hold the shapes of the lamps that are shown.
    pub fn fill(
        &mut self,
        mesh: &mut LightMesh,
        lamps: &[Lamp],
        shown: &[Chosen],
        has_new_origin: bool,
    ) {
        let most = shown.len() / FEW;
        let is_same_list = !has_new_origin && shown.len() == self.all.len();
        self.changed.clear();
        if is_same_list {
            let changed =
                (0..shown.len()).filter(|&at| shown[at].revision != self.all[at].revision);
            self.changed.extend(changed.take(most + 1));
            if self.changed.is_empty() {
                return;
            }
        }
        let is_worth_keeping = is_same_list
            && self.changed.len() <= most
            && self.end.indices <= self.packed_indices + self.packed_indices / 4
            && self.changed.iter().all(|&at| shown[at].sizes.lights == self.all[at].room.lights);
        let earlier = std::mem::replace(&mut mesh.shapes_revision, fresh_revision());
        mesh.changes.since = is_worth_keeping.then_some(earlier);
        mesh.changes.runs.clear();
        if !is_worth_keeping {
            return self.pack(mesh, lamps, shown);
        }
        for &at in &self.changed {
            let (slot, chosen, origin) = (&mut self.all[at], shown[at], mesh.origin);
            slot.slices(mesh, self.end).blank();
            if !chosen.sizes.fits_in(slot.room) {
                mesh.changes.runs.push(slot.run());
                (slot.start, slot.room) =
                    (Sizes { lights: slot.start.lights, ..self.end }, chosen.sizes);
                self.end = self.end + Sizes { lights: 0, ..chosen.sizes };
            }
            copy(lamps, &[chosen], origin, slot.slices(mesh, self.end));
            mesh.changes.runs.push(slot.run());
            slot.revision = chosen.revision;
        }
    }

    fn pack(&mut self, mesh: &mut LightMesh, lamps: &[Lamp], shown: &[Chosen]) {
        let mut end = Sizes::default();
        self.all.clear();
        self.all.extend(shown.iter().map(|&Chosen { revision, sizes, .. }| {
            let start = end;
            end = end + sizes;
            Slot { revision, start, room: sizes }
        }));
        (self.end, self.packed_indices) = (end, end.indices);
        let origin = mesh.origin;
        copy(lamps, shown, origin, MeshSlices::of(mesh, end));
    }
}

impl Slot {
    fn slices<'a>(&self, mesh: &'a mut LightMesh, whole: Sizes) -> MeshSlices<'a> {
        let mut slices = MeshSlices::of(mesh, whole);
        slices.take(self.start);
        slices.take(self.room)
    }

    fn run(&self) -> [std::ops::Range<u32>; 3] {
        let (start, end) = (self.start, self.start + self.room);
        [start.vertices..end.vertices, start.indices..end.indices, start.patches..end.patches]
    }
}

/// Fills the front of `slices` with the shapes of the lamps that are shown.
fn copy(lamps: &[Lamp], shown: &[Chosen], origin: Point, mut slices: MeshSlices) {
    if shown.len() > COPIED_ALONE {
        let (first, rest) = shown.split_at(shown.len() / 2);
        let front = slices.take(first.iter().fold(Sizes::default(), |sum, it| sum + it.sizes));
        both(|| copy(lamps, first, origin, front), || copy(lamps, rest, origin, slices));
        return;
    }
    for chosen in shown {
        let shadows = &lamps[chosen.index as usize].shadows;
        for (_, shapes) in shadows.layers.iter().filter(|(_, it)| it.sizes().lights > 0) {
            slices.take(shapes.sizes()).write(shapes, shadows.region.eye() - origin);
        }
    }
}
