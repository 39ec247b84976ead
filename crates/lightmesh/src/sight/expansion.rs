//! Carries wedges of sight through the triangles until each meets a wall (y points up).
//!
//! ```text
//!   left      c      right
//!      \     /:\     /        The wedge enters through edge a-b.
//!       \   / : \   /
//!        \ /  :  \ /          c strictly inside: split along eye-c;
//!         x   :   x             the halves leave by a-c and c-b.
//!        / \  :  / \          c on or left of `left`: all leaves by c-b.
//!       a---\-:-/---b         c on or right of `right`: all leaves by a-c.
//!            \:/
//!            eye
//! ```
//!
//! Each ray is kept as the corner that it passes, so every choice is an exact orientation test.
//! No predictor can learn those choices, so the loop has no branch on them: wedges wait in a
//! queue, every step writes both outcomes, and a linked list keeps the wedges in angular order.

use std::hint::select_unpredictable as select;

use super::query::Stance;
use super::region::{Stop, Wedge};
use super::ring::Sector;
use super::stance::{Shutter, Shutters};
use super::view::View;
use crate::geometry::{Cell, Segment};
use crate::scene::{Effect, Exit, Mesh};

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Node {
    /// The wedge's right ray; its left ray is that of the next node.
    ray: Cell,
    exit: Exit,
    next: u32,
}

/// Scratch space, kept between queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Expansion {
    seeds: Vec<Sector<Exit>>,
    /// The first `count` are in use. The length is a power of two, or zero.
    nodes: Vec<Node>,
    count: usize,
    /// A ring of the nodes that are still travelling, as long as `nodes`.
    queue: Vec<u32>,
    /// Nodes that were sent on through a wall, and nodes that have met their first terrain wall.
    resumed: Vec<u32>,
    in_terrain: Vec<u32>,
}

impl Expansion {
    /// Replaces `wedges` with the view of the standing walls, up to the first that blocks or, if
    /// `stops_at` says so, the first terrain wall. Walls out of range may be left out.
    #[inline]
    pub fn run(&mut self, view: &View, stops_at: Effect, wedges: &mut Vec<Wedge>) {
        let View { query, stance, shutters, range } = *view;
        let (mesh, eye) = (&query.stage.mesh, stance.at);
        self.seed(mesh, stance, shutters);
        self.advance(mesh, eye, range);
        if query.is_plain() && !stance.sees_both_sides {
            return self.collect(eye, wedges, |exit| mesh.face(exit));
        }
        self.pass_through_walls(view, stops_at);
        self.collect(eye, wedges, |exit| (mesh.face(exit).0, query.effect_from(stance, exit).1));
    }

    fn seed(&mut self, mesh: &Mesh, stance: Stance, shutters: &Shutters) {
        self.seeds.clear();
        mesh.around::<()>(stance.at, stance.triangle, |_, edge, exit| {
            self.seeds.push(Sector { ray: edge.from - stance.at, end: exit });
            None
        });
        shutters.apply(&mut self.seeds, |shutter| match shutter {
            Shutter::Solid => Exit::SOLID,
            Shutter::Cone => Exit::CONE,
        });
        self.count = self.seeds.len();
        self.make_room(self.count);
        for (index, seed) in self.seeds.iter().enumerate() {
            self.nodes[index] = Node { ray: seed.ray, exit: seed.end, next: index as u32 + 1 };
        }
        self.nodes[self.count - 1].next = 0;
        self.resumed.clear();
        self.resumed.extend(0..self.count as u32);
    }

    fn make_room(&mut self, nodes: usize) {
        if nodes >= self.nodes.len() {
            let length = (nodes + 1).next_power_of_two().max(64);
            self.nodes.resize(length, Node::default());
            self.queue.resize(length, 0);
        }
    }

