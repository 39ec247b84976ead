//! Bounced light, against closed forms and a ray tracer.

use std::f64::consts::TAU;

use fastrand::Rng;
use lightmesh::{
    Bounce, Color, Error, Eye, Light, Lighting, Occluder, Point, Rect, Rules, Scene, Shape, Sun,
    Transform, Viewer,
};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, partly_moving};

fn bouncing(mut lighting: Lighting, bounce: Bounce) -> Lighting {
    lighting.set_bounce(bounce).unwrap();
    lighting
}

fn painted(mut occluder: Occluder, reflects: Color, emits: Color) -> Occluder {
    occluder.rules = Rules { reflects: Some(reflects), emits, ..occluder.rules };
    occluder
}

fn room(min: [i32; 2], max: [i32; 2]) -> Occluder {
    Occluder::wall(Shape::rectangle(min, max))
}

#[test]
fn a_closed_room_gains_what_it_emits_over_what_it_absorbs() {
    let (reflects, emits) = (Color::linear(0.0, 0.5, 0.9), Color::linear(1.0, 2.0, 0.1));
    let outline = Shape::polygon([[2, 2], [30, 5], [37, 36], [20, 14], [4, 33]]);
    let walls =
        [Occluder::wall(outline), block([8, 8], [11, 10])].map(|it| painted(it, reflects, emits));
    for standing in 0..=2 {
        let (scene, mut lighting) =
            (partly_moving(&walls, standing, 0.0), bouncing(Lighting::new(), Bounce::default()));
        for point in [[3.0, 3.0], [20.0, 13.9], [35.0, 30.0], [7.99, 9.0], [5.0, 30.0]] {
            let Color { r, g, b } = lighting.light_at(&scene, point).unwrap();
            for (found, expected) in [(r, 1.0), (g, 4.0), (b, 1.0)] {
                assert!((found / expected - 1.0).abs() < 2e-3, "{found} at {point:?}");
            }
        }
    }
}

#[test]
fn a_strip_gives_its_share_of_the_turn_and_the_sky_the_rest() {
    let strip = painted(
        Occluder::wall(Shape::segment([15, 20], [25, 20])),
        Color::BLACK,
        Color::linear(1.0, 0.0, 0.0),
    );
    let (scene, sky) = (partly_moving(&[strip], 1, 0.0), Color::linear(0.0, 0.0, 1.0));
    let mut lighting = bouncing(Lighting::new(), Bounce { sky, ..Bounce::default() });
    for distance in [0.3_f64, 2.0, 5.0, 15.0] {
        let share = (2.0 * (5.0 / distance).atan() / TAU) as f32;
        let Color { r, b, .. } = lighting.light_at(&scene, [20.0, 20.0 - distance]).unwrap();
        assert!(
            (r - share).abs() < 2e-3 && (b - (1.0 - share)).abs() < 2e-3,
            "{r} and {b} at {distance}"
        );
    }
}

/// Follows the equations of the manual, with none of the engine's code.
struct RayTracer {
    /// Each with its reflectance and its emission.
    edges: Vec<([Point; 2], f64, f64)>,
    /// Each is 1 where it stands, and falls evenly to 0 at `RANGE`.
    lamps: Vec<Point>,
    sky: f64,
}

const RANGE: f64 = 30.0;

