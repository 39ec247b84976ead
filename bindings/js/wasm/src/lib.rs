//! The WebAssembly side of the npm package. It only converts; `../src` gives users the API.
//!
//! Each call takes its arguments as one list of numbers, and leaves its reply as another; see
//! `wire.rs`.

mod color;
#[cfg(feature = "full")]
mod full;
mod geometry;
#[cfg(feature = "light")]
mod light;
mod region;
mod scene;
mod sweep;
mod tiles;
mod wire;
