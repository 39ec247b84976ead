//! Rounding must never open a junction, nor put an eye on one side of the wall that it stands on.

use lightmesh::{IntoPoint, Occluder, Point, Rect, Scene, Shape, Status, Transform};

use crate::checks::assert_near;

/// A 10 × 6 room, halved by a wall whose two ends are T-junctions.
pub struct Halved {
    pub place: Transform,
    pub walls: Vec<Occluder>,
}

impl Halved {
    /// Turned and moved at random, each coordinate rounded by `round`.
    pub fn random<P: IntoPoint>(random: &mut fastrand::Rng, round: impl Fn(Point) -> P) -> Self {
        let place = Transform::pose([random.f64() * 40.0, random.f64() * 40.0], random.f64() * 7.0);
        let at = |[x, y]: [i32; 2]| round(place.apply([x, y]));
        let room = Shape::polygon([[0, 0], [10, 0], [10, 6], [0, 6]].map(at));
        let divider = Shape::segment(at([4, 0]), at([4, 6]));
        Self { place, walls: vec![Occluder::wall(room), Occluder::wall(divider)] }
    }

    pub fn bounds() -> Rect {
        Rect::new([-15, -15], [55, 55])
    }

    /// Looks from just beside each junction, where the smallest gap would show the other half.
    pub fn assert_sealed(&self, scene: &Scene) {
        let hair = 4.0 * scene.contact_tolerance();
        for eye in [[4.0 - hair, hair], [4.0 - hair, 6.0 - hair], [1.0, hair], [2.0, 3.0]] {
            let region = scene.view(self.place.apply(eye)).unwrap();
            let along = |corner: Point| (corner - self.place.translation).dot(self.place.x_axis);
            let farthest = region.outline().into_iter().map(along).fold(0.0, f64::max);
            assert_near(farthest, 4.0, hair);
            assert_near(region.area(), 24.0, 1e-3);
        }
    }
}

#[test]
fn rotated_t_junctions_never_leak() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let rooms =
            [Halved::random(&mut random, |p| p), Halved::random(&mut random, <[f32; 2]>::from)];
        for room in rooms {
            room.assert_sealed(&Scene::bounded(Halved::bounds(), room.walls.clone()).unwrap());
        }
    }
}

#[test]
fn an_eye_on_a_slanted_thin_wall_sees_both_sides() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let room = Halved::random(&mut random, |p| p);
        let scene = Scene::bounded(Halved::bounds(), room.walls).unwrap();
        let eye = room.place.apply([4.0, 0.5 + 5.0 * random.f64()]);
        assert_near(scene.view(eye).unwrap().area(), 60.0, 1e-5);
    }
}

#[test]
fn an_eye_on_a_slanted_solid_sees_the_free_side() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let place = Transform::pose([random.f64(), random.f64()], random.f64() * 7.0);
        let block = Occluder::solid(Shape::rectangle([0, 0], [2, 2])).placed(place);
        let scene = Scene::new([block]).unwrap();
        let share = |at: [f64; 2]| {
            let region = scene.view(lightmesh::Eye::at(place.apply(at)).range(0.25)).unwrap();
            (region.status(), region.area() / (std::f64::consts::PI / 16.0))
        };
        assert_near(share([0.5 + random.f64(), 0.0]).1, 0.5, 1e-6);
        assert_near(share([2.0, 2.0]).1, 0.75, 1e-6);
        assert_eq!(share([1.0, 1e-6]), (Status::InsideSolid, 0.0));
    }
}

#[test]
fn a_weld_closes_gaps_up_to_its_distance() {
    let area = |gap: f64| {
        let walls = [[[5.0, 0.0], [5.0, 5.0]], [[5.0, 5.0 + gap], [5.0, 10.0]]];
        let builder = Scene::builder().bounds(Rect::new([0, 0], [10, 10])).weld(0.1);
        let scene = builder.occluders(walls.map(Shape::polyline).map(Occluder::wall)).build();
        scene.unwrap().view([4, 5]).unwrap().area()
    };
    assert_near(area(0.1), 50.0, 1e-9);
    assert_near(area(0.11), 50.0 + 5.0 * (0.11 + 0.66) / 2.0, 1e-9);
}

#[test]
fn a_weld_that_spans_many_segments_seals_only_the_gap() {
    let farthest = |gap: f64| {
        let radius = (10.0 - gap) / 4.0;
        let posts = [radius, 10.0 - radius].map(|y| Shape::circle([5.0, y], radius, 1e-5));
        let pebble = Shape::ellipse([8, 5], [0.1, 0.05], 1.0, 1e-7);
        let builder = Scene::builder().bounds(Rect::new([0, 0], [10, 10])).weld(0.3);
        let scene = builder.occluders(posts.into_iter().chain([pebble]).map(Occluder::wall));
        scene.build().unwrap().view([1, 5]).unwrap().bounds().unwrap().max.x
    };
    assert!(farthest(0.29) <= 5.01);
    assert_eq!(farthest(0.31), 10.0);
}
