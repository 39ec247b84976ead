//! Light maps, enlarged as an engine would.

use lightmesh::{
    Background, Camera, Color, Eye, Frame, Image, Light, Lighting, Look, Occluder, Point, Scene,
    Shape, Sprite, Texture, Viewer,
};
use lightmesh_render::Renderer;

use super::{AREA, SIZE, draw, even_light, gap, lit_by};

const SMALL: [u32; 2] = [50, 30];

fn map_of(frame: &Frame, scene: &Scene, camera: Camera, size: [u32; 2]) -> Vec<[u8; 4]> {
    let mut texels = vec![[0; 4]; (size[0] * size[1]) as usize];
    Renderer::new().light_map_into(frame, scene, camera, size, texels.as_flattened_mut()).unwrap();
    texels
}

/// Plain bilinear sampling of a [`SMALL`] map, clamped at its rim.
fn smoothed(texels: &[[u8; 4]], at: Point) -> [f64; 3] {
    let taps = |at: f64, side: u32| {
        let (low, share) = ((at - 0.5).floor(), (at - 0.5).rem_euclid(1.0));
        [(low, 1.0 - share), (low + 1.0, share)].map(|(at, it)| ((at as u32).min(side - 1), it))
    };
    let mut sum = [0.0; 3];
    for (y, down) in taps(at.y, SMALL[1]) {
        for (x, across) in taps(at.x, SMALL[0]) {
            let texel = texels[(y * SMALL[0] + x) as usize];
            (0..3).for_each(|k| sum[k] += f64::from(texel[k]) * across * down);
        }
    }
    sum
}

/// The smoothed colour at 25 places in each texel, with whether those are in a triangle.
fn samples(
    texels: &[[u8; 4]],
    camera: Camera,
    [a, b, c]: [Point; 3],
) -> impl Iterator<Item = (bool, [f64; 3])> {
    let to_scene = camera.to_scene(SMALL, false);
    (0..25 * SMALL[0] * SMALL[1]).map(move |index| {
        let [x, y] = [index % (5 * SMALL[0]), index / (5 * SMALL[0])].map(f64::from);
        let at = Point::new(x + 0.5, y + 0.5) / 5.0;
        let place = to_scene.apply(at);
        let sides =
            [[a, b], [b, c], [c, a]].map(|[from, to]| (to - from).cross(place - from) > 0.0);
        (sides == [true; 3] || sides == [false; 3], smoothed(texels, at))
    })
}

/// Rooms of three thin walls, slivers among them, whose walls run on past their corners or do not.
fn sealed_rooms() -> impl Iterator<Item = (Scene, Camera, [Point; 3])> {
    let mut random = fastrand::Rng::with_seed(24);
    (0..60).map(move |round| {
        let mut place = || Point::new(170.0 * random.f64() - 10.0, 15.0 + 90.0 * random.f64());
        let [a, b, c] = [place(), place(), place()];
        let corners = [a, b, if round % 3 == 0 { (a + b) * 0.48 + c * 0.04 } else { c }];
        let walls = (0..3).map(|k| {
            let (from, to) = (corners[k], corners[(k + 1) % 3]);
            let past = (to - from) * (0.05 * f64::from(round % 2));
            Occluder::wall(Shape::segment(from - past, to + past))
        });
        let angle = if round % 4 == 0 { random.f64() } else { 0.0 };
        (Scene::new(walls).unwrap(), Camera { angle, ..AREA.into() }, corners)
    })
}

#[test]
fn smoothing_carries_no_light_into_a_sealed_room_or_out_of_it() {
    let mut plain_leaks = 0;
    for (scene, camera, corners) in sealed_rooms() {
        let red = |at| even_light(at, 400.0).color(Color::linear(1.0, 0.0, 0.0)).source_radius(1.0);
        let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        let green = even_light(middle, 400.0).color(Color::linear(0.0, 1.0, 0.0));
        let mut lighting = lit_by([red([-40, -40]), red([190, -40]), red([75, 170]), green]);
        let frame = lighting.frame(&scene, camera).unwrap();
        let leaks = |texels: &[[u8; 4]]| {
            let all = samples(texels, camera, corners);
            all.filter(|(is_inside, [r, g, _])| *if *is_inside { r } else { g } > 0.0).count()
        };
        let texels = map_of(&frame, &scene, camera, SMALL);
        assert_eq!(leaks(&texels), 0, "{corners:?}");
        assert!(texels.iter().filter(|it| it[0] == 255 || it[1] == 255).count() > 900);

        let mut plain = texels;
        Renderer::new().render_into(&frame, camera, SMALL, plain.as_flattened_mut()).unwrap();
        plain_leaks += usize::from(leaks(&plain) > 0);
    }
    assert!(plain_leaks > 50, "a plain picture leaked in only {plain_leaks} rooms");
}

