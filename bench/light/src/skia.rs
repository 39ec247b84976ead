//! The peer: tiny-skia fills each region with an additive radial gradient.

use lightmesh::{Color, Lighting, Scene};
use tiny_skia::{
    BlendMode, FillRule, GradientStop, Paint, Path, PathBuilder, Pixmap, RadialGradient,
    SpreadMode, Transform,
};

use crate::stage::SIZE;

pub struct Skia {
    pixmap: Pixmap,
    fills: Vec<(Path, Paint<'static>)>,
}

impl Skia {
    /// Casts the shadows and makes the paths, none of which is timed.
    pub fn new(scene: &Scene, lighting: &Lighting) -> Self {
        let fills = lighting.lights().filter_map(|(_, light)| {
            let mut path = PathBuilder::new();
            for corner in scene.view(light.eye()).expect("the light is sound").outline() {
                let [x, y] = corner.into();
                if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            path.close();
            let ([x, y], Color { r, g, b }) =
                (light.position.into(), light.color * light.intensity);
            let center = tiny_skia::Point::from_xy(x, y);
            let stops = vec![
                GradientStop::new(0.0, tiny_skia::Color::from_rgba(r, g, b, 1.0)?),
                GradientStop::new(1.0, tiny_skia::Color::BLACK),
            ];
            let range = light.range as f32;
            let shader = RadialGradient::new(
                center,
                0.0,
                center,
                range,
                stops,
                SpreadMode::Pad,
                Transform::identity(),
            )?;
            Some((
                path.finish()?,
                Paint { shader, blend_mode: BlendMode::Plus, ..Paint::default() },
            ))
        });
        Self {
            fills: fills.collect(),
            pixmap: Pixmap::new(SIZE[0], SIZE[1]).expect("the size is sound"),
        }
    }

    pub fn draw(&mut self) {
        self.pixmap.fill(tiny_skia::Color::BLACK);
        for (path, paint) in &self.fills {
            self.pixmap.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// The mean difference in green from an sRGB picture, over that picture's mean. tiny-skia's
    /// bytes are linear here, and it rounds after each light.
    pub fn difference_from(&self, bytes: &[u8]) -> f32 {
        let linear: Vec<f32> = (0..=255).map(|byte| Color::srgb(0, byte, 0).g).collect();
        let greens = self.pixmap.data().iter().zip(bytes).skip(1).step_by(4);
        let pairs =
            greens.map(|(&theirs, &ours)| (f32::from(theirs) / 255.0, linear[usize::from(ours)]));
        let (difference, total) = pairs.fold((0.0, 0.0), |(difference, total), (theirs, ours)| {
            (difference + f64::from((theirs - ours).abs()), total + f64::from(ours))
        });
        (difference / total) as f32
    }
}
