//! Convex polygons in floating point, for cutting up what is only drawn.

use smallvec::SmallVec;

use crate::base::Point;

/// A linear function of the plane. As a half-plane, it is where the function is above zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Linear {
    pub gradient: Point,
    pub at_zero: f64,
}

impl Linear {
    #[inline]
    pub fn constant(at_zero: f64) -> Self {
        Self { gradient: Point::ZERO, at_zero }
    }

    /// The function with this gradient that has `value` at `point`.
    #[inline]
    pub fn through(point: Point, value: f64, gradient: Point) -> Self {
        Self { gradient, at_zero: value - gradient.dot(point) }
    }

    /// Above zero to the left of the line from one point to another.
    #[inline]
    pub fn left_of([from, to]: [Point; 2]) -> Self {
        Self::through(from, 0.0, (to - from).left())
    }

    #[inline]
    pub fn at(self, point: Point) -> f64 {
        self.gradient.dot(point) + self.at_zero
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self { gradient: self.gradient - other.gradient, at_zero: self.at_zero - other.at_zero }
    }

    #[inline]
    pub fn times(self, factor: f64) -> Self {
        Self { gradient: self.gradient * factor, at_zero: self.at_zero * factor }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self::default().minus(self)
    }

    /// The part of a segment in the half-plane.
    #[inline]
    pub fn clip(self, [a, b]: [Point; 2]) -> Option<[Point; 2]> {
        let (first, last) = (self.at(a), self.at(b));
        let crossing = || a + (b - a) * (first / (first - last));
        match (first > 0.0, last > 0.0) {
            (true, true) => Some([a, b]),
            (true, false) => Some([a, crossing()]),
            (false, true) => Some([crossing(), b]),
            (false, false) => None,
        }
    }
}

/// Corners, counter-clockwise. Some may coincide.
#[derive(Clone, Debug, Default)]
pub(crate) struct Convex(pub SmallVec<[Point; 12]>);

impl Convex {
    pub fn new(corners: &[Point]) -> Self {
        Self(SmallVec::from_slice(corners))
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + Clone {
        let next = self.0.iter().skip(1).chain(self.0.first());
        self.0.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    pub fn area(&self) -> f64 {
        self.edges().map(|[a, b]| (a - self.0[0]).cross(b - self.0[0])).sum::<f64>() / 2.0
    }

    /// Leaves the part in a half-plane.
    #[inline]
    pub fn clip(&mut self, half: Linear) {
        if self.0.iter().any(|&corner| half.at(corner) <= 0.0) {
            *self = self.clipped(half);
        }
    }

    /// The part in a half-plane.
    #[inline]
    pub fn clipped(&self, half: Linear) -> Self {
        let mut kept = Self::default();
        let Some(&start) = self.0.first() else { return kept };
        let (mut a, mut first) = (start, half.at(start));
        for &b in self.0[1..].iter().chain([&start]) {
            let last = half.at(b);
            if first > 0.0 {
                kept.0.push(a);
            }
            if (first > 0.0) != (last > 0.0) {
                kept.0.push(a + (b - a) * (first / (first - last)));
            }
            (a, first) = (b, last);
        }
        kept
    }

    /// Visits convex parts that make up all of it that is outside the intersection of `halves`.
    /// Parts and intersections of no more than `least_area` count as nothing.
    pub fn subtract(
        self,
        halves: impl Iterator<Item = Linear> + Clone,
        least_area: f64,
        mut visit: impl FnMut(Self),
    ) {
        let misses = |half: Linear| self.0.iter().all(|&corner| half.at(corner) <= 0.0);
        if halves.clone().any(misses)
            || halves.clone().fold(self.clone(), |it, half| it.clipped(half)).area() <= least_area
        {
            return visit(self);
        }
        halves.fold(self, |rest, half| {
            let outside = rest.clipped(half.negated());
            if outside.area() > least_area {
                visit(outside);
            }
            rest.clipped(half)
        });
    }

    /// Quadrilaterals that cover it. The last may be a triangle, whose first corner comes twice.
    pub fn quads(&self) -> impl Iterator<Item = [Point; 4]> {
        let corners = &self.0;
        let corner = |index: usize| *corners.get(index).unwrap_or(&corners[0]);
        (2..corners.len()).step_by(2).map(move |k| [0, k - 1, k, k + 1].map(corner))
    }
}
