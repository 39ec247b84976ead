//! Bevy's images and sprites, in the engine's terms.

use std::any::TypeId;
use std::borrow::Cow;

use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::sprite::Anchor;
use lightmesh::Texture;

use crate::world::{flatten, report};

/// Copies of the images in use. `None` stands for one whose pixels cannot be read.
#[derive(Resource, Default)]
pub(crate) struct Pictures {
    copies: HashMap<(AssetId<Image>, Contents), Option<Texture>>,
    /// Whether one that was asked for has arrived, changed or gone in this frame.
    are_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Contents {
    Colors,
    /// Its bytes mean the same whether or not it was loaded as sRGB.
    Normals,
}

pub(crate) fn forget_changed(
    mut pictures: ResMut<Pictures>,
    mut images: MessageReader<AssetEvent<Image>>,
    mut layouts: MessageReader<AssetEvent<TextureAtlasLayout>>,
) {
    pictures.are_new = layouts.read().count() > 0;
    for event in images.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } =
            event
        {
            for contents in [Contents::Colors, Contents::Normals] {
                pictures.are_new |= pictures.copies.remove(&(*id, contents)).is_some();
            }
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Art<'w> {
    pictures: ResMut<'w, Pictures>,
    images: Res<'w, Assets<Image>>,
    layouts: Res<'w, Assets<TextureAtlasLayout>>,
}

/// A `Sprite` or a `SpriteMesh`.
#[derive(QueryData)]
pub(crate) struct AnySprite {
    kinds: AnyOf<(Ref<'static, Sprite>, Ref<'static, SpriteMesh>)>,
    anchor: Ref<'static, Anchor>,
}

impl AnySpriteItem<'_, '_> {
    pub fn get(&self) -> Cow<'_, Sprite> {
        match &self.kinds {
            (_, Some(mesh)) => {
                let SpriteMesh {
                    image,
                    texture_atlas,
                    color,
                    flip_x,
                    flip_y,
                    custom_size,
                    rect,
                    ..
                } = (**mesh).clone();
                Cow::Owned(Sprite {
                    image,
                    texture_atlas,
                    color,
                    flip_x,
                    flip_y,
                    custom_size,
                    rect,
                    ..default()
                })
            }
            (sprite, None) => sprite.as_deref().map_or_else(Cow::default, Cow::Borrowed),
        }
    }

    pub fn is_changed(&self) -> bool {
        let (sprite, mesh) = &self.kinds;
        self.anchor.is_changed()
            || sprite.as_ref().is_some_and(Ref::is_changed)
            || mesh.as_ref().is_some_and(Ref::is_changed)
    }
}

/// The sprites and the meshes that a camera draws.
pub(crate) fn drawn(visible: &VisibleEntities) -> impl Iterator<Item = &Entity> {
    [TypeId::of::<Sprite>(), TypeId::of::<Mesh2d>()]
        .into_iter()
        .flat_map(|class| visible.get(class))
}

/// The part of an image that a sprite shows.
pub(crate) struct Card {
    pub texture: Texture,
    /// Left, top, width and height, in pixels.
    pub frame: [u32; 4],
    /// From the unit square of the frame, with y down, to the sprite's entity.
    pub placement: lightmesh::Transform,
}

impl Art<'_> {
    pub fn is_new(&self) -> bool {
        self.pictures.are_new
    }

    /// The image's pixels, once they are loaded.
    pub fn texture(&mut self, image: &Handle<Image>, contents: Contents) -> Option<Texture> {
        let copy = || report(format_args!("{image:?}"), copy(self.images.get(image)?, contents));
        self.pictures.copies.entry((image.id(), contents)).or_insert_with(copy).clone()
    }

    pub fn card(&mut self, any: &AnySpriteItem) -> Option<Card> {
        let sprite = &any.get();
        let (frame, placement) = (self.frame(sprite)?, self.placement(any)?);
        let (corner, size) = (frame.min.round().as_uvec2(), frame.size().round().as_uvec2());
        let frame = [corner.x, corner.y, size.x, size.y];
        Some(Card { texture: self.texture(&sprite.image, Contents::Colors)?, frame, placement })
    }

    fn frame(&self, sprite: &Sprite) -> Option<Rect> {
        let cell =
            sprite.texture_atlas.as_ref().and_then(|atlas| atlas.texture_rect(&self.layouts));
        Some(match (cell.map(|cell| cell.as_rect()), sprite.rect) {
            (Some(cell), Some(part)) => Rect { min: cell.min + part.min, max: cell.min + part.max },
            (Some(frame), None) | (None, Some(frame)) => frame,
            (None, None) => {
                Rect::from_corners(Vec2::ZERO, self.images.get(&sprite.image)?.size_f32())
            }
        })
    }

    /// [`Card::placement`], which needs no pixels.
    pub fn placement(&self, any: &AnySpriteItem) -> Option<lightmesh::Transform> {
        let (sprite, anchor) = (&any.get(), &any.anchor);
        let size = sprite.custom_size.or_else(|| Some(self.frame(sprite)?.size()))?;
        let flips = Vec2::select(BVec2::new(sprite.flip_x, !sprite.flip_y), -Vec2::ONE, Vec2::ONE);
        let centered = lightmesh::Transform::at([-0.5, -0.5]).scaled(size * flips);
        Some(centered.translated(-anchor.as_vec() * size))
    }
}

impl Card {
    /// From the unit square of the frame to the world.
    pub fn to_world(&self, transform: &GlobalTransform) -> lightmesh::Transform {
        self.placement.then(flatten(transform))
    }
}

fn copy(image: &Image, contents: Contents) -> Result<Texture> {
    let (UVec2 { x: width, y: height }, format) = (image.size(), image.texture_descriptor.format);
    let first_level = ..4 * width as usize * height as usize;
    let copy = match image.data.as_ref().and_then(|bytes| bytes.get(first_level)) {
        Some(bytes)
            if format == TextureFormat::Rgba8UnormSrgb
                || (format, contents) == (TextureFormat::Rgba8Unorm, Contents::Normals) =>
        {
            lightmesh::Image::from_bytes([width, height], bytes)
        }
        _ => {
            let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let pixels =
                places.map(|(x, y)| Ok(image.get_color_at(x, y)?.to_srgba().to_u8_array()));
            lightmesh::Image::new([width, height], pixels.collect::<Result<_>>()?)
        }
    };
    Ok(copy?.into())
}
