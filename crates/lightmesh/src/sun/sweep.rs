//! Sweeps each caster's outline along the light.
//!
//! ```text
//!      a-----b. . . . . .b'          The shadow is the footprint, moved to where its
//!      |     |            .          underside falls, and a quad behind each edge that
//!  ==> |     c----d. . . . . . d'    faces away from the sun. Where they overlap, the
//!      |          |            .     maximum keeps the one with the nearest edge.
//!      f----------e. . . . . . e'
//! ```
//!
//! Corner `i` has its near vertex at `2i` and its far one at `2i + 1`. Fringes come after them all.

use super::casters::{Caster, Casters, Corner, span};
use super::{OutlineVertex, Sun, SunMesh};

/// The cosine and sine of 22.5°, the step of a round corner: a chord falls 2% short of its arc.
const STEP: [f32; 2] = [0.923_879_5, 0.382_683_43];

/// How far the sun throws things.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Throw {
    pub direction: [f32; 2],
    stretch: f64,
    max_length: f64,
    default_height: f64,
    /// A length that crosses the whole scene.
    across_scene: f64,
}

impl Throw {
    pub fn new(sun: &Sun, across_scene: f64) -> Self {
        let Sun { max_length, default_height, .. } = *sun;
        let direction = sun.direction().into();
        Self { direction, stretch: sun.stretch(), max_length, default_height, across_scene }
    }

    #[inline]
    pub fn height(&self, caster: &Caster) -> f64 {
        if caster.height.is_finite() { caster.height } else { self.default_height.max(caster.base) }
    }

    /// How far from the caster its underside and its top fall.
    #[inline]
    pub fn lengths(&self, caster: &Caster) -> [f32; 2] {
        let (near, height) = (caster.base * self.stretch, self.height(caster));
        let far = match height {
            _ if self.stretch == 0.0 => 0.0,
            f64::INFINITY => near + self.across_scene,
            _ => height.min(crate::MAX_COORDINATE) * self.stretch,
        };
        [near as f32, far.min(self.max_length) as f32]
    }
}

/// Refills `mesh`, and `ends` with where each caster's indices end: first those of all the
/// shadows, then those of all the fringes.
pub(super) fn sweep(
    casters: &Casters,
    throw: &Throw,
    softness: f32,
    mesh: &mut SunMesh<OutlineVertex>,
    ends: &mut Vec<u32>,
) {
    let Casters { casters, corners, fill, .. } = casters;
    let direction = throw.direction;
    mesh.revise();
    ends.clear();
    // Without clearing, resizing writes only what the last sun left unused.
    mesh.vertices.resize(2 * corners.len(), OutlineVertex::default());
    mesh.indices.resize(fill.len() + 6 * corners.len(), 0);
    let (pairs, indices) = (mesh.vertices.as_chunks_mut::<2>().0, &mut mesh.indices[..]);
    let mut end = 0;
    for caster in casters {
        let (lengths, start) = (throw.lengths(caster), end);
        let shifts =
            lengths.map(|length| [direction[0] * length, direction[1] * length, 0.0, length]);
        let fill = fill[span(&caster.fill)].as_chunks::<3>().0;
        for (slot, triangle) in indices[end..].as_chunks_mut().0.iter_mut().zip(fill) {
            *slot = *triangle;
        }
        end += 3 * fill.len();
        let rings = corners[span(&caster.corners)].iter().zip(&mut pairs[span(&caster.corners)]);
        for ((&Corner { position, normal, next }, pair), i) in rings.zip(caster.corners.start..) {
            *pair = shifts.map(|[x, y, edge, distance]| OutlineVertex {
                position: [position[0] + x, position[1] + y],
                edge,
                distance,
            });
            // Which edges face away is as good as random, so do not branch on it.
            let (from, to) = (2 * i, 2 * next);
            indices[end..end + 6].copy_from_slice(&[from, from + 1, to + 1, from, to + 1, to]);
            end += 6 * usize::from(dot(normal, direction) > 0.0);
        }
        let is_passed = caster.casts_toward.is_some_and(|toward| dot(toward, direction) <= 0.0);
        if is_passed || lengths[0] > lengths[1] {
            end = start;
        }
        ends.push(end as u32);
    }
    mesh.indices.truncate(end);
    if softness > 0.0 {
        let mut fringe = Fringe { mesh, width: softness, direction };
        for (index, caster) in casters.iter().enumerate() {
            let start = index.checked_sub(1).map_or(0, |before| ends[before]);
            if ends[index] > start || (caster.fill.is_empty() && is_edge_on(caster, throw)) {
                caster.corners.clone().for_each(|corner| fringe.follow(corners, corner));
            }
            ends.push(fringe.mesh.indices.len() as u32);
        }
    }
}