impl RayTracer {
    fn hit(&self, from: Point, along: Point) -> Option<(f64, usize)> {
        let hits = self.edges.iter().enumerate().filter_map(|(index, &([a, b], ..))| {
            let [distance, share] =
                [b - a, along].map(|it| (a - from).cross(it) / along.cross(b - a));
            (distance > 0.0 && (0.0..=1.0).contains(&share)).then_some((distance, index))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn radiance(&self, from: Point, along: Point, (bounces, random): (u32, &mut Rng)) -> f64 {
        let Some((distance, index)) = self.hit(from, along) else { return self.sky };
        let ([a, b], reflects, emits) = self.edges[index];
        let tangent = (b - a) / (b - a).length();
        let normal = tangent.left() * -tangent.left().dot(along).signum();
        let point = from + along * distance + normal * 1e-7;
        let lit = self
            .lamps
            .iter()
            .map(|&lamp| lamp - point)
            .filter(|&to| self.hit(point, to).is_none_or(|it| it.0 > 1.0));
        let mut light: f64 = lit
            .map(|to| {
                (1.0 - to.length() / RANGE).max(0.0) * (normal.dot(to) / to.length()).max(0.0)
            })
            .sum();
        if bounces > 0 {
            let sin = 2.0 * random.f64() - 1.0;
            light += self.radiance(
                point,
                tangent * sin + normal * (1.0 - sin * sin).sqrt(),
                (bounces - 1, random),
            );
        }
        emits + reflects * light
    }

    fn ground(&self, point: Point, random: &mut Rng) -> f64 {
        let ray = |step| {
            self.radiance(
                point,
                Point::from_angle((f64::from(step) + 0.5) / 1500.0 * TAU),
                (9, random),
            )
        };
        (0..1500).map(ray).sum::<f64>() / 1500.0
    }
}

#[test]
fn random_scenes_agree_with_a_ray_tracer() {
    for seed in 0..6 {
        let mut random = Rng::with_seed(seed);
        let mut occluders = clutter(&mut random, 14);
        occluders.extend((seed % 3 > 0).then(|| room([1, 1], [39, 39])));
        let mut tracer = RayTracer { edges: Vec::new(), lamps: Vec::new(), sky: 0.2 };
        for (index, occluder) in occluders.iter_mut().enumerate() {
            let (reflects, emits) = (0.2 + 0.5 * random.f32(), f32::from(index % 7 == 1));
            *occluder = painted(occluder.clone(), Color::grey(reflects), Color::grey(emits));
            tracer.edges.extend(occluder.edges().map(|edge| (edge, reflects.into(), emits.into())));
        }
        let scene =
            Scene::builder().bounds(BOUNDS.padded(5.0)).occluders(occluders).build().unwrap();
        let is_free = |point: &Point| !scene.is_solid(*point).unwrap();
        let points: Vec<_> =
            std::iter::repeat_with(|| anywhere(&mut random)).filter(is_free).take(28).collect();
        let mut direct = Lighting::new();
        for &lamp in &points[..3] {
            direct.add(Light::new(lamp, RANGE).falloff(lightmesh::Falloff::Linear)).unwrap();
            tracer.lamps.push(lamp);
        }
        let mut lighting =
            bouncing(direct.clone(), Bounce { sky: Color::grey(0.2), ..Bounce::default() });
        let (mut error, mut sum) = (0.0, 0.0);
        for &point in &points[3..] {
            let found = lighting.light_at(&scene, point).unwrap().g
                - direct.light_at(&scene, point).unwrap().g;
            let expected = tracer.ground(point, &mut random);
            (error, sum) = (error + (f64::from(found) - expected).abs(), sum + expected);
        }
        println!("seed {seed}: a mean error of {:.2}%", 100.0 * error / sum);
        assert!(error < 0.03 * sum);
    }
}

#[test]
fn a_sealed_room_is_exactly_black_however_it_is_built() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let pose = Transform::pose(
            BOUNDS.center() + anywhere(&mut random) * 0.1,
            random.f64() * f64::from(seed as u32 % 4),
        );
        let half = [[8.0, 5.0], [9.0, 0.1], [0.2, 0.2]][seed as usize % 3];
        let [a, b, c, d] = Rect::new([-half[0], -half[1]], half).corners().map(|it| pose.apply(it));
        let mut occluders = clutter(&mut random, 12);
        occluders.extend(
            [[a, b], [b, c], [c, d], [d, a]]
                .map(|[from, to]| Occluder::wall(Shape::segment(from, to))),
        );
        occluders.push(painted(room([1, 1], [39, 39]), Color::grey(0.9), Color::WHITE));
        random.shuffle(&mut occluders);
        let scene = partly_moving(&occluders, [17, 9, 0, 17][seed as usize / 6], 0.0);
        let mut lighting = bouncing(
            lit_by(even_light([2, 2], 60.0)),
            Bounce { sky: Color::WHITE, ..Bounce::default() },
        );
        assert!(lighting.light_at(&scene, [1.5, 1.5]).unwrap().g > 1.0);
        for _ in 0..100 {
            let point = pose
                .apply(half.map(|side| side * (2.5 * random.f64() - 1.25).clamp(-0.999, 0.999)));
            assert_eq!(lighting.light_at(&scene, point).unwrap(), Color::BLACK, "seed {seed}");
        }
    }
}

#[test]
fn edits_and_other_questions_leave_the_answers_of_a_fresh_lighting() {
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let mut scene = partly_moving(&clutter(&mut random, 20), 14, 0.0);
        let ids: Vec<_> = scene.occluders().map(|(id, _)| id).collect();
        let bounce = Bounce {
            spacing: Some(1.0),
            reach: (seed % 2 == 0).then_some(9.0),
            sky: Color::grey(0.1),
            ..Bounce::default()
        };
        let mut kept = bouncing(Lighting::new(), bounce);
        let lamp = kept.add(Light::new([20, 20], 25.0)).unwrap();
        for step in 0..12 {
            let (id, place) = (ids[random.usize(..ids.len())], anywhere(&mut random));
            match step % 4 {
                0 => scene.set_open(id, true).unwrap(),
                1 => scene.place(id, Transform::at(place * 0.1)).unwrap(),
                2 => kept.edit(lamp, |it| it.position = place).unwrap(),
                _ => ids.iter().for_each(|&id| scene.set_open(id, false).unwrap()),
            }
            kept.frame(&scene, Rect::new(place, place).padded(15.0)).unwrap();
            for point in [(); 4].map(|()| anywhere(&mut random)) {
                let mut fresh = bouncing(lit_by(kept.light(lamp).unwrap().clone()), bounce);
                let [a, b] =
                    [&mut kept, &mut fresh].map(|it| it.light_at(&scene, point).unwrap().g);
                assert!((a - b).abs() <= 1e-5 * b, "seed {seed}, step {step}: {a} and {b}");
            }
        }
    }
}

