//! How costs grow when an awkward level gets ten times the walls.

use std::f64::consts::TAU;

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::{self, Input};
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Occluder, Point, Scene, Shape, Transform};

use crate::regions::time_views;

fn root(walls: usize, each: f64) -> usize {
    (walls as f64 / each).sqrt() as usize
}

/// Each cell is shut on one of two sides, at random.
fn maze(walls: usize) -> Input {
    let (side, mut random) = (root(walls, 1.0) as i32, fastrand::Rng::with_seed(4));
    let wall = |k: i32| {
        let (x, y) = (k % side, k / side);
        Occluder::wall(Shape::segment([x, y], if random.bool() { [x + 1, y] } else { [x, y + 1] }))
    };
    Input::new("maze", side.into(), (0..side * side).map(wall).collect())
}

fn posts(walls: usize) -> Input {
    let (side, mut random) = (3.0 * root(walls, 4.0) as f64, fastrand::Rng::with_seed(5));
    let post = |_| {
        let place = Transform::pose([random.f64() * side, random.f64() * side], random.f64());
        Occluder::solid(Shape::rectangle([-0.1, -0.1], [0.1, 0.1])).placed(place)
    };
    Input::new("posts", side, (0..walls / 4).map(post).collect())
}

/// Unit steps, three units between turns.
fn spiral(walls: usize) -> Input {
    let radius = |step: usize| (6.0 * step as f64 / TAU).sqrt();
    let middle = Point::new(1.0, 1.0) * (radius(walls) + 1.0);
    let point = |step| middle + Point::from_angle(radius(step) * TAU / 3.0) * radius(step);
    Input::new(
        "spiral",
        2.0 * middle.x,
        vec![Occluder::wall(Shape::polyline((0..walls).map(point)))],
    )
}

/// Each runs half way across the level.
fn diagonals(walls: usize) -> Input {
    let half = walls as f64;
    let wall = |k: usize| Occluder::wall(Shape::segment([k as f64, 9.0], [k as f64 + half, half]));
    Input::new("diagonals", 2.0 * half, (0..walls).map(wall).collect())
}

/// A city in the corner of bounds a hundred times as wide.
fn outlier(walls: usize) -> Input {
    let mut input = levels::city(root(walls, 4.0));
    let far = input.level.bounds.unwrap().max * 100.0;
    input.level.occluders.push(Occluder::wall(Shape::segment(far * 0.999, far)));
    input.level.bounds = Some(lightmesh::Rect::new(Point::ZERO, far));
    Input { name: "city and outlier".into(), ..input }
}

/// The same level with every occluder in the moving layer, and the time to put them there.
fn all_moving(input: &Input) -> (Scene, f64) {
    let mut scene = Scene::bounded(input.level.bounds.unwrap(), []).unwrap();
    let occluders = input.level.occluders.clone();
    let time = seconds(|| occluders.into_iter().for_each(|it| _ = scene.add(it).unwrap()));
    (scene, time)
}

pub fn run() {
    type Make = fn(usize) -> Input;
    let kinds: [(&str, Make, usize); 7] = [
        ("city", |walls| levels::city(root(walls, 4.0)), 100_000),
        ("cave", |walls| levels::cave(root(walls, 0.2)), 100_000),
        ("maze", maze, 100_000),
        ("posts", posts, 40_000),
        ("spiral", spiral, 100_000),
        ("diagonals", diagonals, 2_000),
        ("outlier", outlier, 10_000),
    ];
    for (_, make, walls) in
        kinds.into_iter().filter(|kind| is_wanted(&format!("growth of {}", kind.0)))
    {
        let inputs = [make(10 * walls), make(walls)];
        let name = format!("{}, {} walls", inputs[0].name, 10 * walls);
        let report = |job: &str, [large, small]: [bench_harness::Figure; 2], most: f64| {
            row(job, &name, large, ("a tenth of them", small), Target::Within(most));
        };
        let [large, small] = &inputs;
        let build = |input: &Input| seconds(|| input.level.scene());
        report(
            "build a scene",
            race([&mut || build(large), &mut || build(small)]).map(Seconds),
            13.0,
        );
        let mut scenes = Vec::new();
        let keep = |input: &Input| {
            let counts = allocation_counter::measure(|| scenes.push(input.level.scene().unwrap()));
            Bytes(counts.bytes_max as f64)
        };
        report("peak memory of a build", inputs.each_ref().map(keep), 11.0);
        let views = |scenes: &[Scene]| {
            let time = |k: usize| time_views(&scenes[k], &inputs[k].eyes, Some(20.0));
            race([&mut || time(0), &mut || time(1)]).map(Seconds)
        };
        report("region of range 20", views(&scenes), 2.0);
        let (scenes, times): (Vec<_>, Vec<_>) = inputs.iter().map(all_moving).unzip();
        report("add every occluder", [times[0], times[1]].map(Seconds), 13.0);
        report("region of range 20, all moving", views(&scenes), 2.0);
    }
}
