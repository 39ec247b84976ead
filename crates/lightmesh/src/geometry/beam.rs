//! The nearest wall in each direction of a narrow beam.
//!
//! A direction is `right + s·(left − right)` for s from 0 to 1, and a place along it is that
//! direction over a *nearness*. A wall's nearness is linear in s, so the nearest walls are the
//! upper envelope of some lines, and walls may cross.
//!
//! All this is in floating point, and decides only shading: rounding moves the side of a slice
//! by a hair, and opens no gap.

use crate::base::Point;

/// Among fewer slices than this, a look at each beats a search.
const FEW_SLICES: usize = 12;

/// Two directions from an apex, counter-clockwise and less than half a turn apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub apex: Point,
    pub right: Point,
    pub left: Point,
}

/// The nearness of a straight line at s = 0 and s = 1.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Nearness(pub f64, pub f64);

/// The directions from one s to another, and the line that ends them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub from: f64,
    pub to: f64,
    pub end: Nearness,
}

impl Nearness {
    /// Nearer than any line. It is finite, so that it can be blended.
    pub const APEX: Self = Self(1e100, 1e100);
    #[inline]
    pub fn at(self, s: f64) -> f64 {
        self.0 + (self.1 - self.0) * s
    }
}

impl Slice {
    pub fn whole(end: Nearness) -> Self {
        Self { from: 0.0, to: 1.0, end }
    }

    pub fn middle(self) -> f64 {
        self.from.midpoint(self.to)
    }

    /// The part of it in a range of s, unless that is only rounding noise.
    #[inline]
    pub fn within(self, part: &std::ops::Range<f64>) -> Option<Self> {
        let (from, to) = (self.from.max(part.start), self.to.min(part.end));
        (to - from > 1e-7).then_some(Self { from, to, ..self })
    }

    /// Whether any of it lies before `back`.
    #[inline]
    pub fn is_before(self, back: Self) -> bool {
        let (from, to) = (self.from.max(back.from), self.to.min(back.to));
        (from < to)
            & ((self.end.at(from) > back.end.at(from)) | (self.end.at(to) > back.end.at(to)))
    }

    /// The s at which it crosses a line.
    #[inline]
    pub fn meets(self, line: Nearness) -> Option<f64> {
        let [first, last] = [self.from, self.to].map(|s| self.end.at(s) - line.at(s));
        (first * last < 0.0).then(|| self.from + (self.to - self.from) * (first / (first - last)))
    }

    /// The part that lies behind `front`.
    pub fn behind(self, front: Self) -> Option<Self> {
        let (from, to) = (self.from.max(front.from), self.to.min(front.to));
        let [first, last] = [from, to].map(|s| front.end.at(s) - self.end.at(s));
        let crossing = from + (to - from) * (first / (first - last));
        let (start, end) =
            (if first < 0.0 { crossing } else { from }, if last < 0.0 { crossing } else { to });
        (from < to && first.max(last) > 0.0).then_some(Self { from: start, to: end, ..self })
    }
}

impl Beam {
    #[inline]
    pub fn direction(&self, s: f64) -> Point {
        self.right * (1.0 - s) + self.left * s
    }

    /// Where the direction `s` meets a line.
    #[inline]
    pub fn point(&self, s: f64, line: Nearness) -> Point {
        self.apex + self.direction(s) / line.at(s)
    }

    pub fn part(&self, from: f64, to: f64) -> Self {
        Self { apex: self.apex, right: self.direction(from), left: self.direction(to) }
    }

    /// The beam that points the other way, with the same s on each line.
    pub fn reversed(&self) -> Self {
        Self { apex: self.apex, right: -self.right, left: -self.left }
    }

    /// The vectors whose dot products with an offset from the apex give its multiples of `right`
    /// and of `left`.
    pub fn duals(&self) -> [Point; 2] {
        let area = self.right.cross(self.left);
        [self.left.left() / -area, self.right.left() / area]
    }

    /// Whether a wall may touch it.
    #[inline]
    pub fn nears(&self, ends: [Point; 2]) -> bool {
        let [a, b] = ends.map(|end| end - self.apex);
        let is_in = |side: Point| (side.dot(a) >= 0.0) | (side.dot(b) >= 0.0);
        is_in(self.right.left()) & is_in(-self.left.left()) & is_in(self.right + self.left)
    }

