//! Lights, the sun, sprites, and the questions about them.

use crate::scene::RawScene;
use crate::wire::{Patch, Reply, Result, input, reply, take};
use lightmesh::{
    Background, Bounce, Level, Light, LightId, Lighting, Point, Sprite, Sun, Target, Viewer,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawLighting(pub(crate) Lighting);

#[wasm_bindgen]
impl RawLighting {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64]) -> Result<Self> {
        Ok(Self(take::<Level>(args).lighting()?))
    }

    pub fn ids(&self) -> Reply {
        reply(self.0.lights().map(|(id, _)| id).collect::<Vec<_>>())
    }

    pub fn light(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.light(take(args))?))
    }

    pub fn add(&mut self, args: &[f64]) -> Result {
        Ok(reply(self.0.add(take(args))?))
    }

    pub fn remove(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.remove(take(args)).map(drop)?)
    }

    pub fn set(&mut self, args: &[f64]) -> Result<()> {
        let (id, light): (LightId, Light) = take(args);
        Ok(self.0.set(id, light)?)
    }

    pub fn edit(&mut self, args: &[f64]) -> Result<()> {
        let mut input = input(args);
        Ok(self.0.edit(input.take(), |light| light.patch(&mut input))?)
    }

    pub fn ambient(&self) -> Reply {
        reply(self.0.ambient())
    }

    pub fn set_ambient(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.set_ambient(take(args))?)
    }

    pub fn ambient_for_show(&self) -> Reply {
        reply(self.0.ambient_for_show())
    }

    pub fn set_ambient_for_show(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.set_ambient_for_show(take(args))?)
    }

    pub fn set_background(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.set_background(take::<Option<Background>>(args))?)
    }

    pub fn sun(&self) -> Reply {
        reply(self.0.sun().sun())
    }

    pub fn set_sun(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.sun_mut().set_sun(take::<Option<Sun>>(args))?)
    }

    pub fn bounce(&self) -> Reply {
        reply(self.0.bounce())
    }

    pub fn set_bounce(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.set_bounce(take::<Option<Bounce>>(args))?)
    }

    pub fn set_time(&mut self, seconds: f64) -> Result<()> {
        Ok(self.0.set_time(seconds)?)
    }

    pub fn set_sprites(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.sun_mut().set_sprites(take::<Vec<Sprite>>(args))?)
    }

    pub fn set_sprite(&mut self, args: &[f64]) -> Result<()> {
        let (index, sprite) = take(args);
        Ok(self.0.sun_mut().set_sprite(index, sprite)?)
    }

    pub fn light_at_each(&mut self, scene: &RawScene, points: &[f64]) -> Result<Vec<f32>> {
        let colors = self.0.light_at_each(&scene.0, points.as_chunks::<2>().0)?;
        Ok(colors.into_iter().flat_map(<[f32; 3]>::from).collect())
    }

    pub fn light_at(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        Ok(reply(self.0.light_at(&scene.0, take::<Point>(args))?))
    }

    pub fn light_at_height(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        let (point, height): (Point, f64) = take(args);
        Ok(reply(self.0.light_at_height(&scene.0, point, height)?))
    }

    pub fn illumination_at(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        Ok(reply(self.0.illumination_at(&scene.0, take::<Point>(args))?))
    }

    pub fn lights_at(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        Ok(reply(self.0.lights_at(&scene.0, take::<Point>(args))?.collect::<Vec<_>>()))
    }

    pub fn perceives(&mut self, scene: &RawScene, args: &[f64]) -> Result<bool> {
        let (viewer, target): (Viewer, Target) = take(args);
        Ok(self.0.perceives(&scene.0, &viewer, target)?)
    }

    pub fn perceives_each(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        let (viewer, targets): (Viewer, Vec<Target>) = take(args);
        Ok(reply(self.0.perceives_each(&scene.0, &viewer, &targets)?))
    }

    pub fn who_perceives_whom(&mut self, scene: &RawScene, args: &[f64]) -> Result {
        let (viewers, targets): (Vec<Viewer>, Vec<Target>) = take(args);
        Ok(reply(self.0.who_perceives_whom(&scene.0, &viewers, &targets)?.as_flattened()))
    }

    pub fn shade(&mut self, scene: &RawScene, args: &[f64]) -> f32 {
        self.0.sun_mut().update(&scene.0);
        self.0.sun().shade(take::<Point>(args))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl RawLighting {
    pub fn perceived(&self, scene: &RawScene, args: &[f64]) -> Result {
        Ok(reply(self.0.perceived(&scene.0, &take(args))?))
    }

    pub fn disclose(&self, scene: &RawScene, args: &[f64]) -> Result {
        Ok(reply((self.0.disclose(&scene.0, &take::<Vec<Viewer>>(args))?, None::<Point>)))
    }

    pub fn shadow_shapes(&self, scene: &RawScene) -> Result {
        let shapes = self.0.sun().sun().map(|sun| scene.0.shadows(sun)).transpose()?;
        Ok(reply(shapes.unwrap_or_default()))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn shade_hours(scene: &RawScene, args: &[f64], points: &[f64]) -> Result<Vec<f64>> {
    Ok(scene.0.shade_hours(points.as_chunks::<2>().0, take::<Vec<(Sun, f64)>>(args))?)
}

#[wasm_bindgen]
pub fn sprite_placement(args: &[f64]) -> Result {
    let (sprite, y_down): (Sprite, bool) = take(args);
    sprite.check()?;
    Ok(reply(sprite.placement(y_down)))
}
