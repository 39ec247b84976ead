//! Pictures that pass the device's limits, and bad input.

use lightmesh::{Background, Camera, Color, Image, Light, Look, Rect};
use lightmesh_wgpu::{GpuError, Target, wgpu};

use crate::likeness::{assert_alike, draw, open};
use crate::scenes::{SIZE, Yard, blotch};

#[test]
fn a_picture_wider_than_a_texture_is_drawn_in_tiles() {
    let mut yard = Yard::new().with_lights(8, |_, light| light.source_radius(0.2));
    let camera = Camera::new([0, 0], [40, 2]);
    let frame = yard.lighting.frame(&yard.scene, camera).unwrap();
    for look in [Look::default(), Look { pixel_size: 3, dither: true, ..Look::default() }] {
        assert_alike("tiles", &mut open(), &frame, (camera, [4501, 225]), look);
    }
}

#[test]
fn a_background_wider_than_a_texture_is_reduced() {
    let mut yard = Yard::new();
    let stripes = Image::from_fn([5000, 8], |x, _| [if x < 2500 { 50 } else { 200 }, 0, 0, 255]);
    let background = Background::new(stripes.unwrap().into(), Rect::new([-900, -20], [900, 20]));
    yard.lighting.set_background(background).unwrap();
    yard.lighting.set_ambient(Color::WHITE).unwrap();
    let frame = yard.lighting.frame(&yard.scene, yard.camera).unwrap();
    let picture = draw(&mut open(), &frame, yard.camera, SIZE);
    assert_eq!([picture.pixels[0], picture.pixels[402]], [[50, 0, 0], [200, 0, 0]]);
}

#[test]
fn blinding_light_is_white() {
    let mut yard = Yard::new();
    let light = Light::new([0, 0], 5.0).intensity(1e6).color(Color::grey(1e6));
    for _ in 0..20 {
        yard.lighting.add(light.clone().source_radius(0.1)).unwrap();
    }
    let camera = Camera::new([0.0, 0.0], [0.4, 0.3]);
    let frame = yard.lighting.frame(&yard.scene, camera).unwrap();
    assert!(draw(&mut open(), &frame, camera, SIZE).pixels.iter().all(|&it| it == [255; 3]));
}

#[test]
fn errors_name_their_cause_and_the_renderer_goes_on() {
    let (mut yard, mut gpu) = (Yard::new().with_lights(3, |_, light| light), open());
    let mut crowded = yard.lighting.clone();
    for _ in 0..2 {
        crowded.add(Light::new([0, 0], 1e4).cookie(blotch(1100))).unwrap();
    }
    let (camera, mut bytes) = (yard.camera, [0; 4 * 64]);
    let frame = crowded.frame(&yard.scene, camera).unwrap();
    let mut error = |camera, size| gpu.render_into(&frame, camera, size, &mut bytes).unwrap_err();
    assert_eq!(error(camera, [8, 8]), GpuError::AtlasFull(2048));
    assert_eq!(error(camera, [8, 9]), GpuError::BadBuffer { given: 256, needed: 288 });
    assert!(error(camera, [0, 8]).to_string().starts_with("the picture is 0 × 8"));
    let flat = Camera::new([0.0, 0.0], [f64::NAN, 1.0]);
    assert!(error(flat, [8, 8]).to_string().contains("the camera's size"));
    // The atlas that was full must not lend its size to the next one.
    for _ in 0..3 {
        yard.lighting.add(Light::new([0, 0], 1e4).intensity(0.2).cookie(blotch(400))).unwrap();
    }
    let frame = yard.lighting.frame(&yard.scene, camera).unwrap();
    assert_alike("after-errors", &mut gpu, &frame, (camera, SIZE), Look::default());
}

#[test]
fn a_ground_of_32_bits_needs_no_feature() {
    use wgpu::TextureUsages;
    let (mut yard, mut gpu) = (Yard::new().with_lights(3, |_, light| light), open());
    let device = gpu.device().clone();
    assert!(!device.features().contains(wgpu::Features::FLOAT32_FILTERABLE));
    let [view, ground] =
        [TextureUsages::RENDER_ATTACHMENT, TextureUsages::TEXTURE_BINDING].map(|usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba32Float,
                usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
    let frame = yard.lighting.frame(&yard.scene, yard.camera).unwrap();
    gpu.renderer
        .render(&frame, yard.camera, Target { ground: Some(&ground), ..Target::new(&view) })
        .unwrap();
    // The next picture reports any error that the device has raised.
    assert_eq!(gpu.render_into(&frame, yard.camera, [8, 8], &mut [0; 256]), Ok(()));
}
