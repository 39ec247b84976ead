//! Pictures in memory.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

use super::color::Color;
use super::error::BadValue;
use super::revision::fresh_revision;

/// The longest side that an [`Image`] may have.
pub const MAX_IMAGE_SIDE: u32 = 32_768;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| Color::srgb(byte as u8, 0, 0).r));

/// RGBA pixels of 8 bits, row by row from the top. Colour is sRGB, and is not multiplied by alpha.
///
/// Texture coordinates run from (0, 0) at the top left corner to (1, 1) at the bottom right.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// An image of this width and height.
    ///
    /// # Errors
    /// A side is 0 or above [`MAX_IMAGE_SIDE`], or the number of pixels is not their product.
    pub fn new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Result<Self, BadValue> {
        check_size(size)?;
        let is_whole = pixels.len() == size[0] as usize * size[1] as usize;
        BadValue::check(is_whole, "the number of pixels", pixels.len(), "width × height")?;
        Ok(Self { size, pixels })
    }

    /// An image from four bytes a pixel.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn from_bytes(size: [u32; 2], bytes: &[u8]) -> Result<Self, BadValue> {
        let (pixels, rest) = bytes.as_chunks();
        BadValue::check(rest.is_empty(), "the number of bytes", bytes.len(), "4 for each pixel")?;
        Self::new(size, pixels.to_vec())
    }

    /// An image painted by a function of column and row.
    ///
    /// # Errors
    /// A side is 0 or above [`MAX_IMAGE_SIDE`].
    pub fn from_fn(
        size: [u32; 2],
        mut paint: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, BadValue> {
        check_size(size)?;
        Self::new(size, (0..size[0] * size[1]).map(|i| paint(i % size[0], i / size[0])).collect())
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels.
    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Linear colour multiplied by alpha, and alpha, blended from the four pixels round `uv`. The
    /// edge pixels continue outward.
    #[inline]
    pub fn sample(&self, uv: [f32; 2]) -> [f32; 4] {
        let linear = &*LINEAR;
        self.blend(uv, |[r, g, b, a]| {
            let alpha = f32::from(a) * (1.0 / 255.0);
            let [r, g, b] = [r, g, b].map(|byte| linear[usize::from(byte)] * alpha);
            [r, g, b, alpha]
        })
    }

    /// The alpha of [`Self::sample`].
    #[inline]
    pub fn alpha(&self, uv: [f32; 2]) -> f32 {
        self.blend(uv, |pixel| [f32::from(pixel[3])])[0] * (1.0 / 255.0)
    }

    fn halved(&self) -> Self {
        let size = self.size.map(|side| side / 2);
        let pixel = |index: u32| {
            let [u, v] = [(index % size[0], size[0]), (index / size[0], size[1])]
                .map(|(at, side)| (at as f32 + 0.5) / side as f32);
            let [r, g, b, a] = self.blend([u, v], |[r, g, b, a]| {
                [r, g, b, 1].map(|byte| f32::from(byte) * f32::from(a))
            });
            [r / a, g / a, b / a, a].map(|value| (value + 0.5) as u8)
        };
        Self { size, pixels: (0..size[0] * size[1]).map(pixel).collect() }
    }

    #[inline]
    fn blend<const N: usize>(&self, uv: [f32; 2], read: impl Fn([u8; 4]) -> [f32; N]) -> [f32; N] {
        let [(left, right, across), (top, bottom, down)] = [0, 1].map(|k| {
            let last = self.size[k] as usize - 1;
            let at = (uv[k] * self.size[k] as f32 - 0.5).max(0.0).min(last as f32);
            let before = at as u32;
            (before as usize, last.min(before as usize + 1), at - before as f32)
        });
        let mix = |a: [f32; N], b: [f32; N], t| std::array::from_fn(|k| a[k] + (b[k] - a[k]) * t);
        let along = |row: usize| {
            let row = &self.pixels[row * self.size[0] as usize..];
            mix(read(row[left]), read(row[right]), across)
        };
        mix(along(top), along(bottom), down)
    }
}

fn check_size(size: [u32; 2]) -> Result<(), BadValue> {
    let is_good = size.iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    BadValue::check(is_good, "the image's size", size, "from 1 to 32768 on each side")
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} × {})", self.size[0], self.size[1])
    }
}

/// A shared [`Image`] that never changes. Cloning it copies no pixels.
#[derive(Clone, Debug)]
pub struct Texture(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: u64,
    source: Option<String>,
    image: Image,
    half: OnceLock<Texture>,
}

impl Texture {
    /// Shares an image.
    pub fn new(image: Image) -> Self {
        Self::share(image, None)
    }

    /// Shares an image, and notes the file that it came from so that a level can be saved.
    pub fn from_source(image: Image, source: impl Into<String>) -> Self {
        Self::share(image, Some(source.into()))
    }

    fn share(image: Image, source: Option<String>) -> Self {
        Self(Arc::new(Shared { id: fresh_revision(), source, image, half: OnceLock::new() }))
    }

    /// A number that only this texture and its clones have: a key for caches. It is never 0.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The copy to draw from when the whole texture spans this many pixels: halved for as long as
    /// it is at least twice that size, so that fine detail does not turn to noise. Copies are kept.
    pub fn reduced(&self, pixels: [f64; 2]) -> &Self {
        if (0..2).any(|k| f64::from(self.size[k]) < 2.0 * pixels[k].max(1.0)) {
            return self;
        }
        self.0.half.get_or_init(|| Self::new(self.halved())).reduced(pixels)
    }

    /// The file that it came from.
    pub fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::new(image)
    }
}

impl Deref for Texture {
    type Target = Image;
    #[inline]
    fn deref(&self) -> &Image {
        &self.0.image
    }
}

/// Textures are equal when their pixels are. Clones compare at once.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() || **self == **other
    }
}
