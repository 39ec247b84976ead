//! Warm queries allocate nothing.

use lightmesh::{Eye, Fan, Occluder, Point, Rect, Region, Scene, Shape, Transform};

/// Runs `work` once to warm its buffers, then again, counting.
pub fn assert_warm_run_allocates_nothing(mut work: impl FnMut()) {
    assert!(allocation_counter::measure(&mut work).count_total > 0);
    assert_eq!(allocation_counter::measure(work).count_total, 0);
}

#[test]
fn warm_views_allocate_nothing() {
    let post = |i: i32| Occluder::solid(Shape::circle([i % 10 * 4, i / 10 * 4], 1.0, 0.05));
    let scene = Scene::bounded(Rect::new([-2, -2], [40, 40]), (0..100).map(post)).unwrap();
    let (mut region, mut outline, mut fan) = (Region::default(), Vec::new(), Fan::default());
    assert_warm_run_allocates_nothing(|| {
        for at in (0..1600).map(|i| [i % 40, i / 40]) {
            for eye in [Eye::at(at), Eye::at(at).range(9.0).cone(1.0, 4.0)] {
                scene.view_into(eye, &mut region).unwrap();
                region.outline_into(&mut outline);
                region.fan_into(&mut fan);
                std::hint::black_box((region.area(), region.perimeter(), region.contains([3, 3])));
            }
        }
    });
}

fn crate_at(step: usize, number: usize) -> Transform {
    let angle = (step % 60 * 6 + number * 7) as f64;
    let home = Point::new((number % 20 * 2) as f64, (number / 20 * 2) as f64);
    Transform::pose(home + Point::from_angle(angle.to_radians()) * 3.0, angle)
}

#[test]
fn warm_questions_among_movers_allocate_nothing() {
    let mut scene = Scene::bounded(Rect::new([-5, -5], [45, 45]), []).unwrap();
    for number in 0..400 {
        let block = Occluder::solid(Shape::rectangle([0.0, 0.0], [0.5, 0.5]));
        scene.add(block.placed(crate_at(0, number))).unwrap();
    }
    let mut region = Region::default();
    assert_warm_run_allocates_nothing(|| {
        for at in (0..400).map(|i| [i % 20 * 2, i / 10]) {
            scene.view_into(at, &mut region).unwrap();
            std::hint::black_box((scene.sees(at, [20, 21]), scene.raycast(at, [2, 1]))).0.unwrap();
        }
    });
}

#[test]
fn a_million_edits_hold_memory_flat() {
    let mut scene = Scene::bounded(Rect::new([-5, -5], [45, 45]), []).unwrap();
    let shape = |sides: usize| {
        let corner = |k| Point::from_angle(std::f64::consts::TAU * k as f64 / sides as f64);
        Occluder::solid(Shape::polygon((0..sides).map(corner)))
    };
    let mut ids: Vec<_> = (0..400).map(|_| scene.add(shape(4)).unwrap()).collect();
    let mut play = |steps: std::ops::Range<usize>| {
        for step in steps {
            for (number, id) in ids.iter_mut().enumerate() {
                if (step + number) % 20 == 0 {
                    scene.remove(*id).unwrap();
                    *id = scene.add(shape(3 + number % 9)).unwrap();
                }
                scene.place(*id, crate_at(step, number)).unwrap();
            }
        }
    };
    let first = allocation_counter::measure(|| play(0..500)).bytes_current;
    let later = allocation_counter::measure(|| play(500..2500)).bytes_current;
    assert!(later < first / 10, "{first} bytes at first, and {later} more later");
}
