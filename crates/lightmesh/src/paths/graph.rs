//! The corners, and the legs that are tangent to two of them, found as searches ask.
//!
//! A disc that goes along such a leg covers both corners, so they see each other: one view lists a
//! corner's links, at any radius. Whether the disc gets through is asked when a link is first wanted.
//! A corner notes bounds on its view, and is looked at again only if an edit falls within them.

use foldhash::HashMap;

use super::corner::Corner;
use super::sweep::Sweep;
use super::tangent::{Angle, Bend, Leg, angle_of};
use super::walls::{ON_GRID, Walls, box_near};
use crate::base::{Error, MAX_LINKS, Point, Rect};
use crate::geometry::{GridBox, GridPoint, Segment};
use crate::sight::{Horizon, Outlook};

/// Reading more edits than this takes longer than looking again at a corner, or at its view.
const MOST_EDITS: [usize; 2] = [256, 4096];

/// Stands for a number of edits where something has never been worked out.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Untried,
    Clear,
    Blocked,
}

/// A leg to a corner's circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub length: f64,
    /// Where it ends, to the nearest grid point.
    pub end: GridPoint,
    pub heading: Angle,
    /// The corner's index.
    pub to: u32,
    /// The last search that went on from its end.
    pub taken: u32,
    pub bend: Bend,
    /// See [`Corner::part_at`].
    pub part: Option<u8>,
    pub passage: Passage,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub corner: Corner,
    /// By the bend with which they leave, and then in the order that a path passes their starts.
    pub links: [Box<[Link]>; 2],
    view: GridBox,
    horizon: Box<Horizon>,
    /// How many edits the corner, and its links, have taken in.
    shaped: u32,
    linked: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    indices: HashMap<GridPoint, u32>,
    /// Where the scene has changed, with a margin for the walker's size.
    edits: Vec<GridBox>,
    link_count: usize,
    outlook: Outlook,
    /// The corners that jut, of those in the last view taken.
    pub in_view: Vec<u32>,
    found: Vec<Link>,
    /// The edits that the corner in hand has had in view.
    seen_edits: Vec<GridBox>,
}

impl Graph {
    pub fn note_edit(&mut self, walls: &Walls, Rect { min, max }: Rect) {
        let margin = Corner::reach(walls) + f64::from(walls.query.seal_reach());
        self.edits.push(box_near([min, max].map(|it| walls.to_units(it)), margin));
    }

    /// Whether to start again, rather than keep what movers have left behind.
    pub fn is_cluttered(&self, corners: usize) -> bool {
        self.nodes.len() > 2 * corners + (1 << 16)
            || self.edits.len() > 1 << 18
            || self.link_count > MAX_LINKS
    }

    /// The index of the corner at a wall's end, which is brought up to date.
    #[inline]
    pub fn corner_at(&mut self, walls: &Walls, at: GridPoint) -> u32 {
        let (now, Self { nodes, indices, .. }) = (self.edits.len() as u32, &mut *self);
        let index = *indices.entry(at).or_insert_with(|| {
            let (corner, (links, horizon)) = (Corner::new(walls, at), Default::default());
            nodes.push(Node {
                corner,
                links,
                view: GridBox::EMPTY,
                horizon,
                shaped: now,
                linked: NEVER,
            });
            nodes.len() as u32 - 1
        });
        let since = std::mem::replace(&mut nodes[index as usize].shaped, now);
        let misses = |edits: &[GridBox]| !edits.iter().any(|edit| edit.contains(at));
        if since != now && !recent(&self.edits, since, MOST_EDITS[0]).is_some_and(misses) {
            self.nodes[index as usize].corner = Corner::new(walls, at);
        }
        index
    }

    /// Fills [`Self::in_view`].
    pub fn look_from(&mut self, walls: &Walls, eye: Point) {
        self.take_view(walls, eye, None);
    }

