use std::fmt;

use super::point::{IntoPoint, Point};

/// An upright rectangle, its edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest coordinates.
    pub max: Point,
}

impl Rect {
    /// Overlaps nothing.
    pub(crate) const NOWHERE: Self = {
        let far = Point::new(f64::INFINITY, f64::INFINITY);
        Self { min: far, max: far }
    };

    /// The rectangle from `min` to `max`.
    pub fn new(min: impl IntoPoint, max: impl IntoPoint) -> Self {
        Self { min: min.into_point(), max: max.into_point() }
    }

    /// The smallest rectangle that holds every point, or `None` for no points.
    pub fn around(points: impl IntoIterator<Item = impl IntoPoint>) -> Option<Self> {
        points.into_iter().map(|point| Self::new(point, point)).reduce(Self::union)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// This rectangle grown by `margin` on every side.
    #[inline]
    pub fn padded(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The longer of width and height.
    pub fn extent(self) -> f64 {
        self.size().magnitude()
    }

    /// The middle.
    pub fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: impl IntoPoint) -> bool {
        self.overlaps(Self::new(point, point))
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The corners, counter-clockwise from `min`.
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// Whether the corners are usable numbers and enclose some area.
    pub fn is_usable(self) -> bool {
        self.min.is_usable()
            && self.max.is_usable()
            && self.min.x < self.max.x
            && self.min.y < self.max.y
    }

    /// The point of this rectangle nearest to `point`.
    #[inline]
    pub(crate) fn clamp(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min, self.max)
    }
}
