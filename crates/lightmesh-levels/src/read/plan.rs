//! Black-and-white plans.

use image::DynamicImage;
use lightmesh::{Background, Image, Occluder, Point, Rect};

use super::{Reader, Setting, grid};
use crate::error::{Fault, Place};
use crate::picture;

pub(super) fn parse(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let image = picture::decode(bytes).map_err(|cause| Place::File.fault(cause))?;
    let (size, invert) = ([image.width(), image.height()], reader.options.invert);
    let area = Rect::new(Point::ZERO, size.map(f64::from));
    if !reader.options.skip_pictures {
        let picture =
            Image::from_bytes(size, &image.to_rgba8()).map_err(|it| Place::File.fault(it))?;
        reader.level().background = Some(Background::new(picture.into(), area));
    }
    let is_solid = map_pixels(image, |sum, alpha| alpha >= 128 && (sum < 3 * 128) != invert);
    reader.add(Occluder::solid(grid::outline(size, &is_solid)?), "the picture")?;
    if !invert {
        let invert = reader.options.spell(Setting::Invert);
        reader.note(format!("dark pixels are the walls; if the light ones are, pass {invert}"));
    }
    let level = reader.level();
    (level.bounds, level.y_down, level.cell) = (Some(area), true, Some(1.0));
    Ok(())
}

/// What `read` makes of each pixel's sum of red, green and blue, and its alpha.
pub(super) fn map_pixels<T>(image: DynamicImage, mut read: impl FnMut(usize, u8) -> T) -> Vec<T> {
    if let Some(grey) = image.as_luma8() {
        return grey.iter().map(|&shade| read(3 * usize::from(shade), 255)).collect();
    }
    let sum = |pixel: &[u8; 4]| pixel[..3].iter().map(|&part| usize::from(part)).sum();
    image.into_rgba8().pixels().map(|pixel| read(sum(&pixel.0), pixel.0[3])).collect()
}
