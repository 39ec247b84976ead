//! Looks a whole level over: where it leaks, what can be thinned, what is seen from everywhere, and
//! where the sun shines.

mod casters;
mod cells;
mod chains;
mod drift;
mod gaps;
mod graph;
mod lattice;
mod progress;
mod shade_hours;
mod simplify;
mod sky;
mod sunshine;

pub use cells::Cells;
pub use gaps::Gap;
pub use graph::{Graph, GraphMeasures, MAX_GRAPH_NODES, MAX_GRAPH_RUNS};
pub use lattice::{Lattice, MAX_SAMPLES};
pub use progress::Progress;
pub use sky::{Date, MAX_PATH_SUNS, Sky};
pub use sunshine::{Sensor, Sunshine, Surface};
