//! What a picture shows, and how light becomes its pixels. Both renderers take these.

use crate::base::{BadValue, FieldValue, IntoPoint, Point, Record, Rect, record};
use crate::geometry::Transform;

/// The part of the scene that fills a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub center: Point,
    /// The picture's width and height, in the scene's units.
    pub size: Point,
    /// The direction that points right in the picture, in radians.
    pub angle: f64,
}

impl Camera {
    /// An upright camera.
    pub fn new(center: impl IntoPoint, size: impl IntoPoint) -> Self {
        Self { center: center.into_point(), size: size.into_point(), angle: 0.0 }
    }

    /// The box round all that it shows.
    pub fn bounds(&self) -> Rect {
        let Point { x: cos, y: sin } = Point::from_angle(self.angle);
        let half = self.size * 0.5;
        let reach = half * cos.abs() + Point::new(half.y, half.x) * sin.abs();
        Rect::new(self.center - reach, self.center + reach)
    }

    /// The map to the pixels of a picture of this width and height, whose top left is (0, 0).
    pub fn to_pixels(&self, pixels: [u32; 2], y_down: bool) -> Transform {
        let [width, height] = pixels.map(f64::from);
        Transform::at(-self.center)
            .rotated(-self.angle)
            .scaled([width / self.size.x, if y_down { height } else { -height } / self.size.y])
            .translated([width / 2.0, height / 2.0])
    }

    /// The inverse of [`Self::to_pixels`].
    pub fn to_scene(&self, pixels: [u32; 2], y_down: bool) -> Transform {
        let [width, height] = pixels.map(f64::from);
        Transform::at([-width / 2.0, -height / 2.0])
            .scaled([self.size.x / width, self.size.y / if y_down { height } else { -height }])
            .then(Transform::pose(self.center, self.angle))
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        BadValue::check_point("the camera's centre", self.center)?;
        let Point { x, y } = self.size;
        let is_good = [x, y].iter().all(|side| (1e-15..=2e15).contains(side));
        BadValue::check(is_good, "the camera's size", (x, y), "from 1e-15 to 2e15 on each side")?;
        BadValue::check_angle("the camera's angle", self.angle)
    }
}

/// Shows exactly this rectangle.
impl From<Rect> for Camera {
    fn from(area: Rect) -> Self {
        Self::new(area.center(), area.size())
    }
}

/// What becomes of light that is brighter than white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub enum ToneMap {
    /// Each component stops at 1.
    #[default]
    Clip,
    /// `x / (1 + x)`: gentle, and it never reaches white.
    Reinhard,
    /// `1 − (1 + x / 4)⁻⁴`: like film, it keeps dark tones and lets bright colours burn to white.
    Film,
}

record! {
    /// How linear light becomes sRGB pixels. The default changes nothing but the encoding.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
    pub struct Look {
        /// What all light is multiplied by, before the tone map.
        pub exposure: f32 [Brightness, "the exposure"] = 1.0,
        /// What becomes of bright light.
        pub tone_map: ToneMap [Plain, "the tone map"] = ToneMap::Clip,
        /// Whether bytes are rounded by [`Self::threshold`], which hides bands in dark gradients.
        /// Black stays black.
        pub dither: bool [Plain, "dithering"] = false,
        /// The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks
        /// start at the top left, and those on the right and bottom may be cut short.
        pub pixel_size: u32 [Plain, "the pixel size"] = 1,
        /// Whether the background and the sprites show their nearest pixel and not a blend of four.
        pub crisp: bool [Plain, "crisp"] = false,
        /// How much of what is brighter than half of white spills over its surroundings.
        pub bloom: f32 [Brightness, "the bloom"] = 0.0,
    }
}

impl FieldValue for ToneMap {}

impl Default for Look {
    fn default() -> Self {
        Self::blank()
    }
}

impl Look {
    /// What is added to sRGB values from 0 to 255 in this block before they are rounded down: a
    /// half, or with `dither` an 8 × 8 Bayer pattern.
    pub fn threshold(&self, column: u32, row: u32) -> f32 {
        if !self.dither {
            return 0.5;
        }
        let digit = |bit: u32| ((column ^ row) >> bit & 1) * 2 + (row >> bit & 1);
        ((digit(0) * 16 + digit(1) * 4 + digit(2)) as f32 + 0.5) / 64.0
    }

    /// Bloom is worked out on squares of this many blocks, in a picture of this many. Each is the
    /// mean of what is exposed past [`Self::BLOOM_FROM`]. They are blurred by [`Self::bloom_weight`]
    /// along rows and then columns, blended, and added before the tone map.
    pub fn bloom_square([width, height]: [u32; 2]) -> u32 {
        width.max(height).div_ceil(256)
    }

    /// The level above which light blooms.
    pub const BLOOM_FROM: f32 = 0.5;
    /// How many squares bloom reaches to each side.
    pub const BLOOM_REACH: i32 = 12;

    /// The share of a square's bloom that goes this many squares along.
    pub fn bloom_weight(squares: i32) -> f32 {
        libm::expf(-(squares * squares) as f32 / 32.0) / 10.009
    }

    /// The number of blocks that cover a picture of this width and height, and the camera that
    /// shows exactly those blocks.
    pub fn blocks(&self, camera: Camera, pixels: [u32; 2], y_down: bool) -> ([u32; 2], Camera) {
        let blocks = pixels.map(|side| side.div_ceil(self.pixel_size));
        let [x, y] = blocks.map(|count| f64::from(count) * f64::from(self.pixel_size));
        let center = camera.to_scene(pixels, y_down).apply([x / 2.0, y / 2.0]);
        let grown = [x / f64::from(pixels[0]), y / f64::from(pixels[1])];
        let size = Point::new(camera.size.x * grown[0], camera.size.y * grown[1]);
        (blocks, Camera { center, size, ..camera })
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()?;
        BadValue::check(self.pixel_size > 0, "the pixel size", self.pixel_size, "1 or more")
    }
}
