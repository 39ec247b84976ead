//! For a shader of one's own: sprites with the light that they take, and their shadows from lamps.

use lightmesh::{Card, CardKind, CardLight, CardPictures, Silhouette, Texture};

use crate::boundary::{Mut, Out, Ref};
use crate::frame::Shot;
use crate::lighting::LmLighting;
use crate::result::LmResult;
use crate::scene::LmScene;
use crate::texture::{LM_NO_TEXTURE, Numbering, Textures};
use crate::values::{LmColor, LmRect};
use crate::viewport::LmViewport;

/// How a card is lit.
#[repr(u32)]
pub enum LmCardKind {
    /// It lies on the ground, and takes the light and the veil of each pixel.
    Flat,
    /// It takes those of its two ends instead.
    Upright,
    /// As an upright one, but it leaves the ground's colours as they are: the face of a wall.
    Face,
}

/// What an upright card takes from a place on its root line.
#[repr(C)]
pub struct LmCardLight {
    /// All the light, ambient light and darkvision included.
    pub light: LmColor,
    /// For a normal n of its map, the light gains `tilt_x n.x + tilt_y n.y + tilt_z (n.z - 1)`. Of a
    /// flat card, the red and green of the first two are the directions of its picture's right and top.
    pub tilt_x: LmColor,
    pub tilt_y: LmColor,
    pub tilt_z: LmColor,
    /// The lamps' haze.
    pub haze: LmColor,
    /// How much of it the viewers see, from 0 to 1.
    pub seen: f32,
    /// How much of it they remember.
    pub known: f32,
}

/// A parallelogram: a sprite, or a slice of a wide sprite or of a wall's face.
#[repr(C)]
pub struct LmCard {
    pub kind: LmCardKind,
    /// The number of its picture.
    pub texture: u32,
    /// The number of its normal map, or `LM_NO_TEXTURE`.
    pub normals: u32,
    /// The number of its emissive picture, or `LM_NO_TEXTURE`.
    pub emissive: u32,
    /// x and y of its picture's top left, top right, bottom right and bottom left, from the origin of
    /// the sprites' layer.
    pub corners: [f32; 8],
    /// The left, top, right and bottom of the part of its pictures that it shows.
    pub uv: [f32; 4],
    /// What a UV is clamped to, so that nothing bleeds in from the rest of an atlas.
    pub uv_bounds: [f32; 4],
    /// What its colours are multiplied by.
    pub tint: LmColor,
    /// What its emissive picture is multiplied by.
    pub emission: f32,
    /// Of a flat one, the sun's shade on it.
    pub shade: f32,
    /// What falls on its two sides. In between they are blended.
    pub left: LmCardLight,
    pub right: LmCardLight,
}

/// The shadow of one sprite from one lamp. The lamp's light is multiplied by one less the darkest of
/// its silhouettes.
#[repr(C)]
pub struct LmSilhouette {
    /// x and y of a convex quadrilateral that holds it, from the origin of the lights' layer.
    pub corners: [f32; 8],
    /// a, b and c of three sums `a x + b y + c`, with x and y measured from the first corner. The first
    /// two, over the third, are the place in its texture. It lies where the third is at least 1.
    pub projection: [f32; 9],
    /// What the texture's alpha is multiplied by, to give the share of the light that it stops.
    pub opacity: f32,
    /// The number of its picture.
    pub texture: u32,
    /// It darkens the lights whose data have this `mask`.
    pub mask: u32,
}

impl From<CardLight> for LmCardLight {
    fn from(CardLight { light, tilt, haze, seen, known }: CardLight) -> Self {
        let [tilt_x, tilt_y, tilt_z] = tilt.map(Into::into);
        Self { light: light.into(), tilt_x, tilt_y, tilt_z, haze: haze.into(), seen, known }
    }
}

impl LmCard {
    fn of(card: &Card, all: &[CardPictures], textures: &mut Textures) -> Self {
        let Card { kind, pictures, corners, uv, uv_bounds, tint, emission, shade, ends } = *card;
        let CardPictures { texture, normals, emissive } = &all[pictures as usize];
        let mut number = |it: Option<&Texture>| it.map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let [left, right] = ends.map(Into::into);
        Self {
            kind: match kind {
                CardKind::Flat => LmCardKind::Flat,
                CardKind::Upright => LmCardKind::Upright,
                CardKind::Face => LmCardKind::Face,
            },
            texture: number(Some(texture)),
            normals: number(normals.as_ref()),
            emissive: number(emissive.as_ref()),
            corners: bytemuck::cast(corners),
            uv,
            uv_bounds,
            tint: tint.into(),
            emission,
            shade,
            left,
            right,
        }
    }
}

impl Shot {
    fn cards(self, cards: Out<LmCard>, capacity: usize, count: Out<usize>) -> LmResult {
        self.copy(|frame, textures| {
            let convert = |card| LmCard::of(card, &frame.cards.pictures, textures);
            cards.fill(capacity, count, frame.cards.cards.iter().map(convert))
        })
    }

    fn silhouettes(self, items: Out<LmSilhouette>, capacity: usize, count: Out<usize>) -> LmResult {
        self.copy(|frame, textures| {
            let mesh = frame.lights;
            let all = (0..).zip(&mesh.silhouettes);
            let convert = |(place, silhouette): (u32, &Silhouette)| {
                let Silhouette { corners, projection, opacity, texture } = *silhouette;
                LmSilhouette {
                    corners: bytemuck::cast(corners),
                    projection: bytemuck::cast(projection),
                    opacity,
                    texture: textures.number(&mesh.silhouette_textures[texture as usize]),
                    mask: mesh.masks.partition_point(|run| run.start <= place) as u32,
                }
            };
            items.fill(capacity, count, all.map(convert).collect::<Vec<_>>().into_iter())
        })
    }
}

/// For a shader of your own: the sprites and the faces of walls in `area`, from back to front.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_cards(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    cards: Out<LmCard>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: None, lighting, scene, area }.cards(cards, capacity, count)
}

/// For a shader of your own: the shadows that sprites cast from the lamps that reach `area`, lamp by lamp.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_silhouettes(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    silhouettes: Out<LmSilhouette>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: None, lighting, scene, area }.silhouettes(silhouettes, capacity, count)
}

/// As `lm_lighting_cards`, from a viewport's own buffers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_cards(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    cards: Out<LmCard>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }.cards(cards, capacity, count)
}

/// As `lm_lighting_silhouettes`, from a viewport's own buffers.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_silhouettes(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    area: LmRect,
    silhouettes: Out<LmSilhouette>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    Shot { viewport: Some(viewport), lighting, scene, area }.silhouettes(
        silhouettes,
        capacity,
        count,
    )
}
