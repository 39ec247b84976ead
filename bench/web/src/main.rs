//! The npm package in Node, beside `visibility-polygon` there and the native engine here. The two
//! processes take turns.

mod light_map;
mod tabletop;

use std::cell::RefCell;
use std::hint::black_box;
use std::process::Command;

use bench_bindings::{Runner, features};
use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::{Input, standard};
use bench_harness::{Target, is_wanted, on_threads, race, row, seconds};
use lightmesh::{Point, Region};

const GROUP: usize = 100;
const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/js");

/// A runner that gives the time for one eye. Each group of eyes counts with its best time so far,
/// since a short run is seldom interrupted.
fn timed(eyes: &[Point], mut run: impl FnMut(&Point)) -> impl FnMut() -> f64 {
    let mut best = vec![f64::INFINITY; eyes.len().div_ceil(GROUP)];
    move || {
        for (group, best) in eyes.chunks(GROUP).zip(&mut best) {
            *best = best.min(seconds(|| group.iter().for_each(&mut run)));
        }
        best.iter().sum::<f64>() / eyes.len() as f64
    }
}

fn compare(input: &Input) {
    let Input { name, level, eyes } = input;
    let (scene, bounds) =
        (level.scene().expect("the level is sound"), level.bounds.expect("it has bounds"));
    let flat = |points: &[Point]| points.iter().flat_map(|it| [it.x, it.y]).collect::<Vec<_>>();
    let json = serde_json::json!({
        "bounds": flat(&[bounds.min, bounds.max]),
        "segments": flat(input.segments().as_flattened()),
        "eyes": flat(eyes),
    });
    let area: f64 =
        scene.views(eyes, Region::area).map(|area| area.expect("the eye is sound")).sum();
    let node = RefCell::new(Runner::start("node", &format!("{PACKAGE}/bench/outlines.js"), &json));
    let ask = |task| node.borrow_mut().ask(task);
    assert!((ask("area").1 / area - 1.0).abs() < 1e-9, "{name}: the areas differ");
    assert!(ask("peer error").1 < 1e-3, "{name}: visibility-polygon disagrees");

    let (mut region, mut outline) = (Region::default(), Vec::new());
    let fresh = |eye: &Point| drop(black_box(scene.view(eye).expect("the eye is sound").outline()));
    let refill = |eye: &Point| {
        scene.view_into(eye, &mut region).expect("the eye is sound");
        region.outline_into(black_box(&mut outline));
    };
    let [native, native_reused, kept, single, reused, batch, peer] = race([
        &mut timed(eyes, fresh),
        &mut timed(eyes, refill),
        &mut || ask("region").1,
        &mut || ask("single").1,
        &mut || ask("reused").1,
        &mut || ask("batch").1,
        &mut || ask("peer").1,
    ])
    .map(Seconds);
    let (job, lead) = ("outline in Node", if name == "iron" { 300.0 } else { 2.0 });
    let near = Target::Within(2.0);
    row(job, name, single, ("visibility-polygon", peer), Target::Ahead(lead));
    row(job, name, single, ("native", native), near);
    row(&format!("{job}, keeping the region"), name, kept, ("native", native), near);
    let native_reused = ("native, reusing its buffers", native_reused);
    row(&format!("{job}, into a buffer"), name, reused, native_reused, near);
    row(&format!("{job}, batched"), name, batch, native_reused, near);
    if name == "city" {
        let (size, budget) = (Bytes(ask("size").1), ("its budget", Bytes(150e3)));
        row("npm download, gzipped", "geometry build", size, budget, Target::Within(1.0));
    }
}

fn main() {
    let status =
        Command::new(format!("{PACKAGE}/scripts/build")).stdout(std::io::stderr()).status();
    assert!(status.is_ok_and(|it| it.success()), "the npm package could not be built");
    if is_wanted("outline in Node") {
        standard().iter().for_each(compare);
    }
    if is_wanted(tabletop::JOB) {
        tabletop::compare();
    }
    if is_wanted(light_map::JOB) {
        on_threads(1, light_map::compare);
    }
    let (script, own) = (format!("{PACKAGE}/bench/features.js"), ["tiles", "shadow shapes", "fog"]);
    on_threads(1, || features::compare("Node", ("node", &script), &own));
}
