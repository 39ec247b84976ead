//! Any sequence of edits gives the right regions, and a region is current only while it is right.

use lightmesh::{Error, Eye, Occluder, OccluderId, Point, Rect, Region, Scene, Shape, Transform};
use proptest::prelude::*;

use crate::brute_force::{self, Item, P};
use crate::checks::*;
use crate::junctions::Halved;

#[derive(Clone, Debug)]
enum Edit {
    Add(Item),
    Remove(usize),
    /// A number of quarter turns and a flip about the middle, then a shift.
    Place(usize, i32, bool, P),
    Rule(usize, lightmesh::Rules),
    Settle,
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        3 => ruled(any_item()).prop_map(Edit::Add),
        1 => (0..9_usize).prop_map(Edit::Remove),
        4 => (0..9_usize, 0..4, any::<bool>(), [-2..=2, -2..=2]).prop_map(|(k, q, f, by)| Edit::Place(k, q, f, by)),
        2 => (0..9_usize, rules()).prop_map(|(k, rules)| Edit::Rule(k, rules)),
        1 => Just(Edit::Settle),
    ]
}

/// An occluder as it was made, and as the brute force must see it now.
struct Model {
    id: OccluderId,
    made: Vec<P>,
    now: Item,
}

impl Model {
    fn new(id: OccluderId, item: Item) -> Self {
        Self { id, made: item.points.clone(), now: item }
    }
}

