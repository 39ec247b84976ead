//! Moves never end on or beyond a wall, and go as far as they may.

use lightmesh::{Occluder, Point, Rect, Scene, Shape, Side, Transform, Walker};

use crate::brute_force::{Plan, distance};
use crate::worlds::World;
use crate::{assert_near, block, room, rounds, wall};

/// A target that is likely to be awkward: at a wall's end, along a wall, or a hair away.
fn target(world: &mut World, plan: &Plan, at: Point, last: Point) -> Point {
    let [a, b] = world.random.choice(&plan.walls).copied().unwrap_or([at, last]);
    let share = world.random.f64();
    let aim = match world.random.u8(..6) {
        0 => a,
        1 => a + (b - a) * share,
        2 => at + (b - a) * (2.0 * share - 1.0),
        3 => last,
        4 => world.lined_up_point(),
        _ => world.point(),
    };
    at + (aim - at) * [1.0, 1.0, 2.0, 0.1, 1e-7][world.random.usize(..5)]
}

#[test]
fn no_sequence_of_moves_ends_on_or_beyond_a_wall() {
    let (mut hits, mut steps) = (0, 0);
    for seed in 0..rounds(1000) {
        let mut world = World::new(seed, seed % 3 == 0);
        let radius = [0.0, 0.0, 1e-6, 0.25, 0.5][world.random.usize(..5)];
        let (plan, walker) = (Plan::of(&world.scene), Walker::disc(radius));
        let Some(mut at) = (0..99).map(|_| world.point()).find(|&it| plan.fits(it, radius + 1e-3))
        else {
            continue;
        };
        let (mut to, home) = (at, at);
        let tolerance = world.scene.contact_tolerance();
        for step in 0..2500 {
            to = target(&mut world, &plan, at, to);
            let to = if (to - home).length() > 12.0 { home } else { to };
            let slides = world.random.bool();
            let go = if slides { Scene::move_and_slide } else { Scene::move_and_stop };
            let moved = go(&world.scene, &walker, at, to).unwrap();
            let (end, case) = (moved.position, (seed, step, at, to));
            assert!(
                !moved.is_stuck && plan.fits(end, tolerance.max(radius - 1e-6)),
                "{case:?} {moved:?}"
            );
            assert!((end - at).length() <= (to - at).length() + 1e-4, "{case:?} {moved:?}");
            if moved.hit.is_none() {
                // A body that stands still may be eased away from a wall.
                assert!(end == to || (at == to && (end - at).length() < 1e-4), "{case:?}");
            } else {
                assert!(!plan.allows([at, to], radius + 1e-6), "{case:?} {moved:?}");
            }
            // The ends of a short way round a corner may have a wall between them.
            if !plan.is_lawful([at, end], 0.0) && radius < 0.1 {
                let way = plan.shortest([at, end], tolerance / 4.0, (1e-6, 8));
                assert!(
                    way.is_some_and(|it| it <= (to - at).length() + 1e-4),
                    "{case:?} {moved:?} {way:?}"
                );
            } else if radius > 0.1 && !slides {
                assert!(plan.is_lawful([at, end], radius - 1e-6), "{case:?} {moved:?}");
            } else if !plan.is_lawful([at, end], 0.0) {
                let way = plan.shortest_for_point([at, end]);
                assert!(
                    way.is_some_and(|it| it <= (to - at).length() + 1e-4),
                    "{case:?} {moved:?} {way:?}"
                );
            }
            (at, hits, steps) = (end, hits + u32::from(moved.hit.is_some()), steps + 1);
        }
    }
    assert!(steps > 2_000_000 && hits > steps / 4, "{hits} of {steps}");
}

