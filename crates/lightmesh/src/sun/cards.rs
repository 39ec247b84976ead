//! The quads of sprites, and of their shadows.
//!
//! A pinned shadow is that of two cards that stand crossed on the root, seen here from above:
//!
//! ```text
//!          |          Both keep their bases, so the shadow cannot come loose. Each turns over
//!     -----+-----     only when the light runs along it and it has no area, while the other
//!          |          then casts its widest: nothing jumps and nothing vanishes.
//! ```
//!
//! The second card shows as a double image, so it narrows away wherever the first is wide enough.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::blurs::{Blurred, Blurs};
use super::meshes::{SilhouetteVertex, SpriteVertex};
use super::shading::blob_texture;
use crate::base::{IntoPoint, Point, Rect, Texture};
use crate::geometry::Transform;
use crate::sprite::{Sprite, SpriteShadow};

/// What a [`Figure`] depends on, besides its sprite.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stand {
    pub origin: Point,
    pub y_down: bool,
    pub max_length: f64,
    pub softness: f64,
    pub blob: Option<Texture>,
}

/// The direction that is up the screen.
fn up(y_down: bool) -> Point {
    Point::new(0.0, if y_down { -1.0 } else { 1.0 })
}

/// From where to where a sprite touches the ground, as shares of its width.
fn foot_of(sprite: &Sprite) -> [f64; 2] {
    const COLUMNS: u32 = 32;
    let ([left, top, width, height], root) = (sprite.frame, sprite.root[1].clamp(0.0, 1.0));
    let rows =
        [0.99, 0.94].map(|share| top + ((root * share * f64::from(height)) as u32).min(height - 1));
    let is_opaque = |column: &u32| {
        let x = left + (2 * column + 1) * width / (2 * COLUMNS);
        rows.iter()
            .any(|y| sprite.texture.pixels()[(y * sprite.texture.size()[0] + x) as usize][3] >= 128)
    };
    let ends = (0..COLUMNS).find(is_opaque).zip((0..COLUMNS).rfind(is_opaque));
    ends.map_or([sprite.root[0]; 2], |(first, last)| {
        [first, last + 1].map(|it| f64::from(it) / f64::from(COLUMNS))
    })
}

/// The map from the unit square to the sprite's frame, and the centres of its outermost pixels.
fn frame_uvs(sprite: &Sprite) -> (Transform, [f32; 4]) {
    let [left, top, width, height] = sprite.frame.map(f64::from);
    let per_pixel = Transform::IDENTITY.scaled(sprite.texture.size().map(|n| 1.0 / f64::from(n)));
    let inner = Rect::new([left, top], [left + width, top + height]).padded(-0.5);
    let [min, max] = [inner.min, inner.max].map(|point| per_pixel.apply(point));
    let to_pixels = Transform::IDENTITY.scaled([width, height]).translated([left, top]);
    (to_pixels.then(per_pixel), [min.x, min.y, max.x, max.y].map(|value| value as f32))
}

/// A sprite, ready to be drawn and asked about.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// From where to where it touches the ground, as shares of its width.
    pub foot: [f64; 2],
    pub texture: Texture,
    pub quad: [SpriteVertex; 4],
    pub shadow_texture: Texture,
    cards: SmallVec<[[SilhouetteVertex; 4]; 2]>,
    /// Lesser ones are drawn first.
    pub depth: (i32, f64),
    /// Its root, if it takes the shade that falls there.
    pub shaded_at: Option<Point>,
    /// When it was made.
    pub stamp: u64,
}

impl Figure {
    pub(super) fn new(sprite: &Sprite, stand: &Stand, stamp: u64, blurs: &mut Blurs) -> Self {
        let place = sprite.unit_placement(stand.y_down).translated(-stand.origin);
        let (to_uv, uv_bounds) = frame_uvs(sprite);
        let is_blob = matches!(sprite.shadow, SpriteShadow::Blob { .. });
        let is_soft = stand.softness > 0.0 && !is_blob && sprite.shadow != SpriteShadow::None;
        let at_root = if sprite.is_upright() { 0.2 } else { 0.6 };
        let blurred =
            is_soft.then(|| blurs.of(sprite, [at_root, 0.6].map(|it| it * stand.softness)));
        let own = blurred.map_or(&sprite.texture, |it| &it.texture);
        Self {
            foot: foot_of(sprite),
            texture: sprite.texture.clone(),
            quad: Rect::new([0, 0], [1, 1]).corners().map(|corner| SpriteVertex {
                position: place.apply(corner).into(),
                uv: to_uv.apply(corner).into(),
                uv_bounds,
                tint: sprite.tint,
                shade: 0.0,
            }),
            shadow_texture: if is_blob { blob_texture(&stand.blob) } else { own }.clone(),
            cards: (0..card_count(sprite))
                .map(|card| silhouette(sprite, card, stand, blurred))
                .collect(),
            depth: (sprite.layer, -sprite.position.dot(up(stand.y_down))),
            shaded_at: (sprite.takes_shade || sprite.is_upright())
                .then(|| sprite.position - stand.origin),
            stamp,
        }
    }

