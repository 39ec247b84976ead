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

use super::ring::Sector;
use crate::geometry::GridPoint;
use crate::scene::{Exit, Mesh};

/// Nodes are named by their offset in bytes, which saves a shift at each use.
const NODE: u32 = size_of::<Link>() as u32;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Link {
    /// The wedge's right ray; its left ray is that of the next node.
    ray: GridPoint,
    exit: Exit,
    next: u32,
}

/// A node, and the step that it takes next.
#[derive(Clone, Copy, Debug, Default)]
struct Queued(u32, Exit);

/// What a step does to a wedge.
struct Passage {
    own: u32,
    exit: Exit,
    /// All ones if the wedge splits, and zero if not.
    splits: u32,
    /// The left half, if it splits.
    half: Link,
}

impl Passage {
    /// # Safety
    /// The traveller names a step of `mesh`, and a node in use at `nodes`.
    #[inline(always)]
    #[expect(unsafe_code, reason = "part of `WedgeQueue::drain`")]
    unsafe fn of(
        Queued(own, entry): Queued,
        nodes: *const Link,
        mesh: &Mesh,
        eye: GridPoint,
        is_out_of_range: &impl Fn(u32) -> bool,
    ) -> Self {
        // SAFETY: as the caller promises; and nodes in use link only to each other.
        let (step, Link { ray: right, next, .. }, left) = unsafe {
            let node = *nodes.byte_add(own as usize);
            let left = (*nodes.byte_add(node.next as usize)).ray;
            (mesh.steps.get_unchecked(entry.0 as usize), node, left)
        };
        mesh.prefetch_beyond(step);
        let x = i64::from(step.far.x) - i64::from(eye.x);
        let y = i64::from(step.far.y) - i64::from(eye.y);
        let half = Link { ray: GridPoint::new(x as i32, y as i32), exit: step.left, next };
        if is_out_of_range(entry.0) {
            return Self { own, exit: Exit::OPEN, splits: 0, half };
        }
        // Each is negative if the corner is on the wedge's side of that ray.
        let past_right = i64::from(right.y) * x - i64::from(right.x) * y;
        let before_left = i64::from(left.x) * y - i64::from(left.y) * x;
        let exit = select(past_right < 0, step.right, step.left);
        Self { own, exit, splits: ((past_right & before_left) >> 63) as u32, half }
    }
}

/// A ring of wedges, each of which has got as far as an exit.
#[derive(Clone, Debug, Default)]
pub(super) struct WedgeQueue {
    /// The first `count` are in use, and link only to each other.
    nodes: Vec<Link>,
    count: usize,
    /// The first `waiting` name nodes in use.
    queue: Vec<Queued>,
    waiting: usize,
}

impl WedgeQueue {
    /// Starts again, with one wedge for each seed.
    #[inline]
    pub fn start(&mut self, seeds: &[Sector<Exit>]) {
        (self.count, self.waiting) = (seeds.len(), 0);
        self.make_room();
        for (index, seed) in seeds.iter().enumerate() {
            let next = if index + 1 == seeds.len() { 0 } else { (index as u32 + 1) * NODE };
            self.nodes[index] = Link { ray: seed.ray, exit: seed.end, next };
            self.send(index, seed.end);
        }
    }

    /// The number of wedges. They are numbered in the order that they were made.
    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn exit(&self, index: usize) -> Exit {
        self.nodes[index].exit
    }

    /// Makes a wedge that is at rest go on from `exit` at the next [`Self::advance`].
    #[inline]
    pub fn send(&mut self, index: usize, exit: Exit) {
        self.nodes[..self.count][index].exit = exit;
        self.queue[self.waiting] = Queued(index as u32 * NODE, exit);
        self.waiting += usize::from(exit.is_step());
    }

