//! Tile maps beside libtcod, tracing, and the cost and error of each method.

mod maps;
mod tcod;
mod tracing;

use bench_harness::is_wanted;

fn main() {
    let jobs: [(&str, fn()); _] = [
        ("cell mask", maps::masks),
        ("tile view", maps::views),
        ("tile edit", maps::edits),
        ("trace", tracing::run),
    ];
    jobs.into_iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, run)| run());
}
