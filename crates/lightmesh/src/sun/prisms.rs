//! A scene's occluders, laid out in flat arrays so that a new sun costs one pass over them.
//!
//! A large outline is cut into several prisms, so that only those near a place need a look.

use std::ops::Range;

use super::footprint::{Footprint, Footprints};
use super::settings::{Outlines, Sun};
use crate::base::{Color, IntoPoint, Point, Rect};
use crate::geometry::Transform;
use crate::scene::{Body, Channels, Occluder, Rules, Scene, Side};

/// An outline with more corners than this is cut.
const WHOLE: usize = 32;
/// The most edges, or triangles, in a part of it.
const PART: usize = 8;
/// Stands in for an occluder's index as the owner of the scene's derived walls.
pub(super) const DERIVED: u32 = u32::MAX;

/// Corners, edges between them and triangles over them. It numbers its own corners from 0.
#[derive(Clone, Debug)]
pub(super) struct Prism {
    pub corners: Range<u32>,
    /// An edge leaves each of its first corners, up to this many.
    pub edges: u32,
    pub fill: Range<u32>,
    /// The index of its occluder.
    pub owner: u32,
    pub base: f64,
    pub height: f64,
    /// Of a one-way wall: it casts only along this direction, and not against it.
    pub casts_toward: Option<[f32; 2]>,
    /// Whether its triangles are the top of a lit solid.
    pub is_roof: bool,
    /// Of glass: its shadow has no fringe, and each of its triangles multiplies the light by this.
    pub tint: Option<Color>,
}

impl Prism {
    /// A prism with these rules and no corners yet, unless the sun passes it.
    fn blank(owner: u32, rules: Rules, recipe: &Recipe) -> Option<Self> {
        let Rules { base, height, .. } = rules;
        let casts = !rules.open && height > 0.0 && rules.blocks.intersects(recipe.channels);
        casts.then_some(Self {
            corners: 0..0,
            edges: 0,
            fill: 0..0,
            owner,
            base,
            height,
            casts_toward: None,
            is_roof: false,
            tint: rules.tint.filter(|_| rules.is_glass_to(recipe.channels)),
        })
    }
}

/// A point of a ring, and the edge that leaves it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub position: [f32; 2],
    /// The edge's unit normal, which points out of the matter.
    pub normal: [f32; 2],
    pub next: u32,
}

/// What the layout depends on, besides the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recipe {
    outlines: Outlines,
    channels: Channels,
    origin: Point,
}

impl Recipe {
    pub fn new(sun: &Sun, origin: Point) -> Self {
        Self { outlines: sun.outlines, channels: sun.channels, origin }
    }
}

/// Where one occluder's prisms are.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    pub prisms: Range<u32>,
    corners: Range<u32>,
    fill: Range<u32>,
    /// Where the shade of its roof is judged.
    pub middle: Point,
    /// When it was last laid out.
    pub stamp: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Prisms {
    /// [`DERIVED`], then each occluder by its index.
    pub owners: Vec<Owner>,
    /// Those that no owner names any more stay until [`Self::clear`].
    pub all: Vec<Prism>,
    corners: Vec<Corner>,
    fill: Vec<[u32; 3]>,
    abandoned_corners: usize,
    footprints: Footprints,
    /// The corners of the footprint in hand.
    placed: Vec<Corner>,
}

impl Prisms {
    #[inline]
    pub fn owner(&self, index: u32) -> &Owner {
        static NOBODY: Owner =
            Owner { prisms: 0..0, corners: 0..0, fill: 0..0, middle: Point::ZERO, stamp: 0 };
        self.owners.get(index.wrapping_add(1) as usize).unwrap_or(&NOBODY)
    }
    #[inline]
    pub fn corners(&self, prism: &Prism) -> &[Corner] {
        &self.corners[span(&prism.corners)]
    }

    #[inline]
    pub fn fill(&self, prism: &Prism) -> &[[u32; 3]] {
        &self.fill[span(&prism.fill)]
    }

    /// The box round a prism's corners, once `map` has moved them.
    #[inline]
    pub fn bounds(&self, prism: &Prism, map: impl Fn(Point) -> Point) -> Option<Rect> {
        let point = |&Corner { position: [x, y], .. }| map(Point::new(x.into(), y.into()));
        Rect::around(self.corners(prism).iter().map(point))
    }