    /// Returns the box round the view.
    fn take_view(&mut self, walls: &Walls, eye: Point, horizon: Option<&mut Horizon>) -> GridBox {
        let eye =
            GridPoint::nearest(Rect::new(Point::ZERO, Point::ZERO).padded(ON_GRID).clamp(eye));
        let view = self.outlook.take(&walls.query, eye, horizon);
        if !walls.query.stage.movers.is_empty() {
            self.outlook.ends.sort_unstable();
            self.outlook.ends.dedup();
        }
        self.in_view.clear();
        for end in 0..self.outlook.ends.len() {
            let index = self.corner_at(walls, self.outlook.ends[end]);
            self.in_view.extend(self.nodes[index as usize].corner.juts().then_some(index));
        }
        view
    }

    /// The leg from a point, or from a circle at an offset, onto a corner's arc.
    #[inline]
    pub fn leg_to(&self, walls: &Walls, from: (Point, f64), to: u32, bend: Bend) -> Option<Leg> {
        let corner = &self.nodes[to as usize].corner;
        let (middle, radius) = (corner.at.to_point(), walls.radii.path);
        if !corner.may_hold(middle - from.0, bend, radius) {
            return None;
        }
        let leg = Leg::between(from, (middle, bend.offset(radius)))?;
        corner.holds(&leg, bend).then_some(leg)
    }

    pub fn link(&self, leg: Leg, to: u32, bend: Bend) -> Link {
        let (heading, end) = (angle_of(leg.heading), GridPoint::nearest(leg.to));
        let part = self.nodes[to as usize].corner.part_at(bend.normal(heading));
        Link {
            length: leg.length(),
            end,
            heading,
            to,
            taken: 0,
            bend,
            part,
            passage: Passage::Untried,
        }
    }

    /// Whether a corner's links are known to be up to date.
    #[inline]
    pub fn is_linked(&self, index: u32) -> bool {
        self.nodes[index as usize].linked == self.edits.len() as u32
    }

    /// Brings a corner's links up to date.
    #[inline]
    pub fn update_links(&mut self, walls: &Walls, index: u32) -> Result<(), Error> {
        if self.is_linked(index) {
            return Ok(());
        }
        let Node { corner, view, horizon, linked, .. } = &self.nodes[index as usize];
        let is_in_view =
            |edit: GridBox| edit.overlaps(*view) && horizon.may_show(edit.seen_from(corner.at));
        let edits = recent(&self.edits, *linked, MOST_EDITS[1]);
        self.seen_edits.clear();
        self.seen_edits.extend(edits.unwrap_or_default().iter().filter(|&&edit| is_in_view(edit)));
        if edits.is_none() || self.seen_edits.len() > MOST_EDITS[0] {
            self.seen_edits.clear();
            self.seen_edits.push(GridBox::GRID);
        }
        if !self.seen_edits.is_empty() {
            self.find_links(walls, index);
        }
        self.nodes[index as usize].linked = self.edits.len() as u32;
        if self.link_count > MAX_LINKS { Err(Error::TooManyLinks) } else { Ok(()) }
    }

    fn find_links(&mut self, walls: &Walls, index: u32) {
        let Corner { at, back, .. } = self.nodes[index as usize].corner;
        let mut horizon = Horizon::default();
        self.nodes[index as usize].view = self.take_view(walls, at.to_point(), Some(&mut horizon));
        *self.nodes[index as usize].horizon = horizon;
        let mut found = std::mem::take(&mut self.found);
        for leaving in Bend::BOTH {
            let from = (at.to_point(), leaving.offset(walls.radii.path));
            let corner = &self.nodes[index as usize].corner;
            let leaves = |leg: &Leg| corner.holds(leg, leaving);
            found.clear();
            for &to in &self.in_view {
                let along = self.nodes[to as usize].corner.at.to_point() - from.0;
                if corner.may_hold(along, leaving, walls.radii.path) {
                    for bend in Bend::BOTH {
                        let leg = self.leg_to(walls, from, to, bend).filter(leaves);
                        found.extend(leg.map(|leg| self.link(leg, to, bend)));
                    }
                }
            }
            let order =
                |it: &Link| (leaving.turn(back, leaving.normal(it.heading)), it.end, it.bend);
            found.sort_unstable_by_key(order);
            found.dedup_by_key(|link| (link.to, link.bend));
            // What is known of a link still holds if no edit came near it.
            let old = self.nodes[index as usize].links[leaving as usize].iter();
            for known in old.filter(|link| link.passage != Passage::Untried) {
                let line = Segment::new(at, self.nodes[known.to as usize].corner.at);
                let nears =
                    |&edit: &GridBox| edit.overlaps(line.bounds()) && line.line_nears(edit, 1);
                if !self.seen_edits.iter().any(nears)
                    && let Ok(place) = found.binary_search_by_key(&order(known), order)
                    && found[place].to == known.to
                {
                    found[place].passage = known.passage;
                }
            }
            let links = &mut self.nodes[index as usize].links[leaving as usize];
            self.link_count = self.link_count - links.len() + found.len();
            *links = found[..].into();
        }
        self.found = found;
    }

