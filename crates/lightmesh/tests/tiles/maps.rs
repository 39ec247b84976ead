//! A map's edges and regions, against a count of faces and against a scene.

use std::collections::BTreeSet;

use fastrand::Rng;
use lightmesh::{Eye, Point, Rect, Region, Scene, Status, TileEdge, TileLayer, TileMap};

use crate::{assert_near, random_map, random_tile, tiles};

/// Anywhere on the map or just off it, and often on a line or a corner.
pub fn random_eye(map: &TileMap, random: &mut Rng) -> Eye {
    let offset = map.size().map(|side| match random.u8(..3) {
        0 => f64::from(random.u32(..=2 * side)) / 2.0,
        1 => f64::from(random.u32(..side)) + 0.5,
        _ => random.f64() * (f64::from(side) + 0.2) - 0.1,
    });
    let mut eye = Eye::at(map.bounds().min + Point::new(offset[0], offset[1]) * map.tile_size());
    eye.range = random.bool().then(|| random.f64() * 12.0 * map.tile_size());
    if random.u8(..3) == 0 { eye.cone(random.f64() * 7.0, random.f64() * 6.0) } else { eye }
}

#[test]
fn edges_cover_each_face_once_in_the_longest_runs() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let map = random_map(&mut random);
        let mut faces = BTreeSet::new();
        for tile in tiles(&map).filter(|&tile| map.is_solid(tile)) {
            for normal in Rect::new([0, 0], [0, 0]).padded(0.5).corners().map(|c| c + c.left()) {
                let beside = map.tile_at(map.center(tile) + normal);
                faces.extend(beside.filter(|&free| !map.is_solid(free)).map(|free| (tile, free)));
            }
        }
        let edges = map.edges();
        for &TileEdge { from, to, normal } in &edges {
            let length = (to - from).length();
            assert_eq!(normal.left() * length, to - from);
            for step in 0..length as u32 {
                let middle = from + normal.left() * (f64::from(step) + 0.5);
                let [solid, free] = [-0.5, 0.5].map(|k| map.tile_at(middle + normal * k).unwrap());
                assert!(faces.remove(&(solid, free)));
            }
            assert!(!edges.iter().any(|next| next.from == to && next.normal == normal));
        }
        assert!(faces.is_empty());
    }
}

#[test]
fn a_map_gives_the_regions_of_its_scene() {
    let (mut random, mut region) = (Rng::with_seed(2), Region::default());
    for round in 0..600 {
        let (origin, size) =
            [([0.0, 0.0], 1.0), ([-80.0, 48.0], 16.0), ([0.3, -7.1], 0.1)][round % 3];
        let map = random_map(&mut random).placed(origin, size).unwrap();
        let scene = map.scene().unwrap();
        for _ in 0..40 {
            let eye = random_eye(&map, &mut random);
            let expected = scene.view(&eye).unwrap();
            map.view_into(&eye, &mut region).unwrap();
            assert_eq!(region.status(), expected.status(), "{eye:?}");
            for (found, expected) in
                region.measures().values().into_iter().zip(expected.measures().values())
            {
                assert_near(found, expected, 1e-8 * (1.0 + expected));
            }
            for tile in tiles(&map) {
                assert_eq!(region.contains(map.center(tile)), expected.contains(map.center(tile)));
            }
        }
    }
}

#[test]
fn nothing_leaks_along_a_row_or_through_a_corner() {
    let map = TileMap::from_fn(9, 9, |x, y| x + y == 8).unwrap();
    assert_eq!(map.view([0.5, 0.5]).unwrap().area(), 36.0);
    assert!(map.cells_seen_from([0, 1], 20.0).unwrap().iter().all(|[x, y]| x + y <= 8));
    let map = TileMap::from_fn(9, 9, |_, y| y == 4).unwrap();
    let region = map.view([3.0, 1.0]).unwrap();
    assert_eq!((region.area(), region.outline().len()), (36.0, 4));
}