#[test]
fn walls_that_shut_on_a_body_push_it_through_no_others() {
    let (mut pushed, mut stuck) = (0, 0);
    for seed in 0..rounds(1000) {
        let mut world = World::new(seed, false);
        let radius = [0.0, 0.25, 0.6][world.random.usize(..3)];
        let walker = Walker::disc(radius);
        for _ in 0..60 {
            let (before, at) = (
                Plan::of(&world.scene),
                [world.point(), world.lined_up_point()][world.random.usize(..2)],
            );
            if !before.fits(at, radius + 1e-3) {
                continue;
            }
            let door = world.occluder();
            let door = world.scene.add(door).unwrap();
            let (after, moved) =
                (Plan::of(&world.scene), world.scene.move_and_slide(&walker, at, at).unwrap());
            let (end, case) = (moved.position, (seed, at, moved));
            if moved.is_stuck {
                assert!(end == at && !after.fits(at, 1e-6), "{case:?}");
            } else {
                assert!(after.fits(end, world.scene.contact_tolerance()), "{case:?}");
                let plan = if after.fits(at, 1e-6) { &after } else { &before };
                let is_near = |way: f64| way < 2.0 * (end - at).length();
                assert!(
                    end == at
                        || plan.is_lawful([at, end], 0.0)
                        || plan.shortest_for_point([at, end]).is_some_and(is_near),
                    "{case:?}"
                );
            }
            (pushed, stuck) = (pushed + u32::from(end != at), stuck + u32::from(moved.is_stuck));
            world.scene.remove(door).unwrap();
        }
    }
    assert!(pushed > 1000 && stuck * 100 < pushed, "{pushed} {stuck}");
}

#[test]
fn a_move_stops_or_slides_and_says_what_it_hit() {
    let scene = room([wall([5, 0], [5, 10])]);
    let (fence, walker) = (scene.occluders().next().unwrap().0, Walker::disc(1.0));
    let stopped = scene.move_and_stop(&walker, [1, 1], [7, 9]).unwrap();
    let hit = stopped.hit.unwrap();
    assert_near((stopped.position - Point::new(4.0, 5.0)).length(), 0.0, 1e-9);
    assert_near(
        (hit.point - Point::new(5.0, 5.0)).length() + (hit.distance - 5.0).abs(),
        0.0,
        1e-9,
    );
    assert_eq!((hit.normal, hit.occluder), (Point::new(-1.0, 0.0), Some(fence)));

    let slid = scene.move_and_slide(&walker, [1, 1], [7, 8]).unwrap();
    assert_near((slid.position - Point::new(4.0, 8.0)).length(), 0.0, 1e-9);
    let cornered = scene.move_and_slide(&walker, [1, 1], [1e12, 1e12]).unwrap();
    assert_near((cornered.position - Point::new(4.0, 9.0)).length(), 0.0, 1e-7);
    assert_eq!(
        [cornered.hit, cornered.last_hit].map(|it| it.unwrap().occluder),
        [Some(fence), None]
    );
}

#[test]
fn a_slide_does_not_catch_on_the_seams_of_tiles() {
    for (radius, angle) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.7), (0.5, 0.7)] {
        let place = Transform::pose([0, 0], angle);
        let mut scene =
            Scene::new((0..50).map(|x| block([2 * x, -1], [2 * x + 1, 0]).placed(place))).unwrap();
        (0..50).for_each(|x| {
            _ = scene.add(block([2 * x + 1, -1], [2 * x + 2, 0]).placed(place)).unwrap()
        });
        let (mut at, push) =
            (place.apply(Point::new(1.0, 1.0)), place.apply(Point::new(0.09, -0.2)));
        for _ in 0..1000 {
            at = scene.move_and_slide(&Walker::disc(radius), at, at + push).unwrap().position;
        }
        assert_near((at - place.apply(Point::new(91.0, radius))).length(), 0.0, 1e-3);
    }
}

#[test]
fn positions_that_are_kept_as_f32_stay_in_their_room() {
    let ring = Shape::polygon([[100, 100], [900, 130], [500, 510], [870, 900], [130, 870]]);
    let scene = Scene::bounded(Rect::new([0, 0], [1000, 1000]), [Occluder::wall(ring)]).unwrap();
    let (mut random, mut at) = (fastrand::Rng::with_seed(3), [300.0_f32, 500.0]);
    let edges: Vec<_> = scene.occluders().next().unwrap().1.edges().collect();
    for _ in 0..100_000 {
        let to = at.map(|it| it + 900.0 * (random.f32() - 0.5));
        at = scene.move_and_slide(&Walker::point(), at, to).unwrap().position.into();
        assert!(crate::brute_force::encloses(
            edges.iter().copied(),
            Point::new(at[0].into(), at[1].into())
        ));
    }
}

