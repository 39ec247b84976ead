use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use bevy_lightmesh::prelude::*;

use crate::screen::Screen;
use crate::{at, pixel, stage};

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];

/// 40 pixels square, and opaque white only in its top left quarter.
fn quarter(screen: &mut Screen) -> Handle<Image> {
    let alpha = |index: usize| if index % 40 < 20 && index / 40 < 20 { 255 } else { 0 };
    screen.world_mut().resource_mut::<Assets<Image>>().add(Image::new(
        Extent3d { width: 40, height: 40, ..default() },
        TextureDimension::D2,
        (0..1600).flat_map(|index| [255, 255, 255, alpha(index)]).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    ))
}

fn look<const N: usize>(screen: &mut Screen, places: [(i32, i32); N]) -> [[u8; 3]; N] {
    let picture = screen.shoot();
    places.map(|(x, y)| pixel(&picture, x, y))
}

fn flood() -> Light2d {
    Light2d { falloff: Falloff::None, ..Light2d::point(1e4) }
}

#[test]
fn a_sprite_blocks_by_its_alpha_frame_flip_and_anchor() {
    let (mut screen, _) = stage();
    let sprite = Sprite::from(quarter(&mut screen));
    let prop = screen.world_mut().spawn((sprite.clone(), SpriteOccluder::default())).id();
    screen.world_mut().spawn((flood(), at(-5e3, 0.0)));
    let rows = [(80, 30), (80, 10), (80, -10)];
    assert_eq!(look(&mut screen, rows), [WHITE, BLACK, WHITE]);
    screen.world_mut().entity_mut(prop).insert(Sprite { flip_y: true, ..sprite.clone() });
    assert_eq!(look(&mut screen, rows), [WHITE, WHITE, BLACK]);
    let part = Sprite {
        rect: Some(Rect::new(0.0, 0.0, 10.0, 10.0)),
        custom_size: Some(Vec2::splat(40.0)),
        ..sprite
    };
    screen.world_mut().entity_mut(prop).insert((part, Anchor::BOTTOM_CENTER));
    assert_eq!(look(&mut screen, rows), [BLACK, BLACK, WHITE]);
    screen.world_mut().entity_mut(prop).remove::<SpriteOccluder>();
    assert_eq!(look(&mut screen, rows), [WHITE; 3]);
}

#[test]
fn a_sprites_shadow_is_its_picture() {
    let (mut screen, _) = stage();
    let sprite = Sprite::from(quarter(&mut screen));
    let shadow = SpriteShadow2d::new(SpriteShadow::Drop { height: 60.0 });
    let bird = screen.world_mut().spawn((sprite.clone(), shadow)).id();
    screen.world_mut().spawn(Sun2d {
        shadow_direction: 0.0,
        elevation: 45_f32.to_radians(),
        ..default()
    });
    let quarters = [(50, 10), (70, 10), (50, -10), (70, -10)];
    assert_eq!(look(&mut screen, quarters), [BLACK, WHITE, WHITE, WHITE]);
    screen.world_mut().entity_mut(bird).insert(Sprite { flip_x: true, ..sprite });
    assert_eq!(look(&mut screen, quarters), [WHITE, BLACK, WHITE, WHITE]);
    screen.world_mut().entity_mut(bird).insert(Transform::from_scale(Vec3::new(1.0, -1.0, 1.0)));
    assert_eq!(look(&mut screen, quarters), [WHITE, WHITE, WHITE, BLACK]);
    screen.world_mut().entity_mut(bird).insert(Visibility::Hidden);
    assert_eq!(look(&mut screen, quarters), [WHITE; 4]);
}

#[test]
fn a_standing_sprite_is_lit_at_its_root_and_casts_its_shape_from_a_lamp() {
    let (mut screen, _) = stage();
    let post = Sprite::from_color(LinearRgba::RED, Vec2::new(10.0, 40.0));
    screen.world_mut().spawn((post, Anchor::BOTTOM_CENTER, SpriteShadow2d::default()));
    screen.world_mut().spawn((Occluder2d::wall(Shape::segment([-200, 20], [200, 20])),));
    screen.world_mut().spawn((flood(), at(-80.0, 0.0)));
    assert_eq!(
        look(&mut screen, [(0, 30), (20, 30), (60, 0), (60, -20)]),
        [RED, BLACK, BLACK, WHITE]
    );
}

