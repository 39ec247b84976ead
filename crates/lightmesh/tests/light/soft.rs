//! Soft shadows against 1,024 points of the source, each tested against every wall.

use fastrand::Rng;
use lightmesh::{Body, Channels, Light, Occluder, Point, Scene, Shape, Side};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, tiles};

struct Walls(Vec<([Point; 2], Option<Side>, bool)>);

impl Walls {
    fn new(occluders: &[Occluder]) -> Self {
        let frame = Occluder::wall(Shape::polygon(BOUNDS.corners()));
        let edges = occluders.iter().chain([&frame]).flat_map(|occluder| {
            let is_lit = occluder.rules.lit && occluder.body() == Body::Solid;
            let side = occluder.rules.one_way.or(is_lit.then_some(Side::Left));
            occluder.edges().map(move |ends| (ends, side, occluder.rules.terrain != Channels::NONE))
        });
        Self(edges.collect())
    }

    fn let_through(&self, from: Point, to: Point) -> bool {
        let mut stops = 0;
        for &([a, b], side, is_terrain) in &self.0 {
            let (start, end) = ((b - a).cross(from - a), (b - a).cross(to - a));
            let crosses = start * end < 0.0
                && (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0;
            if crosses && side.is_none_or(|side| (side == Side::Left) == (start > 0.0)) {
                stops += if is_terrain { 1 } else { 2 };
            }
        }
        stops < 2
    }

    /// Whether any wall at all lies between, whichever way it faces.
    fn part(&self, from: Point, to: Point) -> bool {
        !Self(self.0.iter().map(|wall| (wall.0, None, false)).collect()).let_through(from, to)
    }
}

fn disc(center: Point, radius: f64) -> impl Iterator<Item = Point> {
    (0..1024).map(f64::from).map(move |index| {
        let turn = Point::from_angle(1.0 + index * 2.399_963_229_728_653);
        center + turn * (radius * ((index + 0.5) / 1024.0).sqrt())
    })
}

/// The errors at those of some random points that lie in a penumbra.
fn errors(scene: &Scene, occluders: &[Occluder], light: &Light, random: &mut Rng) -> Vec<f64> {
    let (walls, mut lighting) = (Walls::new(occluders), lit_by(light.clone()));
    let center = light.position + light.mount.unwrap_or_default() * 1e-6;
    let samples: Vec<_> = disc(center, light.source_radius)
        .filter(|&sample| !walls.part(center, sample) && !scene.is_solid(sample).unwrap())
        .collect();
    let points =
        std::iter::repeat_with(|| light.position + (anywhere(random) - BOUNDS.center()) * 0.7);
    let error = |point: Point| {
        let seen = samples.iter().filter(|&&sample| walls.let_through(sample, point)).count();
        let truth = seen as f64 / samples.len() as f64;
        let level = f64::from(lighting.light_at(scene, point).unwrap().g);
        let is_partial = |share: f64| (1e-4..0.9999).contains(&share);
        (is_partial(truth) || (level - truth).abs() > 1e-4).then_some((level - truth).abs())
    };
    points
        .filter(|&point| (point - center).length() < light.range)
        .take(60)
        .filter_map(error)
        .collect()
}

fn assert_within(errors: &[f64], mean_limit: f64, worst_limit: f64) {
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    let worst = errors.iter().copied().fold(0.0, f64::max);
    println!("{} points in penumbrae: mean {mean:.4}, worst {worst:.4}", errors.len());
    assert!(errors.len() > 100 && mean < mean_limit && worst < worst_limit);
}

/// Lights many seeded scenes. Half of each is added after the scene is built.
fn survey(make: impl Fn(&mut Rng) -> (Vec<Occluder>, Point)) -> Vec<f64> {
    let scene_errors = |seed| {
        let mut random = Rng::with_seed(seed);
        let (occluders, at) = make(&mut random);
        let (standing, added) = occluders.split_at(occluders.len() / (1 + seed as usize % 2));
        let mut scene = Scene::bounded(BOUNDS, standing.to_vec()).unwrap();
        for occluder in added {
            scene.add(occluder.clone()).unwrap();
        }
        let light = even_light(at, 15.0).source_radius([0.4, 1.0, 3.0][seed as usize % 3]);
        match scene.is_solid(light.eye()).unwrap() {
            true => Vec::new(),
            false => errors(&scene, &occluders, &light, &mut random),
        }
    };
    (0..36).flat_map(scene_errors).collect()
}

#[test]
fn overlapping_penumbrae_of_crossing_walls() {
    assert_within(&survey(|random| (clutter(random, 30), anywhere(random))), 0.005, 0.03);
}

/// So many walls are found by place, and a penumbra ends on dozens of them.
#[test]
fn a_wide_light_among_thousands_of_walls() {
    let mut random = Rng::with_seed(1);
    let post = |at: Point| Occluder::solid(Shape::rectangle(at, at + Point::new(0.06, 0.06)));
    let posts: Vec<_> = (0..1200).map(|_| post(anywhere(&mut random))).collect();
    let scene = Scene::bounded(BOUNDS, posts.clone()).unwrap();
    let light = even_light(BOUNDS.center(), 30.0).source_radius(0.3);
    let all: Vec<_> = (0..2).flat_map(|_| errors(&scene, &posts, &light, &mut random)).collect();
    assert_within(&all, 0.005, 0.03);
}

#[test]
fn tiles_in_line_with_the_light_and_touching_it() {
    let on_grid =
        |random: &mut Rng| Point::new(random.u32(5..15).into(), random.u32(5..15).into()) * 2.0;
    assert_within(
        &survey(|random| (tiles(random, 40), on_grid(random) + Point::new(1.0, 1.0))),
        0.005,
        0.03,
    );
}

#[test]
fn one_way_walls_and_lit_solids() {
    let directed = |occluder: Occluder| match occluder.body() {
        Body::Solid => occluder.lit(),
        _ => occluder.one_way(Side::Left),
    };
    let make = |random: &mut Rng| {
        (clutter(random, 24).into_iter().map(directed).collect(), anywhere(random))
    };
    assert_within(&survey(make), 0.02, 0.08);
}

#[test]
fn terrain() {
    let make = |random: &mut Rng| {
        (clutter(random, 30).into_iter().map(Occluder::terrain).collect(), anywhere(random))
    };
    assert_within(&survey(make), 0.02, 0.08);
}

#[test]
fn lights_on_walls_and_corners() {
    let occluders = [
        Occluder::wall(Shape::segment([14, 20], [24, 20])),
        block([18, 24], [20, 26]),
        block([22, 14], [25, 16]),
        block([12, 23], [13, 24]),
    ];
    let (scene, mut random) =
        (Scene::bounded(BOUNDS, occluders.clone()).unwrap(), Rng::with_seed(1));
    let mut all = Vec::new();
    for (at, mount) in
        [([20, 20], [0, 1]), ([23, 20], [0, -1]), ([19, 24], [0, -1]), ([22, 16], [-1, 1])]
    {
        let light = even_light(at, 15.0).source_radius(2.0).mounted(mount);
        all.extend((0..4).flat_map(|_| errors(&scene, &occluders, &light, &mut random)));
    }
    assert_within(&all, 0.02, 0.08);
}

#[test]
fn the_edge_of_a_shadow_has_half_the_light_and_widens_with_distance() {
    let scene = Scene::new([Occluder::wall(Shape::segment([10, 0], [10, -30]))]).unwrap();
    let mut lighting = lit_by(even_light([0, 0], 50.0).source_radius(1.0));
    let mut level = |x: f64, y: f64| lighting.light_at(&scene, [x, y]).unwrap().g;
    assert!((level(30.0, 0.0) - 0.5).abs() < 0.002);
    assert_eq!([level(10.5, 0.06), level(10.5, -0.06)], [1.0, 0.0]);
    // A chord half a radius from the centre cuts off 1/3 − √3/4π of a disc.
    assert!(
        (level(30.0, -1.0) - 0.1955).abs() < 0.004 && (level(30.0, 1.0) - 0.8045).abs() < 0.004
    );
}

#[test]
fn no_light_enters_or_leaves_a_closed_room_through_which_the_disc_reaches() {
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let corners = [[15.0, 14.0], [26.0, 16.5], [24.0, 25.0], [20.0, 21.0], [14.0, 24.0]];
        let room = Occluder::wall(Shape::polygon(corners));
        let inside = Scene::bounded(BOUNDS, [Occluder::solid(Shape::polygon(corners))]).unwrap();
        let scene =
            Scene::bounded(BOUNDS, clutter(&mut random, 9).into_iter().chain([room])).unwrap();
        let at = BOUNDS.center() + (anywhere(&mut random) - BOUNDS.center()) * 0.4;
        let mut lighting = lit_by(even_light(at, 40.0).source_radius(6.0));
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(200) {
            if inside.is_solid(point).unwrap() != inside.is_solid(at).unwrap() {
                assert_eq!(
                    lighting.light_at(&scene, point).unwrap().g,
                    0.0,
                    "from {at} to {point}"
                );
            }
        }
    }
}

