//! What stops a walker, and what is refused.

use lightmesh::{
    Channels, Color, Error, Occluder, Pathfinder, Scene, Shape, Side, Transform, Walker,
};

use crate::{block, room, wall};

/// Whether the walker gets from the west of the room to the east. Moves and paths must agree.
fn passes(scene: &Scene, walker: &Walker) -> bool {
    let moves = scene.move_and_stop(walker, [1, 5], [9, 5]).unwrap().hit.is_none();
    let length = Pathfinder::new(walker.clone()).distance(scene, [1, 5], [9, 5]).unwrap();
    assert_eq!(length, moves.then_some(8.0));
    moves
}

#[test]
fn channels_heights_and_sides_say_what_stops_a_walker() {
    let (fence, hedge) = (|| wall([5, 0], [5, 10]), || block([4, 0], [6, 10]));
    for radius in [0.0, 0.5] {
        let walker = Walker::disc(radius);
        let (sound, person) =
            (walker.clone().channels(Channels::SOUND), walker.clone().height(1.8).step(0.2));
        for (occluder, walker, is_passed) in [
            (fence().blocking(Channels::SIGHT | Channels::LIGHT), &walker, true),
            (fence().blocking(Channels::custom(0)), &walker, false),
            (fence().blocking(Channels::custom(0)), &sound, true),
            (fence().blocking(Channels::custom(1)), &sound, false),
            (fence().tint(Color::WHITE), &walker, false),
            (fence().terrain(), &walker, false),
            (hedge().terrain(), &walker, false),
            (hedge().lit(), &walker, false),
            (fence().one_way(Side::Left), &walker, false),
            (fence().one_way(Side::Right), &walker, true),
            (fence().height(0.2), &walker, false),
            (fence().height(0.2), &person, true),
            (hedge().height(0.3), &person, false),
            (hedge().floating(0.7, 0.8), &walker, true),
            (hedge().floating(0.7, 0.8), &person, false),
            (hedge().floating(1.8, 3.0), &person, true),
        ] {
            let mut moving = room([]);
            let id = moving.add(occluder.clone()).unwrap();
            for mut scene in [room([occluder.clone()]), moving] {
                assert_eq!(passes(&scene, walker), is_passed, "{occluder:?} {walker:?}");
                assert!(passes(&scene, &walker.clone().ignoring(id)));
                scene.set_open(id, true).unwrap();
                assert!(passes(&scene, walker));
            }
        }
    }
}

#[test]
fn the_edge_of_a_floor_stops_every_walker() {
    let floor =
        |x| Occluder::floor(Shape::rectangle([x, 0], [x + 4, 10])).blocking(Channels::SIGHT);
    assert!(!passes(&room([floor(0), floor(6)]), &Walker::point()));
    assert!(passes(&room([floor(0), floor(3), floor(6)]), &Walker::disc(0.5)));
}

#[test]
fn a_weld_closes_a_gap_in_either_layer() {
    let halves = [[[5.0, 0.0], [5.0, 4.95]], [[5.0, 5.05], [5.0, 10.0]]]
        .map(|it| Occluder::wall(Shape::polyline(it)));
    assert!(passes(&room(halves.clone()), &Walker::point()));
    for standing in 0..=2 {
        let builder = Scene::builder().bounds(room([]).bounds().unwrap()).weld(0.2);
        let mut scene = builder.occluders(halves[..standing].to_vec()).build().unwrap();
        halves[standing..].iter().for_each(|half| _ = scene.add(half.clone()).unwrap());
        assert!(!passes(&scene, &Walker::point()));
    }
}

#[test]
fn a_finder_follows_more_edits_than_the_scene_remembers_and_other_scenes_too() {
    let (mut scene, mut finder) = (room([]), Pathfinder::new(Walker::point()));
    let cart = scene.add(wall([0, 0], [0, 8])).unwrap();
    for moves in [1, 300, 5000, 20_000] {
        for x in (0..moves).map(|k| f64::from(k % 7)).chain([5.0]) {
            scene.place(cart, Transform::at([x, 0.0])).unwrap();
        }
        assert_eq!(finder.distance(&scene, [2, 4], [8, 4]), Ok(Some(10.0)));
        scene.place(cart, Transform::at([1, 0])).unwrap();
        assert_eq!(finder.distance(&scene, [2, 4], [8, 4]), Ok(Some(6.0)));
    }
    assert_eq!(finder.distance(&room([wall([5, 0], [5, 10])]), [2, 4], [8, 4]), Ok(None));
}

#[test]
fn bad_input_is_named() {
    let (mut scene, nowhere) = (room([]), [f64::NAN, 0.0]);
    let mut finder = Pathfinder::new(Walker::point());
    let mut fat = Pathfinder::new(Walker::disc(f64::INFINITY));
    for (error, name) in [
        (
            scene.move_and_slide(&Walker::disc(-1.0), [1, 1], [2, 2]).err(),
            "the walker's radius is -1.0",
        ),
        (scene.move_and_stop(&Walker::point(), [1, 1], nowhere).err(), "the target is (NaN"),
        (finder.path(&scene, nowhere, [1, 1]).err(), "the start is (NaN"),
        (finder.distances(&scene, [1, 1], &[[2.0, 2.0], nowhere], 5.0).err(), "target 1 is (NaN"),
        (finder.distances(&scene, [1, 1], &[[2, 2]], f64::NAN).err(), "the limit is NaN"),
        (finder.hide(&scene, [1, 1], &[], None, -1.0).err(), "the limit is -1.0"),
        (fat.path(&Scene::new([]).unwrap(), [1, 1], [2, 2]).err(), "the walker's radius is inf"),
        (Scene::new([]).unwrap().free_space(&Walker::point()).err(), "the free space has no end"),
    ] {
        assert!(error.as_ref().unwrap().to_string().starts_with(name), "{error:?}");
    }
    let id = scene.add(wall([1, 1], [2, 2])).unwrap();
    scene.remove(id).unwrap();
    assert_eq!(scene.solids(&Walker::point().ignoring(id)), Err(Error::StaleId(id)));
}

#[test]
fn huge_and_tiny_numbers_neither_panic_nor_hang() {
    let sizes = [0.0, 1e-300, 1e-9, 0.3, 7.0, 1e4, 1e15];
    for scene in [
        room([block([4, 4], [6, 6])]),
        Scene::new([block([4, 4], [6, 6])]).unwrap(),
        Scene::new([]).unwrap(),
    ] {
        for (radius, far) in sizes.into_iter().flat_map(|radius| sizes.map(|far| (radius, far))) {
            let (walker, ends) = (Walker::disc(radius), [[1.0, 2.0], [far, -far], [-far, 5.0]]);
            let mut finder = Pathfinder::new(walker.clone());
            let viewers = [lightmesh::Viewer::new(lightmesh::Eye::at([2, 2]).range(far))];
            for (from, to) in ends.into_iter().flat_map(|from| ends.map(|to| (from, to))) {
                assert!(scene.move_and_slide(&walker, from, to).unwrap().position.x.is_finite());
                assert!(
                    finder.path(&scene, from, to).unwrap().is_none_or(|it| it.length.is_finite())
                );
                _ = finder.hide(&scene, from, &viewers, Some(&mut Default::default()), far);
                scene.nearest_wall(from).unwrap();
                scene.raycast_all(from, [1, 1]).unwrap();
            }
            finder.corner_graph(&scene).unwrap();
            _ = scene.free_space(&walker);
        }
    }
}