#[test]
fn daylight_spills_through_a_door_until_it_shuts() {
    let walls = Occluder::wall(Shape::polyline([
        [18, 10],
        [10, 10],
        [10, 30],
        [30, 30],
        [30, 10],
        [22, 10],
    ]));
    let mut scene =
        partly_moving(&[walls, Occluder::wall(Shape::segment([18, 10], [22, 10])).door()], 2, 0.0);
    let door = scene.occluders().nth(1).unwrap().0;
    let mut lighting = bouncing(Lighting::new(), Bounce { sky: Color::WHITE, ..Bounce::default() });
    let viewer = Viewer::new(Eye::at([20, 28]).range(30.0));
    for is_open in [true, false, true, false] {
        scene.set_open(door, is_open).unwrap();
        let [near, far, corner] = [[20.0, 11.0], [20.0, 25.0], [10.5, 10.5]]
            .map(|it| lighting.light_at(&scene, it).unwrap().g);
        assert!(if is_open {
            near > 4.0 * far && far > corner && corner > 0.0
        } else {
            near + far + corner == 0.0
        });
        assert_eq!(lighting.perceives(&scene, &viewer, [20, 11]).unwrap(), is_open);
    }
}

#[test]
fn a_sunlit_wall_gives_back_its_own_colour() {
    let wall = Occluder::wall(Shape::segment([20, 1], [20, 39])).height(3.0);
    let scene = partly_moving(&[painted(wall, Color::linear(0.8, 0.0, 0.0), Color::BLACK)], 1, 0.0);
    let mut lighting = bouncing(Lighting::new(), Bounce::default());
    lighting.sun_mut().set_sun(Sun::new(TAU / 6.0, 0.7)).unwrap();
    let [before, behind] = [[19, 20], [35, 20]].map(|it| lighting.light_at(&scene, it).unwrap());
    let expected = 0.8 * 0.5 * 2.0 * 19.0_f32.atan() / TAU as f32;
    assert!(((before.r - before.g) / before.g - expected).abs() < 2e-3);
    assert_eq!(behind.r, behind.g);
}

#[test]
fn what_could_not_settle_or_fit_is_refused() {
    let mut lighting = Lighting::new();
    let error = lighting
        .set_bounce(Bounce { reflects: Color::linear(0.5, 1.0, 0.5), ..Bounce::default() })
        .unwrap_err();
    assert!(error.to_string().contains("reflectance") && lighting.bounce().is_none(), "{error}");
    let error =
        Scene::new([painted(room([0, 0], [1, 1]), Color::WHITE, Color::BLACK)]).unwrap_err();
    assert!(error.to_string().contains("reflectance"), "{error}");
    lighting.set_bounce(Bounce { spacing: Some(0.02), ..Bounce::default() }).unwrap();
    assert!(matches!(
        lighting.frame(&partly_moving(&[], 0, 0.0), BOUNDS),
        Err(Error::TooManyProbes { .. })
    ));
}
