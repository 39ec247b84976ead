//! `sees` and `raycast` against brute force, in both layers and under every rule.

use lightmesh::{Channels, Eye, Occluder, Point, Rect, Scene, Shape, Transform};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::checks::*;

/// The first `standing` items stand, and the rest are in the moving layer.
pub fn layered(items: &[Item], standing: usize) -> Scene {
    let (standing, moving) = items.split_at(standing.min(items.len()));
    let mut scene = crate::soups::scene(standing);
    moving.iter().for_each(|item| _ = scene.add(item.occluder()).unwrap());
    scene
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn ruled_areas_equal_brute_force(items in items(ruled(any_item())), standing in 0..7_usize) {
        let scene = layered(&items, standing);
        for eye in lattice() {
            let (region, exact) = (scene.view(eye).unwrap(), brute_force::area(&items, eye));
            prop_assert!((region.area() - exact).abs() < 1e-5, "{eye:?}: {} for {exact}", region.area());
            assert_well_formed(&region);
        }
    }

    #[test]
    fn sees_equals_brute_force(items in items(ruled(tidy_item())), standing in 0..7_usize, skip in 0..11_usize) {
        let scene = layered(&items, standing);
        for eye in lattice().skip(skip).step_by(11) {
            let region = scene.view(eye).unwrap();
            for target in lattice().filter(|&target| target != eye) {
                let sees = brute_force::sees(&items, eye, target);
                prop_assert_eq!(scene.sees(eye, target).unwrap(), sees, "{:?} to {:?}", eye, target);
                if !brute_force::is_on_wall(&items, target) {
                    prop_assert_eq!(region.contains(target), sees, "{:?} to {:?}", eye, target);
                }
            }
        }
    }

    /// Crossings round here, so an exact answer may differ; the two directions may not.
    #[test]
    fn sight_is_mutual(items in items(any_item()), standing in 0..7_usize, skip in 0..11_usize) {
        let scene = layered(&items, standing);
        for a in lattice().skip(skip).step_by(11) {
            for b in lattice() {
                prop_assert_eq!(scene.sees(a, b), scene.sees(b, a), "{:?} and {:?}", a, b);
            }
        }
    }

    #[test]
    fn contains_agrees_with_sees(
        items in items(ruled(any_item())),
        standing in 0..7_usize,
        (facing, fov, range) in (0..8, 0..=8, 1..16),
    ) {
        let scene = layered(&items, standing);
        let eighths = |count: i32| f64::from(count) * std::f64::consts::FRAC_PI_4;
        for position in lattice().step_by(13) {
            let eye = Eye::at(position).range(f64::from(range)).cone(eighths(facing), eighths(fov));
            let region = scene.view(&eye).unwrap();
            for target in lattice().filter(|&target| !brute_force::is_on_wall(&items, target)) {
                prop_assert_eq!(region.contains(target), scene.sees(&eye, target).unwrap(), "{:?} to {:?}", eye, target);
            }
        }
    }

    #[test]
    fn rays_end_where_sight_does(items in items(ruled(tidy_item())), standing in 0..7_usize) {
        let scene = layered(&items, standing);
        for eye in lattice().step_by(13) {
            for target in lattice().filter(|&target| target != eye) {
                let direction = Point::new((target[0] - eye[0]).into(), (target[1] - eye[1]).into());
                let hit = scene.raycast(eye, direction).unwrap().unwrap();
                let sees = brute_force::sees(&items, eye, target);
                prop_assert_eq!(hit.distance > direction.length() - 1e-9, sees, "{:?} to {:?}", eye, target);
                prop_assert!(hit.normal.dot(direction) < 0.0);
                let within = |range: f64| scene.raycast(Eye::at(eye).range(range), direction).unwrap();
                prop_assert_eq!(within(hit.distance + 1e-3), Some(hit));
                prop_assert!(hit.distance == 0.0 || within(hit.distance - 1e-3).is_none());
            }
        }
    }
}

fn in_both_layers(occluders: Vec<Occluder>, check: impl Fn(&Scene)) {
    let mut scene = Scene::bounded(Rect::new([0, 0], [20, 20]), []).unwrap();
    occluders.into_iter().for_each(|occluder| _ = scene.add(occluder).unwrap());
    check(&scene);
    scene.settle().unwrap();
    check(&scene);
}

#[test]
fn a_hit_names_its_point_normal_and_occluder() {
    in_both_layers(vec![Occluder::wall(Shape::segment([4, 0], [10, 8]))], |scene| {
        let hit = scene.raycast([1, 4], [2, 0]).unwrap().unwrap();
        assert_eq!((hit.point, hit.distance), (Point::new(7.0, 4.0), 6.0));
        assert_eq!((hit.normal, hit.occluder.unwrap().index()), (Point::new(-0.8, 0.6), 0));
        assert_eq!(scene.raycast([1, 9], [1, 0]).unwrap().unwrap().occluder, None);
        assert!(scene.raycast([1, 9], [0, 0]).is_err());
    });
}

