//! Extrudes each prism's outline along the light.
//!
//! ```text
//!      a-----b. . . . . .b'          The shadow is the footprint, moved to where its
//!      |     |            .          underside falls, and a quad behind each edge that
//!  ==> |     c----d. . . . . . d'    faces away from the sun. Where they overlap, the
//!      |          |            .     maximum keeps the one with the nearest edge.
//!      f----------e. . . . . . e'
//! ```
//!
//! A prism's corner `i` has its near vertex at `2i` and its far one at `2i + 1`. Its fringe follows.

use super::field::Field;
use super::meshes::{OutlineVertex, SunMesh};
use super::prisms::{Corner, Prism, Prisms};
use super::throw::Throw;

/// The cosines and sines of the steps of a round corner, 22.5° each: a chord falls 2% short of its
/// arc.
const STEPS: [[[f32; 2]; 4]; 2] = {
    let (most, half, least) = (0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43);
    [
        [[most, least], [half, half], [least, most], [0.0, 1.0]],
        [[-least, most], [-half, half], [-most, least], [-1.0, 0.0]],
    ]
};

/// Writes shadows over what a mesh held, which costs less than clearing it and pushing.
pub(super) struct Extruder<'a> {
    mesh: &'a mut SunMesh<OutlineVertex>,
    prisms: &'a Prisms,
    throw: Throw,
    /// How many of each have been written.
    vertices: usize,
    triangles: usize,
}

impl<'a> Extruder<'a> {
    #[inline]
    pub fn new(mesh: &'a mut SunMesh<OutlineVertex>, field: &'a Field) -> Self {
        Self { mesh, prisms: &field.prisms, throw: field.throw, vertices: 0, triangles: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, prism: &Prism) {
        let (Throw { direction, softness, .. }, lengths) = (self.throw, self.throw.lengths(prism));
        let softness = if prism.tint.is_some() { 0.0 } else { softness };
        let is_passed = prism.casts_toward.is_some_and(|toward| dot(toward, direction) <= 0.0);
        if is_passed || lengths[0] > lengths[1] {
            return;
        }
        let (corners, fill) = (self.prisms.corners(prism), self.prisms.fill(prism));
        let edges = &corners[..prism.edges as usize];
        // An edge adds two bands and two fans at most, and a fan may write eight steps.
        let fringe = if softness > 0.0 { 20 * edges.len() } else { 0 };
        let first = self.vertices as u32;
        let vertices = room(&mut self.mesh.vertices, self.vertices + 2 * corners.len() + fringe);
        let most = self.triangles + fill.len() + 2 * edges.len() + fringe;
        let triangles = room(&mut self.mesh.indices, 3 * most).as_chunks_mut().0;

        let shifts = lengths.map(|length| [direction[0] * length, direction[1] * length, length]);
        let pairs = vertices[self.vertices..].as_chunks_mut().0;
        for (pair, &Corner { position, .. }) in pairs.iter_mut().zip(corners) {
            *pair = shifts.map(|[x, y, distance]| OutlineVertex {
                position: [position[0] + x, position[1] + y],
                edge: 0.0,
                distance,
            });
        }
        for (slot, triangle) in triangles[self.triangles..].iter_mut().zip(fill) {
            *slot = triangle.map(|corner| first + 2 * corner);
        }
        let mut end = self.triangles + fill.len();
        for (index, &Corner { normal, next, .. }) in (0..).zip(edges) {
            // Which edges face away is as good as random, so do not branch on it.
            let (from, to) = (first + 2 * index, first + 2 * next);
            triangles[end..end + 2]
                .copy_from_slice(&[[from, from + 1, to + 1], [from, to + 1, to]]);
            end += 2 * usize::from(dot(normal, direction) > 0.0);
        }
        (self.vertices, self.triangles) = (self.vertices + 2 * corners.len(), end);
        if softness > 0.0 {
            let written = [self.vertices, self.triangles];
            let fringe = Fringe { vertices, triangles, written, width: softness, direction };
            [self.vertices, self.triangles] = fringe.follow(corners, edges.len(), first);
        }
    }

    #[inline]
    pub fn so_far(&self) -> (&[OutlineVertex], &[[u32; 3]]) {
        (&self.mesh.vertices[..self.vertices], &self.mesh.indices.as_chunks().0[..self.triangles])
    }

    pub fn finish(self) {
        self.mesh.vertices.truncate(self.vertices);
        self.mesh.indices.truncate(3 * self.triangles);
        self.mesh.revise();
    }
}

/// The buffer, grown if it is shorter than `length`.
#[inline(always)]
fn room<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    buffer
}