/// Whether a thin wall with no triangles lacks them only because the sun shines along it.
fn is_edge_on(caster: &Caster, throw: &Throw) -> bool {
    let [near, far] = throw.lengths(caster);
    caster.casts_toward.is_none() && near <= far
}

#[inline]
fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
fn cross(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}

/// Puts a band outside each side of a shadow and a fan round each convex corner. In a hollow
/// corner the bands overlap, and the maximum mitres them.
struct Fringe<'a> {
    mesh: &'a mut SunMesh<OutlineVertex>,
    width: f32,
    direction: [f32; 2],
}

/// A vertex on the shadow's outline, and the one that lies outward of it along `normal`.
#[derive(Clone, Copy)]
struct Spoke {
    inner: u32,
    outer: u32,
    normal: [f32; 2],
}

impl Fringe<'_> {
    /// Fringes the edge that leaves a corner, and the turn at its end.
    #[inline]
    fn follow(&mut self, corners: &[Corner], from: u32) {
        let Corner { normal, next: to, .. } = corners[from as usize];
        let next_normal = corners[to as usize].normal;
        // An edge that lies along the light counts as facing away on one side, so that a thin wall
        // seen edge-on is fringed all round.
        let [is_far, is_next_far] = [normal, next_normal].map(|normal| {
            let facing = dot(normal, self.direction);
            facing > 0.0 || (facing == 0.0 && cross(self.direction, normal) > 0.0)
        });
        let start = self.spoke(2 * from + u32::from(is_far), normal);
        let mut spoke = self.band(start, 2 * to + u32::from(is_far));
        let turn = cross(normal, next_normal);
        if turn < 0.0 || (turn == 0.0 && dot(normal, next_normal) >= 0.0) {
            return;
        }
        if is_far != is_next_far {
            let [x, y] = self.direction;
            spoke = self.fan(spoke, if is_next_far { [y, -x] } else { [-y, x] });
            spoke = self.band(spoke, 2 * to + u32::from(is_next_far));
        }
        self.fan(spoke, next_normal);
    }

    #[inline]
    fn spoke(&mut self, inner: u32, normal: [f32; 2]) -> Spoke {
        let OutlineVertex { position: [x, y], distance, .. } = self.mesh.vertices[inner as usize];
        let position = [x + normal[0] * self.width, y + normal[1] * self.width];
        self.mesh.vertices.push(OutlineVertex { position, edge: 1.0, distance });
        Spoke { inner, outer: self.mesh.vertices.len() as u32 - 1, normal }
    }

    #[inline]
    fn band(&mut self, from: Spoke, to: u32) -> Spoke {
        let to = self.spoke(to, from.normal);
        self.mesh
            .indices
            .extend([from.inner, from.outer, to.outer, from.inner, to.outer, to.inner]);
        to
    }

    /// Turns left, by up to half a turn, until the spoke lies along `normal`.
    #[inline]
    fn fan(&mut self, mut spoke: Spoke, normal: [f32; 2]) -> Spoke {
        for _ in 0..9 {
            let [x, y] = spoke.normal;
            let is_last = dot(spoke.normal, normal) >= STEP[0];
            if is_last && cross(spoke.normal, normal) <= 0.0 {
                break;
            }
            let turned = [x * STEP[0] - y * STEP[1], x * STEP[1] + y * STEP[0]];
            let next = self.spoke(spoke.inner, if is_last { normal } else { turned });
            self.mesh.indices.extend([spoke.inner, spoke.outer, next.outer]);
            spoke = next;
        }
        spoke
    }
}
