//! The endpoint sweep against exact areas, brute force and the scene.

use lightmesh::{Error, Eye, Occluder, Rect, Scene, Shape, Status, sweep};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::cases::Case;
use crate::checks::*;

#[test]
fn the_sweep_gives_the_exact_areas() {
    for case in Case::all() {
        let sweep = Scene::builder().bounds(case.bounds()).occluders(case.walls()).sweep().unwrap();
        case.check(|eye| sweep.view(eye).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_sweep_equals_brute_force(items in items(ruled(any_item()))) {
        let builder = Scene::builder().bounds(brute_force::bounds());
        let sweep = builder.occluders(items.iter().map(Item::occluder)).sweep().unwrap();
        for eye in lattice() {
            let (region, exact) = (sweep.view(eye).unwrap(), brute_force::area(&items, eye));
            prop_assert!((region.area() - exact).abs() < 1e-5, "{eye:?}: {} for {exact}", region.area());
            assert_well_formed(&region);
        }
    }

    #[test]
    fn a_one_off_sweep_equals_the_scene(items in items(any_item()), (facing, fov, range) in (0..7, 1..8, 0..16)) {
        let segments: Vec<_> = items.iter().flat_map(|item| item.occluder().edges().collect::<Vec<_>>()).collect();
        let scene = Scene::new(segments.iter().map(|ends| Occluder::wall(Shape::polyline(ends)))).unwrap();
        for position in lattice().step_by(5) {
            let eye = Eye::at(position).range(f64::from(range)).cone(f64::from(facing), f64::from(fov));
            let region = sweep(&eye, &segments).unwrap();
            assert_near(region.area(), scene.view(&eye).unwrap().area(), 1e-4);
            assert_well_formed(&region);
        }
    }
}

#[test]
fn the_sweep_heeds_floors_and_names_bad_input() {
    let floor = Occluder::floor(Shape::rectangle([1, 1], [4, 3]));
    let builder = Scene::builder().occluders([floor]);
    let open = builder.clone().sweep().unwrap();
    assert_eq!(open.view([1, 2]).err(), Some(Error::NeedsRange));
    assert_eq!(open.view(Eye::at([1, 2]).range(9.0)).unwrap().area(), 6.0);
    let room = builder.bounds(Rect::new([0, 0], [9, 9])).sweep().unwrap();
    assert_eq!(room.view([1, 2]).unwrap().area(), 6.0);
    assert_eq!(room.view([6, 2]).unwrap().status(), Status::InsideSolid);
    assert_eq!(sweep([0, 0], &[[[1, 1], [2, 2]]]).err(), Some(Error::NeedsRange));
    let bad = sweep(Eye::at([0, 0]).range(1.0), &[[[1.0, 1.0], [2.0, 2.0]], [[f64::NAN, 0.0]; 2]]);
    assert!(matches!(bad, Err(Error::BadOccluder { index: 1, .. })));
}
