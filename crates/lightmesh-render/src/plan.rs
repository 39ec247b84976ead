//! A level from above, with each view as a glow.

use lightmesh::{Level, Point, Rect};

use crate::Picture;
use crate::blueprint::Blueprint;
use crate::develop::to_srgb;

type Linear = [f32; 3];

const GLOWS: [Linear; 6] = [
    [1.0, 0.50, 0.13],
    [0.10, 0.50, 1.0],
    [1.0, 0.16, 0.32],
    [0.18, 0.85, 0.38],
    [0.50, 0.28, 1.0],
    [0.95, 0.78, 0.20],
];
const FLOOR: Linear = [0.005, 0.006, 0.012];
const SOLID: Linear = [0.020, 0.026, 0.048];
const WALL: Linear = [0.24, 0.28, 0.42];

/// Draws any number of views over a level's walls.
pub struct Plan<'a> {
    blueprint: Blueprint<'a>,
    light: Vec<Linear>,
    eyes: Vec<Point>,
}

impl<'a> Plan<'a> {
    /// An unlit plan that covers `frame` exactly; see [`picture_size`](crate::picture_size).
    pub fn new(level: &'a Level, frame: Rect, size: [u32; 2]) -> Self {
        let light = vec![[0.0; 3]; size[0] as usize * size[1] as usize];
        Self { blueprint: Blueprint::new(level, frame, size), light, eyes: Vec::new() }
    }

    /// Lights up `outline`, brightest at `eye`. It fades, but never to nothing.
    pub fn add_view(&mut self, eye: Point, outline: &[Point]) {
        let Blueprint { size, to_pixels, coverage, .. } = &mut self.blueprint;
        let (eye, color) = (to_pixels.apply(eye), GLOWS[self.eyes.len() % GLOWS.len()]);
        let corners = outline.iter().map(|&corner| to_pixels.apply(corner));
        let reach = corners.clone().map(|corner| (corner - eye).length()).fold(1.0, f64::max);
        let half_way = reach.min(size[0].max(size[1]) as f64) / 7.0;
        self.eyes.push(eye);
        coverage.add_ring(corners);
        coverage.drain(|x, y, share| {
            let offset = (Point::new(x as f64 + 0.5, y as f64 + 0.5) - eye) / half_way;
            let strength = share * (0.035 + 1.3 / (1.0 + 1.5 * offset.dot(offset) as f32));
            let pixel = &mut self.light[y * size[0] + x];
            *pixel = [0, 1, 2].map(|k| pixel[k] + color[k] * strength);
        });
    }

    /// Draws the walls and the eyes, and develops the picture.
    pub fn finish(mut self) -> Picture {
        let (exposure, solid) = (self.exposure(), self.blueprint.solid_shares());
        for (pixel, solid) in self.light.iter_mut().zip(solid) {
            let ground = mix(FLOOR, SOLID, solid);
            *pixel = [0, 1, 2].map(|k| ground[k] + 1.0 - (-pixel[k] * exposure).exp());
        }
        let unit = self.blueprint.unit();
        self.blueprint.add_walls();
        self.paint(WALL);
        let radius = (unit * 9.0 / (self.eyes.len() as f64).powf(0.3)).clamp(0.7, 4.5 * unit + 0.7);
        for &eye in &self.eyes {
            let rim =
                (0..16).map(|i| Point::from_angle(f64::from(i) * std::f64::consts::TAU / 16.0));
            self.blueprint.coverage.add_ring(rim.map(|direction| eye + direction * radius));
        }
        self.paint([1.0; 3]);
        let pixels = to_srgb(&self.light);
        Picture { size: self.blueprint.size.map(|side| side as u32), pixels }
    }

    /// Dims a picture of many overlapping views, so that it does not burn out.
    fn exposure(&self) -> f32 {
        let lit = self.light.iter().map(|pixel| f64::from(pixel.iter().sum::<f32>()));
        let (count, sum) =
            lit.filter(|&sum| sum > 0.0).fold((0.0, 0.0), |(n, s), x| (n + 1.0, s + x));
        (0.7 * count / sum).min(1.0) as f32
    }

    fn paint(&mut self, color: Linear) {
        self.blueprint.coverage.drain(|x, y, share| {
            let pixel = &mut self.light[y * self.blueprint.size[0] + x];
            *pixel = mix(*pixel, color, share);
        });
    }
}

fn mix(from: Linear, to: Linear, share: f32) -> Linear {
    [0, 1, 2].map(|k| from[k] + (to[k] - from[k]) * share)
}
