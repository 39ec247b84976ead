//! The campfire's ground, and the maps that go with the village's atlas.

use lightmesh::{Color, Image, Point};

use crate::{cells, ease, normal};

/// The colours of the atlas that glow, and how.
const GLOWS: [([u8; 3], [u8; 3]); 7] = [
    ([255, 226, 160], [255, 176, 72]),
    ([255, 240, 184], [255, 214, 140]),
    ([255, 122, 30], [255, 96, 20]),
    ([255, 180, 58], [255, 164, 48]),
    ([255, 242, 176], [255, 236, 170]),
    ([56, 168, 240], [30, 130, 240]),
    ([140, 228, 255], [110, 215, 255]),
];

pub fn glow(atlas: &Image, uv: Point) -> [u8; 3] {
    let own = Color::from(first_three(atlas.sample(uv.into()))).to_srgb();
    let is_near = |(color, _): &&([u8; 3], _)| (0..3).all(|k| color[k].abs_diff(own[k]) < 6);
    GLOWS.iter().find(is_near).map_or([0; 3], |it| it.1)
}

fn first_three([r, g, b, _]: [f32; 4]) -> [f32; 3] {
    [r, g, b]
}

/// Each figure swells from its outline, and its pale parts stand out.
pub fn figure_normals(atlas: &Image, uv: Point) -> [u8; 3] {
    let [width, height] = atlas.size().map(f64::from);
    let swell = |pixel: Point| {
        let around = (0..40).map(|step| {
            let at = pixel + Point::from_angle(f64::from(step) * 2.4) * (f64::from(step) / 6.0);
            let texel = atlas.sample([at.x / width, at.y / height].map(|it| it as f32));
            f64::from(texel[3] + 0.35 * Color::from(first_three(texel)).luminance().sqrt())
        });
        around.sum::<f64>() / 4.0
    };
    match atlas.sample(uv.into())[3] {
        0.0 => [128, 128, 255],
        _ => normal(swell, Point::new(uv.x * width, uv.y * height), 1.0),
    }
}

/// Smooth noise from 0 to 1, with a feature for each unit.
fn noise(at: Point) -> f64 {
    let corner =
        |x: f64, y: f64| fastrand::Rng::with_seed((x.floor() * 7919.0 + y.floor()) as u64).f64();
    let row = |y| corner(at.x, y) + (corner(at.x + 1.0, y) - corner(at.x, y)) * ease(at.x.fract());
    row(at.y) + (row(at.y + 1.0) - row(at.y)) * ease(at.y.fract())
}

/// The colour and the height of the ground, in the level's units from its top left.
fn ground(at: Point) -> (Color, f64) {
    let blades = noise(Point::new(at.x * 9.0 + noise(at * 3.0), at.y * 3.5));
    let ring = Point::new((at.x - 12.0) / 4.6, (at.y - 8.3) / 2.9).length() * 3.0 - 3.0;
    let road = (at.y - 7.6 - 0.4 * (at.x * 0.4).sin()).abs() - 0.7;
    let paths = [5.2, 12.6, 20.0].map(|x| ((at.x - x).abs() - 0.5).max(at.y - 7.5));
    let outside = paths.into_iter().fold(ring.min(road), f64::min) + 0.7 * noise(at * 1.1) - 0.35;
    let grass = ease((outside + 0.3 * blades - 0.1) / 0.15);
    let (joint, number) = cells(Point::new(at.x, at.y * 1.35) / 32.0, 64);
    let is_paved = number + 0.9 * noise(at * 0.5) > 1.0 && outside < -0.1;
    let stone = ease((joint - 0.05) / 0.2) * f64::from(is_paved);
    let mix = |from: Color, to: Color, share: f64| from * (1.0 - share as f32) + to * share as f32;
    let earth = mix(Color::srgb(150, 120, 88), Color::srgb(178, 148, 108), noise(at * 1.7));
    let paved =
        mix(earth, Color::srgb(176, 168, 158) * (0.6 + 0.4 * number as f32), ease(stone * 3.0));
    let green = mix(
        Color::srgb(72, 122, 60),
        Color::srgb(124, 166, 78),
        0.6 * noise(at * 0.6) + 0.4 * blades,
    );
    (
        mix(paved, green, grass),
        0.04 * stone + grass * (0.03 + 0.035 * blades) + 0.02 * noise(at * 4.0),
    )
}

fn in_clearing(uv: Point) -> Point {
    Point::new(uv.x * 24.0, uv.y * 13.5)
}

pub fn clearing(uv: Point) -> [u8; 3] {
    // Fewer levels make a smaller file.
    ground(in_clearing(uv)).0.to_srgb().map(|part| part & !3)
}

pub fn clearing_normals(uv: Point) -> [u8; 3] {
    normal(|at| ground(at).1, in_clearing(uv), 0.02).map(|part| part.saturating_add(4) & !7)
}
