use fastrand::Rng;
use lightmesh::{
    Camera, Color, Eye, Falloff, Fog, FogColors, Image, Light, Look, Occluder, Point, Scene, Shape,
    Viewer,
};
use lightmesh_render::Renderer;

use crate::{AREA, SIZE, draw, draw_with, even_light, gap, linear, lit_by, pixel, places};

fn anywhere(random: &mut Rng) -> Point {
    Point::new(random.f64() * 170.0 - 10.0, random.f64() * 110.0 - 10.0)
}

fn clutter(random: &mut Rng) -> Scene {
    let triangle = |_| {
        let middle = anywhere(random);
        Occluder::solid(Shape::polygon(
            [(); 3].map(|()| middle + (anywhere(random) - AREA.center()) * 0.2),
        ))
    };
    Scene::new((0..14).map(triangle)).unwrap()
}

/// Whether a point is within a pixel of a step in this light.
fn near_edges(scene: &Scene, light: &Light) -> impl Fn(Point) -> bool + use<> {
    let (outline, light) = (scene.view(light.eye()).unwrap().outline(), light.clone());
    move |point| {
        let is_near = |(&a, &b): (&Point, &Point)| {
            let along = ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
            (a + (b - a) * along - point).length() <= 1.0
        };
        let distance = (point - light.position).length();
        matches!(light.falloff, Falloff::BrightDim { bright } if (distance - bright).abs() <= 1.0)
            || outline.iter().zip(outline.iter().cycle().skip(1)).any(is_near)
    }
}

#[test]
fn hard_lights_equal_their_level_away_from_edges() {
    let cookie =
        Image::from_fn([16, 16], |x, y| [x as u8 * 16, y as u8 * 16, 200, 255 - x as u8]).unwrap();
    let falloffs = [
        Falloff::None,
        Falloff::Linear,
        Falloff::Smooth,
        Falloff::InverseSquare,
        Falloff::BrightDim { bright: 20.0 },
    ];
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let (scene, y_down) = (clutter(&mut random), seed % 2 == 1);
        let lights = falloffs.map(|falloff| {
            let color = Color::from([(); 3].map(|()| random.f32() * 0.6));
            let light = Light::new(anywhere(&mut random), 70.0).falloff(falloff).color(color);
            match random.u8(0..4) {
                0 => light.spot(random.f64() * 7.0, 1.0, 2.5),
                1 => light.spot(random.f64() * 7.0, 4.0, 4.0).cookie(cookie.clone().into()),
                _ => light,
            }
        });
        let edges = lights.each_ref().map(|light| near_edges(&scene, light));
        let mut lighting = lit_by(lights);
        lighting.set_y_down(y_down);
        lighting.set_ambient(Color::grey(0.002 * (seed % 3) as f32)).unwrap();
        let camera = Camera { angle: (seed / 4) as f64, ..AREA.into() };
        let picture = draw_with(Look::default(), camera, &scene, &mut lighting);
        let levels = lighting.update(&scene).unwrap();
        for (point, color) in places(&picture, camera, y_down) {
            let level = levels.light_at(point).to_srgb();
            assert!(
                gap(color, level) <= 1 || edges.iter().any(|is_near| is_near(point)),
                "seed {seed} at {point}: {color:?}, {level:?}"
            );
        }
    }
}

#[test]
fn soft_lights_equal_their_level() {
    let mut errors = Vec::new();
    for seed in 0..6 {
        let mut random = Rng::with_seed(seed);
        let scene = clutter(&mut random);
        let mut lighting =
            lit_by([even_light(anywhere(&mut random) * 0.8, 200.0).source_radius(9.0)]);
        let picture = draw(&scene, &mut lighting);
        let levels = lighting.update(&scene).unwrap();
        let outlines: Vec<_> = scene.occluders().flat_map(|(_, it)| it.edges()).collect();
        for (point, color) in places(&picture, AREA, false) {
            // At a wall, and just past a corner, a penumbra is a step.
            let is_by_wall = |&[a, b]: &[Point; 2]| {
                let along = ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
                (a + (b - a) * along - point).length() < 1.0 || (point - a).length() < 10.0
            };
            let (drawn, level) = (linear(color).g, levels.light_at(point).g);
            if (drawn != level || level.fract() > 0.0) && !outlines.iter().any(is_by_wall) {
                errors.push((drawn - level).abs());
            }
        }
    }
    let (mean, worst) = (
        errors.iter().sum::<f32>() / errors.len() as f32,
        errors.iter().copied().fold(0.0, f32::max),
    );
    assert!(
        errors.len() > 5000 && mean < 0.004 && worst < 0.06,
        "{}: {mean}, {worst}",
        errors.len()
    );
}

