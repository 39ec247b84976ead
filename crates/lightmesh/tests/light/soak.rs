use fastrand::Rng;
use lightmesh::{EdgeKind, Occluder, Point, Scene, Shape, Transform};

use crate::leaks::with_any_rules;
use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, partly_moving, tiles};

#[test]
fn light_fades_out_at_its_depth_and_crosses_the_joint_of_two_solids() {
    let scene = Scene::new([block([10, -5], [11, 5]), block([11, -5], [20, 5])]).unwrap();
    let mut lighting = lit_by(even_light([0, 0], 50.0).soak(2.0));
    let levels = [9.9, 10.01, 10.9, 11.5, 11.9, 12.1]
        .map(|x| lighting.light_at(&scene, [x, 0.3]).unwrap().g);
    assert!(levels.is_sorted_by(|a, b| a > b), "{levels:?}");
    assert!(levels[1] > 0.99 && (0.4..0.6).contains(&levels[2]) && levels[5] == 0.0, "{levels:?}");
}

#[test]
fn a_thin_wall_takes_none() {
    let scene = Scene::new([Occluder::wall(Shape::rectangle([10, -5], [20, 5]))]).unwrap();
    assert_eq!(
        lit_by(even_light([0, 0], 50.0).soak(2.0)).light_at(&scene, [10.5, 0.0]).unwrap().g,
        0.0
    );
}

#[test]
fn a_torch_on_or_near_a_wall_lights_its_face_evenly() {
    for angle in [0.0, 0.3, 2.0] {
        let place = Transform::pose([1, 2], angle);
        let scene = Scene::new([block([0, 10], [40, 14]).placed(place)]).unwrap();
        for (gap, radius) in
            [0.0, 1e-6, 0.01, 0.5, 9.0].into_iter().flat_map(|gap| [(gap, 0.0), (gap, 0.3)])
        {
            let mut lighting = lit_by(
                even_light(place.apply([12.0, 14.0 + gap]), 100.0).soak(2.0).source_radius(radius),
            );
            for (x, depth) in [(12.1, 0.1), (3.0, 0.5), (15.0, 1.0), (30.0, 1.5), (12.1, 2.5)] {
                let level = lighting.light_at(&scene, place.apply([x, 14.0 - depth])).unwrap().g;
                let expected = (1.0 - depth as f32 / 2.0).max(0.0);
                // A disc that the wall cuts is seen whole from its face, and one clear of it nearly so.
                assert!(
                    (level - expected).abs() < 0.01,
                    "{level} at {x}, {depth}; {angle} {gap} {radius}"
                );
            }
        }
    }
}

#[test]
fn hollow_corners_are_filled_and_jutting_ones_are_lit_once() {
    let room = Occluder::floor(Shape::rectangle([5, 5], [35, 35]));
    let scene = Scene::bounded(BOUNDS, [room, block([20, 20], [26, 26])]).unwrap();
    let mut lighting = lit_by(even_light([15, 9], 100.0).soak(2.0));
    for (point, expected) in
        [([4.5, 4.0], 0.5), ([3.5, 4.8], 0.25), ([20.5, 21.0], 0.75), ([21.5, 21.0], 0.5)]
    {
        let level = lighting.light_at(&scene, point).unwrap().g;
        assert!((level - expected).abs() < 1e-4, "{level} at {point:?}");
    }
}

#[test]
fn moving_solids_soak_as_standing_ones_do() {
    let (mut random, mut soaked_points) = (Rng::with_seed(4), 0);
    for round in 0..200 {
        let occluders =
            if round % 2 == 0 { clutter(&mut random, 60) } else { tiles(&mut random, 60) };
        let occluders: Vec<_> = occluders
            .into_iter()
            .map(|it| if round % 4 < 2 { with_any_rules(it, &mut random) } else { it })
            .collect();
        let scenes =
            [60, random.usize(..30)].map(|standing| partly_moving(&occluders, standing, 0.0));
        let mut lighting = [(); 2].map(|()| lit_by(even_light([20.3, 19.6], 25.0).soak(1.5)));
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(500) {
            let [standing, moving] =
                [0, 1].map(|k| lighting[k].light_at(&scenes[k], point).unwrap().g);
            assert!(
                (standing - moving).abs() < 1e-3,
                "round {round}: {standing}, {moving} at {point}"
            );
            soaked_points += usize::from(standing > 0.0 && standing < 1.0);
        }
    }
    assert!(soaked_points > 1000, "{soaked_points}");
}

fn distance_to_faces(scene: &Scene, eye: Point, point: Point) -> f64 {
    let edges = scene.view(eye).unwrap().edges();
    let faces = edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Wall(_)));
    let distances = faces.map(|edge| {
        let along = edge.to - edge.from;
        (edge.from + along * (along.dot(point - edge.from) / along.dot(along)).clamp(0.0, 1.0)
            - point)
            .length()
    });
    distances.fold(f64::INFINITY, f64::min)
}

#[test]
fn open_ground_is_lit_as_without_it() {
    let (mut random, mut soaked_points) = (Rng::with_seed(3), 0);
    for round in 0..40 {
        let occluders =
            if round % 2 == 0 { clutter(&mut random, 40) } else { tiles(&mut random, 60) };
        let scene = Scene::bounded(BOUNDS, occluders).unwrap();
        let light = even_light(anywhere(&mut random), 25.0).source_radius(f64::from(round % 4 / 2));
        let (mut plain, mut soaking) = (lit_by(light.clone()), lit_by(light.clone().soak(5.0)));
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(500) {
            let [without, with] =
                [&mut plain, &mut soaking].map(|it| it.light_at(&scene, point).unwrap().g);
            if with != without {
                assert!(
                    scene.is_solid(point).unwrap() && without == 0.0,
                    "{round}: {with} for {without} at {point}"
                );
                // A square mitre is at most √2 times as deep as the faces beside it.
                let most =
                    1.0 - distance_to_faces(&scene, light.position, point) / (5.0 * 2_f64.sqrt());
                assert!(f64::from(with) <= most + 1e-4, "{with} at {point}");
                soaked_points += 1;
            }
        }
    }
    assert!(soaked_points > 300, "{soaked_points}");
}
