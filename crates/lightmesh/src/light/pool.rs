//! The pool of light that one source casts, kept until something in its range changes.

use std::f64::consts::TAU;

use super::penumbra::{self, Penumbrae};
use super::shape::Shape;
use super::soak::{self, Soak};
use super::source::Source;
use super::walls::{self, Wall};
use crate::scene::Effect;
use crate::{Edge, EdgeKind, Error, Eye, Point, Region, Scene};

/// The fewest points of a source that are viewed from, where penumbrae have no closed form.
const SAMPLES: usize = 128;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// All that a pool's shape depends on, besides the scene.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Caster {
    /// It has a range.
    pub eye: Eye,
    pub source_radius: f64,
    pub soak: f64,
}

impl Caster {
    /// Whether its pool is just its region.
    pub fn is_plain(&self) -> bool {
        self.source_radius == 0.0 && self.soak == 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    /// What it was cast for, and the scene's revision when it was last found right.
    cast: Option<(Caster, u64)>,
    /// Of the walls in range, where hidden ones matter too.
    fingerprint: u64,
    is_soft: bool,
    pub region: Region,
    pub shape: Shape,
}

/// Buffers that casting needs only while it runs.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    edges: Vec<Edge>,
    rim: Vec<Edge>,
    walls: Vec<Wall>,
    region: Region,
    source: Source,
    samples: Vec<Point>,
    penumbrae: Penumbrae,
    soak: Soak,
}

impl Pool {
    /// Whether it is known to be right for this caster, without looking at any wall.
    pub fn is_fresh(&self, scene: &Scene, caster: &Caster) -> bool {
        self.cast
            .as_ref()
            .is_some_and(|(old, revision)| *revision == scene.revision() && old == caster)
    }

    /// Brings it up to date, and returns whether that changed it.
    pub fn refresh(
        &mut self,
        scene: &Scene,
        caster: &Caster,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        if self.is_fresh(scene, caster) {
            return Ok(false);
        }
        let is_same = self.cast.take().is_some_and(|(old, _)| old == *caster);
        let mut is_changed = !(is_same && scene.is_current(&self.region));
        if is_changed {
            scene.view_into(&caster.eye, &mut self.region)?;
        }
        if !caster.is_plain() && !self.region.is_empty() {
            let fingerprint =
                walls::gather(scene, &caster.eye, self.region.eye(), &mut scratch.walls)?;
            is_changed |= std::mem::replace(&mut self.fingerprint, fingerprint) != fingerprint;
        }
        if is_changed {
            self.reshape(scene, caster, scratch)?;
        }
        self.cast = Some((caster.clone(), scene.revision()));
        Ok(is_changed)
    }

    /// The share of the source that reaches `point`, if it is in range and in the cone.
    pub fn share(&self, point: Point) -> f32 {
        let offset = point - self.region.eye();
        let is_seen = (!self.is_soft || offset == Point::ZERO) && self.region.contains(point);
        if is_seen { 1.0 } else { self.shape.share(offset) }
    }

    fn reshape(
        &mut self,
        scene: &Scene,
        caster: &Caster,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.shape.clear();
        if self.region.is_empty() {
            return Ok(());
        }
        let (center, contact) = (self.region.eye(), scene.contact_tolerance());
        let radius = caster.source_radius.min(self.region.reach());
        // A source no larger than the scene's rounding is a point.
        self.is_soft = radius > 16.0 * contact;
        if self.is_soft && self.needs_samples(scene, caster, radius, scratch)? {
            self.add_samples(scene, caster, radius, scratch)?;
        } else {
            self.region.edges_into(&mut scratch.edges);
            self.shape.add_fan(&self.region, &scratch.edges, center);
            if self.is_soft {
                self.add_penumbrae(scene, caster, radius, scratch)?;
            }
        }
        if caster.soak > 0.0 { self.add_soak(scene, caster, scratch) } else { Ok(()) }
    }

