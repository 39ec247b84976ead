//! How far the sun throws things.

use super::axes::Axes;
use super::prisms::Prism;
use super::settings::Sun;
use crate::base::{IntoPoint, MAX_COORDINATE, Point, Rect};

/// The least cosine between the light and a [slanted](Throw::slanted_axes) axis.
const LEAST_SLANT: f64 = 0.01;

/// All of the sun that the shape of a shadow depends on. The default throws nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Throw {
    pub direction: [f32; 2],
    pub softness: f32,
    stretch: f64,
    max_length: f64,
    default_height: f64,
    /// A length that crosses the whole scene.
    across_scene: f64,
}

impl Throw {
    pub fn new(sun: &Sun, across_scene: f64) -> Self {
        let Sun { max_length, default_height, .. } = *sun;
        Self {
            direction: sun.direction().into(),
            softness: sun.softness as f32,
            stretch: sun.stretch(),
            max_length,
            default_height,
            across_scene: if default_height.is_finite() { 0.0 } else { across_scene },
        }
    }

    /// How high something with this base and height is, to the sun.
    #[inline]
    pub fn height(&self, base: f64, height: f64) -> f64 {
        if height.is_finite() { height } else { self.default_height.max(base) }
    }

    /// How far its top falls.
    #[inline]
    pub fn length(&self, base: f64, height: f64) -> f64 {
        let length = match self.height(base, height) {
            _ if self.stretch == 0.0 => 0.0,
            f64::INFINITY => base * self.stretch + self.across_scene,
            height => height.min(MAX_COORDINATE) * self.stretch,
        };
        length.min(self.max_length)
    }

    /// How far a point at this height falls.
    #[inline]
    pub fn reach(&self, height: f64) -> f64 {
        (height * self.stretch).min(self.max_length)
    }

    /// How far from a prism its underside and its top fall.
    #[inline]
    pub fn lengths(&self, &Prism { base, height, .. }: &Prism) -> [f32; 2] {
        [(base * self.stretch) as f32, self.length(base, height) as f32]
    }

    /// Along the light, and to the left of it.
    #[inline]
    pub fn axes(&self) -> Axes {
        Axes([self.direction.into_point(), self.direction.into_point().left()])
    }

    /// As [`Self::axes`], with this normal or its opposite as the first: the shadows of its edges
    /// then fill their boxes.
    pub fn slanted_axes(&self, normal: Point) -> Option<Axes> {
        let [along, left] = self.axes().0;
        let cos = normal.dot(along);
        (cos.abs() > LEAST_SLANT).then(|| Axes([normal * cos.signum(), left]))
    }

    /// The box round the shadow of what lies in a box and falls between two lengths, on either of
    /// those axes.
    #[inline]
    pub fn swept(&self, axes: Axes, Rect { min, max }: Rect, [near, far]: [f64; 2]) -> Rect {
        let step = Point::new(axes.0[0].dot(self.direction.into_point()), 0.0);
        let core = Rect::new(min + step * near, max + step * far);
        core.padded(self.margin(
            core.min.magnitude().max(core.max.magnitude()) / step.x.max(LEAST_SLANT) + far - near,
        ))
    }

    /// How far a shadow within this distance of the origin strays, by its fringe and by `f32`.
    #[inline]
    pub fn margin(&self, distance: f64) -> f64 {
        f64::from(self.softness) * 1.001 + distance * 1e-6
    }
}
