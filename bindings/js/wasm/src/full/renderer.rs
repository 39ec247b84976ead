//! The GPU renderer, on a canvas.

use std::sync::{Arc, OnceLock};

use lightmesh::Frame;
use lightmesh_wgpu::{GpuError, Renderer, Target};
use wasm_bindgen::prelude::*;
use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle};
use wgpu::web_sys::{HtmlCanvasElement, OffscreenCanvas};
use wgpu::{Backends, CurrentSurfaceTexture, SurfaceTarget};

use crate::light::fog::RawFog;
use crate::light::lighting::RawLighting;
use crate::light::viewport::{RawViewport, Shot};
use crate::scene::RawScene;
use crate::wire::Result;

/// wgpu's WebGL backend makes no surface without a display.
#[derive(Debug)]
struct Browser;

impl HasDisplayHandle for Browser {
    fn display_handle(&self) -> std::result::Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

#[wasm_bindgen]
pub struct RawRenderer {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first error that wgpu has reported, which by default would be a panic.
    failure: Arc<OnceLock<String>>,
}

impl RawRenderer {
    fn draw(&mut self, frame: Frame, (camera, look, size): Shot) -> Result<()> {
        self.renderer.look = look;
        self.renderer.prepare(&frame, camera, size)?;
        if size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.device, &self.configuration);
        }
        let (CurrentSurfaceTexture::Success(canvas) | CurrentSurfaceTexture::Suboptimal(canvas)) =
            self.surface.get_current_texture()
        else {
            return Err(GpuError::Device("the canvas cannot be drawn on".into()).into());
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let view = canvas.texture.create_view(&Default::default());
        self.renderer.draw(&mut encoder, Target::new(&view));
        self.queue.submit([encoder.finish()]);
        canvas.present();
        self.failure.get().map_or(Ok(()), |cause| Err(GpuError::Device(cause.clone()).into()))
    }
}

#[wasm_bindgen]
impl RawRenderer {
    pub async fn create(canvas: JsValue, uses_webgpu: bool) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: if uses_webgpu { Backends::BROWSER_WEBGPU } else { Backends::GL },
            ..wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Browser))
        });
        let surface = instance.create_surface(match canvas.dyn_into::<OffscreenCanvas>() {
            Ok(canvas) => SurfaceTarget::OffscreenCanvas(canvas),
            Err(canvas) => SurfaceTarget::Canvas(canvas.unchecked_into::<HtmlCanvasElement>()),
        })?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let failure = Arc::new(OnceLock::new());
        let (report, report_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| drop(report.set(error.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(report_loss.set(cause)));
        let mut configuration =
            surface.get_default_config(&adapter, 0, 0).ok_or(GpuError::NoAdapter)?;
        // The renderer encodes sRGB itself, and that way its dither is exact.
        configuration.format = configuration.format.remove_srgb_suffix();
        let renderer = Renderer::new(&device, &queue);
        Ok(Self { renderer, surface, configuration, device, queue, failure })
    }

    pub fn render(
        &mut self,
        viewport: &mut RawViewport,
        lighting: &mut RawLighting,
        scene: &RawScene,
        fog: &RawFog,
        args: &[f64],
    ) -> Result<()> {
        let (shot, frame) = viewport.frame(lighting, scene, fog, args)?;
        self.draw(frame, shot)
    }
}
