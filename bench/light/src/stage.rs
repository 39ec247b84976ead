//! A screen of crates and moving lights, measured in pixels.

use bench_harness::seconds;
use fastrand::Rng;
use lightmesh::{
    Color, Falloff, Light, LightId, Lighting, Occluder, Point, Rect, Scene, Shape, Transform,
};
use lightmesh_render::Renderer;

pub const SIZE: [u32; 2] = [1920, 1080];
pub const SCREEN: Rect = Rect { min: Point::ZERO, max: Point::new(1920.0, 1080.0) };

fn on_screen(random: &mut Rng) -> Point {
    Point::new(random.f64() * SCREEN.max.x, random.f64() * SCREEN.max.y)
}

/// Turned boxes that together cover about a tenth of the screen.
pub fn crates(count: usize) -> Scene {
    let (mut random, side) = (Rng::with_seed(1), (1920.0 * 108.0 / count as f64).sqrt());
    let one = |_| {
        let half = Point::new(0.5 + random.f64(), 0.5 + random.f64()) * (side / 2.0);
        Occluder::solid(Shape::rectangle(-half, half))
            .placed(Transform::pose(on_screen(&mut random), random.f64() * 3.0))
    };
    Scene::bounded(SCREEN, (0..count).map(one)).expect("the crates are sound")
}

pub struct Stage<'a> {
    scene: &'a Scene,
    pub lighting: Lighting,
    ids: Vec<LightId>,
    step: Point,
    renderer: Renderer,
    pub bytes: Vec<u8>,
}

impl<'a> Stage<'a> {
    /// Lights on open ground that fade evenly over 200 pixels, each passed through `adapt`.
    pub fn new(scene: &'a Scene, count: usize, adapt: impl Fn(Light) -> Light) -> Self {
        let (mut random, mut lighting, mut ids) = (Rng::with_seed(2), Lighting::new(), Vec::new());
        lighting.set_y_down(true);
        while ids.len() < count {
            let color = Color::from([(); 3].map(|()| 0.3 + 0.7 * random.f32()));
            let light =
                Light::new(on_screen(&mut random), 200.0).falloff(Falloff::Linear).color(color);
            if scene.is_solid(light.position) == Ok(false) {
                let light = adapt(light.intensity((80.0 / count as f32).min(1.0)));
                ids.push(lighting.add(light).expect("the light is sound"));
            }
        }
        let (step, bytes) = (Point::new(0.01, 0.01), vec![0; 1920 * 1080 * 4]);
        Self { scene, lighting, ids, step, renderer: Renderer::new(), bytes }
    }

    /// Moves every light, so that no shadow can be kept.
    fn stir(&mut self) {
        self.step = -self.step;
        for &id in &self.ids {
            let moved = self.lighting.edit(id, |light| light.position = light.position + self.step);
            moved.expect("the light is sound");
        }
    }

    /// The time to move every light and make the meshes.
    pub fn time_meshes(&mut self) -> f64 {
        seconds(|| {
            self.stir();
            self.lighting
                .frame(self.scene, SCREEN)
                .expect("the screen is sound")
                .lights
                .indices
                .len()
        })
    }

    /// The time from moving every light to the finished sRGB picture.
    pub fn time_picture(&mut self) -> f64 {
        seconds(|| {
            self.stir();
            let frame = self.lighting.frame(self.scene, SCREEN).expect("the screen is sound");
            self.renderer
                .render_into(&frame, SCREEN, SIZE, &mut self.bytes)
                .expect("the buffer fits");
        })
    }
}
