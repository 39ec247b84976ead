//! Warm queries allocate nothing.

use lightmesh::{Eye, Fan, Occluder, Rect, Region, Scene, Shape};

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
