//! Timing, inputs and the table that all benchmarks share. `scripts/bench` runs them.

pub mod awkward;
pub mod levels;
mod table;
mod timing;

pub use table::{Figure, Target, row};
pub use timing::{on_threads, race, seconds};

/// Whether the command line asks for this job: it names none, or a part of this one's name.
pub fn is_wanted(job: &str) -> bool {
    let mut names = std::env::args().skip(1).peekable();
    names.peek().is_none() || names.any(|name| job.contains(&name))
}
