//! Silhouettes, upright sprites, bounced light, haze and bloom.

use lightmesh::{
    Background, Bounce, Color, Image, IntoPoint, Light, Lighting, Look, Occluder, Point, Scene,
    Shape, Sprite, Texture,
};

use crate::{AREA, draw, draw_with, even_light, gap, linear, lit_by, pixel, places};

fn plain(color: [u8; 4]) -> Texture {
    Image::from_fn([16, 16], |_, _| color).unwrap().into()
}

fn board(at: impl IntoPoint) -> Sprite {
    Sprite::new(plain([255; 4]), at, [10, 20])
}

fn scene_of(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    Scene::builder().bounds(AREA).occluders(occluders).build().unwrap()
}

#[test]
fn silhouettes_are_drawn_as_the_game_is_told() {
    let lamps = [([40, 30], 30.0, 0.0), ([100, 70], 0.0, 3.0), ([75, 10], 45.0, 2.0)];
    let lamps = lamps.map(|(at, height, radius)| {
        Light::new(at, 140.0).intensity(0.4).height(height).source_radius(radius)
    });
    let (scene, mut lighting, roots) =
        (scene_of([]), lit_by(lamps), [[60.3, 35.2], [66.1, 41.7], [110.4, 30.6]]);
    let unshaded = draw(&scene, &mut lighting);
    lighting.sun_mut().set_sprites(roots.map(board)).unwrap();
    let picture = draw(&scene, &mut lighting);
    let is_ground = |at: &Point| {
        roots.iter().all(|[x, y]| (at.x - x).abs() > 6.0 || (at.y - y - 10.0).abs() > 11.0)
    };
    for (at, color) in places(&picture, AREA, false).filter(|it| is_ground(&it.0)) {
        assert!(gap(color, lighting.light_at(&scene, at).unwrap().to_srgb()) <= 2, "at {at:?}");
    }
    assert!(
        picture.pixels.iter().zip(&unshaded.pixels).filter(|(a, b)| gap(**a, **b) > 10).count()
            > 2000
    );
}

#[test]
fn a_sprite_stays_whole_across_a_shadow_and_glows_in_the_dark() {
    let scene = scene_of([Occluder::wall(Shape::segment([0, 45], [150, 45]))]);
    let mut lighting = lit_by([even_light([75, 10], 200.0).intensity(0.5)]);
    let lantern =
        Sprite { emissive: Some(plain([255, 0, 0, 255])), emission: 0.25, ..board([20, 60]) };
    lighting.sun_mut().set_sprites([board([75, 40]), lantern]).unwrap();
    let picture = draw(&scene, &mut lighting);
    let expected =
        [Color::grey(0.5), Color::BLACK, Color::linear(0.25, 0.0, 0.0)].map(Color::to_srgb);
    for (at, expected) in [[75, 55], [85, 55], [20, 70]].into_iter().zip(expected) {
        assert!(gap(pixel(&picture, at), expected) <= 1, "at {at:?}");
    }
}

#[test]
fn a_normal_map_favours_the_lamp_that_it_faces() {
    let facing_right = Sprite { normals: Some(plain([218, 128, 218, 255])), ..board([75, 40]) };
    for (sprite, y) in
        [(facing_right.clone(), 40), (facing_right.shadow(lightmesh::SpriteShadow::None), 50)]
    {
        let [left, right] = [20, 130].map(|x| {
            let mut lighting = lit_by([even_light([x, y], 200.0).intensity(0.4)]);
            lighting.sun_mut().set_sprites([sprite.clone()]).unwrap();
            linear(pixel(&draw(&scene_of([]), &mut lighting), [75, 50])).g
        });
        let turn = 0.4 * 0.5_f32.sqrt();
        assert!(
            (left - (0.4 - turn)).abs() < 0.01 && (right - (0.4 + turn)).abs() < 0.01,
            "{left} and {right}"
        );
    }
}

#[test]
fn bounced_light_is_drawn_as_the_game_is_told_and_stays_out_of_a_sealed_room() {
    let walls = [
        Shape::rectangle([1, 1], [149, 89]),
        Shape::segment([50, 1], [50, 60]),
        Shape::polygon([[90, 20], [130, 33], [104, 70]]),
    ];
    let scene = scene_of(walls.map(Occluder::wall));
    let mut lighting = lit_by([Light::new([25, 30], 120.0)]);
    lighting
        .set_bounce(Bounce { reflects: Color::linear(0.8, 0.6, 0.3), ..Bounce::default() })
        .unwrap();
    let (picture, mut counts) = (draw(&scene, &mut lighting), [0; 2]);
    for (at, color) in places(&picture, AREA, false) {
        let corners = lightmesh::Rect::new(at, at).padded(0.51).corners();
        let is_whole = corners.iter().all(|&it| {
            scene.sees(at, it).unwrap() && scene.sees([25, 30], it) == scene.sees([25, 30], at)
        });
        let expected = lighting.light_at(&scene, at).unwrap();
        if is_whole && scene.sees([25, 30], at) == Ok(false) {
            // Beside the end of a wall it changes quickly within a pixel.
let within = corners.map(|it| gap(lighting.light_at(&scene, it).unwrap().to_srgb(), expected.to_srgb()));
let allowed = (within.into_iter().max().unwrap() / 2).max(u8::from(expected != Color::BLACK));
assert!(gap(color, expected.to_srgb()) <= allowed, "{color:?} at {at:?}");
            counts[usize::from(color == [0; 3])] += 1;
        }
    }
    assert!(counts[0] > 5000 && counts[1] > 700, "{counts:?}");
}

#[test]
fn haze_shows_over_black_ground_and_stops_at_walls() {
    let mut lighting =
        lit_by([even_light([20, 45], 200.0).color(Color::linear(1.0, 0.5, 0.0)).haze(0.2)]);
    lighting.set_background(Background::new(plain([0, 0, 0, 255]), AREA)).unwrap();
    let picture =
        draw(&scene_of([Occluder::wall(Shape::segment([75, 0], [75, 90]))]), &mut lighting);
    assert!(gap(pixel(&picture, [74, 45]), Color::linear(0.2, 0.1, 0.0).to_srgb()) <= 1);
    assert_eq!(pixel(&picture, [75, 45]), [0; 3]);
}

#[test]
fn bloom_spreads_what_is_bright_and_leaves_the_rest() {
    let bloomed = |mut lighting: Lighting| {
        draw_with(Look { bloom: 0.5, ..Look::default() }, AREA, &scene_of([]), &mut lighting)
    };
    let lamp = |intensity| lit_by([even_light([75, 45], 20.0).intensity(intensity)]);
    assert_eq!(bloomed(lamp(0.5)).pixels, draw(&scene_of([]), &mut lamp(0.5)).pixels);
    let picture = bloomed(lamp(1.5));
    // Outside a disc, a Gaussian of 4 pixels leaves this share at 4.5 from its rim.
    assert!((linear(pixel(&picture, [99, 45])).g / 0.5 - 0.11).abs() < 0.015);
    assert_eq!(pixel(&picture, [110, 45]), [0; 3]);
}
