//! The npm package in Node, beside `visibility-polygon` there and the native engine here. The two
//! processes take turns.

use std::cell::RefCell;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::{Input, standard};
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Point, Region};

const GROUP: usize = 100;
const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/js");

/// `bindings/js/bench/runner.js`, which answers each line with a number.
struct Node(RefCell<Child>);

impl Node {
    fn start() -> Self {
        let mut node = Command::new("node");
        node.arg(format!("{PACKAGE}/bench/runner.js")).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(node.spawn().expect("Node.js is installed").into())
    }

    fn ask(&self, line: &str) -> f64 {
        let (mut child, mut answer) = (self.0.borrow_mut(), String::new());
        writeln!(child.stdin.as_mut().expect("it is piped"), "{line}").expect("Node is running");
        let mut output = BufReader::new(child.stdout.as_mut().expect("it is piped"));
        output.read_line(&mut answer).expect("Node answers");
        answer.trim().parse().expect("Node answers with a number")
    }
}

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

fn compare(node: &Node, input: &Input) {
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
    assert!((node.ask(&json.to_string()) / area - 1.0).abs() < 1e-9, "{name}: the areas differ");
    assert!(node.ask("peer error") < 1e-3, "{name}: visibility-polygon disagrees");

    let (mut region, mut outline) = (Region::default(), Vec::new());
    let fresh = |eye: &Point| drop(black_box(scene.view(eye).expect("the eye is sound").outline()));
    let refill = |eye: &Point| {
        scene.view_into(eye, &mut region).expect("the eye is sound");
        region.outline_into(black_box(&mut outline));
    };
    let [native, native_reused, kept, single, reused, batch, peer] = race([
        &mut timed(eyes, fresh),
        &mut timed(eyes, refill),
        &mut || node.ask("region"),
        &mut || node.ask("single"),
        &mut || node.ask("reused"),
        &mut || node.ask("batch"),
        &mut || node.ask("peer"),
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
}

fn main() {
    if !is_wanted("outline in Node") {
        return;
    }
    let mut build = Command::new(format!("{PACKAGE}/scripts/build"));
    let status = build.arg("geometry").stdout(std::io::stderr()).status();
    assert!(status.is_ok_and(|it| it.success()), "the npm package could not be built");
    let node = Node::start();
    standard().iter().for_each(|input| compare(&node, input));
    let (size, budget) = (Bytes(node.ask("size")), ("its budget", Bytes(150e3)));
    row("npm download, gzipped", "geometry build", size, budget, Target::Within(1.0));
    node.0.into_inner().wait().expect("Node ends with its input");
}
