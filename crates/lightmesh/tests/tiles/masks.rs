//! Cell masks, against the regions of a scene.

use fastrand::Rng;
use lightmesh::{CellMask, Edge, EdgeKind, Eye, Point, Region, TileMap};

use crate::maps::random_eye;
use crate::{random_map, random_tile, ring_area, ring_edges, tiles};

/// The solid tiles that have a lit side of some length, or a corner at which two such sides meet.
fn lit_walls(map: &TileMap, region: &Region) -> Vec<[u32; 2]> {
    let walls: Vec<_> =
        region.edges().into_iter().filter(|edge| matches!(edge.kind, EdgeKind::Wall(_))).collect();
    let is_lit = |&tile: &[u32; 2]| {
        walls.iter().any(|wall| {
            let (length, to_center) =
                ((wall.to - wall.from).length(), map.center(tile) - wall.from);
            let along = (wall.to - wall.from) / length;
            let at = along.dot(to_center);
            (along.cross(to_center) + 0.5).abs() < 1e-6
                && (at + 0.5).min(length) - (at - 0.5).max(0.0) > 1e-6
        })
    };
    let hollow = |a: &Edge, b: &Edge| {
        (a.to - b.from).length() < 1e-9 && (a.to - a.from).cross(b.to - b.from) > 0.0
    };
    let unit = |edge: &Edge| (edge.to - edge.from) / (edge.to - edge.from).length();
    let pairs = walls.iter().zip(walls.iter().cycle().skip(1)).filter(|(a, b)| hollow(a, b));
    let corners: Vec<_> =
        pairs.filter_map(|(a, b)| map.tile_at(a.to + (unit(a) - unit(b)) * 0.5)).collect();
    tiles(map)
        .filter(|tile| is_lit(tile) || map.is_solid(*tile) && corners.contains(tile))
        .collect()
}

#[test]
fn a_room_shows_its_corner_tiles_unless_they_are_free() {
    let mut map = TileMap::from_fn(7, 5, |x, y| x % 6 == 0 || y % 4 == 0).unwrap();
    for expected in [35, 34] {
        for from in [[1, 1], [3, 2], [5, 3]] {
            assert_eq!(map.cells_seen_from(from, 20.0).unwrap().len(), expected);
            assert_eq!(map.cells_in(&map.view(map.center(from)).unwrap()).len(), expected);
        }
        map.set([0, 0], false).unwrap();
    }
}

#[test]
fn centers_agree_with_the_region() {
    let (mut random, mut mask) = (Rng::with_seed(4), CellMask::default());
    for _ in 0..500 {
        let map = random_map(&mut random);
        let scene = map.scene().unwrap();
        for _ in 0..8 {
            let from = random_tile(&map, &mut random);
            let radius =
                [f64::INFINITY, random.f64() * 70.0, random.u8(..9).into()][random.usize(..3)];
            map.cells_seen_from_into(from, radius, &mut mask).unwrap();
            let region = scene.view(map.center(from)).unwrap();
            let walls = lit_walls(&map, &region);
            let is_seen = |&tile: &[u32; 2]| {
                (map.center(tile) - map.center(from)).length() <= radius
                    && (region.contains(map.center(tile)) || walls.contains(&tile))
            };
            let expected: Vec<_> = tiles(&map).filter(is_seen).collect();
            assert_eq!(mask.iter().collect::<Vec<_>>(), expected, "from {from:?}, radius {radius}");
            assert_eq!(mask.len(), expected.len());
            assert!(tiles(&map).all(|tile| mask.contains(tile) == expected.contains(&tile)));
        }
    }
}

#[test]
fn sight_between_free_tiles_is_mutual() {
    let mut random = Rng::with_seed(5);
    let map = TileMap::from_fn(70, 30, |_, _| random.f64() < 0.08).unwrap();
    let masks: Vec<_> = tiles(&map).map(|tile| map.cells_seen_from(tile, 40.0).unwrap()).collect();
    for (from, mask) in tiles(&map).zip(&masks) {
        assert_eq!(mask.is_empty(), map.is_solid(from));
        for [x, y] in mask.iter().filter(|&tile| !map.is_solid(tile)) {
            assert!(masks[(y * 70 + x) as usize].contains(from));
        }
    }
}

#[test]
fn ties_hold_across_the_widest_map() {
    let mut random = Rng::with_seed(6);
    for size in [[32768, 5], [5, 32768]] {
        let map = TileMap::from_fn(size[0], size[1], |_, _| random.u32(..20_000) == 0).unwrap();
        for from in [[0, 0], size.map(|side| side - 2), size.map(|side| side / 2)] {
            let mask = map.cells_seen_from(from, f64::INFINITY).unwrap();
            let region = map.view(map.center(from)).unwrap();
            let mut free = tiles(&map).filter(|&tile| !map.is_solid(tile));
            assert!(free.all(|tile| mask.contains(tile) == region.contains(map.center(tile))));
        }
    }
}

/// The area of `outline` within the unit square round `center`.
fn overlap(outline: &[Point], center: Point) -> f64 {
    let mut ring: Vec<Point> = outline.iter().map(|&point| point - center).collect();
    for _ in 0..4 {
        let mut kept = Vec::new();
        for [a, b] in ring_edges(&ring) {
            kept.extend((a.x <= 0.5).then_some(a));
            kept.extend(
                ((a.x <= 0.5) != (b.x <= 0.5)).then(|| a + (b - a) * ((0.5 - a.x) / (b.x - a.x))),
            );
        }
        ring = kept.into_iter().map(Point::left).collect();
    }
    ring_area(&ring)
}

#[test]
fn any_part_agrees_with_clipping_the_region_to_each_tile() {
    let (mut random, mut mask) = (Rng::with_seed(7), CellMask::default());
    for _ in 0..300 {
        let map = random_map(&mut random);
        let eye: Eye = random_eye(&map, &mut random).arc_tolerance(1e-5);
        let region = map.view(&eye).unwrap();
        map.cells_in_into(&region, &mut mask);
        let (outline, walls) = (region.outline(), lit_walls(&map, &region));
        for tile in tiles(&map) {
            let expected = walls.contains(&tile) || overlap(&outline, map.center(tile)) > 1e-10;
            assert_eq!(mask.contains(tile), expected, "{tile:?} from {eye:?}");
        }
    }
}

#[test]
fn warm_queries_allocate_nothing() {
    let mut random = Rng::with_seed(8);
    let map = TileMap::from_fn(100, 100, |_, _| random.f64() < 0.05).unwrap();
    let (mut mask, mut region) = (CellMask::default(), Region::default());
    let mut look = || {
        for tile in tiles(&map).step_by(97) {
            map.cells_seen_from_into(tile, 30.0, &mut mask).unwrap();
            map.view_into(Eye::at(map.center(tile)).range(30.0), &mut region).unwrap();
            map.cells_in_into(&region, &mut mask);
        }
    };
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}
