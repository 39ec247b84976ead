//! The shadows that one source casts, kept until something in its range changes.

use std::f64::consts::TAU;

use super::disc::Disc;
use super::penumbra::{PenumbraInput, Penumbrae};
use super::shapes::LitShapes;
use super::soak;
use super::soak::{Soak, SoakInput};
use super::walls::Walls;
use crate::base::{Error, MAX_COORDINATE, Point, Rect};
use crate::scene::{Effect, Scene};
use crate::sight::{Edge, Eye, Region};

/// The fewest points of a source that are viewed from, where penumbrae have no closed form.
const SAMPLES: usize = 128;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// All that a lamp's shadows depend on, besides the scene.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    /// It has a range.
    pub eye: Eye,
    pub source_radius: f64,
    pub soak: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LampShadows {
    /// What it was cast for, and the scene's revision when it was last found right.
    cast: Option<(Source, u64)>,
    /// Within this distance hidden walls matter too.
    horizon: f64,
    is_soft: bool,
    pub region: Region,
    pub shapes: LitShapes,
}

/// Buffers that casting needs only while it runs.
#[derive(Debug, Default)]
pub(crate) struct CastScratch {
    edges: Vec<Edge>,
    rim: Vec<Edge>,
    walls: Walls,
    region: Region,
    disc: Disc,
    samples: Vec<Point>,
    penumbrae: Penumbrae,
    soak: Soak,
}

impl LampShadows {
    /// Whether it is known to be right for this source, without looking at any wall.
    pub fn is_fresh(&self, scene: &Scene, source: &Source) -> bool {
        self.cast
            .as_ref()
            .is_some_and(|(old, revision)| *revision == scene.revision() && old == source)
    }

    /// Brings it up to date, and returns whether that changed it.
    pub fn refresh(
        &mut self,
        scene: &Scene,
        source: &Source,
        scratch: &mut CastScratch,
    ) -> Result<bool, Error> {
        let since = self.cast.take().filter(|(old, _)| old == source).map(|(_, revision)| revision);
        let is_seen_alike = since.is_some() && scene.is_current(&self.region);
        if !is_seen_alike {
            scene.view_into(&source.eye, &mut self.region)?;
        }
        let is_changed =
            !is_seen_alike || since.is_some_and(|since| self.is_disturbed(scene, since));
        if is_changed {
            self.reshape(scene, source, scratch)?;
        }
        self.cast = Some((source.clone(), scene.revision()));
        Ok(is_changed)
    }

    /// Whether an edit after this revision may have come within the horizon.
    fn is_disturbed(&self, scene: &Scene, revision: u64) -> bool {
        let (center, reach) = (self.region.eye(), self.horizon + scene.contact_tolerance());
        let square = Rect::new(center, center).padded(reach);
        let is_near = |place: Rect| {
            place.overlaps(square) && (place.clamp(center) - center).length() <= reach
        };
        self.horizon > 0.0 && scene.changes().since(revision).is_none_or(|mut all| all.any(is_near))
    }

    /// The share of the source that reaches `point`, if it is in range and in the cone.
    pub fn share(&self, point: Point) -> f32 {
        let offset = point - self.region.eye();
        let is_seen = (!self.is_soft || offset == Point::ZERO) && self.region.contains(point);
        let is_plain = !self.is_soft && self.shapes.quads.is_empty();
        if is_seen || is_plain { is_seen.into() } else { self.shapes.share(offset) }
    }

    /// Whether any free ground in `area` may get a share.
    pub fn may_light(&self, area: Rect) -> bool {
        let center = self.region.eye();
        self.region.nears(area, 0.0)
            || self.is_soft
                && self.shapes.may_soften(Rect::new(area.min - center, area.max - center))
    }

    fn reshape(
        &mut self,
        scene: &Scene,
        source: &Source,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        self.shapes.clear();
        self.horizon = 0.0;
        if self.region.is_empty() {
            return Ok(());
        }
        let (center, range) = (self.region.eye(), self.region.reach());
        let radius = source.source_radius.min(range);
        // A source no larger than the scene's rounding is a point.
        self.is_soft = radius > 16.0 * scene.contact_tolerance();
        self.region.edges_into(&mut scratch.edges);
        self.shapes.add_fan(&self.region, &scratch.edges, center);
        let faces = scratch.edges.iter().filter(|edge| soak::is_face(edge, center));
        // A strip may reach past the range, and is right only if all the walls in it are known.
        let soaked = (source.soak > 0.0)
            .then(|| farthest(faces, center) + soak::DEEPEST * source.soak.min(range));
        if self.is_soft {
            self.soften(scene, source, (radius, soaked.unwrap_or(0.0)), scratch)?;
        } else if let Some(horizon) = soaked {
            scratch.walls.gather(scene, &source.eye, (center, 0.0), horizon)?;
            self.horizon = horizon;
        }
        if soaked.is_some() { self.add_soak(scene, source, scratch) } else { Ok(()) }
    }

    /// Makes the shadows of the fan soft. Walls are gathered out to `least`, or as far as the light
    /// turns out to get: in a closed room, its range costs nothing.
    fn soften(
        &mut self,
        scene: &Scene,
        source: &Source,
        (radius, least): (f64, f64),
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        let (center, range) = (self.region.eye(), self.region.reach());
        // Penumbrae enter a cone from corners outside it.
        if source.eye.fov < TAU {
            scene.view_into(all_round(source, range), &mut scratch.region)?;
            scratch.region.edges_into(&mut scratch.edges);
        }
        let mut wanted = least.max(1.25 * farthest(scratch.edges.iter(), center) + radius);
        loop {
            self.horizon = if wanted < 0.8 * range { wanted } else { range.max(least) };
            scratch.walls.gather(scene, &source.eye, (center, radius), self.horizon)?;
            if self.needs_samples(scene, source, radius, scratch)? {
                self.horizon = self.horizon.max(range + radius);
                return self.take_samples(scene, source, radius, scratch);
            }
            if self.add_penumbrae(scene, source, radius, scratch)? {
                return Ok(());
            }
            self.shapes.quads.clear();
            wanted *= 2.0;
        }
    }

