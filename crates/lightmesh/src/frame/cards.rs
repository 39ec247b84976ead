//! Sprites and the faces of walls, with the light that those which stand upright take.

use std::ops::Range;

use crate::base::{Color, Point, Texture};

/// All the cards on screen, from back to front.
#[derive(Clone, Debug, Default)]
pub struct CardMesh {
    /// What has been subtracted from every position.
    pub origin: Point,
    /// The cards.
    pub cards: Vec<Card>,
    /// Their pictures. Neighbouring cards that have the same ones share an entry.
    pub pictures: Vec<CardPictures>,
    /// For each upright sprite, its index and its part of `cards`.
    pub uprights: Vec<(u32, Range<u32>)>,
    /// Changes when the cards or their pictures do.
    pub revision: u64,
}

/// The pictures of a [`Card`]. They are all read at the same place.
#[derive(Clone, Debug)]
pub struct CardPictures {
    /// Its colours, and the alpha by which it covers what is behind it.
    pub texture: Texture,
    /// See [`Sprite::normals`](crate::Sprite::normals).
    pub normals: Option<Texture>,
    /// See [`Sprite::emissive`](crate::Sprite::emissive).
    pub emissive: Option<Texture>,
}

/// How a [`Card`] is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    /// It lies on the ground, and takes the light and the veil of each pixel.
    Flat,
    /// It takes those of its [ends](Card::ends) instead.
    Upright,
    /// As `Upright`, but it leaves the ground's colours as they are: the face of a wall.
    Face,
}

/// A parallelogram: a sprite, or a slice of a wide sprite or of a wall's face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    /// How it is lit.
    pub kind: CardKind,
    /// Its place in [`CardMesh::pictures`].
    pub pictures: u32,
    /// The top left, top right, bottom right and bottom left of its picture.
    pub corners: [[f32; 2]; 4],
    /// The left, top, right and bottom of the part of its pictures that it shows.
    pub uv: [f32; 4],
    /// As [`SilhouetteVertex::uv_bounds`](crate::SilhouetteVertex::uv_bounds).
    pub uv_bounds: [f32; 4],
    /// What its colours are multiplied by.
    pub tint: Color,
    /// What its emissive picture is multiplied by.
    pub emission: f32,
    /// Of a flat one, the sun's shade on it.
    pub shade: f32,
    /// What falls on its left and right side. In between they are blended.
    pub ends: [CardLight; 2],
}

/// What an upright [`Card`] takes from a place on its root line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardLight {
    /// All the light, ambient light and darkvision included.
    pub light: Color,
    /// For a normal `n` of its map, the light gains `tilt[0]·n.x + tilt[1]·n.y + tilt[2]·(n.z − 1)`, and
    /// stays above 0. Of a flat card, the red and green of the first two are the directions in which
    /// its picture's right and top lie.
    pub tilt: [Color; 3],
    /// The lamps' haze.
    pub haze: Color,
    /// The `sight.r` of a [`Veil`](crate::Veil).
    pub seen: f32,
    /// Its `known`.
    pub known: f32,
}

impl CardLight {
    pub(crate) fn mean(self, other: Self) -> Self {
        let mean = |a: Color, b: Color| (a + b) * 0.5;
        Self {
            light: mean(self.light, other.light),
            tilt: [0, 1, 2].map(|k| mean(self.tilt[k], other.tilt[k])),
            haze: mean(self.haze, other.haze),
            // Whoever sees a part of its foot sees it whole.
            seen: self.seen.max(other.seen),
            known: self.known.max(other.known),
        }
    }
}