#[test]
fn smoothing_shows_nothing_of_a_sealed_room() {
    for (scene, camera, corners) in sealed_rooms() {
        let mut lighting = Lighting::new();
        lighting.set_ambient(Color::WHITE).unwrap();
        let viewers = [[-40, -40], [190, -40], [75, 170]];
        lighting.set_viewers(&viewers.map(|at| Viewer::new(Eye::at(at).range(900.0)))).unwrap();
        let texels = map_of(&lighting.frame(&scene, camera).unwrap(), &scene, camera, SMALL);
        assert!(samples(&texels, camera, corners).all(|(inside, it)| !inside || it == [0.0; 3]));
        assert!(texels.iter().any(|it| it[0] == 255));
    }
}

#[test]
fn it_is_the_picture_of_white_ground_and_a_wall_lit_on_both_sides_leaves_no_line() {
    let wall = Occluder::wall(Shape::segment([60, 20], [83, 70]));
    let scene = Scene::new([wall]).unwrap();
    let lamp = |at| Light::new(at, 120.0).source_radius(3.0);
    let mut lighting = lit_by([lamp([30, 50]), lamp([120, 40])]);
    let white = draw(&scene, &mut lighting);

    let brown = Texture::from(Image::from_fn([1, 1], |_, _| [90, 60, 20, 255]).unwrap());
    let ground = Background { area: AREA, picture: Some(brown), normals: None, repeats: false };
    lighting.set_background(Some(ground)).unwrap();
    let texels = map_of(&lighting.frame(&scene, AREA).unwrap(), &scene, AREA.into(), SIZE);
    for (index, (&[r, g, b, _], &wanted)) in texels.iter().zip(&white.pixels).enumerate() {
        let is_near = (58..86).contains(&(index % 150)) && (18..72).contains(&(index / 150));
        assert!(if is_near { r > 150 } else { gap([r, g, b], wanted) == 0 }, "at {index}: {r}");
    }
}

#[test]
fn an_upright_sprite_has_the_light_at_its_root_and_is_left_out_of_the_map() {
    let scene = Scene::new([Occluder::wall(Shape::segment([100, -500], [100, 500]))]).unwrap();
    let lamp = even_light([20, 20], 300.0).color(Color::linear(0.5, 0.25, 0.0));
    let mut lighting = lit_by([Light { silhouettes: false, ..lamp }]);
    lighting.set_viewers(&[Viewer::new(Eye::at([10, 10]).range(900.0))]).unwrap();
    let bare = map_of(&lighting.frame(&scene, AREA).unwrap(), &scene, AREA.into(), SMALL);

    let blue = Texture::from(Image::from_fn([4, 4], |_, _| [0, 0, 255, 255]).unwrap());
    let sprites = [([900, 30], [8, 16]), ([50, 30], [60, 10]), ([120, 40], [8, 16])];
    let sprites = sprites.map(|(at, size)| Sprite::new(blue.clone(), at, size));
    lighting.sun_mut().set_sprites(sprites).unwrap();
    let look = Look { exposure: 2.0, bloom: 1.0, pixel_size: 4, ..Look::default() };
    let (mut renderer, mut texels) = (Renderer::with_look(look), bare.clone());
    let frame = lighting.frame(&scene, AREA).unwrap();
    assert_eq!(map_of(&frame, &scene, AREA.into(), SMALL), bare);
    renderer.light_map_into(&frame, &scene, AREA, SMALL, texels.as_flattened_mut()).unwrap();
    let lights = renderer.sprite_lights().iter().map(|it| (it.index, it.tint, it.seen));
    assert_eq!(lights.collect::<Vec<_>>(), [(2, [0; 3], 0.0), (1, [255, 188, 0], 1.0)]);
    assert_eq!((texels[0], texels[34], renderer.look), ([255, 188, 0, 255], [0, 0, 0, 255], look));
    assert!(renderer.light_map_into(&frame, &scene, AREA, SMALL, &mut [0; 4]).is_err());
}
