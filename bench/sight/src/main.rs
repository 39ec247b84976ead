//! Benchmarks of scenes and sight.

mod cgal;
mod corners;
mod features;
mod growth;
mod lines;
mod regions;

fn main() {
    let inputs = bench_harness::levels::standard();
    inputs.iter().for_each(regions::run);
    inputs.iter().for_each(lines::run);
    growth::run();
    corners::run();
    features::run();
}