#[test]
fn a_penumbra_is_followed_far_past_all_that_the_centre_sees() {
    // The centre sees only its own room. The rim of the source sees through both doors to a post.
    let walls = [
        Shape::polyline([
            [4.0, 21.0],
            [4.0, 23.0],
            [0.5, 23.0],
            [0.5, 17.0],
            [4.0, 17.0],
            [4.0, 20.2],
        ]),
        Shape::segment([5.0, 20.25], [5.0, 23.0]),
        Shape::segment([20.0, 19.0], [20.0, 18.0]),
    ];
    let occluders = walls.map(Occluder::wall);
    let (scene, truth) =
        (Scene::bounded(BOUNDS, occluders.clone()).unwrap(), Walls::new(&occluders));
    let center = Point::new(2.0, 20.0);
    assert!(scene.view(center).unwrap().bounds().unwrap().max.x < 6.0);
    let mut lighting = lit_by(even_light(center, 100.0).source_radius(1.0));
    let mut lit = 0;
    for point in (0..200).map(|step| Point::new(30.0, 10.03 + f64::from(step) / 16.0)) {
        let seen = disc(center, 1.0).filter(|&sample| truth.let_through(sample, point)).count();
        let level = f64::from(lighting.light_at(&scene, point).unwrap().g);
        assert!((level - seen as f64 / 1024.0).abs() < 0.01, "{level} for {seen} at {point}");
        lit += usize::from(level > 0.03);
    }
    assert!(lit > 20, "{lit}");
}
