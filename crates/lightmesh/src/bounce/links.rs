//! From one view to the weights of the patches in it.

use std::f64::consts::{PI, TAU};

use super::Setup;
use super::faces::{Face, Faces, Rgb, key_of};
use crate::base::{Error, Point, Rect};
use crate::scene::{Scene, Strictness};
use crate::sight::{Eye, Region, Status};

/// A node that looks wider than this many radians gives way to its two halves.
const WIDEST: f64 = 0.3;
/// A smaller weight may be rounding at a junction, and so belong to the next room.
const LEAST_WEIGHT: f64 = 1e-6;
const SECTORS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub node: u32,
    pub weight: f32,
}

/// Where a view is taken from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub position: Point,
    /// The unit vector away from any wall that it is on.
    pub outward: Point,
    /// A patch weighs what it sees by the cosine, and a probe evenly.
    pub is_patch: bool,
}

/// What a patch or a probe sees.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub is_linked: bool,
    pub is_in_solid: bool,
    pub links: Box<[Link]>,
    /// The weight of the sky, and the weighted sum of the reflectances.
    pub sky: f32,
    pub returned: Rgb,
    /// No wall in each sector of the turn is seen farther than this.
    depths: [f32; SECTORS],
}

/// What one thread keeps from view to view.
#[derive(Default)]
pub(super) struct Linker {
    region: Region,
    links: Vec<Link>,
}

impl Sample {
    #[inline]
    pub fn gather(&self, values: &[Rgb]) -> Rgb {
        let add = |sum: Rgb, &Link { node, weight }: &Link| {
            let value = values[node as usize];
            std::array::from_fn(|k| sum[k] + value[k] * weight)
        };
        // Two sums do not wait for each other.
        let (pairs, rest) = self.links.as_chunks();
        let [even, odd] =
            pairs.iter().fold([[0.0; 4]; 2], |[even, odd], [a, b]| [add(even, a), add(odd, b)]);
        rest.iter().fold(std::array::from_fn(|k| even[k] + odd[k]), add)
    }

    pub fn depth(&self) -> f64 {
        self.depths.into_iter().fold(0.0, f32::max).into()
    }

    /// Whether any of `place` may be in its view from this position.
    pub fn may_see(&self, position: Point, place: Rect) -> bool {
        let distance = (place.clamp(position) - position).length();
        let corners = place.corners().map(|corner| corner - position);
        let outermost = |sign: f64| {
            corners
                .into_iter()
                .reduce(|a, b| if a.cross(b) * sign > 0.0 { b } else { a })
                .unwrap_or_default()
        };
        distance == 0.0
            || sectors([outermost(-1.0), outermost(1.0)])
                .any(|it| f64::from(self.depths[it]) >= distance)
    }
}

/// The sectors from one direction to another, less than half a turn on.
#[inline]
fn sectors(ends: [Point; 2]) -> impl Iterator<Item = usize> {
    let [first, last] = ends.map(|end| (end.pseudo_angle() * (SECTORS / 4) as f64) as usize);
    // Rounding may have swapped two that all but coincide.
    let count = Some((last + SECTORS - first % SECTORS) % SECTORS)
        .filter(|&it| it < SECTORS - 1)
        .unwrap_or(0);
    (first..=first + count).map(|sector| sector % SECTORS)
}

impl Station {
    /// The weight of the bearings from one direction to another.
    #[inline]
    fn weight(&self, [a, b]: [Point; 2]) -> f64 {
        if self.is_patch {
            return (self.outward.cross(b) / b.length() - self.outward.cross(a) / a.length()) / 2.0;
        }
        let (sin, cos) = (a.cross(b), a.dot(b));
        if sin > 0.4 * cos {
            return a.angle_to(b) / TAU;
        }
        // Within 1e-5 of the arctangent, in a fifth of the time.
        let t = sin / cos;
        t * (15.0 + 4.0 * t * t) / ((15.0 + 9.0 * t * t) * TAU)
    }
}

impl Linker {
    /// The sample of a station, or else the walls in its view that have no faces yet.
    pub fn link(
        &mut self,
        (scene, setup, faces): (&Scene, &Setup, &Faces),
        station: Station,
    ) -> Result<Result<Sample, Vec<[Point; 2]>>, Error> {
        let Station { position, outward, is_patch } = station;
        let mut eye =
            Eye::at(position).range(setup.reach).channels(setup.channels).mounted(outward);
        if is_patch {
            eye = eye.cone(libm::atan2(outward.y, outward.x), PI - 1e-6);
        }
        scene.fill_hull(&eye, Strictness::EveryWall, &mut self.region)?;
        let is_in_solid = self.region.status() == Status::InsideSolid;
        let (mut sample, mut missing) =
            (Sample { is_linked: true, is_in_solid, ..Sample::default() }, Vec::new());
        let (center, links) = (self.region.eye(), &mut self.links);
        links.clear();
        self.region.for_each_sighting(|seen, wall| {
            let depth = seen[0].dot(seen[0]).max(seen[1].dot(seen[1])).sqrt() as f32 * 1.001;
            sectors(seen)
                .for_each(|sector| sample.depths[sector] = sample.depths[sector].max(depth));
            let Some(ends @ [a, b]) = wall else {
                sample.sky += station.weight(seen) as f32;
                return;
            };
            let Some(wall) = faces.walls.get(&key_of(ends)) else { return missing.push(ends) };
            let (start, along) = (a - center, (b - a) / (b - a).length());
            let [from, to] = seen.map(|end| along.dot(end - start));
            let parts = &wall.parts[wall.parts.partition_point(|it| it.0.span[1] <= from)..];
            for (surface, face) in parts.iter().take_while(|it| it.0.span[0] < to) {
                let seen = Sighting {
                    station: &station,
                    start,
                    along,
                    span: [from, to],
                    face: &faces.all[*face as usize],
                };
                let weight = seen.descend(1, surface.span, links);
                let reflects = <[f32; 3]>::from(surface.reflects);
                (0..3).for_each(|k| sample.returned[k] += reflects[k] * weight);
            }
        });
        sample.links = links[..].into();
        // What is left of the sky between two walls that meet is rounding.
        sample.sky *= f32::from(f64::from(sample.sky) > LEAST_WEIGHT);
        Ok(if missing.is_empty() { Ok(sample) } else { Err(missing) })
    }
}

/// A stretch of a wall that a station sees, measured from that.
struct Sighting<'a> {
    station: &'a Station,
    start: Point,
    along: Point,
    span: [f64; 2],
    face: &'a Face,
}

impl Sighting<'_> {
    /// Links the coarsest nodes under one that look narrow enough, and returns their weight.
    fn descend(&self, node: u32, [from, to]: [f64; 2], links: &mut Vec<Link>) -> f32 {
        let (first, last) = (from.max(self.span[0]), to.min(self.span[1]));
        if first >= last {
            return 0.0;
        }
        let point = |distance: f64| self.start + self.along * distance;
        let (a, b) = (point(from), point(to));
        let is_narrow = a.cross(b) < WIDEST * a.dot(b) && 2.0 * (last - first) > to - from;
        if node < self.face.count && !is_narrow {
            let middle = from.midpoint(to);
            return self.descend(2 * node, [from, middle], links)
                + self.descend(2 * node + 1, [middle, to], links);
        }
        let weight = self.station.weight([point(first), point(last)]);
        if weight <= LEAST_WEIGHT {
            return 0.0;
        }
        links.push(Link { node: self.face.first + node, weight: weight as f32 });
        weight as f32
    }
}
