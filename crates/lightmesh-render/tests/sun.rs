//! Pictures of sunlight and fog against the engine's answers for each pixel.

use fastrand::Rng;
use lightmesh::*;
use lightmesh_render::{Picture, Renderer};

const SIDE: u32 = 240;
const PIXEL: f64 = 0.125;

fn area(corner: Point) -> Rect {
    Rect::new(corner, corner + Point::new(PIXEL, PIXEL) * f64::from(SIDE))
}

/// Each pixel's centre and colour.
fn pixels(picture: &Picture, area: Rect, y_down: bool) -> impl Iterator<Item = (Point, [u8; 3])> {
    (0..).zip(&picture.pixels).map(move |(index, &pixel): (u32, _)| {
        let (column, row) =
            (index % SIDE, if y_down { index / SIDE } else { SIDE - 1 - index / SIDE });
        (area.min + Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * PIXEL, pixel)
    })
}

/// Whether a value jumps within a pixel of `center`: it then bends far more than any gradient here.
fn jumps(center: Point, value: impl Fn(Point) -> f32) -> bool {
    let spiral =
        |i| Point::from_angle(f64::from(i) * 2.4) * (PIXEL * (f64::from(i) / 400.0).sqrt());
    let bend = |step| value(center + step) + value(center - step) - 2.0 * value(center);
    (1..=400).map(spiral).any(|step| bend(step).abs() > 0.01)
}

/// All kinds of caster. The sprites are white, so that the picture shows the light alone.
fn random_level(rng: &mut Rng, area: Rect) -> Level {
    let tree = Texture::new(
        Image::from_fn([24, 24], |x, y| {
            [255, 255, 255, 255 * u8::from((9..15).contains(&x) || (x > 3 && y < 12))]
        })
        .unwrap(),
    );
    let mut pose =
        || Transform::pose(area.min + Point::new(rng.f64(), rng.f64()) * 30.0, rng.f64() * 7.0);
    let corner = Shape::polygon([[0, 0], [5, 0], [5, 2], [2, 2], [2, 5], [0, 5]]);
    let occluders = [
        Occluder::solid(corner.clone()).height(3.0),
        Occluder::solid(corner.clone()).height(2.0).lit(),
        Occluder::solid(corner).floating(2.0, 2.5),
        Occluder::wall(Shape::polyline([[0, 0], [4, 1], [5, 5]])).height(2.0),
    ]
    .map(|occluder| occluder.placed(pose()));
    let shadows = [
        SpriteShadow::Turned,
        SpriteShadow::RoundFoot,
        SpriteShadow::PINNED,
        SpriteShadow::Drop { height: 3.0 },
        SpriteShadow::Blob { radii: [2.0, 1.0] },
    ];
    let sprites = shadows.map(|shadow| {
        Sprite::new(tree.clone(), pose().translation, [4, 5]).shadow(shadow).taking_shade()
    });
    let lamp = Light::new(pose().translation, 12.0).intensity(0.3);
    let sun = Sun::new(rng.f64() * 7.0, 0.4 + rng.f64() * 0.6).intensity(0.6);
    Level {
        bounds: Some(area),
        y_down: rng.bool(),
        ambient: Color::grey(0.1),
        sun: Some(
            sun.softness(0.8 * f64::from(rng.u8(0..2))).falloff(0.08 * f64::from(rng.u8(0..2))),
        ),
        occluders: occluders.into(),
        sprites: sprites.into(),
        lights: vec![lamp],
        ..Level::default()
    }
}