#[test]
fn a_concave_sprite_does_not_shade_itself() {
    let (mut screen, _) = stage();
    let (cup, rows) = (quarter(&mut screen), 0..40 * 40);
    let is_cup = |index: usize| index % 40 < 8 || index % 40 >= 32 || index / 40 >= 32;
    screen.world_mut().resource_mut::<Assets<Image>>().get_mut(&cup).unwrap().data =
        Some(rows.flat_map(|index| [255, 0, 0, 255 * u8::from(is_cup(index))]).collect());
    let prop = screen.world_mut().spawn((Sprite::from(cup), SpriteOccluder::default())).id();
    screen.world_mut().spawn((flood(), at(-5e3, 0.0)));
    let places = [(-16, 10), (0, 10), (16, 10), (60, 10)];
    assert_eq!(look(&mut screen, places), [RED, BLACK, RED, BLACK]);
    screen.world_mut().entity_mut(prop).insert(SpriteOccluder { upright: false, ..default() });
    assert_eq!(look(&mut screen, places), [RED, BLACK, BLACK, BLACK]);
}

#[test]
fn maps_glow_in_the_dark_and_turn_the_light() {
    let (mut screen, _) = stage();
    let emissive = Some(quarter(&mut screen));
    let sprite = Sprite::from(quarter(&mut screen));
    let prop = screen.world_mut().spawn((sprite, SpriteMaps { emissive, ..default() })).id();
    assert_eq!(look(&mut screen, [(-10, 10), (10, 10)]), [WHITE, BLACK]);
    let facing_right = Image::new_fill(
        default(),
        TextureDimension::D2,
        &[255, 128, 128, 255],
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::all(),
    );
    let normals = Some(screen.world_mut().resource_mut::<Assets<Image>>().add(facing_right));
    screen.world_mut().entity_mut(prop).insert(SpriteMaps { normals, ..default() });
    screen.world_mut().spawn((flood(), at(-5e3, 0.0)));
    // Eight bits cannot point a normal straight away from the lamp, so a trace of light is left.
    let [turned, ground] = look(&mut screen, [(-10, 10), (10, 10)]);
    assert!(turned.iter().all(|&part| part <= 3) && ground == WHITE, "{turned:?}, {ground:?}");
}

#[test]
fn a_glowing_room_is_lit_while_light_bounces_and_a_lamp_flickers() {
    let (mut screen, _) = stage();
    let room = Occluder2d::wall(Rectangle::new(80.0, 60.0)).reflecting(Color::BLACK);
    screen.world_mut().spawn(room.emitting(LinearRgba::RED));
    assert_eq!(look(&mut screen, [(0, 0)]), [BLACK]);
    screen.insert_resource(BouncedLight(Some(Bounce::default())));
    assert_eq!(look(&mut screen, [(0, 0), (-35, 25)]), [RED; 2]);
    screen.insert_resource(BouncedLight(None));
    screen.world_mut().spawn(Light2d { flicker: 0.9, ..flood() });
    let levels = [(); 5].map(|()| look(&mut screen, [(0, 0)])[0][0]);
    assert!(levels.iter().any(|level| level.abs_diff(levels[0]) > 10), "{levels:?}");
}

#[test]
fn a_cookie_turns_with_its_light_and_a_hidden_light_is_off() {
    let (mut screen, _) = stage();
    let cookie = Cookie(quarter(&mut screen));
    let holder = screen.world_mut().spawn((Transform::default(), Visibility::default())).id();
    screen.world_mut().spawn((Light2d { range: 45.0, ..flood() }, cookie, ChildOf(holder)));
    let quarters = [(-20, 20), (20, 20), (-20, -20)];
    assert_eq!(look(&mut screen, quarters), [WHITE, BLACK, BLACK]);
    screen
        .world_mut()
        .entity_mut(holder)
        .insert(Transform::from_rotation(Quat::from_rotation_z(1.57)));
    assert_eq!(look(&mut screen, quarters), [BLACK, BLACK, WHITE]);
    screen.world_mut().entity_mut(holder).insert(Visibility::Hidden);
    assert_eq!(look(&mut screen, quarters), [BLACK; 3]);
}

