use fastrand::Rng;
use lightmesh::{Occluder, Point, Scene, Shape};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, tiles};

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
                // All the way from where the ray strikes is solid.
                let back = (light.position - point) / (light.position - point).length();
                let steps = (0..).map(|step| point + back * (f64::from(step) * 0.02));
                let left: Point = steps.clone().find(|&it| !scene.is_solid(it).unwrap()).unwrap();
                assert!(scene.is_solid(point).unwrap() && (left - point).length() < 5.2, "{point}");
                assert!(
                    plain.light_at(&scene, left).unwrap().g > 0.0
                        || !scene.sees(left, left + back * 0.05).unwrap()
                );
                soaked_points += 1;
            }
        }
    }
    assert!(soaked_points > 300, "{soaked_points}");
}