    /// Each wedge's right ray and exit, counter-clockwise.
    #[inline]
    pub fn in_order(&self) -> impl ExactSizeIterator<Item = (GridPoint, Exit)> {
        let mut next = 0;
        (0..self.count).map(move |_| {
            #[expect(
                unsafe_code,
                reason = "with the checks, this list is followed at half the speed"
            )]
            // SAFETY: the first node is in use, and nodes in use link only to each other.
            let node = unsafe { *self.nodes.as_ptr().byte_add(next as usize) };
            next = node.next;
            (node.ray, node.exit)
        })
    }

    /// Carries the wedges that were sent, and all that split from them, on to the next walls. Those
    /// that get farther than `range` grid units end as [`Exit::OPEN`].
    #[inline]
    pub fn advance(&mut self, mesh: &Mesh, eye: GridPoint, range: Option<f64>) {
        while self.waiting > 0 {
            self.make_room();
            match range {
                None => self.drain(mesh, eye, |_| false),
                Some(range) => self.drain(
                    mesh,
                    eye,
                    #[inline(always)]
                    |step| mesh.entrance(step).seen_from(eye).is_beyond(range),
                ),
            }
        }
    }

    #[inline]
    fn make_room(&mut self) {
        if 2 * self.count >= self.nodes.len() {
            let length = (4 * self.count).max(128);
            assert!(length <= (u32::MAX / NODE) as usize, "a scene has too few corners for this");
            self.nodes.resize(length, Link::default());
            self.queue.resize(2 * length, Queued::default());
        }
    }

    /// Takes steps until no wedge travels, or until more might not fit.
    #[inline(never)]
    #[expect(unsafe_code, reason = "with masks or bounds checks, this loop takes 15% longer")]
    fn drain(&mut self, mesh: &Mesh, eye: GridPoint, is_out_of_range: impl Fn(u32) -> bool) {
        // A step writes at most one more node and two more travellers. `make_room` has left half the
        // nodes free, and a node waits only once, so the budget is at least 64.
        let budget = (self.nodes.len() - self.count).min((self.queue.len() - self.waiting) / 2);
        let (queue, steps) = (self.queue.as_mut_ptr(), &*mesh.steps);
        assert!(budget > 1);
        assert!(self.queue[..self.waiting].iter().all(|it| (it.1.0 as usize) < steps.len()));
        // SAFETY: the budget keeps every write inside the two vectors. Travellers and links name
        // nodes before `fresh`. A traveller's exit is a step, and the mesh made every step: those
        // sent are checked above, and the rest are read from it.
        unsafe {
            let (nodes, mut fresh) = (self.nodes.as_mut_ptr(), self.count as u32 * NODE);
            let (mut head, mut tail, end) = (queue, queue.add(self.waiting), queue.add(budget - 1));
            let mut take = |Passage { own, exit, splits, half }, mut tail: *mut Queued| {
                let node = nodes.byte_add(own as usize);
                *nodes.byte_add(fresh as usize) = half;
                (*node).exit = exit;
                (*node).next = select(splits != 0, fresh, half.next);
                *tail = Queued(own, exit);
                tail = tail.add(exit.step_bit() as usize);
                *tail = Queued(fresh, half.exit);
                fresh += splits & NODE;
                tail.add(((splits & !half.exit.0) >> 31) as usize)
            };
            while head < tail && head < end {
                // A load waits for the addresses of earlier stores, so two look before either moves.
                if head.add(1) < tail {
                    let first = Passage::of(*head, nodes, mesh, eye, &is_out_of_range);
                    let second = Passage::of(*head.add(1), nodes, mesh, eye, &is_out_of_range);
                    (head, tail) = (head.add(2), take(first, tail));
                    tail = take(second, tail);
                } else {
                    let only = Passage::of(*head, nodes, mesh, eye, &is_out_of_range);
                    (head, tail) = (head.add(1), take(only, tail));
                }
            }
            self.count = (fresh / NODE) as usize;
            self.waiting = tail.offset_from_unsigned(head);
            if self.waiting > 0 {
                queue.copy_from(head, self.waiting);
            }
        }
    }
}
