//! Runs each example for a second or two.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

use crate::save;
use crate::screen::Screen;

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

/// Fails unless the picture has both dark and bright parts.
fn run(name: &str, example: fn(&mut App)) {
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
    let mut greens: Vec<_> = picture.pixels.iter().map(|pixel| pixel[1]).collect();
    greens.sort_unstable();
    let [dark, bright] = [3, 97].map(|percent| greens[greens.len() * percent / 100]);
    assert!(bright - dark > 50, "{name} runs from {dark} to {bright}");
}

#[test]
fn avian() {
    run("avian", avian::example);
}

#[test]
fn fog() {
    run("fog", fog::example);
}

#[test]
fn lights() {
    run("lights", lights::example);
}

#[test]
fn overlay() {
    run("overlay", overlay::example);
}

#[test]
fn sprites() {
    run("sprites", sprites::example);
}

#[test]
fn sun() {
    run("sun", sun::example);
}

#[test]
fn tiles() {
    run("tiles", tiles::example);
}
