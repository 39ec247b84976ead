//! Tile worlds, sprite outlines and ray scans.

mod maps;
mod masks;
mod outlines;
mod scans;
mod tile_scans;

use fastrand::Rng;
use lightmesh::{Point, Shape, TileMap};

/// A small map with any share of solid tiles, sometimes wider than a word.
fn random_map(random: &mut Rng) -> TileMap {
    let width = if random.u8(..4) == 0 { random.u32(60..140) } else { random.u32(1..16) };
    let (height, share) = (random.u32(1..16), random.f64().powi(2) * 0.6);
    TileMap::from_fn(width, height, |_, _| random.f64() < share).unwrap()
}

fn tiles(map: &TileMap) -> impl Iterator<Item = [u32; 2]> + use<> {
    let [width, height] = map.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn random_tile(map: &TileMap, random: &mut Rng) -> [u32; 2] {
    map.size().map(|side| random.u32(..side))
}

fn ring_edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]])
}

fn ring_area(ring: &[Point]) -> f64 {
    ring_edges(ring).map(|[a, b]| a.cross(b)).sum::<f64>() / 2.0
}

fn area(shape: &Shape) -> f64 {
    shape.rings().map(ring_area).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
