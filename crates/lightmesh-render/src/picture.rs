use std::io::{self, Write};

use lightmesh::Rect;

/// The most pixels that a picture may have.
pub const MAX_PIXELS: u64 = 1 << 27;
/// The longer side of a picture whose width is not given.
const DEFAULT_SIDE: f64 = 1200.0;

/// A picture would pass [`MAX_PIXELS`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a picture of {0} × {1} passes the limit of {MAX_PIXELS} pixels; choose a smaller width")]
pub struct TooLarge(f64, f64);

/// The width and height of a picture that covers `frame`.
///
/// # Errors
/// It would pass [`MAX_PIXELS`].
pub fn picture_size(frame: Rect, width: Option<u32>) -> Result<[u32; 2], TooLarge> {
    let size = frame.size();
    let width = width.map_or(DEFAULT_SIDE * size.x / frame.extent(), f64::from).round().max(1.0);
    let height = (width * size.y / size.x).round().max(1.0);
    if width * height <= MAX_PIXELS as f64 {
        Ok([width as u32, height as u32])
    } else {
        Err(TooLarge(width, height))
    }
}

/// Opaque sRGB pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The width and height.
    pub size: [u32; 2],
    /// Red, green and blue of each pixel.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The picture in four bytes a pixel, of which the last is dropped.
    pub fn from_rgba(size: [u32; 2], bytes: &[u8]) -> Self {
        Self { size, pixels: bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect() }
    }

    /// Encodes the picture as PNG.
    ///
    /// # Errors
    /// The destination failed.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
