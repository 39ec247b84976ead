//! What it costs for sprites to cast their shapes from lamps.

use bench_harness::Figure::Seconds;
use bench_harness::{Target, race, row};
use fastrand::Rng;
use lightmesh::{Image, Light, Point, Sprite, Texture};

use crate::stage::{Stage, crates};

pub fn run() {
    let is_figure = |x: u32, y: u32| {
        x.abs_diff(12) < if y < 12 { 5 } else { 9 } && (y < 34 || x.abs_diff(12) > 2)
    };
    let figure = Image::from_fn([24, 48], |x, y| [200, 120, 90, 255 * u8::from(is_figure(x, y))]);
    let (scene, texture) = (crates(1), Texture::new(figure.expect("the size is sound")));
    let stage = |screens: u32, silhouettes: bool, height: f64| {
        let mut stage =
            Stage::new(&scene, 20, |it| Light { range: 300.0, silhouettes, height, ..it });
        let mut random = Rng::with_seed(3);
        let sprites = (0..1000 * screens).map(|index| {
            let below = if index < 1000 { 0.0 } else { f64::from(index / 1000) + 0.5 };
            let at = Point::new(random.f64() * 1920.0, (below + random.f64()) * 1080.0);
            Sprite::new(texture.clone(), at, [24, 48])
        });
        stage.lighting.sun_mut().set_sprites(sprites).expect("the sprites are sound");
        stage
    };
    let job = "picture of 1,000 sprites, 20 lamps";
    for (input, height) in [("raised lamps", 120.0), ("lamps with no height", 0.0)] {
        let [mut with, mut without] = [true, false].map(|it| stage(1, it, height));
        let [a, b] = race([&mut || with.time_picture(), &mut || without.time_picture()]);
        row(job, input, Seconds(a), ("no silhouettes", Seconds(b)), Target::Within(3.0));
    }
    let [mut many, mut few] = [11, 1].map(|screens| stage(screens, true, 120.0));
    let [a, b] = race([&mut || many.time_picture(), &mut || few.time_picture()]);
    row(job, "10,000 more off screen", Seconds(a), ("none", Seconds(b)), Target::Within(1.05));
}
