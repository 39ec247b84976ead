//! The light map of a 1080p screen at the adapters' default resolution, in Node and natively.

use bench_bindings::Runner;
use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::{Target, race, row, seconds};
use fastrand::Rng;
use lightmesh::{Light, Lighting, Occluder, Point, Rect, Scene, Shape};
use lightmesh_render::Renderer;

use crate::PACKAGE;

pub const JOB: &str = "light map in Node";
const SIZE: [u32; 2] = [960, 540];

pub fn compare() {
    let (screen, mut random) = (Rect::new([0, 0], [1920, 1080]), Rng::with_seed(1));
    let mut anywhere = || Point::new(random.f64() * 1920.0, random.f64() * 1080.0);
    let square = |at: Point| -> [[f64; 2]; 4] {
        [0.0, 1.0, 2.0, 3.0].map(|it| (at + Point::from_angle(at.x + it * 1.57) * 26.0).into())
    };
    let crates: Vec<_> = (0..150).map(|_| square(anywhere())).collect();
    let solids = crates.iter().map(|&ring| Occluder::solid(Shape::polygon(ring)));
    let scene = Scene::bounded(screen, solids).expect("the crates are sound");
    let free = std::iter::repeat_with(anywhere).filter(|&at| scene.is_solid(at) == Ok(false));
    let lamps: Vec<[f64; 2]> = free.take(100).map(Into::into).collect();
    let stage = serde_json::json!({
        "screen": [0, 0, 1920, 1080], "size": SIZE, "crates": crates, "lamps": lamps,
        "range": 200, "sourceRadius": 10, "intensity": 0.25,
    });
    let mut node = Runner::start("node", &format!("{PACKAGE}/bench/light-map.js"), &stage);

    let (mut lighting, mut renderer, mut shift) = (Lighting::new(), Renderer::new(), 0.0);
    let lamp = |&at| Light::new(at, 200.0).source_radius(10.0).intensity(0.25);
    let ids: Vec<_> = lamps.iter().map(|at| lighting.add(lamp(at)).expect("it is sound")).collect();
    let mut pixels = vec![0; 4 * (SIZE[0] * SIZE[1]) as usize];
    let mut frame = || {
        shift = 0.01 - shift;
        for (&id, &[x, y]) in ids.iter().zip(&lamps) {
            lighting.edit(id, |it| it.position = Point::new(x + shift, y)).expect("it is sound");
        }
        let frame = lighting.frame(&scene, screen).expect("the screen is sound");
        renderer.light_map_into(&frame, &scene, screen, SIZE, &mut pixels).expect("it fits");
    };
    let [native, ours] = race([&mut || seconds(&mut frame), &mut || node.ask("frame").0]);
    let sum: f64 = pixels.iter().map(|&it| f64::from(it)).sum();
    assert!((node.ask("sum").1 / sum - 1.0).abs() < 1e-3, "the two maps differ");
    row(
        JOB,
        "100 soft lights, 150 crates",
        Seconds(ours),
        ("native", Seconds(native)),
        Target::Within(3.0),
    );
    let (size, budget) = (Bytes(node.ask("size").1), ("its budget", Bytes(500e3)));
    row("npm download, gzipped", "light build", size, budget, Target::Within(1.0));
}