#[test]
fn each_pixel_away_from_an_edge_is_the_light_at_its_centre() {
    let (mut shaded, mut partly, mut lamplit) = (0, 0, 0);
    for seed in 0..12 {
        let area =
            area(if seed % 3 == 0 { Point::new(500_000.0, 6_200_000.0) } else { Point::ZERO });
        let level = random_level(&mut Rng::with_seed(seed), area);
        let (scene, mut lighting) = (level.scene().unwrap(), level.lighting().unwrap());
        let picture = Renderer::new()
            .render(&lighting.frame(&scene, area).unwrap(), area, [SIDE; 2])
            .unwrap();
        lighting.update(&scene).unwrap();
        let sun = level.sun.clone().unwrap();
        let is_graded = sun.softness > 0.0 || sun.falloff > 0.0;
        // An edge that a roof or a sprite's shadow hides is an edge all the same.
        let bare = SunShadows::new(&scene, sun).unwrap();
        let light = |point| lighting.levels().light_at(point);
        // An upright sprite shows the light at its root.
        let uprights = level.sprites.iter().filter(|it| it.is_upright());
        let boxes = Vec::from_iter(uprights.map(|it| Rect::new(it.position, it.position).padded(2.1)).map(|it| {
            let rise = Point::new(0.0, if level.y_down { -3.0 } else { 3.0 });
            it.union(Rect::new(it.min + rise, it.max + rise))
        }));
        let is_ground = |(center, _): &(Point, _)| !boxes.iter().any(|it| it.contains(*center));
        for (center, pixel) in pixels(&picture, area, level.y_down).filter(is_ground) {
            let wanted = light(center);
            // Where graded triangles meet in a pixel, the picture takes the darkest.
            let is_close = is_graded && (Color::srgb(0, pixel[1], 0).g - wanted.g).abs() < 0.02;
            if pixel[1].abs_diff(wanted.to_srgb()[1]) > 1 && !is_close {
                let is_edge =
                    jumps(center, |p| light(p).g) || jumps(center, |p| bare.ground_shade(p));
                assert!(is_edge, "seed {seed}: {pixel:?} for {:?} at {center}", wanted.to_srgb());
                continue;
            }
            let shade = lighting.sun().shade(center);
            shaded += usize::from(shade == 1.0);
            partly += usize::from(shade > 0.0 && shade < 1.0);
            lamplit += usize::from(shade == 1.0 && wanted.g > 0.15);
        }
    }
    assert!(shaded > 20_000 && partly > 20_000 && lamplit > 500, "{shaded}, {partly}, {lamplit}");
}

#[test]
fn the_picture_shows_no_ground_that_the_fog_has_not_seen() {
    let area = area(Point::ZERO);
    let walls = [Shape::segment([0, 12], [30, 19]), Shape::segment([12, 0], [13, 9])];
    let scene = Scene::bounded(area, walls.map(Occluder::wall)).unwrap();
    let (mut lighting, mut fog) = (Lighting::new(), Fog::new(0.7).unwrap());
    lighting.set_ambient(Color::WHITE).unwrap();
    for x in [4, 10, 16, 22] {
        lighting.set_viewers(&[Viewer::new(Eye::at([x, 11]).range(7.0))]).unwrap();
        lighting.explore(&scene, &mut fog).unwrap();
    }
    let frame = lighting.frame_with_fog(&scene, area, &fog).unwrap();
    let picture = Renderer::new().render(&frame, area, [SIDE; 2]).unwrap();
    let grey = FogColors::default().remembered.to_srgb();
    let mut counts = [0; 3];
    for (center, pixel) in pixels(&picture, area, false) {
        let state = fog.state(center);
        let is_clear_of_others = |margin| {
            Rect::new(center, center).padded(margin).corners().iter().all(|p| fog.state(p) == state)
        };
        match state {
            FogState::Unseen if is_clear_of_others(PIXEL) => assert_eq!(pixel, [0; 3], "{center}"),
            FogState::Remembered if is_clear_of_others(PIXEL) && is_clear_of_others(0.35) => {
                assert!((0..3).all(|i| pixel[i].abs_diff(grey[i]) <= 1), "{pixel:?} at {center}");
            }
            FogState::InView if is_clear_of_others(2.0) && is_clear_of_others(PIXEL) => {
                assert!(pixel[0] > 2 * grey[0], "{pixel:?} at {center}");
            }
            _ => continue,
        }
        counts[state as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_lit_solid_has_no_dark_line_on_its_sunny_side() {
    let area = area(Point::ZERO);
    let solid = Occluder::solid(Shape::rectangle([5.06, 5.06], [20.0, 20.0])).height(3.0).lit();
    let (scene, mut lighting) = (Scene::bounded(area, [solid]).unwrap(), Lighting::new());
    lighting.sun_mut().set_sun(Sun::new(0.8, 0.8)).unwrap();
    let frame = lighting.frame(&scene, area).unwrap();
    let picture = Renderer::new().render(&frame, area, [SIDE; 2]).unwrap();
    let mut sunny = pixels(&picture, area, false).filter(|(at, _)| at.x < 19.0 && at.y < 19.0);
    assert!(sunny.all(|(_, pixel)| pixel == [255; 3]));
    assert!(picture.pixels.contains(&[0; 3]));
}
