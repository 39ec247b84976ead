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

use super::shading::blob_texture;
use super::{SilhouetteVertex, Sprite, SpriteShadow, SpriteVertex, Sun, SunMesh};
use crate::{Point, Rect, Texture, Transform};

/// How sprites stand in the meshes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stand {
    pub origin: Point,
    pub y_down: bool,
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

/// Refills `mesh` with the sprites from back to front, and `order` with their numbers.
pub(super) fn mesh_sprites(
    sprites: &[Sprite],
    stand: Stand,
    mesh: &mut SunMesh<SpriteVertex>,
    order: &mut Vec<u32>,
) {
    mesh.clear();
    let depth = |index: u32| {
        let sprite = &sprites[index as usize];
        (sprite.layer, -sprite.position.dot(up(stand.y_down)), index)
    };
    if order.len() != sprites.len() {
        order.clear();
        order.extend(0..sprites.len() as u32);
    }
    order.sort_unstable_by(|&a, &b| depth(a).partial_cmp(&depth(b)).expect("positions are finite"));
    for sprite in order.iter().map(|&index| &sprites[index as usize]) {
        let place = sprite.unit_placement(stand.y_down).translated(-stand.origin);
        let (to_uv, uv_bounds) = frame_uvs(sprite);
        let corners = unit_corners(1.0).map(|corner| SpriteVertex {
            position: place.apply(corner).into(),
            uv: to_uv.apply(corner).into(),
            uv_bounds,
            tint: sprite.tint,
            shade: 0.0,
        });
        mesh.push_quad(&sprite.texture, corners);
    }
}

/// Refills `mesh` with the sprites' shadows, and `owners` with the sprite of each quad.
pub(super) fn mesh_silhouettes(
    sprites: &[Sprite],
    sun: &Sun,
    stand: Stand,
    mesh: &mut SunMesh<SilhouetteVertex>,
    owners: &mut Vec<u32>,
) {
    mesh.clear();
    owners.clear();
    for (index, sprite) in (0..).zip(sprites) {
        owners.extend(std::iter::repeat_n(index, card_count(sprite)));
    }
    let texture = |index: u32| -> &Texture {
        let sprite = &sprites[index as usize];
        let is_blob = matches!(sprite.shadow, SpriteShadow::Blob { .. });
        if is_blob { blob_texture(sun) } else { &sprite.texture }
    };
    owners.sort_unstable_by_key(|&index| (texture(index).id(), index));
    for cards in owners.chunk_by(|a, b| a == b) {
        for card in 0..cards.len() {
            let corners = silhouette(&sprites[cards[0] as usize], card, sun.max_length, stand);
            mesh.push_quad(texture(cards[0]), corners);
        }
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
    max_length: f64,
    stand: Stand,
) -> [SilhouetteVertex; 4] {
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
    let max_stretch = (max_length / f64::from(tallest)).min(super::MAX_SHADOW_STRETCH) as f32;
    corners.iter_mut().for_each(|vertex| vertex.max_stretch = max_stretch);
    corners
}