#[test]
fn raised_lamps_glass_and_a_tinted_sun_equal_their_level() {
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let plain = clutter(&mut random);
        let dressed = plain.occluders().map(|(id, it)| match id.index() % 3 {
            0 => it.clone().height(10.0),
            1 => it.clone().floating(8.0, 14.0),
            _ => it.clone().height(25.0).tint(Color::linear(random.f32(), 0.5, random.f32())),
        });
        let scene = Scene::new(Vec::from_iter(dressed)).unwrap();
        let lamp = even_light(AREA.center(), 200.0).intensity(0.6).height(30.0);
        let mut lighting = lit_by([lamp.source_radius([0.0, 6.0][seed as usize % 2])]);
        lighting.sun_mut().set_sun(lightmesh::Sun::new(1.0, 0.6).intensity(0.3)).unwrap();
        let picture = draw(&scene, &mut lighting);
        let levels = lighting.update(&scene).unwrap();
        let mut compared = 0;
        for (point, color) in places(&picture, AREA, false) {
            let level = levels.light_at(point).to_srgb();
            // The mean of a pixel is the level at its middle only where the light is smooth.
            let mut around = (0..625)
                .map(|k| point + Point::new(f64::from(k % 25 - 12), f64::from(k / 25 - 12)) / 23.9);
            if gap(color, level) <= 3 {
                compared += 1;
            } else {
                assert!(
                    around.any(|it| gap(levels.light_at(it).to_srgb(), level) > 3),
                    "seed {seed} at {point}: {color:?}, {level:?}"
                );
            }
        }
        assert!(compared * 10 > picture.pixels.len() * 8, "{compared}");
    }
}

#[test]
fn edges_have_the_share_of_the_pixel_that_is_lit_and_fans_have_no_seams() {
    let corners = [[10.25, 5.5], [140.0, 12.3], [131.7, 84.0], [70.0, 70.0], [10.25, 80.0]];
    let scene = Scene::new([Occluder::wall(Shape::polygon(corners))]).unwrap();
    let picture = draw(&scene, &mut lit_by([even_light([70.3, 40.1], 500.0)]));
    // Along the upright wall every pixel rounds the same way; elsewhere rounding cancels.
    let rounding = 74.5 * (linear(Color::grey(0.75).to_srgb()).g - 0.75);
    let area = picture.pixels.iter().map(|&color| linear(color).g).sum::<f32>() - rounding;
    assert!(
        (f64::from(area) - scene.view(Eye::at([70.3, 40.1]).range(500.0)).unwrap().area()).abs()
            < 0.2,
        "{area}"
    );
    assert_eq!(pixel(&picture, [10, 40]), Color::grey(0.75).to_srgb());
    assert!((20..68).all(|y| (12..130).all(|x| pixel(&picture, [x, y]) == [255; 3])));
}

#[test]
fn a_sealed_room_stays_exactly_black() {
    let mut random = Rng::with_seed(1);
    let scene = Scene::new([Occluder::wall(Shape::rectangle([50, 30], [100, 60]))]).unwrap();
    let outside = std::iter::repeat_with(|| anywhere(&mut random));
    let outside =
        outside.filter(|at| !((50.0..100.0).contains(&at.x) && (30.0..60.0).contains(&at.y)));
    let light = |(index, at)| {
        even_light(at, 300.0).intensity(1000.0).soak(9.0).source_radius(f64::from(index % 3) * 12.0)
    };
    let look = Look { dither: true, ..Look::default() };
    let picture = draw_with(look, AREA, &scene, &mut lit_by((0..60).zip(outside).map(light)));
    for (point, color) in places(&picture, AREA, false) {
        let is_inside = (50.0..100.0).contains(&point.x) && (30.0..60.0).contains(&point.y);
        assert_eq!(color, [if is_inside { 0 } else { 255 }; 3], "{point}");
    }
}

#[test]
fn a_light_far_off_and_far_reaching_is_drawn_where_it_falls() {
    let scene = Scene::new([Occluder::wall(Shape::segment([60, 30], [60, 50]))]).unwrap();
    let picture = draw(&scene, &mut lit_by([even_light([-1e5, 40.0], 1e7)]));
    let greens = [[55, 40], [140, 40], [140, 28], [140, 52]].map(|at| pixel(&picture, at)[1]);
    assert_eq!(greens, [255, 0, 255, 255]);
}

