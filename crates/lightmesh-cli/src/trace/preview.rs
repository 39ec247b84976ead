//! A sheet with its outlines drawn over it.

use anyhow::Result;
use lightmesh::{Image, Point, Rect};
use lightmesh_render::Picture;

use super::Traced;
use crate::options::Width;

const CHECKS: [[u8; 3]; 2] = [[28, 31, 44], [36, 40, 56]];
const EDGE: [u8; 3] = [90, 225, 255];
const CORNER: [u8; 3] = [255; 3];

pub fn draw(image: &Image, frames: &[Traced], width: &Width) -> Result<Picture> {
    let sheet = image.size();
    let size = width.size(Rect::new([0.0; 2], sheet.map(f64::from)))?;
    let pixel = |index: u32| {
        let at = [index % size[0], index / size[0]];
        let [x, y] = [0, 1].map(|k| {
            ((f64::from(at[k]) + 0.5) * f64::from(sheet[k]) / f64::from(size[k])) as usize
        });
        let [color @ .., alpha] = image.pixels()[y * sheet[0] as usize + x];
        mix(CHECKS[(at[0] / 16 + at[1] / 16) as usize % 2], color, f64::from(alpha) / 255.0)
    };
    let mut picture = Picture { size, pixels: (0..size[0] * size[1]).map(pixel).collect() };
    let [across, down] = [0, 1].map(|k| f64::from(size[k]) / f64::from(sheet[k]));
    let radius = across.clamp(1.0, 2.5);
    for Traced { shape, corner } in frames {
        let place =
            |point: &Point| Point::new((corner.x + point.x) * across, (corner.y + point.y) * down);
        for ring in shape.rings() {
            for (from, to) in ring.iter().map(place).zip(ring.iter().cycle().skip(1).map(place)) {
                let steps = (to - from).length().ceil().max(1.0);
                for step in 0..steps as u32 {
                    dot(
                        &mut picture,
                        from + (to - from) * (f64::from(step) / steps),
                        radius * 0.4,
                        EDGE,
                    );
                }
            }
            ring.iter().for_each(|point| dot(&mut picture, place(point), radius, CORNER));
        }
    }
    Ok(picture)
}

fn dot(Picture { size, pixels }: &mut Picture, center: Point, radius: f64, color: [u8; 3]) {
    let span =
        |at: f64, side: u32| (at - radius - 1.0) as u32..side.min((at + radius + 2.0) as u32);
    for y in span(center.y, size[1]) {
        for x in span(center.x, size[0]) {
            let distance = (Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - center).length();
            let pixel = &mut pixels[(y * size[0] + x) as usize];
            *pixel = mix(*pixel, color, (radius + 0.5 - distance).clamp(0.0, 1.0));
        }
    }
}

fn mix(under: [u8; 3], over: [u8; 3], share: f64) -> [u8; 3] {
    [0, 1, 2]
        .map(|k| (f64::from(under[k]) * (1.0 - share) + f64::from(over[k]) * share).round() as u8)
}
