//! What games ask of regions and crowds, against closed forms, sampling and single lines.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use lightmesh::{Eye, Occluder, Point, Rect, Region, Scene, Shape};
use proptest::prelude::*;

use crate::checks::*;
use crate::lines::layered;

fn pillar_room() -> Scene {
    let pillar = Occluder::solid(Shape::rectangle([4, 4], [6, 6]));
    Scene::bounded(Rect::new([0, 0], [10, 10]), [pillar]).unwrap()
}

#[test]
fn fractions_match_closed_forms() {
    let region = pillar_room().view([2, 4]).unwrap();
    let share = |shape| region.visible_fraction(&shape).unwrap();
    assert_near(share(Shape::rectangle([7, 3], [9, 7])), 0.25, 1e-7);
    assert_near(share(Shape::rectangle([0, 0], [10, 10])), region.area() / 100.0, 1e-7);
    assert_near(share(Shape::segment([8, 2], [8, 7])), 0.4, 1e-7);
    assert_near(share(Shape::segment([4, 4], [4, 6])), 1.0, 1e-7);
    assert_near(share(Shape::segment([-2, 4], [14, 4])), 10.0 / 16.0, 1e-7);
    assert_eq!(share(Shape::segment([1, 1], [1, 1])), 1.0);
    assert_near(region.visible_fraction_of_circle([8, 4], 1.5).unwrap(), 0.5, 1e-7);
    assert!(region.visible_fraction_of_circle([8, 4], -1.0).is_err());

    let disc = Scene::new([]).unwrap().view(Eye::at([0, 0]).range(1.0)).unwrap();
    let lens = 2.0 / 3.0 - 3_f64.sqrt() / TAU;
    for (center, radius, share) in
        [([1, 0], 1.0, lens), ([0, 0], 1.0, 1.0), ([0, 0], 2.0, 0.25), ([3, 0], 1.0, 0.0)]
    {
        assert_near(disc.visible_fraction_of_circle(center, radius).unwrap(), share, 1e-7);
    }
    assert_near(disc.visible_fraction(&Shape::rectangle([0, 0], [1, 1])).unwrap(), PI / 4.0, 1e-7);
}

fn area(shapes: &[Shape]) -> f64 {
    shapes.iter().flat_map(Shape::rings).map(shoelace).sum()
}

#[test]
fn a_party_sees_round_a_pillar() {
    let scene = pillar_room();
    let regions = [[1, 1], [9, 1], [9, 9], [1, 9]].map(|eye| scene.view(eye).unwrap());
    let union = Region::union(&regions);
    assert_eq!((union.len(), union[0].rings().count()), (1, 2));
    assert_near(area(&union), 96.0, 1e-6);
    assert!(Region::union([]).is_empty() && Region::intersection([]).is_empty());
    assert!(Region::intersection([&regions[0], &scene.view([5, 5]).unwrap()]).is_empty());
    assert_eq!(regions[0].occluders(), [scene.occluders().next().unwrap().0]);
    assert_eq!(scene.view(Eye::at([1, 1]).range(4.0)).unwrap().occluders(), []);
}

#[test]
fn a_scan_spans_its_cone() {
    let scene = pillar_room();
    assert_eq!(scene.view([2, 5]).unwrap().range_scan(4), [2.0, 5.0, 2.0, 5.0]);
    let cone = scene.view(Eye::at([2, 5]).cone(FRAC_PI_2, PI).range(4.0)).unwrap();
    assert_eq!((cone.range_scan(3), cone.range_scan(1)), (vec![2.0, 4.0, 2.0], vec![4.0]));
    assert_eq!(cone.distance_toward(-1.0), 0.0);
}

#[test]
fn agents_are_seen_in_their_own_bodies() {
    let mut scene = pillar_room();
    let mut agent = |at: [i32; 2]| {
        let body = scene.add(Occluder::solid(Shape::circle(at, 0.4, 0.01))).unwrap();
        Eye::at(at).ignoring(body)
    };
    let agents = [agent([1, 1]), agent([3, 1]), agent([5, 1]).cone(0.0, 1.0)];
    assert_eq!(scene.who_sees_whom(&agents).unwrap(), [[0, 1], [1, 0], [1, 2]]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn fractions_equal_sampling(
        items in items(any_item()),
        (eye, fov, range) in ([0..12, 0..12], 1..8, 1..14),
        (center, radius) in ([0..12, 0..12], 1..6),
    ) {
        let eye = Eye::at(eye).cone(1.0, f64::from(fov)).range(f64::from(range));
        let region = layered(&items, 9).view(eye).unwrap();
        let (center, radius) = (Point::new(f64::from(center[0]), f64::from(center[1])), f64::from(radius));
        let sampled = |point: &dyn Fn(f64) -> Point| {
            (0..20_000).filter(|&i| region.contains(point((f64::from(i) + 0.5) / 2e4))).count() as f64 / 2e4
        };
        let disc = sampled(&|t| center + Point::from_angle(t * 2e4 * 2.399_963) * (radius * t.sqrt()));
        assert_near(region.visible_fraction_of_circle(center, radius).unwrap(), disc, 4e-3);
        let polygon = region.visible_fraction(&Shape::circle(center, radius, 1e-6)).unwrap();
        assert_near(polygon, region.visible_fraction_of_circle(center, radius).unwrap(), 1e-5);
        let along = Point::from_angle(radius + 0.3) * 9.0;
        let line = region.visible_fraction(&Shape::segment(center - along, center + along)).unwrap();
        assert_near(line, sampled(&|t| center + along * (2.0 * t - 1.0)), 1e-3);
    }

    #[test]
    fn union_and_intersection_add_up(items in items(any_item()), eyes in [[0..12, 0..12], [0..12, 0..12]]) {
        let scene = layered(&items, 9);
        let [a, b] = eyes.map(|eye| scene.view(eye).unwrap());
        let shared = area(&Region::intersection([&a, &b]));
        assert_near(area(&Region::union([&a, &b])) + shared, a.area() + b.area(), 1e-5);
        assert_near(shared, a.visible_fraction(&Shape::polygon(b.outline())).unwrap() * b.area(), 1e-4);
    }

    #[test]
    fn scans_equal_rays(items in items(ruled(any_item())), standing in 0..7_usize) {
        let scene = layered(&items, standing);
        for eye in lattice().step_by(7).map(|at| Eye::at(at).range(9.0)) {
            for (k, distance) in (0..).zip(scene.view(&eye).unwrap().range_scan(24)) {
                let hit = scene.raycast(&eye, Point::from_angle(TAU * f64::from(k) / 24.0)).unwrap();
                assert_near(distance, hit.map_or(9.0, |hit| hit.distance), 1e-6);
            }
        }
    }

    #[test]
    fn crowds_equal_single_lines(items in items(ruled(any_item())), standing in 0..7_usize) {
        let (scene, places) = (layered(&items, standing), lattice().collect::<Vec<_>>());
        let agents: Vec<_> = places.iter().map(|&at| Eye::at(at).range(f64::from(at[0]))).collect();
        let mut expected = Vec::new();
        for (a, agent) in agents.iter().enumerate() {
            let seen: Vec<_> = (0..places.len()).filter(|&b| scene.sees(agent, places[b]).unwrap()).collect();
            prop_assert_eq!(&scene.visible_targets(agent, &places).unwrap(), &seen, "{:?}", places[a]);
            expected.extend(seen.into_iter().filter(|&b| b != a).map(|b| [a, b]));
        }
        prop_assert!(scene.who_sees_whom(&agents).unwrap() == expected);
    }
}
