//! Cell masks, views and edits on maps of 1024² tiles.

use bench_harness::Figure::Seconds;
use bench_harness::levels::cave_cells;
use bench_harness::{Target, race, row, seconds};
use fastrand::Rng;
use lightmesh::{CellMask, Eye, Region, Scene, TileLayer, TileMap};

use crate::best_of_each;
use crate::tcod::{self, Tcod};

const SIDE: u32 = 1024;
/// Eyes keep this far from the edge, so that every radius fits.
const RIM: u32 = 128;

fn maps() -> [(&'static str, TileMap); 2] {
    let (rock, mut random) = (cave_cells(SIDE as usize), Rng::with_seed(1));
    let cave = TileMap::from_fn(SIDE, SIDE, |x, y| rock[(y * SIDE + x) as usize]);
    let open = TileMap::from_fn(SIDE, SIDE, |_, _| random.f64() < 0.02);
    [("cave", cave), ("2% pillars", open)]
        .map(|(name, map)| (name, map.expect("the size is sound")))
}

fn free_tiles(map: &TileMap, count: usize) -> Vec<[u32; 2]> {
    let mut random = Rng::with_seed(2);
    let tiles = std::iter::repeat_with(|| [(); 2].map(|()| random.u32(RIM..SIDE - RIM)));
    tiles.filter(|&tile| !map.is_solid(tile)).take(count).collect()
}

pub fn masks() {
    for (name, map) in maps() {
        for (radius, lead) in [(8, 1.0), (32, 2.0), (128, 2.0)] {
            let mut peer = match Tcod::new(radius) {
                Ok(peer) => peer,
                Err(error) => {
                    return eprintln!(
                        "cell masks are left out: libtcod needs Linux and pip ({error})"
                    );
                }
            };
            let (eyes, mut mask) =
                (free_tiles(&map, 16_000 / radius as usize), CellMask::default());
            let crop = |peer: &mut Tcod, [x, y]: [u32; 2]| {
                peer.fill(|dx, dy| {
                    map.is_solid([x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)])
                });
            };
            // libtcod shaves solid tiles to diamonds and leaves out the rim, and otherwise sees all that we see.
            for &eye in &eyes {
                crop(&mut peer, eye);
                peer.look();
                map.cells_seen_from_into(eye, f64::from(radius) - 1e-3, &mut mask)
                    .expect("the eye is on the map");
                let mut free = mask.iter().filter(|&tile| !map.is_solid(tile));
                assert!(free.all(|[x, y]| peer.sees(x as i32 - eye[0] as i32, y as i32 - eye[1] as i32)));
            }
            let mut ours = best_of_each(&eyes, |&eye| {
                seconds(|| map.cells_seen_from_into(eye, radius.into(), &mut mask))
            });
            let mut theirs = best_of_each(&eyes, |&eye| {
                crop(&mut peer, eye);
                seconds(|| peer.look())
            });
            let [ours, theirs] = race([&mut ours, &mut theirs]).map(Seconds);
            row(
                "cell mask",
                &format!("{name}, radius {radius}"),
                ours,
                (&format!("tcod {}", tcod::VERSION), theirs),
                Target::Ahead(lead),
            );
        }
    }
}

pub fn views() {
    for (name, map) in maps() {
        let scene = map.scene().expect("the map is sound");
        let eyes: Vec<Eye> = free_tiles(&map, 1000)
            .into_iter()
            .map(|tile| Eye::at(map.center(tile)).range(32.0))
            .collect();
        let (mut ours, mut theirs) = (Region::default(), Region::default());
        let [direct, built] = race([
            &mut best_of_each(&eyes, |eye| seconds(|| map.view_into(eye, &mut ours))),
            &mut best_of_each(&eyes, |eye| seconds(|| scene.view_into(eye, &mut theirs))),
        ])
        .map(Seconds);
        assert!((ours.area() - theirs.area()).abs() < 1e-6 && ours.area() > 0.0);
        row(
            "tile view",
            &format!("{name}, range 32"),
            direct,
            ("a built scene", built),
            Target::None,
        );
    }
}

/// Flips a tile two to the right of each eye, and looks.
fn edit_all(eyes: &[[u32; 2]], mut edit: impl FnMut([u32; 2], Eye) -> f64) -> (f64, f64) {
    let mut area = 0.0;
    let eye = |[x, y]: [u32; 2]| Eye::at([f64::from(x) + 0.5, f64::from(y) + 0.5]).range(32.0);
    let all = seconds(|| eyes.iter().for_each(|&[x, y]| area += edit([x + 2, y], eye([x, y]))));
    (all / eyes.len() as f64, area)
}

pub fn edits() {
    for (name, mut map) in maps() {
        let eyes = free_tiles(&map, 10_400);
        let rebuild =
            Seconds((0..2).map(|_| seconds(|| map.scene())).fold(f64::INFINITY, f64::min));
        let mut scene = Scene::bounded(map.bounds(), []).expect("the bounds are sound");
        let (mut layer, mut region) = (TileLayer::new(map.clone()), Region::default());
        layer.sync(&mut scene).and_then(|()| scene.settle()).expect("the map is sound");
        for (eyes, when) in [
            (&eyes[..200], Some("fresh")),
            (&eyes[200..10_200], None),
            (&eyes[10_200..], Some("after 10,000")),
        ] {
            let (direct, expected) = edit_all(eyes, |tile, eye| {
                map.set(tile, !map.is_solid(tile)).expect("the tile is on the map");
                map.view_into(eye, &mut region).map(|()| region.area()).expect("the eye is sound")
            });
            let (layered, found) = edit_all(eyes, |tile, eye| {
                layer.set(tile, !layer.map().is_solid(tile)).expect("the tile is on the map");
                layer.sync(&mut scene).expect("the scene is the layer's");
                scene.view_into(eye, &mut region).map(|()| region.area()).expect("the eye is sound")
            });
            assert!((found - expected).abs() < 1e-9 * expected);
            let Some(when) = when else { continue };
            for (job, ours) in
                [("tile edit and view, map", direct), ("tile edit and view, scene", layered)]
            {
                row(
                    job,
                    &format!("{name}, 1024², {when}"),
                    Seconds(ours),
                    ("a rebuild", rebuild),
                    Target::Ahead(100.0),
                );
            }
        }
    }
}
