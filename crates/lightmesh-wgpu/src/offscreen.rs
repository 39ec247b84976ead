//! Pictures from a device of its own.

use std::sync::{Arc, Mutex, PoisonError};

use lightmesh::{Camera, Frame, Point};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::memory::{Gpu, extent};
use crate::{GpuError, Renderer, Target};

/// Larger pictures are drawn in tiles, so that no size runs the GPU out of memory.
const LONGEST_TILE: u32 = 4096;
/// Tiles start where the pattern of [`Look::threshold`](lightmesh::Look::threshold) does.
const DITHER_PERIOD: u32 = 8;

/// A [`Renderer`] with a device of its own, whose pictures come back as bytes.
#[derive(Debug)]
pub struct Offscreen {
    /// The renderer, with its settings. It starts out [precise](Renderer::precise).
    pub renderer: Renderer,
    adapter: wgpu::AdapterInfo,
    gpu: Gpu,
    /// The first error that wgpu has reported, which by default would be a panic.
    failure: Arc<Mutex<Option<GpuError>>>,
}

impl Offscreen {
    /// Opens the fastest adapter, with all its limits. `WGPU_BACKEND` narrows the choice.
    ///
    /// # Errors
    /// There is no adapter, or it gives no device.
    pub fn new() -> Result<Self, GpuError> {
        Self::open(None)
    }

    /// As [`Self::new`], on a device that is held to `limits`.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn with_limits(limits: wgpu::Limits) -> Result<Self, GpuError> {
        Self::open(Some(limits))
    }

    fn open(limits: Option<wgpu::Limits>) -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| GpuError::NoAdapter)?;
        let required_limits = limits.unwrap_or_else(|| adapter.limits());
        let required_features = adapter.features() & wgpu::Features::FLOAT32_BLENDABLE;
        let wanted =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;
        let failure = Arc::new(Mutex::new(None));
        let report = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| {
            report.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(failed(error));
        }));
        let (mut renderer, gpu) = (Renderer::new(&device, &queue), Gpu::new(&device, &queue));
        renderer.precise = true;
        Ok(Self { renderer, adapter: adapter.get_info(), gpu, failure })
    }

    /// The adapter's name and kind.
    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    /// The device that [`Self::renderer`] draws on.
    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }

    /// Draws what `camera` shows of a frame into opaque RGBA bytes, row by row from the top. The
    /// picture may be larger than the device's textures.
    ///
    /// # Errors
    /// As [`Renderer::prepare`]; `bytes` is not 4 × width × height long; or the device failed.
    pub fn render_into(
        &mut self,
        frame: &Frame,
        camera: impl Into<Camera>,
        size: [u32; 2],
        bytes: &mut [u8],
    ) -> Result<(), GpuError> {
        let (camera, needed) = (camera.into(), 4 * u64::from(size[0]) * u64::from(size[1]));
        camera.check()?;
        self.renderer.look.check()?;
        if needed == 0 {
            return self.gpu.check_size("the picture", size);
        } else if bytes.len() as u64 != needed {
            return Err(GpuError::BadBuffer { given: bytes.len(), needed });
        }
        let period = self.renderer.look.pixel_size.saturating_mul(DITHER_PERIOD);
        let side = (LONGEST_TILE.min(self.gpu.longest_side) / period).max(1) * period;
        let to_scene = camera.to_scene(size, frame.y_down);
        let starts = |k: usize| (0..size[k]).step_by(side as usize);
        for corner in starts(1).flat_map(|top| starts(0).map(move |left| [left, top])) {
            let tile = [0, 1].map(|k| side.min(size[k] - corner[k]));
            let middle = [0, 1].map(|k| f64::from(corner[k]) + f64::from(tile[k]) / 2.0);
            let [x, y] = [0, 1].map(|k| f64::from(tile[k]) / f64::from(size[k]));
            let part = Camera {
                center: to_scene.apply(middle),
                size: Point::new(camera.size.x * x, camera.size.y * y),
                ..camera
            };
            let start = 4 * (corner[1] as usize * size[0] as usize + corner[0] as usize);
            self.render_tile(frame, part, tile, bytes[start..].chunks_mut(4 * size[0] as usize))?;
        }
        Ok(())
    }

    fn render_tile<'a>(
        &mut self,
        frame: &Frame,
        camera: Camera,
        size: [u32; 2],
        rows: impl Iterator<Item = &'a mut [u8]>,
    ) -> Result<(), GpuError> {
        self.renderer.prepare(frame, camera, size)?;
        let Gpu { device, queue, .. } = &self.gpu;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let view = self.gpu.texture(size, TextureFormat::Rgba8Unorm, 1, usage);
        let stride = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("lightmesh picture"),
            size: u64::from(stride) * u64::from(size[1]),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, Target::new(&view));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            view.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            extent(size),
        );
        queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let length = 4 * size[0] as usize;
        for (from, to) in buffer.get_mapped_range(..).chunks(stride as usize).zip(rows) {
            to[..length].copy_from_slice(&from[..length]);
        }
        Ok(())
    }
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Device(cause.to_string())
}