#[test]
fn unlit_and_emissive_sprites_show_in_the_dark_unless_covered() {
    let (mut screen, _) = stage();
    let red = Sprite { color: LinearRgba::RED.into(), ..quarter(&mut screen).into() };
    screen.world_mut().spawn((red.clone(), Unlit));
    screen.world_mut().spawn((red, Emissive(0.25), at(50.0, 0.0)));
    screen
        .world_mut()
        .spawn((Sprite::sized(Vec2::splat(8.0)), Transform::from_xyz(-15.0, 15.0, 1.0)));
    let places = [(-5, 5), (5, 5), (40, 10), (-15, 15)];
    assert_eq!(look(&mut screen, places), [RED, BLACK, [137, 0, 0], BLACK]);
}

#[test]
fn fog_remembers_the_ground_and_not_who_stood_on_it() {
    let (mut screen, camera) = stage();
    screen.insert_resource(AmbientLight2d { intensity: 1.0, ..default() });
    screen.world_mut().entity_mut(camera).insert(FogOfWar::default());
    let scout = screen.world_mut().spawn((Viewer2d::new(40.0), RevealsFog(0), at(-50.0, 0.0))).id();
    let red = || Sprite::from_color(LinearRgba::RED, Vec2::splat(8.0));
    screen.world_mut().spawn((
        red(),
        HiddenOutOfSight,
        at(-40.0, 0.0),
        children![(red(), at(0.0, 10.0))],
    ));
    let places = [(-40, 0), (-40, 10), (-60, 0), (50, 0)];
    assert_eq!(look(&mut screen, places), [RED, RED, WHITE, BLACK]);
    screen.world_mut().entity_mut(scout).insert(at(50.0, 0.0));
    let remembered = FogOfWar::default().colors.remembered.to_srgb();
    assert_eq!(look(&mut screen, places), [remembered, remembered, remembered, WHITE]);
}

#[test]
fn a_sprite_mesh_blocks_and_glows_as_a_sprite_does() {
    let (mut screen, _) = stage();
    let mesh = SpriteMesh::from_image(quarter(&mut screen));
    screen.world_mut().spawn((mesh.clone(), SpriteOccluder::default()));
    screen.world_mut().spawn((
        SpriteMesh { color: Color::linear_rgb(1.0, 0.0, 0.0), ..mesh },
        Unlit,
        at(60.0, 0.0),
    ));
    screen.world_mut().spawn((flood(), at(-5e3, 0.0)));
    assert_eq!(look(&mut screen, [(80, 30), (80, 10), (50, 10)]), [WHITE, BLACK, RED]);
}

#[test]
fn a_light_on_a_layer_shows_only_on_that_layers_cameras() {
    use bevy::camera::visibility::RenderLayers;
    let (mut screen, camera) = stage();
    screen.world_mut().spawn(flood().color(LinearRgba::RED));
    screen.world_mut().spawn((flood().color(LinearRgba::BLUE), RenderLayers::layer(1)));
    assert_eq!(look(&mut screen, [(9, 9)]), [RED]);
    screen.world_mut().entity_mut(camera).insert(RenderLayers::layer(1));
    assert_eq!(look(&mut screen, [(9, 9)]), [[255, 0, 255]]);
}

#[test]
fn an_upright_sprite_that_is_not_drawn_leaves_no_mark_of_its_own_light() {
    use bevy::camera::visibility::RenderLayers;
    let (mut screen, _) = stage();
    let sprite = (Sprite::from(quarter(&mut screen)), SpriteShadow2d::default());
    let prop = screen.world_mut().spawn(sprite).id();
    screen
        .world_mut()
        .spawn((Light2d { range: 25.0, silhouettes: false, ..flood() }, at(-10.0, 20.0)));
    assert_eq!(look(&mut screen, [(-10, 10)]), [BLACK]);
    screen.world_mut().entity_mut(prop).insert(RenderLayers::layer(1));
    assert_eq!(look(&mut screen, [(-10, 10)]), [WHITE]);
}
