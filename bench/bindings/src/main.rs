//! Python and C# beside Rust, and Python beside its peers. `bench/bindings/run` builds and runs it.

use std::cell::Cell;

use bench_bindings::{PLAYERS, Runner, features};
use bench_harness::Figure::Seconds;
use bench_harness::levels::{self, Input};
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Eye, Occluder, Point, Region, Scene, Shape};

/// A batch looks from each of the level's eyes this many times.
const REPEATS: usize = 20;
const BEARINGS: usize = 64;
/// Single calls in a turn.
const CALLS: usize = 250;
/// The peers are slow, so they look from only the first few eyes.
const FEW_EYES: usize = 20;

/// A level as closed walls, which every contestant takes.
struct Job {
    name: String,
    scene: Scene,
    /// Line `i` runs from eye `i` to the next.
    eyes: Vec<Point>,
    python: Runner,
    csharp: Runner,
}

impl Job {
    fn new(Input { name, level, eyes }: Input) -> Self {
        let mut rings: Vec<Vec<[f64; 2]>> = Vec::new();
        for occluder in &level.occluders {
            for ring in occluder.shape().rings() {
                let closed = ring.iter().chain(ring.first());
                rings.push(closed.map(|at| occluder.transform.apply(at).into()).collect());
            }
        }
        let bounds = level.bounds.expect("benchmark levels have bounds");
        let walls = rings.iter().map(|ring| Occluder::wall(Shape::polyline(ring)));
        let scene = Scene::bounded(bounds, walls).expect("the level is sound");
        let eyes = eyes.repeat(REPEATS);
        let setting = serde_json::json!({
            "bounds": [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y],
            "rings": rings,
            "eyes": eyes.iter().map(|eye| [eye.x, eye.y]).collect::<Vec<_>>(),
            "bearings": BEARINGS,
            "calls": CALLS,
            "few": FEW_EYES,
        });
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/runner.py");
        let (python, csharp) = (
            Runner::start("python3", script, &setting),
            Runner::start("dotnet", &assembly(), &setting),
        );
        Self { name, scene, eyes, python, csharp }
    }

    /// Does a task in Rust, and gives the sum of its answers.
    fn in_rust(scene: &Scene, eyes: &[Point], task: &str) -> f64 {
        let (lines, called) = (eyes.iter().zip(&eyes[1..=CALLS]), &eyes[..CALLS]);
        let mut region = Region::default();
        let count = |sees: Result<bool, _>| f64::from(sees.unwrap());
        match task {
            "measures" => scene.views(eyes, Region::measures).map(|it| it.unwrap().area).sum(),
            "range scans" => {
                let scans: Vec<_> = scene.views(eyes, |it| it.range_scan(BEARINGS)).collect();
                scans.into_iter().map(|scan| scan.unwrap()[0]).sum()
            }
            "sight lines" => {
                let mut answers = vec![false; eyes.len()];
                let line =
                    |at: usize| (Eye::at(eyes[at]), *eyes.get(at + 1).unwrap_or(&eyes[0]), 0.0);
                scene.sees_each_into(&mut answers, line).unwrap();
                answers.into_iter().filter(|&sees| sees).count() as f64
            }
            "sees" => lines.map(|(a, b)| count(scene.sees(a, b))).sum(),
            "view" => called.iter().map(|eye| scene.view(eye).unwrap().area()).sum(),
            "view into" => {
                let area = |eye| scene.view_into(eye, &mut region).map(|()| region.area()).unwrap();
                called.iter().map(area).sum()
            }
            _ => unreachable!("there is no task {task}"),
        }
    }

    /// Seconds an eye in the other language, and in Rust.
    fn race(&mut self, language: &str, task: &str, count: usize) -> [f64; 2] {
        let runner = if language == "Python" { &mut self.python } else { &mut self.csharp };
        let expected = Self::in_rust(&self.scene, &self.eyes, task);
        let mut other = || {
            let (time, sum) = runner.ask(task);
            assert!((sum / expected - 1.0).abs() < 1e-9, "{language} disagrees on {task}");
            time
        };
        let mut rust = || seconds(|| Self::in_rust(&self.scene, &self.eyes, task));
        race([&mut other, &mut rust]).map(|time| time / count as f64)
    }

    fn beside_rust(&mut self, language: &str, batches: &[&str], calls: [&str; 2], budget: f64) {
        for task in batches {
            let job = format!("{language}: batch of {task}, each");
            if is_wanted(&job) {
                let [other, rust] = self.race(language, task, self.eyes.len()).map(Seconds);
                row(&job, &self.name, other, ("Rust", rust), Target::Within(1.2));
            }
        }
        for task in calls {
            let job = format!("{language}: one {task} call");
            if is_wanted(&job) {
                let [other, rust] = self.race(language, task, CALLS);
                let allowed = format!("Rust + {}", Seconds(budget));
                let beside = (&*allowed, Seconds(rust + budget));
                row(&job, &self.name, Seconds(other), beside, Target::Within(1.0));
            }
        }
    }

    fn beside_peers(&mut self) {
        let job = "Python: one isovist's area";
        for peer in ["pysovist", "visilibity"].into_iter().filter(|_| is_wanted(job)) {
            let (python, sums) = (std::cell::RefCell::new(&mut self.python), Cell::new([0.0; 2]));
            let turn = |place: usize, task: &str| {
                let (time, sum) = python.borrow_mut().ask(task);
                sums.as_array_of_cells()[place].set(sum);
                time / FEW_EYES as f64
            };
            let [ours, theirs] = race([&mut || turn(0, "few views"), &mut || turn(1, peer)]);
            let error = (sums.get()[1] / sums.get()[0] - 1.0).abs();
            let name = match error < 1e-6 {
                true => peer.to_owned(),
                false => format!("{peer} (its areas are off by {error:.0e} in all)"),
            };
            let target = if self.name == "iron" { Target::Ahead(1000.0) } else { Target::None };
            row(job, &self.name, Seconds(ours), (&name, Seconds(theirs)), target);
        }
    }
}

fn assembly() -> String {
    std::env::var("BENCH_CSHARP").expect("bench/bindings/run sets BENCH_CSHARP")
}

fn main() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/features.py");
    let python = ["build from Shapely", "shadow shapes", "picture", "pickle"];
    features::compare("Python", ("python3", script), &python);
    let csharp = [&["tiles", "light meshes", "fog", "picture"][..], &PLAYERS].concat();
    features::compare("C#", ("dotnet", &assembly()), &csharp);
    if features::are_all_wanted() {
        return;
    }
    let inputs = [levels::real("arena"), levels::real("iron"), Some(levels::city(20))];
    for mut job in inputs.into_iter().flatten().map(Job::new) {
        let batches = ["measures", "sight lines", "range scans"];
        job.beside_rust("Python", &batches, ["sees", "view"], 2e-6);
        job.beside_rust("C#", &batches[..2], ["sees", "view into"], 0.2e-6);
        job.beside_peers();
    }
}
