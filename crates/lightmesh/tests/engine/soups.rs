//! Random soups on a small grid, where everything is in line with everything.

use std::f64::consts::{PI, TAU};

use lightmesh::{Eye, Scene, Status};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::checks::*;

pub fn scene(items: &[Item]) -> Scene {
    Scene::bounded(brute_force::bounds(), items.iter().map(Item::occluder)).unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn areas_equal_brute_force(items in items(any_item())) {
        let scene = scene(&items);
        for eye in lattice() {
            let (region, exact) = (scene.view(eye).unwrap(), brute_force::area(&items, eye));
            prop_assert!((region.area() - exact).abs() < 1e-5, "{eye:?}: {} for {exact}", region.area());
            prop_assert!(exact == 0.0 || region.status() == Status::Ok);
            assert_well_formed(&region);
        }
    }

    #[test]
    fn containment_equals_brute_force(items in items(tidy_item()), skip in 0..11_usize) {
        let scene = scene(&items);
        let targets: Vec<_> = lattice().filter(|&p| !brute_force::is_on_wall(&items, p)).collect();
        for eye in lattice().skip(skip).step_by(11) {
            let region = scene.view(eye).unwrap();
            prop_assert_eq!(region.status() == Status::InsideSolid, brute_force::area(&items, eye) == 0.0);
            for &target in targets.iter().filter(|&&target| target != eye) {
                let sees = brute_force::sees(&items, eye, target);
                prop_assert_eq!(region.contains(target), sees, "{:?} to {:?}", eye, target);
            }
        }
    }

    #[test]
    fn a_cone_and_its_complement_make_the_whole(
        items in items(any_item()),
        facing in -8..8,
        fov in 0..=8,
        range in prop::option::of(1..16),
    ) {
        let scene = scene(&items);
        let (facing, fov) = (f64::from(facing) * PI / 8.0, f64::from(fov) * PI / 4.0);
        for position in lattice().step_by(5) {
            let mut eye = Eye::at(position);
            eye.range = range.map(f64::from);
            let eyes = [eye.clone().cone(facing, fov), eye.clone().cone(facing + PI, TAU - fov), eye];
            let [cone, rest, whole] = eyes.map(|eye| scene.view(eye).unwrap());
            assert_near(cone.area() + rest.area(), whole.area(), 1e-6);
            [cone, rest, whole].iter().for_each(assert_well_formed);
        }
    }

    /// The range prunes the search; the unlimited region, cut by a fine polygon, does not.
    #[test]
    fn a_range_cuts_the_unlimited_view(items in items(any_item()), range in 1..14) {
        let (scene, range) = (scene(&items), f64::from(range));
        for position in lattice().step_by(17) {
            let [near, all] = [Eye::at(position).range(range), Eye::at(position)].map(|eye| scene.view(eye).unwrap());
            let outline: Vec<_> = all.outline().iter().map(|&corner| corner - all.eye()).collect();
            let mut area = 0.0;
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let point = |i: i32| {
                    let point = a + (b - a) * (f64::from(i) / 2000.0);
                    point * (range / point.length()).min(1.0)
                };
                area += (0..2000).map(|i| point(i).cross(point(i + 1)) / 2.0).sum::<f64>();
            }
            assert_near(near.area(), area, 2e-3);
            for target in lattice() {
                let distance = f64::from(target[0] - position[0]).hypot((target[1] - position[1]).into());
                if !brute_force::is_on_wall(&items, target) {
                    prop_assert_eq!(near.contains(target), all.contains(target) && distance <= range);
                }
            }
        }
    }

    #[test]
    fn bounds_out_of_range_change_nothing(items in items(any_item()), far in 0..4) {
        let occluders = || items.iter().map(Item::occluder);
        let unbounded = Scene::new(occluders()).unwrap();
        let bounded = Scene::bounded(lightmesh::Rect::new([-400, -400], [400, 400]), occluders()).unwrap();
        for [x, y] in lattice().step_by(7) {
            let eye = Eye::at([x + 40 * far, y]).range(f64::from(10 + 50 * far));
            let [found, expected] = [&unbounded, &bounded].map(|scene| scene.view(&eye).unwrap().area());
            assert_near(found, expected, 1e-3 + expected * 1e-5);
        }
    }
}
