//! Snaps occluders to the grid, as labelled segments ready for noding.

use super::floors;
use super::layout::Layout;
use super::occluder::{Body, Occluder};
use super::registry::Registry;
use super::rules::Effect;
use crate::base::{Error, MAX_PIECES, OccluderId};
use crate::geometry::{GridBox, GridPoint, Label, NudgedRay, Pieces, Segment, clip_path};

/// Why a segment is there. Where several cover one piece, the first names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Part of the occluder's outline.
    Outline,
    /// Part of the scene's bounds.
    Bounds,
    /// Closes a gap between the occluder and a wall within the contact tolerance or the weld.
    Seal,
    /// Outline from outside the bounds, pressed onto them. It only keeps a ring closed.
    Pressed,
}

/// Says that an occluder runs along a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cover {
    pub role: Role,
    /// The occluder's index.
    pub occluder: u32,
    /// Whether the occluder's left is the segment's left.
    pub is_forward: bool,
}

impl Cover {
    const BOUNDS: Self =
        Self { role: Role::Bounds, occluder: OccluderId::BOUNDS.index, is_forward: true };

    /// How the occluder's winding number changes on crossing from the segment's left to its right.
    #[inline]
    pub fn winding_step(self) -> i32 {
        match self.role {
            Role::Outline | Role::Pressed if self.is_forward => -1,
            Role::Outline | Role::Pressed => 1,
            Role::Bounds | Role::Seal => 0,
        }
    }

    /// What the segment adds to its occluder's winding number just beside the origin on `ray`.
    #[inline]
    pub fn winding(self, segment: Segment, ray: NudgedRay) -> i32 {
        -self.winding_step() * ray.winding(segment)
    }

    /// The effect on an eye on the segment's left (`side` 0) or right (1), given the occluder's
    /// effects from its own left and right.
    #[inline]
    pub fn effect(self, effects: [Effect; 2], side: usize) -> Effect {
        match self.role {
            Role::Outline => effects[side ^ usize::from(!self.is_forward)],
            Role::Seal => effects[0].max(effects[1]),
            Role::Bounds => Effect::Blocks,
            Role::Pressed => Effect::Passes,
        }
    }

    /// The segment, turned so that its left is the occluder's.
    pub fn directed(self, segment: Segment) -> Segment {
        if self.is_forward { segment } else { segment.reversed() }
    }

    /// What its winding number is kept under. The floors have been united, so they share one.
    pub fn winding_key(self, body: Body) -> Option<u32> {
        (body != Body::Floor).then_some(self.occluder)
    }

    pub fn owner(self, occluders: &Registry) -> OccluderId {
        if self.role == Role::Bounds { OccluderId::BOUNDS } else { occluders.id_at(self.occluder) }
    }
}

impl Label for Cover {
    fn reversed(self) -> Self {
        Self { is_forward: !self.is_forward, ..self }
    }

    fn seal(self) -> Self {
        match self.role {
            Role::Bounds | Role::Pressed => Self::BOUNDS,
            Role::Outline | Role::Seal => Self { role: Role::Seal, is_forward: true, ..self },
        }
    }
}

/// Emits the occluder's edges, clipped to the layout's area and snapped to its grid.
#[inline]
pub(crate) fn snap(
    index: u32,
    occluder: &Occluder,
    layout: &Layout,
    mut emit: impl FnMut(Segment, Cover),
) {
    let is_forward = !occluder.transform.flips();
    let (grid, is_ring) = (layout.grid, occluder.body() != Body::Wall);
    let mut emit = |from: GridPoint, to: GridPoint, role: Role| {
        if from != to && (role == Role::Outline || is_ring) {
            emit(Segment::new(from, to), Cover { role, occluder: index, is_forward });
        }
    };
    for ring in occluder.rings() {
        clip_path(
            ring,
            layout.area,
            #[inline(always)]
            |from, to, edge| {
                let (first, last) = (grid.snap(from), grid.snap(to));
                match edge {
                    None => emit(first, last, Role::Pressed),
                    Some(edge) if edge == [from, to] || first == last => {
                        emit(first, last, Role::Outline)
                    }
                    Some([start, end]) => {
                        let exact_first = grid.snap_along([end, start], from).unwrap_or(first);
                        let exact_last = grid.snap_along([start, end], to).unwrap_or(last);
                        emit(first, exact_first, Role::Pressed);
                        emit(exact_first, exact_last, Role::Outline);
                        emit(exact_last, last, Role::Pressed);
                    }
                }
            },
        );
    }
}

/// The edges of the bounds and of the occluders whose index `is_wanted`, sealed and split where
/// they meet.
pub(crate) fn node(
    occluders: &Registry,
    is_wanted: impl Fn(u32) -> bool,
    layout: &Layout,
) -> Result<Pieces<Cover>, Error> {
    let (mut soup, mut floor_edges) = (Vec::new(), Vec::new());
    for (id, occluder) in occluders.iter().filter(|(id, _)| is_wanted(id.index)) {
        let edges = if occluder.body() == Body::Floor { &mut floor_edges } else { &mut soup };
        snap(id.index, occluder, layout, |segment, cover| edges.push((segment, cover)));
        if edges.len() > MAX_PIECES {
            return Err(Error::TooManyPieces);
        }
    }
    soup.append(&mut floors::unite(floor_edges, occluders, layout.tolerance)?);
    soup.extend(
        layout.bounds.into_iter().flat_map(GridBox::sides).map(|side| (side, Cover::BOUNDS)),
    );
    Pieces::node(soup, layout.widest_seal)
}
