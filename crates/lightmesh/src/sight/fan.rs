use super::region::Region;
use crate::base::Point;

/// A region as triangles, round the eye unless it has dead ground, in the buffers that engines take.
///
/// Triangles wind counter-clockwise where y points up. None is flipped or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fan {
    /// What is subtracted from positions. Leave it at zero for world coordinates; set it near the
    /// eye where those are too large for `f32`.
    pub origin: Point,
    /// The vertices. The first is the eye.
    pub positions: Vec<[f32; 2]>,
    /// Each vertex in light space: the eye is at (0.5, 0.5), u grows in the direction that it
    /// faces, and the range (or else the farthest corner) is 0.5 away.
    pub uvs: Vec<[f32; 2]>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
}

impl Region {
    /// The region as triangles.
    pub fn fan(&self) -> Fan {
        let mut fan = Fan::default();
        self.fan_into(&mut fan);
        fan
    }

    /// Refills `fan`, keeping its memory and its origin.
    pub fn fan_into(&self, fan: &mut Fan) {
        let Fan { origin, positions, uvs, indices } = fan;
        positions.clear();
        uvs.clear();
        indices.clear();
        if self.is_empty() {
            return;
        }
        let (grid, origin) = (self.grid, *origin);
        let position = |units: Point| <[f32; 2]>::from(grid.to_world(units) - origin);
        let eye = position(Point::ZERO);
        let from_eye = |[x, y]: [f32; 2]| {
            Point::new(f64::from(x) - f64::from(eye[0]), f64::from(y) - f64::from(eye[1]))
        };
        // Until the reach is known, `uvs` holds grid units from the eye.
        positions.push(eye);
        uvs.push([0.0; 2]);
        let mut last = eye;
        for span in self.spans.iter().filter(|_| self.is_cut) {
            let (first, corners) = (positions.len(), self.polygon_of(span).0);
            positions.extend(corners.iter().map(|&corner| position(corner)));
            uvs.extend(corners.iter().map(|&corner| <[f32; 2]>::from(corner)));
            for triangle in (first + 2..positions.len()).map(|last| [first, last - 1, last]) {
                let [a, b, c] = triangle.map(|index| from_eye(positions[index]));
                indices.extend(
                    ((b - a).cross(c - a) > 0.0)
                        .then_some(triangle.map(|it| it as u32))
                        .iter()
                        .flatten(),
                );
            }
        }
        self.for_each_chord(
            #[inline(always)]
            |from, to| {
                let (right, left) = (position(from), position(to));
                // Judge by the rounded positions: those are what a renderer sees.
                if from_eye(right).cross(from_eye(left)) <= 0.0 {
                    return;
                }
                // Whether the last triangle shares this vertex is as good as random, so do not branch.
                let is_shared = (right[0] == last[0]) & (right[1] == last[1]);
                let length = positions.len() - usize::from(is_shared);
                positions.truncate(length);
                uvs.truncate(length);
                positions.extend([right, left]);
                uvs.extend([from.into(), <[f32; 2]>::from(to)]);
                indices.extend([0, length as u32, length as u32 + 1]);
                last = left;
            },
        );
        // Squares are not negative, so their bits are in the same order.
        let farthest =
            || uvs.iter().map(|[x, y]| (x * x + y * y).to_bits()).max().map_or(0.0, f32::from_bits);
        let reach =
            self.range.map_or_else(|| f64::from(farthest()).sqrt(), |_| self.range_in_units());
        let [cos, sin] = <[f32; 2]>::from(Point::from_angle(self.facing) * (0.5 / reach.max(1e-9)));
        for [x, y] in uvs {
            [*x, *y] = [0.5 + *x * cos + *y * sin, 0.5 + *y * cos - *x * sin];
        }
    }

    /// The range or, without one, the distance to the farthest corner.
    pub fn reach(&self) -> f64 {
        self.range.unwrap_or_else(|| self.measures().farthest)
    }
}