fn apply(scene: &mut Scene, models: &mut Vec<Model>, edit: Edit) {
    let count = models.len();
    match edit {
        Edit::Add(item) => models.push(Model::new(scene.add(item.occluder()).unwrap(), item)),
        Edit::Settle => scene.settle().unwrap(),
        _ if count == 0 => {}
        Edit::Remove(k) => _ = scene.remove(models.remove(k % count).id).unwrap(),
        Edit::Rule(k, rules) => {
            scene.set_rules(models[k % count].id, rules).unwrap();
            models[k % count].now.rules = rules;
        }
        Edit::Place(k, quarters, flips, [x, y]) => {
            let x_axis = (0..quarters).fold(Point::new(1.0, 0.0), |axis, _| axis.left());
            let y_axis = if flips { -x_axis.left() } else { x_axis.left() };
            let turn = Transform { x_axis, y_axis, translation: Point::ZERO };
            let place = Transform::at([-6, -6]).then(turn).translated([6 + x, 6 + y]);
            let Model { id, made, now } = &mut models[k % count];
            scene.place(*id, place).unwrap();
            let placed = made.iter().map(|&point| place.apply(point));
            now.points = placed.map(|point| [point.x as i32, point.y as i32]).collect();
            if flips {
                now.points.reverse();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn edits_equal_brute_force_and_a_fresh_build(
        items in items(ruled(any_item())),
        edits in prop::collection::vec(edit(), 1..10),
        is_bounded in any::<bool>(),
    ) {
        let build = |occluders: Vec<Occluder>| match is_bounded {
            true => Scene::bounded(brute_force::bounds(), occluders).unwrap(),
            false => Scene::new(occluders).unwrap(),
        };
        let mut scene = build(items.iter().map(Item::occluder).collect());
        let mut models: Vec<_> = scene.occluders().zip(items).map(|((id, _), item)| Model::new(id, item)).collect();
        let eyes: Vec<Eye> = lattice().step_by(7).map(|at| Eye::at(at).range(f64::from(3 + at[0]))).collect();
        let mut kept: Vec<Region> = eyes.iter().map(|eye| scene.view(eye).unwrap()).collect();
        for edit in edits {
            apply(&mut scene, &mut models, edit);
            let now: Vec<Item> = models.iter().map(|model| model.now.clone()).collect();
            for eye in lattice().step_by(7).filter(|_| is_bounded) {
                let (found, exact) = (scene.view(eye).unwrap().area(), brute_force::area(&now, eye));
                prop_assert!((found - exact).abs() < 1e-5, "{eye:?}: {found} for {exact}");
            }
            let fresh = build(scene.occluders().map(|(_, occluder)| occluder.clone()).collect());
            for (eye, kept) in eyes.iter().zip(&mut kept) {
                if !scene.is_current(kept) {
                    scene.view_into(eye, kept).unwrap();
                }
                let expected = fresh.view(eye).unwrap();
                prop_assert!((kept.area() - expected.area()).abs() < 1e-4, "{eye:?}: {} for {}", kept.area(), expected.area());
                prop_assert_eq!(kept.status(), expected.status());
                assert_well_formed(kept);
            }
        }
    }
}

fn unit_box(at: [f64; 2]) -> Occluder {
    Occluder::solid(Shape::rectangle([-0.5, -0.5], [0.5, 0.5])).placed(Transform::at(at))
}

#[test]
fn a_crowd_of_movers_equals_a_fresh_build() {
    let mut random = fastrand::Rng::with_seed(5);
    let bounds = Rect::new([0, 0], [100, 100]);
    let mut scene = Scene::bounded(bounds, []).unwrap();
    let ids: Vec<_> = (0..1500).map(|_| scene.add(unit_box([0.0, 0.0])).unwrap()).collect();
    let wiggle = (0..200).map(|i| [f64::from(i) / 2.0, 50.0 + f64::from(i % 7)]);
    scene.add(Occluder::wall(Shape::polyline(wiggle))).unwrap();
    let comb = (0..90).map(|i| [f64::from(i / 2), f64::from(10 + (i + 1) / 2 % 2 * 20)]);
    scene.add(Occluder::solid(Shape::polygon(comb.chain([[44.0, 5.0], [0.0, 5.0]])))).unwrap();
    for _ in 0..3 {
        let mut point = || Point::new(random.f64(), random.f64()) * 100.0;
        for &id in &ids {
            scene.place(id, Transform::pose(point(), point().x)).unwrap();
        }
        let fresh = Scene::bounded(bounds, scene.occluders().map(|it| it.1.clone())).unwrap();
        for _ in 0..100 {
            let (eye, other) = (point(), point());
            let [found, expected] = [&scene, &fresh].map(|scene| {
                let hit = scene.raycast(eye, other - eye).unwrap().unwrap();
                let sees = scene.sees(eye, eye + (other - eye) * 0.1).unwrap();
                (scene.view(eye).unwrap().area(), hit.distance, hit.occluder, sees)
            });
            assert_near(found.0, expected.0, 1e-3);
            assert_near(found.1, expected.1, 1e-4);
            assert_eq!((found.2, found.3), (expected.2, expected.3));
        }
    }
}

#[test]
fn nothing_leaks_where_a_mover_touches_a_wall() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..3000 {
        let room = match round % 2 {
            0 => Halved::random(&mut random, |p| p),
            _ => Halved::random(&mut random, <[f32; 2]>::from),
        };
        let mut walls = room.walls.clone();
        walls.rotate_left(round / 2 % 2);
        let movers = walls.split_off(round / 4 % 2);
        let mut scene = Scene::bounded(Halved::bounds(), walls).unwrap();
        movers.into_iter().for_each(|mover| _ = scene.add(mover).unwrap());
        room.assert_sealed(&scene);
    }
}

#[test]
fn a_door_swung_shut_leaks_at_neither_end() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..500 {
        let place = Transform::pose([random.f64(), random.f64()], random.f64() * 7.0);
        let room = Shape::polyline([[4, 2], [4, 0], [0, 0], [0, 6], [4, 6], [4, 4]]);
        let bounds = Rect::new([-20, -20], [20, 20]);
        let mut scene = Scene::bounded(bounds, [Occluder::wall(room).placed(place)]).unwrap();
        let door = scene.add(Occluder::wall(Shape::segment([0, 0], [2, 0])).door()).unwrap();
        let area = |scene: &Scene| scene.view(place.apply([3.0, 3.0])).unwrap().area();
        scene.place(door, Transform::pose([4, 2], 0.3).then(place)).unwrap();
        assert!(area(&scene) > 30.0);
        scene
            .place(door, Transform::pose([4, 2], std::f64::consts::FRAC_PI_2).then(place))
            .unwrap();
        let region = scene.view(place.apply([3.0, 3.0])).unwrap();
        assert_near(region.reach(), 18_f64.sqrt(), 1e-6);
        for end in [[5, 1], [5, 5]] {
            assert!(!scene.sees(place.apply([3, 3]), place.apply(end)).unwrap());
        }
        scene.set_open(door, true).unwrap();
        assert!(area(&scene) > 30.0);
    }
}

#[test]
fn a_weld_seals_movers_too() {
    let area = |gap: f64| {
        let mut scene =
            Scene::builder().bounds(Rect::new([0, 0], [10, 10])).weld(0.1).build().unwrap();
        for wall in [[[5.0, 0.05], [5.0, 5.0]], [[5.0, 5.0 + gap], [5.0, 10.0]]] {
            scene.add(Occluder::wall(Shape::polyline(wall))).unwrap();
        }
        scene.view([4, 5]).unwrap().area()
    };
    assert_near(area(0.1), 50.0, 1e-9);
    assert!(area(0.11) > 51.0);
}

#[test]
fn a_region_outlives_edits_that_it_cannot_see() {
    let wall = Occluder::wall(Shape::segment([10, 0], [10, 20]));
    let mut scene = Scene::bounded(Rect::new([0, 0], [20, 20]), [wall]).unwrap();
    let id = scene.add(unit_box([12.0, 5.0])).unwrap();
    let region = scene.view(Eye::at([8, 5]).range(9.0)).unwrap();
    for step in 0..20_000 {
        scene.place(id, Transform::at([12 + step % 5, 6])).unwrap();
        assert!(scene.is_current(&region));
    }
    let mut twin = scene.clone();
    twin.place(id, Transform::at([5, 5])).unwrap();
    assert!(!twin.is_current(&region) && scene.is_current(&region));
    assert!(!scene.is_current(&twin.view([8, 5]).unwrap()));
}

#[test]
fn a_scene_without_bounds_follows_its_movers() {
    let mut scene = Scene::new([unit_box([0.0, 0.0])]).unwrap();
    let id = scene.add(unit_box([3.0, 0.0])).unwrap();
    for x in (1..40).map(|step| 1.3_f64.powi(step) + 3.0) {
        scene.place(id, Transform::at([x, 0.0])).unwrap();
        let hit = scene.raycast([-1e5, 0.0], [1, 0]).unwrap().unwrap();
        assert_near(hit.point.x, -0.5, 1e-2);
        let hit = scene.raycast([x + 2.0, 0.0], [-1, 0]).unwrap().unwrap();
        assert_eq!(hit.occluder, Some(id));
        assert_near(hit.distance, 1.5, 1e-2);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut scene = Scene::new((0..9).map(|x| unit_box([f64::from(2 * x), 0.0]))).unwrap();
    let id = scene.add(unit_box([0.0, 3.0])).unwrap();
    let far = Transform::at([1e12, 0.0]);
    assert!(matches!(scene.place(id, far), Err(Error::Outlier { index: 9, .. })));
    assert!(matches!(scene.add(unit_box([1e12, 0.0])), Err(Error::Outlier { index: 10, .. })));
    let bad = scene.place(id, Transform::at([f64::NAN, 0.0]));
    assert!(matches!(bad, Err(Error::BadOccluder { index: 9, .. })));
    assert_eq!((scene.occluders().count(), scene.is_solid([0, 3])), (10, Ok(true)));

    scene.remove(id).unwrap();
    scene.add(unit_box([0.0, 6.0])).unwrap();
    assert_eq!(scene.set_open(id, true), Err(Error::StaleId(id)));
    assert_eq!(scene.sees(Eye::at([5, 5]).ignoring(id), [6, 6]), Err(Error::StaleId(id)));
}

#[test]
fn a_large_mover_is_solid_where_a_standing_one_is() {
    let mut random = fastrand::Rng::with_seed(10);
    for side in [64, 90] {
        let cells: Vec<bool> = (0..side * side).map(|_| random.bool()).collect();
        let blocks = Shape::cells(side, side, |x, y| cells[(y * side + x) as usize]);
        let scrawl = (0..1100).map(|k| [k / 33 * 2, k % 33 * 2].map(|at| at + random.i32(0..4)));
        for shape in [blocks, Shape::polygon(scrawl)] {
            let mut scene = Scene::bounded(Rect::new([-1, -1], [99, 99]), []).unwrap();
            let id = scene.add(Occluder::solid(shape)).unwrap();
            let flip = Transform { x_axis: Point::new(-1.0, 0.0), ..Transform::at([95, 0]) };
            for place in [Transform::IDENTITY, flip] {
                scene.place(id, place).unwrap();
                let mut settled = scene.clone();
                settled.settle().unwrap();
                for k in 0..40_000 {
                    let eye = [f64::from(k % 200) / 2.0, f64::from(k / 200) / 2.0];
                    assert_eq!(scene.is_solid(eye), settled.is_solid(eye), "{eye:?}");
                }
            }
        }
    }
}

/// So many long walls are filed by their lines, flattened before they are laid, and wear the
/// triangulation out as they leave it.
#[test]
fn long_walls_that_all_move_equal_a_fresh_build() {
    let mut random = fastrand::Rng::with_seed(11);
    let bounds = Rect::new([0, 0], [1000, 1000]);
    let wall = |k: i32| {
        let ends = [[k + 100, 200 + random.i32(0..9)], [k + 500 + random.i32(0..3), 700]];
        Occluder::wall(Shape::polyline(ends))
    };
    let mut scene = Scene::bounded(bounds, (0..400).map(wall)).unwrap();
    let ids: Vec<_> = scene.occluders().map(|(id, _)| id).collect();
    let triangles = scene.triangles().count();
    for half in ids.chunks(200) {
        half.iter().for_each(|&id| scene.place(id, Transform::at([0.25, 3.0])).unwrap());
        let fresh = Scene::bounded(bounds, scene.occluders().map(|it| it.1.clone())).unwrap();
        for _ in 0..60 {
            let [eye, other] = [0; 2].map(|_| Point::new(random.f64(), random.f64()) * 1000.0);
            let [found, expected] = [&scene, &fresh].map(|scene| scene.view(eye).unwrap());
            assert_near(found.area(), expected.area(), 0.05);
            assert_well_formed(&found);
            assert_eq!(scene.sees(eye, other), fresh.sees(eye, other));
        }
    }
    assert!(scene.triangles().count() < triangles / 3);
}

#[test]
fn a_reshaped_occluder_keeps_its_id_its_place_and_its_tag() {
    let crate_at = |size: f64| Shape::rectangle([0.0, 0.0], [size, size]);
    let placed = |size| Occluder::solid(crate_at(size)).placed(Transform::at([5, 5])).tag("crate");
    let build = |size| Scene::builder().bounds(brute_force::bounds()).occluders([placed(size)]);
    let mut scene = build(1.0).build().unwrap();
    let id = scene.tagged("crate").next().unwrap();
    for size in [2.0, 0.5, 3.0] {
        let before = scene.view([1, 2]).unwrap();
        scene.reshape(id, crate_at(size)).unwrap();
        assert!(!scene.is_current(&before));
        let fresh = build(size).build().unwrap().view([1, 2]).unwrap();
        assert_near(scene.view([1, 2]).unwrap().area(), fresh.area(), 1e-9);
        assert_eq!(scene.occluder(id), Ok(&placed(size)));
    }
    assert!(matches!(scene.reshape(id, crate_at(f64::NAN)), Err(Error::BadOccluder { .. })));
    assert_eq!(scene.occluder(id), Ok(&placed(3.0)));
}

#[test]
fn a_scene_settles_after_a_load_and_after_a_rest_but_not_while_things_move() {
    let mut scene = Scene::new([]).unwrap();
    let ids =
        Vec::from_iter((0..16).map(|x| scene.add(unit_box([f64::from(2 * x), 0.0])).unwrap()));
    assert_eq!(scene.settle_if_due(), Ok(true));
    for frame in 0..400 {
        for &id in &ids {
            scene.place(id, Transform::at([0.0, f64::from(frame % 7)])).unwrap();
        }
        assert_eq!(scene.settle_if_due(), Ok(false));
    }
    assert_eq!((0..1000).filter(|_| scene.settle_if_due().unwrap()).count(), 1);
}

#[test]
fn many_are_added_all_or_none() {
    use lightmesh::{Occluder, Rect, Scene, Shape};
    for make in [Occluder::floor, Occluder::solid] {
        let boxes = |last: f64| {
            [[0.0, 4.0], [3.0, 6.0], [5.0, last]]
                .map(|[from, to]| make(Shape::rectangle([from, 0.0], [to, 2.0])))
        };
        let bounds = Rect::new([0, 0], [10, 10]);
        let mut scene = Scene::bounded(bounds, []).unwrap();
        assert!(scene.add_all(boxes(f64::NAN)).is_err());
        assert_eq!((scene.occluders().count(), scene.view([1, 1]).unwrap().area()), (0, 100.0));
        assert_eq!(scene.add_all(boxes(8.0)).unwrap().len(), 3);
        let areas = |scene: &Scene| [[1, 1], [5, 5]].map(|eye| scene.view(eye).unwrap().area());
        assert_eq!(areas(&scene), areas(&Scene::bounded(bounds, boxes(8.0)).unwrap()));
    }
}

/// Their long sides pile up on two lines. The moving layer, which nodes nothing, is the other answer.
#[test]
fn a_row_of_long_boxes_opens_only_where_all_are_gone() {
    use lightmesh::{Occluder, Rect, Scene, Shape};
    let (bounds, mut random) = (Rect::new([-10, 0], [200, 30]), fastrand::Rng::with_seed(1));
    let row: Vec<_> =
        (0..100).map(|it| Occluder::solid(Shape::rectangle([it, 10], [it + 60, 20]))).collect();
    let [mut standing, mut moving] =
        [row.clone(), Vec::new()].map(|it| Scene::bounded(bounds, it).unwrap());
    let mut ids = moving.add_all(row).unwrap();
    random.shuffle(&mut ids);
    for id in ids {
        [&mut standing, &mut moving].into_iter().for_each(|it| it.set_open(id, true).unwrap());
        for eye in std::iter::repeat_with(|| [random.f64() * 170.0, random.f64() * 30.0]).take(10) {
            let [a, b] = [&standing, &moving].map(|it| it.view(eye).unwrap().area());
            assert!((a - b).abs() < 1e-4, "{a} and {b} from {eye:?}");
        }
    }
}
