//! A weld closes gaps, and does nothing else.

use lightmesh::{Eye, Occluder, Point, Rect, Scene, SceneBuilder, Shape, Transform};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::checks::*;

fn wall(from: [f64; 2], to: [f64; 2]) -> Occluder {
    Occluder::wall(Shape::segment(from, to))
}

fn hall(weld: f64) -> SceneBuilder {
    Scene::builder().bounds(Rect::new([0, 0], [20, 10])).weld(weld)
}

#[test]
fn an_eye_or_a_target_near_an_intact_wall_stays_on_its_side() {
    let walls = [wall([5.0, 0.0], [5.0, 4.85]), wall([5.0, 5.15], [5.0, 10.0])];
    let scene = hall(0.3).occluders(walls).build().unwrap();
    assert_eq!(
        [scene.sees([4.8, 2.0], [15, 2]), scene.sees([1, 2], [5.2, 2.0])],
        [Ok(false), Ok(false)]
    );
    assert!(!scene.view([1, 2]).unwrap().contains([5.2, 2.0]));

    let room = Occluder::wall(Shape::rectangle([0, 0], [4, 4]));
    let builder =
        Scene::builder().bounds(Rect::new([-10, -10], [14, 14])).weld(0.1).occluders([room]);
    assert_eq!(builder.clone().build().unwrap().view([3.92, 2.0]).unwrap().area(), 16.0);
    assert_eq!(builder.sweep().unwrap().view([3.92, 2.0]).unwrap().area(), 16.0);
}

#[test]
fn a_view_is_taken_again_when_an_edit_out_of_its_sight_makes_a_seal_in_it() {
    let walls = [wall([5.0, 0.0], [5.0, 4.0])];
    let mut scene = hall(2.0).occluders(walls).build().unwrap();
    let region = scene.view(Eye::at([3.0, 4.5]).cone(0.0, 0.1)).unwrap();
    scene.add(wall([5.0, 5.5], [5.0, 10.0])).unwrap();
    assert!(!scene.is_current(&region));
}

#[test]
fn seals_follow_the_walls_that_go() {
    let mut builder = hall(0.5);
    builder.add(wall([5.0, 0.0], [5.0, 4.0]));
    let (across, short) =
        (builder.add(wall([2.0, 4.4], [8.0, 4.4])), builder.add(wall([5.0, 7.0], [5.0, 7.3])));
    let below_and_above = [wall([5.0, 6.0], [5.0, 7.0]), wall([5.0, 7.3], [5.0, 10.0])];
    let mut scene = builder.occluders(below_and_above).build().unwrap();
    assert!(!scene.sees([1.0, 4.2], [9.0, 4.2]).unwrap());
    scene.place(across, Transform::at([10, 0])).unwrap();
    assert!(scene.sees([1.0, 4.2], [9.0, 4.2]).unwrap());
    scene.remove(short).unwrap();
    assert!(!scene.sees([1.0, 7.1], [9.0, 7.1]).unwrap());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_weld_only_removes_sight(items in items(ruled(any_item())), standing in 0..7_usize, weld in 1..30) {
        let (standing, added) = items.split_at(standing.min(items.len()));
        let [plain, welded] = [0.0, f64::from(weld) / 10.0].map(|weld| {
            let builder = Scene::builder().bounds(brute_force::bounds()).weld(weld);
            let mut scene = builder.occluders(standing.iter().map(Item::occluder)).build().unwrap();
            added.iter().for_each(|item| _ = scene.add(item.occluder()).unwrap());
            scene
        });
        let near = |[x, y]: [i32; 2], offset: Point| Point::new(x.into(), y.into()) + offset;
        for eye in lattice().step_by(5).map(|at| near(at, Point::new(0.0313, -0.0171))) {
            let [whole, less] = [&plain, &welded].map(|scene| scene.view(eye).unwrap());
            prop_assert_eq!(less.status(), whole.status());
            prop_assert!(less.area() <= whole.area() + 1e-5, "from {eye}");
            for target in lattice().step_by(3).map(|at| near(at, Point::new(-0.0437, 0.0229))) {
                let sees = welded.sees(eye, target).unwrap();
                prop_assert_eq!(less.contains(target), sees, "{} to {}", eye, target);
                prop_assert!(whole.contains(target) || !sees, "{eye} to {target}");
            }
        }
    }
}
