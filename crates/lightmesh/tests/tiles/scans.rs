//! Ray scans over a caster that tries every edge, against closed forms and exact regions.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use lightmesh::{
    Caster, EdgeKind, Error, Eye, Occluder, Point, RayHit, RayPurpose, RayScan, Rect, Region,
    Scene, Shape, Status, Transform,
};

use crate::{assert_near, ring_area};

struct Colliders {
    scene: Scene,
    has_normals: bool,
    casts: usize,
}

impl Colliders {
    fn new(occluders: impl IntoIterator<Item = Occluder>, has_normals: bool) -> Self {
        let scene = Scene::bounded(Rect::new([-20, -20], [20, 20]), occluders).unwrap();
        Self { scene, has_normals, casts: 0 }
    }
}

impl Caster for Colliders {
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit> {
        self.casts += 1;
        let edges = self
            .scene
            .occluders()
            .flat_map(|(id, occluder)| occluder.edges().map(move |edge| (id, edge)));
        let hits = edges.filter_map(|(id, [a, b])| {
            let distance = (a - from).cross(b - a) / direction.cross(b - a);
            let crosses = direction.cross(a - from) * direction.cross(b - from) <= 0.0;
            (crosses && (0.0..=range).contains(&distance)).then_some((distance, id, (b - a).left()))
        });
        let (distance, id, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let hit = RayHit::new(distance, id.index() as u32);
        Some(if self.has_normals { hit.with_normal(normal) } else { hit })
    }

    fn is_inside(&mut self, point: Point) -> bool {
        self.scene.is_solid(point).unwrap()
    }

    fn corners(&mut self, _: Point, _: f64, visit: &mut dyn FnMut(Point)) {
        self.scene.occluders().flat_map(|(_, occluder)| occluder.edges().flatten()).for_each(visit);
    }

    fn bounds(&self) -> Option<Rect> {
        self.scene.bounds()
    }
}

pub fn random_boxes(random: &mut Rng) -> Vec<Occluder> {
    let mut number = |most: f64| (2.0 * random.f64() - 1.0) * most;
    let block = |_| {
        let shape = Shape::rectangle([-1.0, -1.0], [1.5 + number(1.0), 1.5 + number(1.0)]);
        Occluder::solid(shape).placed(Transform::pose([number(20.0), number(20.0)], number(PI)))
    };
    (0..20).map(block).collect()
}

pub fn random_eye(random: &mut Rng) -> Eye {
    let mut eye = Eye::at([(); 2].map(|()| random.f64() * 41.0 - 20.5));
    eye.range = random.bool().then(|| 1.0 + random.f64() * 25.0);
    if random.bool() { eye.cone(random.f64() * 20.0 - 10.0, random.f64() * TAU) } else { eye }
}

/// The outline goes once round the eye, never backward, and holds the area that is reported.
#[track_caller]
pub fn assert_sound(region: &Region) {
    let outline: Vec<Point> =
        region.outline().into_iter().map(|point| point - region.eye()).collect();
    let scale = region.reach().powi(2);
    assert!(crate::ring_edges(&outline).all(|[a, b]| a.cross(b) >= -1e-8 * scale));
    assert_near(ring_area(&outline), region.area(), 3e-3 * scale);
    assert!(
        region.is_approximate() && region.measures().values().iter().all(|value| value.is_finite())
    );
}

#[test]
fn corner_rays_find_the_exact_region() {
    let (mut random, mut scan) = (Rng::with_seed(1), RayScan::corners());
    for round in 0..60 {
        let mut colliders = Colliders::new(random_boxes(&mut random), round % 2 == 0);
        for _ in 0..10 {
            let eye = random_eye(&mut random);
            let (found, exact) =
                (scan.view(&mut colliders, &eye).unwrap(), colliders.scene.view(&eye).unwrap());
            assert_eq!(found.status(), exact.status());
            assert_near(found.area(), exact.area(), 1e-4 * exact.area());
            assert_sound(&found);
            let targets =
                (0..50).map(|_| Point::new(random.f64() - 0.5, random.f64() - 0.5) * 44.0);
            assert!(
                targets.into_iter().all(|target| found.contains(target) == exact.contains(target))
            );
        }
    }
}

#[test]
fn bisecting_leaves_under_a_tenth_of_the_error() {
    for has_normals in [true, false] {
        let (mut random, mut errors) = (Rng::with_seed(2), [0.0; 2]);
        for _ in 0..100 {
            let (mut colliders, eye) =
                (Colliders::new(random_boxes(&mut random), has_normals), random_eye(&mut random));
            let exact = colliders.scene.view(&eye).unwrap().area();
            for (mut scan, error) in
                [RayScan::plain(360), RayScan::bisected(360)].into_iter().zip(&mut errors)
            {
                let region = scan.view(&mut colliders, &eye).unwrap();
                assert_sound(&region);
                *error += (region.area() - exact).abs();
            }
        }
        assert!(errors[1] < errors[0] / 10.0, "{errors:?}");
    }
}

#[test]
fn the_corners_of_a_room_are_not_cut_off() {
    for (has_normals, tolerance) in [(true, 1e-6), (false, 1e-3)] {
        let mut room =
            Colliders::new([Occluder::wall(Shape::rectangle([-5, -4], [6, 3]))], has_normals);
        assert!(!RayScan::plain(12).view(&mut room, [0, 0]).unwrap().contains([5.99, 2.99]));
        let region = RayScan::bisected(12).view(&mut room, [0, 0]).unwrap();
        assert_near(region.area(), 77.0, tolerance);
        assert!(region.contains([5.99, 2.99]));
        if has_normals {
            assert_eq!((region.outline().len(), room.casts), (4, 12 + 16));
        }
    }
}

#[test]
fn no_light_passes_through_a_corner_that_pokes_into_range() {
    // One ray hits the near side of the spike, and the next misses it altogether.
    let spike = Occluder::solid(Shape::polygon([[7.0, 1.5], [14.0, -3.0], [14.0, 5.0]]));
    let (eye, within) = (Eye::at([0, 0]).range(10.0), [7.4, 1.5]);
    for has_normals in [true, false] {
        let mut colliders = Colliders::new([spike.clone()], has_normals);
        assert!(RayScan::plain(12).view(&mut colliders, &eye).unwrap().contains(within));
        let region = RayScan::bisected(12).view(&mut colliders, &eye).unwrap();
        assert!(!region.contains(within) && region.contains([6.9, 1.5]));
        assert_near(region.area(), colliders.scene.view(&eye).unwrap().area(), 0.05);
    }
}

#[test]
fn a_jump_in_depth_errs_toward_shadow_and_is_a_shadow_edge() {
    let mut colliders =
        Colliders::new([Occluder::wall(Shape::segment([3.0, -1.234], [3.0, 0.777]))], true);
    let mut scan = RayScan::bisected(36);
    scan.depth = 4;
    let (found, exact) =
        (scan.view(&mut colliders, [0, 0]).unwrap(), colliders.scene.view([0, 0]).unwrap());
    let mut targets =
        (0..20_000).map(|step| Point::from_angle(f64::from(step) * TAU / 20_000.0) * 15.0);
    assert!(targets.all(|target| exact.contains(target) || !found.contains(target)));
    assert_eq!(found.edges().iter().filter(|edge| edge.kind == EdgeKind::Shadow).count(), 2);
}

#[test]
fn a_gap_between_two_colliders_in_line_is_found() {
    let halves =
        [[-9.0, 0.2], [0.3, 9.0]].map(|[a, b]| Occluder::wall(Shape::segment([3.0, a], [3.0, b])));
    let region = RayScan::bisected(12).view(&mut Colliders::new(halves, true), [0, 0]).unwrap();
    assert!(region.contains([12.0, 1.0]) && !region.contains([12.0, 2.0]));
}

#[test]
fn misses_give_true_arcs_for_any_cone() {
    let mut nothing = |_: Point, _: Point, _: f64| None;
    for fov in [1e-5, 0.3, PI / 2.0, PI, 1.5 * PI, TAU - 1e-6, TAU, 9.0] {
        for mut scan in [RayScan::plain(1), RayScan::bisected(50), RayScan::corners()] {
            let region =
                scan.view(&mut nothing, Eye::at([1e6, 3.0]).range(2.0).cone(1.0, fov)).unwrap();
            assert_near(region.area(), 2.0 * fov.min(TAU), 1e-7);
            assert!(region.contains(Point::new(1e6, 3.0) + Point::from_angle(1.0 + fov / 4.0)));
        }
    }
}

#[test]
fn the_rays_that_were_cast_are_listed() {
    let mut colliders = Colliders::new([Occluder::solid(Shape::rectangle([2, -1], [3, 1]))], true);
    let (mut scan, eye) = (RayScan::bisected(10), Eye::at([0, 0]).range(5.0).cone(0.0, 2.0));
    scan.view(&mut colliders, &eye).unwrap();
    let even: Vec<_> =
        scan.rays_cast().iter().filter(|ray| ray.purpose == RayPurpose::Even).collect();
    assert_eq!((even.len(), scan.rays_cast().len(), colliders.casts), (10, 26, 26));
    assert_near((even[9].end - Point::from_angle(1.0) * 5.0).length(), 0.0, 1e-12);
    assert!(scan.rays_cast().iter().all(|ray| ray.is_hit == ((ray.end.x - 2.0).abs() < 1e-12)));
    scan.view(&mut colliders, [2.5, 0.0]).unwrap();
    assert!(scan.rays_cast().is_empty());
}

#[test]
fn a_caster_of_noise_still_gives_a_sound_region() {
    let mut random = Rng::with_seed(3);
    for round in 0..300 {
        let (eye, mut noise) = (random_eye(&mut random).range(10.0), random.fork());
        let mut caster = |_: Point, _: Point, _: f64| {
            let distance = [0.0, 1e-7, 1e-4, 5.0, 12.0][noise.usize(..5)] * noise.f64();
            let hit = RayHit::new(distance, noise.u32(..2))
                .with_normal([noise.f64() - 0.5, noise.f64() - 0.5]);
            noise.bool().then_some(hit)
        };
        let mut scan = RayScan::plain(random.u32(1..50));
        scan.depth = if round == 0 { 32 } else { random.u32(..8) };
        assert_sound(&scan.view(&mut caster, eye).unwrap());
    }
}

#[test]
fn a_warm_scan_allocates_nothing() {
    let mut colliders = Colliders::new(random_boxes(&mut Rng::with_seed(4)), true);
    let mut caster =
        |from: Point, direction: Point, range: f64| colliders.cast(from, direction, range);
    let (mut scan, mut region) = (RayScan::bisected(90), Region::default());
    let mut look =
        || scan.view_into(&mut caster, Eye::at([0, 0]).range(15.0), &mut region).unwrap();
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}

#[test]
fn bad_scans_are_named() {
    let mut broken = |_: Point, _: Point, _: f64| Some(RayHit::new(f64::NAN, 0));
    let mut message =
        |mut scan: RayScan, eye: Eye| scan.view(&mut broken, eye).unwrap_err().to_string();
    let eye = || Eye::at([0, 0]).range(1.0);
    assert!(message(RayScan::plain(8), eye()).contains("the distance of a hit is NaN"));
    assert!(message(RayScan::plain(0), eye()).contains("the number of rays is 0"));
    assert!(message(RayScan::plain(8), eye().range(-1.0)).contains("the range"));
    assert_eq!(message(RayScan::plain(8), Eye::at([0, 0])), Error::NeedsRange.to_string());
    let outside = RayScan::plain(8).view(&mut Colliders::new([], true), [30, 0]).unwrap();
    assert_eq!(outside.status(), Status::OutsideBounds);
}
