//! Runs each example for a second or two.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;
use lightmesh_render::Picture;

use crate::screen::Screen;
use crate::{pixel, save};

#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/avian.rs"]
mod avian;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/fog.rs"]
mod fog;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/lights.rs"]
mod lights;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/overlay.rs"]
mod overlay;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/sprites.rs"]
mod sprites;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/sun.rs"]
mod sun;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/tiles.rs"]
mod tiles;

fn is_loading(app: &App) -> bool {
    let (world, assets) = (app.world(), app.world().resource::<AssetServer>());
    let mut sprites = world.try_query::<&Sprite>().unwrap();
    sprites.iter(world).any(|sprite| assets.load_state(&sprite.image).is_loading())
}

/// Gives the screen after a second or two, and its picture.
fn run(name: &str, example: fn(&mut App)) -> (Screen, Picture) {
    let mut screen = Screen::new([1280, 720], (LightmeshPlugin, example));
    screen.update();
    screen.set_drawing(false);
    (0..50).for_each(|_| screen.update());
    while is_loading(&screen) {
        screen.update();
    }
    screen.set_drawing(true);
    let picture = screen.shoot();
    save(&picture, name);
    (screen, picture)
}

/// Where each entity with this component stands.
fn places<C: Component>(screen: &mut Screen) -> Vec<Vec2> {
    let world = screen.world_mut();
    world
        .query_filtered::<&GlobalTransform, With<C>>()
        .iter(world)
        .map(|it| it.translation().xy())
        .collect()
}

fn color_at(picture: &Picture, Vec2 { x, y }: Vec2) -> [u8; 3] {
    pixel(picture, x as i32, y as i32)
}

fn count(picture: &Picture, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels.iter().filter(|&&it| is_wanted(it)).count()
}

#[test]
fn avians_bodies_cast_shadows_from_where_they_have_fallen() {
    let (mut screen, _) = run("avian", avian::example);
    // A picture takes some frames to arrive, in which the bodies must not move on.
    screen.world_mut().resource_mut::<Time<Virtual>>().pause();
    screen.update();
    let picture = screen.shoot();
    let (lamp, bodies) = (Vec2::Y * 60.0, places::<avian2d::prelude::AngularVelocity>(&mut screen));
    let shown = bodies.iter().filter(|it| it.y.abs() < 250.0 && it.distance(lamp) > 80.0);
    let behind: Vec<_> =
        shown.map(|&it| color_at(&picture, it + (it - lamp).normalize() * 45.0)[0]).collect();
    assert!(behind.len() > 3 && behind.iter().all(|&red| red < 60), "{behind:?}");
    assert!(color_at(&picture, lamp)[0] > 150);
}

#[test]
fn each_scout_lifts_only_its_own_fog() {
    let (mut screen, picture) = run("fog", fog::example);
    let scouts = places::<RevealsFog>(&mut screen);
    let seen_by = |side: f32| {
        scouts
            .iter()
            .map(|&it| color_at(&picture, it + Vec2::X * side)[1] > 200)
            .collect::<Vec<_>>()
    };
    assert_eq!([seen_by(-320.0), seen_by(320.0)], [[true, false], [false, true]]);
    let reds = count(&picture, |[r, g, _]| r > 150 && g < 60);
    assert!((50..144 * 19).contains(&reds), "of 38 red squares, {reds} pixels show");
}

#[test]
fn each_light_has_its_colour_and_each_shape_a_shadow() {
    let (mut screen, picture) = run("lights", lights::example);
    let lamps = places::<ChildOf>(&mut screen);
    let [warm, cold] = [0, 1].map(|it| color_at(&picture, lamps[it]));
    assert!(warm[0] > warm[2] && cold[2] > cold[0], "{warm:?} and {cold:?}");
    for shape in places::<Occluder2d>(&mut screen) {
        let shade = lamps.iter().zip([0, 2]).map(|(&lamp, part)| {
            [-70.0, 60.0]
                .map(|far| color_at(&picture, shape + (shape - lamp).normalize() * far)[part])
        });
        assert!(shade.into_iter().all(|[before, behind]| behind < before), "{shape}");
    }
}

#[test]
fn the_overlay_outlines_occluders_lights_and_viewers() {
    let (_, picture) = run("overlay", overlay::example);
    for color in [[255, 63, 149], [255, 218, 63], [63, 203, 255]] {
        assert!(
            count(&picture, |it| (0..3).all(|k| it[k].abs_diff(color[k]) < 3)) > 500,
            "{color:?}"
        );
    }
}

#[test]
fn sprites_shade_the_ground_and_glow_in_the_dark() {
    let (mut screen, picture) = run("sprites", sprites::example);
    let brightest = |at: Vec2| {
        (0..400)
            .map(|it| {
                color_at(&picture, at + IVec2::new(it % 20 - 10, it / 20 - 10).as_vec2() * 4.0)[1]
            })
            .max()
    };
    for prop in places::<SpriteOccluder>(&mut screen) {
        let across = (-40..40)
            .map(|it| color_at(&picture, prop * 1.8 + prop.perp().normalize() * it as f32)[0]);
        assert!(across.min() < Some(30) && color_at(&picture, prop * 0.4)[0] > 120, "{prop}");
    }
    assert!(
        brightest(Vec2::new(-540.0, -260.0)) > Some(100)
            && brightest(Vec2::new(540.0, -260.0)) > Some(60)
    );
    assert!(
        brightest(Vec2::new(-500.0, 230.0)) > Some(60)
            && brightest(Vec2::new(540.0, 260.0)) < Some(30)
    );
}

#[test]
fn the_suns_shadows_fall_its_way() {
    let (mut screen, picture) = run("sun", sun::example);
    let world = screen.world_mut();
    let way = Vec2::from_angle(world.query::<&Sun2d>().single(world).unwrap().shadow_direction);
    let green = |at| color_at(&picture, at)[1];
    let house = Vec2::new(0.0, -80.0);
    assert!(green(house + way * 30.0) + 40 < green(Vec2::new(-200.0, -20.0)));
    let roots = places::<SpriteShadow2d>(&mut screen);
    let shaded = roots
        .iter()
        .filter(|&&root| green(root + way * 35.0) + 40 < green(Vec2::new(-200.0, -20.0)));
    assert!(shaded.count() >= 8);
}

#[test]
fn light_leaves_by_the_open_door_and_not_by_the_shut_one() {
    let (mut screen, open) = run("tiles", tiles::example);
    screen.set_drawing(false);
    (0..30).for_each(|_| screen.update());
    screen.set_drawing(true);
    let shut = screen.shoot();
    let beyond = [&open, &shut].map(|it| pixel(it, 260, 0)[0]);
    assert!(beyond[0] > beyond[1] + 60 && pixel(&shut, -260, 0)[0] > 100, "{beyond:?}");
}