#[test]
fn channels_ignoring_and_mounting_choose_what_blocks() {
    let wall = |x: i32| Occluder::wall(Shape::segment([x, 0], [x, 20]));
    let window = wall(5).blocking(Channels::custom(0));
    in_both_layers(vec![window, wall(10).blocking(Channels::SIGHT), wall(15)], |scene| {
        let area = |eye: Eye| scene.view(eye).unwrap().area();
        let (eye, curtain) = (Eye::at([1, 3]), scene.occluders().nth(1).unwrap().0);
        assert_eq!(area(eye.clone()), 200.0);
        assert_eq!(area(eye.clone().channels(Channels::custom(0))), 100.0);
        assert_eq!(area(eye.clone().channels(Channels::LIGHT)), 300.0);
        assert_eq!(area(eye.ignoring(curtain)), 300.0);
        assert_eq!(area(Eye::at([10, 3])), 300.0);
        assert_near(area(Eye::at([10, 3]).mounted([1, 1])), 100.0, 1e-9);
        assert_eq!(scene.sees(Eye::at([10, 3]).mounted([-1, 0]), [12, 3]), Ok(false));
    });
}

/// Boxes in space against the slab test, on lines in general position.
#[test]
fn sloping_lines_equal_a_ray_test_in_three_dimensions() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let mut point = || [random.f64() * 20.0, random.f64() * 20.0, random.f64() * 6.0];
        let boxes: Vec<[[f64; 3]; 2]> = (0..3).map(|_| [point(), point()]).collect();
        let lines: Vec<_> = (0..100).map(|_| [point(), point()]).collect();
        let solid = |&[a, b]: &[[f64; 3]; 2]| {
            Occluder::solid(Shape::rectangle([a[0], a[1]], [b[0], b[1]]))
                .floating(a[2].min(b[2]), a[2].max(b[2]))
        };
        in_both_layers(boxes.iter().map(solid).collect(), |scene| {
            for &[from, to] in &lines {
                let is_hit = |corners: &[[f64; 3]; 2]| {
                    let shares =
                        (0..3).map(|k| corners.map(|c| (c[k] - from[k]) / (to[k] - from[k])));
                    let (enters, leaves) = shares
                        .fold((0.0_f64, 1.0_f64), |(enters, leaves), [a, b]| {
                            (enters.max(a.min(b)), leaves.min(a.max(b)))
                        });
                    enters < leaves
                };
                let eye = Eye::at([from[0], from[1]]).height(from[2]);
                let sees = scene.sees_at_height(eye, [to[0], to[1]], to[2]).unwrap();
                assert_eq!(sees, !boxes.iter().any(is_hit), "{from:?} to {to:?} among {boxes:?}");
            }
        });
    }
}

#[test]
fn sight_is_mutual_at_the_very_base_and_top_of_a_solid() {
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..200 {
        let mut solid = || {
            let ([x, y], base) =
                ([2 * random.i32(0..4), 2 * random.i32(0..4)], random.u8(0..3).into());
            Occluder::solid(Shape::rectangle([x, y], [x + 4, y + 4])).floating(base, base + 1.0)
        };
        let solids = vec![solid(), solid()];
        let mut end =
            || ([2 * random.i32(0..6) + 1, 2 * random.i32(0..6) + 1], f64::from(random.u8(0..4)));
        let lines: Vec<_> = (0..200).map(|_| [end(), end()]).collect();
        in_both_layers(solids, |scene| {
            for &[a, b] in &lines {
                let [there, back] = [(a, b), (b, a)].map(|(from, to)| {
                    scene.sees_at_height(Eye::at(from.0).height(from.1), to.0, to.1)
                });
                assert_eq!(
                    there,
                    back,
                    "{a:?} and {b:?} in {:?}",
                    scene.occluders().collect::<Vec<_>>()
                );
            }
        });
    }
    let canopy = Occluder::solid(Shape::rectangle([0, 0], [4, 4])).floating(2.0, 3.0);
    let under = Eye::at([2, 2]).height(2.0);
    assert_eq!(Scene::new([canopy]).unwrap().sees_at_height(under, [9, 2], 0.0), Ok(true));
}

#[test]
fn points_on_one_slanted_solid_agree_on_seeing_each_other() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..300 {
        let place = Transform::pose([10.0 + random.f64(), 10.0], random.f64() * 7.0);
        let on_face = [random.f64(), random.f64()].map(|x| place.apply([4.0 * x, 0.0]));
        let block = Occluder::solid(Shape::rectangle([0, 0], [4, 2])).placed(place);
        in_both_layers(vec![block], |scene| {
            let others =
                [(on_face[1], true), (place.apply([7, -1]), true), (place.apply([1, 2]), false)];
            for (other, sees) in others {
                assert_eq!(
                    [scene.sees(on_face[0], other), scene.sees(other, on_face[0])],
                    [Ok(sees), Ok(sees)]
                );
            }
        });
    }
}
