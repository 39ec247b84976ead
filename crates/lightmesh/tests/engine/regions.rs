//! Regions against closed forms.

use std::f64::consts::{PI, TAU};

use lightmesh::{EdgeKind, Eye, Occluder, Point, Rect, Region, Scene, Shape, Status};

use crate::checks::{assert_near, assert_well_formed};

fn pillar_room() -> Scene {
    let pillar = Occluder::solid(Shape::rectangle([4, 4], [6, 6]));
    Scene::bounded(Rect::new([0, 0], [10, 10]), [pillar]).unwrap()
}

#[test]
fn edges_say_what_they_run_along() {
    let scene = pillar_room();
    let pillar = scene.occluders().next().unwrap().0;
    let length = |region: &Region, kind: EdgeKind| -> f64 {
        region.edges().iter().filter(|e| e.kind == kind).map(|e| (e.to - e.from).length()).sum()
    };
    let all = scene.view([2, 5]).unwrap();
    assert_eq!(length(&all, EdgeKind::Wall(pillar)), 2.0);
    assert_eq!(length(&all, EdgeKind::Bounds), 32.0);
    assert_near(length(&all, EdgeKind::Shadow), 2.0 * 45_f64.sqrt(), 1e-12);
    assert_near(all.perimeter(), 34.0 + 2.0 * 45_f64.sqrt(), 1e-12);

    let cone = scene.view(Eye::at([2, 5]).range(3.0).cone(0.0, PI / 2.0)).unwrap();
    assert_near(length(&cone, EdgeKind::ConeSide), 6.0, 1e-9);
    let sweep = |kind| if let EdgeKind::Arc { sweep } = kind { sweep } else { 0.0 };
    let arcs: f64 = cone.edges().iter().map(|edge| sweep(edge.kind)).sum();
    assert_near(arcs, PI / 2.0 - 2.0 * 0.5_f64.atan(), 1e-9);
}

#[test]
fn decimals_come_back_unchanged() {
    let corners = [[0.1, 0.2], [0.9, 0.3], [0.7, 1.1]];
    let scene =
        Scene::bounded(Rect::new([-1, -1], [2, 2]), [Occluder::wall(Shape::polygon(corners))]);
    let mut outline = scene.unwrap().view([0.6, 0.5]).unwrap().outline();
    outline.sort_by(|a, b| a.y.total_cmp(&b.y));
    assert_eq!(outline.into_iter().map(<[f64; 2]>::from).collect::<Vec<_>>(), corners);
}

#[test]
fn ranges_and_cones_are_true_arcs() {
    let empty = Scene::new([]).unwrap();
    for position in [[0.0, 0.0], [1e6, -3.0]] {
        for facing in [0.0, 1.0, PI, -PI, 100.0] {
            for fov in [0.0, 1e-3, 1.0, PI, 4.0, TAU - 1e-3, TAU, 9.0] {
                let region = empty.view(Eye::at(position).range(30.0).cone(facing, fov)).unwrap();
                assert_near(region.area(), 450.0 * fov.min(TAU), 1e-5);
                assert_well_formed(&region);
                let toward =
                    |turn: f64, far: f64| region.eye() + Point::from_angle(facing + turn) * far;
                if fov >= 1.0 {
                    assert!(region.contains(toward(fov * 0.49, 29.99)));
                    assert!(!region.contains(toward(0.0, 30.01)));
                    assert_eq!(region.contains(toward(fov * 0.5 + 2e-4, 20.0)), fov >= TAU);
                }
            }
        }
    }
}

#[test]
fn a_wall_cuts_a_segment_from_the_disc() {
    let scene = Scene::new([Occluder::wall(Shape::segment([3, -50], [3, 50]))]).unwrap();
    let region = scene.view(Eye::at([0, 0]).range(5.0)).unwrap();
    let half_angle = 0.6_f64.acos();
    assert_near(region.area(), 25.0 * (PI - half_angle) + 12.0, 1e-9);
    assert_near(region.perimeter(), 10.0 * (PI - half_angle) + 8.0, 1e-9);
    assert_eq!(region.bounds(), Some(Rect::new([-5, -5], [3, 5])));
    assert!(region.contains([-3, 4]) && region.contains([3, 1]) && !region.contains([3.01, 1.0]));
    assert!(!region.contains([f64::NAN, 0.0]) && !region.contains([f64::INFINITY, 0.0]));
}

#[test]
fn the_arc_tolerance_bounds_the_flattening() {
    let scene = Scene::new([]).unwrap();
    for tolerance in [0.5, 0.01, 1e-5] {
        let outline =
            scene.view(Eye::at([0, 0]).range(10.0).arc_tolerance(tolerance)).unwrap().outline();
        let sag = 10.0 - ((outline[0] + outline[1]) * 0.5).length();
        assert!(tolerance / 2.0 < sag && sag <= tolerance, "{sag} for {tolerance}");
    }
}

