//! The meshes of light and shadow.

use std::sync::{LazyLock, RwLockWriteGuard};

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use lightmesh::{Camera, Color, Frame, LightMesh, Rect, SpriteBatch, SunMesh, SunMeshes};

use crate::boundary::{InOut, Mut, Out, Ref, Unchecked};
use crate::fog::LmFog;
use crate::lighting::LmLighting;
use crate::mesh::{LmMesh, Vertex};
use crate::result::{LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::texture::{Numbering, Textures};
use crate::values::{LmColor, LmRect};
use crate::viewport::LmViewport;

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
    /// A viewport's viewers, laid out as lights are: red where they see, and green as far as their
    /// darkvision. It is empty while the viewport shows everything.
    Sight,
    /// The sun's shadows of glass. A vertex has the colour that the sunlight is multiplied by.
    Tints,
    /// Bounced light, to be added to that of the lights. A vertex has the light there as its colour.
    Bounce,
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
    /// The number of its cookie's texture, or -1.
    pub cookie: f32,
    /// The share of its light that also shows in the air.
    pub haze: f32,
    /// What its silhouettes have as their `mask`, or 0 if it has none.
    pub mask: f32,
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
    /// Fades it out across the end of a shadow; see docs/rendering.md. With no fade it is 0, 0, 1, 0.
    pub fade: [f32; 4],
}

const _: () = assert!(
    size_of::<LmPatch>() == size_of::<lightmesh::Patch>()
        && size_of::<LmLightData>() == size_of::<lightmesh::LightData>()
        && size_of::<LmLightVertex>() == size_of::<lightmesh::LightVertex>(),
    "these are copied bit for bit"
);

/// Gives `copy` what there is to draw. The viewport keeps it, so asking again costs little.
pub fn with_frame(
    lighting: Mut<LmLighting>,
    scene: &Ref<LmScene>,
    mut viewport: Option<RwLockWriteGuard<LmViewport>>,
    fog: Option<&LmFog>,
    camera: Camera,
    copy: impl FnOnce(Frame, &mut Textures) -> Outcome,
) -> Outcome {
    let (LmLighting { lighting, textures, .. }, scene) = (&mut *lighting.get()?, &scene.get()?.0);
    let frame = match (viewport.as_deref_mut(), fog) {
        (Some(it), Some(fog)) => it.0.frame_with_fog(lighting, scene, camera, &fog.0),
        (Some(it), None) => it.0.frame(lighting, scene, camera),
        (None, _) => lighting.frame(scene, camera),
    };
    copy(frame?, textures)
}

/// The layer, if it is made of lights; otherwise none.
fn lights_of<'a>(frame: &Frame<'a>, layer: LmLayer) -> &'a LightMesh {
    static NONE: LazyLock<LightMesh> = LazyLock::new(LightMesh::default);
    match (layer, &frame.veil) {
        (LmLayer::Lights, _) => frame.lights,
        (LmLayer::Sight, Some(veil)) => veil.sight,
        _ => &NONE,
    }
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

/// What a frame is made from.
pub struct Shot {
    pub viewport: Option<Mut<LmViewport>>,
    pub lighting: Mut<LmLighting>,
    pub scene: Ref<LmScene>,
    pub area: LmRect,
}

impl Shot {
    pub fn copy(self, copy: impl FnOnce(Frame, &mut Textures) -> Outcome) -> LmResult {
        guard(|| {
            let viewport = self.viewport.as_ref().map(Mut::get).transpose()?;
            with_frame(
                self.lighting,
                &self.scene,
                viewport,
                None,
                Rect::from(self.area).into(),
                copy,
            )
        })
    }

