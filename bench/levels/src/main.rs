//! How the readers and the commands scale, and what the command line adds to the library.

mod command;
mod growth;
mod program;
mod samples;

use std::path::Path;

use bench_harness::{Figure, Target, is_wanted, race, row, seconds};
use lightmesh_levels::{InMemory, Options, read_from};

/// Ten times the input may cost this much: linear, with room for caches and doubling buffers.
const LINEAR: Target = Target::Within(15.0);

fn main() {
    if is_wanted("command line") {
        command::beside_library();
    }
    if is_wanted("growth") {
        growth::of_commands();
    }
    if is_wanted("read") {
        samples::FORMATS.into_iter().for_each(|(format, make)| scaling(format, make));
    }
}

fn scaling(format: &str, make: fn(usize) -> InMemory) {
    let read = |files: &InMemory, name: &Path| {
        read_from(files, name, &Options::default()).expect("the sample is sound").level
    };
    let [small, large] = [1, 10].map(make);
    let name = small.level_name().expect("the sample has a level");
    // Turns of one length meet the same share of the machine's noise.
    let tenths = || [(); 10].map(|()| read(&small, name));
    let [one, ten] = race([&mut || seconds(tenths) / 10.0, &mut || seconds(|| read(&large, name))]);
    let [(edges, less), (more_edges, more)] = [&small, &large].map(|files| {
        let mut edges = 0;
        let count = || edges = read(files, name).occluders.iter().flat_map(|it| it.edges()).count();
        let peak = allocation_counter::measure(count).bytes_max;
        (edges, peak as f64)
    });
    assert!(more_edges.abs_diff(10 * edges) < edges, "{format}: {edges} edges, then {more_edges}");
    let input = format!("{format}, {more_edges} edges");
    row("read", &input, Figure::Seconds(ten), ("a tenth of it", Figure::Seconds(one)), LINEAR);
    row(
        "read, peak memory",
        &input,
        Figure::Bytes(more),
        ("a tenth of it", Figure::Bytes(less)),
        LINEAR,
    );
}
