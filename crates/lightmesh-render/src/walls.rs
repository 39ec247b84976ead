//! Walls painted on the ground, for levels whose art does not show them.

use lightmesh::{Background, BadValue, Color, Image, Level, Rect, Texture};

use crate::Plan;
use crate::ground::Ground;
use crate::lanes::{Column, ROWS};
use crate::screen::Screen;

/// The level's background with its solids and walls painted in `color`, as a picture of this
/// width and height that covers `area`. Lights show them by their ambient, sun and soak.
///
/// # Errors
/// A side is 0 or above [`lightmesh::MAX_IMAGE_SIDE`].
pub fn paint_walls(level: &Level, color: Color, area: Rect, size: [u32; 2]) -> Result<Background, BadValue> {
    let screen = Screen::new(area.into(), size, level.y_down);
    let ground = level.background.as_ref().map(|background| Ground::new(background, &screen, false));
    let walls = Plan::new(level, area, size).wall_shares();
    let layer = |fill: &dyn Fn(u32, &mut [[Column; 3]]), on_walls: [f32; 3], encode: &dyn Fn([f32; 3]) -> [u8; 3]| {
        let mut band = vec![[Column::ONE; 3]; size[0] as usize];
        let image = Image::from_fn(size, |x, y| {
            let (row, wall) = (y as usize % ROWS, walls[y as usize * size[0] as usize + x as usize]);
            if (x, row) == (0, 0) {
                fill(y, &mut band);
            }
            let [r, g, b] = encode([0, 1, 2].map(|k| band[x as usize][k].0[row] * (1.0 - wall) + on_walls[k] * wall));
            [r, g, b, 255]
        });
        image.map(Texture::new)
    };
    let paint = |top, band: &mut [[Column; 3]]| {
        if let Some(ground @ Ground { picture: Some(picture), .. }) = &ground {
            ground.paint(picture, top, band);
        }
    };
    let picture = layer(&paint, color.into(), &|linear| Color::from(linear).to_srgb())?;
    let normals = ground.as_ref().and_then(|ground| {
        let (map, up) = (ground.normals?, if level.y_down { -1.0 } else { 1.0 });
        let encode = |[x, y, z]: [f32; 3]| [x, y * up, z].map(|part| (128.5 + 127.0 * part) as u8);
        Some(layer(&|top, band| ground.tilt(map, top, band), [0.0, 0.0, 1.0], &encode))
    });
    Ok(Background { normals: normals.transpose()?, ..Background::new(picture, area) })
}
