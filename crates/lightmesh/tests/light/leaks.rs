//! Closed walls let no light through, whatever the light and whatever else stands about.

use fastrand::Rng;
use lightmesh::{Body, Occluder, Point, Rect, Scene, Shape, Side, Sun, SunShadows, Transform};

use crate::heights::with_any_height_or_tint;
use crate::{BOUNDS, anywhere, clutter, even_light, lit_by, partly_moving};

const ROOM: [[f64; 2]; 5] = [[15.0, 14.0], [26.0, 16.5], [24.0, 25.0], [20.0, 21.0], [14.0, 24.0]];

fn room(scale: f64) -> [Point; 5] {
    ROOM.map(|[x, y]| Point::new(19.5, 18.5) + Point::new(x - 19.5, y - 18.5) * scale)
}

/// Separate walls round a ring, each of which stops `gap` short of the next.
fn ring(corners: [Point; 5], gap: f64) -> impl Iterator<Item = Occluder> {
    (0..5).map(move |k| {
        let (from, to) = (corners[k], corners[(k + 1) % 5]);
        Occluder::wall(Shape::segment(from, to + (from - to) * (gap / (from - to).length())))
    })
}

pub fn with_any_rules(occluder: Occluder, random: &mut Rng) -> Occluder {
    match random.u8(..4) {
        0 => occluder,
        1 => occluder.terrain(),
        _ if occluder.body() == Body::Solid => occluder.lit(),
        _ => occluder.one_way([Side::Left, Side::Right][random.usize(..2)]),
    }
}

#[test]
fn no_light_leaves_a_closed_room() {
    let (mut random, mut lit) = (Rng::with_seed(1), 0);
    let [inner, outer] = [0.99, 1.31]
        .map(|scale| Scene::new([Occluder::solid(Shape::polygon(room(scale)))]).unwrap());
    for round in 0..1200 {
        let gap = [0.0, 0.3][round / 3 % 2];
        let mut occluders: Vec<_> = match round % 3 {
            0 => ring(room(1.0), gap).collect(),
            1 => ring(room(1.0), gap).map(|it| it.one_way(Side::Left)).collect(),
            _ => ring(room(1.0), gap).chain(ring(room(1.3), gap)).map(Occluder::terrain).collect(),
        };
        let is_raised = round >= 600;
        if is_raised && round % 3 == 0 {
            // A sill and a lintel that meet are as closed as a wall.
            occluders = occluders
                .into_iter()
                .flat_map(|it| [it.clone().height(1.0), it.floating(1.0, 9.0)])
                .collect();
        }
        for occluder in clutter(&mut random, 30) {
            let occluder = with_any_rules(occluder, &mut random);
            occluders.push(if is_raised {
                with_any_height_or_tint(occluder, &mut random)
            } else {
                occluder
            });
        }
        random.shuffle(&mut occluders);
        let scene = partly_moving(&occluders, random.usize(..=occluders.len()), gap);
        // Near a wall, where the disc, the soak and the weld all reach through it.
        let corners = room(0.97 - 0.2 * random.f64().powi(3));
        let side = random.usize(..5);
        let at =
            corners[side] + (corners[(side + 1) % 5] - corners[side]) * (0.1 + 0.8 * random.f64());
        assert!(inner.is_solid(at).unwrap());
        let light = even_light(at, 30.0).source_radius([0.0, 0.5, 4.0][random.usize(..3)]);
        let light = if is_raised { light.height(0.3 + 3.0 * random.f64()) } else { light };
        let mut lighting = lit_by(light.soak([0.0, 1.0, 6.0][random.usize(..3)]));
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(300) {
            let level = lighting.light_at(&scene, point).unwrap().g;
            lit += usize::from(level > 0.0);
            let is_parted = !outer.is_solid(point).unwrap() && !scene.is_solid(point).unwrap();
            assert!(level == 0.0 || !is_parted, "round {round}: {level} from {at} at {point}");
        }
    }
    assert!(lit > 3000, "{lit}");
}

#[test]
fn a_disc_that_reaches_over_a_wall_shines_from_its_own_side() {
    let wall = |x| Occluder::wall(Shape::segment([x, 0], [x, 10]));
    let level = |walls: &[Occluder], point: [i32; 2]| {
        let scene = Scene::bounded(Rect::new([0, 0], [20, 10]), walls.to_vec()).unwrap();
        lit_by(even_light([4.9, 5.0], 30.0).source_radius(0.5)).light_at(&scene, point).unwrap().g
    };
    let (terrain, one_way) =
        ([wall(5).terrain(), wall(10).terrain()], [wall(5).one_way(Side::Right)]);
    assert_eq!([2, 7, 15].map(|x| level(&terrain, [x, 4])), [1.0, 1.0, 0.0]);
    assert_eq!([2, 15].map(|x| level(&one_way, [x, 4])), [1.0, 1.0]);
}

#[test]
fn a_lit_solid_that_pokes_through_a_wall_carries_no_soak() {
    let mut random = Rng::with_seed(2);
    let mut scene =
        Scene::bounded(BOUNDS, [Occluder::wall(Shape::segment([20, 0], [20, 40]))]).unwrap();
    let cart = scene.add(Occluder::solid(Shape::rectangle([-2, -1], [2, 1])).lit()).unwrap();
    let mut lighting = lit_by(even_light([14, 20], 30.0).soak(3.0));
    for _ in 0..300 {
        let middle = BOUNDS.center() + Point::new(random.f64() - 0.5, random.f64() - 0.5) * 4.0;
        scene.place(cart, Transform::pose(middle, random.f64() * 7.0)).unwrap();
        for _ in 0..100 {
            let point = Point::new(20.001 + 4.0 * random.f64(), 15.0 + 10.0 * random.f64());
            assert_eq!(lighting.light_at(&scene, point).unwrap().g, 0.0, "at {point}");
        }
    }
}

#[test]
fn the_sun_heeds_welds_of_standing_and_moving_walls() {
    let walls = [[0.0, 19.85], [20.15, 40.0]]
        .map(|[from, to]| Occluder::wall(Shape::segment([5.0, from], [5.0, to])));
    for standing in 0..=2 {
        let sun = Sun::new(0.0, 0.3);
        assert!(
            !SunShadows::new(&partly_moving(&walls, standing, 0.0), sun.clone())
                .unwrap()
                .in_shade([9, 20])
        );
        let mut scene = partly_moving(&walls, standing, 0.3);
        let mut shadows = SunShadows::new(&scene, sun).unwrap();
        assert_eq!(shadows.shade([9, 20]), 1.0);
        let last = scene.occluders().last().unwrap().0;
        scene.place(last, Transform::at([0, 1])).unwrap();
        shadows.update(&scene);
        assert_eq!(shadows.shade([9, 20]), 0.0);
    }
}

#[test]
fn floors_cast_a_shadow_only_with_a_height_and_only_from_their_union() {
    let shades = |height: f64| {
        let floors =
            [0, 10].map(|x| Occluder::floor(Shape::rectangle([x, 0], [x + 10, 10])).height(height));
        let sun = Sun::new(0.0, 45_f64.to_radians()).default_height(3.0);
        let shadows = SunShadows::new(&Scene::new(floors).unwrap(), sun).unwrap();
        [1, 5, 11].map(|x| shadows.shade([x, 5]))
    };
    assert_eq!([shades(f64::INFINITY), shades(2.0)], [[0.0; 3], [1.0, 0.0, 0.0]]);
}
