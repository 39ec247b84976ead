//! Turns stretches of wall into occluders that give nothing else away.

use std::cmp::Ordering;

use crate::base::{OccluderId, Point};
use crate::geometry::Shape;
use crate::light::Light;
use crate::scene::{Body, Channels, Occluder, Rules, Scene, Side};
use crate::sight::MetWall;

/// A stretch is drawn out across the line of sight by this share of its distance, and by some contact
/// tolerances, so that rounding opens no crack between it and the corner that hides the rest.
const OVERLAP: f64 = 1e-5;

pub(super) struct ToldWalls<'a> {
    scene: &'a Scene,
    /// Those that lights shine through, and so must be able to name.
    named: Vec<OccluderId>,
    whole: Vec<OccluderId>,
    parts: Vec<Part>,
}

struct Part {
    owner: OccluderId,
    is_seal: bool,
    rules: Rules,
    ends: [Point; 2],
}

/// For each occluder that is told whole, its id in the scene. Its place here is its index for the client.
pub(super) struct Ids(Vec<OccluderId>);

impl Ids {
    /// The light, with the client's ids.
    pub fn light(&self, light: &Light) -> Light {
        let places = light.ignored.iter().filter_map(|id| self.0.iter().position(|it| it == id));
        let ignored = places.map(|index| OccluderId { index: index as u32, generation: 0 });
        Light { ignored: ignored.collect(), ..light.clone() }
    }
}

impl<'a> ToldWalls<'a> {
    pub fn new<'i>(scene: &'a Scene, named: impl Iterator<Item = &'i OccluderId>) -> Self {
        Self { scene, named: named.copied().collect(), whole: Vec::new(), parts: Vec::new() }
    }

    /// As [`Self::add`], for a wall in plain view: a door is told even if it stops nothing.
    pub fn show(&mut self, wall: MetWall, source: Point, channels: Channels) {
        let is_door = |it: &Occluder| it.rules.door && !it.rules.secret;
        if !wall.is_seal && self.scene.occluder(wall.owner).is_ok_and(is_door) {
            self.whole.push(wall.owner);
        }
        self.add(wall, source, channels);
    }

    /// Takes the stretches that were met from `source`, if they do anything on these channels.
    pub fn add(&mut self, wall: MetWall, source: Point, channels: Channels) {
        let Ok(occluder @ Occluder { rules, .. }) = self.scene.occluder(wall.owner) else { return };
        if rules.open || !rules.blocks.intersects(channels) || wall.stretches.is_empty() {
            return;
        }
        let is_opaque = rules.base == 0.0
            && rules.height == f64::INFINITY
            && rules.tint.is_none()
            && rules.terrain == Channels::NONE
            && !rules.lit;
        let needs_all = rules.thresholded() != Channels::NONE
            || (occluder.body() == Body::Solid && !is_opaque)
            || self.named.contains(&wall.owner);
        if needs_all && !wall.is_seal && occluder.body() != Body::Floor {
            return self.whole.push(wall.owner);
        }
        let one_way = rules.one_way.filter(|_| !wall.is_seal);
        let rules = Rules { door: false, secret: false, locked: false, one_way, ..*rules };
        let ([a, b], tolerance) = (wall.ends, self.scene.contact_tolerance());
        for stretch in wall.stretches {
            let ends = [(stretch[0], -1.0), (stretch[1], 1.0)].map(|(share, outward)| {
                let sight = a + (b - a) * share - source;
                let across = (b - a).cross(sight).abs() / sight.length();
                let more = (8.0 * tolerance + OVERLAP * sight.length()) / across;
                match share + if more.is_finite() { outward * more.min(0.01) } else { 0.0 } {
                    ..=0.0 => a,
                    1.0.. => b,
                    share => a + (b - a) * share,
                }
            });
            self.parts.push(Part { owner: wall.owner, is_seal: wall.is_seal, rules, ends });
        }
    }

    pub fn occluders(&mut self) -> (Vec<Occluder>, Ids) {
        self.whole.sort_unstable_by_key(|id| id.index);
        self.whole.dedup();
        let whole = self.whole.iter().filter_map(|&id| self.scene.occluder(id).ok()).map(|it| {
            let door = it.rules.door && !it.rules.secret;
            let mut told = it.clone();
            told.rules = Rules { door, secret: false, locked: false, ..it.rules };
            told.tag = told.tag.filter(|_| door);
            told
        });
        let is_told =
            |id: &OccluderId| self.whole.binary_search_by_key(&id.index, |it| it.index).is_ok();
        let parts = self.parts.iter().filter(|it| it.is_seal || !is_told(&it.owner));
        let parts = joined(
            parts.map(|it| (it.rules, it.ends)).collect(),
            2.0 * self.scene.contact_tolerance(),
        );
        let parts = parts.into_iter().map(|(rules, [from, to])| {
            let mut wall = Occluder::wall(Shape::segment(from, to));
            wall.rules = rules;
            wall
        });
        (whole.chain(parts).collect(), Ids(self.whole.clone()))
    }
}

/// Makes one of the parts that have the same rules, lie in line and meet. Neither their ends, their
/// direction nor their order then shows where one wall stopped and the next began.
fn joined(mut parts: Vec<(Rules, [Point; 2])>, tolerance: f64) -> Vec<(Rules, [Point; 2])> {
    let key = |point: Point| (point.x, point.y);
    for (rules, ends) in &mut parts {
        if key(ends[1]) < key(ends[0]) {
            ends.reverse();
            rules.one_way =
                rules.one_way.map(|side| if side == Side::Left { Side::Right } else { Side::Left });
        }
    }
    let order = |a: &(Rules, [Point; 2]), b: &(Rules, [Point; 2])| {
        a.1.map(key).partial_cmp(&b.1.map(key)).unwrap_or(Ordering::Equal)
    };
    parts.sort_by(order);
    let (mut done, mut open) = (Vec::new(), Vec::<(Rules, [Point; 2])>::new());
    for (rules, [from, to]) in parts {
        done.extend(open.extract_if(.., |it| it.1[1].x + tolerance < from.x));
        let is_near = |point: Point, ends| point.squared_distance_to(ends) <= tolerance * tolerance;
        let continued = open.iter_mut().find(|(own, [start, end])| {
            *own == rules
                && is_near(from, [*start, *end])
                && (is_near(to, [*start, *end]) || is_near(*end, [*start, to]))
        });
        match continued {
            Some((_, [start, end])) if (to - *start).length() > (*end - *start).length() => {
                *end = to
            }
            Some(_) => {}
            None => open.push((rules, [from, to])),
        }
    }
    done.append(&mut open);
    done.sort_by(order);
    done
}
