//! Tile maps beside libtcod, tracing, and the cost and error of each method.

mod maps;
mod methods;
mod tcod;
mod tracing;

use bench_harness::is_wanted;

fn main() {
    let jobs: [(&str, fn()); _] = [
        ("cell mask", maps::masks),
        ("tile view", maps::views),
        ("tile edit", maps::edits),
        ("trace", tracing::run),
        ("method", methods::run),
    ];
    jobs.into_iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, run)| run());
}

/// A runner that reports the mean over `items` of the least time that each has taken so far.
fn best_of_each<T>(items: &[T], mut time: impl FnMut(&T) -> f64) -> impl FnMut() -> f64 {
    let mut best = vec![f64::INFINITY; items.len()];
    move || {
        for (item, best) in items.iter().zip(&mut best) {
            *best = best.min(time(item));
        }
        best.iter().sum::<f64>() / items.len() as f64
    }
}