    /// Whether the walker gets along one of a corner's links.
    #[inline]
    pub fn is_clear(&mut self, walls: &Walls, (from, leaving): (u32, Bend), link: usize) -> bool {
        let links = &self.nodes[from as usize].links[leaving as usize];
        let Link { to, bend, passage, .. } = links[link];
        if passage != Passage::Untried {
            return passage == Passage::Clear;
        }
        let (is_clear, is_mutual) = self.try_link(walls, [(from, leaving), (to, bend)]);
        let passage = if is_clear { Passage::Clear } else { Passage::Blocked };
        self.nodes[from as usize].links[leaving as usize][link].passage = passage;
        if is_mutual && self.is_linked(to) {
            let mut back = self.nodes[to as usize].links[bend.reversed() as usize].iter_mut();
            if let Some(back) = back.find(|it| it.to == from && it.bend == leaving.reversed()) {
                back.passage = passage;
            }
        }
        is_clear
    }

    /// Whether the walker gets from one circle to the other, and whether the way back is as good.
    /// Both ways make the same sweep, so that no answer depends on which was asked first.
    fn try_link(&self, walls: &Walls, ends: [(u32, Bend); 2]) -> (bool, bool) {
        let at = |corner: u32| self.nodes[corner as usize].corner.at;
        let sweep = |ends: [(u32, Bend); 2]| {
            let [a, b] = ends.map(|(it, bend)| (at(it).to_point(), bend.offset(walls.radii.path)));
            let Leg { from, to, .. } = Leg::between(a, b)?;
            Some(walls.sweep(Sweep::new(from, to, walls.radii.leg()), walls.locate(from)))
        };
        let is_forward = at(ends[0].0) < at(ends[1].0);
        let backward = [ends[1], ends[0]].map(|(corner, bend)| (corner, bend.reversed()));
        let first = sweep(if is_forward { ends } else { backward });
        let is_mutual = first.is_some_and(|it| !it.is_one_way);
        let own = if is_forward || is_mutual { first } else { sweep(ends) };
        (own.is_some_and(|it| it.is_clear()), is_mutual)
    }

    /// The indices of all the corners that jut, in the order of their places.
    pub fn find_all_corners(&mut self, walls: &Walls) -> Vec<u32> {
        let mut ends = Vec::new();
        walls.for_each_near([Point::ZERO; 2], f64::INFINITY, |it| {
            ends.extend([it.segment.from, it.segment.to])
        });
        ends.sort_unstable_by_key(|end| end.z_order());
        ends.dedup();
        let mut all: Vec<u32> = ends.into_iter().map(|end| self.corner_at(walls, end)).collect();
        all.retain(|&index| self.nodes[index as usize].corner.juts());
        all
    }

    pub fn heap_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + self.nodes.iter().map(|node| node.corner.heap_bytes()).sum::<usize>()
            + self.nodes.len() * size_of::<Horizon>()
            + self.indices.capacity() * (size_of::<(GridPoint, u32)>() + 1)
            + self.link_count * size_of::<Link>()
    }
}

/// The edits after the first `since`, unless there are too many or `since` is [`NEVER`].
#[inline]
fn recent(edits: &[GridBox], since: u32, most: usize) -> Option<&[GridBox]> {
    edits.get(since as usize..).filter(|edits| edits.len() <= most)
}
