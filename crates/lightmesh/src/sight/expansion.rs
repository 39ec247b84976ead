//! The view of the standing walls, by triangular expansion.

use super::region::{Stop, Wedge};
use super::ring::Sector;
use super::stance::Shutter;
use super::view::View;
use super::wedge_queue::WedgeQueue;
use crate::base::OccluderId;
use crate::geometry::{GridPoint, Segment};
use crate::scene::{Effect, Exit};

/// ViewScratch space, kept between queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Expansion {
    seeds: Vec<Sector<Exit>>,
    queue: WedgeQueue,
    /// Wedges that were sent on through a wall, and wedges that wait behind a first terrain wall.
    resumed: Vec<usize>,
    in_terrain: Vec<usize>,
}

impl Expansion {
    /// Replaces `wedges` with the view of the standing walls, up to the first that blocks or, if
    /// `stops_at` says so, the first terrain wall. Walls out of range may be left out.
    #[inline]
    pub fn run(&mut self, view: &View, stops_at: Effect, wedges: &mut Vec<Wedge>) {
        let View { query, ref stance, range, .. } = *view;
        let (mesh, eye) = (&query.stage.mesh, stance.at);
        self.seed(view);
        self.queue.advance(mesh, eye, range);
        if !stance.sees_both_sides() {
            self.collect(eye, wedges, move |exit| mesh.face(exit));
            let blocks = |wedge: &Wedge| query.surely_blocks(wedge.end.owner);
            if query.is_plain() || wedges.iter().all(blocks) {
                return;
            }
        }
        self.pass_through_walls(view, stops_at);
        self.collect(eye, wedges, |exit| (mesh.face(exit).0, query.effect_from(*stance, exit).1));
    }

    #[inline]
    fn seed(&mut self, View { query, stance, shutters, .. }: &View) {
        let (mesh, eye) = (&query.stage.mesh, stance.at);
        let seed = |(edge, exit): (Segment, Exit)| Sector { ray: edge.from - eye, end: exit };
        self.seeds.clear();
        if stance.is_inside_triangle() {
            let [a, b, c] = mesh.exits(stance.triangle);
            self.seeds.extend([seed(a), seed(b), seed(c)]);
        } else {
            mesh.around::<()>(eye, stance.triangle, |_, edge, exit| {
                self.seeds.push(seed((edge, exit)));
                None
            });
        }
        shutters.apply(&mut self.seeds, |shutter| match shutter {
            Shutter::Solid => Exit::SOLID,
            Shutter::Cone => Exit::CONE,
        });
        self.queue.start(&self.seeds);
    }

    /// Sends wedges on through the walls that do not stop them, until all are stopped.
    #[inline(never)]
    fn pass_through_walls(&mut self, view: &View, mut stops_at: Effect) {
        let View { query, stance, range, .. } = *view;
        let Self { queue, resumed, in_terrain, .. } = self;
        let (mesh, mut first_new) = (&query.stage.mesh, 0);
        resumed.clear();
        loop {
            resumed.extend(std::mem::replace(&mut first_new, queue.len())..queue.len());
            resumed.retain(|&index| {
                let effect = query.effect_from(stance, queue.exit(index)).0;
                if effect == Effect::Terrain && stops_at == Effect::Blocks {
                    in_terrain.push(index);
                }
                effect == Effect::Passes
            });
            if resumed.is_empty() {
                if in_terrain.is_empty() {
                    return;
                }
                resumed.append(in_terrain);
                stops_at = Effect::Terrain;
            }
            for &index in &*resumed {
                queue.send(index, Exit(mesh.beyond(queue.exit(index))));
            }
            queue.advance(mesh, stance.at, range);
        }
    }

    #[inline]
    fn collect(
        &self,
        eye: GridPoint,
        wedges: &mut Vec<Wedge>,
        face: impl Fn(Exit) -> (Segment, OccluderId),
    ) {
        let (mut last, mut has_twins) = (Exit::default(), false);
        wedges.clear();
        let found = &mut has_twins;
        wedges.extend(self.queue.in_order().map(move |(ray, exit)| {
            *found |= exit == std::mem::replace(&mut last, exit);
            let (wall, owner) = face(exit);
            Wedge { ray, end: Stop { wall: wall.seen_from(eye), owner } }
        }));
        if has_twins {
            join_twins(wedges);
        }
    }
}

/// Joins neighbours that end alike, as long as they stay under half a turn.
fn join_twins(wedges: &mut Vec<Wedge>) {
    let (mut kept, mut right) = (0, wedges[0].ray);
    let mut before = wedges[0].to_words();
    for index in 1..wedges.len() {
        let (wedge, left) = (wedges[index], wedges.get(index + 1).unwrap_or(&wedges[0]).ray);
        let words = wedge.to_words();
        // Unlike `==`, this does not branch on each field.
        let difference = (2..8).fold(0, |all, k| all | (words[k] ^ before[k]));
        let is_twin = (difference == 0) & (right.cross(left) > 0);
        (before, right) = (words, std::hint::select_unpredictable(is_twin, right, wedge.ray));
        wedges[kept + 1] = wedge;
        kept += usize::from(!is_twin);
    }
    wedges.truncate(kept + 1);
}
