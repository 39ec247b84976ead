//! The textures that hold a picture's parts, and the passes that draw into them.

use std::ops::Range;

use wgpu::{LoadOp, StoreOp, TextureFormat, TextureUsages, TextureView};

use crate::memory::{Buffer, Gpu, Mesh, size_of_texture};
use crate::pipelines::{Features, Inputs, Pipelines, Program, Surface};
use crate::uniforms::Uniform;

/// Each has a texel for each block of the picture, and is kept only while it is in use.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    /// The sprites' colour multiplied by alpha, and their alpha.
    pub sprites: Layer,
    pub normals: Layer,
    /// The share of the sunlight that arrives, and the same before its samples are averaged.
    pub sunlight: Layer,
    pub sun_samples: Layer,
    /// Its alpha is the darkness.
    pub light: Layer,
    /// The sum of the lamps with two rings, and their count in each ring.
    pub ringed: Layer,
    pub counts: Layer,
    pub sight: Layer,
    /// The share that is unlit, and the emission.
    pub glow: Layer,
    /// The light of upright cards; how far they are seen and known, and how much they cover.
    pub upright_light: Layer,
    pub upright_veil: Layer,
    /// The cards' emission and the lamps' haze.
    pub emission: Layer,
    /// These two have sizes of their own.
    pub masks: Layer,
    pub bloom: [Layer; 2],
}

pub(crate) const COLORS: Surface = (TextureFormat::Rgba16Float, 1);

#[derive(Debug, Default)]
pub(crate) struct Layer(Option<TextureView>);

impl Layer {
    /// The texture at this size, or with `is_needed` false none.
    pub fn fit(
        &mut self,
        gpu: &Gpu,
        is_needed: bool,
        size: [u32; 2],
        (format, samples): Surface,
    ) -> Option<&TextureView> {
        self.0.take_if(|view| {
            !is_needed || (size_of_texture(view), view.texture().format()) != (size, format)
        });
        if is_needed && self.0.is_none() {
            let mut usage = TextureUsages::RENDER_ATTACHMENT;
            // WebGL2 cannot read samples.
            usage.set(TextureUsages::TEXTURE_BINDING, samples == 1);
            self.0 = Some(gpu.texture(size, format, samples, usage));
        }
        self.view()
    }

    pub fn view(&self) -> Option<&TextureView> {
        self.0.as_ref()
    }
}

/// What a pass draws into.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub view: &'a TextureView,
    pub surface: Surface,
    /// Where the samples' average goes.
    pub resolved: Option<&'a TextureView>,
    pub load: LoadOp<wgpu::Color>,
}

impl<'a> Output<'a> {
    /// A layer that starts at zero.
    pub fn cleared(view: &'a TextureView) -> Self {
        Self::layer(view, LoadOp::Clear(Default::default()))
    }

    pub fn layer(view: &'a TextureView, load: LoadOp<wgpu::Color>) -> Self {
        Self { view, surface: (view.texture().format(), 1), resolved: None, load }
    }
}

/// Records passes, and counts their draw calls.
pub(crate) struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub pipelines: &'a mut Pipelines,
    pub draw_calls: &'a mut u32,
}

impl Recorder<'_> {
    pub fn pass(&mut self, output: Output, uniform: &Uniform, inputs: Inputs) -> Pass<'_> {
        let Output { view, surface, resolved, load } = output;
        let store = if resolved.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("lightmesh"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: resolved,
                ops: wgpu::Operations { load, store },
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.pipelines.bind(uniform, inputs), &[]);
        Pass { pass, surface, pipelines: self.pipelines, draw_calls: self.draw_calls }
    }
}

pub(crate) struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    surface: Surface,
    pipelines: &'a mut Pipelines,
    draw_calls: &'a mut u32,
}

impl Pass<'_> {
    fn begin_draw(&mut self, program: Program, features: Features) {
        self.pass.set_pipeline(self.pipelines.get(program, features, self.surface));
        *self.draw_calls += 1;
    }

    pub fn draw_mesh(&mut self, program: Program, features: Features, mesh: &Mesh) {
        if let Some(((vertices, _), (indices, count))) =
            mesh.vertices.filled().zip(mesh.indices.filled())
        {
            self.begin_draw(program, features);
            self.pass.set_vertex_buffer(0, vertices);
            self.pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
            self.pass.draw_indexed(0..count, 0, 0..1);
        }
    }

    /// Draws a strip of these vertices for each item.
    pub fn draw_strips(
        &mut self,
        program: Program,
        features: Features,
        items: &Buffer,
        vertices: Range<u32>,
    ) {
        if let Some((items, count)) = items.filled() {
            self.begin_draw(program, features);
            self.pass.set_vertex_buffer(0, items);
            self.pass.draw(vertices, 0..count);
        }
    }

    pub fn set_viewport(&mut self, corner: [u32; 2], size: [u32; 2]) {
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.map(|it| it as f32));
        self.pass.set_viewport(x, y, width, height, 0.0, 1.0);
    }

    pub fn draw_everywhere(&mut self, program: Program, features: Features) {
        self.begin_draw(program, features);
        self.pass.draw(0..3, 0..1);
    }
}
