//! The meshes of light and shadow.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use lightmesh::{Color, Frame, Rect, SpriteBatch, SunMesh, SunMeshes, Texture};

use crate::boundary::{InOut, Mut, Out, Ref, Unchecked};
use crate::lighting::LmLighting;
use crate::mesh::{LmMesh, Vertex};
use crate::result::{LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::values::{LmColor, LmRect};

/// One of the meshes that make up a picture.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmLayer {
    /// The ground that lights reach, to be added up. A vertex has its light's colour. In UV space
    /// the light is at (0.5, 0.5), u grows in the direction that it faces, and its range is 0.5 away.
    Lights,
    /// The sun's shadows of occluders, in black whose alpha is the shade. u runs from 0 to 1 across
    /// the soft fringe, and v is the distance from the edge that casts the shadow.
    Outlines,
    /// The sun's shadows of sprites, in black whose alpha is to be multiplied by the texture's.
    Silhouettes,
    /// The tops of lit solids, in black whose alpha is their shade.
    Roofs,
    /// The sprites from back to front. A vertex has the tint, and as its alpha the sprite's shade.
    Sprites,
}

/// Triangles that share a texture.
#[repr(C)]
pub struct LmBatch {
    /// The number of the picture.
    pub texture: u32,
    /// Where they start among the mesh's indices.
    pub start: u32,
    /// How many indices they take.
    pub length: u32,
}

/// Two floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LmFloat2 {
    pub x: f32,
    pub y: f32,
}

/// What a shader needs to know of one light: four RGBA texels of `float`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LmLightData {
    pub position: LmFloat2,
    pub range: f32,
    pub height: f32,
    /// Its colour times its intensity.
    pub color: LmColor,
    /// The number of its falloff.
    pub falloff: f32,
    /// The unit vector that it faces along.
    pub axis: LmFloat2,
    /// The cosines of half its outer and half its inner angle; (-2, -1) if it has no cone.
    pub cone: LmFloat2,
    /// The share of the range that is at full strength.
    pub inner: f32,
    /// Always -1.
    pub cookie: f32,
    pub padding: LmFloat2,
}

/// A corner of the ground that a light reaches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LmLightVertex {
    pub position: LmFloat2,
    /// The light's place among the light data.
    pub light: f32,
    /// What the light is multiplied by.
    pub weight: f32,
}

/// A convex quadrilateral over which a light gains or loses a smooth share of its strength. With x
/// and y measured from the first corner, t is the numerator `a x + b y + c` over the denominator,
/// clamped to 0..1, and the weight is the cubic of t.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LmPatch {
    /// x and y of four corners, counter-clockwise where y points up.
    pub corners: [f32; 8],
    pub numerator: [f32; 3],
    /// The light's place among the light data.
    pub light: f32,
    pub denominator: [f32; 3],
    pub padding: f32,
    /// The coefficients, from the constant up.
    pub cubic: [f32; 4],
}

/// Gives `copy` what there is to draw. The lighting keeps it, so asking again costs little.
fn with_frame(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    copy: impl FnOnce(Frame, &[Texture]) -> Outcome,
) -> LmResult {
    guard(|| {
        let LmLighting { lighting, textures } = &mut *lighting.get()?;
        copy(lighting.frame(&scene.get()?.0, Rect::from(area))?, textures)
    })
}

fn cast<A: Pod, B: Pod>(items: &[A]) -> impl ExactSizeIterator<Item = B> {
    items.iter().map(|&item| bytemuck::cast(item))
}

fn shade(position: [f32; 2], uv: [f32; 2], alpha: f32) -> Vertex {
    Vertex { position, uv, color: [0.0, 0.0, 0.0, alpha] }
}

fn fill_sun<V>(
    mesh: &mut LmMesh,
    sun: &SunMeshes,
    layer: &SunMesh<V>,
    convert: impl Fn(&V) -> Vertex + Clone,
) -> Outcome {
    mesh.fill(sun.origin, layer.vertices.iter().map(convert), &layer.indices)
}

/// The triangles of one layer, for a screen that shows `area`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_mesh(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    mut mesh: InOut<LmMesh>,
) -> LmResult {
    with_frame(lighting, scene, area, |Frame { lights, sun, .. }, _| {
        let mesh = mesh.get()?;
        match layer.get()? {
            LmLayer::Lights => {
                let vertices = lights.vertices.iter().map(|v| {
                    let light = &lights.lights[v.light as usize];
                    let [r, g, b] = light.color.map(|level| level * v.weight);
                    // With y down, v grows to the light's left, as in a region's fan.
                    let uv = light.cookie_uv(v.position, true);
                    Vertex { position: v.position, uv, color: [r, g, b, 1.0] }
                });
                mesh.fill(lights.origin, vertices, &lights.indices)
            }
            LmLayer::Outlines => fill_sun(mesh, sun, &sun.outlines, |v| {
                let alpha = sun.shading.outline_shade(v.edge, v.distance);
                shade(v.position, [v.edge, v.distance], alpha)
            }),
            LmLayer::Silhouettes => fill_sun(mesh, sun, &sun.silhouettes, |v| {
                shade(sun.shading.place(v), v.uv, v.opacity)
            }),
            LmLayer::Roofs => {
                fill_sun(mesh, sun, &sun.roofs, |v| shade(v.position, [0.0; 2], v.shade))
            }
            LmLayer::Sprites => fill_sun(mesh, sun, &sun.sprites, |v| {
                let Color { r, g, b } = v.tint;
                Vertex { position: v.position, uv: v.uv, color: [r, g, b, v.shade] }
            }),
        }
    })
}

/// The draw calls of the silhouettes or the sprites. The other layers have none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_batches(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    batches: Out<LmBatch>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    with_frame(lighting, scene, area, |frame, textures| {
        let all: &[SpriteBatch] = match layer.get()? {
            LmLayer::Silhouettes => &frame.sun.silhouettes.batches,
            LmLayer::Sprites => &frame.sun.sprites.batches,
            LmLayer::Lights | LmLayer::Outlines | LmLayer::Roofs => &[],
        };
        let convert = |SpriteBatch { texture, indices }: &SpriteBatch| LmBatch {
            texture: textures.iter().take_while(|it| it.id() != texture.id()).count() as u32,
            start: indices.start,
            length: indices.end - indices.start,
        };
        batches.fill(capacity, count, all.iter().map(convert))
    })
}

/// For a shader of your own: the lights that reach `area`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_data(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    lights: Out<LmLightData>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    with_frame(lighting, scene, area, |it, _| lights.fill(capacity, count, cast(&it.lights.lights)))
}

/// For a shader of your own: the vertices of the lights' layer, in the same order.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_light_vertices(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    vertices: Out<LmLightVertex>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    with_frame(lighting, scene, area, |frame, _| {
        vertices.fill(capacity, count, cast(&frame.lights.vertices))
    })
}

/// For a shader of your own: the penumbrae, and light that has soaked into solids. Without them,
/// shadows are hard.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_patches(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    patches: Out<LmPatch>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    with_frame(lighting, scene, area, |frame, _| {
        patches.fill(capacity, count, cast(&frame.lights.patches))
    })
}
