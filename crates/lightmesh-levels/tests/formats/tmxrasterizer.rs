//! Generated maps, beside Tiled's own pictures of them. A tile's art is opaque just where its
//! collision shapes are, so one picture judges both the art and the walls.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use lightmesh_levels::read;

use crate::support::{pixel, png, walls};

const SIDE: u32 = 16;
const COLUMNS: u32 = 3;
const TILES: u32 = 6;

/// A tileset of random spacing, whose stated columns may be missing or stale.
fn tileset(random: &mut Rng, folder: &Path) -> String {
    let (margin, spacing, height) = (random.u32(..3), random.u32(..3), SIDE + 8 * random.u32(..2));
    let boxes: Vec<[u32; 4]> = (0..TILES)
        .map(|_| [random.u32(..6), random.u32(..6), random.u32(2..10), random.u32(2..10)])
        .collect();
    let pitch = [SIDE + spacing, height + spacing];
    let picture =
        png([margin + COLUMNS * pitch[0], margin + TILES / COLUMNS * pitch[1]], |x, y| {
            let (Some(x), Some(y)) = (x.checked_sub(margin), y.checked_sub(margin)) else {
                return [0; 4];
            };
            let [left, top, width, height] =
                boxes[(y / pitch[1] * COLUMNS + x / pitch[0]) as usize];
            let is_inside = (left..left + width).contains(&(x % pitch[0]))
                && (top..top + height).contains(&(y % pitch[1]));
            if is_inside { [4 * x as u8, 4 * y as u8, 99, 255] } else { [0; 4] }
        });
    fs::write(folder.join("tiles.png"), picture).unwrap();
    let tile = |(id, [x, y, width, height]): (usize, &[u32; 4])| {
        format!(
            "<tile id='{id}'><objectgroup><object x='{x}' y='{y}' width='{width}' height='{height}'/></objectgroup></tile>"
        )
    };
    format!(
        "<tileset firstgid='1' name='t' tilewidth='{SIDE}' tileheight='{height}' margin='{margin}' \
         spacing='{spacing}' {} objectalignment='{}'><tileoffset x='{}' y='{}'/>\
         <image source='tiles.png'/>{}</tileset>",
        random.choice(["", "columns='2'"]).unwrap(),
        random.choice(["unspecified", "topleft", "center", "bottomright"]).unwrap(),
        random.i32(-3..4),
        random.i32(-3..4),
        boxes.iter().enumerate().map(tile).collect::<String>()
    )
}

fn map(seed: u64, folder: &Path) -> String {
    let random = &mut Rng::with_seed(seed);
    let orientation = ["orthogonal", "isometric", "staggered", "hexagonal"][seed as usize % 4];
    // A sixth of a turn has no exact pixels.
    let flips = if orientation == "hexagonal" { 2 } else { 3 };
    let gid = |random: &mut Rng, flips: u32| {
        random.u32(1..=TILES) | random.u32(..1 << flips) << (32 - flips)
    };
    let layer = |random: &mut Rng| {
        let gids =
            [(); 30].map(|()| if random.bool() { gid(random, flips) } else { 0 }.to_string());
        let (x, data) = (random.u32(..5), gids.join(","));
        format!(
            "<layer name='l' width='6' height='5' offsetx='{x}'><data encoding='csv'>{data}</data></layer>"
        )
    };
    let layers = [layer(random), layer(random)];
    let object = |id| {
        let [x, y] = [(); 2].map(|()| 4 * random.u32(2..12));
        let (gid, rotation) = (gid(random, 2), 90 * random.i32(-1..3));
        format!("<object id='{id}' gid='{gid}' x='{x}' y='{y}' rotation='{rotation}'/>")
    };
    let objects: String = (1..5).map(object).collect();
    format!(
        "<map orientation='{orientation}' width='6' height='5' tilewidth='{SIDE}' tileheight='{}' \
         renderorder='{}' hexsidelength='4' staggeraxis='{}' staggerindex='{}'>{}{}\
         <group name='g' offsety='{}'>{}<objectgroup name='o'>{objects}</objectgroup></group></map>",
        random.choice([8, SIDE]).unwrap(),
        random.choice(["right-down", "right-up", "left-down", "left-up"]).unwrap(),
        random.choice(["x", "y"]).unwrap(),
        random.choice(["odd", "even"]).unwrap(),
        tileset(random, folder),
        layers[0],
        random.u32(..5),
        layers[1],
    )
}

fn run(folder: &Path, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("QT_QPA_PLATFORM", "offscreen");
    // Tiled saves its settings on the way out.
    let output = command.env("HOME", folder).env_remove("XDG_CONFIG_HOME").output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Tiled's programs, tiled and tmxrasterizer"]
fn art_and_walls_lie_where_tiled_draws_them() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for seed in 0..32 {
        let text = map(seed, folder);
        fs::write(folder.join("a.tmx"), &text).unwrap();
        run(folder, "tmxrasterizer", &["--no-smoothing", "a.tmx", "a.png"]);
        run(folder, "tiled", &["--export-map", "json", "a.tmx", "a.json"]);
        let theirs = image::open(folder.join("a.png")).unwrap().into_rgba8();
        for name in ["a.tmx", "a.json"] {
            let level = read(folder.join(name), &walls(&["tile-shapes"])).unwrap().level;
            let (scene, size) = (level.scene().unwrap(), level.bounds.unwrap().max);
            let mut solid = 0;
            for (x, y) in (0..size.y as u32).flat_map(|y| (0..size.x as u32).map(move |x| (x, y))) {
                let expected = theirs.get_pixel(x, y).0;
                let is_solid = scene.is_solid([x, y].map(|at| f64::from(at) + 0.5)).unwrap();
                assert_eq!(
                    (pixel(&level, x, y), is_solid),
                    (expected, expected[3] > 0),
                    "{name}, seed {seed}, at {x}, {y}:\n{text}"
                );
                solid += usize::from(is_solid);
            }
            assert!(solid > 100, "seed {seed}");
        }
    }
}
