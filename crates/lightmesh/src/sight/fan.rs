use super::Region;
use crate::Point;

/// A region as triangles round the eye, in the buffers that engines take.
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
        let unturn = Point::from_angle(-self.facing) * (0.5 / self.reach_in_cells());
        let uv = |cells: Point| <[f32; 2]>::from(cells.turned(unturn) + Point::new(0.5, 0.5));
        let position = |cells: Point| <[f32; 2]>::from(self.grid.to_world(cells) - *origin);
        let eye = position(Point::ZERO);
        positions.push(eye);
        uvs.push([0.5, 0.5]);
        let from_eye = |[x, y]: [f32; 2]| {
            Point::new(f64::from(x) - f64::from(eye[0]), f64::from(y) - f64::from(eye[1]))
        };
        self.for_each_chord(|from, to| {
            let (right, left) = (position(from), position(to));
            // Judge by the rounded positions: those are what a renderer sees.
            if from_eye(right).cross(from_eye(left)) <= 0.0 {
                return;
            }
            if positions.last() != Some(&right) {
                positions.push(right);
                uvs.push(uv(from));
            }
            positions.push(left);
            uvs.push(uv(to));
            let last = positions.len() as u32 - 1;
            indices.extend([0, last - 1, last]);
        });
    }

    /// The range or, without one, the distance to the farthest corner.
    pub fn reach(&self) -> f64 {
        self.range.unwrap_or_else(|| self.reach_in_cells() / self.grid.scale)
    }

    fn reach_in_cells(&self) -> f64 {
        if self.range.is_some() {
            return self.range_in_cells();
        }
        let mut squared: f64 = 0.0;
        self.for_each_span(|s| squared = squared.max(s.from.dot(s.from)).max(s.to.dot(s.to)));
        squared.sqrt()
    }
}
