//! Parts of a [`LightMesh`]'s buffers, which threads can fill side by side.

use std::ops::Range;

use super::buffers::{LightMesh, LightVertex};
use crate::base::Point;
use crate::shadow::{LitShapes, Patch, Sizes};

pub(super) struct MeshSlices<'a> {
    /// What comes before it in the mesh.
    pub start: Sizes,
    pub parts: &'a mut [[Range<u32>; 2]],
    pub vertices: &'a mut [LightVertex],
    pub indices: &'a mut [u32],
    pub outlines: &'a mut [Range<u32>],
    pub patches: &'a mut [Patch],
}

impl<'a> MeshSlices<'a> {
    /// Gives the buffers these sizes. What they hold is to be written over.
    pub fn of(mesh: &'a mut LightMesh, sizes: Sizes) -> Self {
        fn resized<T: Clone + Default>(buffer: &mut Vec<T>, length: u32) -> &mut [T] {
            buffer.resize(length as usize, T::default());
            buffer
        }
        Self {
            start: Sizes::default(),
            parts: resized(&mut mesh.parts, sizes.lights),
            vertices: resized(&mut mesh.vertices, sizes.vertices),
            indices: resized(&mut mesh.indices, sizes.indices),
            outlines: resized(&mut mesh.outlines, sizes.outlines),
            patches: resized(&mut mesh.patches, sizes.patches),
        }
    }

    /// Splits this much off its front.
    #[inline]
    pub fn take(&mut self, sizes: Sizes) -> Self {
        fn front<'a, T>(slice: &mut &'a mut [T], length: u32) -> &'a mut [T] {
            slice.split_off_mut(..length as usize).expect("the room was made for these sizes")
        }
        let rest = self.start + sizes;
        Self {
            start: std::mem::replace(&mut self.start, rest),
            parts: front(&mut self.parts, sizes.lights),
            vertices: front(&mut self.vertices, sizes.vertices),
            indices: front(&mut self.indices, sizes.indices),
            outlines: front(&mut self.outlines, sizes.outlines),
            patches: front(&mut self.patches, sizes.patches),
        }
    }

    /// Leaves nothing in them to draw.
    pub fn blank(self) {
        self.indices.fill(0);
        self.outlines.fill(0..0);
        self.patches.fill(Patch::default());
    }

    /// Fills slices of the shapes' sizes, for a light that is at `offset` in the mesh.
    pub fn write(self, shapes: &LitShapes, offset: Point) {
        let (start, end) = (self.start, self.start + shapes.sizes());
        let (first, light) = (start.vertices, start.lights as f32);
        fill(self.vertices, &shapes.points, |&point| LightVertex {
            position: (offset + point).into(),
            light,
            weight: 1.0,
        });
        fill(self.indices, &shapes.indices, |index| first + index);
        fill(self.outlines, &shapes.outlines, |run| first + run.start..first + run.end);
        fill(self.patches, &shapes.quads, |quad| quad.to_patch(offset, light));
        self.parts[0] = [start.outlines..end.outlines, start.patches..end.patches];
    }
}

fn fill<A, B>(slots: &mut [B], items: &[A], map: impl Fn(&A) -> B) {
    slots.iter_mut().zip(items).for_each(|(slot, item)| *slot = map(item));
}
