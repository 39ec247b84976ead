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
    pub blob: Option<Texture>,
}

/// The direction that is up the screen.
fn up(y_down: bool) -> Point {
    Point::new(0.0, if y_down { -1.0 } else { 1.0 })
}

/// The corners of the frame from its top down to `bottom`, in the unit square.
fn unit_corners(bottom: f64) -> [Point; 4] {
    Rect::new([0.0, 0.0], [1.0, bottom]).corners()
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
pub(super) struct Figure {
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
    pub fn new(sprite: &Sprite, stand: &Stand, stamp: u64) -> Self {
        let place = sprite.unit_placement(stand.y_down).translated(-stand.origin);
        let (to_uv, uv_bounds) = frame_uvs(sprite);
        let is_blob = matches!(sprite.shadow, SpriteShadow::Blob { .. });
        Self {
            texture: sprite.texture.clone(),
            quad: unit_corners(1.0).map(|corner| SpriteVertex {
                position: place.apply(corner).into(),
                uv: to_uv.apply(corner).into(),
                uv_bounds,
                tint: sprite.tint,
                shade: 0.0,
            }),
            shadow_texture: if is_blob { blob_texture(&stand.blob) } else { &sprite.texture }
                .clone(),
            cards: (0..card_count(sprite)).map(|card| silhouette(sprite, card, stand)).collect(),
            depth: (sprite.layer, -sprite.position.dot(up(stand.y_down))),
            shaded_at: sprite.takes_shade.then(|| sprite.position - stand.origin),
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

fn silhouette(sprite: &Sprite, card: usize, stand: &Stand) -> [SilhouetteVertex; 4] {
    let place = Transform { translation: Point::ZERO, ..sprite.unit_placement(stand.y_down) };
    let ((to_uv, uv_bounds), up) = (frame_uvs(sprite), up(stand.y_down));
    let root = Point::new(sprite.root[0], sprite.root[1]);
    // What shows below the root lies on the ground already. Stretched, it would reach for the sun.
    let is_cut = matches!(sprite.shadow, SpriteShadow::RoundFoot | SpriteShadow::Pinned { .. });
    let bottom = if is_cut { root.y.clamp(0.0, 1.0) } else { 1.0 };
    let mut corners = unit_corners(bottom).map(|corner| {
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
            let down = if corner.y > 0.0 { 1.0 } else { 0.0 };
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