#[test]
fn uvs_turn_with_the_light() {
    let fan =
        Scene::new([]).unwrap().view(Eye::at([7, 7]).range(2.0).cone(PI / 2.0, 1.0)).unwrap().fan();
    assert_eq!(fan.positions[0], [7.0, 7.0]);
    for ([x, y], [u, v]) in fan.positions.into_iter().zip(fan.uvs) {
        assert!(
            (u - 0.5 - (y - 7.0) / 4.0).abs() < 1e-6 && (v - 0.5 + (x - 7.0) / 4.0).abs() < 1e-6
        );
    }
}

#[test]
fn an_empty_region_says_why() {
    let scene = pillar_room();
    for (eye, status) in [
        ([5.0, 5.0], Status::InsideSolid),
        ([-1e-3, 5.0], Status::OutsideBounds),
        ([1e15, 0.0], Status::OutsideBounds),
    ] {
        let region = scene.view(eye).unwrap();
        assert_eq!((region.status(), region.area(), region.perimeter()), (status, 0.0, 0.0));
        assert!(region.is_empty() && region.outline().is_empty() && !region.contains(eye));
    }
}

#[cfg(feature = "threads")]
#[test]
fn batches_give_the_same_bits_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut point = || [random.f64() * 10.0, random.f64() * 10.0];
    let walls: Vec<_> = (0..12).map(|_| Occluder::wall(Shape::segment(point(), point()))).collect();
    let scene = Scene::bounded(Rect::new([0, 0], [10, 10]), walls).unwrap();
    let eyes: Vec<_> = (0..10_000).map(|_| point()).collect();
    let one_by_one: Vec<_> =
        eyes.iter().map(|eye| Ok(scene.view(eye).unwrap().outline())).collect();
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(
            pool.install(|| scene.views(&eyes, Region::outline).eq(one_by_one.iter().cloned()))
        );
    }
    let endless = std::iter::repeat([5.0, 5.0]);
    assert_eq!(scene.views(endless, Region::area).take(3).count(), 3);
}

#[test]
fn measures_match_closed_forms() {
    let pillar = Occluder::solid(Shape::rectangle([4, 4], [6, 6]));
    let scene = Scene::bounded(Rect::new([0, 0], [10, 10]), [pillar]).unwrap();
    let assert_measures = |eye: Eye, expected: [f64; 7]| {
        let found = scene.view(eye).unwrap().measures().values();
        found.into_iter().zip(expected).for_each(|(a, b)| assert_near(a, b, 1e-7));
    };
    // The shadow is a trapezium of area 30, whose centroid lies at x = 7.6.
    let (shadows, farthest) = (2.0 * 45_f64.sqrt(), 89_f64.sqrt());
    let (perimeter, drift) = (34.0 + shadows, (500.0 - 30.0 * 7.6) / 70.0 - 2.0);
    let compactness = 280.0 * PI / (perimeter * perimeter);
    assert_measures(Eye::at([2, 5]), [70.0, perimeter, shadows, compactness, drift, 2.0, farthest]);
    let compactness = 2.0 * PI * PI / ((PI + 2.0) * (PI + 2.0));
    let half_disc = [PI / 2.0, PI + 2.0, 0.0, compactness, 4.0 / (3.0 * PI), 1.0, 1.0];
    assert_measures(Eye::at([2, 2]).range(1.0).cone(0.7, PI), half_disc);
    assert_measures(Eye::at([5, 5]), [0.0; 7]);
}

/// The queue of wedges fills up and grows at each of these sizes, while wedges wait at walls.
#[test]
fn a_view_may_outgrow_its_buffers_at_any_step() {
    for count in (3..300).chain([1023, 1024, 1025, 5000]) {
        let ring = |radius: f64| {
            let corner = |k| {
                lightmesh::Point::from_angle(2.0 * PI * f64::from(k) / f64::from(count)) * radius
            };
            Occluder::wall(Shape::polygon((0..count).map(corner)))
        };
        let scene = Scene::new([ring(1.0).terrain(), ring(2.0).terrain()]).unwrap();
        let area = 2.0 * f64::from(count) * (2.0 * PI / f64::from(count)).sin();
        assert_near(scene.view(Eye::at([0.1, 0.2]).range(9.0)).unwrap().area(), area, 1e-6);
    }
}

/// Walks across such thin triangles are given up, and the walls are too long to load in bulk.
#[test]
fn an_eye_among_long_diagonals_sees_its_own_lane() {
    let tooth = |k: i32| [[4 * k, 0], [4 * k + 1, 0], [4 * k + 9001, 9000], [4 * k + 9000, 9000]];
    let teeth = (0..3000).map(|k| Occluder::solid(Shape::polygon(tooth(k))));
    let scene = Scene::bounded(Rect::new([0, 0], [21_000, 9000]), teeth).unwrap();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let (across, y) = (f64::from(random.i32(0..11_996)) + 0.5, random.f64() * 9000.0);
        let expected = if across % 4.0 < 1.0 { 0.0 } else { 27_000.0 };
        assert_near(scene.view([across + y, y]).unwrap().area(), expected, 1e-6);
    }
}
