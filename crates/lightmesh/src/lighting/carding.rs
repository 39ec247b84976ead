//! Makes the cards of the sprites and the wall faces on screen.

use std::sync::LazyLock;

use super::roots::{Surroundings, Upright};
use crate::base::{Color, Image, Point, Rect, Texture, fresh_revision};
use crate::frame::{Card, CardKind, CardLight, CardMesh, CardPictures};
use crate::scene::{Body, Channels, Role, Scene};
use crate::sight::Eye;
use crate::sprite::Sprite;
use crate::sun::Figure;

/// Light varies along a sprite's foot in steps of this share of its height, and along a wall's
/// face in steps of that share of the face's.
const SPRITE_STEP: f64 = 0.5;
const FACE_STEP: f64 = 0.25;
const MOST_SLICES: f64 = 64.0;
/// A solid under a sprite's root is its own body, unless it is this many times as large.
const LARGEST_BODY: f64 = 1.5;

static WHITE: LazyLock<Texture> =
    LazyLock::new(|| Image::from_fn([1, 1], |_, _| [255; 4]).expect("it is one pixel").into());

/// The edges that face down the screen and have a face, each from left to right with that face's height.
pub(super) fn faces_in(scene: &Scene, area: Rect, up: f64, faces: &mut Vec<([Point; 2], f64)>) {
    let tallest = scene.registry().kinds().tallest_face;
    faces.clear();
    if tallest > 0.0 {
        let below = Point::new(0.0, -up * tallest);
        scene.for_each_edge_in(
            area.union(Rect::new(area.min + below, area.max + below)),
            |[a, b], role, occluder| {
                let has_inside_above = (b.x - a.x) * up > 0.0;
                let shows = occluder.body() == Body::Wall
                    || has_inside_above == (occluder.body() == Body::Solid);
                if shows
                    && role == Role::Outline
                    && a.x != b.x
                    && occluder.rules.face > 0.0
                    && !occluder.rules.open
                {
                    faces.push((if a.x < b.x { [a, b] } else { [b, a] }, occluder.rules.face));
                }
            },
        );
        let depth = |([a, b], _): &([Point; 2], f64)| (-(a.y + b.y) * up, a.x);
        faces.sort_unstable_by(|a, b| {
            depth(a).partial_cmp(&depth(b)).expect("positions are finite")
        });
    }
}

fn ids(CardPictures { texture, normals, emissive }: &CardPictures) -> [Option<u64>; 3] {
    [Some(texture), normals.as_ref(), emissive.as_ref()].map(|it| it.map(Texture::id))
}

impl CardMesh {
    pub(super) fn restart(&mut self, origin: Point) {
        self.cards.clear();
        self.pictures.clear();
        self.uprights.clear();
        (self.origin, self.revision) = (origin, fresh_revision());
    }

    /// Spares a renderer the upload, if a change has reached none of them.
    pub(super) fn keep_revision_of(&mut self, earlier: &Self) {
        let is_same = (self.origin, &self.cards) == (earlier.origin, &earlier.cards);
        if is_same && self.pictures.iter().map(ids).eq(earlier.pictures.iter().map(ids)) {
            self.revision = earlier.revision;
        }
    }

    fn place_of(&mut self, texture: &Texture, [normals, emissive]: [Option<&Texture>; 2]) -> u32 {
        let wanted = [Some(texture), normals, emissive].map(|it| it.map(Texture::id));
        if self.pictures.last().map(ids) != Some(wanted) {
            self.pictures.push(CardPictures {
                texture: texture.clone(),
                normals: normals.cloned(),
                emissive: emissive.cloned(),
            });
        }
        self.pictures.len() as u32 - 1
    }

