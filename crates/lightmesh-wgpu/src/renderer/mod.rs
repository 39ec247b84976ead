mod passes;

use std::fmt;

use lightmesh::{Camera, Frame, Look, Point, ToneMap};
use wgpu::{LoadOp, TextureFormat, TextureView};

use crate::atlas::Atlas;
use crate::cards::{self, Cards};
use crate::glows::set_glows;
use crate::ground::Ground;
use crate::layers::{COLORS, Layers, Output, Recorder};
use crate::lights::{Lights, cookies};
use crate::lines::set_lines;
use crate::memory::{Buffer, Gpu, Mesh, size_of_texture, when_new};
use crate::pipelines::{Features, Inputs, Pipelines, Program};
use crate::sun::{self, Sun};
use crate::uniforms::{Screen, Uniform, View};
use crate::{Glow, GpuError, Line};

/// What a [`Renderer`] draws into.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// A render attachment with one sample a pixel.
    pub view: &'a TextureView,
    /// The view's format.
    pub format: TextureFormat,
    /// Whether it holds linear light, which in a floating-point format may pass 1, and not sRGB.
    /// A format that is named sRGB always holds sRGB.
    pub linear: bool,
    /// Where the picture's top left lies in it. What is outside the picture is left alone, or
    /// copied from [`Self::ground`].
    pub corner: [u32; 2],
    /// Your own picture of the unlit scene, of the target's size and format, in place of the
    /// frame's background and of its sprites' colours. Its alpha is kept.
    pub ground: Option<&'a TextureView>,
}

impl<'a> Target<'a> {
    /// The whole of a view that has its texture's format. It is linear if that is floating-point.
    pub fn new(view: &'a TextureView) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let format = view.texture().format();
        let linear = matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        Self { view, format, linear, corner: [0, 0], ground: None }
    }
}

/// What a frame has cost, since it was prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The number of draw calls.
    pub draw_calls: u32,
    /// What was written to buffers and textures.
    pub uploaded_bytes: u64,
}

/// Draws [`Frame`]s. Keep one for each camera: it uploads only what has changed, and if nothing
/// has, it keeps the last frame's light.
pub struct Renderer {
    /// How light becomes pixels.
    pub look: Look,
    /// Whether the edges of hard shadows are smoothed. The default is `true`.
    pub antialias: bool,
    /// Whether light is always added up in 32 bits, on a device with
    /// [`wgpu::Features::FLOAT32_BLENDABLE`]. In 16 it is quicker, but can lose 1% for each 30
    /// lights on a pixel.
    pub precise: bool,
    /// What is unlit or emissive, from back to front.
    pub glows: Vec<Glow>,
    /// What is drawn over the picture.
    pub lines: Vec<Line>,
    gpu: Gpu,
    pipelines: Pipelines,
    atlas: Atlas,
    ground: Ground,
    lights: Lights,
    sight: Lights,
    sun: Sun,
    cards: Cards,
    bounce: Buffer,
    bounce_for: Option<u64>,
    bounce_uniform: Uniform,
    glow_mesh: Mesh,
    glows_for: Option<(Vec<Glow>, u64, Point)>,
    strokes: Buffer,
    lines_for: Option<(Vec<Line>, Point)>,
    /// For the sun's meshes, the cards and the glows, and for the last pass.
    surface_uniform: Uniform,
    target_uniform: Uniform,
    layers: Layers,
    prepared: Option<Prepared>,
    /// What the layers show, unless something has been uploaded since.
    drawn: Option<(Features, Quality)>,
}

#[derive(Clone, Copy)]
struct Prepared {
    view: View,
    look: Look,
    pixels: [u32; 2],
    blocks: [u32; 2],
    has_veil: bool,
    quality: Quality,
}

#[derive(Clone, Copy, PartialEq)]
struct Quality {
    antialias: bool,
    light_format: TextureFormat,
}

