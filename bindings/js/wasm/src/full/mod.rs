//! What only the full build has.

mod files;
mod fog;
mod graph;
mod lighting;
mod paths;
#[cfg(target_arch = "wasm32")]
mod renderer;
mod scan;
mod sunshine;
mod survey;
mod texture;
mod values;
mod viewport;
