//! The parts of a caller's own ground that are unlit or emissive.

use bytemuck::{Pod, Zeroable};
use lightmesh::{Point, Texture};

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
    let quads = glows.iter().map(|glow| {
        let (place, [left, top, right, bottom]) = (atlas.place(&glow.texture), glow.uv);
        let uvs = [[left, top], [right, top], [right, bottom], [left, bottom]];
        std::array::from_fn(|corner| GlowVertex {
            place,
            position: (glow.corners[corner] - origin).into(),
            uv: uvs[corner],
            uv_bounds: [0.0, 0.0, 1.0, 1.0],
            glow: [glow.unlit.into(), glow.emission, 0.0, glow.opacity],
        })
    });
    mesh.set_quads(gpu, &quads.collect::<Vec<_>>())
}
