//! One camera's viewers and frames, and its pictures and light maps on the CPU.

use lightmesh::{Camera, Frame, Look, Viewer, Viewport};
use lightmesh_render::{Renderer, SpriteLight, byte_count};
use wasm_bindgen::prelude::*;

use super::fog::RawFog;
use super::lighting::RawLighting;
use crate::scene::RawScene;
use crate::wire::{Put, Result, reply, take};

/// What a picture shows, how, and in how many pixels.
pub type Shot = (Camera, Look, [u32; 2]);

impl Put for SpriteLight {
    fn put(&self, out: &mut Vec<f64>) {
        let Self { index, tint: [r, g, b], seen } = *self;
        (index, u32::from_be_bytes([0, r, g, b]), seen).put(out);
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawViewport(Viewport, Renderer, Vec<u8>);

impl RawViewport {
    /// The glue has no optional references, so a fog always comes, and the arguments say if it counts.
    pub fn frame(
        &mut self,
        lighting: &mut RawLighting,
        scene: &RawScene,
        fog: &RawFog,
        args: &[f64],
    ) -> Result<(Shot, Frame<'_>)> {
        let (shot, has_fog): (Shot, bool) = take(args);
        let frame = match has_fog {
            true => self.0.frame_with_fog(&mut lighting.0, &scene.0, shot.0, &fog.0),
            false => self.0.frame(&mut lighting.0, &scene.0, shot.0),
        };
        Ok((shot, frame?))
    }
}

#[wasm_bindgen]
impl RawViewport {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_viewers(&mut self, args: &[f64]) -> Result<()> {
        match take::<Option<Vec<Viewer>>>(args) {
            Some(viewers) => self.0.set_viewers(&viewers)?,
            None => self.0.remove_viewers(),
        }
        Ok(())
    }

    pub fn set_fog_colors(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.set_fog_colors(take(args))?)
    }

    pub fn explore(
        &mut self,
        lighting: &mut RawLighting,
        scene: &RawScene,
        fog: &mut RawFog,
    ) -> Result<()> {
        Ok(self.0.explore(&mut lighting.0, &scene.0, &mut fog.0)?)
    }

    pub fn render(
        &mut self,
        lighting: &mut RawLighting,
        scene: &RawScene,
        fog: &RawFog,
        args: &[f64],
    ) -> Result<Vec<u8>> {
        let mut renderer = std::mem::take(&mut self.1);
        let ((camera, look, size), frame) = self.frame(lighting, scene, fog, args)?;
        let mut bytes = vec![0; byte_count(size)?];
        renderer.look = look;
        renderer.render_into(&frame, camera, size, &mut bytes)?;
        self.1 = renderer;
        Ok(bytes)
    }

    /// Replies with the address of the map's bytes, and the sprites' lights.
    pub fn light_map(
        &mut self,
        lighting: &mut RawLighting,
        scene: &RawScene,
        fog: &RawFog,
        args: &[f64],
    ) -> Result {
        let (mut renderer, mut bytes) = (std::mem::take(&mut self.1), std::mem::take(&mut self.2));
        let ((camera, look, size), frame) = self.frame(lighting, scene, fog, args)?;
        bytes.resize(byte_count(size)?, 0);
        renderer.look = look;
        renderer.light_map_into(&frame, &scene.0, camera, size, &mut bytes)?;
        (self.1, self.2) = (renderer, bytes);
        Ok(reply((self.2.as_ptr() as usize, self.1.sprite_lights())))
    }
}
