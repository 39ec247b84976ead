//! Pictures of a level as a list of marks, which SVG and PNG both draw.

mod heatmap;
mod png;
mod routes;
mod sheet;
mod svg;
mod views;

use std::collections::HashSet;
use std::f64::consts::TAU;

use lightmesh::{
    Body, Channels, Gap, Level, Occluder, Point, Rect, Rules, Shape, Texture, Transform,
};

use crate::native::placed_rings;
pub use views::ViewSvg;

type Rgba = [u8; 4];

const FLOOR: Rgba = [18, 21, 31, 255];
const SOLID: Rgba = [44, 51, 71, 255];
const WALL: Rgba = [174, 184, 212, 255];
const TEXT: Rgba = [226, 231, 244, 255];
const SUNLIT: Rgba = [250, 240, 214, 255];
const SHADED: Rgba = [118, 130, 168, 255];
const ROOF: Rgba = [222, 160, 130, 255];
const ALARM: Rgba = [255, 64, 64, 255];
/// Beyond this many, numbers would hide the gaps.
const MOST_NUMBERED_GAPS: usize = 99;

/// A plan of a level, with gaps or a heat map over it if you like.
pub struct Drawing {
    size: [u32; 2],
    to_pixels: Transform,
    /// In pixels, from the bottom one up.
    marks: Vec<Mark>,
}

enum Mark {
    Picture {
        texture: Texture,
        area: Rect,
        is_smooth: bool,
    },
    Fill {
        rings: Vec<Vec<Point>>,
        color: Rgba,
    },
    Line {
        paths: Vec<Vec<Point>>,
        is_closed: bool,
        color: Rgba,
        width: f64,
    },
    /// Of a fixed pitch, with the top left corner of its first letter at `at`.
    Text {
        at: Point,
        text: String,
        color: Rgba,
    },
}

impl Drawing {
    /// The level's walls, doors and lights over its background, in a picture of `size` pixels that
    /// covers `frame` exactly.
    pub fn of(level: &Level, frame: Rect, size: [u32; 2]) -> Self {
        let mut drawing = Self::blank(level, frame, size);
        let art = level.background.iter().find_map(|it| Some((it.picture.clone()?, it.area)));
        let has_art = art.is_some();
        if let Some((texture, area)) = art {
            drawing.add_picture(texture, area, true);
            drawing.add_box(drawing.whole(), [0, 0, 0, 70]);
            drawing.add_bodies(&level.occluders, Body::Solid, [0, 229, 255, 50]);
        } else {
            drawing.add_ground(level);
        }
        drawing.add_walls(level, if has_art { [0, 229, 255, 255] } else { WALL });
        for light in &level.lights {
            let ([r, g, b], rings) =
                (light.color.to_srgb(), vec![drawing.circle(light.position, 4.0)]);
            drawing.marks.push(Mark::Fill { rings: rings.clone(), color: [r, g, b, 255] });
            drawing.marks.push(Mark::Line {
                paths: rings,
                is_closed: true,
                color: TEXT,
                width: 1.0,
            });
        }
        drawing
    }

    /// The level's solids and walls over these shadows on the ground.
    pub fn shadows(level: &Level, frame: Rect, size: [u32; 2], shadows: &[Shape]) -> Self {
        let mut drawing = Self::blank(level, frame, size);
        drawing.add_box(drawing.whole(), SUNLIT);
        for shadow in shadows {
            let rings = drawing.in_pixels(shadow.rings().map(<[_]>::to_vec));
            drawing.marks.push(Mark::Fill { rings, color: SHADED });
        }
        drawing.add_bodies(&level.occluders, Body::Solid, ROOF);
        drawing.add_walls(level, SOLID);
        drawing
    }

    /// Rings each gap, and numbers the first ones from 1.
    pub fn mark_gaps(&mut self, gaps: &[Gap]) {
        // A ring that would lie on another adds nothing.
        let mut ringed = HashSet::new();
        for center in gaps.iter().map(Gap::center) {
            let Point { x, y } = self.to_pixels.apply(center) / 2.0;
            if ringed.insert([x as i64, y as i64]) {
                let paths = vec![self.circle(center, 9.0)];
                self.marks.push(Mark::Line { paths, is_closed: true, color: ALARM, width: 2.0 });
            }
        }
        for (number, gap) in (1..=MOST_NUMBERED_GAPS).zip(gaps) {
            let at = self.to_pixels.apply(gap.center()) + Point::new(11.0, -20.0);
            self.marks.push(Mark::Text { at, text: number.to_string(), color: ALARM });
        }
    }

