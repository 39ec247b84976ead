//! The levels that benchmarks run on: real ones where they are at hand, and generated ones.

use std::fs::File;
use std::path::PathBuf;

use fastrand::Rng;
use lightmesh::{Level, Occluder, Point, Rect, Shape, Status, Transform};
use lightmesh_levels::table::Table;

/// A level with bounds, and eyes in its free space.
pub struct Input {
    /// What the table calls it.
    pub name: String,
    /// The walls.
    pub level: Level,
    /// A thousand places to look from.
    pub eyes: Vec<Point>,
}

impl Input {
    /// Scatters eyes over the free space of `occluders`, within a square of this side.
    pub fn new(name: &str, side: f64, occluders: Vec<Occluder>) -> Self {
        let level = Level {
            bounds: Some(Rect::new([0.0, 0.0], [side, side])),
            occluders,
            ..Level::default()
        };
        let (scene, mut random) = (level.scene().expect("the level is sound"), Rng::with_seed(7));
        let points = std::iter::repeat_with(|| Point::new(random.f64(), random.f64()) * side);
        let is_free = |&eye: &Point| {
            scene
                .view(lightmesh::Eye::at(eye).range(0.0))
                .is_ok_and(|view| view.status() == Status::Ok)
        };
        Self { name: name.into(), eyes: points.filter(is_free).take(1000).collect(), level }
    }

    /// Every edge of every occluder.
    pub fn segments(&self) -> Vec<[Point; 2]> {
        self.level.occluders.iter().flat_map(Occluder::edges).collect()
    }
}

/// The folder of real levels, if `LIGHTMESH_LEVELS` names one.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("LIGHTMESH_LEVELS").map(PathBuf::from)
}

/// The game map `arena`, `iron` or `aurora`, if real levels are at hand.
pub fn real(name: &str) -> Option<Input> {
    let path = folder()?.join("bench").join(name);
    let loaded = lightmesh_levels::read(path.with_extension("wkt"), &Default::default());
    let mut level = loaded.expect("the level reads").level;
    level.bounds = level.frame();
    let path = path.with_extension("eyes.csv");
    let file = File::open(&path).expect("the level has eyes");
    let mut table = Table::new(&path, file, ["x", "y"], []).expect("the eyes have a header");
    let rows = table.next_block(usize::MAX).and_then(|block| block.numbers());
    let eyes = rows.expect("the rows are sound").into_iter().map(|[x, y]| Point::new(x, y));
    Some(Input { name: name.into(), level, eyes: eyes.collect() })
}

/// The three game maps if they are at hand, then a cave and a city.
pub fn standard() -> Vec<Input> {
    let real = ["arena", "iron", "aurora"].into_iter().filter_map(real);
    real.chain([cave(200), city(40)]).collect()
}

/// Which cells of a square cave are rock, row by row.
pub fn cave_cells(side: usize) -> Vec<bool> {
    let mut random = Rng::with_seed(1);
    let mut rock: Vec<bool> = (0..side * side).map(|_| random.f64() < 0.44).collect();
    for _ in 0..4 {
        let smoothed = |index: usize| {
            let (x, y) = (index % side, index / side);
            let is_rim = x == 0 || y == 0 || x == side - 1 || y == side - 1;
            let around = (0..9).map(|k| index + k / 3 * side + k % 3);
            is_rim || around.filter(|&at| rock[at - side - 1]).count() >= 5
        };
        rock = (0..side * side).map(smoothed).collect();
    }
    rock
}

/// A cave of unit cells, with about `side² / 5` walls.
pub fn cave(side: usize) -> Input {
    let rock = cave_cells(side);
    let shape = Shape::cells(side as u32, side as u32, |x, y| rock[y as usize * side + x as usize]);
    Input::new("cave", side as f64, vec![Occluder::solid(shape)])
}

/// `blocks²` turned buildings of four walls each, on a grid of 10 units.
pub fn city(blocks: usize) -> Input {
    let mut random = Rng::with_seed(2);
    let building = |index: usize| {
        let half = Point::new(1.5 + 2.0 * random.f64(), 1.5 + 2.0 * random.f64());
        let middle = [index % blocks, index / blocks].map(|block| 10.0 * block as f64 + 5.0);
        Occluder::solid(Shape::rectangle(-half, half))
            .placed(Transform::pose(middle, 1.6 * random.f64()))
    };
    Input::new("city", 10.0 * blocks as f64, (0..blocks * blocks).map(building).collect())
}
