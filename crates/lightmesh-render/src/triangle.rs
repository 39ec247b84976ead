//! Triangles whose corners carry values.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use lightmesh::{Point, Transform};

use crate::lanes::{Column, NO_COLUMNS, ROWS, Ramp, Rows, saturate, union};

/// A triangle in pixels, with its vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle<V> {
    pub vertices: [V; 3],
    pub corners: [Point; 3],
    pub rows: Rows,
    /// How fast the weights of the second and third corner grow across the picture.
    gradients: [Point; 2],
}

impl<V> Triangle<V> {
    /// `None` if it has no area, or is outside a picture of this size.
    #[inline]
    pub fn new(
        vertices: [V; 3],
        position: impl Fn(&V) -> [f32; 2],
        to_pixels: &Transform,
        size: [u32; 2],
    ) -> Option<Self> {
        let corners @ [a, b, c] =
            vertices.each_ref().map(|vertex| to_pixels.apply(position(vertex)));
        let (top, bottom) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let (left, right) = (a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x));
        let area = (b - a).cross(c - a);
        let is_seen = right > 0.0 && bottom > 0.0 && left < size[0].into() && top < size[1].into();
        // The box round a long slanted triangle may hold a picture that the triangle misses.
        let passes_by = |(from, to): (Point, Point)| {
            let inward = (to - from).left() * area;
            let deepest = [(inward.x, size[0]), (inward.y, size[1])];
            deepest.map(|(part, side)| part.max(0.0) * f64::from(side)).iter().sum::<f64>()
                < inward.dot(from)
        };
        (is_seen && area.abs() > 1e-9 && ![(a, b), (b, c), (c, a)].into_iter().any(passes_by)).then(
            || Self {
                vertices,
                corners,
                rows: Rows { top: top as f32, bottom: bottom as f32 },
                gradients: [(c - a).left() / -area, (b - a).left() / area],
            },
        )
    }

    /// 1 if it runs clockwise on screen, or −1.
    pub fn winding(&self) -> f32 {
        self.gradients[0].cross(self.gradients[1]).signum() as f32
    }

    /// How far a pixel's middle is inside each side.
    #[inline]
    pub fn insets(&self) -> [Ramp; 3] {
        let ([a, b, _], [second, third]) = (self.corners, self.gradients);
        [(a, second), (a, third), (b, -second - third)].map(|(on_side, inward)| {
            Ramp::new(&Transform::at(-on_side), inward / inward.length(), 0.0)
        })
    }

    /// What takes these values at the corners.
    #[inline]
    pub fn ramp(&self, values: [f32; 3]) -> Ramp {
        let [a, b, c] = values.map(f64::from);
        let gradient = self.gradients[0] * (b - a) + self.gradients[1] * (c - a);
        Ramp::new(&Transform::at(-self.corners[0]), gradient, a)
    }

    /// The [ramps](Self::ramp) of two values of the vertices.
    #[inline]
    pub fn ramps(&self, values: impl Fn(&V) -> [f32; 2]) -> [Ramp; 2] {
        let values = self.vertices.each_ref().map(values);
        [0, 1].map(|k| self.ramp(values.map(|pair| pair[k])))
    }

    /// The pixels whose middles it holds, in a band of this width that starts at `top`. Of two
    /// triangles that share an edge, exactly one holds a pixel on it.
    #[inline(always)]
    pub fn span<S: Simd>(&self, simd: S, top: u32, width: usize) -> Span<S> {
        let mut sorted = self.corners;
        sorted.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [high, middle, low] = sorted;
        let (mut sides, mut columns) = ([Column::ZERO; 2], NO_COLUMNS);
        for row in 0..ROWS {
            let y = f64::from(top + row as u32) + 0.5;
            if y < high.y || y >= low.y {
                continue;
            }
            let cross = |from: Point, to: Point| {
                from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y))
            };
            let short = if y < middle.y { cross(high, middle) } else { cross(middle, low) };
            let [a, b] = [cross(high, low), short].map(|x| ((x + 0.5) as u32).min(width as u32));
            (sides[0].0[row], sides[1].0[row]) = (a.min(b) as f32, a.max(b) as f32);
            columns = union(&columns, &(a.min(b) as usize..a.max(b) as usize));
        }
        Span { columns, from: sides[0].load(simd), to: sides[1].load(simd) }
    }
}

/// Some pixels of a band: in each row, those from one column up to another.
pub(crate) struct Span<S: Simd> {
    pub columns: Range<usize>,
    from: f32x16<S>,
    to: f32x16<S>,
}

impl<S: Simd> Span<S> {
    /// 1 in the rows where it has this column, or 0.
    #[inline(always)]
    pub fn holds(&self, column: usize) -> f32x16<S> {
        let column = column as u32 as f32;
        saturate((column + 1.0 - self.from).min(self.to - column))
    }
}
