//! Regions for a target of another height, against single lines and against closed forms.

use std::f64::consts::PI;

use lightmesh::{Edge, EdgeKind, Error, Eye, Occluder, Point, Rect, Region, Scene, Shape, Status};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::checks::*;

/// Heights at which shadows start and end on one another, and on walls.
fn raised() -> impl Strategy<Value = Item> {
    let heights = prop::sample::select(vec![
        [0.0, 1.0],
        [0.0, 2.0],
        [0.0, 3.0],
        [1.0, 2.0],
        [2.0, f64::INFINITY],
        [0.0, f64::INFINITY],
    ]);
    (ruled(any_item()), heights).prop_map(|(mut item, heights)| {
        [item.rules.base, item.rules.height] = heights;
        item
    })
}

fn area_of(shapes: &[Shape]) -> f64 {
    shapes.iter().flat_map(Shape::rings).map(shoelace).sum()
}

fn assert_one_area(region: &Region) {
    let (area, fan) = (region.area(), region.fan());
    let triangle = |it: &[u32]| {
        Vec::from_iter(
            it.iter()
                .map(|&k| fan.positions[k as usize])
                .map(|[x, y]| Point::new(x.into(), y.into())),
        )
    };
    assert_near(fan.indices.chunks(3).map(|it| shoelace(&triangle(it))).sum(), area, 1e-3);
    assert_near(shoelace(&region.outline()), area, 1e-5);
    assert_near(area_of(&region.shapes()), area, 1e-4);
    assert_near(region.measures().area, area, 1e-9);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_region_holds_the_targets_that_are_seen(
        items in items(raised()),
        moving in 0..4usize,
        [from, to] in prop::sample::select(vec![[4.0, 0.0], [2.0, 0.0], [1.5, 0.0], [3.0, 1.0], [0.0, 4.0], [1.0, 2.0], [0.5, 2.5]]),
    ) {
        let occluders = || items.iter().map(Item::occluder);
        let mut scene = Scene::bounded(brute_force::bounds(), occluders().skip(moving)).unwrap();
        occluders().take(moving).for_each(|it| _ = scene.add(it).unwrap());
        for position in lattice().step_by(5) {
            let eye = Eye::at(position).height(from).target_height(to);
            let region = scene.view(&eye).unwrap();
            assert_one_area(&region);
            for [x, y] in lattice() {
                let target = [f64::from(x) * 0.97 + 0.1234, f64::from(y) * 0.97 + 0.0567];
                let is_seen = scene.sees_at_height(&eye, target, to).unwrap();
                prop_assert_eq!(region.contains(target), is_seen, "from {:?} to {:?}", position, target);
            }
        }
    }
}

fn ring_wall(height: f64) -> Occluder {
    Occluder::wall(Shape::rectangle([-1, -1], [1, 1])).height(height)
}

#[test]
fn a_low_yard_wall_leaves_an_island_and_a_hole() {
    let scene = Scene::new([ring_wall(1.0)]).unwrap();
    let region = scene.view(Eye::at([0, 0]).range(10.0).height(1.5).target_height(0.0)).unwrap();
    // The shadow ends at three times the wall's distance.
    let measures = region.measures();
    assert_near(measures.area, 100.0 * PI - 36.0 + 4.0, 1e-9);
    assert_near(measures.perimeter, 20.0 * PI + 24.0 + 8.0, 1e-9);
    assert_near(measures.occlusivity, 24.0, 1e-9);
    assert_eq!([measures.nearest, measures.farthest], [1.0, 10.0]);
    let mut rings = Vec::from_iter(region.shapes().iter().map(|it| it.rings().count()));
    rings.sort_unstable();
    assert_eq!(rings, [1, 2]);
    assert_eq!(
        [0.0, 1.0, 2.0, 3.0, 9.0].map(|x| region.contains([x, 0.0])),
        [true, true, false, true, true]
    );
    let is_wall = |edge: &&Edge| matches!(edge.kind, EdgeKind::Wall(_));
    assert_eq!(region.edges().iter().filter(is_wall).count(), 4);
    assert_near(region.visible_fraction(&Shape::rectangle([0, 0], [4, 1])).unwrap(), 0.5, 1e-9);
    assert_near(region.visible_fraction(&Shape::segment([0, 0], [8, 0])).unwrap(), 0.75, 1e-5);
    assert_near(region.visible_fraction_of_circle([3, 0], 1.0).unwrap(), 0.5, 1e-9);
    assert_near(region.distance_toward(0.3), 10.0, 1e-9);
}

#[test]
fn a_cone_and_a_range_cut_dead_ground_too() {
    let scene = Scene::new([ring_wall(1.0)]).unwrap();
    let eye = Eye::at([0, 0]).height(1.5).target_height(0.0);
    let quarter = scene.view(eye.clone().range(10.0).cone(0.0, PI / 2.0)).unwrap().measures();
    assert_near(quarter.area, 25.0 * PI - 9.0 + 1.0, 1e-6);
    assert_near(quarter.occlusivity, 6.0, 1e-6);
    // The circle of radius 4 passes each side of the shadow's square by a segment.
    let segment = 16.0 * 0.75_f64.acos() - 3.0 * 7_f64.sqrt();
    assert_near(scene.view(eye.range(4.0)).unwrap().area(), 4.0 + 4.0 * segment, 1e-9);
}

#[test]
fn an_eye_on_a_crate_does_not_see_its_feet_and_one_in_a_beam_sees_nothing() {
    let solid = Occluder::solid(Shape::rectangle([-1, -1], [1, 1]));
    let eye = Eye::at([0, 0]).height(2.0).target_height(0.0);
    let view = |it| Scene::bounded(Rect::new([-5, -5], [5, 5]), [it]).unwrap().view(&eye).unwrap();
    let region = view(solid.clone().height(1.0));
    assert_near(region.area(), 100.0 - 16.0, 1e-9);
    assert!(!region.contains([0, 0]));
    assert_eq!(view(solid.floating(1.0, 3.0)).status(), Status::InsideSolid);
}

#[test]
fn a_region_with_dead_ground_goes_stale_when_a_hidden_wall_matters() {
    let wall = |x, height| Occluder::wall(Shape::segment([x, 0], [x, 10])).height(height);
    let mut scene = Scene::bounded(Rect::new([0, 0], [20, 10]), [wall(3, 1.0)]).unwrap();
    let hidden = scene.add(wall(5, 1.9)).unwrap();
    let region = scene.view(Eye::at([0, 5]).height(2.0).target_height(0.0)).unwrap();
    assert!(!region.contains([9, 5]));
    scene.remove(hidden).unwrap();
    assert!(!scene.is_current(&region));
}

#[test]
fn many_rows_of_low_walls_take_no_deep_stack() {
    let wall = |x: i32| Occluder::wall(Shape::segment([x, -1], [x, 1])).height(1e-6);
    let scene = Scene::bounded(Rect::new([0, -1], [20_001, 1]), (1..=20_000).map(wall)).unwrap();
    let region =
        scene.view(Eye::at([0, 0]).height(1.0).target_height(0.0).cone(0.0, 1e-5)).unwrap();
    assert!(region.contains([19_999.5, 0.0]));
}

#[test]
fn methods_that_follow_only_level_lines_refuse_a_target_height() {
    let eye = Eye::at([0, 0]).range(5.0).target_height(1.0);
    let refusal = Scene::builder().occluders([ring_wall(1.0)]).sweep().unwrap().view(&eye);
    assert!(matches!(refusal, Err(Error::BadValue(_))), "{refusal:?}");
}
