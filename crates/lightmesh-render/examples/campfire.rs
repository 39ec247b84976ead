//! Dusk falls on a campfire, as an animated PNG. Run it from the root of the repository:
//!
//! ```text
//! cargo run --release -p lightmesh-render --example campfire
//! ```

use std::error::Error;
use std::f64::consts::TAU;
use std::fs::File;
use std::io::BufWriter;

use lightmesh::{Color, Look, Point, Sprite, Sun, ToneMap};
use lightmesh_render::Renderer;

const SIZE: [u32; 2] = [880, 495];
const FRAMES: u32 = 96;
const FRAMES_PER_SECOND: u16 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let level = lightmesh_levels::read("examples/village/campfire.json", &Default::default())?.level;
    let (scene, mut lighting) = (level.scene()?, level.lighting()?);
    let (area, moon) = level.bounds.zip(level.sun.as_ref()).ok_or("the level lacks bounds or a moon")?;
    let [fire, walker, carrier, ..] = &level.sprites[..] else { return Err("the level lacks sprites".into()) };

    let mut encoder = png::Encoder::new(BufWriter::new(File::create("campfire.png")?), SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(FRAMES, 0)?;
    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
    let mut film = encoder.write_header()?;
    let mut renderer = Renderer::with_look(Look { tone_map: ToneMap::Film, bloom: 0.4, ..Look::default() });

    for frame in 0..FRAMES {
        let time = f64::from(frame) / f64::from(FRAMES);
        // It starts and ends at night, so that it loops. The evening comes back quickly, and fades slowly.
        let evening = ((time - 0.42) / 0.08).min((1.0 - time) / 0.5).clamp(0.0, 1.0).powi(2) as f32;
        let mix = |night: Color, sunset: Color| night * (1.0 - evening) + sunset * evening;
        lighting.set_ambient(mix(level.ambient, Color::srgb(120, 116, 160)))?;
        let color = mix(moon.light(), Color::srgb(255, 170, 110) * 0.7);
        lighting.sun_mut().set_sun(Sun { color, intensity: 1.0, ..moon.clone() })?;
        lighting.set_time(f64::from(frame) / f64::from(FRAMES_PER_SECOND))?;
        lighting.sun_mut().set_sprite(0, posed(fire, frame))?;
        for (index, sprite, start) in [(1, walker, 0.13), (2, carrier, 0.62)] {
            let Point { x, y } = Point::from_angle((start + time) * TAU);
            let position = fire.position + Point::new(x * 4.4, y * 2.9);
            lighting.sun_mut().set_sprite(index, Sprite { position, flip: [y > 0.0, false], ..posed(sprite, frame) })?;
        }
        let picture = renderer.render(&lighting.frame(&scene, area)?, area, SIZE)?;
        film.write_image_data(picture.pixels.as_flattened())?;
    }
    film.finish()?;
    println!("wrote campfire.png");
    Ok(())
}

/// A sprite's four poses lie side by side in the atlas, four pixels apart.
fn posed(sprite: &Sprite, frame: u32) -> Sprite {
    let [left, top, width, height] = sprite.frame;
    Sprite { frame: [left + frame % 4 * (width + 4), top, width, height], ..sprite.clone() }
}
