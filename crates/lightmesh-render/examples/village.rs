//! A village from dawn to dusk, as an animated PNG. Run it from the root of the repository:
//!
//! ```text
//! cargo run --release -p lightmesh-render --example village
//! ```

use std::error::Error;
use std::f64::consts::PI;
use std::fs::File;
use std::io::BufWriter;

use lightmesh::{Color, Point, Sprite, Sun};
use lightmesh_render::Renderer;

const SIZE: [u32; 2] = [800, 450];
const FRAMES: u32 = 72;
const FRAMES_PER_SECOND: u16 = 10;
/// How far each of the level's first sprites, two villagers and three birds, travels in a day.
const JOURNEYS: [[f64; 2]; 5] = [[38.0, 0.8], [-24.0, -1.0], [66.0, 9.0], [66.0, 9.0], [66.0, 9.0]];

fn main() -> Result<(), Box<dyn Error>> {
    let level = lightmesh_levels::read("examples/village/village.json", &Default::default())?.level;
    let (scene, mut lighting) = (level.scene()?, level.lighting()?);
    let (area, sun) =
        level.bounds.zip(level.sun.as_ref()).ok_or("the level lacks bounds or a sun")?;
    let lamps: Vec<_> = lighting.lights().map(|(id, _)| id).collect();

    let mut encoder =
        png::Encoder::new(BufWriter::new(File::create("village.png")?), SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(FRAMES, 0)?;
    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
    let (mut film, mut renderer) = (encoder.write_header()?, Renderer::new());

    for frame in 0..FRAMES {
        let time = (f64::from(frame) + 0.5) / f64::from(FRAMES);
        let altitude = (time * PI).sin();
        let daylight = ramp(altitude, 0.15, 0.8);
        lighting.sun_mut().set_sun(Sun {
            shadow_direction: (188.0 + 164.0 * time).to_radians(),
            elevation: (7.0 + 48.0 * altitude * altitude).to_radians(),
            color: mix(Color::srgb(255, 150, 84), Color::srgb(255, 238, 196), daylight),
            intensity: 0.78 * ramp(altitude, 0.05, 0.4),
            ..sun.clone()
        })?;
        lighting.set_ambient(mix(Color::srgb(66, 72, 128), level.ambient, daylight))?;
        for &lamp in &lamps {
            lighting.edit(lamp, |lamp| lamp.intensity = 1.0 - ramp(altitude, 0.2, 0.45))?;
        }
        for (index, (sprite, journey)) in level.sprites.iter().zip(JOURNEYS).enumerate() {
            lighting.sun_mut().set_sprite(index, travelled(sprite, journey, time, frame))?;
        }
        let picture = renderer.render(&lighting.frame(&scene, area)?, area, SIZE)?;
        film.write_image_data(picture.pixels.as_flattened())?;
    }
    film.finish()?;
    println!("wrote village.png");
    Ok(())
}

/// A sprite is halfway along its journey at noon. Its four poses lie side by side in the atlas,
/// four pixels apart.
fn travelled(sprite: &Sprite, [x, y]: [f64; 2], time: f64, frame: u32) -> Sprite {
    let [left, top, width, height] = sprite.frame;
    Sprite {
        position: sprite.position + Point::new(x, y) * (time - 0.5),
        frame: [left + frame % 4 * (width + 4), top, width, height],
        flip: [x < 0.0, false],
        ..sprite.clone()
    }
}

fn ramp(value: f64, from: f64, to: f64) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0) as f32
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    from * (1.0 - share) + to * share
}