    /// Whether light can come and go other than by sweeping over a corner: through terrain, at a
    /// one-way wall within the source, or where the centre is on a corner or on both sides of a wall.
    fn needs_samples(
        &self,
        scene: &Scene,
        caster: &Caster,
        radius: f64,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        let contact = scene.contact_tolerance();
        for wall in &scratch.walls {
            if wall.effects.contains(&Effect::Terrain) {
                return Ok(true);
            }
            if !wall.is_near(Point::ZERO, radius) {
                continue;
            }
            let [from, to] = wall.ends;
            let facing = wall.effects[usize::from(from.cross(to) < 0.0)];
            if facing == Effect::Passes || wall.ends.iter().any(|end| end.length() <= contact) {
                return Ok(true);
            }
            if wall.is_near(Point::ZERO, contact) {
                scene.view_into(all_round(caster, radius), &mut scratch.region)?;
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

    /// Adds a fan from each of many points, evenly spread over the part of the source that shines.
    fn add_samples(
        &mut self,
        scene: &Scene,
        caster: &Caster,
        radius: f64,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let Scratch { edges, region, samples, .. } = scratch;
        let center = self.region.eye();
        scene.view_into(all_round(caster, radius), region)?;
        let share = region.area() / (radius * radius * TAU / 2.0);
        let count = (SAMPLES as f64 / share.max(1.0 / 64.0)).round();
        let spiral = (0..count as u32).map(|index| {
            let place = f64::from(index) + 0.5;
            center + Point::from_angle(place * GOLDEN_ANGLE) * (radius * (place / count).sqrt())
        });
        samples.clear();
        samples.extend(spiral.filter(|sample| region.contains(sample)));
        let mut eye = all_round(caster, (self.region.reach() + radius).min(crate::MAX_COORDINATE));
        for &sample in &*samples {
            eye.position = sample;
            scene.view_into(&eye, region)?;
            // A point inside a lit solid is seen from the centre, but gives no light.
            if !region.is_empty() {
                region.edges_into(edges);
                self.shape.add_fan(region, edges, center);
            }
        }
        if self.shape.is_empty() {
            self.region.edges_into(edges);
            self.shape.add_fan(&self.region, edges, center);
        }
        Ok(())
    }

    fn add_penumbrae(
        &mut self,
        scene: &Scene,
        caster: &Caster,
        radius: f64,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let Scratch { edges, rim, walls, region, source, penumbrae, .. } = scratch;
        let (center, range) = (self.region.eye(), self.region.reach());
        // Penumbrae enter a cone from corners outside it.
        if caster.eye.fov < TAU {
            scene.view_into(all_round(caster, range), region)?;
            region.edges_into(edges);
        }
        source.set_whole(radius);
        if walls.iter().any(|wall| wall.is_near(Point::ZERO, radius)) {
            scene.view_into(all_round(caster, radius), region)?;
            region.edges_into(rim);
            source.set_part(radius, center, rim);
        }
        // Distinct corners are at least a cell apart, and the tolerance is at least two cells.
        let contact = (scene.contact_tolerance() * 1e-2).min(range * 1e-9);
        penumbrae.build(
            &penumbra::Setting { source, walls, range, contact },
            center,
            edges,
            &mut self.shape.quads,
        );
        Ok(())
    }

    fn add_soak(
        &mut self,
        scene: &Scene,
        caster: &Caster,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let Scratch { edges, walls, soak, .. } = scratch;
        let center = self.region.eye();
        let is_solid = |offset: Point| {
            let mut eye = caster.eye.clone();
            eye.position = center + offset;
            let is_inside = scene.bounds().is_none_or(|bounds| bounds.contains(eye.position));
            Ok(is_inside && eye.position.is_usable() && scene.is_solid(eye)?)
        };
        let setting = soak::Setting {
            walls,
            depth: caster.soak.min(self.region.reach()),
            contact: scene.contact_tolerance(),
            soft: self.is_soft.then_some(&self.shape),
            is_solid: &is_solid,
        };
        self.region.edges_into(edges);
        soak.quads.clear();
        for edge in edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Wall(_))) {
            soak.add_face(&setting, [edge.from - center, edge.to - center])?;
        }
        self.shape.quads.append(&mut soak.quads);
        Ok(())
    }
}

fn all_round(caster: &Caster, range: f64) -> Eye {
    caster.eye.clone().cone(0.0, TAU).range(range)
}
