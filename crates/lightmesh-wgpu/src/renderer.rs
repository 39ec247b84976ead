use std::fmt;

use lightmesh::{Camera, Frame, Look, Point, ToneMap};
use wgpu::{LoadOp, TextureFormat, TextureView};

use crate::atlas::Atlas;
use crate::cards::set_glows;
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
    glow_mesh: Mesh,
    glows_for: Option<(Vec<Glow>, u64, Point)>,
    strokes: Buffer,
    lines_for: Option<(Vec<Line>, Point)>,
    /// For the sun's meshes and the glows, and for the last pass.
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
        atlas.hold(gpu, pictures.chain(glows.iter().map(|glow| &glow.texture)))?;
        self.ground.set(gpu, frame, screen)?;
        self.sun.set(gpu, frame.sun, atlas)?;
        let view = View::new(frame, screen, &self.look, self.sun.is_up.then_some(atlas));
        let sight = frame.veil.map(|veil| (&mut self.sight, veil.sight));
        for (lights, mesh) in sight.into_iter().chain([(&mut self.lights, frame.lights)]) {
            lights.set(gpu, mesh, (screen, atlas), self.antialias)?;
            lights.uniform.set(gpu, view.measured_from(screen, mesh.origin));
        }
        let origin = frame.sun.origin;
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
            normals: self.ground.normal_map.is_some(),
            lights: !self.lights.is_empty(),
            sun: self.sun.is_up,
            tints: !self.sun.tints.is_empty(),
            background: self.ground.picture.is_some() && !own_ground,
            sprites: !self.sun.sprites.is_empty() && !own_ground,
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
        let inputs = Inputs {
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
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut gpu.work.draw_calls };
        let mut pass = recorder.pass(output, target_uniform, inputs);
        pass.draw_everywhere(Program::Compose, features);
        if self.strokes.filled().is_some() {
            pass.set_viewport(target.corner, prepared.pixels);
            pass.draw_strips(Program::Lines, features, &self.strokes, 0..4);
        }
    }

    fn draw_layers(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        Prepared { blocks: size, quality, .. }: Prepared,
        features: Features,
    ) {
        let Self { gpu, pipelines, layers, sun, surface_uniform: uniform, .. } = self;
        let mut draw_calls = 0;
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut draw_calls };
        let inputs = Inputs { atlas: self.atlas.view.as_ref(), ..Inputs::default() };
        for (layer, is_needed, program, mesh) in [
            (&mut layers.sprites, features.sprites, Program::SpriteColor, &sun.sprites),
            (&mut layers.glow, features.glows, Program::Glows, &self.glow_mesh),
        ] {
            if let Some(view) = layer.fit(gpu, is_needed, size, COLORS) {
                let mut pass = recorder.pass(Output::cleared(view), uniform, inputs);
                pass.draw_mesh(program, Features::default(), mesh);
            }
        }
        if let Some(view) = layers.normals.fit(gpu, features.normals, size, COLORS) {
            let (normals, sprites) = (self.ground.normal_map.as_ref(), layers.sprites.view());
            let features = Features { sprites: features.sprites, ..Features::default() };
            recorder
                .pass(Output::cleared(view), uniform, Inputs { normals, sprites, ..inputs })
                .draw_everywhere(Program::Normals, features);
        }
        let format = if features.tints { COLORS.0 } else { TextureFormat::R16Float };
        let [single, several] = [1, 4].map(|samples| (format, samples));
        let samples = layers.sun_samples.fit(gpu, features.sun && quality.antialias, size, several);
        if let Some(view) = layers.sunlight.fit(gpu, features.sun, size, single) {
            let load = LoadOp::Clear(wgpu::Color::WHITE);
            let output = match samples {
                Some(samples) => {
                    Output { view: samples, surface: several, resolved: Some(view), load }
                }
                None => Output { view, surface: single, resolved: None, load },
            };
            sun.draw(&mut recorder.pass(output, uniform, inputs));
        }
        for (layer, format, is_needed, lights, normals) in [
            (
                &mut layers.light,
                quality.light_format,
                features.lights,
                &self.lights,
                layers.normals.view(),
            ),
            (&mut layers.sight, COLORS.0, features.veil, &self.sight, None),
        ] {
            if let Some(view) = layer.fit(gpu, is_needed, size, (format, 1)) {
                let (table, cookie_places) =
                    (lights.table.0.as_ref(), lights.cookie_table.0.as_ref());
                let inputs = Inputs { lights: table, cookie_places, normals, ..inputs };
                let mut pass = recorder.pass(Output::cleared(view), &lights.uniform, inputs);
                lights.draw(&mut pass, normals.is_some());
            }
        }
        gpu.work.draw_calls += draw_calls;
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
