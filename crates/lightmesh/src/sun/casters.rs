//! A scene's occluders, laid out in flat arrays so that a new sun costs one pass over them.

use std::ops::Range;

use super::footprint::Footprint;
use super::{Outlines, Sun};
use crate::{Body, Channels, Occluder, Point, Rules, Scene, Shape, Side, Transform};

#[derive(Clone, Debug)]
pub(super) struct Caster {
    pub corners: Range<u32>,
    pub fill: Range<u32>,
    pub base: f64,
    pub height: f64,
    /// Of a one-way wall: it casts only along this direction, and not against it.
    pub casts_toward: Option<[f32; 2]>,
}

/// A point of a ring, and the edge that leaves it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: [f32; 2],
    /// The edge's unit normal, which points out of the matter.
    pub normal: [f32; 2],
    pub next: u32,
}

/// The top of a lit solid.
#[derive(Clone, Debug)]
pub(super) struct Roof {
    pub caster: usize,
    /// Where its shade is judged.
    pub middle: Point,
}

/// What the arrays were made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    revision: u64,
    outlines: Outlines,
    channels: Channels,
}

impl Source {
    pub fn of(scene: &Scene, sun: &Sun) -> Self {
        Self { revision: scene.revision(), outlines: sun.outlines, channels: sun.channels }
    }
}

/// Filling a concave shape is slow, so its footprint outlives changes to the scene.
#[derive(Clone, Debug)]
struct Known {
    shape: Shape,
    kind: (Body, Outlines),
    footprint: Footprint,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Casters {
    pub source: Option<Source>,
    pub casters: Vec<Caster>,
    pub corners: Vec<Corner>,
    /// Triangles over the corners, numbered as their shadows' near vertices are: doubled.
    pub fill: Vec<u32>,
    pub roofs: Vec<Roof>,
    known: Vec<Option<Known>>,
}

impl Casters {
    pub fn refill(&mut self, scene: &Scene, source: Source, origin: Point) {
        self.source = Some(source);
        self.casters.clear();
        self.corners.clear();
        self.fill.clear();
        self.roofs.clear();
        let mut known = std::mem::take(&mut self.known);
        for (id, occluder) in scene.occluders() {
            let rules = occluder.rules;
            if rules.open || rules.height == 0.0 || !rules.blocks.intersects(source.channels) {
                continue;
            }
            let place = occluder.transform.translated(-origin);
            if let Some(side) = rules.one_way {
                self.add_one_way(occluder, side, origin);
                continue;
            }
            known.resize(known.len().max(id.index() + 1), None);
            let (slot, kind) = (&mut known[id.index()], (occluder.body(), source.outlines));
            slot.take_if(|known| known.kind != kind || known.shape != *occluder.shape());
            let Known { footprint, .. } = slot.get_or_insert_with(|| {
                let footprint = Footprint::new(occluder, source.outlines);
                Known { shape: occluder.shape().clone(), kind, footprint }
            });
            if rules.lit && occluder.body() == Body::Solid && !footprint.triangles.is_empty() {
                let middle = place.apply(centroid(footprint));
                self.roofs.push(Roof { caster: self.casters.len(), middle });
            }
            self.add(footprint, &place, rules);
        }
        self.known = known;
    }

    /// Each edge casts alone, as the sun may be on the blocking side of some and not of others.
    fn add_one_way(&mut self, occluder: &Occluder, side: Side, origin: Point) {
        let is_mirrored = occluder.shape().is_closed() && occluder.transform.flips();
        for [from, to] in occluder.edges().filter(|[from, to]| from != to) {
            let ends = if (side == Side::Left) != is_mirrored { [from, to] } else { [to, from] };
            let first = self.corners.len();
            self.add(&Footprint::of_edge(ends), &Transform::at(-origin), occluder.rules);
            if let Some(caster) = self.casters.last_mut() {
                caster.casts_toward = Some(self.corners[first].normal);
            }
        }
    }

    fn add(&mut self, footprint: &Footprint, place: &Transform, Rules { base, height, .. }: Rules) {
        let (first, fill_start) = (self.corners.len() as u32, self.fill.len() as u32);
        let Footprint { points, next, triangles } = footprint;
        self.corners.extend(points.iter().map(|point| Corner {
            position: place.apply(point).into(),
            normal: [0.0; 2],
            next: 0,
        }));
        let flips = place.flips();
        for (from, &to) in (0..).zip(next) {
            let (from, to) = if flips { (to, from) } else { (from, to) };
            let along = place.apply_to_direction(points[to as usize] - points[from as usize]);
            let corner = &mut self.corners[(first + from) as usize];
            corner.normal = (along.left() / -along.length().max(f64::MIN_POSITIVE)).into();
            corner.next = first + to;
        }
        for &[a, b, c] in triangles {
            self.fill.extend(if flips { [a, c, b] } else { [a, b, c] }.map(|i| 2 * (first + i)));
        }
        self.casters.push(Caster {
            corners: first..self.corners.len() as u32,
            fill: fill_start..self.fill.len() as u32,
            base,
            height,
            casts_toward: None,
        });
    }
}

fn centroid(Footprint { points, triangles, .. }: &Footprint) -> Point {
    let (mut sum, mut total) = (Point::ZERO, 0.0);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|i| points[i as usize] - points[0]);
        let area = (b - a).cross(c - a);
        (sum, total) = (sum + (a + b + c) * area, total + 3.0 * area);
    }
    points[0] + sum / total.max(f64::MIN_POSITIVE)
}

pub(super) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
