//! Moves and paths, against brute force that shares no code with the engine.

mod brute_force;
mod hiding;
mod moves;
mod questions;
mod routes;
mod rules;
mod worlds;

use lightmesh::{Occluder, Rect, Scene, Shape};

/// How many random scenes a test tries. `PROPTEST_CASES` asks for a longer run.
fn rounds(usual: u64) -> u64 {
    std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn wall(from: [i32; 2], to: [i32; 2]) -> Occluder {
    Occluder::wall(Shape::segment(from, to))
}

fn block(corner: [i32; 2], opposite: [i32; 2]) -> Occluder {
    Occluder::solid(Shape::rectangle(corner, opposite))
}

/// A square of side 10.
fn room(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    Scene::bounded(Rect::new([0, 0], [10, 10]), occluders).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
