//! A level from above, with each view as a glow.

use lightmesh::{Body, Color, Level, Occluder, Point, Rect};

use crate::Picture;
use crate::coverage::Coverage;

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
    level: &'a Level,
    frame: Rect,
    size: [usize; 2],
    coverage: Coverage,
    light: Vec<Linear>,
    eyes: Vec<Point>,
}

impl<'a> Plan<'a> {
    /// An unlit plan that covers `frame` exactly; see [`picture_size`](crate::picture_size).
    pub fn new(level: &'a Level, frame: Rect, size: [u32; 2]) -> Self {
        let size = size.map(|side| side as usize);
        let light = vec![[0.0; 3]; size[0] * size[1]];
        Self { level, frame, size, coverage: Coverage::new(size), light, eyes: Vec::new() }
    }

    fn to_pixels(&self) -> impl Fn(Point) -> Point + Copy + use<> {
        let (Rect { min, max }, y_down) = (self.frame, self.level.y_down);
        let [width, height] = self.size.map(|side| side as f64);
        move |point| {
            let y = if y_down { point.y - min.y } else { max.y - point.y };
            Point::new((point.x - min.x) / (max.x - min.x) * width, y / (max.y - min.y) * height)
        }
    }

    /// Lights up `outline`, brightest at `eye`. It fades, but never to nothing.
    pub fn add_view(&mut self, eye: Point, outline: &[Point]) {
        let to_pixels = self.to_pixels();
        let (eye, color) = (to_pixels(eye), GLOWS[self.eyes.len() % GLOWS.len()]);
        let corners = outline.iter().map(|&corner| to_pixels(corner));
        let reach = corners.clone().map(|corner| (corner - eye).length()).fold(1.0, f64::max);
        let half_way = reach.min(self.size[0].max(self.size[1]) as f64) / 7.0;
        self.eyes.push(eye);
        self.coverage.add_ring(corners);
        self.coverage.drain(|x, y, share| {
            let offset = (Point::new(x as f64 + 0.5, y as f64 + 0.5) - eye) / half_way;
            let strength = share * (0.035 + 1.3 / (1.0 + 1.5 * offset.dot(offset) as f32));
            let pixel = &mut self.light[y * self.size[0] + x];
            *pixel = [0, 1, 2].map(|k| pixel[k] + color[k] * strength);
        });
    }

    /// Draws the walls and the eyes, and develops the picture.
    pub fn finish(mut self) -> Picture {
        let (exposure, solid) = (self.exposure(), self.solid_shares());
        for (pixel, solid) in self.light.iter_mut().zip(solid) {
            let ground = mix(FLOOR, SOLID, solid);
            *pixel = [0, 1, 2].map(|k| ground[k] + 1.0 - (-pixel[k] * exposure).exp());
        }
        let unit = self.unit();
        self.add_walls();
        self.paint(WALL);
        let radius = (unit * 9.0 / (self.eyes.len() as f64).powf(0.3)).clamp(0.7, 4.5 * unit + 0.7);
        for &eye in &self.eyes {
            let rim =
                (0..16).map(|i| Point::from_angle(f64::from(i) * std::f64::consts::TAU / 16.0));
            self.coverage.add_ring(rim.map(|direction| eye + direction * radius));
        }
        self.paint([1.0; 3]);
        let pixels = self.light.iter().map(|&pixel| Color::from(pixel).to_srgb()).collect();
        Picture { size: self.size.map(|side| side as u32), pixels }
    }

    /// The share of each pixel that lies in a solid or under the line of a wall.
    pub(crate) fn wall_shares(mut self) -> Vec<f32> {
        let mut shares = self.solid_shares();
        self.add_walls();
        self.coverage.drain(|x, y, share| {
            let pixel = &mut shares[y * self.size[0] + x];
            *pixel += (1.0 - *pixel) * share;
        });
        shares
    }

    /// The length of a pixel of a picture of the default size.
    fn unit(&self) -> f64 {
        self.size[0].max(self.size[1]) as f64 / 1200.0
    }

    fn add_walls(&mut self) {
        let corners: usize =
            self.level.occluders.iter().flat_map(|o| o.shape().rings()).map(<[_]>::len).sum();
        let half_width = (self.unit() * if corners < 2000 { 0.9 } else { 0.4 }).max(0.35);
        for occluder in self.level.occluders.iter().filter(|occluder| !occluder.rules.open) {
            self.add_strokes(occluder, half_width);
        }
    }

    /// Dims a picture of many overlapping views, so that it does not burn out.
    fn exposure(&self) -> f32 {
        let lit = self.light.iter().map(|pixel| f64::from(pixel.iter().sum::<f32>()));
        let (count, sum) =
            lit.filter(|&sum| sum > 0.0).fold((0.0, 0.0), |(n, s), x| (n + 1.0, s + x));
        (0.7 * count / sum).min(1.0) as f32
    }

    fn solid_shares(&mut self) -> Vec<f32> {
        let [floor, solid] = [Body::Floor, Body::Solid].map(|body| {
            let (mut shares, to_pixels) = (Vec::<f32>::new(), self.to_pixels());
            for occluder in self.level.occluders.iter().filter(|occluder| occluder.body() == body) {
                shares.resize(self.light.len(), 0.0);
                for ring in occluder.shape().rings() {
                    self.coverage
                        .add_ring(ring.iter().map(|p| to_pixels(occluder.transform.apply(p))));
                }
                self.coverage.drain(|x, y, share| shares[y * self.size[0] + x] += share);
            }
            shares
        });
        let at =
            |i: usize| 1.0 - floor.get(i).unwrap_or(&1.0).min(1.0) + solid.get(i).unwrap_or(&0.0);
        (0..self.light.len()).map(|i| at(i).min(1.0)).collect()
    }

    fn add_strokes(&mut self, occluder: &Occluder, half_width: f64) {
        let to_pixels = self.to_pixels();
        for ring in occluder.shape().rings() {
            let closing = ring.first().filter(|_| occluder.shape().is_closed());
            for ends in ring.iter().zip(ring.iter().skip(1).chain(closing)) {
                let [a, b] = [ends.0, ends.1].map(|end| to_pixels(occluder.transform.apply(end)));
                if a != b {
                    let side = (b - a).left() * (half_width / (b - a).length());
                    self.coverage.add_ring([a - side, b - side, b + side, a + side]);
                }
            }
        }
    }

    fn paint(&mut self, color: Linear) {
        self.coverage.drain(|x, y, share| {
            let pixel = &mut self.light[y * self.size[0] + x];
            *pixel = mix(*pixel, color, share);
        });
    }
}

fn mix(from: Linear, to: Linear, share: f32) -> Linear {
    [0, 1, 2].map(|k| from[k] + (to[k] - from[k]) * share)
}
