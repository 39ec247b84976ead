//! What the plugin draws. These need a GPU adapter, and leave their screenshots in `target/tmp`.

mod cameras;
mod examples;
mod heist;
mod screen;
mod sprites;

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;
use lightmesh_render::Picture;

use self::screen::Screen;

/// A screen of 200 × 100 with a white floor and a lit camera.
fn stage() -> (Screen, Entity) {
    let mut screen = Screen::new([200, 100], LightmeshPlugin);
    screen.insert_resource(ClearColor(Color::WHITE));
    let camera = screen.world_mut().spawn(LitCamera::default()).id();
    (screen, camera)
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// The pixel this far right of and above the middle.
fn pixel(picture: &Picture, x: i32, y: i32) -> [u8; 3] {
    let [width, height] = picture.size.map(|side| side as i32);
    picture.pixels[((height / 2 - y) * width + width / 2 + x) as usize]
}

fn save(picture: &Picture, name: &str) {
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    picture.write_png(std::fs::File::create(path).unwrap()).unwrap();
}

impl Screen {
    /// Frames pass faster with the cameras off.
    fn set_drawing(&mut self, is_active: bool) {
        let world = self.world_mut();
        world.query::<&mut Camera>().iter_mut(world).for_each(|mut it| it.is_active = is_active);
    }
}
