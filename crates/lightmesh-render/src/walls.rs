//! Walls painted on the ground, for levels whose art does not show them.

use fearless_simd::dispatch;
use lightmesh::{Background, BadValue, Color, Image, Level, Rect, Texture};

use crate::blueprint::Blueprint;
use crate::develop::to_srgb;
use crate::ground::Ground;
use crate::lanes::{Column, ROWS};
use crate::screen::Screen;

/// The level's background with its solids and walls painted in `color`, as a picture of this
/// width and height that covers `area`. Ambient light, the sun and soaking then show them.
///
/// # Errors
/// A side is 0 or above [`lightmesh::MAX_IMAGE_SIDE`].
pub fn paint_walls(
    level: &Level,
    color: Color,
    area: Rect,
    size: [u32; 2],
) -> Result<Background, BadValue> {
    let white = Background { area, picture: None, normals: None, repeats: false };
    let screen = Screen::new(area.into(), size, level.y_down);
    let ground = Ground::new(level.background.as_ref().unwrap_or(&white), &screen, false);
    let (walls, simd) =
        (Blueprint::new(level, area, size).wall_shares(), fearless_simd::Level::new());
    let picture = layer(
        (size, &walls, color.into()),
        |top, band| dispatch!(simd, simd => ground.paint(simd, top, band)),
        to_srgb,
    )?;
    let to_byte = |part: f32| (128.5 + 127.0 * part) as u8;
    let normals = ground.normals.map(|_| {
        layer(
            (size, &walls, [0.0, 0.0, 1.0]),
            |top, band| dispatch!(simd, simd => ground.tilt(simd, top, band)),
            |normals| normals.iter().map(|&[x, y, z]| [x, y * ground.up, z].map(to_byte)).collect(),
        )
    });
    Ok(Background { picture: Some(picture), normals: normals.transpose()?, ..white })
}

/// What `fill` draws in each band, with `on_walls` over it by each pixel's share of wall.
fn layer(
    (size, walls, on_walls): ([u32; 2], &[f32], [f32; 3]),
    fill: impl Fn(u32, &mut [[Column; 3]]),
    encode: impl Fn(&[[f32; 3]]) -> Vec<[u8; 3]>,
) -> Result<Texture, BadValue> {
    let mut band = vec![[Column::ZERO; 3]; size[0] as usize];
    let (mut mixed, mut pixels) = (Vec::new(), Vec::with_capacity(walls.len()));
    for (y, walls) in walls.chunks(band.len().max(1)).enumerate() {
        if y % ROWS == 0 {
            fill(y as u32, &mut band);
        }
        mixed.clear();
        mixed.extend(band.iter().zip(walls).map(|(planes, wall)| {
            [0, 1, 2].map(|k| planes[k].0[y % ROWS] * (1.0 - wall) + on_walls[k] * wall)
        }));
        pixels.extend(encode(&mixed).into_iter().map(|[r, g, b]| [r, g, b, 255]));
    }
    Image::new(size, pixels).map(Texture::new)
}