    /// Adds the part of a wall's face that is in `area`.
    pub(super) fn add_face(
        &mut self,
        around: &Surroundings,
        ([a, b], height): ([Point; 2], f64),
        area: Rect,
    ) {
        let up = Point::new(0.0, if around.lighting.y_down { -1.0 } else { 1.0 });
        let count = ((b - a).length() / (FACE_STEP * height).max(area.extent() / 4096.0)).ceil();
        let before = up * -(height / 256.0 + 16.0 * around.scene.contact_tolerance());
        // The very ends may lie in the walls that it meets.
        let ground = |step: f64| a + (b - a) * (step.clamp(0.05, count - 0.05) / count) + before;
        let face =
            Upright { sprite: None, body: Default::default(), bounds: Rect::NOWHERE, relief: None };
        let [first, last] =
            [area.min.x, area.max.x].map(|x| ((x - a.x) / (b.x - a.x) * count).clamp(0.0, count));
        let mut shared = None;
        for step in (first as u64..last.ceil() as u64).map(|step| step as f64) {
            let [left, right] = [step, step + 1.0].map(|step| a + (b - a) * (step / count));
            let corners = [left + up * height, right + up * height, right, left];
            // An edge that another solid lies against has no face.
            let is_shown = Rect::around(corners).is_some_and(|it| it.overlaps(area))
                && around.scene.is_solid(Eye::at(ground(step + 0.5)).channels(Channels::LIGHT))
                    == Ok(false);
            let start = shared.take();
            if is_shown {
                let ends = [
                    start.unwrap_or_else(|| around.light_on(&face, ground(step))),
                    around.light_on(&face, ground(step + 1.0)),
                ];
                let (pictures, corners) =
                    (self.place_of(&WHITE, [None; 2]), corners.map(|it| (it - self.origin).into()));
                let (uv, tint) = ([0.0, 0.0, 1.0, 1.0], Color::WHITE);
                self.cards.push(Card {
                    kind: CardKind::Face,
                    pictures,
                    corners,
                    uv,
                    uv_bounds: uv,
                    tint,
                    emission: 0.0,
                    shade: 0.0,
                    ends,
                });
                shared = Some(ends[1]);
            }
        }
    }

    /// The mesh must have the figure's origin.
    pub(super) fn add_sprite(
        &mut self,
        around: &Surroundings,
        (index, sprite, figure): (u32, &Sprite, &Figure),
    ) {
        let (quad, place) = (&figure.quad, sprite.unit_placement(around.lighting.y_down));
        let axes = [place.x_axis, -place.y_axis].map(|it| it / it.length().max(f64::MIN_POSITIVE));
        let mut card = Card {
            kind: CardKind::Flat,
            pictures: self
                .place_of(&sprite.texture, [sprite.normals.as_ref(), sprite.emissive.as_ref()]),
            corners: quad.map(|it| it.position),
            uv: [quad[0].uv[0], quad[0].uv[1], quad[2].uv[0], quad[2].uv[1]],
            uv_bounds: quad[0].uv_bounds,
            tint: sprite.tint,
            emission: sprite.emission,
            shade: 0.0,
            ends: Default::default(),
        };
        if !sprite.is_upright() {
            let [right, top] = axes.map(|Point { x, y }| Color::linear(x as f32, y as f32, 0.0));
            card.ends = [CardLight { tilt: [right, top, Color::BLACK], ..CardLight::default() }; 2];
            return self
                .cards
                .push(Card { shade: around.lighting.sun.sprite_shade(index), ..card });
        }
        // A traced outline has the root on its very edge.
        let inside = sprite.position + axes[1] * (sprite.size[1] / 64.0);
        let (body, bounds) =
            around.scene.small_solids_at(inside, LARGEST_BODY * sprite.size[0].max(sprite.size[1]));
        let relief = sprite.normals.as_ref().map(|_| (sprite.size[1] * sprite.root[1] / 2.0, axes));
        let upright = Upright { sprite: Some(index), body, bounds, relief };
        let [from, to] = figure.foot;
        let slices = ((to - from) * sprite.size[0] / (SPRITE_STEP * sprite.size[1]))
            .min(MOST_SLICES)
            .floor();
        let light = |share: f64| {
            around.light_on(&upright, place.apply([from + (to - from) * share, sprite.root[1]]))
        };
        card.kind = CardKind::Upright;
        let first = self.cards.len() as u32;
        self.uprights.push((index, first..first + (slices as u32).max(1)));
        if slices < 2.0 {
            return self.cards.push(Card { ends: [light(0.25).mean(light(0.75)); 2], ..card });
        }
        let mut last = light(0.1 / slices);
        for slice in 0..slices as u32 {
            let shares = [slice, slice + 1].map(|it| f64::from(it) / slices);
            let corner = |x: usize, y: f64| (place.apply([shares[x], y]) - self.origin).into();
            let [left, right] =
                shares.map(|share| card.uv[0] + (card.uv[2] - card.uv[0]) * share as f32);
            let ends = [last, light(shares[1].min(1.0 - 0.1 / slices))];
            let corners = [corner(0, 0.0), corner(1, 0.0), corner(1, 1.0), corner(0, 1.0)];
            self.cards.push(Card {
                corners,
                uv: [left, card.uv[1], right, card.uv[3]],
                ends,
                ..card
            });
            last = ends[1];
        }
    }
}
