//! The npm package in Node, beside `visibility-polygon` there and the native engine here. The two
//! processes take turns.

use std::cell::RefCell;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use bench_harness::levels::{Input, standard};
use bench_harness::{Figure::Seconds, Target, is_wanted, race, row, seconds};
use lightmesh::Region;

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

fn compare(node: &Node, input: &Input) {
    let Input { name, level, eyes } = input;
    let (scene, bounds) =
        (level.scene().expect("the level is sound"), level.bounds.expect("it has bounds"));
    let flat =
        |points: &[lightmesh::Point]| points.iter().flat_map(|it| [it.x, it.y]).collect::<Vec<_>>();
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
    let mut native = || {
        let all = seconds(|| {
            for eye in eyes {
                scene.view_into(eye, &mut region).expect("the eye is sound");
                region.outline_into(black_box(&mut outline));
            }
        });
        all / eyes.len() as f64
    };
    let [native, single, batch, peer] =
        race([&mut native, &mut || node.ask("single"), &mut || node.ask("batch"), &mut || {
            node.ask("peer")
        }])
        .map(Seconds);
    let (job, lead) = ("outline in Node", if name == "iron" { 300.0 } else { 2.0 });
    row(job, name, single, ("visibility-polygon", peer), Target::Ahead(lead));
    let target = if name == "iron" { Target::Within(2.0) } else { Target::None };
    row(job, name, single, ("native", native), target);
    row("outline in Node, batched", name, batch, ("native", native), Target::Within(2.0));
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
    node.0.into_inner().wait().expect("Node ends with its input");
}
