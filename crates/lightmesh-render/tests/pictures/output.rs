//! Looks, buffers, threads and errors.

use lightmesh::{Camera, Color, Light, Lighting, Look, Occluder, Scene, Shape, ToneMap};
use lightmesh_render::{Picture, RenderError, Renderer};

use crate::{AREA, SIZE, draw, draw_with, linear, lit_by};

fn flat(level: f32, look: Look) -> Picture {
    let mut lighting = Lighting::new();
    lighting.set_ambient(Color::grey(level)).unwrap();
    draw_with(look, AREA, &Scene::new([]).unwrap(), &mut lighting)
}

fn lamp_and_pillar() -> (Scene, Lighting) {
    let scene = Scene::new([Occluder::solid(Shape::rectangle([80, 40], [90, 50]))]).unwrap();
    (scene, lit_by([Light::new([50, 40], 90.0).source_radius(4.0), Light::new([120, 10], 60.0)]))
}

#[test]
fn exposure_and_tone_maps_follow_their_formulas() {
    for (level, exposure, tone_map, expected) in [
        (0.5, 1.0, ToneMap::Clip, 0.5),
        (0.001, 2.0, ToneMap::Clip, 0.002),
        (1e6, 1e6, ToneMap::Clip, 1.0),
        (1.5, 2.0, ToneMap::Reinhard, 0.75),
        (4.0, 1.0, ToneMap::Film, 15.0 / 16.0),
    ] {
        let picture = flat(level, Look { exposure, tone_map, ..Look::default() });
        assert!(
            picture.pixels.iter().all(|&color| color == Color::grey(expected).to_srgb()),
            "{level}"
        );
    }
}

#[test]
fn dither_keeps_the_mean_between_two_bytes_and_leaves_black_and_white() {
    let look = Look { dither: true, ..Look::default() };
    let level = linear([40; 3]).g * 0.75 + linear([41; 3]).g * 0.25;
    let mean = flat(level, look).pixels.iter().map(|color| f32::from(color[1])).sum::<f32>()
        / (150.0 * 90.0);
    assert!((mean - 40.25).abs() < 0.03, "{mean}");
    assert!(flat(0.0, look).pixels.iter().all(|&color| color == [0; 3]));
    assert!(flat(1.0, look).pixels.iter().all(|&color| color == [255; 3]));
}

#[test]
fn pixel_art_is_the_coarse_picture_enlarged() {
    let (scene, mut lighting) = lamp_and_pillar();
    let art = draw_with(Look { pixel_size: 4, ..Look::default() }, AREA, &scene, &mut lighting);
    let camera = Camera::new([76, 44], [152, 92]);
    let coarse =
        Renderer::new().render(&lighting.frame(&scene, camera).unwrap(), camera, [38, 23]).unwrap();
    for (index, &color) in art.pixels.iter().enumerate() {
        assert_eq!(color, coarse.pixels[index / 150 / 4 * 38 + index % 150 / 4]);
    }
}

#[test]
fn a_used_renderer_on_any_threads_draws_the_same_and_allocates_nothing() {
    let (scene, mut lighting) = lamp_and_pillar();
    let expected = draw(&scene, &mut lighting);
    let frame = lighting.frame(&scene, AREA).unwrap();
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut renderer, mut bytes) = (Renderer::new(), vec![7; 150 * 90 * 4]);
            for size in [[1, 1], [333, 17], [16, 200], SIZE] {
                renderer.render(&frame, AREA, size).unwrap();
            }
            let allocations = allocation_counter::measure(|| {
                renderer.render_into(&frame, AREA, SIZE, &mut bytes).unwrap()
            });
            assert!(threads > 1 || allocations.count_total == 0);
            assert_eq!(Picture::from_rgba(SIZE, &bytes), expected);
            assert!(bytes.iter().skip(3).step_by(4).all(|&alpha| alpha == 255));
        });
    }
}

#[test]
fn bad_sizes_buffers_and_numbers_are_errors() {
    let (scene, mut lighting) = lamp_and_pillar();
    let (frame, mut renderer) = (lighting.frame(&scene, AREA).unwrap(), Renderer::new());
    for size in [[0, 5], [40_000, 1], [20_000, 20_000], [u32::MAX; 2]] {
        assert_eq!(renderer.render(&frame, AREA, size), Err(RenderError::BadSize(size)));
    }
    assert_eq!(
        renderer.render_into(&frame, AREA, [2, 2], &mut [0; 12]),
        Err(RenderError::BadBuffer { given: 12, needed: 16 })
    );
    assert!(renderer.render(&frame, Camera::new([0, 0], [0, 1]), SIZE).is_err());
    for look in
        [Look { pixel_size: 0, ..Look::default() }, Look { exposure: f32::NAN, ..Look::default() }]
    {
        assert!(Renderer::with_look(look).render(&frame, AREA, SIZE).is_err());
    }
}
