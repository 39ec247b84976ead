//! The constrained triangulation of the standing walls, flattened for walking.
//!
//! A *step* is the way into a triangle through one of its edges. Step `3t + k` enters triangle `t`
//! opposite its corner `k`, and holds all that is needed to leave again (y points up):
//!
//! ```text
//!                 far: corner k
//!                    / \
//!          left exit/   \right exit
//!                  /     \
//!      corner k + 1-------corner k + 2
//!                     ^
//! ```

use std::sync::OnceLock;

use super::delaunay::{Delaunay, FaceSide};
use super::locate::Starts;
use crate::base::OccluderId;
use crate::geometry::{GridBox, GridPoint, Hierarchy, Segment};

/// What lies beyond an edge: a step, or the face of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Exit(pub u32);

impl Exit {
    const WALL_BIT: u32 = 1 << 31;
    /// The owners of the first walls, which stand for the other ways in which a wedge can end.
    const RESERVED: [OccluderId; 3] = [OccluderId::OPEN, OccluderId::SOLID, OccluderId::CONE];
    /// Nothing more is in the way.
    pub const OPEN: Self = Self(Self::WALL_BIT);
    /// The eye stands against a solid on this side.
    pub const SOLID: Self = Self(Self::WALL_BIT | 2);
    /// This side is outside the cone.
    pub const CONE: Self = Self(Self::WALL_BIT | 4);

    pub fn face(piece: usize, from_right: bool) -> Self {
        Self(Self::WALL_BIT | ((piece + Self::RESERVED.len()) << 1) as u32 | u32::from(from_right))
    }

    #[inline]
    pub fn is_step(self) -> bool {
        self.0 & Self::WALL_BIT == 0
    }

    /// 1 for a step, and 0 otherwise.
    #[inline]
    pub fn step_bit(self) -> u32 {
        !self.0 >> 31
    }

    #[inline]
    fn wall(self) -> usize {
        (self.0 & !Self::WALL_BIT) as usize >> 1
    }

    /// For a face, the piece that it belongs to; `None` for the reserved ends.
    #[inline]
    pub fn piece(self) -> Option<usize> {
        self.wall().checked_sub(Self::RESERVED.len())
    }

    /// For a face, 0 if it is seen from the piece's left and 1 from its right.
    #[inline]
    pub fn side(self) -> usize {
        self.0 as usize & 1
    }