    fn blank(level: &Level, frame: Rect, size: [u32; 2]) -> Self {
        let scale = [f64::from(size[0]) / frame.size().x, f64::from(size[1]) / frame.size().y];
        let to_pixels = match level.y_down {
            true => Transform::at(-frame.min).scaled(scale),
            false => Transform::at([-frame.min.x, -frame.max.y]).scaled([scale[0], -scale[1]]),
        };
        let mut drawing = Self { size, to_pixels, marks: Vec::new() };
        drawing.add_box(drawing.whole(), FLOOR);
        drawing
    }

    fn whole(&self) -> Rect {
        Rect::new(Point::ZERO, self.size.map(f64::from))
    }

    /// A ring of this many pixels round a point of the level.
    fn circle(&self, center: Point, radius: f64) -> Vec<Point> {
        let rim = (0..24).map(|i| Point::from_angle(f64::from(i) * TAU / 24.0));
        rim.map(|direction| self.to_pixels.apply(center) + direction * radius).collect()
    }

    fn add_box(&mut self, pixels: Rect, color: Rgba) {
        self.marks.push(Mark::Fill { rings: vec![pixels.corners().into()], color });
    }

    fn add_picture(&mut self, texture: Texture, area: Rect, is_smooth: bool) {
        let area =
            Rect::around([area.min, area.max].map(|it| self.to_pixels.apply(it))).unwrap_or(area);
        self.marks.push(Mark::Picture { texture, area, is_smooth });
    }

    fn add_ground(&mut self, level: &Level) {
        if level.occluders.iter().any(|occluder| occluder.body() == Body::Floor) {
            self.add_box(self.whole(), SOLID);
            self.add_bodies(&level.occluders, Body::Floor, FLOOR);
        }
        self.add_bodies(&level.occluders, Body::Solid, SOLID);
    }

    fn add_bodies<'a>(
        &mut self,
        all: impl IntoIterator<Item = &'a Occluder>,
        body: Body,
        color: Rgba,
    ) {
        for occluder in all
            .into_iter()
            .filter(|it| it.body() == body && !it.rules.open && it.rules.tint.is_none())
        {
            self.marks.push(Mark::Fill { rings: self.in_pixels(placed_rings(occluder)), color });
        }
    }

    fn add_walls(&mut self, level: &Level, plain: Rgba) {
        let corners: usize =
            level.occluders.iter().flat_map(|it| it.shape().rings()).map(<[_]>::len).sum();
        let width = if corners < 3000 { 1.6 } else { 0.7 };
        for occluder in &level.occluders {
            let (paths, is_closed) =
                (self.in_pixels(placed_rings(occluder)), occluder.shape().is_closed());
            let width = if occluder.rules.door { 3.0 } else { width };
            let color = color_of(occluder.rules).unwrap_or(plain);
            self.marks.push(Mark::Line { paths, is_closed, color, width });
        }
    }

    /// Far points are drawn in to where `f32` still holds them.
    fn in_pixels(&self, rings: impl Iterator<Item = Vec<Point>>) -> Vec<Vec<Point>> {
        let place = |point| {
            let pixels = self.to_pixels.apply(point);
            pixels / (pixels.length() / 1e6).max(1.0)
        };
        rings.map(|ring| ring.into_iter().map(place).collect()).collect()
    }
}

/// The colour of a wall that is not plain.
fn color_of(rules: Rules) -> Option<Rgba> {
    let senses = Channels::SIGHT | Channels::LIGHT;
    Some(match rules {
        Rules { door: true, open: true, .. } => [126, 231, 135, 255],
        Rules { door: true, .. } => [255, 180, 84, 255],
        _ if rules.open || rules.tint.is_some() || rules.blocks & senses != senses => {
            [88, 130, 255, 255]
        }
        _ if rules.terrain.intersects(senses) => [200, 220, 80, 255],
        Rules { one_way: Some(_), .. } => [255, 107, 200, 255],
        _ => return None,
    })
}
