//! What the shaders know of the whole picture.

use bytemuck::{Pod, Zeroable};
use lightmesh::{Camera, Color, Frame, Look, Point, ToneMap, Transform};

use crate::atlas::Atlas;
use crate::memory::Gpu;

/// How the scene lies on the blocks of the picture, which are pixels unless it is pixel art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    pub camera: Camera,
    pub size: [u32; 2],
    pub y_down: bool,
}

impl Screen {
    /// The longer side of a block, in the scene's units.
    pub fn pixel(&self) -> f64 {
        let Point { x, y } = self.camera.size;
        (x / f64::from(self.size[0])).max(y / f64::from(self.size[1]))
    }

    fn to_scene(self) -> Transform {
        self.camera.to_scene(self.size, self.y_down)
    }

    /// The map to blocks, for positions measured from `origin`.
    pub fn to_pixels(self, origin: Point) -> Transform {
        Camera { center: self.camera.center - origin, ..self.camera }
            .to_pixels(self.size, self.y_down)
    }
}

/// The rows of an affine map.
type Affine = [[f32; 4]; 2];

fn rows(map: Transform) -> Affine {
    let (x, y, shift) = (map.x_axis, map.y_axis, map.apply(Point::ZERO));
    [[x.x, y.x, shift.x, 0.0], [x.y, y.y, shift.y, 0.0]].map(|row| row.map(|term| term as f32))
}

fn padded(Color { r, g, b }: Color) -> [f32; 4] {
    [r, g, b, 0.0]
}

/// `View` in the shaders, where the fields are explained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    to_pixels: Affine,
    from_pixels: Affine,
    to_ground: Affine,
    to_fog: Affine,
    ambient: [f32; 4],
    sunlight: [f32; 4],
    unseen: [f32; 4],
    remembered: [f32; 4],
    darkvision: [f32; 4],
    gradient: [f32; 4],
    foot_mask: [f32; 4],
    size: [f32; 2],
    sun_direction: [f32; 2],
    corner: [f32; 2],
    extent: [f32; 2],
    sun_stretch: f32,
    sun_falloff: f32,
    pixel: f32,
    downward: f32,
    exposure: f32,
    block: f32,
    tone_map: u32,
    crisp: u32,
    repeats: u32,
    bloom: f32,
    bloom_square: u32,
    padding: u32,
}

impl View {
    pub fn new(frame: &Frame, screen: Screen, look: &Look, atlas: Option<&Atlas>) -> Self {
        let (sun, colors) =
            (&frame.sun.shading, frame.veil.map(|it| it.colors).unwrap_or_default());
        let to_ground = frame.background.map(|background| {
            let map = screen.to_scene().then(background.to_uv(screen.y_down));
            // Whole copies are dropped while there is still precision to spare.
            let Point { x, y } = map.apply(Point::ZERO);
            if background.repeats { map.translated([-x.floor(), -y.floor()]) } else { map }
        });
        let to_fog = frame.veil.and_then(|veil| veil.remembered).map(|fog| {
            let size = fog.area.size();
            screen.to_scene().translated(-fog.area.min).scaled([1.0 / size.x, 1.0 / size.y])
        });
        Self {
            from_pixels: rows(screen.to_scene()),
            to_ground: to_ground.map(rows).unwrap_or_default(),
            to_fog: to_fog.map(rows).unwrap_or_default(),
            ambient: padded(frame.ambient),
            sunlight: padded(sun.light),
            unseen: padded(colors.unseen),
            remembered: padded(colors.remembered),
            darkvision: padded(colors.darkvision),
            gradient: atlas.map(|atlas| atlas.place(&sun.gradient)).unwrap_or_default(),
            foot_mask: atlas.map(|atlas| atlas.place(&sun.foot_mask)).unwrap_or_default(),
            size: screen.size.map(|side| side as f32),
            sun_direction: sun.direction,
            sun_stretch: sun.stretch,
            sun_falloff: sun.falloff,
            pixel: screen.pixel() as f32,
            downward: if screen.y_down { 1.0 } else { -1.0 },
            exposure: look.exposure,
            block: look.pixel_size as f32,
            tone_map: match look.tone_map {
                ToneMap::Clip => 0,
                ToneMap::Reinhard => 1,
                ToneMap::Film => 2,
            },
            crisp: look.crisp.into(),
            bloom: look.bloom,
            bloom_square: Look::bloom_square(screen.size),
            repeats: frame.background.is_some_and(|it| it.repeats).into(),
            ..Self::default()
        }
    }

    /// The view of a mesh whose positions are measured from `origin`.
    pub fn measured_from(self, screen: Screen, origin: Point) -> Self {
        Self { to_pixels: rows(screen.to_pixels(origin)), ..self }
    }

    /// The view that fills this part of a target.
    pub fn placed(self, corner: [u32; 2], extent: [u32; 2]) -> Self {
        Self { corner: corner.map(|it| it as f32), extent: extent.map(|it| it as f32), ..self }
    }
}

/// A [`View`] on the GPU.
#[derive(Debug)]
pub(crate) struct Uniform {
    pub buffer: wgpu::Buffer,
    view: View,
}

impl Uniform {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("lightmesh view"),
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, view: View::default() }
    }

    pub fn set(&mut self, gpu: &mut Gpu, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&view));
            gpu.work.uploaded_bytes += size_of::<View>() as u64;
        }
    }
}
