//! Which solids and floors enclose each part of the plane.
//!
//! A *room* is a set of triangles that no wall divides. Listing each room's solids would take
//! cubic memory where many overlap, so a room keeps only counts, and how it differs from the
//! neighbour through which it was first reached.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::cover::Cover;
use super::mesh::{Exit, Mesh};
use super::occluder::Body;
use super::registry::Registry;
use crate::geometry::Pieces;

const UNSEEN: u32 = u32::MAX;

/// See [`Cover::winding_key`].
type WindingKey = fn(Cover, Body) -> Option<u32>;

#[derive(Clone, Debug, Default)]
struct Room {
    solids: i32,
    floors: i32,
    parent: u32,
    changes: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rooms {
    /// Empty when the scene has only thin walls.
    room_of: Vec<u32>,
    rooms: Vec<Room>,
    /// A solid's index, with +1 if it is entered on coming from the parent and -1 if it is left.
    changes: Vec<(u32, i32)>,
    has_floors: bool,
}

impl Rooms {
    pub fn new(mesh: &Mesh, pieces: &Pieces<Cover>, occluders: &Registry) -> Self {
        Self::keyed(mesh, pieces, occluders, Cover::winding_key)
    }

    /// For floors that have not been united yet, each of which has a winding number of its own.
    pub fn of_separate_floors(mesh: &Mesh, pieces: &Pieces<Cover>, occluders: &Registry) -> Self {
        Self::keyed(mesh, pieces, occluders, |cover, _| Some(cover.occluder))
    }

    fn keyed(mesh: &Mesh, pieces: &Pieces<Cover>, occluders: &Registry, key: WindingKey) -> Self {
        let has = |body| occluders.iter().any(|(_, occluder)| occluder.body() == body);
        let mut rooms = Self { has_floors: has(Body::Floor), ..Self::default() };
        if rooms.has_floors || has(Body::Solid) {
            let doors = rooms.flood(mesh, pieces);
            rooms.count_enclosures(&doors, pieces, occluders, key);
        }
        rooms
    }

    /// The room that holds a triangle, and how many floors lie under it. Something must be solid.
    pub fn floors_under(&self, triangle: u32) -> (u32, i32) {
        let room = self.room_of[triangle as usize];
        (room, self.rooms[room as usize].floors)
    }

    /// Whether nothing is solid.
    pub fn is_empty(&self) -> bool {
        self.room_of.is_empty()
    }

    /// Whether the triangle is off every floor, or inside a solid that `counts`. `None` counts all.
    #[inline]
    pub fn is_solid(&self, triangle: u32, counts: Option<impl Fn(u32) -> bool>) -> bool {
        let Some(&index) = self.room_of.get(triangle as usize) else { return false };
        let room = &self.rooms[index as usize];
        (self.has_floors && room.floors == 0)
            || (room.solids > 0 && counts.is_none_or(|counts| self.is_in(triangle, counts)))
    }

    /// Whether the triangle is inside a solid that `counts`.
    pub fn is_in(&self, triangle: u32, counts: impl Fn(u32) -> bool) -> bool {
        self.changes_toward(triangle).filter(|change| counts(change.0)).map(|it| it.1).sum::<i32>()
            > 0
    }

    /// The indices of the solids that hold the triangle.
    pub fn solids_over(&self, triangle: u32) -> SmallVec<[u32; 4]> {
        let mut changes: SmallVec<[_; 8]> = self.changes_toward(triangle).collect();
        changes.sort_unstable();
        let solids = changes.chunk_by(|a, b| a.0 == b.0);
        solids
            .filter(|own| own.iter().map(|it| it.1).sum::<i32>() > 0)
            .map(|own| own[0].0)
            .collect()
    }

    /// The solids that are entered and left on the way from open ground to a triangle.
    #[inline]
    fn changes_toward(&self, triangle: u32) -> impl Iterator<Item = (u32, i32)> {
        let own = self.room_of.get(triangle as usize).map(|&index| &self.rooms[index as usize]);
        let rooms = std::iter::successors(own, |room| self.rooms.get(room.parent as usize));
        let inner = rooms.take_while(|room| room.solids > 0);
        inner
            .flat_map(|room| &self.changes[room.changes.start as usize..room.changes.end as usize])
            .copied()
    }