    /// Whether light can come and go other than by sweeping over a corner: through terrain, at a
    /// one-way wall within the source, or where the centre is on a corner or on both sides of a wall.
    fn needs_samples(
        &self,
        scene: &Scene,
        source: &Source,
        radius: f64,
        scratch: &mut CastScratch,
    ) -> Result<bool, Error> {
        let contact = scene.contact_tolerance();
        if scratch.walls.all.iter().any(|wall| wall.effects.contains(&Effect::Terrain)) {
            return Ok(true);
        }
        for wall in scratch.walls.within(radius) {
            let [from, to] = wall.ends;
            let facing = wall.effects[usize::from(from.cross(to) < 0.0)];
            if facing == Effect::Passes || wall.ends.iter().any(|end| end.length() <= contact) {
                return Ok(true);
            }
            if wall.distance <= contact {
                scene.view_into(all_round(source, radius), &mut scratch.region)?;
                let aside = (to - from).left() * (8.0 * contact / (to - from).length());
                if [aside, -aside]
                    .iter()
                    .all(|&side| scratch.region.contains(self.region.eye() + side))
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Becomes a fan from each of many points, evenly spread over the part of the source that shines.
    /// That part ends at any wall, even one that its centre sees through: from beyond a terrain wall
    /// it would pass one more, and from beyond a one-way wall it would not light its own side.
    fn take_samples(
        &mut self,
        scene: &Scene,
        source: &Source,
        radius: f64,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        let CastScratch { edges, region, samples, walls, .. } = scratch;
        let center = self.region.eye();
        self.shapes.clear();
        scene.view_into(all_round(source, radius), region)?;
        let contact = scene.contact_tolerance();
        let shines = |&offset: &Point| {
            region.contains(center + offset)
                && !walls
                    .within(radius)
                    .any(|wall| wall.distance > contact && wall.is_before(offset))
        };
        let spiral = |count: usize| {
            (0..count).map(move |index| {
                let place = index as f64 + 0.5;
                Point::from_angle(place * GOLDEN_ANGLE) * (radius * (place / count as f64).sqrt())
            })
        };
        // So many over the whole disc leave about `SAMPLES` in the part that shines.
        let count = SAMPLES * SAMPLES / spiral(SAMPLES).filter(shines).count().max(2);
        samples.clear();
        samples.extend(spiral(count).filter(shines).map(|offset| center + offset));
        let mut eye = all_round(source, (self.region.reach() + radius).min(MAX_COORDINATE));
        for &sample in &*samples {
            eye.position = sample;
            scene.view_into(&eye, region)?;
            // A point inside a lit solid is seen from the centre, but gives no light.
            if !region.is_empty() {
                region.edges_into(edges);
                self.shapes.add_fan(region, edges, center);
            }
        }
        if self.shapes.is_empty() {
            self.region.edges_into(edges);
            self.shapes.add_fan(&self.region, edges, center);
        }
        Ok(())
    }

    /// Returns whether the walls that were gathered were enough.
    fn add_penumbrae(
        &mut self,
        scene: &Scene,
        source: &Source,
        radius: f64,
        scratch: &mut CastScratch,
    ) -> Result<bool, Error> {
        let CastScratch { edges, rim, walls, region, disc, penumbrae, .. } = scratch;
        let (center, range) = (self.region.eye(), self.region.reach());
        disc.set_whole(radius);
        if walls.within(radius).next().is_some() {
            scene.view_into(all_round(source, radius), region)?;
            region.edges_into(rim);
            disc.set_part(radius, center, rim);
        }
        // Distinct corners are at least a grid unit apart, and the tolerance is at least two grid units.
        let contact = (scene.contact_tolerance() * 1e-2).min(range * 1e-9);
        let input = PenumbraInput { disc, walls, range, contact };
        Ok(penumbrae.build(&input, center, edges, &mut self.shapes.quads))
    }

    fn add_soak(
        &mut self,
        scene: &Scene,
        source: &Source,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        let CastScratch { edges, walls, soak, .. } = scratch;
        let center = self.region.eye();
        let is_opaque = scene.opaque_to(&source.eye)?;
        let input = SoakInput {
            walls,
            depth: source.soak.min(self.region.reach()),
            contact: scene.contact_tolerance(),
            soft: self.is_soft.then_some(&self.shapes),
            is_opaque: &|offset| is_opaque(center + offset),
        };
        self.region.edges_into(edges);
        soak.build(&input, center, edges);
        self.shapes.quads.append(&mut soak.quads);
        Ok(())
    }
}

fn all_round(source: &Source, range: f64) -> Eye {
    source.eye.clone().cone(0.0, TAU).range(range)
}

/// How far from `center` the farthest of these edges ends.
fn farthest<'a>(edges: impl Iterator<Item = &'a Edge>, center: Point) -> f64 {
    let offsets = edges.flat_map(|edge| [edge.from - center, edge.to - center]);
    offsets.fold(0.0, |most, offset| offset.dot(offset).max(most)).sqrt()
}
