//! The plain buffers from which any renderer draws sunlight and sprites.

use std::ops::Range;

use super::shading::SunShading;
use crate::base::{Color, Point, Texture, fresh_revision};

/// The triangles of a quad.
pub(super) const QUAD: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

/// All that a renderer needs of the sun and the sprites.
///
/// They are drawn, with no culling, into a one-channel mask of shade that starts at 0:
///
/// 1. [`outlines`](Self::outlines) and [`silhouettes`](Self::silhouettes) blend by maximum.
/// 2. [`tints`](Self::tints), if there are any, multiply a colour that starts white.
/// 3. [`roofs`](Self::roofs) replace the mask with their own shade, and the colour with white.
/// 4. [`sprites`](Self::sprites), in order, mix their own shade into the mask by their alpha, and
///    their colour into the ground's. They whiten the tint as much.
///
/// A pixel then gains [`SunShading::light`] × (1 − mask) × the tint.
#[derive(Clone, Debug, Default)]
pub struct SunMeshes {
    /// What has been subtracted from every position, so that `f32` holds far places. It is zero
    /// for a scene near the origin.
    pub origin: Point,
    /// What the shaders need to know of the sun.
    pub shading: SunShading,
    /// The shadows of all occluders with their fringes, as one draw call. Triangles wind
    /// counter-clockwise where y points up.
    pub outlines: SunMesh<OutlineVertex>,
    /// The shadows of sprites, one draw call for each atlas. The sun moves none of their vertices.
    pub silhouettes: SunMesh<SilhouetteVertex>,
    /// The shadows of glass, as one draw call. Each triangle multiplies the colour of the sunlight.
    pub tints: SunMesh<TintVertex>,
    /// The tops of [lit](crate::Rules::lit) solids, as one draw call.
    pub roofs: SunMesh<RoofVertex>,
    /// The sprites, from back to front.
    pub sprites: SunMesh<SpriteVertex>,
}

/// Triangles.
#[derive(Clone, Debug)]
pub struct SunMesh<V> {
    /// The vertices.
    pub vertices: Vec<V>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// The draw calls of a textured mesh; otherwise none.
    pub batches: Vec<SpriteBatch>,
    /// Changes when the buffers do. Meshes that share one hold the same data.
    pub revision: u64,
}

/// Triangles that share a texture.
#[derive(Clone, Debug)]
pub struct SpriteBatch {
    /// The texture.
    pub texture: Texture,
    /// Their place in [`SunMesh::indices`].
    pub indices: Range<u32>,
}

/// A corner of an occluder's shadow. [`SunShading::outline_shade`] is its fragment shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct OutlineVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// The gradient coordinate: 0 in the shadow, and 1 at the outside of the fringe.
    pub edge: f32,
    /// How far along the light it is from the edge that casts it.
    pub distance: f32,
}

/// A corner of the shadow of glass. [`SunShading::tint`] is its fragment shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct TintVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// The colour of the glass, which is the same at each corner.
    pub tint: [f32; 3],
    /// As [`OutlineVertex::distance`].
    pub distance: f32,
}

/// A corner of a sprite's shadow, before the sun turns and stretches it. [`SunShading::place`] is
/// its vertex shader, and [`SunShading::silhouette_shade`] its fragment shader.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SilhouetteVertex {
    /// Where the sprite's root stands.
    pub root: [f32; 2],
    /// The part of its offset from the root that the sun does not turn.
    pub pinned: [f32; 2],
    /// Its offset to the right of the light's direction.
    pub across: f32,
    /// Its height, which the sun stretches along the light.
    pub height: f32,
    /// The most that this sprite is stretched, to keep within the sun's maximum length.
    pub max_stretch: f32,
    /// How much sunlight it stops.
    pub opacity: f32,
    /// Its place in the batch's texture.
    pub uv: [f32; 2],
    /// The least and greatest u and v to read, so that neighbours in an atlas do not bleed in.
    pub uv_bounds: [f32; 4],
    /// Its place in the foot mask.
    pub mask_uv: [f32; 2],
    /// 1 where the foot mask applies; otherwise 0.
    pub masked: f32,
    /// Narrows the second card of a pinned shadow to nothing as the light turns along this vector,
    /// and the first card grows wide enough alone. Otherwise it is zero.
    pub narrowing: [f32; 2],
}

/// A corner of the top of a lit solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct RoofVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// The shade of the whole roof.
    pub shade: f32,
}

/// A corner of a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SpriteVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// Its place in the batch's texture.
    pub uv: [f32; 2],
    /// As [`SilhouetteVertex::uv_bounds`].
    pub uv_bounds: [f32; 4],
    /// What the texture's colour is multiplied by.
    pub tint: Color,
    /// The shade of the whole sprite.
    pub shade: f32,
}

/// Keeps texture coordinates within a vertex's `uv_bounds`.
#[inline]
pub(super) fn clamp_uv([u, v]: [f32; 2], [left, top, right, bottom]: [f32; 4]) -> [f32; 2] {
    [u.max(left).min(right), v.max(top).min(bottom)]
}

impl<V> Default for SunMesh<V> {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new(), batches: Vec::new(), revision: 0 }
    }
}

impl<V: Copy> SunMesh<V> {
    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [V; 3]> {
        self.triangles_in(0..self.indices.len() as u32)
    }

    /// The corners of each triangle in a range of the indices, such as a batch's.
    #[inline]
    pub fn triangles_in(&self, indices: Range<u32>) -> impl Iterator<Item = [V; 3]> {
        let (triangles, _) = self.indices[indices.start as usize..indices.end as usize].as_chunks();
        triangles.iter().map(|corners: &[u32; 3]| corners.map(|i| self.vertices[i as usize]))
    }

    /// Gives it a revision of its own.
    pub(super) fn revise(&mut self) {
        self.revision = fresh_revision();
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
        self.revise();
    }

    /// Adds a quad to the last batch or, if that has another texture, to a new one.
    pub(super) fn push_quad(&mut self, texture: &Texture, corners: [V; 4]) {
        let (first, start) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.vertices.extend(corners);
        self.indices.extend(QUAD.as_flattened().iter().map(|corner| first + corner));
        match self.batches.last_mut() {
            Some(batch) if batch.texture.id() == texture.id() => batch.indices.end += 6,
            _ => self
                .batches
                .push(SpriteBatch { texture: texture.clone(), indices: start..start + 6 }),
        }
    }
}
