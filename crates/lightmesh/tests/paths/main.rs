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
#[test]
#[ignore]
fn dump() {
    for seed in std::env::var("S").unwrap().split(',') {
        let (seed, ow) = (seed.trim_end_matches('o').parse().unwrap(), seed.ends_with('o'));
        let w = worlds::World::new(seed, ow);
        println!(
            "{seed} {:?} {:?}",
            w.scene.bounds(),
            w.scene.occluders().next().unwrap().1.transform
        );
        for (_, o) in w.scene.occluders() {
            println!(
                "  {:?} {:?} {:?}",
                o.body(),
                o.rules.one_way,
                o.shape().rings().flatten().map(|p| (p.x, p.y)).collect::<Vec<_>>()
            );
        }
    }
}
#[test]
#[ignore]
fn probe() {
    let w = worlds::World::new(10730, false);
    let t = w.scene.occluders().next().unwrap().1.transform;
    println!("{}", w.scene.triangles().count());
    let pts = [[6.5, 4.0], [4.5, 3.01], [3.9, 2.0], [2.0, 0.9], [2.0, 1.5]];
    for a in pts {
        for b in pts {
            print!(
                "{:?} ",
                lightmesh::Pathfinder::default()
                    .distance(&w.scene, t.apply(a), t.apply(b))
                    .unwrap()
            );
        }
        println!();
    }
}