#[test]
fn a_body_on_a_wall_stays_on_the_side_that_it_came_from() {
    let scene = room([wall([3, 0], [6, 10])]);
    let on_wall = scene.raycast([1, 5], [1.0, 0.3]).unwrap().unwrap().point;
    let moved = scene.move_and_slide(&Walker::point(), on_wall, [9, 7]).unwrap();
    assert!(moved.hit.is_some() && scene.sees([1, 5], moved.position).unwrap());
    assert!(!scene.is_on_wall(moved.position).unwrap());
}

#[test]
fn a_door_that_shuts_on_a_body_pushes_it_out_the_nearer_way() {
    for door in [Shape::segment([5, 4], [5, 6]), Shape::rectangle([4.5, 4.0], [5.5, 6.0])] {
        let (face, door) = if door.is_closed() {
            (5.5, Occluder::solid(door))
        } else {
            (5.0, Occluder::wall(door))
        };
        let scene = room([block([4, 0], [6, 4]), block([4, 6], [6, 10]), door]);
        let moved = scene.move_and_slide(&Walker::disc(0.4), [5.1, 4.5], [3.0, 4.5]).unwrap();
        assert_near((moved.position - Point::new(face + 0.4, 4.5)).length(), 0.0, 1e-6);
    }
    let scene = room([Occluder::floor(Shape::rectangle([0, 0], [5, 5]))]);
    for outside in [[7, 7], [-3, 2]] {
        let moved = scene.move_and_slide(&Walker::point(), outside, [2, 2]).unwrap();
        assert!(
            moved.is_stuck && moved.position == Point::new(outside[0].into(), outside[1].into())
        );
    }
}

#[test]
fn a_solid_that_lands_on_a_body_does_not_push_it_through_a_moving_wall() {
    let mut scene = room([]);
    let pen = Shape::polyline([[4, 4], [6, 4], [6, 6], [4, 6], [4, 4]]);
    scene.add(Occluder::wall(pen)).unwrap();
    scene.add(Occluder::solid(Shape::rectangle([5, 4], [6, 6]))).unwrap();
    let moved = scene.move_and_slide(&Walker::point(), [5.9, 5.0], [5.9, 5.0]).unwrap();
    assert_near(moved.position.x, 5.0, 1e-4);
}

#[test]
fn a_body_that_is_squeezed_can_still_walk_out() {
    let scene = room([wall([2, 4], [6, 4]), wall([2, 5], [6, 5])]);
    let moved = scene.move_and_slide(&Walker::disc(0.8), [4.0, 4.2], [8.0, 5.0]).unwrap();
    assert!(moved.position.x > 7.5, "{moved:?}");
}

#[test]
fn a_point_grazes_a_corner_as_a_line_of_sight_does() {
    let goes =
        |scene: Scene| scene.move_and_stop(&Walker::point(), [1, 5], [9, 5]).unwrap().hit.is_none();
    assert!(goes(room([block([3, 2], [5, 5])])));
    assert!(!goes(room([block([3, 2], [5, 5]), block([5, 5], [7, 8])])));
}

#[test]
fn a_disc_enters_a_one_way_ring_and_cannot_leave() {
    let pen = Occluder::wall(Shape::circle([5, 5], 3.0, 0.001)).one_way(Side::Left);
    let (scene, walker, mut at) = (room([pen.clone()]), Walker::disc(0.5), Point::new(0.6, 4.3));
    for _ in 0..2000 {
        at = scene.move_and_slide(&walker, at, at + Point::new(0.02, 0.0)).unwrap().position;
    }
    assert!(at.x > 7.0 && at.x < 7.5, "{at}");
    assert_near(pen.edges().map(|edge| distance(at, edge)).fold(9.0, f64::min), 0.5, 1e-6);
}
