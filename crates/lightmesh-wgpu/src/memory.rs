//! Buffers and textures, and the count of what is sent to them.

use bytemuck::Pod;
use lightmesh::{Color, Texture};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::{GpuError, Work};

/// The device, and the work that the current frame has given it.
#[derive(Debug)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub longest_side: u32,
    largest_buffer: u64,
    pub work: Work,
    /// Whether a buffer has lost its items, which is a change that uploads nothing.
    pub has_emptied: bool,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let limits = device.limits();
        Self {
            device: device.clone(),
            queue: queue.clone(),
            longest_side: limits.max_texture_dimension_2d,
            largest_buffer: limits.max_buffer_size,
            work: Work::default(),
            has_emptied: false,
        }
    }

    pub fn check_size(&self, what: &'static str, size: [u32; 2]) -> Result<(), GpuError> {
        let limit = self.longest_side;
        let fits = size.iter().all(|side| (1..=limit).contains(side));
        fits.then_some(()).ok_or(GpuError::BadSize { what, size, limit })
    }

    pub fn texture(
        &self,
        size: [u32; 2],
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("lightmesh"),
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// A texture to write and to read in shaders.
    pub fn picture(&self, size: [u32; 2], format: TextureFormat) -> TextureView {
        self.texture(size, format, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
    }

    /// Writes whole rows of `size[0]` texels, from the corner `[x, y]`.
    pub fn write(&mut self, to: &TextureView, [x, y]: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let bytes_per_row = Some((bytes.len() / size[1] as usize) as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..to.texture().as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(size),
        );
        self.work.uploaded_bytes += bytes.len() as u64;
    }

    /// Writes a picture with its colour multiplied by alpha, so that filtering leaves no halo.
    pub fn write_colors(&mut self, to: &TextureView, corner: [u32; 2], picture: &Texture) {
        let multiplied = picture.pixels().iter().map(|&pixel| match pixel {
            [.., 255] => pixel,
            [.., 0] => [0; 4],
            [r, g, b, alpha] => {
                let [r, g, b] = (Color::srgb(r, g, b) * (f32::from(alpha) / 255.0)).to_srgb();
                [r, g, b, alpha]
            }
        });
        self.write(to, corner, picture.size(), multiplied.collect::<Vec<_>>().as_flattened());
    }

    /// The picture, halved until the device can hold it.
    pub fn fitted<'a>(&self, picture: &'a Texture) -> Result<&'a Texture, GpuError> {
        let halvings = picture.size().map(|side| side.div_ceil(self.longest_side));
        let divisor = f64::from(halvings[0].max(halvings[1]).next_power_of_two());
        let fitted =
            picture.reduced(picture.size().map(|side| (f64::from(side) / divisor).floor()));
        self.check_size("a picture", fitted.size()).map(|()| fitted)
    }
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(crate) fn size_of_texture(view: &TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// A buffer that grows.
#[derive(Debug, Default)]
pub(crate) struct Buffer {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl Buffer {
    pub fn set_vertices<T: Pod>(&mut self, gpu: &mut Gpu, items: &[T]) -> Result<(), GpuError> {
        self.set(gpu, BufferUsages::VERTEX, items)
    }

    pub fn set_indices(&mut self, gpu: &mut Gpu, indices: &[u32]) -> Result<(), GpuError> {
        self.set(gpu, BufferUsages::INDEX, indices)
    }

    fn set<T: Pod>(
        &mut self,
        gpu: &mut Gpu,
        usage: BufferUsages,
        items: &[T],
    ) -> Result<(), GpuError> {
        self.resize::<T>(gpu, usage, items.len())?;
        self.write(gpu, 0, items);
        Ok(())
    }

    /// Makes room for this many items, and says whether those that it had are kept.
    pub fn resize<T>(
        &mut self,
        gpu: &mut Gpu,
        usage: BufferUsages,
        count: usize,
    ) -> Result<bool, GpuError> {
        let (bytes, limit) = ((count * size_of::<T>()) as u64, gpu.largest_buffer);
        gpu.has_emptied |= std::mem::take(&mut self.count) > 0;
        if bytes > limit {
            return Err(GpuError::MeshTooLarge { bytes, limit });
        }
        let is_kept = self.buffer.as_ref().map_or(0, wgpu::Buffer::size) >= bytes;
        if !is_kept {
            self.buffer = Some(gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("lightmesh"),
                size: bytes.next_power_of_two().min(limit),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }));
        }
        self.count = count as u32;
        Ok(is_kept)
    }

    /// Replaces the items from `first` on.
    pub fn write<T: Pod>(&self, gpu: &mut Gpu, first: usize, items: &[T]) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !items.is_empty()) {
            gpu.queue.write_buffer(
                buffer,
                (first * size_of::<T>()) as u64,
                bytemuck::cast_slice(items),
            );
            gpu.work.uploaded_bytes += size_of_val(items) as u64;
        }
    }

    /// The buffer and the number of its items, unless there are none.
    pub fn filled(&self) -> Option<(wgpu::BufferSlice<'_>, u32)> {
        Some((self.buffer.as_ref().filter(|_| self.count > 0)?.slice(..), self.count))
    }
}

