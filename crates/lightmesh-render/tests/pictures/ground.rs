//! Backgrounds, normal maps and sprites.

use lightmesh::{
    Background, Camera, Color, Image, Level, Lighting, Look, Occluder, Rect, Scene, Shape, Sprite,
    Sun, Texture,
};
use lightmesh_render::paint_walls;

use crate::{AREA, SIZE, draw, draw_with, even_light, gap, linear, lit_by, pixel, places};

fn plain([r, g, b]: [u8; 3]) -> Texture {
    Image::new([1, 1], vec![[r, g, b, 255]]).unwrap().into()
}

fn in_daylight(background: impl Into<Option<Background>>) -> Lighting {
    let mut lighting = Lighting::new();
    lighting.set_ambient(Color::WHITE).unwrap();
    lighting.set_background(background).unwrap();
    lighting
}

#[test]
fn a_background_under_white_light_comes_back_byte_for_byte() {
    let image =
        Image::from_fn(SIZE, |x, y| [(x + y * 3) as u8, (x * y) as u8, y as u8, 255]).unwrap();
    for y_down in [false, true] {
        let mut lighting = in_daylight(Background::new(image.clone().into(), AREA));
        lighting.set_y_down(y_down);
        let picture = draw(&Scene::new([]).unwrap(), &mut lighting);
        assert!(
            picture.pixels.iter().zip(image.pixels()).all(|(drawn, given)| drawn[..] == given[..3])
        );
    }
}

#[test]
fn a_background_ends_or_repeats_and_may_be_crisp() {
    let scene = Scene::new([]).unwrap();
    let stripes = Image::new([2, 1], vec![[0, 0, 0, 255], [200, 0, 0, 255]]).unwrap();
    let tile = Background::new(stripes.into(), Rect::new([20, 20], [40, 40]));
    let picture = draw(&scene, &mut in_daylight(tile.clone()));
    assert_eq!(
        [[21, 30], [38, 30], [45, 30]].map(|at| pixel(&picture, at)),
        [[0; 3], [200, 0, 0], [255; 3]]
    );
    assert!((100..190).contains(&pixel(&picture, [29, 30])[0]));
    let crisp = Look { crisp: true, ..Look::default() };
    let picture =
        draw_with(crisp, AREA, &scene, &mut in_daylight(Background { repeats: true, ..tile }));
    assert!(
        places(&picture, AREA, false)
            .all(|(at, color)| color == [if at.x % 20.0 < 10.0 { 0 } else { 200 }, 0, 0])
    );
}

#[test]
fn a_background_much_finer_than_the_pixels_is_averaged() {
    let checks = Image::from_fn([1300, 780], |x, y| {
        [if (x / 2 + y / 2) % 2 == 0 { 100 } else { 120 }, 0, 0, 255]
    });
    let picture = draw(
        &Scene::new([]).unwrap(),
        &mut in_daylight(Background::new(checks.unwrap().into(), AREA)),
    );
    assert!(picture.pixels.iter().all(|color| color[0].abs_diff(110) <= 1));
}

#[test]
fn slopes_gain_light_toward_a_lamp_and_the_sun_and_flat_ground_keeps_it() {
    let scene = Scene::new([]).unwrap();
    for (bytes, y_down) in
        [([128, 128, 255], false), ([200, 90, 225], false), ([200, 90, 225], true)]
    {
        let [x, y, z] = bytes.map(|byte| f32::from(byte) - 128.0);
        let normal =
            [x, if y_down { -y } else { y }, z].map(|part| part / (x * x + y * y + z * z).sqrt());
        let mut light = even_light([70, 40], 300.0).height(25.0).intensity(0.3);
        light.facing = 1.0;
        let mut lighting = lit_by([light]);
        lighting.sun_mut().set_sun(Sun::new(0.0, 0.5).intensity(0.1)).unwrap();
        lighting.set_y_down(y_down);
        lighting
            .set_background(Background {
                normals: Some(plain(bytes)),
                picture: None,
                area: AREA,
                repeats: false,
            })
            .unwrap();
        let sunlight = 0.1 * Background::relief(normal, [-0.5_f32.cos(), 0.0, 0.5_f32.sin()]);
        for (at, color) in places(&draw(&scene, &mut lighting), AREA, y_down) {
            let to_light = [70.0 - at.x as f32, 40.0 - at.y as f32, 25.0];
            let distance = to_light.iter().map(|part| part * part).sum::<f32>().sqrt();
            let expected =
                sunlight + 0.3 * Background::relief(normal, to_light.map(|part| part / distance));
            assert!(gap(color, Color::grey(expected).to_srgb()) <= 1, "{at}");
            assert!(bytes[0] != 128 || (linear(color).g - 0.4).abs() < 0.005);
        }
    }
}

