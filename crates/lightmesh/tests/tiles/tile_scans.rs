//! The per-tile method, against exact regions.

use fastrand::Rng;
use lightmesh::{
    Channels, Eye, Occluder, RayScan, Rect, Region, Scene, Shape, Side, TileMap, TileScan,
};

use crate::scans::{assert_sound, random_boxes};
use crate::{assert_near, maps, random_map, random_tile, scans};

#[test]
fn rays_at_the_edges_ends_find_the_region_of_a_map_as_it_changes() {
    let (mut random, mut viewer) = (Rng::with_seed(1), TileScan::new(RayScan::corners()));
    for _ in 0..300 {
        let mut map = random_map(&mut random).placed([-3, 5], 2.0).unwrap();
        for _ in 0..5 {
            let eye = maps::random_eye(&map, &mut random);
            for _ in 0..2 {
                let (found, exact) = (viewer.view(&map, &eye).unwrap(), map.view(&eye).unwrap());
                assert_eq!(found.status(), exact.status());
                assert!(
                    (found.area() - exact.area()).abs() <= 1e-4 * (exact.area() + 1.0),
                    "{eye:?} {} {}",
                    found.area(),
                    exact.area()
                );
                assert_sound(&found);
                map.set(random_tile(&map, &mut random), random.bool()).unwrap();
            }
        }
    }
}

#[test]
fn a_scene_keeps_its_rules() {
    let (mut random, mut viewer, mut found) =
        (Rng::with_seed(2), TileScan::new(RayScan::corners()), Region::default());
    for round in 0..60 {
        let vary = |(index, block): (usize, Occluder)| match index % 8 {
            0 => block.height(1.0),
            1 => block.terrain(),
            2 => block.lit(),
            3 => block.one_way(Side::Right),
            4 => block.blocking(Channels::LIGHT),
            5 => Occluder::wall(block.shape().clone()).placed(block.transform),
            6 => block.clone().placed(block.transform.scaled([-1, 1])),
            _ => block,
        };
        let mut blocks = random_boxes(&mut random).into_iter().enumerate().map(vary);
        let standing = blocks.by_ref().take(round % 3 * 10);
        let mut scene = Scene::bounded(Rect::new([-20, -20], [20, 20]), standing).unwrap();
        for moving in blocks {
            scene.add(moving).unwrap();
        }
        for _ in 0..5 {
            let eye = scans::random_eye(&mut random);
            let last = scene.occluders().last().unwrap().0;
            for eye in [
                eye.clone(),
                eye.clone().height(2.0),
                eye.clone().channels(Channels::LIGHT),
                eye.ignoring(last),
            ] {
                viewer.view_scene_into(&scene, 3.0, &eye, &mut found).unwrap();
                let exact = scene.view(&eye).unwrap().area();
                assert_near(found.area(), exact, 1e-4 * exact);
                viewer.scan.view_into(&mut scene.caster(&eye).unwrap(), &eye, &mut found).unwrap();
                assert_near(found.area(), exact, 1e-4 * exact);
            }
        }
    }
}

#[test]
fn the_first_edge_in_the_list_need_not_be_the_nearest_hit() {
    // The long wall passes right by the eye's tile, yet toward +x it lies behind the short one.
    let [long, short] = [[[0.0, 1.5], [19.0, 0.0]], [[5.0, 0.0], [5.0, 0.8]]];
    let walls = [long, short].map(|[a, b]| Occluder::wall(Shape::segment(a, b)));
    let scene = Scene::bounded(Rect::new([-20, -20], [20, 20]), walls).unwrap();
    let (mut viewer, mut region) = (TileScan::new(RayScan::plain(4)), Region::default());
    viewer.view_scene_into(&scene, 1.0, [0.5, 0.5], &mut region).unwrap();
    assert_eq!(viewer.edges().next().unwrap().map(<[f64; 2]>::from), long);
    assert_near(viewer.scan.rays_cast()[0].end.x, 5.0, 1e-12);
}

#[test]
fn the_list_holds_only_facing_edges_in_range_and_serves_the_whole_tile() {
    let map = TileMap::from_fn(40, 9, |x, y| y == 4 && [5, 30].contains(&x)).unwrap();
    let mut viewer = TileScan::new(RayScan::corners());
    let mut list_for = |at: [f64; 2]| {
        viewer.view(&map, Eye::at(at).range(8.0)).unwrap();
        viewer.edges().collect::<Vec<_>>()
    };
    let list = list_for([1.1, 1.1]);
    assert_eq!(list.len(), 2);
    assert_eq!(list_for([1.9, 1.9]), list);
    assert_ne!(list_for([8.5, 1.5]), list);
}

#[test]
fn long_lists_give_the_same_regions() {
    let (mut random, mut viewer, mut found) =
        (Rng::with_seed(3), TileScan::new(RayScan::corners()), Region::default());
    for _ in 0..10 {
        let post = |index| {
            let [x, y] = [(); 2].map(|()| f64::from(random.i32(-200..200)) / 2.0);
            match index % 50 {
                0 => Occluder::wall(Shape::segment([x, y], [x + 40.0, y + 30.0])).terrain(),
                1 => Occluder::wall(Shape::segment([x, 90.0], [x + 45.0, 140.0])),
                _ => Occluder::solid(Shape::rectangle([x, y], [x + 0.5, y + 0.5])),
            }
        };
        let posts: Vec<_> = (0..600).map(post).collect();
        let scene = Scene::bounded(Rect::new([-150, -150], [150, 150]), posts).unwrap();
        for (eye, tile_size) in [([0.0, 0.0], 1.0), ([13.3, -40.1], 500.0)] {
            viewer.view_scene_into(&scene, tile_size, eye, &mut found).unwrap();
            let exact = scene.view(eye).unwrap().area();
            assert_near(found.area(), exact, 1e-4 * exact);
        }
    }
}
