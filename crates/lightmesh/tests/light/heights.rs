//! Raised lamps among low, floating and tinted things, against lines tested against every wall.

use fastrand::Rng;
use lightmesh::{
    Body, Color, Eye, Light, Occluder, Point, Rect, Scene, Shape, Sun, Target, Viewer,
};

use crate::leaks::with_any_rules;
use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, partly_moving, tiles};

pub fn with_any_height_or_tint(occluder: Occluder, random: &mut Rng) -> Occluder {
    let occluder = match random.u8(..5) {
        0 => occluder,
        1 => occluder.floating(0.5 + random.f64(), 1.6 + 2.0 * random.f64()),
        _ => occluder.height(0.3 + 1.5 * random.f64()),
    };
    let tint = Color::linear(random.f32(), random.f32(), random.f32());
    if random.u8(..4) == 0 { occluder.tint(tint) } else { occluder }
}

/// The shares of a line at which it crosses an occluder's edges, in order.
fn crossings(occluder: &Occluder, from: Point, to: Point) -> Vec<f64> {
    let crossing = |[a, b]: [Point; 2]| {
        let (start, end) = ((b - a).cross(from - a), (b - a).cross(to - a));
        let is_between = (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0;
        (start * end < 0.0 && is_between).then(|| start / (start - end))
    };
    let mut shares = Vec::from_iter(occluder.edges().filter_map(crossing));
    shares.sort_by(f64::total_cmp);
    shares
}

fn is_inside(occluder: &Occluder, point: Point) -> bool {
    occluder.body() == Body::Solid
        && crossings(occluder, point, Point::new(-99.1, -77.7)).len() % 2 == 1
}

/// What gets along a line, through walls and simple solids that are opaque or glass.
fn transmission(
    occluders: &[Occluder],
    (from, high): (Point, f64),
    (to, low): (Point, f64),
) -> Color {
    let mut light = Color::WHITE;
    for occluder in occluders {
        let mut shares = crossings(occluder, from, to);
        if occluder.body() == Body::Solid {
            shares.splice(0..0, is_inside(occluder, from).then_some(0.0));
            shares.extend((shares.len() % 2 == 1).then_some(1.0));
        }
        for stretch in shares.chunks(if occluder.body() == Body::Solid { 2 } else { 1 }) {
            let [top, bottom] =
                [stretch[0], stretch[stretch.len() - 1]].map(|it| high * (1.0 - it) + low * it);
            if bottom < occluder.rules.height && top >= occluder.rules.base {
                light = light * occluder.rules.tint.unwrap_or(Color::BLACK);
            }
        }
    }
    light
}

/// The height of what a picture shows at a point.
fn surface(occluders: &[Occluder], point: Point, lamp: f64) -> f64 {
    let shows =
        |it: &&Occluder| it.rules.base == 0.0 && it.rules.height < lamp && it.rules.tint.is_none();
    occluders
        .iter()
        .filter(shows)
        .filter(|it| is_inside(it, point))
        .map(|it| it.rules.height)
        .fold(0.0, f64::max)
}

fn difference(a: Color, b: Color) -> f32 {
    (a.r - b.r).abs().max((a.g - b.g).abs()).max((a.b - b.b).abs())
}

fn near(center: Point, random: &mut Rng) -> impl Iterator<Item = Point> {
    let points =
        std::iter::repeat_with(move || center + (anywhere(random) - BOUNDS.center()) * 0.7);
    points.filter(move |&point| (point - center).length() < 14.9 && BOUNDS.contains(point))
}

#[test]
fn hard_light_falls_just_where_a_straight_line_is_clear() {
    let (random, mut partial) = (&mut Rng::with_seed(1), 0);
    for round in 0..300 {
        let (things, at) = match round % 2 {
            0 => (clutter(random, 30), anywhere(random)),
            _ => (
                tiles(random, 80),
                Point::new(random.u32(10..30).into(), random.u32(10..30).into()),
            ),
        };
        let things =
            Vec::from_iter(things.into_iter().map(|it| with_any_height_or_tint(it, random)));
        let (scene, height) = (
            partly_moving(&things, random.usize(..=30), 0.0),
            [0.0, 1.2, 2.5, 4.0][random.usize(..4)],
        );
        // On an edge, the lines below would not know which side they start on.
        let is_on_edge = scene
            .is_on_wall(Eye::at(at).height(height).channels(lightmesh::Channels::custom(0)))
            .unwrap();
        let is_tinted_edge =
            things.iter().any(|it| it.rules.tint.is_some() && it.bounds().unwrap().contains(at));
        if is_on_edge || (round % 2 == 1 && is_tinted_edge) {
            continue;
        }
        let mut lighting = lit_by(even_light(at, 15.0).height(height));
        let start = at + Point::new(1e-7, 0.7e-7);
        for point in near(at, random).take(200) {
            let truth =
                transmission(&things, (start, height), (point, surface(&things, point, height)));
            let level = lighting.light_at(&scene, point).unwrap();
            assert!(
                difference(level, truth) < 1e-5,
                "round {round}: {level:?} for {truth:?} at {point}"
            );
            partial += usize::from(truth != Color::BLACK && truth != Color::WHITE);
            let raised = lighting.light_at_height(&scene, point, 0.5 * height).unwrap();
            let truth = transmission(&things, (start, height), (point, 0.5 * height));
            assert!(
                difference(raised, truth) < 1e-5,
                "round {round}: {raised:?} for {truth:?} over {point}"
            );
        }
    }
    assert!(partial > 2000, "{partial}");
}

#[test]
fn hard_light_on_open_ground_is_sight_under_any_rules() {
    let random = &mut Rng::with_seed(2);
    for round in 0..200 {
        let dress = |it| with_any_height_or_tint(with_any_rules(it, random), random);
        let things = Vec::from_iter(clutter(&mut Rng::with_seed(round), 40).into_iter().map(dress));
        let scene = partly_moving(&things, random.usize(..=40), 0.0);
        let light = even_light(anywhere(random), 15.0).height(4.0 * random.f64());
        let mut lighting = lit_by(light.clone());
        for point in near(light.position, random)
            .take(200)
            .filter(|&it| !things.iter().any(|solid| is_inside(solid, it)))
        {
            let is_lit = lighting.light_at(&scene, point).unwrap() != Color::BLACK;
            assert_eq!(
                is_lit,
                scene.sees_at_height(light.eye(), point, 0.0).unwrap(),
                "round {round} at {point}"
            );
        }
    }
}

/// The mean and the worst error within penumbrae, against 512 points of the source.
fn soft_errors(dress: impl Fn(Occluder, &mut Rng) -> Occluder, heights: [f64; 2]) -> [f32; 2] {
    let mut errors = Vec::new();
    for seed in 0..36 {
        let random = &mut Rng::with_seed(seed);
        let things = if seed % 2 == 0 { clutter(random, 30) } else { tiles(random, 40) };
        let things = Vec::from_iter(things.into_iter().map(|it| dress(it, random)));
        let (at, radius) = (
            BOUNDS.center() + (anywhere(random) - BOUNDS.center()) * 0.6,
            [0.2, 0.5, 1.0][seed as usize % 3],
        );
        let height = heights[0] + (heights[1] - heights[0]) * random.f64();
        let scene = partly_moving(&things, random.usize(..=30), 0.0);
        let is_level = |it: &&Occluder| (it.rules.base..it.rules.height).contains(&height);
        let samples = (0..512).map(f64::from).map(|k| {
            at + Point::from_angle(k * 2.399_963_229_728_653)
                * (radius * ((k + 0.5) / 512.0).sqrt())
        });
        let shines = |&sample: &Point| {
            things.iter().filter(is_level).all(|it| crossings(it, at, sample).is_empty())
        };
        let samples = Vec::from_iter(samples.filter(shines));
        let mut lighting = lit_by(even_light(at, 15.0).height(height).source_radius(radius));
        for point in near(at, random).take(150) {
            let end = (point, surface(&things, point, height));
            let way = Rect::around([at, point]).unwrap().padded(radius);
            let near = Vec::from_iter(
                things.iter().filter(|it| it.bounds().unwrap().overlaps(way)).cloned(),
            );
            let all = Vec::from_iter(
                samples.iter().map(|&sample| transmission(&near, (sample, height), end)),
            );
            let truth =
                all.iter().fold(Color::BLACK, |sum, &it| sum + it) * (1.0 / all.len() as f32);
            let error = difference(lighting.light_at(&scene, point).unwrap(), truth);
            errors.extend((error > 1e-4 || all.iter().any(|&it| it != all[0])).then_some(error));
        }
    }
    assert!(errors.len() > 200, "{}", errors.len());
    let found = [
        errors.iter().sum::<f32>() / errors.len() as f32,
        errors.iter().copied().fold(0.0, f32::max),
    ];
    println!("{} points in penumbrae: mean and worst {found:?}", errors.len());
    found
}

#[test]
fn soft_shadows_of_low_things() {
    assert!(soft_errors(|it, random| it.height(0.5 + random.f64()), [2.0, 5.0])[0] < 0.02);
}

#[test]
fn soft_shadows_of_floating_things() {
    assert!(
        soft_errors(|it, random| it.floating(0.5 + random.f64(), 1.6 + random.f64()), [1.0, 6.0])
            [0]
            < 0.02
    );
}

#[test]
fn soft_shadows_of_glass() {
    let [mean, worst] =
        soft_errors(|it, random| it.tint(Color::linear(random.f32(), 0.8, 0.2)), [0.0; 2]);
    assert!(mean < 0.005 && worst < 0.03);
}

#[test]
fn soft_shadows_of_everything_at_once() {
    assert!(soft_errors(with_any_height_or_tint, [0.5, 5.0])[0] < 0.02);
}

#[test]
fn a_sill_and_a_lintel_throw_a_patch_of_window_light() {
    let wall = |from, to| Occluder::wall(Shape::segment([10, from], [10, to]));
    let window = [wall(18, 22).height(1.0), wall(18, 22).floating(2.0, 9.0)];
    let scene =
        Scene::bounded(BOUNDS, [wall(0, 18), wall(22, 40)].into_iter().chain(window)).unwrap();
    for radius in [0.0, 0.1] {
        let mut lighting = lit_by(even_light([4, 20], 30.0).height(4.0).source_radius(radius));
        // The patch runs from 6 × 4/3 to 6 × 4/2 from the lamp.
        let levels =
            [[11.9, 20.0], [12.1, 20.0], [15.8, 20.0], [16.2, 20.0], [14.0, 23.2], [14.0, 23.5]];
        assert_eq!(
            levels.map(|it| lighting.light_at(&scene, it).unwrap().g),
            [0.0, 1.0, 1.0, 0.0, 1.0, 0.0]
        );
    }
}

#[test]
fn a_head_over_a_low_wall_is_lit_and_perceived_while_the_ground_is_dark() {
    let scene = Scene::bounded(BOUNDS, [block([10, 0], [11, 40]).height(1.0)]).unwrap();
    let guard = Viewer::new(Eye::at([20, 20]).height(1.7));
    let lamp = lit_by(Light::new([5, 20], 20.0).height(2.0));
    let mut sun = lightmesh::Lighting::new();
    sun.sun_mut().set_sun(Sun::new(0.0, 0.3)).unwrap();
    for mut lighting in [lamp, sun] {
        let perceives = [0.3, 1.7]
            .map(|it| lighting.perceives(&scene, &guard, Target::at([12, 20]).height(it)));
        assert_eq!(perceives, [Ok(false), Ok(true)]);
        assert_eq!(lighting.light_at_height(&scene, [10.5, 20.0], 0.5), Ok(Color::BLACK));
    }
}

#[test]
fn a_lit_table_shows_its_top_and_casts_its_whole_shadow() {
    let table = block([8, 18], [12, 22]).floating(0.9, 1.0);
    for (table, under) in [(table.clone(), 0.0), (table.lit(), 1.0)] {
        let scene = Scene::bounded(BOUNDS, [table]).unwrap();
        let light = even_light([4, 20], 30.0).height(3.0);
        let levels = [9.0, 11.0, 13.0, 15.9, 16.1]
            .map(|x| lit_by(light.clone()).light_at(&scene, [x, 20.0]).unwrap().g);
        assert_eq!(levels, [1.0, under, 0.0, 0.0, 1.0]);
        assert_eq!(scene.sees(light.eye(), [13, 20]), Ok(false));
    }
}
