//! Textured quadrilaterals: sprites, their shadows, and glows.

use bytemuck::{Pod, Zeroable};
use lightmesh::{Point, SunMesh, Texture};

use crate::GpuError;
use crate::atlas::{Atlas, Place};
use crate::memory::{Gpu, Mesh};

/// A part of a [ground](crate::Target::ground) that does not take light as the rest does. Glows
/// cover one another in order, so one that is neither unlit nor emissive hides those before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Glow {
    /// Where the picture's top left, top right, bottom right and bottom left lie in the scene.
    pub corners: [Point; 4],
    /// The picture whose alpha is its shape.
    pub texture: Texture,
    /// The left, top, right and bottom of the part that is used, from 0 to 1.
    pub uv: [f32; 4],
    /// What the alpha is multiplied by.
    pub opacity: f32,
    /// Whether white light stands in for the light that falls on it.
    pub unlit: bool,
    /// White light that is added to it.
    pub emission: f32,
}

/// Uploads a mesh, with each vertex after the place of its picture in the atlas.
pub(crate) fn set_cards<V: Copy, const N: usize>(
    (gpu, atlas): (&mut Gpu, &Atlas),
    (mesh, source): (&mut Mesh, &SunMesh<V>),
    flatten: impl Fn(&V) -> [[f32; 4]; N],
) -> Result<(), GpuError> {
    let mut texels = vec![[0.0; 4]; source.vertices.len() * (N + 1)];
    for (to, vertex) in texels.chunks_exact_mut(N + 1).zip(&source.vertices) {
        to[1..].copy_from_slice(&flatten(vertex));
    }
    for batch in &source.batches {
        let place = atlas.place(&batch.texture);
        for &index in &source.indices[batch.indices.start as usize..batch.indices.end as usize] {
            texels[index as usize * (N + 1)] = place;
        }
    }
    mesh.set(gpu, &texels, &source.indices)
}

/// As a sprite's vertex, with the glow in place of the tint and the opacity in place of the shade.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GlowVertex {
    place: Place,
    position: [f32; 2],
    uv: [f32; 2],
    uv_bounds: [f32; 4],
    glow: [f32; 4],
}

pub(crate) fn set_glows(
    (gpu, atlas): (&mut Gpu, &Atlas),
    mesh: &mut Mesh,
    glows: &[Glow],
    origin: Point,
) -> Result<(), GpuError> {
    let vertices = glows.iter().flat_map(|glow| {
        let (place, [left, top, right, bottom]) = (atlas.place(&glow.texture), glow.uv);
        let uvs = [[left, top], [right, top], [right, bottom], [left, bottom]];
        glow.corners.into_iter().zip(uvs).map(move |(corner, uv)| GlowVertex {
            place,
            position: (corner - origin).into(),
            uv,
            uv_bounds: [0.0, 0.0, 1.0, 1.0],
            glow: [glow.unlit.into(), glow.emission, 0.0, glow.opacity],
        })
    });
    let quads = 0..glows.len() as u32;
    let indices = quads.flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    mesh.set(gpu, &vertices.collect::<Vec<_>>(), &indices.collect::<Vec<_>>())
}
