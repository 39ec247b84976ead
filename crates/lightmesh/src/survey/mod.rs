//! Looks a whole level over: where it leaks, what can be thinned, what is seen from everywhere, and
//! where the sun shines.

mod casters;
mod cells;
mod chains;
mod drift;
mod graph;
mod progress;
mod sky;
mod sunshine;
mod disjoint_sets;
mod gaps;
mod lattice;
mod simplify;

pub use cells::Cells;
pub use gaps::Gap;
pub use graph::{Graph, GraphMeasures, MAX_GRAPH_NODES, MAX_GRAPH_RUNS};
pub use progress::Progress;
pub use sky::{Date, MAX_PATH_SUNS, Sky};
pub use sunshine::{Sensor, Sunshine, Surface};
pub use lattice::{Lattice, MAX_SAMPLES};
