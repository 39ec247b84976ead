use super::cover;
use super::cover::{Cover, Role};
use super::layout::Layout;
use super::mesh::Mesh;
use super::movers::Movers;
use super::occluder::{Body, Occluder};
use super::registry::Registry;
use super::rooms::Rooms;
use super::rules::Rules;
use crate::base::{Error, OccluderId};
use crate::geometry::{Pieces, Segment};

/// Fewer corners than this are never worth a rebuild.
const WORN_OUT: usize = 256;

/// What the triangulation holds of an occluder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Nothing.
    Absent,
    /// Walls that block everything.
    Plain,
    /// Walls whose rules must be read.
    Special,
    /// Walls that it has left behind, which block nothing.
    Retired,
}

impl Standing {
    fn under(rules: Rules) -> Self {
        if rules.is_plain() { Self::Plain } else { Self::Special }
    }

    #[inline]
    fn is_live(self) -> bool {
        matches!(self, Self::Plain | Self::Special)
    }

    fn is_exception(self) -> bool {
        matches!(self, Self::Special | Self::Retired)
    }
}

/// A scene's occluders on one grid, ready for queries.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub layout: Layout,
    pub pieces: Pieces<Cover>,
    pub mesh: Mesh,
    pub rooms: Rooms,
    pub movers: Movers,
    /// By index.
    standing: Vec<Standing>,
    /// How many occluders have walls in the triangulation that do not simply block.
    pub exceptions: usize,
    /// How many corners stood at the build, and how many of those have since been left behind.
    stood: usize,
    retired: usize,
    /// No standing occluder is lower than this.
    pub lowest: f64,
    /// The indices of the floors.
    pub floors: Vec<u32>,
    /// The pieces that cannot be read off an occluder's outline, each after that occluder's index:
    /// the seals of a weld, and what is left of the edges of floors.
    pub derived: Vec<(u32, Segment)>,
}

impl Stage {
    /// Triangulates the occluders, but for those whose index `moves`.
    pub fn new(
        layout: Layout,
        occluders: &Registry,
        moves: impl Fn(u32) -> bool,
    ) -> Result<Self, Error> {
        let still = || occluders.iter().filter(|(id, _)| !moves(id.index));
        let pieces = cover::node(occluders, |index| !moves(index), &layout)?;
        let mesh = Mesh::new(pieces.segments(), |piece| pieces.least_label(piece).owner(occluders));
        let rooms = Rooms::new(&mesh, &pieces, occluders);
        let mut standing = vec![Standing::Absent; occluders.span()];
        still().for_each(|(id, occluder)| standing[id.index()] = Standing::under(occluder.rules));
        let exceptions = standing.iter().filter(|state| state.is_exception()).count();
        let lowest = still().map(|(_, it)| it.rules.height).fold(f64::INFINITY, f64::min);
        let stood = still().map(|(_, occluder)| occluder.shape().points().len()).sum();
        let mut movers = Movers::default();
        for (id, occluder) in occluders.iter().filter(|(id, _)| moves(id.index)) {
            movers.put(id, occluder, &layout);
        }
        let floors = still().filter(|(_, it)| it.body() == Body::Floor).map(|(id, _)| id.index);
        let floors: Vec<u32> = floors.collect();
        let mut derived = Vec::new();
        if layout.has_weld() || !floors.is_empty() {
            for (piece, &segment) in pieces.segments().iter().enumerate() {
                let is_derived = |cover: &&Cover| match cover.role {
                    Role::Seal => layout.has_weld(),
                    role => role == Role::Outline && floors.binary_search(&cover.occluder).is_ok(),
                };
                let covers = pieces.labels(piece).iter().filter(is_derived);
                derived.extend(covers.map(|cover| (cover.occluder, cover.directed(segment))));
            }
        }
        Ok(Self {
            floors,
            derived,
            layout,
            pieces,
            mesh,
            rooms,
            movers,
            standing,
            exceptions,
            stood,
            retired: 0,
            lowest,
        })
    }

    #[inline]
    pub fn standing(&self, index: u32) -> Standing {
        self.standing.get(index as usize).copied().unwrap_or(Standing::Absent)
    }

    /// The occluder with this index, if its walls in the triangulation still count.
    #[inline]
    pub fn live<'a>(&self, occluders: &'a Registry, index: u32) -> Option<&'a Occluder> {
        occluders.at(index).filter(|_| self.standing(index).is_live())
    }

    /// Whether a weld's seals would be different without this standing occluder: one ends on it,
    /// or it has an edge so short that the gap which it leaves would be sealed.
    pub fn is_welded(&self, index: u32, occluder: &Occluder) -> bool {
        let mut is_welded = false;
        if self.layout.has_weld() && self.standing(index).is_live() {
            cover::snap(index, occluder, &self.layout, |edge, _| {
                is_welded |=
                    Segment::new(edge.from, edge.from).is_near(edge.to, self.layout.widest_seal);
                self.pieces.tree.for_each_near(edge, 2, 0, |piece, wall| {
                    is_welded |= self.pieces.labels(piece).iter().any(|it| it.role == Role::Seal)
                        && (edge.is_near(wall.from, 2) || edge.is_near(wall.to, 2));
                });
            });
        }
        is_welded
    }

    /// Whether so much of the triangulation blocks nothing that views would run all across it.
    pub fn is_worn_out(&self) -> bool {
        self.retired >= WORN_OUT && 4 * self.retired >= 3 * self.stood
    }

    /// Notes that an occluder with so many corners came or moved, or went if there is none.
    pub fn follow(&mut self, id: OccluderId, corners: usize, occluder: Option<&Occluder>) {
        self.retired += if self.standing(id.index).is_live() { corners } else { 0 };
        self.restate(id.index, Standing::Retired);
        match occluder {
            Some(occluder) => self.movers.put(id, occluder, &self.layout),
            None => self.movers.remove(id.index),
        }
    }

    pub fn set_rules(&mut self, index: u32, rules: Rules) {
        if self.standing(index).is_live() {
            self.lowest = self.lowest.min(rules.height);
        }
        self.restate(index, Standing::under(rules));
    }

    fn restate(&mut self, index: u32, new: Standing) {
        if let Some(old) = self.standing.get_mut(index as usize).filter(|old| old.is_live()) {
            self.exceptions += usize::from(new.is_exception());
            self.exceptions -= usize::from(std::mem::replace(old, new).is_exception());
        }
    }
}