#[test]
fn an_edit_to_a_huge_map_shows_in_the_next_view() {
    let mut map = TileMap::new(4096, 4096).unwrap();
    let (eye, target) = (map.center([4000, 4000]), map.center([10, 4000]));
    for is_solid in [true, false] {
        assert!(map.set([3000, 4000], is_solid).unwrap());
        assert!(!map.set([3000, 4000], is_solid).unwrap());
        assert_eq!(map.view(eye).unwrap().contains(target), !is_solid);
        assert_eq!(
            map.cells_seen_from([4000, 4000], f64::INFINITY).unwrap().contains([10, 4000]),
            !is_solid
        );
    }
}

#[test]
fn a_layer_keeps_a_scene_in_step_with_edits() {
    let mut random = Rng::with_seed(3);
    let map =
        TileMap::from_fn(40, 35, |_, _| random.f64() < 0.15).unwrap().placed([-8, 3], 2.0).unwrap();
    let mut scene = Scene::bounded(map.bounds(), []).unwrap();
    let mut layer = TileLayer::new(map);
    for round in 0..150 {
        layer.set(random_tile(layer.map(), &mut random), random.bool()).unwrap();
        layer.sync(&mut scene).unwrap();
        if round % 60 == 10 {
            scene.settle().unwrap();
        }
        for _ in 0..10 {
            let eye = random_eye(layer.map(), &mut random);
            assert_near(
                scene.view(&eye).unwrap().area(),
                layer.map().view(&eye).unwrap().area(),
                1e-6,
            );
        }
    }
}

#[test]
fn a_layer_streams_the_chunks_round_an_eye() {
    let map = TileMap::from_fn(4096, 4096, |x, y| x % 7 == 0 && y % 5 == 0).unwrap();
    let mut scene = Scene::bounded(map.bounds(), []).unwrap();
    let mut layer = TileLayer::new(map);
    for step in 0..12 {
        let at = Point::new(30.5, 41.5) * (1.0 + f64::from(step * step) / 2.0);
        layer.sync_area(&mut scene, Rect::new(at, at).padded(10.0)).unwrap();
        assert!(scene.occluders().count() <= 9);
        let eye = Eye::at(at).range(10.0);
        assert_near(scene.view(&eye).unwrap().area(), layer.map().view(&eye).unwrap().area(), 1e-6);
    }
}

#[test]
fn bad_maps_and_queries_are_named() {
    let mut map = TileMap::from_rows(&["#.", ".."]).unwrap();
    let errors = [
        (TileMap::new(0, 4).unwrap_err(), "the map's size is (0, 4)"),
        (TileMap::new(u32::MAX, u32::MAX).unwrap_err(), "32768"),
        (TileMap::from_rows(&["##", "#"]).unwrap_err(), "the length of row 1 is 1"),
        (map.clone().placed([0, 0], -1.0).unwrap_err(), "the tile size is -1"),
        (map.clone().placed([0, 0], f64::NAN).unwrap_err(), "the tile size is NaN"),
        (map.clone().placed([1e14, 0.0], 0.1).unwrap_err(), "in scale with"),
        (map.set([2, 0], true).unwrap_err(), "the tile is (2, 0)"),
        (map.cells_seen_from([0, 2], 1.0).unwrap_err(), "the tile is (0, 2)"),
        (map.cells_seen_from([1, 1], f64::NAN).unwrap_err(), "the radius is NaN"),
    ];
    for (error, expected) in errors {
        assert!(error.to_string().contains(expected), "{error}");
    }
    assert!(map.view([f64::NAN, 0.0]).is_err());
    assert_eq!(map.view([0.5, 0.5]).unwrap().status(), Status::InsideSolid);
    assert_eq!(map.view([-1e9, 0.5]).unwrap().status(), Status::OutsideBounds);
    assert_eq!(map.tile_at([-0.5, 0.5]), None);
}
