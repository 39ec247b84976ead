//! Parts of a [`LightMesh`]'s buffers, which threads can fill side by side.

use std::ops::{Add, Range};

use super::{LightMesh, LightVertex, Patch};

/// How many there are of each thing in a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sizes {
    pub lights: u32,
    pub vertices: u32,
    pub indices: u32,
    pub outlines: u32,
    pub patches: u32,
}

impl Add for Sizes {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            lights: self.lights + other.lights,
            vertices: self.vertices + other.vertices,
            indices: self.indices + other.indices,
            outlines: self.outlines + other.outlines,
            patches: self.patches + other.patches,
        }
    }
}

pub(super) struct Room<'a> {
    /// What comes before it in the mesh.
    pub start: Sizes,
    pub parts: &'a mut [[Range<u32>; 2]],
    pub vertices: &'a mut [LightVertex],
    pub indices: &'a mut [u32],
    pub outlines: &'a mut [Range<u32>],
    pub patches: &'a mut [Patch],
}

impl<'a> Room<'a> {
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
}
