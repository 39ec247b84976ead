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

/// Encodes a linear intensity from 0 to 1.
pub(crate) fn to_srgb(linear: f32) -> u8 {
    let curved =
        if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (curved * 255.0 + 0.5) as u8
}