#[test]
fn a_viewer_sees_by_light_or_darkvision_and_remembers_in_grey() {
    let scene = Scene::bounded(AREA, [Occluder::wall(Shape::segment([75, 0], [75, 90]))]).unwrap();
    let mut lighting = lit_by(
        [[20, 45], [120, 45], [100, 15]]
            .map(|at| even_light(at, 8.0).color(Color::linear(1.0, 0.0, 0.0))),
    );
    let (mut fog, colors) = (Fog::new(1.0).unwrap(), FogColors::default());
    for (x, range) in [(120, 20.0), (40, 50.0)] {
        lighting
            .set_viewers(&[Viewer::new(Eye::at([x, 45]).range(range)).darkvision(10.0)])
            .unwrap();
        lighting.explore(&scene, &mut fog).unwrap();
    }
    let picture = Renderer::new()
        .render(&lighting.frame_with_fog(&scene, AREA, &fog).unwrap(), AREA, SIZE)
        .unwrap();
    assert_eq!(pixel(&picture, [20, 45]), [255, 0, 0]);
    assert_eq!(pixel(&picture, [42, 45]), colors.darkvision.to_srgb());
    assert_eq!(pixel(&picture, [120, 45]), colors.remembered.to_srgb());
    assert_eq!([[60, 45], [100, 15], [75, 45]].map(|at| pixel(&picture, at)), [[0; 3]; 3]);
    lighting.remove_viewers();
    assert_eq!(pixel(&draw(&scene, &mut lighting), [100, 15]), [255, 0, 0]);
}

#[test]
fn rings_and_darkness_are_drawn_as_the_game_is_told() {
    let scene = Scene::new([Occluder::wall(Shape::segment([75, 0], [75, 40]))]).unwrap();
    let ringed = |at, bright| Light::new(at, 50.0).falloff(Falloff::BrightDim { bright });
    let amber = ringed([90, 60], 20.0).color(Color::linear(0.9, 0.6, 0.2));
    let half = Light::dark([30, 20], 15.0).intensity(0.5);
    let mut lighting = lit_by([
        ringed([50, 50], 20.0),
        ringed([60, 30], 0.0),
        amber,
        Light::new([120, 20], 60.0).intensity(0.4),
        half,
        Light::dark([85, 30], 18.0),
    ]);
    lighting.set_ambient(Color::grey(0.1)).unwrap();
    let (picture, mut compared) = (draw(&scene, &mut lighting), 0);
    for (place, drawn) in places(&picture, AREA, false) {
        let mut told = |[x, y]: [f64; 2]| {
            lighting.light_at(&scene, [place.x + x, place.y + y]).unwrap().to_srgb()
        };
        let own = told([0.0; 2]);
        if [[-0.8, -0.8], [0.8, -0.8], [-0.8, 0.8], [0.8, 0.8]]
            .into_iter()
            .all(|it| gap(told(it), own) < 8)
        {
            assert!(gap(drawn, own) <= 2, "{drawn:?} and {own:?} at {place}");
            compared += 1;
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn a_mesh_in_which_few_lamps_are_replaced_draws_as_a_fresh_one() {
    let posts =
        (0..40).map(|it| Occluder::solid(Shape::circle([it * 37 % 150, it * 23 % 90], 2.0, 0.3)));
    let (scene, mut lighting) = (Scene::new(posts).unwrap(), lightmesh::Lighting::new());
    let place =
        |it: usize| lightmesh::Point::new(it as f64 * 7.31 % 150.0, it as f64 * 3.77 % 90.0);
    let lamp = |it| Light::new(place(it), 20.0).intensity(0.1).source_radius((it % 2) as f64);
    let (ids, mut replaced): (Vec<_>, _) =
        ((0..100).map(|it| lighting.add(lamp(it)).unwrap()).collect(), 0);
    for step in 0..150 {
        lighting.edit(ids[step * 7 % 100], |light| light.position = place(100 + step)).unwrap();
        replaced +=
            usize::from(lighting.frame(&scene, AREA).unwrap().lights.changes.since.is_some());
        let mut viewport = lightmesh::Viewport::new();
        let fresh = lightmesh_render::Renderer::new().render(
            &viewport.frame(&mut lighting, &scene, AREA).unwrap(),
            AREA,
            super::SIZE,
        );
        assert!(draw(&scene, &mut lighting) == fresh.unwrap(), "step {step}");
    }
    assert!(replaced > 100, "{replaced}");
}
