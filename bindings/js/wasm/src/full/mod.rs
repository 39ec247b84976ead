//! What only the full build has.

mod files;
mod graph;
mod paths;
#[cfg(target_arch = "wasm32")]
mod renderer;
mod scan;
mod sunshine;
mod survey;