    fn mesh(self, layer: Unchecked<LmLayer>, mut mesh: InOut<LmMesh>) -> LmResult {
        self.copy(|frame, _| {
            let (mesh, sun) = (mesh.get()?, frame.sun);
            match layer.get()? {
                layer @ (LmLayer::Lights | LmLayer::Sight) => {
                    let lights = lights_of(&frame, layer);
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
                LmLayer::Tints => fill_sun(mesh, sun, &sun.tints, |v| {
                    let [r, g, b] = sun.shading.tint(v.tint.into(), v.distance).into();
                    Vertex { position: v.position, uv: [0.0, v.distance], color: [r, g, b, 1.0] }
                }),
                LmLayer::Bounce => {
                    let corners = frame.bounce.triangles.as_flattened();
                    let vertices = corners.iter().map(|v| {
                        let [r, g, b] = v.light;
                        Vertex { position: v.position, uv: [0.0; 2], color: [r, g, b, 1.0] }
                    });
                    let indices = Vec::from_iter(0..corners.len() as u32);
                    mesh.fill(frame.bounce.origin, vertices, &indices)
                }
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

    fn batches(
        self,
        layer: Unchecked<LmLayer>,
        batches: Out<LmBatch>,
        capacity: usize,
        count: Out<usize>,
    ) -> LmResult {
        self.copy(|frame, textures| {
            let all: &[SpriteBatch] = match layer.get()? {
                LmLayer::Silhouettes => &frame.sun.silhouettes.batches,
                LmLayer::Sprites => &frame.sun.sprites.batches,
                _ => &[],
            };
            let convert = |SpriteBatch { texture, indices }: &SpriteBatch| LmBatch {
                texture: textures.number(texture),
                start: indices.start,
                length: indices.end - indices.start,
            };
            batches.fill(capacity, count, all.iter().map(convert))
        })
    }

    fn light_data(
        self,
        layer: Unchecked<LmLayer>,
        lights: Out<LmLightData>,
        capacity: usize,
        count: Out<usize>,
    ) -> LmResult {
        self.copy(|frame, textures| {
            let mesh = lights_of(&frame, layer.get()?);
            let all = mesh.lights.iter().map(|&light| {
                let cookie = (light.cookie >= 0.0).then(|| &mesh.cookies[light.cookie as usize]);
                let cookie = cookie.map_or(-1.0, |it| textures.number(it) as f32);
                LmLightData { cookie, ..bytemuck::cast(light) }
            });
            lights.fill(capacity, count, all)
        })
    }

    fn list<A: Pod, B: Pod>(
        self,
        layer: Unchecked<LmLayer>,
        pick: impl FnOnce(&LightMesh) -> &[A],
        items: Out<B>,
        capacity: usize,
        count: Out<usize>,
    ) -> LmResult {
        self.copy(|frame, _| {
            let all = pick(lights_of(&frame, layer.get()?));
            items.fill(capacity, count, all.iter().map(|&item| bytemuck::cast(item)))
        })
    }
}

/// The triangles of one layer, for a screen that shows `area`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_mesh(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    mesh: InOut<LmMesh>,
) -> LmResult {
    Shot { viewport: None, lighting, scene, area }.mesh(layer, mesh)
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
    Shot { viewport: None, lighting, scene, area }.batches(layer, batches, capacity, count)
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
    Shot { viewport: None, lighting, scene, area }.light_data(
        Unchecked::new(LmLayer::Lights),
        lights,
        capacity,
        count,
    )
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
    Shot { viewport: None, lighting, scene, area }.list(
        Unchecked::new(LmLayer::Lights),
        |it| &it.vertices,
        vertices,
        capacity,
        count,
    )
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
    Shot { viewport: None, lighting, scene, area }.list(
        Unchecked::new(LmLayer::Lights),
        |it| &it.patches,
        patches,
        capacity,
        count,
    )
}

/// As `lm_lighting_mesh`, from a viewport's own buffers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_mesh(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    mesh: InOut<LmMesh>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }.mesh(layer, mesh)
}

/// As `lm_lighting_batches`, from a viewport's own buffers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_batches(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    batches: Out<LmBatch>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }
        .batches(layer, batches, capacity, count)
}

/// As `lm_lighting_light_data`, from a viewport's own buffers. `layer` is the lights or the sight.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_light_data(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    lights: Out<LmLightData>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }
        .light_data(layer, lights, capacity, count)
}

/// As `lm_lighting_light_vertices`, from a viewport's own buffers. `layer` is the lights or the sight.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_light_vertices(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    vertices: Out<LmLightVertex>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }.list(
        layer,
        |it| &it.vertices,
        vertices,
        capacity,
        count,
    )
}

/// As `lm_lighting_patches`, from a viewport's own buffers. `layer` is the lights or the sight.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_patches(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    patches: Out<LmPatch>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }.list(
        layer,
        |it| &it.patches,
        patches,
        capacity,
        count,
    )
}

/// Whether heights or glass have cut a light in `area` up, so that a corner of the lights' layer may lie
/// on another triangle's edge, and leave a crack.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_is_cut(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    is_cut: Out<bool>,
) -> LmResult {
    Shot { viewport: None, lighting, scene, area }.copy(|frame, _| is_cut.put(frame.lights.is_cut))
}

/// As `lm_lighting_is_cut`, from a viewport's own buffers. `layer` is the lights or the sight.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_is_cut(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    layer: Unchecked<LmLayer>,
    is_cut: Out<bool>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }
        .copy(|frame, _| is_cut.put(lights_of(&frame, layer.get()?).is_cut))
}