    pub fn cards(&self) -> &[[SilhouetteVertex; 4]] {
        &self.cards
    }

    /// The box round it and its shadow, before the sun stretches that.
    pub fn bounds(&self) -> Option<Rect> {
        let swing = |vertex: &SilhouetteVertex| {
            let reach = vertex.pinned.into_point().length() + f64::from(vertex.across.abs());
            Rect::new(vertex.root, vertex.root).padded(reach)
        };
        let picture = Rect::around(self.quad.map(|vertex| vertex.position));
        self.cards.iter().flatten().map(swing).chain(picture).reduce(Rect::union)
    }

    /// The least and greatest height that casts, with 0 between them.
    pub fn heights(&self) -> [f64; 2] {
        let heights = self.cards.iter().flatten().map(|vertex| f64::from(vertex.height));
        heights.fold([0.0; 2], |[low, high], height| [height.min(low), height.max(high)])
    }

    /// The order in which two sprites, each with its index, are drawn.
    pub fn compare(a: ((i32, f64), u32), b: ((i32, f64), u32)) -> Ordering {
        a.partial_cmp(&b).expect("positions are finite")
    }
}

fn card_count(sprite: &Sprite) -> usize {
    match sprite.shadow {
        SpriteShadow::None => 0,
        SpriteShadow::Pinned { thickness } if thickness > 0.0 => 2,
        _ => 1,
    }
}

fn silhouette(
    sprite: &Sprite,
    card: usize,
    stand: &Stand,
    blurred: Option<&Blurred>,
) -> [SilhouetteVertex; 4] {
    let place = Transform { translation: Point::ZERO, ..sprite.unit_placement(stand.y_down) };
    let (mut area, up) =
        (blurred.map_or(Rect::new([0, 0], [1, 1]), |it| it.area), up(stand.y_down));
    let whole = || Transform::at(-area.min).scaled([1.0 / area.size().x, 1.0 / area.size().y]);
    let (to_uv, uv_bounds) =
        blurred.map_or_else(|| frame_uvs(sprite), |_| (whole(), [0.0, 0.0, 1.0, 1.0]));
    let root = Point::new(sprite.root[0], sprite.root[1]);
    // What shows below the root lies on the ground already. Stretched, it would reach for the sun.
    let is_cut = matches!(sprite.shadow, SpriteShadow::RoundFoot | SpriteShadow::Pinned { .. });
    if is_cut {
        area.max.y = root.y.clamp(area.min.y, area.max.y);
    }
    let mut corners = area.corners().map(|corner| {
        let offset = place.apply(corner - root);
        let mut vertex = SilhouetteVertex {
            root: (sprite.position - stand.origin).into(),
            opacity: sprite.shadow_opacity,
            uv: to_uv.apply(corner).into(),
            uv_bounds,
            ..SilhouetteVertex::default()
        };
        match sprite.shadow {
            SpriteShadow::None | SpriteShadow::Turned | SpriteShadow::RoundFoot => {
                (vertex.across, vertex.height) = (offset.cross(up) as f32, offset.dot(up) as f32);
            }
            SpriteShadow::Pinned { thickness } => {
                let base = place.x_axis * (corner.x - root.x);
                let (rise, lean) = ((offset - base).dot(up), (offset - base).x);
                let base = if card == 0 { base } else { base.left() * thickness };
                vertex.pinned = (base + Point::new(lean, 0.0)).into();
                vertex.height = rise.abs() as f32;
                if card == 1 {
                    // It starts to narrow where the first card casts a width of `thickness`.
                    let facing = Point::from_angle(sprite.angle).left();
                    vertex.narrowing = (facing * (3.0 / thickness.max(1e-6))).into();
                }
            }
            SpriteShadow::Drop { height } => {
                (vertex.pinned, vertex.height) = (offset.into(), height as f32);
            }
            SpriteShadow::Blob { radii } => {
                let from_middle = Point::new(2.0 * corner.x - 1.0, (1.0 - 2.0 * corner.y) * up.y);
                let place = Transform::IDENTITY.scaled(radii).rotated(sprite.angle);
                vertex.pinned = place.apply(from_middle).into();
                (vertex.uv, vertex.uv_bounds) = (corner.into(), [0.0, 0.0, 1.0, 1.0]);
            }
        }
        if sprite.shadow == SpriteShadow::RoundFoot {
            let width = 2.0 * root.x.max(1.0 - root.x);
            let down = (corner.y / root.y.clamp(1e-9, 1.0)) as f32;
            (vertex.mask_uv, vertex.masked) =
                ([(0.5 + (corner.x - root.x) / width) as f32, down], 1.0);
        }
        vertex
    });
    let tallest = corners.iter().fold(f32::MIN_POSITIVE, |most, v| most.max(v.height.abs()));
    let max_stretch = (stand.max_length / f64::from(tallest)).min(super::MAX_SHADOW_STRETCH) as f32;
    corners.iter_mut().for_each(|vertex| vertex.max_stretch = max_stretch);
    corners
}
