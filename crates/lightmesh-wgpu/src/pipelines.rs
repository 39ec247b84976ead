//! The shaders, each compiled when first needed and for only the features in use.

use foldhash::HashMap;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat, TextureView};
use wgpu::{VertexFormat, VertexStepMode};

use crate::memory::Gpu;
use crate::uniforms::Uniform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    SteppedFans,
    Fans,
    Patches,
    Outlines,
    Silhouettes,
    Tints,
    Roofs,
    Masks,
    Rings,
    Bounce,
    CardShade,
    CardColor,
    CardNormals,
    CardLight,
    CardVeil,
    CardEmission,
    Glows,
    Brights,
    BlurAcross,
    BlurDown,
    Normals,
    Compose,
    Lines,
}

macro_rules! features {
    ($($name:ident),*) => {
        /// Each is a constant of the same name in the shaders, but in capitals.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct Features {
            $(pub $name: bool),*
        }

        impl Features {
            fn declarations(self) -> String {
                let declare = |name: &str, value| format!("const {} = {value};\n", name.to_uppercase());
                [$(declare(stringify!($name), self.$name)),*].concat()
            }
        }
    };
}

features!(
    any_falloff,
    cookies,
    fades,
    masks,
    haze,
    tabletop,
    ringed,
    counts,
    darkness,
    uprights,
    emission,
    bloom,
    normals,
    lights,
    sun,
    tints,
    background,
    sprites,
    own_ground,
    glows,
    veil,
    fog,
    linear_target,
    srgb_target,
    tone_map,
    dither
);

/// The textures that a pass reads, in the order of the shaders' bindings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    pub lights: Option<&'a TextureView>,
    pub places: Option<&'a TextureView>,
    pub atlas: Option<&'a TextureView>,
    pub ground: Option<&'a TextureView>,
    pub normals: Option<&'a TextureView>,
    pub sprites: Option<&'a TextureView>,
    pub sunlight: Option<&'a TextureView>,
    pub light: Option<&'a TextureView>,
    pub sight: Option<&'a TextureView>,
    pub fog: Option<&'a TextureView>,
    pub glow: Option<&'a TextureView>,
    pub own_ground: Option<&'a TextureView>,
    pub upright_light: Option<&'a TextureView>,
    pub upright_veil: Option<&'a TextureView>,
    pub emission: Option<&'a TextureView>,
    pub masks_or_bloom: Option<&'a TextureView>,
}

impl<'a> Inputs<'a> {
    const COUNT: usize = 16;
    /// The first ones are tables: vertex shaders read them, and they cannot be filtered.
    const TABLES: u32 = 2;
    /// Nor can the light and the caller's own ground, which may be of 32 bits.
    const WIDE: [u32; 2] = [7, 11];

    fn list(self) -> [Option<&'a TextureView>; Inputs::COUNT] {
        [
            self.lights,
            self.places,
            self.atlas,
            self.ground,
            self.normals,
            self.sprites,
            self.sunlight,
            self.light,
            self.sight,
            self.fog,
            self.glow,
            self.own_ground,
            self.upright_light,
            self.upright_veil,
            self.emission,
            self.masks_or_bloom,
        ]
    }
}

/// The format of a target, and its number of samples.
pub(crate) type Surface = (TextureFormat, u32);

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    bindings: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// Stands in for the inputs that a pass lacks.
    blank: TextureView,
    compiled: HashMap<(Program, Features, Surface), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::{BindingType, ShaderStages};
        let texture = |binding| {
            let is_table = binding < Inputs::TABLES;
            let ty = BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float {
                    filterable: !is_table && !Inputs::WIDE.contains(&binding),
                },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            };
            (if is_table { ShaderStages::VERTEX } else { ShaderStages::FRAGMENT }, ty)
        };
        let (ty, sampler) = (wgpu::BufferBindingType::Uniform, wgpu::SamplerBindingType::Filtering);
        let uniform = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let entries: Vec<_> = (0..Inputs::COUNT as u32)
            .map(texture)
            .chain([(ShaderStages::FRAGMENT, BindingType::Sampler(sampler))])
            .chain([(ShaderStages::VERTEX_FRAGMENT, uniform)])
            .zip(0..)
            .map(|((visibility, ty), binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        Self {
            device: gpu.device.clone(),
            bindings: gpu.device.create_bind_group_layout(&layout),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            blank: gpu.picture([1, 1], TextureFormat::Rgba8Unorm),
            compiled: HashMap::default(),
        }
    }

    pub fn bind(&self, uniform: &Uniform, inputs: Inputs) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let textures = inputs.list().map(|view| TextureView(view.unwrap_or(&self.blank)));
        let entries: Vec<_> = (0..)
            .zip(
                textures
                    .into_iter()
                    .chain([Sampler(&self.sampler), uniform.buffer.as_entire_binding()]),
            )
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &self.bindings;
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    pub fn get(
        &mut self,
        program: Program,
        features: Features,
        surface: Surface,
    ) -> &wgpu::RenderPipeline {
        self.compiled
            .entry((program, features, surface))
            .or_insert_with(|| compile(&self.device, &self.bindings, program, features, surface))
    }
}

