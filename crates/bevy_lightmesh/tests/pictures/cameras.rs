use bevy::camera::{CompositingSpace, Hdr, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;
use bevy_lightmesh::lightmesh::{self, Light, Lighting, Occluder, Scene};
use bevy_lightmesh::prelude::*;
use lightmesh_render::{Picture, Renderer};

use crate::screen::Screen;
use crate::{at, pixel, save, stage};

fn furnish(screen: &mut Screen) {
    let light = Light2d::point(120.0).color(LinearRgba::rgb(1.0, 0.5, 0.2)).soft(3.0);
    screen.world_mut().spawn((light, at(-20.0, 10.0)));
    screen.world_mut().spawn((Occluder2d::solid(Rectangle::new(10.0, 20.0)), at(15.0, 0.0)));
}

/// Fails unless the picture is the CPU's of what [`furnish`] spawns.
fn assert_shows(picture: &Picture, camera: lightmesh::Camera, what: &str) {
    let scene = Scene::new([Occluder::solid(Shape::rectangle([10, -10], [20, 10]))]).unwrap();
    let mut lighting = Lighting::new();
    lighting
        .add(Light::new([-20, 10], 120.0).color([1.0, 0.5, 0.2].into()).source_radius(3.0))
        .unwrap();
    let frame = lighting.frame(&scene, camera).unwrap();
    let expected = Renderer::new().render(&frame, camera, picture.size).unwrap();
    let pairs = picture.pixels.as_flattened().iter().zip(expected.pixels.as_flattened());
    let mean = pairs.map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
        / (3 * expected.pixels.len()) as f32;
    save(picture, what);
    assert!(mean < 0.5, "{what}: the mean difference is {mean}");
}

#[test]
fn the_picture_is_the_cpus_as_the_camera_moves_zooms_and_resizes() {
    let (mut screen, camera) = stage();
    furnish(&mut screen);
    let mut expected = lightmesh::Camera::new([0, 0], [200, 100]);
    assert_shows(&screen.shoot(), expected, "plain");

    let zoomed = OrthographicProjection { scale: 0.5, ..OrthographicProjection::default_2d() };
    let moved = at(12.0, -5.0).with_rotation(Quat::from_rotation_z(0.5));
    screen.world_mut().entity_mut(camera).insert((Projection::from(zoomed), moved));
    expected = lightmesh::Camera { angle: 0.5, ..lightmesh::Camera::new([12, -5], [100, 50]) };
    assert_shows(&screen.shoot(), expected, "zoomed");

    let image = screen.image.clone();
    let size = Extent3d { width: 301, height: 170, ..default() };
    screen.world_mut().resource_mut::<Assets<Image>>().get_mut(&image).unwrap().resize(size);
    expected.size = lightmesh::Point::new(150.5, 85.0);
    assert_shows(&screen.shoot(), expected, "resized");

    screen.world_mut().entity_mut(camera).insert(CompositingSpace::Srgb);
    assert_shows(&screen.shoot(), expected, "srgb");
    screen.world_mut().entity_mut(camera).insert((CompositingSpace::Linear, Hdr, Msaa::Off));
    assert_shows(&screen.shoot(), expected, "hdr");

    screen.world_mut().entity_mut(camera).remove::<LitCamera>();
    assert!(screen.shoot().pixels.iter().all(|&pixel| pixel == [255; 3]));
}

#[test]
fn each_camera_lights_its_own_viewport() {
    let (mut screen, left) = stage();
    furnish(&mut screen);
    screen.world_mut().spawn((Sprite::from_color(Color::WHITE, Vec2::splat(900.0)), at(0.0, 0.0)));
    let half = |order: u32| {
        let (physical_position, physical_size) = (UVec2::X * 100 * order, UVec2::splat(100));
        let viewport = Some(Viewport { physical_position, physical_size, ..default() });
        Camera { viewport, order: order as isize, ..default() }
    };
    screen.world_mut().entity_mut(left).insert(half(0));
    screen.world_mut().spawn((LitCamera::default(), half(1), at(40.0, 9.0)));
    let whole = screen.shoot();
    for (side, center) in [[0, 0], [40, 9]].into_iter().enumerate() {
        let pixels = whole.pixels.chunks(100).skip(side).step_by(2).flatten().copied().collect();
        let camera = lightmesh::Camera::new(center, [100, 100]);
        assert_shows(&Picture { size: [100; 2], pixels }, camera, &format!("half-{side}"));
    }
}

#[test]
fn the_ui_and_the_overlay_are_not_darkened() {
    let (mut screen, camera) = stage();
    screen.world_mut().entity_mut(camera).insert((
        IsDefaultUiCamera,
        FogOfWar::default(),
        DebugOverlay::default(),
    ));
    screen.world_mut().spawn((
        Node { width: px(20), height: px(20), ..default() },
        BackgroundColor(Color::WHITE),
    ));
    screen.world_mut().spawn((Occluder2d::solid(Rectangle::from_length(20.0)), at(0.5, 0.0)));
    let picture = screen.shoot();
    let seen = [(-90, 40), (0, 0), (10, 0)].map(|(x, y)| pixel(&picture, x, y));
    assert_eq!(seen, [[255; 3], [0; 3], [255, 63, 149]]);
}

#[test]
fn a_fog_too_fine_to_draw_still_hides() {
    let (mut screen, camera) = stage();
    screen.insert_resource(AmbientLight2d { intensity: 1.0, ..default() });
    let memory = lightmesh::Fog::new(1e-3).ok();
    screen.world_mut().entity_mut(camera).insert(FogOfWar { memory, ..default() });
    assert!(screen.shoot().pixels.iter().all(|&pixel| pixel == [0; 3]));
}
