//! Lengths and points of paths.

use std::f64::consts::{FRAC_PI_2, PI};

use lightmesh::{Occluder, Path, Pathfinder, Point, Rect, Scene, Shape, Side, Walker};

use crate::brute_force::Plan;
use crate::worlds::World;
use crate::{assert_near, block, room, rounds, wall};

/// The path joins its ends, keeps off the walls, is as long as it says, and can be walked.
#[track_caller]
pub fn assert_sound(scene: &Scene, walker: &Walker, [from, to]: [Point; 2], path: &Path) {
    let (plan, legs) = (Plan::of(scene), path.points.windows(2).map(|it| [it[0], it[1]]));
    assert_eq!([path.points[0], *path.points.last().unwrap()], [from, to]);
    let length: f64 = legs.clone().map(|[a, b]| (b - a).length()).sum();
    let most = path.length * if walker.radius > 0.0 { 1.006 } else { 1.0 };
    assert!(path.length - 1e-5 <= length && length <= most + 1e-5, "{length} for {path:?}");
    for [a, b] in legs {
        assert!(plan.is_lawful([a, b], (walker.radius - 1e-6).max(0.0)), "{a} to {b} in {path:?}");
        assert_eq!(scene.move_and_stop(walker, a, b).unwrap().hit, None, "{a} to {b} in {path:?}");
    }
}

fn two_places(world: &mut World, plan: &Plan, radius: f64) -> Option<[Point; 2]> {
    let is_lined_up = world.random.bool();
    let points = (0..40).map(|_| if is_lined_up { world.lined_up_point() } else { world.point() });
    let is_off_gates = |&at: &Point| {
        plan.one_way.iter().all(|&it| crate::brute_force::distance(at, it) > radius + 1e-3)
    };
    let mut points = points.filter(|&at| plan.fits(at, radius + 1e-3)).filter(is_off_gates);
    Some([points.next()?, points.next()?]).filter(|[a, b]| a != b)
}

#[test]
fn a_points_path_is_as_short_as_brute_force_finds() {
    let (mut bent, mut parted) = (0, 0);
    for seed in 0..rounds(500) {
        let mut world = World::new(seed, seed % 3 == 0);
        let (plan, mut finder) = (Plan::of(&world.scene), Pathfinder::new(Walker::point()));
        for ends in (0..6).filter_map(|_| two_places(&mut world, &plan, 0.0)).collect::<Vec<_>>() {
            let path = finder.path(&world.scene, ends[0], ends[1]).unwrap();
            let expected = plan.shortest_for_point(ends);
            assert_eq!(path.is_some(), expected.is_some(), "seed {seed}: {ends:?} {path:?}");
            parted += u32::from(path.is_none());
            let Some((path, expected)) = path.zip(expected) else { continue };
            assert!(
                (-1e-7..2e-4).contains(&(expected - path.length)),
                "seed {seed}: {expected} {path:?}"
            );
            assert_sound(&world.scene, finder.walker(), ends, &path);
            bent += u32::from(path.points.len() > 2);
        }
    }
    assert!(bent > 1000 && parted > 25, "{bent} {parted}");
}

#[test]
fn a_discs_path_is_sound_and_no_longer_than_any_that_brute_force_finds() {
    let (mut bent, mut parted) = (0, 0);
    for seed in 0..rounds(300) {
        let mut world = World::new(seed, seed % 3 == 0);
        let radius = [0.02, 0.2, 0.35, 0.49, 0.7][world.random.usize(..5)];
        let (plan, mut finder) = (Plan::of(&world.scene), Pathfinder::new(Walker::disc(radius)));
        for ends in (0..3).filter_map(|_| two_places(&mut world, &plan, radius)).collect::<Vec<_>>()
        {
            let path = finder.path(&world.scene, ends[0], ends[1]).unwrap();
            let most = plan.shortest(ends, radius, (radius + 1e-6, 24)).unwrap_or(f64::INFINITY);
            let length = path.as_ref().map_or(f64::INFINITY, |path| path.length);
            // A disc that passes a one-way wall and turns straight back may have no corner to bend at.
            let slack = if plan.one_way.is_empty() { 1e-6 } else { 3.0 * radius };
            assert!(length <= most + slack, "seed {seed}: {ends:?} {most} {path:?}");
            parted += u32::from(path.is_none());
            if let Some(path) = path {
                assert_sound(&world.scene, finder.walker(), ends, &path);
                bent += u32::from(path.points.len() > 2);
            }
        }
    }
    assert!(bent > 250 && parted > 25, "{bent} {parted}");
}

