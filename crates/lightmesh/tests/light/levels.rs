//! `light_at` and the other questions.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use lightmesh::{
    Channels, Color, Error, Eye, Falloff, Image, Light, LightId, Lighting, Occluder, Point, Scene,
    Shape, Sun, Viewer,
};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by};

fn in_the_open(light: Light, point: [f64; 2]) -> Color {
    lit_by(light).light_at(&Scene::new([]).unwrap(), point).unwrap()
}

#[test]
fn falloffs_follow_their_formulas() {
    for (falloff, expected) in [
        (Falloff::None, [1.0, 1.0, 1.0, 0.0]),
        (Falloff::Linear, [1.0, 0.5, 0.0, 0.0]),
        (Falloff::Smooth, [1.0, 0.5625, 0.0, 0.0]),
        (Falloff::InverseSquare, [1.0, 0.75 / 7.25, 0.0, 0.0]),
        (Falloff::BrightDim { bright: 5.0 }, [1.0, 1.0, 0.25, 0.0]),
    ] {
        for (x, expected) in [0.0, 5.0, 10.0, 10.001].into_iter().zip(expected) {
            let level =
                in_the_open(Light::new([0, 0], 10.0).falloff(falloff).intensity(2.0), [x, 0.0]).g;
            assert!((level - 2.0 * expected).abs() < 1e-5, "{falloff:?} at {x}: {level}");
        }
    }
}

#[test]
fn a_spot_fades_from_its_inner_to_its_outer_angle() {
    for radius in [0.0, 1.0] {
        let spot = even_light([0, 0], 10.0).spot(FRAC_PI_2, 0.4, 1.2).source_radius(radius);
        let levels = [0.0, -0.19, 0.3, -0.5, 0.61, 3.0].map(|turn| {
            in_the_open(spot.clone(), (Point::from_angle(FRAC_PI_2 + turn) * 5.0).into()).g
        });
        assert_eq!([levels[0], levels[1], levels[4], levels[5]], [1.0, 1.0, 0.0, 0.0]);
        assert!(levels[1..5].is_sorted_by(|a, b| a > b), "{levels:?}");
    }
}

#[test]
fn a_cookie_lies_upright_and_turns_with_the_light() {
    let red_top_right = |x, y| if x >= 4 && y < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
    let light =
        even_light([0, 0], 10.0).cookie(Image::from_fn([8, 8], red_top_right).unwrap().into());
    let red = Color::linear(1.0, 0.0, 0.0);
    assert_eq!(in_the_open(light.clone(), [5.0, 5.0]), red);
    assert_eq!(in_the_open(light.clone(), [5.0, -5.0]), Color::linear(0.0, 0.0, 1.0));
    assert_eq!(in_the_open(Light { facing: FRAC_PI_2, ..light.clone() }, [-5.0, 5.0]), red);
    let mut flipped = lit_by(light);
    flipped.set_y_down(true);
    assert_eq!(flipped.light_at(&Scene::new([]).unwrap(), [5, -5]).unwrap(), red);
}

#[test]
fn hard_lights_reach_what_they_see_and_add_up() {
    let mut random = Rng::with_seed(4);
    let scene = Scene::bounded(BOUNDS, clutter(&mut random, 30)).unwrap();
    let mut lighting = Lighting::new();
    lighting.set_ambient(Color::grey(0.5)).unwrap();
    for _ in 0..12 {
        lighting.add(even_light(anywhere(&mut random), 18.0)).unwrap();
    }
    for point in std::iter::repeat_with(|| anywhere(&mut random)).take(300) {
        let seeing = lighting.lights().filter(|(_, light)| scene.sees(light.eye(), point).unwrap());
        let expected: Vec<LightId> = seeing.map(|(id, _)| id).collect();
        assert!(
            lighting
                .lights_at(&scene, point)
                .unwrap()
                .map(|(id, _)| id)
                .eq(expected.iter().copied())
        );
        assert_eq!(lighting.light_at(&scene, point).unwrap().g, 0.5 + expected.len() as f32);
    }
}

