//! Pixel art, from text.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::level::{FACE, PLAN, SIZE, TILE};

// Each picture is rows of letters from the palette, between spaces. People face right.
pub const THIEF: &str = "\
    ...kkkk.... ..kVVVVk... .kVVVVVVk.. .kVVkkkkk.. .kVVkswsk.. .kVVksssk.. ..kVVkkk... \
    ..kvVVVk... .kvvVVVVk.. .kvvVVvVk.. .kvvVVvsk.. .kvvVVVk... .kvyyyyk...";
pub const GUARD: &str = "\
    ...RR...... ..kMMMk.... .kMwMMMk... .kmmmmmmk.. .kbsswsk... .kbssssk... ..kkssk.... \
    .kMrrrMk... .krrRRrrk.. .krrRyrrk.. .krrRRrsk.. .krrRRrk... .kbbyybk...";
/// Standing, and in mid stride.
const LEGS: [&str; 2] = [
    "..kmkmk.... ..kmkmk.... ..kmkmk.... ..kbkbbk... ..kkkkkk...",
    "..kmmmk.... .kmk.kmk... .kmk..kmk.. kbk...kbbk. kkk...kkkk.",
];
pub const CROUCHING: &str = "\
    .....kkkk.. ....kVVVVk. ..kkVVkkkkk .kvvVVkswsk kvvVVVksssk kvvVVVVkkk. kvvyyVVsk.. .kmmkmmk... \
    .kbbkbbbk..";
pub const PINE: &str = "\
    ......G...... ......G...... .....GGg..... .....GGg..... ....GGGgg.... .....Ggg..... \
    ....GGGgg.... ...GGGGggg... ..GGGgGgggg.. ....Ggggg.... ...GGGGggg... ..GGGGGgggg.. \
    .GGGgGGggggg. ...GGggggg... ..GGGGGgggg.. .GGGGGGggggg. GGGgGGgggggGg ......b...... \
    ......b...... .....bbb.....";
pub const DOOR: &str = "bbbbbbbbbbbbbbbb bBBBbBBBbBBBbyBb bBBBbBBBbBBBbyBb bbbbbbbbbbbbbbbb";
pub const LAMP: &str = "\
    ...k... .kkkkk. .kyYyk. .kYwYk. .kYwYk. .kyYyk. .kkkkk. ...m... ...m... ...m... ...m... ...m... \
    ...m... ...m... ...m... ...m... ...m... ..kmk.. .kmmmk.";
pub const COIN: &str = ".yyy. yYwYy yYyYy yYYYy .yyy.";
pub const PUZZLED: &str = ".YYY. Y...Y ...Y. ..Y.. ..... ..Y..";
pub const ALARMED: &str = "RR RR RR RR .. RR";
pub const JEWEL: &str = "..cccc.. .cwCCCc. cwCCCCcc cccccccc .cCCCcc. ..cCcc.. ...cc...";
pub const GATE: &str = "\
    CCC......CCC C..........C C..........C ............ ............ ............ \
    ............ ............ ............ C..........C C..........C CCC......CCC";
pub const CRATE: &str = "\
    bbbbbbbbbbbbbb bBBBBBBBBBBBBb bBbbbbbbbbbbBb bBbBBooooooBBb bBboBBoooooBBb bBbooBBooooBBb \
    bBboooBBoooBBb bBbooooBBooBBb bBboooooBBoBBb bBbooooooBBBBb bBboooooooBBBb bBbbbbbbbbbbBb \
    bBBBBBBBBBBBBb bbbbbbbbbbbbbb boobooobooobob boobooobooobob bbbbbbbbbbbbbb";

fn palette(letter: u8) -> [u8; 4] {
    let [_, r, g, b] = u32::to_be_bytes(match letter {
        b'k' => 0x16141f,
        b'w' => 0xffffff,
        b's' => 0xf0c09a,
        b'v' => 0x5b4fa8,
        b'V' => 0x9a8cf0,
        b'r' => 0xb03038,
        b'R' => 0xf85848,
        b'y' => 0xe8b040,
        b'Y' => 0xffe9a0,
        b'm' => 0x8890a0,
        b'M' => 0xc8d0dc,
        b'g' => 0x2c6650,
        b'G' => 0x4c9868,
        b'b' => 0x5a3a22,
        b'B' => 0xb88850,
        b'o' => 0x8c6238,
        b'c' => 0x20b8c0,
        b'C' => 0x80f4ec,
        _ => return [0; 4],
    });
    [r, g, b, 255]
}

#[derive(SystemParam)]
pub struct Painter<'w>(ResMut<'w, Assets<Image>>);

impl Painter<'_> {
    fn paint(
        &mut self,
        size: UVec2,
        scale: f32,
        pixel: impl Fn(usize, usize) -> [u8; 4],
    ) -> Sprite {
        let (width, height) = (size.x as usize, size.y as usize);
        let mut image = Image::new(
            Extent3d { width: size.x, height: size.y, ..default() },
            TextureDimension::D2,
            (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        );
        image.sampler = ImageSampler::nearest();
        Sprite { custom_size: Some(size.as_vec2() * scale), ..self.0.add(image).into() }
    }

    pub fn sprite(&mut self, art: &str, scale: f32) -> Sprite {
        let rows: Vec<_> = art.split_whitespace().map(str::as_bytes).collect();
        let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
        self.paint(size, scale, |x, y| palette(rows[y][x]))
    }

    /// A person standing, and in mid stride.
    pub fn poses(&mut self, body: &str) -> [Sprite; 2] {
        LEGS.map(|legs| self.sprite(&format!("{body} {legs}"), 2.0))
    }

    /// The part of a lamp that gives light.
    pub fn flame(&mut self) -> Handle<Image> {
        self.sprite(&LAMP.replace(['k', 'm'], "."), 2.0).image
    }

    /// The grass, the boards and the walls of the whole plan. A wall shows its front where the ground begins.
    pub fn ground(&mut self) -> Sprite {
        const SIDE: usize = TILE as usize / 2;
        self.paint((SIZE / 2.0).as_uvec2(), 2.0, |x, y| {
            let grain = |x: usize, y: usize| ((x * 7919 + y * 104_729) ^ (x * y * 31)) % 13;
            // Bricks or boards of this size, in staggered rows.
            let laid = |width: usize, height: usize| {
                let along = x + y / height * (width / 2 + 1);
                let is_joint = along.is_multiple_of(width) || y.is_multiple_of(height);
                if is_joint { 72 } else { 90 + grain(along / width, y / height) }
            };
            let tile_at =
                |y: usize| PLAN.get(y / SIDE).map_or(b'#', |row| row.as_bytes()[x / SIDE]);
            let ([r, g, b], percent) = match tile_at(y) {
                b'#' if !b"#W".contains(&tile_at(y + FACE as usize / 2)) => {
                    ([215, 190, 175], laid(8, 4))
                }
                b'#' => ([125, 125, 155], laid(8, 8)),
                b'W' if x % 8 == 0 || y % 8 == 0 => ([245, 245, 245], 100),
                b'W' => ([130, 205, 245], 88 + (x + y) % 8),
                _ if x / SIDE < 12 => (
                    [120, 185, 115],
                    if grain(x, y / 2) == 0 { 112 } else { 96 + grain(x / 5, y / 4) / 2 },
                ),
                _ => ([215, 170, 125], laid(26, 5)),
            };
            [r * percent / 100, g * percent / 100, b * percent / 100, 255].map(|part| part as u8)
        })
    }
}
