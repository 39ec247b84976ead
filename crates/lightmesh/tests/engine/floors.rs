//! Floors act as their union.

use fastrand::Rng;
use lightmesh::{Occluder, Point, Rect, Scene, Shape, TileMap, Transform};

use crate::checks::assert_near;

/// Boxes that touch, overlap, repeat and leave the bounds, against the tiles that none covers.
#[test]
fn boxes_give_the_views_of_the_tiles_that_they_cover() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let boxes: Vec<Rect> = (0..random.u32(2..9))
            .map(|_| {
                let [x, y] = [random.i32(-1..10), random.i32(-1..10)];
                Rect::new([x, y], [x + random.i32(2..6), y + random.i32(2..6)])
            })
            .collect();
        let is_bare =
            |x, y| !boxes.iter().any(|it| it.contains([f64::from(x) + 0.5, f64::from(y) + 0.5]));
        let map = TileMap::from_fn(12, 12, is_bare).unwrap();
        let floors = boxes.iter().map(|it| Occluder::floor(Shape::rectangle(it.min, it.max)));
        let builder = Scene::builder().bounds(map.bounds()).occluders(floors);
        let (scene, sweep) = (builder.clone().build().unwrap(), builder.sweep().unwrap());
        for eye in (0..24).map(|_| Point::new(random.u8(..25).into(), random.u8(..25).into()) / 2.0)
        {
            let expected = map.view(eye).unwrap().area();
            assert_near(scene.view(eye).unwrap().area(), expected, 1e-9);
            assert_near(sweep.view(eye).unwrap().area(), expected, 1e-9);
        }
    }
}

#[test]
fn rounding_leaves_no_crack_between_slanted_floors() {
    let mut random = Rng::with_seed(2);
    for round in 0..600 {
        let place = Transform::pose([random.f64() * 9.0, random.f64() * 9.0], random.f64() * 7.0);
        let floor = |(min, max)| {
            let corners = Rect::new(min, max).corners().map(|corner| place.apply(corner));
            Occluder::floor(match round % 2 {
                0 => Shape::polygon(corners),
                _ => Shape::polygon(corners.map(<[f32; 2]>::from)),
            })
        };
        let rooms = [([0, 0], [4, 6]), ([4, 0], [10, 2]), ([4, 2], [7, 6]), ([7, 2], [10, 6])];
        let scene = Scene::bounded(Rect::new([-20, -20], [30, 30]), rooms.map(floor)).unwrap();
        for eye in [[1, 1], [4, 3], [7, 2], [9, 5]] {
            assert_near(scene.view(place.apply(eye)).unwrap().area(), 60.0, 1e-3);
        }
    }
}

#[test]
fn a_slit_in_one_floor_stays_a_wall_beside_another() {
    let slit = Shape::polygon([[0, 0], [5, 0], [5, 4], [5, 0], [10, 0], [10, 6], [0, 6]]);
    let floors = [slit, Shape::rectangle([10, 0], [14, 6])].map(Occluder::floor);
    let scene = Scene::new(floors).unwrap();
    assert_eq!([scene.sees([1, 1], [9, 1]), scene.sees([1, 5], [13, 5])], [Ok(false), Ok(true)]);
}
