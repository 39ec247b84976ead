//! A drawing as PNG.

use std::io::{self, Write};

use lightmesh::{Point, Rect, Texture};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Stroke, Transform,
};

use super::{Drawing, Mark, Rgba};
use crate::picture;

pub(super) const LETTER_WIDTH: f64 =
    get_raster_width(FontWeight::Regular, RasterHeight::Size16) as f64;

impl Drawing {
    /// Writes the drawing as PNG.
    ///
    /// # Errors
    /// The destination failed, or the drawing has no pixels.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let [width, height] = self.size;
        let mut pixmap = Pixmap::new(width, height)
            .ok_or_else(|| io::Error::other("the picture is empty or too wide"))?;
        for mark in &self.marks {
            // Nothing is drawn for a mark that has no extent.
            draw(&mut pixmap, mark);
        }
        picture::write_png(out, self.size, pixmap.data())
    }
}

fn draw(pixmap: &mut Pixmap, mark: &Mark) -> Option<()> {
    let unmoved = Transform::identity();
    match mark {
        Mark::Picture { texture, area, is_smooth } => {
            draw_picture(pixmap, texture, *area, *is_smooth)?
        }
        Mark::Fill { rings, color } => {
            pixmap.fill_path(&path(rings, true)?, &paint(*color), FillRule::Winding, unmoved, None);
        }
        Mark::Line { paths, is_closed, color, width } => {
            let (width, line_cap, line_join) = (*width as f32, LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path(paths, *is_closed)?, &paint(*color), &stroke, unmoved, None);
        }
        Mark::Text { at, text, color } => {
            for (place, letter) in (0..).zip(text.chars()) {
                draw_letter(
                    pixmap,
                    letter,
                    *at + Point::new(f64::from(place) * LETTER_WIDTH, 0.0),
                    *color,
                );
            }
        }
    }
    Some(())
}

fn draw_picture(pixmap: &mut Pixmap, texture: &Texture, area: Rect, is_smooth: bool) -> Option<()> {
    let [width, height] = texture.size();
    let source = premultiplied([width, height], texture.pixels().iter().copied())?;
    let scale =
        [area.size().x / f64::from(width), area.size().y / f64::from(height)].map(|it| it as f32);
    // Enlarged pixel art stays crisp.
    let quality =
        if is_smooth && scale[0] < 1.5 { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    let place =
        Transform::from_row(scale[0], 0.0, 0.0, scale[1], area.min.x as f32, area.min.y as f32);
    pixmap.draw_pixmap(
        0,
        0,
        source.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        place,
        None,
    );
    Some(())
}

fn draw_letter(pixmap: &mut Pixmap, letter: char, at: Point, [r, g, b, _]: Rgba) -> Option<()> {
    let glyph = get_raster(letter, FontWeight::Regular, RasterHeight::Size16)?;
    let pixels = glyph.pixels().iter().map(|&alpha| [r, g, b, alpha]);
    let source = premultiplied([glyph.width() as u32, glyph.height() as u32], pixels)?;
    pixmap.draw_pixmap(
        at.x as i32,
        at.y as i32,
        source.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
    Some(())
}

fn premultiplied([width, height]: [u32; 2], pixels: impl Iterator<Item = Rgba>) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(width, height)?;
    for (slot, [r, g, b, a]) in pixmap.pixels_mut().iter_mut().zip(pixels) {
        *slot = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    Some(pixmap)
}

fn paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn path(paths: &[Vec<Point>], is_closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (first, rest) in paths.iter().filter_map(|points| points.split_first()) {
        builder.move_to(first.x as f32, first.y as f32);
        rest.iter().for_each(|point| builder.line_to(point.x as f32, point.y as f32));
        if is_closed {
            builder.close();
        }
    }
    builder.finish()
}