#[inline]
fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
fn cross(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}

#[inline(always)]
fn outward(inner: OutlineVertex, [x, y]: [f32; 2], width: f32) -> OutlineVertex {
    let position = [inner.position[0] + x * width, inner.position[1] + y * width];
    OutlineVertex { position, edge: 1.0, ..inner }
}

/// Puts a band outside each side of a shadow and a fan round each convex corner. In a hollow
/// corner the bands overlap, and the maximum mitres them.
///
/// A *spoke* runs from a vertex of the shadow's outline out to one of the fringe. Bands and fans
/// go on from the last spoke.
struct Fringe<'a> {
    vertices: &'a mut [OutlineVertex],
    triangles: &'a mut [[u32; 3]],
    /// How many vertices and triangles.
    written: [usize; 2],
    width: f32,
    direction: [f32; 2],
}

impl Fringe<'_> {
    /// Fringes the first `edges` edges of a prism whose vertices start at `first`, and the turn at
    /// the end of each. Returns how much has been written.
    fn follow(mut self, corners: &[Corner], edges: usize, first: u32) -> [usize; 2] {
        for (from, &Corner { normal, next: to, .. }) in (0..).zip(&corners[..edges]) {
            let next_normal = corners[to as usize].normal;
            // An edge that lies along the light counts as facing away on one side, so that a thin
            // wall seen edge-on is fringed all round.
            let [is_far, is_next_far] = [normal, next_normal].map(|normal| {
                let facing = dot(normal, self.direction);
                (facing > 0.0) | ((facing == 0.0) & (cross(self.direction, normal) > 0.0))
            });
            let [from, to, next] = [(from, is_far), (to, is_far), (to, is_next_far)]
                .map(|(corner, is_far)| first + 2 * corner + u32::from(is_far));
            self.spoke(from, normal);
            self.band([from, to], normal);
            let turn = cross(normal, next_normal);
            if turn < 0.0 || (turn == 0.0 && dot(normal, next_normal) >= 0.0) {
                continue;
            }
            let mut last = normal;
            if is_far != is_next_far {
                let [x, y] = self.direction;
                last = if is_next_far { [y, -x] } else { [-y, x] };
                self.fan(to, [normal, last]);
                self.band([to, next], last);
            }
            self.fan(next, [last, next_normal]);
        }
        self.written
    }

    #[inline(always)]
    fn spoke(&mut self, inner: u32, normal: [f32; 2]) {
        self.vertices[self.written[0]] = outward(self.vertices[inner as usize], normal, self.width);
        self.written[0] += 1;
    }

    #[inline(always)]
    fn band(&mut self, [from, to]: [u32; 2], normal: [f32; 2]) {
        let outer = self.written[0] as u32;
        self.spoke(to, normal);
        let halves = [[from, outer - 1, outer], [from, outer, to]];
        self.triangles[self.written[1]..][..2].copy_from_slice(&halves);
        self.written[1] += 2;
    }

    /// Turns left from one normal to another, by up to half a turn. The number of steps is hard to
    /// predict, so they are written four at a time, and then counted.
    #[inline(always)]
    fn fan(&mut self, inner: u32, [[x, y], end]: [[f32; 2]; 2]) {
        let (center, cos) = (self.vertices[inner as usize], dot([x, y], end) + 1e-5);
        for steps in STEPS {
            let [vertex, triangle] = self.written;
            let slots =
                self.vertices[vertex..][..4].iter_mut().zip(&mut self.triangles[triangle..][..4]);
            for (((spoke, slot), [c, s]), outer) in slots.zip(steps).zip(vertex as u32..) {
                *spoke = outward(center, [x * c - y * s, x * s + y * c], self.width);
                *slot = [inner, outer - 1, outer];
            }
            let short = steps.iter().filter(|step| cos < step[0]).count();
            self.written = [vertex + short, triangle + short];
            if short < 4 {
                break;
            }
        }
        // The last step ends on the normal itself. Its triangle is already there.
        self.spoke(inner, end);
        self.written[1] += 1;
    }
}
