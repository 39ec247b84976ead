//! Triangles whose corners carry values.

use lightmesh::{Point, Transform};

use crate::lanes::{ROWS, Ramp, Rows};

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
        (is_seen && area.abs() > 1e-9).then(|| Self {
            vertices,
            corners,
            rows: Rows { top: top as f32, bottom: bottom as f32 },
            gradients: [(c - a).left() / -area, (b - a).left() / area],
        })
    }

    /// 1 if it runs clockwise on screen, or −1.
    pub fn winding(&self) -> f32 {
        self.gradients[0].cross(self.gradients[1]).signum() as f32
    }

    /// The weights of the second and third corner in the middle of a pixel.
    #[inline]
    fn weights(&self, column: usize, row: u32) -> [f32; 2] {
        let offset =
            Point::new(f64::from(column as u32) + 0.5, f64::from(row) + 0.5) - self.corners[0];
        self.gradients.map(|gradient| gradient.dot(offset) as f32)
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

    /// A value of the vertices, where the corners have these [weights](Self::weights).
    #[inline]
    pub fn blend<const N: usize>(
        &self,
        [second, third]: [f32; 2],
        value: impl Fn(&V) -> [f32; N],
    ) -> [f32; N] {
        let [a, b, c] = self.vertices.each_ref().map(value);
        std::array::from_fn(|k| a[k] + (b[k] - a[k]) * second + (c[k] - a[k]) * third)
    }

    /// Visits the column, the row within the band and the weights of each pixel whose middle it
    /// holds. Of two triangles that share an edge, exactly one holds a pixel on it.
    #[inline]
    pub fn for_each_pixel(
        &self,
        top: u32,
        width: u32,
        mut visit: impl FnMut(usize, usize, [f32; 2]),
    ) {
        let mut sorted = self.corners;
        sorted.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [high, middle, low] = sorted;
        for row in 0..ROWS as u32 {
            let y = f64::from(top + row) + 0.5;
            if y < high.y || y >= low.y {
                continue;
            }
            let cross = |from: Point, to: Point| {
                from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y))
            };
            let sides = [
                cross(high, low),
                if y < middle.y { cross(high, middle) } else { cross(middle, low) },
            ];
            let [a, b] = sides.map(|x| ((x + 0.5) as u32).min(width) as usize);
            for column in a.min(b)..a.max(b) {
                visit(column, row as usize, self.weights(column, top + row));
            }
        }
    }
}