impl Renderer {
    /// A renderer with the default look. The device needs no feature, and no more than
    /// [`wgpu::Limits::downlevel_webgl2_defaults`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        Self {
            look: Look::default(),
            antialias: true,
            precise: false,
            glows: Vec::new(),
            pipelines: Pipelines::new(&gpu),
            atlas: Atlas::default(),
            ground: Ground::default(),
            lights: Lights::new(&gpu),
            sight: Lights::new(&gpu),
            sun: Sun::default(),
            cards: Cards::default(),
            bounce: Buffer::default(),
            bounce_for: None,
            bounce_uniform: Uniform::new(&gpu),
            glow_mesh: Mesh::default(),
            glows_for: None,
            lines: Vec::new(),
            strokes: Buffer::default(),
            lines_for: None,
            surface_uniform: Uniform::new(&gpu),
            target_uniform: Uniform::new(&gpu),
            layers: Layers::default(),
            prepared: None,
            drawn: None,
            gpu,
        }
    }

    /// Fills a target, from its corner on, with what `camera` shows of a frame, and submits that.
    ///
    /// # Errors
    /// As [`Self::prepare`].
    pub fn render(
        &mut self,
        frame: &Frame,
        camera: impl Into<Camera>,
        target: Target,
    ) -> Result<(), GpuError> {
        let whole = size_of_texture(target.view);
        self.prepare(frame, camera, [0, 1].map(|k| whole[k].saturating_sub(target.corner[k])))?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.draw(&mut encoder, target);
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Uploads what has changed in a frame, for a picture of this width and height.
    ///
    /// # Errors
    /// The camera or the look has a bad number, or something passes the device's limits.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        camera: impl Into<Camera>,
        pixels: [u32; 2],
    ) -> Result<(), GpuError> {
        let (camera, drawn) = (camera.into(), self.drawn.take());
        (self.prepared, self.gpu.work, self.gpu.has_emptied) = (None, Work::default(), false);
        camera.check()?;
        self.look.check()?;
        self.gpu.check_size("the picture", pixels)?;
        let (blocks, camera) = self.look.blocks(camera, pixels, frame.y_down);
        let view = self.upload(frame, Screen { camera, size: blocks, y_down: frame.y_down })?;
        let is_wide =
            self.precise && self.gpu.device.features().contains(wgpu::Features::FLOAT32_BLENDABLE);
        let light_format = if is_wide { TextureFormat::Rgba32Float } else { COLORS.0 };
        let (has_veil, quality) =
            (frame.veil.is_some(), Quality { antialias: self.antialias, light_format });
        self.prepared = Some(Prepared { view, look: self.look, pixels, blocks, has_veil, quality });
        self.drawn = drawn.filter(|_| self.gpu.work.uploaded_bytes == 0 && !self.gpu.has_emptied);
        Ok(())
    }

    fn upload(&mut self, frame: &Frame, screen: Screen) -> Result<View, GpuError> {
        let Self { gpu, atlas, glows, .. } = self;
        let pictures = cookies(frame.lights, screen).flatten().chain(sun::pictures(frame.sun));
        let pictures =
            pictures.chain(cards::pictures(frame.cards)).chain(&frame.lights.silhouette_textures);
        atlas.hold(gpu, pictures.chain(glows.iter().map(|glow| &glow.texture)))?;
        self.ground.set(gpu, frame, screen)?;
        self.sun.set(gpu, frame.sun, atlas)?;
        let view = View::new(frame, screen, &self.look, self.sun.is_up.then_some(atlas));
        let sight = frame.veil.map(|veil| (&mut self.sight, veil.sight));
        for (lights, mesh) in sight.into_iter().chain([(&mut self.lights, frame.lights)]) {
            lights.set(gpu, mesh, (screen, atlas), self.antialias)?;
            lights.uniform.set(gpu, view.measured_from(screen, mesh.origin));
        }
        when_new(&mut self.bounce_for, frame.bounce.revision, || {
            self.bounce.set_vertices(gpu, &frame.bounce.triangles)
        })?;
        if !frame.bounce.triangles.is_empty() {
            self.bounce_uniform.set(gpu, view.measured_from(screen, frame.bounce.origin));
        }
        let origin = frame.sun.origin;
        self.cards.set((gpu, atlas), frame.cards, origin)?;
        let view = view.measured_from(screen, origin);
        self.surface_uniform.set(gpu, view);
        when_new(&mut self.lines_for, (self.lines.clone(), origin), || {
            set_lines(gpu, &mut self.strokes, &self.lines, origin)
        })?;
        when_new(&mut self.glows_for, (glows.clone(), atlas.generation, origin), || {
            set_glows((gpu, atlas), &mut self.glow_mesh, glows, origin)
        })?;
        Ok(view)
    }

    /// Records the drawing of the frame that was last prepared; if that failed, it records
    /// nothing. Submit the encoder before the next call of this or of [`Self::prepare`].
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, target: Target) {
        let Some(prepared) = self.prepared else { return };
        let own_ground = target.ground.is_some();
        let features = Features {
            normals: self.ground.normal_map.is_some() || self.cards.has_flat_normals,
            lights: !self.lights.shapes.is_empty() || self.bounce.filled().is_some(),
            darkness: self.lights.has_darkness,
            uprights: self.cards.has_uprights,
            emission: self.cards.has_emission || self.lights.has_haze,
            bloom: prepared.look.bloom > 0.0,
            sun: self.sun.is_up,
            tints: !self.sun.tints.is_empty(),
            background: self.ground.picture.is_some() && !own_ground,
            sprites: self.cards.has_colors && !own_ground,
            own_ground,
            glows: !self.glow_mesh.is_empty(),
            veil: prepared.has_veil,
            fog: self.ground.fog.is_some(),
            linear_target: target.linear && !target.format.is_srgb(),
            srgb_target: target.format.is_srgb(),
            tone_map: prepared.look.tone_map != ToneMap::Clip,
            dither: prepared.look.dither,
            ..Features::default()
        };
        let drawn = Some((features, prepared.quality));
        if std::mem::replace(&mut self.drawn, drawn) != drawn {
            self.draw_layers(encoder, prepared, features);
        }
        let Self { gpu, pipelines, layers, ground, target_uniform, .. } = self;
        target_uniform.set(gpu, prepared.view.placed(target.corner, prepared.pixels));
        let mut inputs = Inputs {
            upright_light: layers.upright_light.view(),
            upright_veil: layers.upright_veil.view(),
            emission: layers.emission.view(),
            ground: ground.picture.as_ref(),
            own_ground: target.ground,
            normals: layers.normals.view(),
            sprites: layers.sprites.view(),
            sunlight: layers.sunlight.view(),
            light: layers.light.view(),
            sight: layers.sight.view(),
            fog: ground.fog.as_ref(),
            glow: layers.glow.view(),
            ..Inputs::default()
        };
        let (view, surface) = (target.view, (target.format, 1));
        let output = Output { view, surface, resolved: None, load: LoadOp::Load };
        let squares = prepared.blocks.map(|it| it.div_ceil(Look::bloom_square(prepared.blocks)));
        let bloom = layers.bloom.each_mut().map(|it| it.fit(gpu, features.bloom, squares, COLORS));
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut gpu.work.draw_calls };
        if let [Some(first), Some(second)] = bloom {
            for (program, features, to) in [
                (Program::Brights, features, first),
                (Program::BlurAcross, Features::default(), second),
                (Program::BlurDown, Features::default(), first),
            ] {
                recorder
                    .pass(Output::cleared(to), target_uniform, inputs)
                    .draw_everywhere(program, features);
                inputs.masks_or_bloom = Some(to);
            }
        }
        let mut pass = recorder.pass(output, target_uniform, inputs);
        pass.draw_everywhere(Program::Compose, features);
        if self.strokes.filled().is_some() {
            pass.set_viewport(target.corner, prepared.pixels);
            pass.draw_strips(Program::Lines, features, &self.strokes, 0..4);
        }
    }

    /// What the last frame has cost.
    pub fn work(&self) -> Work {
        self.gpu.work
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("look", &self.look).finish_non_exhaustive()
    }
}
