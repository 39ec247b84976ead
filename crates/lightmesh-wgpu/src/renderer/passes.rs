//! Draws each layer of a frame. The number of passes does not depend on how much it holds.

use wgpu::{LoadOp, TextureFormat};

use super::{Prepared, Quality, Renderer};
use crate::layers::{COLORS, Output, Recorder};
use crate::pipelines::{Features, Inputs, Program};

const ALL_LIGHT: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::WHITE);
const FLAT_GROUND: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLUE);

impl Renderer {
    pub(super) fn draw_layers(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        prepared: Prepared,
        features: Features,
    ) {
        let Prepared { blocks: size, quality, .. } = prepared;
        self.draw_surface(encoder, size, features);
        self.draw_sunlight(encoder, (size, quality), features);
        self.draw_lamps(encoder, (size, quality), features);
    }

    /// All that light falls on, and what the cards bring with them.
    fn draw_surface(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        features: Features,
    ) {
        let Self { gpu, pipelines, layers, cards, surface_uniform: uniform, .. } = self;
        let mut draw_calls = 0;
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut draw_calls };
        let (inputs, plain) =
            (Inputs { atlas: self.atlas.view.as_ref(), ..Inputs::default() }, Features::default());
        for (layer, is_needed, program, mesh) in [
            (&mut layers.sprites, features.sprites, Program::CardColor, &cards.mesh),
            (&mut layers.upright_light, features.uprights, Program::CardLight, &cards.mesh),
            (&mut layers.upright_veil, features.uprights, Program::CardVeil, &cards.mesh),
            (&mut layers.emission, features.emission, Program::CardEmission, &cards.mesh),
            (&mut layers.glow, features.glows, Program::Glows, &self.glow_mesh),
        ] {
            if let Some(view) = layer.fit(gpu, is_needed, size, COLORS) {
                recorder
                    .pass(Output::cleared(view), uniform, inputs)
                    .draw_mesh(program, plain, mesh);
            }
        }
        if let Some(view) = layers.normals.fit(gpu, features.normals, size, COLORS) {
            let normals = self.ground.normal_map.as_ref();
            let mut pass = recorder.pass(
                Output::layer(view, FLAT_GROUND),
                uniform,
                Inputs { normals, ..inputs },
            );
            if normals.is_some() {
                pass.draw_everywhere(Program::Normals, plain);
            }
            if cards.has_flats {
                pass.draw_mesh(Program::CardNormals, plain, &cards.mesh);
            }
        }
        gpu.work.draw_calls += draw_calls;
    }

    fn draw_sunlight(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (size, quality): ([u32; 2], Quality),
        features: Features,
    ) {
        let Self { gpu, pipelines, layers, .. } = self;
        let format = if features.tints { COLORS.0 } else { TextureFormat::R16Float };
        let [single, several] = [1, 4].map(|samples| (format, samples));
        let samples = layers.sun_samples.fit(gpu, features.sun && quality.antialias, size, several);
        let Some(view) = layers.sunlight.fit(gpu, features.sun, size, single) else { return };
        let output = match samples {
            Some(samples) => {
                Output { view: samples, surface: several, resolved: Some(view), load: ALL_LIGHT }
            }
            None => Output::layer(view, ALL_LIGHT),
        };
        let inputs = Inputs { atlas: self.atlas.view.as_ref(), ..Inputs::default() };
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut gpu.work.draw_calls };
        let mut pass = recorder.pass(output, &self.surface_uniform, inputs);
        self.sun.draw(&mut pass);
        if self.cards.has_flats {
            pass.draw_mesh(Program::CardShade, Features::default(), &self.cards.mesh);
        }
    }

    /// The lamps with their masks and haze, the bounced light, and the viewers.
    fn draw_lamps(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (size, quality): ([u32; 2], Quality),
        features: Features,
    ) {
        let Self { gpu, pipelines, layers, lights, sight, .. } = self;
        let masks = layers.masks.fit(
            gpu,
            !lights.masks.mesh.is_empty(),
            [lights.masks.side; 2],
            (TextureFormat::R16Float, 1),
        );
        let light = layers.light.fit(gpu, features.lights, size, (quality.light_format, 1));
        let seen = layers.sight.fit(gpu, features.veil, size, COLORS);
        let ringed = layers.ringed.fit(gpu, lights.has_rings, size, COLORS);
        let counts = layers.counts.fit(gpu, lights.has_rings, size, COLORS);
        let mut recorder = Recorder { encoder, pipelines, draw_calls: &mut gpu.work.draw_calls };
        let (inputs, plain) =
            (Inputs { atlas: self.atlas.view.as_ref(), ..Inputs::default() }, Features::default());
        if let Some(view) = masks {
            let mut pass = recorder.pass(Output::layer(view, ALL_LIGHT), &lights.uniform, inputs);
            pass.draw_mesh(Program::Masks, plain, &lights.masks.mesh);
        }
        let (normals, upright_veil) = (layers.normals.view(), layers.upright_veil.view());
        let inputs = Inputs { normals, upright_veil, masks_or_bloom: masks, ..inputs };
        let haze = layers
            .emission
            .view()
            .filter(|_| lights.has_haze)
            .map(|view| Output::layer(view, LoadOp::Load));
        for (output, lights, features) in [
            (light.map(Output::cleared), &*lights, Features { normals: features.normals, ..plain }),
            (
                ringed.map(Output::cleared),
                lights,
                Features { normals: features.normals, ringed: true, ..plain },
            ),
            (counts.map(Output::cleared), lights, Features { counts: true, ..plain }),
            (haze, lights, Features { haze: true, uprights: features.uprights, ..plain }),
            (seen.map(Output::cleared), sight, plain),
        ] {
            let Some(output) = output else { continue };
            let inputs = Inputs {
                lights: lights.table.0.as_ref(),
                places: lights.place_table.0.as_ref(),
                ..inputs
            };
            lights.draw(&mut recorder.pass(output, &lights.uniform, inputs), features);
        }
        if let Some(view) = light.filter(|_| lights.has_rings) {
            let inputs = Inputs { light: ringed, sight: counts, ..Inputs::default() };
            recorder
                .pass(Output::layer(view, LoadOp::Load), &lights.uniform, inputs)
                .draw_everywhere(Program::Rings, plain);
        }
        if let Some(view) = light.filter(|_| self.bounce.filled().is_some()) {
            let mut pass =
                recorder.pass(Output::layer(view, LoadOp::Load), &self.bounce_uniform, inputs);
            pass.draw_strips(Program::Bounce, plain, &self.bounce, 0..4);
        }
    }
}