/// Indexed triangles.
#[derive(Debug, Default)]
pub(crate) struct Mesh {
    pub vertices: Buffer,
    pub indices: Buffer,
}

impl Mesh {
    pub fn set<V: Pod>(
        &mut self,
        gpu: &mut Gpu,
        vertices: &[V],
        indices: &[u32],
    ) -> Result<(), GpuError> {
        self.vertices.set_vertices(gpu, vertices)?;
        self.indices.set_indices(gpu, indices)
    }

    /// Each quadrilateral is its four corners, in order round it.
    pub fn set_quads<V: Pod>(&mut self, gpu: &mut Gpu, quads: &[[V; 4]]) -> Result<(), GpuError> {
        let indices = (0..quads.len() as u32)
            .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
        self.set(gpu, quads.as_flattened(), &indices.collect::<Vec<_>>())
    }

    pub fn is_empty(&self) -> bool {
        self.indices.count == 0
    }
}

/// An array that shaders read. It is a texture, because WebGL2 has no storage buffers.
#[derive(Debug, Default)]
pub(crate) struct Table(pub Option<TextureView>);

impl Table {
    /// As `TABLE_WIDTH` in the shaders.
    const WIDTH: usize = 1024;

    pub fn set(&mut self, gpu: &mut Gpu, texels: &[[f32; 4]]) -> Result<(), GpuError> {
        let (rows, rest) = texels.as_chunks::<{ Self::WIDTH }>();
        let (width, full) = (Self::WIDTH as u32, rows.len() as u32);
        gpu.check_size("the table of lights", [width, full + 1])?;
        self.0.take_if(|view| view.texture().height() <= full);
        let height = (full + 1).next_power_of_two().min(gpu.longest_side);
        let view =
            self.0.get_or_insert_with(|| gpu.picture([width, height], TextureFormat::Rgba32Float));
        gpu.write(view, [0, 0], [width, full], bytemuck::cast_slice(rows.as_flattened()));
        gpu.write(view, [0, full], [rest.len() as u32, 1], bytemuck::cast_slice(rest));
        Ok(())
    }

    /// Replaces texels of one row, from the index `first` on.
    pub fn write(&self, gpu: &mut Gpu, first: usize, texels: &[[f32; 4]]) {
        let corner = [first % Self::WIDTH, first / Self::WIDTH].map(|it| it as u32);
        if let Some(view) = &self.0 {
            gpu.write(view, corner, [texels.len() as u32, 1], bytemuck::cast_slice(texels));
        }
    }
}

/// Runs `upload` unless it last succeeded for this same key.
pub(crate) fn when_new<K: PartialEq>(
    last: &mut Option<K>,
    key: K,
    upload: impl FnOnce() -> Result<(), GpuError>,
) -> Result<(), GpuError> {
    if last.as_ref() != Some(&key) {
        *last = None;
        upload()?;
        *last = Some(key);
    }
    Ok(())
}