    /// Carries the resumed nodes, and all that split from them, on to the next walls.
    fn advance(&mut self, mesh: &Mesh, eye: Cell, range: Option<f64>) {
        let mut waiting = 0;
        for &index in &self.resumed {
            self.queue[waiting] = index;
            waiting += usize::from(self.nodes[index as usize].exit.is_step());
        }
        while waiting > 0 {
            self.make_room(self.count + 1);
            waiting = match range {
                None => self.drain(mesh, eye, waiting, |_| false),
                Some(range) => self.drain(mesh, eye, waiting, |step| {
                    mesh.entrance(step).seen_from(eye).is_beyond(range)
                }),
            };
        }
    }

    /// Steps the first `waiting` nodes of the queue until none travels or the nodes are full.
    /// Returns how many still wait.
    #[inline(never)]
    fn drain(
        &mut self,
        mesh: &Mesh,
        eye: Cell,
        waiting: usize,
        is_out_of_range: impl Fn(u32) -> bool,
    ) -> usize {
        let mask = self.nodes.len() - 1;
        let (nodes, queue) = (&mut self.nodes[..=mask], &mut self.queue[..=mask]);
        let steps = mesh.steps.as_slice();
        let (mut head, mut tail, mut count) = (0, waiting, self.count);
        while head != tail && count < mask {
            let index = queue[head & mask] as usize & mask;
            head += 1;
            let node = nodes[index];
            if is_out_of_range(node.exit.0) {
                nodes[index].exit = Exit::OPEN;
                continue;
            }
            let step = steps[node.exit.0 as usize];
            let corner = step.far - eye;
            let goes_right = node.ray.cross(corner) > 0;
            let splits = goes_right & (corner.cross(nodes[node.next as usize & mask].ray) > 0);
            let exit = select(goes_right, step.right, step.left);
            nodes[count] = Node { ray: corner, exit: step.left, next: node.next };
            nodes[index].exit = exit;
            nodes[index].next = select(splits, count as u32, node.next);
            queue[tail & mask] = index as u32;
            tail += usize::from(exit.is_step());
            queue[tail & mask] = count as u32;
            tail += usize::from(splits & step.left.is_step());
            count += usize::from(splits);
        }
        self.count = count;
        if head != tail {
            queue.rotate_left(head & mask);
        }
        tail - head
    }

    /// Sends wedges on through the walls that do not stop them, until all are stopped.
    #[cold]
    fn pass_through_walls(&mut self, view: &View, mut stops_at: Effect) {
        let View { query, stance, range, .. } = *view;
        let mesh = &query.stage.mesh;
        let mut first_new = self.resumed.len();
        self.in_terrain.clear();
        loop {
            self.resumed.extend(first_new as u32..self.count as u32);
            first_new = self.count;
            self.resumed.retain(|&index| {
                let exit = &mut self.nodes[index as usize].exit;
                let effect = query.effect_from(stance, *exit).0;
                if effect < stops_at {
                    *exit = Exit(mesh.beyond(*exit));
                }
                if effect == Effect::Terrain && stops_at == Effect::Blocks {
                    self.in_terrain.push(index);
                }
                effect == Effect::Passes
            });
            if self.resumed.is_empty() {
                if self.in_terrain.is_empty() {
                    return;
                }
                self.resumed.append(&mut self.in_terrain);
                stops_at = Effect::Terrain;
            }
            self.advance(mesh, stance.at, range);
        }
    }

    /// Follows the list, joining neighbours that end alike.
    #[inline]
    fn collect(
        &self,
        eye: Cell,
        wedges: &mut Vec<Wedge>,
        face: impl Fn(Exit) -> (Segment, crate::OccluderId),
    ) {
        wedges.clear();
        wedges.reserve(self.count);
        let (mut node, mut last) = (self.nodes[0], Node::default());
        loop {
            let next = self.nodes[node.next as usize];
            if node.exit != last.exit || last.ray.cross(next.ray) <= 0 {
                let (wall, owner) = face(node.exit);
                wedges
                    .push(Wedge { ray: node.ray, end: Stop { wall: wall.seen_from(eye), owner } });
                last = node;
            }
            if node.next == 0 {
                return;
            }
            node = next;
        }
    }
}