#[test]
fn the_degenerate_cases_match_brute_force() {
    #[derive(serde::Deserialize)]
    struct Case {
        bounds: [f64; 4],
        walls: Vec<Vec<[f64; 2]>>,
    }
    let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let file = entry.unwrap().path();
        let Ok(case) = serde_json::from_slice::<Case>(&std::fs::read(&file).unwrap()) else {
            continue;
        };
        let bounds = Rect::new([case.bounds[0], case.bounds[1]], [case.bounds[2], case.bounds[3]]);
        let walls = case.walls.iter().map(|points| Occluder::wall(Shape::polyline(points)));
        let (scene, size) = (Scene::bounded(bounds, walls).unwrap(), bounds.size());
        let (plan, mut finder) = (Plan::of(&scene), Pathfinder::new(Walker::point()));
        let hair = bounds.extent() * 2e-8;
        for _ in 0..4 {
            let ends = [(); 2]
                .map(|()| bounds.min + Point::new(size.x * random.f64(), size.y * random.f64()));
            let found = finder.distance(&scene, ends[0], ends[1]).unwrap().unwrap_or(-1.0);
            let expected = plan.shortest(ends, hair, (2.0 * hair, 6)).unwrap_or(-1.0);
            assert!(
                (expected - found).abs() < 200.0 * hair,
                "{file:?} {ends:?}: {found} {expected}"
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 4 * 62);
}

#[test]
fn a_finder_that_has_followed_edits_answers_as_a_new_one_does() {
    for seed in 0..rounds(200) {
        let mut world = World::new(seed, seed % 4 == 0);
        let walker = Walker::disc([0.0, 0.3][seed as usize % 2]);
        let mut finder = Pathfinder::new(walker.clone());
        finder.prepare(&world.scene).unwrap();
        for _ in 0..30 {
            (0..world.random.u8(..3)).for_each(|_| world.edit());
            let (from, to) = (world.point(), world.point());
            let fresh = Pathfinder::new(walker.clone()).path(&world.scene, from, to);
            assert_eq!(finder.path(&world.scene, from, to), fresh, "seed {seed}");
        }
    }
}

#[test]
fn distances_are_the_lengths_of_paths_within_the_limit() {
    for seed in 0..rounds(200) {
        let mut world = World::new(seed, seed % 4 == 0);
        let mut finder = Pathfinder::new(Walker::disc([0.0, 0.3][seed as usize % 2]));
        let (from, limit) = (world.point(), [5.0, f64::INFINITY][world.random.usize(..2)]);
        let targets: Vec<_> = (0..30).map(|_| world.lined_up_point()).collect();
        let found = finder.distances(&world.scene, from, &targets, limit).unwrap();
        for (to, found) in targets.into_iter().zip(found) {
            let expected =
                finder.distance(&world.scene, from, to).unwrap().filter(|&it| it <= limit);
            assert!(
                (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-5,
                "seed {seed}: {to} {found:?} {expected:?}"
            );
        }
    }
}

#[test]
fn a_goal_on_a_one_way_wall_is_reached_directly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds(200) {
        let mut place = || Point::new(1.0 + 8.0 * random.f64(), 1.0 + 8.0 * random.f64());
        let (tip, end, from) = (place(), place(), place());
        let scene = room([Occluder::wall(Shape::segment(tip, end)).one_way(Side::Left)]);
        let mut finder = Pathfinder::new(Walker::point());
        for to in [tip, end, (tip + end) / 2.0] {
            let straight = (to - from).length();
            let each = finder.distances(&scene, from, &[to], f64::INFINITY).unwrap()[0];
            for length in [each, finder.distance(&scene, from, to).unwrap()] {
                assert!((length.unwrap() - straight).abs() < 1e-5, "{from} to {to}: {length:?}");
            }
        }
    }
}

#[test]
fn lengths_are_exact() {
    let scene = room([wall([5, 0], [5, 6])]);
    let mut finder = Pathfinder::new(Walker::point());
    assert_eq!(finder.distance(&scene, [2, 2], [8, 2]), Ok(Some(10.0)));
    assert_eq!(
        finder.distances(&scene, [2, 2], &[[8, 2], [9, 2]], 10.0),
        Ok(vec![Some(10.0), None])
    );
    assert_eq!(finder.path(&scene, [2, 2], [2, 2]).unwrap().unwrap().length, 0.0);

    let mut finder = Pathfinder::new(Walker::disc(1.0));
    assert_near(finder.distance(&scene, [4, 2], [6, 2]).unwrap().unwrap(), 8.0 + PI, 1e-6);
    assert_near(finder.distance(&scene, [4, 2], [9, 7]).unwrap().unwrap(), 8.0 + FRAC_PI_2, 1e-6);
}

#[test]
fn a_disc_passes_a_gap_that_it_exactly_fits_and_no_narrower() {
    let corridor = room([block([0, 1], [9, 10])]);
    let diagonal = room([block([0, 0], [3, 3]), block([6, 7], [10, 10])]);
    for (scene, radius, ends) in
        [(corridor, 0.5, [[0.5, 0.5], [9.5, 9.5]]), (diagonal, 2.5, [[2.6, 7.4], [7.4, 2.6]])]
    {
        let (walker, ends) = (Walker::disc(radius), ends.map(|[x, y]| Point::new(x, y)));
        let path = Pathfinder::new(walker.clone()).path(&scene, ends[0], ends[1]).unwrap();
        assert_sound(&scene, &walker, ends, &path.unwrap());
        let wider = Walker::disc(radius + 1e-5);
        assert_eq!(Pathfinder::new(wider).path(&scene, ends[0], ends[1]), Ok(None));
    }
}

#[test]
fn a_point_may_start_and_end_on_walls_but_not_pass_a_junction() {
    let scene = room([block([0, 0], [5, 5]), block([5, 5], [10, 10]), wall([7, 0], [7, 3])]);
    let mut finder = Pathfinder::new(Walker::point());
    assert_eq!(finder.distance(&scene, [4, 6], [6, 4]), Ok(None));
    assert_eq!(finder.distance(&scene, [5, 5], [5, 1]), Ok(Some(4.0)));
    assert_eq!(finder.distance(&scene, [5, 5], [0, 5]), Ok(Some(5.0)));
    assert_eq!(
        finder.distances(&scene, [7, 1], &[[6, 1], [10, 1]], 9.0),
        Ok(vec![Some(1.0), Some(3.0)])
    );
    assert_eq!(finder.distance(&scene, [2, 2], [3, 3]), Ok(None));
    assert_eq!(finder.distance(&scene, [8, 1], [11, 1]), Ok(None));
}

#[test]
fn a_scene_without_bounds_has_room_for_any_walker_anywhere() {
    let scene = Scene::new([wall([0, -1], [0, 1])]).unwrap();
    let mut finder = Pathfinder::new(Walker::disc(50.0));
    assert_near(
        finder.distance(&scene, [-50, 0], [50, 0]).unwrap().unwrap(),
        2.0 + 50.0 * PI,
        1e-4,
    );
    let mut finder = Pathfinder::new(Walker::point());
    for far in [3.0, 1e4, 0.5] {
        assert_eq!(
            finder.distance(&scene, [-far, 0.0], [far, 0.0]),
            Ok(Some(2.0 * (far * far + 1.0_f64).sqrt()))
        );
    }
}

#[test]
fn a_warm_path_or_move_allocates_nothing() {
    let scene = room([wall([3, 0], [3, 7]), wall([6, 3], [6, 10])]);
    let (walker, mut path) = (Walker::disc(0.4), Path::default());
    let mut finder = Pathfinder::new(walker.clone());
    let mut ask = || {
        assert!(finder.path_into(&scene, [1, 1], [9, 9], &mut path).unwrap());
        assert!(scene.move_and_slide(&walker, [1, 1], [5, 3]).unwrap().hit.is_some());
    };
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
