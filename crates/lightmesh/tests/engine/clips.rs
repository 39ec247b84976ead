//! An eye's clip rectangle, against the same scene built with those bounds.

use lightmesh::{Eye, RayScan, Rect, Scene, Status};
use proptest::prelude::*;

use crate::brute_force::Item;
use crate::checks::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_clip_acts_as_bounds_do(items in items(ruled(any_item())), (x, y) in (-3..6, -3..6), moving in 0..3usize) {
        let clip = Rect::new([f64::from(x) + 0.25, f64::from(y) + 0.25], [f64::from(x) + 7.75, f64::from(y) + 6.75]);
        let occluders = || items.iter().map(Item::occluder);
        let bounded = Scene::builder().bounds(clip).occluders(occluders()).build().unwrap();
        let mut open = Scene::new(occluders().skip(moving)).unwrap();
        occluders().take(moving).for_each(|it| _ = open.add(it).unwrap());
        let sweep = Scene::builder().occluders(occluders()).sweep().unwrap();
        for position in lattice() {
            let (eye, expected) = (Eye::at(position).clip(clip), bounded.view(position).unwrap());
            let region = open.view(&eye).unwrap();
            assert_near(region.area(), expected.area(), 1e-4);
            assert_near(sweep.view(&eye).unwrap().area(), expected.area(), 1e-4);
            assert_well_formed(&region);
            prop_assert!(open.sees(&eye, [20.0, 20.0]) == Ok(false));
            prop_assert_eq!(region.status() == Status::OutsideBounds, !clip.contains(position));
        }
    }
}

#[test]
fn a_ray_scan_needs_no_range_within_a_clip() {
    let (scene, eye) = (Scene::new([]).unwrap(), Eye::at([1, 1]).clip(Rect::new([0, 0], [4, 3])));
    let region = RayScan::corners().view(&mut scene.caster(&eye).unwrap(), &eye).unwrap();
    assert_near(region.area(), 12.0, 1e-3);
}
