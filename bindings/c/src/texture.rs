//! Pictures, which a lighting knows by number.

use std::collections::BTreeMap;

use lightmesh::{Image, Texture};

use crate::boundary::{In, Mut, Out, Ref};
use crate::lighting::LmLighting;
use crate::result::{Failure, LmResult, Outcome, guard};

/// No picture, in a field that holds a texture's number.
pub const LM_NO_TEXTURE: u32 = 0xFFFF_FFFF;

#[derive(Default)]
pub struct Textures {
    all: Vec<Texture>,
    /// By [`Texture::id`].
    numbers: BTreeMap<u64, u32>,
}

impl Textures {
    /// For reading records that have no picture.
    pub const NONE: &Self = &Self { all: Vec::new(), numbers: BTreeMap::new() };

    pub fn get(&self, number: u32) -> Outcome<Texture> {
        let missing =
            || Failure::new(LmResult::BadValue, format_args!("there is no texture {number}"));
        self.all.get(number as usize).cloned().ok_or_else(missing)
    }

    #[inline]
    pub fn optional(&self, number: u32) -> Outcome<Option<Texture>> {
        (number != LM_NO_TEXTURE).then(|| self.get(number)).transpose()
    }
}

/// Gives textures their numbers.
pub trait Numbering {
    /// The texture's number, which is new if it had none.
    fn number(&mut self, texture: &Texture) -> u32;
}

/// For writing records whose pictures do not matter. It costs nothing to make.
pub struct NoTextures;

impl Numbering for NoTextures {
    fn number(&mut self, _: &Texture) -> u32 {
        LM_NO_TEXTURE
    }
}

impl Numbering for Textures {
    fn number(&mut self, texture: &Texture) -> u32 {
        *self.numbers.entry(texture.id()).or_insert_with(|| {
            self.all.push(texture.clone());
            self.all.len() as u32 - 1
        })
    }
}

fn add(lighting: Mut<LmLighting>, image: Image, texture: Out<u32>) -> Outcome {
    Failure::check(!texture.is_null(), "the pointer for the texture's number is NULL")?;
    texture.put(lighting.get()?.textures.number(&image.into()))
}

/// Copies a picture for sprites, cookies and backgrounds, and gives its number. `rgba` has four
/// bytes a pixel, row by row from the top.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_add_texture(
    lighting: Mut<LmLighting>,
    rgba: In<u8>,
    byte_count: usize,
    width: u32,
    height: u32,
    texture: Out<u32>,
) -> LmResult {
    guard(|| add(lighting, Image::from_bytes([width, height], rgba.slice(byte_count)?)?, texture))
}

/// Adds a texture from the bytes of a PNG, JPEG, WebP, GIF, BMP or PGM file, and gives its number.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_decode_image(
    lighting: Mut<LmLighting>,
    bytes: In<u8>,
    byte_count: usize,
    texture: Out<u32>,
) -> LmResult {
    guard(|| add(lighting, lightmesh_levels::decode_image(bytes.slice(byte_count)?)?, texture))
}

/// The size and the RGBA bytes of a texture, such as one that came with a level. The size is
/// written even if the bytes do not fit.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_texture(
    lighting: Ref<LmLighting>,
    texture: u32,
    width: Out<u32>,
    height: Out<u32>,
    rgba: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let texture = lighting.get()?.textures.get(texture)?;
        width.put(texture.size()[0])?;
        height.put(texture.size()[1])?;
        rgba.fill(capacity, count, texture.pixels().as_flattened().iter().copied())
    })
}
