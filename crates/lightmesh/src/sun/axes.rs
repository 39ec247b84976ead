use crate::base::{Point, Rect};

/// Two vectors by which points are measured. They need not be square to each other, nor of one
/// length. The right ones make the boxes round shadows tight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axes(pub [Point; 2]);

impl Default for Axes {
    fn default() -> Self {
        Self([Point::new(1.0, 0.0), Point::new(0.0, 1.0)])
    }
}

impl Axes {
    #[inline]
    pub fn measure(self, point: Point) -> Point {
        Point::new(self.0[0].dot(point), self.0[1].dot(point))
    }

    /// The box round an upright box.
    #[inline]
    pub fn measure_box(self, bounds: Rect) -> Rect {
        let (center, half) = (self.measure(bounds.center()), bounds.size() * 0.5);
        let [x, y] = self.0.map(|axis| half.x * axis.x.abs() + half.y * axis.y.abs());
        Rect::new(center - Point::new(x, y), center + Point::new(x, y))
    }

    /// The area on the ground of a unit box.
    pub fn unit_area(self) -> f64 {
        1.0 / self.0[0].cross(self.0[1]).abs()
    }

    /// These axes, for points that have already been measured by `first`.
    pub fn after(self, Self([a, b]): Self) -> Self {
        Self(self.0.map(|axis| Point::new(axis.cross(b), a.cross(axis)) / a.cross(b)))
    }
}
