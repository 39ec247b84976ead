//! Paints the examples' textures: `cargo run --example gallery_art examples`.

mod village;

use std::error::Error;
use std::f64::consts::TAU;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use lightmesh::{Color, Point};
use lightmesh_render::Picture;

/// How many flagstones lie along a side of their texture.
const STONES: i32 = 6;

/// The colour at a place from (0, 0) to (1, 1).
type Paint<'a> = &'a dyn Fn(Point) -> [u8; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let level =
        lightmesh_levels::read(folder.join("village/kinds.json"), &Default::default())?.level;
    let atlas = &level.sprites[0].texture;
    let textures: [(&str, [u32; 2], Paint); 9] = [
        ("gallery/flagstones.png", [160; 2], &|uv| flagstones(uv, Color::linear(1.0, 0.96, 0.9))),
("gallery/slate.png", [160; 2], &|uv| flagstones(uv, Color::linear(0.25, 0.28, 0.34))),
        ("gallery/flagstones-normals.png", [160; 2], &flagstone_normals),
        ("gallery/rose-window.png", [256; 2], &rose_window),
        ("gallery/leaves.png", [192; 2], &leaves),
        ("village/clearing.png", [864, 486], &village::clearing),
        ("village/clearing-normals.png", [864, 486], &village::clearing_normals),
        ("village/atlas-glow.png", atlas.size(), &|uv| village::glow(atlas, uv)),
        ("village/atlas-normals.png", atlas.size(), &|uv| village::figure_normals(atlas, uv)),
    ];
    for (name, size @ [width, height], paint) in textures {
        let middle = |index: u32, side: u32| (f64::from(index) + 0.5) / f64::from(side);
        let pixel =
            |index| paint(Point::new(middle(index % width, width), middle(index / width, height)));
        let picture = Picture { size, pixels: (0..width * height).map(pixel).collect() };
        picture.write_png(BufWriter::new(File::create(folder.join(name))?))?;
    }
    Ok(())
}

fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// In a repeating pattern of cells, the distance to the nearest joint and a number for the cell.
fn cells(uv: Point, count: i32) -> (f64, f64) {
    let at = uv * f64::from(count);
    let near = (0..25).map(|k| {
        let [x, y] = [at.x.floor() as i32 + k % 5 - 2, at.y.floor() as i32 + k / 5 - 2];
        let mut random =
            fastrand::Rng::with_seed((x.rem_euclid(count) * 97 + y.rem_euclid(count)) as u64);
        let seed = Point::new(
            f64::from(x) + 0.1 + 0.8 * random.f64(),
            f64::from(y) + 0.1 + 0.8 * random.f64(),
        );
        (seed - at, random.f64())
    });
    let mut near: Vec<_> = near.collect();
    near.sort_by(|a, b| a.0.length().total_cmp(&b.0.length()));
    let (own, number) = near[0];
    let to_joint = |&(other, _): &(Point, f64)| {
        (other + own).dot(other - own) / (2.0 * (other - own).length())
    };
    (near[1..].iter().map(to_joint).fold(f64::INFINITY, f64::min), number)
}

fn flagstones(uv: Point, color: Color) -> [u8; 3] {
    let (joint, number) = cells(uv, STONES);
    let level = (0.5 + 0.22 * number) * (0.5 + 0.5 * ease(joint / 0.06));
    (color * level as f32).to_srgb()
}

fn flagstone_normals(uv: Point) -> [u8; 3] {
    normal(|uv| ease(cells(uv, STONES).0 / 0.16) * 0.016, uv, 0.003)
}

/// A normal map's texel, from the heights one step to each side. Here y grows downward.
fn normal(height: impl Fn(Point) -> f64, at: Point, step: f64) -> [u8; 3] {
    let slope = |offset: Point| (height(at + offset) - height(at - offset)) / (2.0 * step);
    let normal = [-slope(Point::new(step, 0.0)), slope(Point::new(0.0, step)), 1.0];
    let length = normal.iter().map(|part| part * part).sum::<f64>().sqrt();
    normal.map(|part| (128.5 + 127.0 * part / length) as u8)
}

fn rose_window(uv: Point) -> [u8; 3] {
    const GLASS: [[f32; 3]; 4] =
        [[1.0, 0.62, 0.1], [0.08, 0.3, 1.0], [1.0, 0.08, 0.14], [0.1, 0.8, 0.5]];
    let at = uv * 2.0 - Point::new(1.0, 1.0);
    let turn = at.y.atan2(at.x) / TAU + 0.5;
    // Rings of panes, whose rims swell into petals.
    let rings = at.length() * (4.2 - 0.5 * (turn * 6.0 * TAU).sin().abs());
    let panes = turn * [0.0, 12.0, 12.0, 24.0][(rings as usize).min(3)];
    let to_lead = |place: f64| place.fract().min(1.0 - place.fract());
    let spoke = if rings < 1.0 { 1.0 } else { to_lead(panes) * TAU * at.length() * turn / panes };
    let clear = ease(to_lead(rings.max(0.5)) / 0.09 - 0.3)
        * ease(spoke / 0.018 - 0.3)
        * ease((0.98 - at.length()) / 0.03);
    let glass = GLASS[(rings as usize + if rings < 2.0 { 0 } else { panes as usize % 2 * 2 }) % 4];
    (Color::from(glass) * if rings < 4.0 { clear as f32 } else { 0.0 }).to_srgb()
}

fn leaves(uv: Point) -> [u8; 3] {
    let gap = |count: i32| match cells(uv, count) {
        (joint, number) if number > 0.45 => ease((joint - 0.05) / 0.3),
        _ => 0.0,
    };
    Color::grey((0.03 + gap(11) + 0.6 * gap(19)) as f32).to_srgb()
}
