//! What frames cost, and that keeping a renderer never leaves anything stale.

use lightmesh::{Color, Light, Look, SpriteShadow, Sun};
use lightmesh_wgpu::{Offscreen, Work};

use crate::likeness::{assert_alike, draw, open};
use crate::scenes::{SIZE, Yard, blotch};

fn work_of(gpu: &mut Offscreen, yard: &mut Yard) -> Work {
    draw(gpu, &yard.lighting.frame(&yard.scene, yard.camera).unwrap(), yard.camera, SIZE);
    gpu.renderer.work()
}

#[test]
fn draw_calls_do_not_grow_with_lights_cookies_or_sprites() {
    let mut gpu = open();
    let [few, many] = [5, 200].map(|count| {
        let style = |_, light: Light| light.source_radius(0.1).cookie(blotch(8)).haze(0.1);
        let mut yard = Yard::new()
            .with_lights(count, style)
            .with_sprites(4 * count, Sun::new(1.0, 1.0))
            .with_everything();
        work_of(&mut gpu, &mut yard).draw_calls
    });
    assert_eq!((few, many), (18, 18));
}

#[test]
fn only_what_has_changed_is_uploaded() {
    let mut yard = Yard::new().with_lights(50, |_, it| it).with_sprites(500, Sun::new(1.0, 1.0));
    // An upright sprite is sent again whenever its light changes.
    let mut sprites = yard.lighting.sun().sprites().to_vec();
    sprites
        .iter_mut()
        .for_each(|it| (it.shadow, it.takes_shade) = (SpriteShadow::Drop { height: 2.0 }, false));
    yard.lighting.sun_mut().set_sprites(sprites).unwrap();
    let mut gpu = open();
    let first = work_of(&mut gpu, &mut yard).uploaded_bytes;
    assert_eq!(work_of(&mut gpu, &mut yard), Work { draw_calls: 1, uploaded_bytes: 0 });

    let ids: Vec<_> = yard.lighting.lights().map(|(id, _)| id).collect();
    for id in ids {
        yard.lighting.edit(id, |light| light.intensity = 0.5).unwrap();
    }
    assert!((1..=50 * 64).contains(&work_of(&mut gpu, &mut yard).uploaded_bytes));

    // A moving sun sweeps the outlines again, and leaves the sprites' shadows alone.

    yard.lighting.sun_mut().set_sun(Sun::new(1.1, 0.9)).unwrap();
    assert!((1..first / 10).contains(&work_of(&mut gpu, &mut yard).uploaded_bytes));
}

#[test]
fn a_kept_renderer_follows_every_change() {
    let mut yard = Yard::new().with_lights(4, |_, it| it).with_sprites(9, Sun::new(1.0, 0.5));
    let mut gpu = open();
    let changes: [&dyn Fn(&mut Yard); 9] = [
        &|_| {},
        &|yard| yard.camera.center.x += 3.0,
        // This outgrows the atlas, and so moves the sprites' pictures.
        &|yard| _ = yard.lighting.add(Light::new([0, 0], 90.0).cookie(blotch(700))).unwrap(),
        &|yard| yard.lighting.sun_mut().set_sprites([]).unwrap(),
        &|yard| {
            let ids: Vec<_> = yard.scene.occluders().map(|(id, _)| id).collect();
            ids.into_iter().for_each(|id| _ = yard.scene.remove(id).unwrap());
        },
        &|yard| yard.lighting.sun_mut().set_sun(None).unwrap(),
        &|yard| yard.lighting.set_ambient(Color::grey(0.1)).unwrap(),
        &|yard| yard.camera.center.x += 300.0,
        &|yard| yard.camera.center.x -= 300.0,
    ];
    for (step, change) in changes.iter().enumerate() {
        change(&mut yard);
        let (name, view) = (format!("step-{step}"), (yard.camera, SIZE));
        let frame = yard.lighting.frame(&yard.scene, yard.camera).unwrap();
        assert_alike(&name, &mut gpu, &frame, view, Look::default());
    }
}

#[test]
fn one_moving_light_among_many_is_all_that_is_sent() {
    for antialias in [true, false] {
        let style = |index, it: Light| {
            Light { range: 4.0, ..it }.source_radius(if index == 7 { 0.2 } else { 0.0 })
        };
        let (mut yard, mut gpu) = (Yard::new().with_lights(300, style), open());
        gpu.renderer.antialias = antialias;
        let ids: Vec<_> = (0..2)
            .map(|it| yard.lighting.add(style(7 * it, Light::new([0, 0], 1.0))).unwrap())
            .collect();
        let (whole, mut sent) = (work_of(&mut gpu, &mut yard).uploaded_bytes, Vec::new());
        for step in 0..30 {
            let to = lightmesh::Point::new(step as f64 - 15.0, 0.37 * step as f64 - 6.0);
            yard.lighting.edit(ids[step % 2], |light| light.position = to).unwrap();
            sent.push(work_of(&mut gpu, &mut yard).uploaded_bytes);
        }
        sent.sort_unstable();
        assert!(sent[15] < whole / 30, "{sent:?} of {whole}");

        let kept = draw(
            &mut gpu,
            &yard.lighting.frame(&yard.scene, yard.camera).unwrap(),
            yard.camera,
            SIZE,
        );
        let (mut viewport, mut fresh) = (lightmesh::Viewport::new(), open());
        fresh.renderer.antialias = antialias;
        let frame = viewport.frame(&mut yard.lighting, &yard.scene, yard.camera).unwrap();
        let drawn = draw(&mut fresh, &frame, yard.camera, SIZE);
        let gaps = kept
            .pixels
            .as_flattened()
            .iter()
            .zip(drawn.pixels.as_flattened())
            .map(|(a, b)| a.abs_diff(*b));
        assert!(gaps.max() <= Some(1), "the sums differ only in their order");
    }
}
