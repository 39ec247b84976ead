//! Every feature through another language, on the awkward levels, beside the same job in Rust.

use std::ops::Range;
use std::time::{Duration, Instant};

use bench_harness::Figure::Seconds;
use bench_harness::awkward::KINDS;
use bench_harness::{Target, is_wanted, row, seconds};

use crate::Runner;
use crate::world::World;

/// The tasks that every language has. The table shows the first few.
const SHARED: [&str; 12] = [
    "build",
    "move every occluder",
    "ask kept regions",
    "add and remove",
    "views",
    "lines and rays",
    "batch of measures",
    "batch of lines",
    "who sees whom",
    "doors",
    "light levels",
    "shade",
];
const SHOWN: usize = 3;
/// A kind's usual size is divided by these.
const SMALL_AND_LARGE: [usize; 2] = [50, 5];
/// Quick tasks take more turns, since Node and .NET optimise only what has run for a while.
const TURNS: Range<usize> = 5..200;
const BUDGET: Duration = Duration::from_millis(300);

/// Whether the command line asks for every task on every level, at both sizes.
pub fn are_all_wanted() -> bool {
    std::env::args().any(|name| name == "everything")
}

/// Prints, for a few tasks, the level on which the language is furthest behind Rust; or else all
/// rows, with the language's `own` tasks.
pub fn compare(language: &str, (program, file): (&str, &str), own: &[&str]) {
    let job = |task| format!("{language}: {task}");
    let print = |task, (input, [ours, rust]): &(String, [f64; 2])| {
        row(&job(task), input, Seconds(*ours), ("Rust", Seconds(*rust)), Target::Within(3.0));
    };
    let (tasks, divisors): (Vec<&str>, _) = match are_all_wanted() {
        true => ([&SHARED, own].concat(), &SMALL_AND_LARGE[..]),
        false => {
            let shown = SHARED[..SHOWN].iter().filter(|&&task| is_wanted(&job(task)));
            (shown.copied().collect(), &SMALL_AND_LARGE[1..])
        }
    };
    let mut results = vec![Vec::new(); tasks.len()];
    for kind in KINDS.iter().filter(|_| !tasks.is_empty()) {
        for walls in divisors.iter().map(|divisor| kind.walls / divisor) {
            let mut world = World::new((kind.make)(walls));
            let mut runner = Runner::start(program, file, &world.setting());
            for (task, results) in tasks.iter().zip(&mut results) {
                let input = format!("{}, {walls} walls", kind.name);
                results.push((input, race(&mut world, &mut runner, task)));
            }
        }
    }
    for (&task, results) in tasks.iter().zip(&results) {
        let ratio = |(_, [ours, rust]): &(String, [f64; 2])| ours / rust;
        let worst = results.iter().map(ratio).fold(0.0, f64::max);
        let shown = results.iter().filter(|it| are_all_wanted() || ratio(it) == worst);
        shown.for_each(|result| print(task, result));
    }
}

/// The best times of the other language and of Rust.
fn race(world: &mut World, runner: &mut Runner, task: &str) -> [f64; 2] {
    let (start, mut best) = (Instant::now(), [f64::INFINITY; 2]);
    for _ in (0..TURNS.end).take_while(|&turn| turn < TURNS.start || start.elapsed() < BUDGET) {
        let ((time, sum), mut expected) = (runner.ask(task), 0.0);
        let rust = seconds(|| expected = world.run(task).expect("the task is sound"));
        assert!((sum - expected).abs() <= 1e-5 * expected, "{task}: {sum} is not {expected}");
        best = [best[0].min(time), best[1].min(rust)];
    }
    best
}
