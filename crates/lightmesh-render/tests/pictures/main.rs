//! Pictures against the light levels that the game is told, and against closed forms.

mod glow;
mod ground;
mod light_map;
mod lights;
mod output;

use lightmesh::{Camera, Color, Falloff, IntoPoint, Light, Lighting, Look, Point, Rect, Scene};
use lightmesh_render::{Picture, Renderer};

/// Neither side is a whole number of bands or vectors.
const SIZE: [u32; 2] = [150, 90];
const AREA: Rect = Rect { min: Point::ZERO, max: Point::new(150.0, 90.0) };

fn even_light(at: impl IntoPoint, range: f64) -> Light {
    Light::new(at, range).falloff(Falloff::None)
}

fn lit_by(lights: impl IntoIterator<Item = Light>) -> Lighting {
    let mut lighting = Lighting::new();
    for light in lights {
        lighting.add(light).unwrap();
    }
    lighting
}

fn draw_with(
    look: Look,
    camera: impl Into<Camera> + Copy,
    scene: &Scene,
    lighting: &mut Lighting,
) -> Picture {
    Renderer::with_look(look).render(&lighting.frame(scene, camera).unwrap(), camera, SIZE).unwrap()
}

fn draw(scene: &Scene, lighting: &mut Lighting) -> Picture {
    draw_with(Look::default(), AREA, scene, lighting)
}

/// The pixel that holds a point of [`AREA`], where y points up.
fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> [u8; 3] {
    picture.pixels[((SIZE[1] - 1 - y) * SIZE[0] + x) as usize]
}

fn linear([r, g, b]: [u8; 3]) -> Color {
    Color::srgb(r, g, b)
}

fn gap(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|k| a[k].abs_diff(b[k])).max().unwrap()
}

/// The middle of each pixel in the scene, with its colour.
fn places(
    picture: &Picture,
    camera: impl Into<Camera>,
    y_down: bool,
) -> impl Iterator<Item = (Point, [u8; 3])> {
    let to_scene = camera.into().to_scene(picture.size, y_down);
    let middle = move |index: u32| [index % SIZE[0], index / SIZE[0]].map(|at| f64::from(at) + 0.5);
    (0..).zip(&picture.pixels).map(move |(index, &color)| (to_scene.apply(middle(index)), color))
}