struct Recipe {
    source: &'static str,
    entry_points: [&'static str; 2],
    attributes: &'static [VertexFormat],
    step_mode: VertexStepMode,
    blend: Option<BlendState>,
}

fn recipe(program: Program) -> Recipe {
    use VertexFormat::{Float32x2 as Two, Float32x3 as Three, Float32x4 as Four};
    use VertexStepMode::{Instance, Vertex};
    const LIGHTS: &str = include_str!("shaders/lights.wgsl");
    const SUN: &str = include_str!("shaders/sun.wgsl");
    const CARDS: &str = include_str!("shaders/cards.wgsl");
    const MASKS: &str = include_str!("shaders/masks.wgsl");
    const COMPOSE: &str = include_str!("shaders/compose.wgsl");
    let [add, least] = [BlendOperation::Add, BlendOperation::Min].map(|operation| {
        let (src_factor, dst_factor) = (BlendFactor::One, BlendFactor::One);
        let both = BlendComponent { src_factor, dst_factor, operation };
        Some(BlendState { color: both, alpha: both })
    });
    let product = BlendComponent {
        src_factor: BlendFactor::Dst,
        dst_factor: BlendFactor::Zero,
        operation: BlendOperation::Add,
    };
    let multiply = Some(BlendState { color: product, alpha: BlendComponent::REPLACE });
    let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let card = |fragment| (CARDS, ["place_card", fragment], &[Four; 11][..], Vertex, over);
    let (source, entry_points, attributes, step_mode, blend): (_, _, &[_], _, _) = match program {
        Program::SteppedFans => (LIGHTS, ["place_stepped", "shade_stepped"], &[Four], Vertex, add),
        Program::Fans => (LIGHTS, ["place_fan", "shade_fan"], &[Four; 2], Instance, add),
        Program::Patches => (LIGHTS, ["place_patch", "shade_patch"], &[Four; 6], Instance, add),
        Program::Outlines => (SUN, ["place_outline", "shade_outline"], &[Four], Vertex, least),
        Program::Silhouettes => {
            (SUN, ["place_silhouette", "shade_silhouette"], &[Four; 6], Vertex, least)
        }
        Program::Tints => (SUN, ["place_tint", "shade_tint"], &[Three; 2], Vertex, multiply),
        Program::Roofs => (SUN, ["place_roof", "shade_roof"], &[Three], Vertex, None),
        Program::Masks => (MASKS, ["place_cast", "shade_cast"], &[Four; 4], Vertex, least),
        Program::Bounce => (
            LIGHTS,
            ["place_bounce", "shade_bounce"],
            &[Two, Three, Two, Three, Two, Three],
            Instance,
            add,
        ),
        Program::CardShade => card("shade_card"),
        Program::CardColor => card("color_card"),
        Program::CardNormals => card("tilt_card"),
        Program::CardLight => card("light_card"),
        Program::CardVeil => card("veil_card"),
        Program::CardEmission => card("emit_card"),
        Program::Rings => (COMPOSE, ["cover", "add_rings"], &[], Vertex, add),
        Program::Brights => (COMPOSE, ["cover", "brights"], &[], Vertex, None),
        Program::BlurAcross => (COMPOSE, ["cover", "blur_across"], &[], Vertex, None),
        Program::BlurDown => (COMPOSE, ["cover", "blur_down"], &[], Vertex, None),
        Program::Glows => (SUN, ["place_glow", "color_glow"], &[Four; 4], Vertex, over),
        Program::Normals => (COMPOSE, ["cover", "tilt"], &[], Vertex, None),
        Program::Compose => (COMPOSE, ["cover", "compose"], &[], Vertex, None),
        Program::Lines => (COMPOSE, ["place_line", "shade_line"], &[Four, Three], Instance, None),
    };
    Recipe { source, entry_points, attributes, step_mode, blend }
}

fn compile(
    device: &wgpu::Device,
    bindings: &wgpu::BindGroupLayout,
    program: Program,
    features: Features,
    (format, count): Surface,
) -> wgpu::RenderPipeline {
    let Recipe { source, entry_points: [vertex, fragment], attributes, step_mode, blend } =
        recipe(program);
    let label = format!("lightmesh {program:?}");
    let source = features.declarations() + include_str!("shaders/common.wgsl") + source;
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(&label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let mut array_stride = 0;
    let attributes: Vec<_> = (0..)
        .zip(attributes)
        .map(|(shader_location, &format)| {
            array_stride += format.size();
            wgpu::VertexAttribute { format, offset: array_stride - format.size(), shader_location }
        })
        .collect();
    let buffers = [wgpu::VertexBufferLayout { array_stride, step_mode, attributes: &attributes }];
    let topology = match step_mode {
        VertexStepMode::Vertex => wgpu::PrimitiveTopology::TriangleList,
        VertexStepMode::Instance => wgpu::PrimitiveTopology::TriangleStrip,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&label),
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(bindings)],
            ..Default::default()
        })),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: if attributes.is_empty() { &[] } else { &buffers },
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