    /// Numbers the rooms breadth first from outside, and returns the face through which each is
    /// reached. One on a piled-up line is the last resort.
    fn flood(&mut self, mesh: &Mesh, pieces: &Pieces<Cover>) -> Vec<Exit> {
        self.room_of = vec![UNSEEN; mesh.triangle_count()];
        let is_at_frame = |&t: &u32| mesh.exits(t).iter().any(|&(_, exit)| exit == Exit::OPEN);
        let outside = (0..).find(is_at_frame).expect("the frame has edges");
        let (mut waiting, mut stack) = (VecDeque::from([(outside, 0, Exit::OPEN)]), Vec::new());
        let (mut doors, mut piled) = (Vec::new(), VecDeque::new());
        while let Some((start, parent, door)) = waiting.pop_front().or_else(|| piled.pop_front()) {
            if self.room_of[start as usize] != UNSEEN {
                continue;
            }
            let room = self.rooms.len() as u32;
            self.rooms.push(Room { parent, ..Room::default() });
            doors.push(door);
            self.room_of[start as usize] = room;
            stack.push(start);
            while let Some(triangle) = stack.pop() {
                for (_, exit) in mesh.exits(triangle) {
                    let next = mesh.beyond(exit) / 3;
                    if exit == Exit::OPEN || self.room_of[next as usize] != UNSEEN {
                        continue;
                    } else if exit.is_step() {
                        self.room_of[next as usize] = room;
                        stack.push(next);
                    } else if exit.piece().is_some_and(|piece| pieces.is_piled(piece)) {
                        piled.push_back((next, room, exit));
                    } else {
                        waiting.push_back((next, room, exit));
                    }
                }
            }
        }
        self.rooms.shrink_to_fit();
        doors
    }

    /// Walks the tree of rooms depth first, keeping each occluder's winding number.
    fn count_enclosures(
        &mut self,
        doors: &[Exit],
        pieces: &Pieces<Cover>,
        occluders: &Registry,
        key: WindingKey,
    ) {
        let mut windings = vec![0; occluders.span() + 1];
        let mut cross = |face: Exit, note: &mut dyn FnMut(Body, u32, i32)| {
            for cover in face.piece().map_or(&[][..], |piece| pieces.labels(piece)) {
                let Some(occluder) = occluders.at(cover.occluder) else { continue };
                let slot = key(*cover, occluder.body()).map_or(0, |index| index as usize + 1);
                let winding = &mut windings[slot];
                let before = occluder.shape().encloses(*winding);
                *winding += cover.winding_step() * [1, -1][face.side()];
                let change = i32::from(occluder.shape().encloses(*winding)) - i32::from(before);
                if change != 0 {
                    note(occluder.body(), cover.occluder, change);
                }
            }
        };
        let mut children: Vec<_> =
            (1..self.rooms.len()).map(|index| (self.rooms[index].parent as usize, index)).collect();
        children.sort();
        let mut to_do = vec![(0, false)];
        while let Some((index, is_leaving)) = to_do.pop() {
            if is_leaving {
                cross(doors[index].back(), &mut |_, _, _| {});
                continue;
            }
            let parent = self.rooms[index].parent;
            let Room { mut solids, mut floors, .. } = self.rooms[parent as usize];
            let first = self.changes.len() as u32;
            cross(doors[index], &mut |body, occluder, change| match body {
                Body::Wall => {}
                Body::Floor => floors += change,
                Body::Solid => {
                    solids += change;
                    self.changes.push((occluder, change));
                }
            });
            self.rooms[index] =
                Room { solids, floors, parent, changes: first..self.changes.len() as u32 };
            let own = children[children.partition_point(|it| it.0 < index)..].iter();
            to_do.push((index, true));
            to_do.extend(own.take_while(|it| it.0 == index).map(|it| (it.1, false)));
        }
    }
}