#[test]
fn lower_sprites_are_in_front_and_clear_ones_have_no_seam() {
    let veil: Texture = Image::new([1, 1], vec![[0, 0, 0, 128]]).unwrap().into();
    let mut lighting = in_daylight(None);
    let sprites =
        [(plain([255, 0, 0]), [30, 10]), (plain([0, 0, 255]), [40, 20]), (veil, [100, 20])];
    lighting
        .sun_mut()
        .set_sprites(sprites.map(|(texture, at)| Sprite::new(texture, at, [30, 30])))
        .unwrap();
    let picture = draw(&Scene::new([]).unwrap(), &mut lighting);
    assert_eq!(
        [[35, 30], [50, 45], [50, 15]].map(|at| pixel(&picture, at)),
        [[255, 0, 0], [0, 0, 255], [255; 3]]
    );
    assert!((20..50).all(|y| (85..115).all(|x| pixel(&picture, [x, y]) == [187; 3])));
}

#[test]
fn walls_are_painted_over_the_background() {
    let level = Level {
        occluders: vec![
            Occluder::solid(Shape::rectangle([10, 10], [40, 30])),
            Occluder::wall(Shape::segment([80.5, 0.0], [80.5, 40.0])),
        ],
        background: Some(Background::new(plain([0, 200, 0]), AREA)),
        ..Level::default()
    };
    let painted = paint_walls(&level, Color::srgb(90, 0, 0), AREA, SIZE).unwrap();
    let picture = draw(&level.scene().unwrap(), &mut in_daylight(painted));
    assert_eq!([[20, 20], [20, 70]].map(|at| pixel(&picture, at)), [[90, 0, 0], [0, 200, 0]]);
    assert!(pixel(&picture, [80, 20])[0] > 60);
}

#[test]
fn thin_triangles_leave_no_specks_in_a_soft_fading_shadow() {
    let post = Occluder::solid(Shape::circle([30, 60], 9.0, 0.01)).height(30.0);
    let fence = Occluder::wall(Shape::segment([20, 20], [60, 31])).height(30.0);
    let (scene, mut lighting) = (Scene::bounded(AREA, [post, fence]).unwrap(), Lighting::new());
    for direction in [0.0, 0.26, 0.3, -0.7] {
        let sun = Sun::new(direction, 0.5).softness(7.0).falloff(0.012);
        lighting.sun_mut().set_sun(sun).unwrap();
        for (at, color) in places(&draw(&scene, &mut lighting), AREA, false) {
            // Fading shadows step where they overlap, so allow what is a hair to any side.
            let near = [[0.0, 0.0], [0.02, 0.0], [-0.02, 0.0], [0.0, 0.02], [0.0, -0.02]];
            let error = |[x, y]: [f64; 2]| {
                (1.0 - lighting.sun().shade([at.x + x, at.y + y]) - linear(color).g).abs()
            };
            assert!(near.map(error).iter().any(|&error| error < 0.01), "{direction} at {at}");
        }
    }
}

#[test]
fn a_background_of_any_size_is_sampled_alike_upright_and_turned() {
    let (scene, mut random) = (Scene::new([]).unwrap(), fastrand::Rng::with_seed(1));
    let area = Rect::new([20.3, 10.1], [120.3, 70.1]);
    for size in [[1, 1], [1, 7], [7, 1], [17, 3], [33, 33], [190, 100], [900, 2]] {
        let image = Image::from_fn(size, |_, _| [(); 4].map(|()| random.u8(100..))).unwrap();
        for (angle, repeats) in [(0.0, false), (0.0, true), (0.4, true)] {
            let background = Background { repeats, ..Background::new(image.clone().into(), area) };
            let (camera, to_uv) = (Camera { angle, ..AREA.into() }, background.to_uv(false));
            let picture = draw_with(Look::default(), camera, &scene, &mut in_daylight(background));
            for (at, color) in places(&picture, camera, false) {
                let uv = <[f32; 2]>::from(to_uv.apply(at)).map(|it| it.rem_euclid(1.0));
                let [r, g, b, alpha] = image.sample(uv);
                let wanted = Color::linear(r, g, b) + Color::grey(1.0 - alpha);
                let wanted = if repeats || area.contains(at) { wanted } else { Color::WHITE };
                // Where two copies meet, either may show.
                let is_seam = uv.iter().any(|it| (it - it.round()).abs() < 1e-5);
                assert!(is_seam || gap(color, wanted.to_srgb()) <= 1, "{size:?}, {angle} at {at}");
            }
        }
    }
}
