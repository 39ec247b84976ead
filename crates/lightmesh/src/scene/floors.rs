//! Unites the floors, so that those which touch or overlap do not wall each other off.
//!
//! Their edges are noded and triangulated by themselves, which tells what lies on each side of each
//! piece. Only the pieces between floor and no floor stay, each for one of the floors that it bounds.

use foldhash::HashMap;

use super::cover::{Cover, Role};
use super::mesh::Mesh;
use super::registry::Registry;
use super::rooms::Rooms;
use crate::base::Error;
use crate::geometry::{Pieces, Segment};

/// The outline of the union of the floors that have these edges. It winds once round the ground.
pub(super) fn unite(
    edges: Vec<(Segment, Cover)>,
    occluders: &Registry,
    tolerance: i32,
) -> Result<Vec<(Segment, Cover)>, Error> {
    let Some(&(_, first)) = edges.first() else { return Ok(edges) };
    if edges.iter().all(|(_, cover)| cover.occluder == first.occluder) {
        return Ok(edges);
    }
    let pieces = Pieces::node(edges, tolerance)?;
    let mesh = Mesh::new(pieces.segments(), |piece| pieces.least_label(piece).owner(occluders));
    let rooms = Rooms::of_separate_floors(&mesh, &pieces, occluders);
    let voids = Voids::among(&pieces, &mesh, &rooms, tolerance);
    let mut outline = Vec::new();
    for (piece, &segment) in pieces.segments().iter().enumerate() {
        let sides = mesh.beside(piece).map(|triangle| rooms.floors_under(triangle));
        let [left, right] = sides.map(|(room, floors)| floors > 0 || voids.is_crack(room));
        let covers = pieces.labels(piece);
        if left != right {
            let cover = match covers[0].role {
                Role::Outline | Role::Seal => Cover { role: Role::Outline, ..covers[0] },
                Role::Pressed | Role::Bounds => Cover { role: Role::Pressed, ..first },
            };
            outline.push((segment, Cover { is_forward: left, ..cover }));
        } else if sides.iter().all(|&(_, floors)| floors == 1)
            && let [there, back] = *covers
            && there.occluder == back.occluder
            && there.winding_step() + back.winding_step() == 0
        {
            // A floor's edge that runs in and back out is a thin wall, unless another floor covers it.
            outline.extend([(segment, there), (segment, back)]);
        }
    }
    Ok(outline)
}

/// The rooms that lie on no floor.
struct Voids(HashMap<u32, Void>);

#[derive(Default)]
struct Void {
    /// Whether it is anywhere wider than the contact tolerance.
    is_wide: bool,
    /// The least and the greatest index of the floors that border on it.
    floors: Option<[u32; 2]>,
}

impl Voids {
    fn among(pieces: &Pieces<Cover>, mesh: &Mesh, rooms: &Rooms, tolerance: i32) -> Self {
        let mut voids = HashMap::<u32, Void>::default();
        for triangle in 0..mesh.triangle_count() as u32 {
            if let (room, 0) = rooms.floors_under(triangle) {
                let [a, b, c] = mesh.corners(triangle);
                let is_flat = |(from, to, apex)| Segment::new(from, to).is_near(apex, tolerance);
                voids.entry(room).or_default().is_wide |=
                    ![(a, b, c), (b, c, a), (c, a, b)].into_iter().any(is_flat);
            }
        }
        for piece in 0..pieces.segments().len() {
            for triangle in mesh.beside(piece) {
                let Some(void) = voids.get_mut(&rooms.floors_under(triangle).0) else { continue };
                for &Cover { occluder, .. } in pieces.labels(piece) {
                    let [least, most] = void.floors.unwrap_or([occluder; 2]);
                    void.floors = Some([least.min(occluder), most.max(occluder)]);
                }
            }
        }
        Self(voids)
    }

    /// Whether only rounding has opened this room, between floors that touch.
    fn is_crack(&self, room: u32) -> bool {
        let void = self.0.get(&room).filter(|void| !void.is_wide);
        void.and_then(|void| void.floors).is_some_and(|[least, most]| least != most)
    }
}
