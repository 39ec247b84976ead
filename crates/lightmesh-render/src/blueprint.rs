//! A level's walls and solids, as shares of the pixels of a picture.

use lightmesh::{Body, Camera, Level, Occluder, Rect, Transform};

use crate::coverage::Coverage;

pub(crate) struct Blueprint<'a> {
    level: &'a Level,
    pub size: [usize; 2],
    pub to_pixels: Transform,
    pub coverage: Coverage,
}

impl<'a> Blueprint<'a> {
    /// For a picture of this width and height that covers `area` exactly.
    pub fn new(level: &'a Level, area: Rect, size: [u32; 2]) -> Self {
        let to_pixels = Camera::from(area).to_pixels(size, level.y_down);
        Self {
            level,
            size: size.map(|side| side as usize),
            to_pixels,
            coverage: Coverage::new(size),
        }
    }

    /// The share of each pixel that lies in a solid or under the line of a wall.
    pub fn wall_shares(mut self) -> Vec<f32> {
        let mut shares = self.solid_shares();
        self.add_walls();
        self.coverage.drain(|x, y, share| {
            let pixel = &mut shares[y * self.size[0] + x];
            *pixel += (1.0 - *pixel) * share;
        });
        shares
    }

    /// The length of a pixel of a picture of the default size.
    pub fn unit(&self) -> f64 {
        self.size[0].max(self.size[1]) as f64 / 1200.0
    }

    /// Adds the lines of the walls to the coverage.
    pub fn add_walls(&mut self) {
        let corners: usize =
            self.level.occluders.iter().flat_map(|o| o.shape().rings()).map(<[_]>::len).sum();
        let half_width = (self.unit() * if corners < 2000 { 0.9 } else { 0.4 }).max(0.35);
        for occluder in self.level.occluders.iter().filter(|occluder| !occluder.rules.open) {
            self.add_strokes(occluder, half_width);
        }
    }

    /// The share of each pixel that lies in a solid, or off every floor.
    pub fn solid_shares(&mut self) -> Vec<f32> {
        let count = self.size[0] * self.size[1];
        let [floor, solid] = [Body::Floor, Body::Solid].map(|body| {
            let mut shares = Vec::<f32>::new();
            for occluder in self
                .level
                .occluders
                .iter()
                .filter(|it| it.body() == body && it.rules.tint.is_none())
            {
                shares.resize(count, 0.0);
                for ring in occluder.shape().rings() {
                    self.coverage.add_ring(
                        ring.iter().map(|p| self.to_pixels.apply(occluder.transform.apply(p))),
                    );
                }
                self.coverage.drain(|x, y, share| shares[y * self.size[0] + x] += share);
            }
            shares
        });
        let at =
            |i: usize| 1.0 - floor.get(i).unwrap_or(&1.0).min(1.0) + solid.get(i).unwrap_or(&0.0);
        (0..count).map(|i| at(i).min(1.0)).collect()
    }

    fn add_strokes(&mut self, occluder: &Occluder, half_width: f64) {
        for ends in occluder.edges() {
            let [a, b] = ends.map(|end| self.to_pixels.apply(end));
            if a != b {
                let side = (b - a).left() * (half_width / (b - a).length());
                self.coverage.add_ring([a - side, b - side, b + side, a + side]);
            }
        }
    }
}
