//! Races other languages against Rust. `bench/web` shares it.

pub mod features;
mod runner;
mod world;

pub use runner::Runner;
pub use world::PLAYERS;
