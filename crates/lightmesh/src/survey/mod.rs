//! Looks a whole level over: where it leaks, what can be thinned, and what is seen from everywhere.

mod chains;
mod disjoint_sets;
mod gaps;
mod lattice;
mod simplify;

pub use gaps::Gap;
pub use lattice::{Lattice, MAX_SAMPLES};
