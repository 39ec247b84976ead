use std::hint::black_box;
use std::time::{Duration, Instant};

const LEAST_ROUNDS: usize = 3;
const BUDGET: Duration = Duration::from_millis(1500);
/// A quick runner repeats for this long in each round, to get as warm as a slow one.
const TURN: Duration = Duration::from_millis(50);

/// How long `job` takes, without dropping what it makes.
pub fn seconds<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _made = black_box(job());
    start.elapsed().as_secs_f64()
}

/// The least time that each runner reports. They take turns, so that noise strikes all alike.
pub fn race<const N: usize>(mut runners: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [f64::INFINITY; N]);
    for _ in (0..).take_while(|&round| round < LEAST_ROUNDS || start.elapsed() < BUDGET) {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                *best = best.min(runner());
            }
        }
    }
    best
}

/// Runs `job` on a pool of its own with this many threads.
pub fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("threads start").install(job)
}
