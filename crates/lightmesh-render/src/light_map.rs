//! A frame's light and veil alone, for an engine that draws its own picture.

use lightmesh::{Background, Camera, CardKind, CardMesh, Color, Frame, Look, Scene};

use crate::develop::Developer;
use crate::seams::Seams;
use crate::{RenderError, Renderer};

/// The light on an upright sprite, as one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteLight {
    /// Its place among the lighting's sprites.
    pub index: u32,
    /// What to multiply its sRGB colours by, as a light map's texels do the ground's.
    pub tint: [u8; 3],
    /// How much of it the viewers see, from 0 to 1. It is 1 where there is no veil.
    pub seen: f32,
}

/// What a renderer keeps from one light map to the next.
#[derive(Debug, Default)]
pub(crate) struct Mapper {
    faces: CardMesh,
    seams: Seams,
    sprites: Vec<SpriteLight>,
}

impl Renderer {
    /// Draws a light map: opaque sRGB bytes, row by row from the top, to stretch over what `camera`
    /// shows and multiply your own picture by. `scene` is the one that the frame was made from.
    ///
    /// It has any size; half the picture's is a good start. Texels beside a wall take its darker side,
    /// so plain bilinear smoothing carries neither light nor sight across it. It leaves out the
    /// sprites, for which see [`Self::sprite_lights`], and the look's bloom and pixel size.
    ///
    /// # Errors
    /// As [`Self::render_into`].
    pub fn light_map_into(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        camera: impl Into<Camera>,
        size: [u32; 2],
        bytes: &mut [u8],
    ) -> Result<(), RenderError> {
        let (camera, look) = (camera.into(), self.look);
        look.check()?;
        let mut mapper = std::mem::take(&mut self.mapper);
        mapper.keep_faces(frame.cards);
        let relief = frame.background.filter(|it| it.normals.is_some());
        let relief = relief.map(|it| Background { picture: None, ..it.clone() });
        let bare = Frame { background: relief.as_ref(), cards: &mapper.faces, ..*frame };
        self.look = Look { bloom: 0.0, pixel_size: 1, ..look };
        let drawn = self.render_into(&bare, camera, size, bytes);
        self.look = look;
        if drawn.is_ok() {
            let developer = Developer::new(&Look { dither: false, ..look });
            let [r, g, b] =
                developer.color(frame.veil.map_or(frame.ambient, |it| it.colors.unseen));
            mapper.seams.place(scene, camera.bounds(), &camera.to_pixels(size, frame.y_down), size);
            mapper.seams.darken(bytes.as_chunks_mut().0, [r, g, b, 255]);
            mapper.light_sprites(frame, &developer);
        }
        self.mapper = mapper;
        drawn
    }

    /// The light on each upright sprite that the last light map's camera shows, from back to front.
    /// Draw those over the map, not under it.
    pub fn sprite_lights(&self) -> &[SpriteLight] {
        &self.mapper.sprites
    }
}

impl Mapper {
    /// The faces of walls are in the caller's picture of the ground, so their light is in the map.
    fn keep_faces(&mut self, all: &CardMesh) {
        let CardMesh { origin, cards, pictures, .. } = &mut self.faces;
        *origin = all.origin;
        cards.clear();
        cards.extend(all.cards.iter().filter(|card| card.kind == CardKind::Face));
        let used = cards.iter().map(|card| card.pictures as usize + 1).max().unwrap_or(0);
        all.pictures[..used].clone_into(pictures);
    }

    fn light_sprites(&mut self, frame: &Frame, developer: &Developer) {
        let mix = |from: Color, to: Color, share: f32| from * (1.0 - share) + to * share;
        self.sprites.clear();
        for (index, slices) in &frame.cards.uprights {
            let (mut light, mut seen, mut known) = (Color::BLACK, 0.0_f32, 0.0_f32);
            let slices = &frame.cards.cards[slices.start as usize..slices.end as usize];
            for end in slices.iter().flat_map(|card| &card.ends) {
                light = light + (end.light + end.haze) * (0.5 / slices.len() as f32);
                (seen, known) = (seen.max(end.seen), known.max(end.known));
            }
            if let Some(veil) = frame.veil {
                light = mix(mix(veil.colors.unseen, veil.colors.remembered, known), light, seen);
            }
            self.sprites.push(SpriteLight { index: *index, tint: developer.color(light), seen });
        }
    }
}
