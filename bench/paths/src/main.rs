//! Benchmarks of moves and paths.

mod moves;
mod routes;

use bench_harness::levels::{self, Input};
use lightmesh::{Point, Rect};

/// A level of another kind than the three game maps, with places scattered over its free space.
fn other(name: &str, file: &str) -> Option<Input> {
    let read = lightmesh_levels::read(levels::folder()?.join(file), &Default::default());
    let mut level = read.expect("the level reads").level;
    level.bounds = level.frame();
    let (scene, Rect { min, max }) = (level.scene().ok()?, level.bounds?);
    let mut random = fastrand::Rng::with_seed(7);
    let mut between = |least: f64, most: f64| least + (most - least) * random.f64();
    let points =
        std::iter::repeat_with(|| Point::new(between(min.x, max.x), between(min.y, max.y)));
    let eyes = points.filter(|&at| scene.is_solid(at) == Ok(false)).take(1000).collect();
    Some(Input { name: name.into(), level, eyes })
}

fn main() {
    let others = [
        ("Berlin", "movingai/Berlin_1_256.map"),
        ("maze", "movingai/maze-128-128-2.map"),
        ("rooms", "movingai/room-64-64-8.map"),
    ];
    let mut inputs = levels::standard();
    inputs.extend(others.into_iter().filter_map(|(name, file)| other(name, file)));
    inputs.iter().for_each(routes::run);
    inputs.iter().for_each(moves::run);
}