    /// The chord across it that touches the circle of this radius round its apex, if its sides are
    /// unit vectors.
    pub fn beyond(&self, radius: f64) -> Slice {
        let nearness = (self.right + self.left).length() / (2.0 * radius);
        Slice::whole(Nearness(nearness, nearness))
    }

    /// The line through two points. It has the bits that [`Self::project`] gives it.
    #[inline]
    pub fn line(&self, ends: [Point; 2]) -> Nearness {
        let [a, b] = ends.map(|end| end - self.apex);
        let (right, left) =
            (self.right.cross(b) - self.right.cross(a), a.cross(self.left) - b.cross(self.left));
        Nearness(right / a.cross(b), left / a.cross(b))
    }

    /// The part of the beam that a wall crosses.
    #[inline]
    pub fn project(&self, ends: [Point; 2]) -> Option<Slice> {
        let [a, b] = ends.map(|end| end - self.apex);
        let area = a.cross(b);
        let (a, b) = if area > 0.0 { (a, b) } else { (b, a) };
        let (a_left, b_left) = (self.right.cross(a), self.right.cross(b));
        let (a_right, b_right) = (a.cross(self.left), b.cross(self.left));
        if area == 0.0 || if a_left > 0.0 { a_right <= 0.0 } else { b_left <= 0.0 } {
            return None;
        }
        let from = if a_left > 0.0 { a_left / (a_left + a_right) } else { 0.0 };
        let to = if b_right > 0.0 { b_left / (b_left + b_right) } else { 1.0 };
        let end = Nearness((b_left - a_left) / area.abs(), (a_right - b_right) / area.abs());
        (from < to).then_some(Slice { from, to, end })
    }
}

/// Slices in order, each ended by the nearest of the lines added.
#[derive(Debug, Default)]
pub(crate) struct Envelope {
    pub slices: Vec<Slice>,
    spare: Vec<Slice>,
}

impl Envelope {
    pub fn reset(&mut self, farthest: Slice) {
        self.slices.clear();
        self.slices.push(farthest);
    }

    /// The nearness of its farthest place.
    pub fn least_nearness(&self) -> f64 {
        let ends = self.slices.iter().map(|it| it.end.at(it.from).min(it.end.at(it.to)));
        ends.fold(f64::INFINITY, f64::min)
    }

    /// Returns whether that changed it.
    pub fn add(&mut self, wall: Slice) -> bool {
        let Self { slices, spare } = self;
        // Those that only touch it count too, since its slice may join them.
        let met = match slices.len() {
            ..FEW_SLICES => 0..slices.len(),
            _ => {
                let first = slices.partition_point(|it| it.to < wall.from);
                let more = slices[first..].iter().take_while(|it| it.from <= wall.to).count();
                first..first + more
            }
        };
        if !slices[met.clone()].iter().any(|&old| wall.is_before(old)) {
            return false;
        }
        spare.clear();
        let mut push = |from: f64, to: f64, end: Nearness| match spare.last_mut() {
            _ if from >= to => {}
            Some(Slice { to: last, end: same, .. }) if *same == end => *last = to,
            _ => spare.push(Slice { from, to, end }),
        };
        for &old in &slices[met.clone()] {
            let (mut from, mut to) = (old.from.max(wall.from), old.to.min(wall.to));
            let [first, last] = [from, to].map(|s| wall.end.at(s) - old.end.at(s));
            if from >= to || !(first > 0.0 || last > 0.0) {
                push(old.from, old.to, old.end);
                continue;
            }
            let crossing = from + (to - from) * (first / (first - last));
            if first < 0.0 {
                from = crossing;
            } else if last < 0.0 {
                to = crossing;
            }
            push(old.from, from, old.end);
            push(from, to, wall.end);
            push(to, old.to, old.end);
        }
        if met.len() == slices.len() {
            std::mem::swap(slices, spare);
        } else {
            slices.splice(met, spare.iter().copied());
        }
        true
    }
}