    /// The normal that the prisms' first edges nearly all share, long ones above all.
    pub fn common_normal(&self) -> Option<Point> {
        // Squared as complex numbers, opposite directions agree and square ones cancel.
        let (mut sum, mut total) = (Point::ZERO, 0.0);
        for corners in self.all.iter().filter(|it| it.edges > 0).map(|it| self.corners(it)) {
            let along = corners[corners[0].next as usize].position.into_point()
                - corners[0].position.into_point();
            (sum, total) = (sum + along.turned(along), total + along.dot(along));
        }
        (sum.length() > 0.9 * total)
            .then(|| Point::from_angle(libm::atan2(sum.y, sum.x) / 2.0).left())
    }

    /// Whether most of the arrays is abandoned.
    pub fn is_wasteful(&self) -> bool {
        2 * self.abandoned_corners > self.corners.len() + 1024
    }

    /// Forgets every prism, and the footprints of occluders from index `kept` on.
    pub fn clear(&mut self, kept: usize) {
        self.owners.clear();
        self.all.clear();
        self.corners.clear();
        self.fill.clear();
        self.footprints.truncate(kept);
        self.abandoned_corners = 0;
    }

    /// Replaces the prisms of the occluder with this index. One that has only moved keeps its
    /// place in the arrays.
    pub fn lay(&mut self, scene: &Scene, index: u32, recipe: &Recipe, stamp: u64) {
        let (at, occluder) = (index.wrapping_add(1) as usize, scene.registry().at(index));
        self.owners.resize(self.owners.len().max(at + 1), Owner::default());
        if occluder.is_none() {
            self.footprints.forget(index);
        }
        let ends = |it: &Self| [it.all.len(), it.corners.len(), it.fill.len()].map(|n| n as u32);
        let starts = ends(self);
        if index == DERIVED {
            scene.for_each_derived_wall(|ends, it| self.append_derived(ends, it, recipe));
        }
        let middle = occluder.and_then(|occluder| self.append(index, occluder, recipe));
        let mut new = [0, 1, 2].map(|k| starts[k]..ends(self)[k]);
        let Owner { prisms, corners, fill, .. } = self.owners[at].clone();
        let old = [prisms, corners, fill];
        if (0..3).all(|k| old[k].len() == new[k].len()) {
            let back = |range: &Range<u32>, k: usize| {
                let by = new[k].start - old[k].start;
                range.start - by..range.end - by
            };
            for (from, to) in span(&new[0]).zip(span(&old[0])) {
                let it = self.all[from].clone();
                self.all[to] =
                    Prism { corners: back(&it.corners, 1), fill: back(&it.fill, 2), ..it };
            }
            self.corners.copy_within(span(&new[1]), old[1].start as usize);
            self.fill.copy_within(span(&new[2]), old[2].start as usize);
            self.all.truncate(starts[0] as usize);
            self.corners.truncate(starts[1] as usize);
            self.fill.truncate(starts[2] as usize);
            new = old;
        } else {
            self.abandoned_corners += old[1].len();
        }
        let ([prisms, corners, fill], middle) = (new, middle.unwrap_or_default());
        self.owners[at] = Owner { prisms, corners, fill, middle, stamp };
    }

    /// Adds an occluder's prisms to the arrays, and returns the middle of its roof, if it has one.
    fn append(&mut self, owner: u32, occluder: &Occluder, recipe: &Recipe) -> Option<Point> {
        let rules = occluder.rules;
        let blank =
            Prism::blank(owner, rules, recipe).filter(|_| occluder.body() != Body::Floor)?;
        if let Some(side) = rules.one_way {
            self.append_one_way(occluder, side, recipe.origin, &blank);
            return None;
        }
        let mut footprints = std::mem::take(&mut self.footprints);
        let footprint = footprints.of(owner, occluder, recipe.outlines);
        let place = occluder.transform.translated(-recipe.origin);
        let is_roof = rules.lit && occluder.body() == Body::Solid && blank.tint.is_none();
        self.append_footprint(footprint, &place, &Prism { is_roof, ..blank });
        let middle = is_roof.then(|| place.apply(footprint.centroid()));
        self.footprints = footprints;
        middle
    }

