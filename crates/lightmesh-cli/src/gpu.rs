//! `lightmesh render --backend gpu`.

use anyhow::{Result, anyhow};
use lightmesh::{Frame, Look, Rect};
use lightmesh_render::Picture;

#[cfg(feature = "gpu")]
pub fn render(frame: &Frame, view: Rect, size: [u32; 2], look: Look) -> Result<Picture> {
    let advise = |error| anyhow!("{error}; --backend cpu draws the same picture with no GPU");
    let mut gpu = lightmesh_wgpu::Offscreen::new().map_err(advise)?;
    gpu.renderer.look = look;
    let mut bytes = vec![0; lightmesh_render::byte_count(size)?];
    gpu.render_into(frame, view, size, &mut bytes).map_err(advise)?;
    Ok(Picture::from_rgba(size, &bytes))
}

#[cfg(not(feature = "gpu"))]
pub fn render(_: &Frame, _: Rect, _: [u32; 2], _: Look) -> Result<Picture> {
    Err(anyhow!("this build has no GPU renderer; build with --features gpu, or pass --backend cpu"))
}
