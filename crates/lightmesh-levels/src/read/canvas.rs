//! Paints a map's tiles and pictures into one background.

use lightmesh::{Background, Image, Point, Rect, Transform};

use crate::error::{Fault, Place};

/// A larger map is painted at a smaller scale.
const MOST_PIXELS: f64 = (1 << 25) as f64;
const LONGEST_SIDE: f64 = 16_384.0;
/// Painting stops once it has covered this many pixels; each stamp counts for some.
const MOST_PAINTED: u64 = 1 << 31;
const STAMP_COST: u64 = 16;

pub(super) const OPAQUE: [u8; 4] = [255; 4];

pub(super) struct Canvas {
    area: Rect,
    size: [u32; 2],
    to_pixels: Transform,
    pixels: Vec<[u8; 4]>,
    painted: u64,
}

/// Part of a picture, and how to colour it.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub image: &'a Image,
    /// Left, top, width and height.
    pub frame: [u32; 4],
    pub tint: [u8; 4],
    /// A colour that stands for nothing.
    pub key: Option<[u8; 4]>,
}

impl<'a> Stamp<'a> {
    pub fn of(image: &'a Image) -> Self {
        Self { image, frame: [0, 0, image.size()[0], image.size()[1]], tint: OPAQUE, key: None }
    }
}

impl Canvas {
    /// A canvas over `area`, where y grows downward, of one pixel a unit if that fits.
    pub fn new(area: Rect, ground: [u8; 4]) -> Self {
        let Point { x, y } = area.size();
        let scale = (MOST_PIXELS / (x * y)).sqrt().min(LONGEST_SIDE / area.extent()).min(1.0);
        let size = [x, y].map(|side| ((side * scale).ceil() as u32).clamp(1, LONGEST_SIDE as u32));
        let to_pixels =
            Transform::at(-area.min).scaled([f64::from(size[0]) / x, f64::from(size[1]) / y]);
        let pixels = vec![ground; size[0] as usize * size[1] as usize];
        Self { area, size, to_pixels, pixels, painted: 0 }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn is_blank(&self) -> bool {
        self.painted == 0
    }

    /// Paints the stamp where `place` takes the pixels of its frame.
    pub fn paint(&mut self, stamp: Stamp, place: Transform) -> Result<(), Fault> {
        let place = place.then(self.to_pixels);
        let ([left, top, width, height], [stride, rows]) = (stamp.frame, stamp.image.size());
        let size = [width.min(stride.saturating_sub(left)), height.min(rows.saturating_sub(top))];
        let frame = Rect::new(Point::ZERO, size.map(f64::from));
        let Rect { min, max } = placed_box(frame, place);
        let span = |from: f64, to: f64, end: u32| from as u32..(to.ceil() as u32).min(end);
        let (columns, lines) = (span(min.x, max.x, self.size[0]), span(min.y, max.y, self.size[1]));
        self.painted += STAMP_COST + columns.len() as u64 * lines.len() as u64;
        if self.painted > MOST_PAINTED {
            return Err(
                Place::File.fault(format!("its art covers more than {MOST_PAINTED} pixels"))
            );
        }
        let Transform { x_axis, y_axis, translation } = place;
        let stretch = x_axis.cross(y_axis);
        let [to_u, to_v] = [-y_axis.left() / stretch, x_axis.left() / stretch];
        for y in lines {
            for x in columns.clone() {
                let offset = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - translation;
                let (u, v) = (offset.dot(to_u), offset.dot(to_v));
                if (0.0..frame.max.x).contains(&u) && (0.0..frame.max.y).contains(&v) {
                    let source =
                        (top + v as u32) as usize * stride as usize + (left + u as u32) as usize;
                    let color = stamp.image.pixels()[source];
                    if Some(color) != stamp.key {
                        let under = &mut self.pixels[(y * self.size[0] + x) as usize];
                        *under = over(tinted(color, stamp.tint), *under);
                    }
                }
            }
        }
        Ok(())
    }

    /// Paints a box of one colour.
    pub fn fill(&mut self, area: Rect, color: [u8; 4]) -> Result<(), Fault> {
        let dot = Image::new([1, 1], vec![color]).map_err(|cause| Place::File.fault(cause))?;
        self.paint(Stamp::of(&dot), Transform::IDENTITY.scaled(area.size()).translated(area.min))
    }

    pub fn into_image(self) -> Result<Image, Fault> {
        Image::new(self.size, self.pixels).map_err(|cause| Place::File.fault(cause))
    }

    pub fn finish(self) -> Result<Background, Fault> {
        let area = self.area;
        Ok(Background::new(self.into_image()?.into(), area))
    }
}

/// The upright box round a placed one.
pub(super) fn placed_box(area: Rect, place: Transform) -> Rect {
    Rect::around(area.corners().map(|corner| place.apply(corner))).unwrap_or(area)
}

/// Reads `#aarrggbb` or `#rrggbb`, with or without the `#`, as red, green, blue and alpha.
pub(super) fn argb(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}

/// The tint that changes only opacity.
pub(super) fn faded(opacity: f64) -> [u8; 4] {
    [255, 255, 255, (opacity * 255.0).round() as u8]
}

#[inline]
pub(super) fn tinted(color: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|k| ((u16::from(color[k]) * u16::from(tint[k]) + 127) / 255) as u8)
}

/// Blends in sRGB, as map editors do.
#[inline]
fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    match top[3] {
        0 => under,
        255 => top,
        alpha => {
            let weights = [u32::from(alpha) * 255, u32::from(under[3]) * u32::from(255 - alpha)];
            let total = weights[0] + weights[1];
            let mix = |k: usize| u32::from(top[k]) * weights[0] + u32::from(under[k]) * weights[1];
            [mix(0) / total, mix(1) / total, mix(2) / total, total / 255].map(|part| part as u8)
        }
    }
}
