//! The engine, through its public interface, against independent answers.

mod allocation;
mod bad_input;
mod brute_force;
mod cases;
mod checks;
mod clips;
mod crowds;
mod dead_ground;
mod edits;
mod floors;
mod junctions;
mod lines;
mod questions;
mod regions;
mod shapes;
mod shrunk;
mod soups;
mod sweep;
mod welds;
