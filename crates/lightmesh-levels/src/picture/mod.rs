//! Picture files, and pictures inside text.

mod links;
mod metadata;

use std::io::{self, Cursor};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader};
use lightmesh::{Image, Texture};

pub use links::linked_pictures;
pub(crate) use links::{link, linked_texture};

/// The most pixels that a picture may have.
pub(crate) const MAX_PIXELS: u64 = 1 << 27;

/// Decodes a PNG, JPEG, WebP, GIF, BMP or PGM picture.
///
/// # Errors
/// The bytes are no such picture, or it has more than 2^27 pixels.
pub fn decode_image(bytes: &[u8]) -> io::Result<Image> {
    let pixels = decode(bytes)?.into_rgba8();
    Image::from_bytes([pixels.width(), pixels.height()], &pixels).map_err(io::Error::other)
}

pub(crate) fn decode(bytes: &[u8]) -> io::Result<DynamicImage> {
    let fault = |error| io::Error::other(format!("the picture cannot be decoded: {error}"));
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().map_err(fault)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        let cause = format!(
            "a picture of {width} × {height} is outside the limit of 1 to {MAX_PIXELS} pixels"
        );
        return Err(io::Error::other(cause));
    }
    DynamicImage::from_decoder(decoder).map_err(fault)
}

/// Decodes base64 that may be wrapped over lines, or led by the head of a data URL.
pub(crate) fn from_base64(text: &str) -> io::Result<Vec<u8>> {
    let text = text.strip_prefix("data:").and_then(|url| url.split_once(',')).map_or(text, |p| p.1);
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let decoded = STANDARD_PAD_INDIFFERENT.decode(digits);
    decoded.map_err(|error| io::Error::other(format!("it is not base64: {error}")))
}

pub(crate) fn write_png(out: impl io::Write, size: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Default, FilterType::Adaptive);
    encoder
        .write_image(rgba, size[0], size[1], image::ExtendedColorType::Rgba8)
        .map_err(io::Error::other)
}

/// A texture that a written level holds. A lossy picture keeps its coding, but none of its metadata.
pub(crate) fn texture(bytes: &[u8]) -> io::Result<Texture> {
    let image = decode_image(bytes)?;
    let bare = match image::guess_format(bytes) {
        Ok(format @ image::ImageFormat::Jpeg) => {
            metadata::bare_jpeg(bytes).map(|it| url(format, &it))
        }
        Ok(format @ image::ImageFormat::WebP) => {
            metadata::bare_webp(bytes).map(|it| url(format, &it))
        }
        _ => None,
    };
    Ok(match bare {
        Some(url) => Texture::from_source(image, url),
        None => Texture::new(image),
    })
}

/// The texture's pixels as a data URL.
pub(crate) fn to_url(texture: &Texture) -> io::Result<String> {
    match texture.source() {
        Some(url) if url.starts_with("data:image/") => Ok(url.into()),
        _ => image_url(texture),
    }
}

pub(crate) fn image_url(image: &Image) -> io::Result<String> {
    let mut bytes = Vec::new();
    write_png(&mut bytes, image.size(), image.pixels().as_flattened())?;
    Ok(url(image::ImageFormat::Png, &bytes))
}

fn url(format: image::ImageFormat, bytes: &[u8]) -> String {
    let mut url = format!("data:{};base64,", format.to_mime_type());
    STANDARD.encode_string(bytes, &mut url);
    url
}