    /// Each edge casts alone, as the sun may be on the blocking side of some and not of others.
    fn append_one_way(&mut self, occluder: &Occluder, side: Side, origin: Point, blank: &Prism) {
        let is_mirrored = occluder.shape().is_closed() && occluder.transform.flips();
        for [from, to] in occluder.edges().filter(|[from, to]| from != to) {
            let ends = if (side == Side::Left) != is_mirrored { [from, to] } else { [to, from] };
            self.append_edge(ends.map(|end| end - origin), true, blank);
        }
    }

    /// A floor's outline is the edge of the ground, and no wall, unless it is given a height.
    fn append_derived(&mut self, [from, to]: [Point; 2], occluder: &Occluder, recipe: &Recipe) {
        let (rules, is_floor) = (occluder.rules, occluder.body() == Body::Floor);
        if let Some(blank) = Prism::blank(DERIVED, rules, recipe)
            && (!is_floor || rules.height.is_finite())
        {
            let side = rules.one_way.filter(|_| is_floor);
            let ends = if side == Some(Side::Right) { [to, from] } else { [from, to] };
            self.append_edge(ends.map(|end| end - recipe.origin), side.is_some(), &blank);
        }
    }

    /// One that `is_one_way` casts only while the sun is on its left.
    fn append_edge(&mut self, [a, b]: [Point; 2], is_one_way: bool, blank: &Prism) {
        let corners = [(a, b - a, 1), (b, a - b, 0)].map(|(at, along, next)| Corner {
            position: at.into(),
            normal: normal_of(along),
            next,
        });
        let casts_toward = is_one_way.then_some(corners[0].normal);
        self.push(corners, [], Prism { edges: 2, casts_toward, ..blank.clone() });
    }

    fn append_footprint(&mut self, footprint: &Footprint, place: &Transform, blank: &Prism) {
        let (Footprint { points, next, triangles }, flips) = (footprint, place.flips());
        let mut placed = std::mem::take(&mut self.placed);
        placed.clear();
        placed.resize(points.len(), Corner::default());
        for (from, &to) in (0..).zip(next) {
            let (from, to) = if flips { (to as usize, from) } else { (from as usize, to) };
            let along = place.apply_to_direction(points[to as usize] - points[from]);
            let position = place.apply(points[from]).into();
            placed[from] = Corner { position, normal: normal_of(along), next: to };
        }
        let wound = |&[a, b, c]: &[u32; 3]| if flips { [a, c, b] } else { [a, b, c] };
        if placed.len() <= WHOLE {
            let prism = Prism { edges: placed.len() as u32, ..blank.clone() };
            self.push(placed.iter().copied(), triangles.iter().map(wound), prism);
        } else {
            footprint.rings().for_each(|ring| self.append_ring(&placed, ring, blank));
            for part in triangles.chunks(PART) {
                let corners = part.iter().flat_map(wound).map(|corner| placed[corner as usize]);
                let fill = (0..part.len() as u32).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]);
                self.push(corners, fill, blank.clone());
            }
        }
        self.placed = placed;
    }

    /// Each run of edges ends at a corner that no edge leaves.
    fn append_ring(&mut self, placed: &[Corner], ring: Range<usize>, blank: &Prism) {
        let mut at = ring.start;
        for start in ring.clone().step_by(PART) {
            let edges = PART.min(ring.end - start) as u32;
            let corners = (0..=edges).map(|k| {
                let corner = placed[at];
                at = if k < edges { corner.next as usize } else { at };
                Corner { next: k + 1, ..corner }
            });
            self.push(corners, [], Prism { edges, ..blank.clone() });
        }
    }

    fn push(
        &mut self,
        corners: impl IntoIterator<Item = Corner>,
        fill: impl IntoIterator<Item = [u32; 3]>,
        prism: Prism,
    ) {
        let starts = [self.corners.len(), self.fill.len()].map(|count| count as u32);
        self.corners.extend(corners);
        self.fill.extend(fill);
        let (corners, fill) =
            (starts[0]..self.corners.len() as u32, starts[1]..self.fill.len() as u32);
        let is_roof = prism.is_roof && !fill.is_empty();
        if !corners.is_empty() {
            self.all.push(Prism { corners, fill, is_roof, ..prism });
        }
    }
}

fn normal_of(along: Point) -> [f32; 2] {
    (along.left() / -along.length().max(f64::MIN_POSITIVE)).into()
}

pub(super) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
