//! What only the full build has.

mod files;
mod fog;
mod lighting;
mod paths;
#[cfg(target_arch = "wasm32")]
mod renderer;
mod scan;
mod survey;
mod texture;
mod values;
mod viewport;