#[test]
fn channels_heights_and_carriers_let_light_through() {
    let mut scene = Scene::new([]).unwrap();
    let wall =
        Occluder::wall(Shape::segment([2, -9], [2, 9])).blocking(Channels::LIGHT).height(3.0);
    let id = scene.add(wall).unwrap();
    let light = even_light([0, 0], 8.0).source_radius(0.5);
    let level = |light: Light| lit_by(light).light_at(&scene, [4, 0]).unwrap().g;
    assert_eq!(level(light.clone()), 0.0);
    assert_eq!(level(light.clone().channels(Channels::custom(0))), 1.0);
    assert_eq!([4.0, 8.0].map(|height| level(light.clone().height(height))), [0.0, 1.0]);
    assert_eq!(level(light.clone().ignoring(id)), 1.0);
    let mut lighting = lit_by(light.ignoring(id));
    scene.remove(id).unwrap();
    assert_eq!(lighting.light_at(&scene, [4, 0]).unwrap().g, 1.0);
}

#[test]
fn lamps_light_the_suns_shadows() {
    let scene = Scene::new([block([0, 0], [2, 2]).height(4.0)]).unwrap();
    let mut lighting = lit_by(even_light([8, 1], 5.0).intensity(0.25));
    lighting.sun_mut().set_sun(Sun::new(0.0, 45_f64.to_radians())).unwrap();
    let levels = [2.5, 5.0, 7.0, 20.0].map(|x| lighting.light_at(&scene, [x, 1.0]).unwrap().g);
    assert_eq!(levels, [0.0, 0.25, 1.25, 1.0]);
}

#[test]
fn a_viewer_perceives_what_is_in_view_and_lit_or_near() {
    let scene = Scene::bounded(BOUNDS, [block([10, 0], [11, 8])]).unwrap();
    let mut lighting = lit_by(even_light([20, 10], 8.0));
    let guard = Viewer::new(Eye::at([5, 10]).range(30.0)).darkvision(3.0);
    let perceived = [[7, 10], [10, 10], [20, 10], [20, 3]]
        .map(|at| lighting.perceives(&scene, &guard, at).unwrap());
    assert_eq!(perceived, [true, false, true, false]);
    assert!(
        !lighting
            .update(&scene)
            .unwrap()
            .perceives(&scene, &guard.threshold(1.5), [20, 10])
            .unwrap()
    );
}

#[test]
fn bad_lights_and_stale_ids_are_errors() {
    let (scene, mut lighting) = (Scene::new([]).unwrap(), Lighting::new());
    let good = Light::new([0, 0], 1.0);
    let id = lighting.add(good.clone()).unwrap();
    for (light, cause) in [
        (Light::new([0, 0], -1.0), "the range is -1.0"),
        (Light::new([f64::NAN, 0.0], 1.0), "the position"),
        (good.clone().intensity(f32::INFINITY), "the intensity"),
        (good.clone().color(Color::grey(-1.0)), "the colour"),
        (good.clone().spot(0.0, 2.0, 1.0), "the inner angle"),
        (good.clone().source_radius(-1.0), "the source radius"),
        (good.clone().soak(f64::NAN), "the soak depth"),
    ] {
        let message = lighting.add(light.clone()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("light 1: {cause}")), "{message}");
        assert!(lighting.set(id, light).is_err() && lighting.light(id) == Ok(&good));
    }
    assert!(lighting.light_at(&scene, [f64::NAN, 0.0]).is_err());
    assert_eq!(lighting.remove(LightId::from_bits(id.to_bits())), Ok(good.clone()));
    lighting.add(good).unwrap();
    assert_eq!(lighting.remove(id), Err(Error::StaleLight));
    assert_eq!(lighting.remove(LightId::from_bits(0)), Err(Error::StaleLight));
}