    /// The other face of the same wall.
    #[inline]
    pub fn back(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Step {
    pub far: GridPoint,
    pub right: Exit,
    pub left: Exit,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct MeshWall {
    ends: [GridPoint; 2],
    owner: OccluderId,
    /// The step beyond each face.
    beyond: [u32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub steps: Vec<Step>,
    walls: Vec<MeshWall>,
    pub(super) starts: Starts,
    /// The triangles' edges, made when a walk first takes too long.
    pub(super) hierarchy: OnceLock<Hierarchy>,
}

impl Mesh {
    /// Triangulates the whole grid round `pieces`, which meet only at their ends.
    pub fn new(pieces: &[Segment], owner: impl Fn(usize) -> OccluderId) -> Self {
        let frame = GridBox::GRID;
        let Delaunay { faces, half_edges, corners, piece_between } = Delaunay::new(frame, pieces);
        // Edge k of a face is the way in of its step k.
        let mut step_through = vec![Exit::OPEN; half_edges];
        for (step, side) in (0..).zip(faces.as_flattened()) {
            step_through[side.edge as usize] = Exit(step);
        }

        let wall = |ends, owner| MeshWall { ends, owner, beyond: [0; 2] };
        let mut walls = Vec::with_capacity(pieces.len() + Exit::RESERVED.len());
        // No true wall shares a corner with these.
        walls.extend(Exit::RESERVED.map(|owner| wall([frame.max; 2], owner)));
        walls.extend(pieces.iter().enumerate().map(|(i, p)| wall([p.from, p.to], owner(i))));
        let mut exit_through = |side: FaceSide, to: u32| {
            let beyond = step_through[side.back as usize];
            if !side.is_wall {
                return beyond;
            }
            let from_right = corners[side.from as usize] > corners[to as usize];
            let ends = if from_right { [to, side.from] } else { [side.from, to] };
            let face = Exit::face(piece_between.find(ends), from_right);
            walls[face.wall()].beyond[face.side()] = beyond.0;
            face
        };
        let mut steps = Vec::with_capacity(3 * faces.len());
        for [a, b, c] in faces {
            let exits = [exit_through(a, b.from), exit_through(b, c.from), exit_through(c, a.from)];
            let step = |right: usize, left: usize, far: FaceSide| Step {
                far: corners[far.from as usize],
                right: exits[right],
                left: exits[left],
            };
            steps.extend([step(1, 2, c), step(2, 0, a), step(0, 1, b)]);
        }
        let mut mesh = Self { steps, walls, starts: Starts::default(), hierarchy: OnceLock::new() };
        mesh.shorten_edges();
        mesh.starts = Starts::new(&mesh, &corners[4..]);
        mesh
    }

    pub fn triangle_count(&self) -> usize {
        self.steps.len() / 3
    }

    /// The corners, counter-clockwise.
    #[inline]
    pub fn corners(&self, triangle: u32) -> [GridPoint; 3] {
        [0, 1, 2].map(|k| self.steps[3 * triangle as usize + k].far)
    }

    /// The edges, counter-clockwise, each with what lies beyond it.
    #[inline]
    pub fn exits(&self, triangle: u32) -> [(Segment, Exit); 3] {
        let steps = &self.steps[3 * triangle as usize..][..3];
        let edge = |from: usize, to: usize| {
            (Segment::new(steps[from].far, steps[to].far), steps[to].right)
        };
        [edge(1, 2), edge(2, 0), edge(0, 1)]
    }

    /// The edge through which a step enters, from its right end to its left.
    #[inline]
    pub fn entrance(&self, step: u32) -> Segment {
        let is_at = |k| u32::from(step % 3 == k);
        let corner = |index: u32| self.steps[index as usize].far;
        Segment::new(corner(step + 3 * is_at(0) - 1), corner(step + 1 - 3 * is_at(2)))
    }

    /// Asks the processor for both of the steps that may follow this one. On large levels a view
    /// would otherwise spend a third of its time waiting for them.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn prefetch_beyond(&self, step: &Step) {
        #[cfg(target_arch = "x86_64")]
        for exit in [step.right, step.left] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // The product drops a face's flag, which leaves some step or other.
            let offset = exit.0.wrapping_mul(size_of::<Step>() as u32);
            let address = self.steps.as_ptr().wrapping_byte_add(offset as usize);
            #[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
            // SAFETY: every x86-64 processor has it, and it faults on no address.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(address.cast())
            };
        }
    }

    /// A wall's face from its right end to its left, and the first occluder that covers it.
    #[inline]
    pub fn face(&self, face: Exit) -> (Segment, OccluderId) {
        let wall = &self.walls[face.wall()];
        (Segment::new(wall.ends[face.side()], wall.ends[face.side() ^ 1]), wall.owner)
    }

    /// The step beyond an exit, through the wall if there is one.
    #[inline]
    pub fn beyond(&self, exit: Exit) -> u32 {
        if exit.is_step() { exit.0 } else { self.walls[exit.wall()].beyond[exit.side()] }
    }

    /// The triangles on the left and on the right of a piece.
    pub fn beside(&self, piece: usize) -> [u32; 2] {
        [true, false].map(|from_right| self.beyond(Exit::face(piece, from_right)) / 3)
    }

    pub(super) fn set_beyond(&mut self, face: Exit, step: u32) {
        self.walls[face.wall()].beyond[face.side()] = step;
    }

    /// Visits, counter-clockwise, the edges that surround `grid_point`, which `triangle` holds: three
    /// for a grid point inside it, more for one on an edge or a corner. Stops when `visit` says so.
    #[inline]
    pub fn around<T>(
        &self,
        grid_point: GridPoint,
        mut triangle: u32,
        mut visit: impl FnMut(u32, Segment, Exit) -> Option<T>,
    ) -> Option<T> {
        let (mut exits, mut first) = (self.exits(triangle), None);
        // Starting on an edge that leaves a corner would circle it clockwise, meeting nothing.
        let mut k = exits.iter().position(|(edge, _)| edge.side(grid_point) != 0)?;
        loop {
            let (edge, exit) = exits[k];
            if edge.side(grid_point) == 0 {
                let step = self.beyond(exit);
                (triangle, k) = (step / 3, step as usize % 3);
                exits = self.exits(triangle);
            } else if first == Some(edge) {
                return None;
            } else if let Some(found) = visit(triangle, edge, exit) {
                return Some(found);
            } else {
                first = first.or(Some(edge));
            }
            k = if k == 2 { 0 } else { k + 1 };
        }
    }
}
