//! The shadows that one source casts, kept until something in its range changes.

use std::f64::consts::TAU;
use std::ops::Add;

use super::disc::Disc;
use super::fades::Fades;
use super::layers::Layers;
use super::penumbra::{Filtering, PenumbraInput, Penumbrae};
use super::soak::{self, Soak, SoakInput};
use super::walls::Walls;
use crate::base::{Color, Error, OccluderId, Point, Rect};
use crate::scene::{Scene, Strictness};
use crate::sight::spans::{Barriers, Cutter, Rings, Tint};
use crate::sight::{Edge, Eye, Region};

/// All that a lamp's shadows depend on, besides the scene.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    /// It has a range.
    pub eye: Eye,
    pub source_radius: f64,
    pub soak: f64,
    /// Whether it is a light, which glass tints and which lights the tops of low solids, or a viewer.
    pub is_light: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LampShadows {
    /// What it was cast for, and the scene's revision when it was last found right.
    cast: Option<(Source, u64)>,
    /// Within this distance hidden walls matter too.
    horizon: f64,
    is_soft: bool,
    /// Whether barriers have cut the region into spans.
    pub is_cut: bool,
    /// The hull of the source's centre.
    pub region: Region,
    pub layers: Layers,
}

/// Buffers that casting needs only while it runs.
#[derive(Debug, Default)]
pub(crate) struct CastScratch {
    edges: Vec<Edge>,
    /// The hull of a spot light without its cone, and the edges of that.
    all_round: (Region, Vec<Edge>),
    walls: Walls,
    barriers: Barriers,
    cutter: Cutter,
    rings: Rings,
    disc: Disc,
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
            scene.fill_hull(&source.eye, Strictness::ByRules, &mut self.region)?;
            if source.source_radius > 0.0 {
                self.step_off_corner(scene, &source.eye, &mut scratch.all_round.0)?;
            }
        }
        let is_changed =
            !is_seen_alike || since.is_some_and(|since| self.is_disturbed(scene, since));
        if is_changed {
            self.reshape(scene, source, scratch)?;
        }
        self.cast = Some((source.clone(), scene.revision()));
        Ok(is_changed)
    }

    /// On a solid's very corner, that corner would have no direction to cast its penumbra in.
    fn step_off_corner(
        &mut self,
        scene: &Scene,
        eye: &Eye,
        spare: &mut Region,
    ) -> Result<(), Error> {
        let wedges = &self.region.wedges;
        let is_solid = |index: usize| wedges[index % wedges.len()].end.owner == OccluderId::SOLID;
        let side = |opens: bool| {
            let index = (1..=wedges.len())
                .find(|&it| is_solid(it - 1) == opens && is_solid(it) != opens)?;
            let ray = wedges[index % wedges.len()].ray.to_point();
            Some(ray / ray.length())
        };
        let Some((right, left)) =
            side(true).zip(side(false)).filter(|(a, b)| a.cross(*b).abs() > 1e-6)
        else {
            return Ok(());
        };
        let (mut eye, away) = (eye.clone(), (right - left).left());
        eye.position = self.region.eye() + away * (8.0 * scene.contact_tolerance() / away.length());
        scene.fill_hull(&eye, Strictness::ByRules, spare)?;
        // A thin wall may meet the corner too, and the lamp lights both its sides.
        if spare.area() > 0.999 * self.region.area() {
            std::mem::swap(spare, &mut self.region);
        }
        Ok(())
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

    /// The share of each colour of the source that reaches `point`, if it is in range and in the cone.
    pub fn share(&self, point: Point) -> Color {
        self.share_by(point, |tint| tint)
    }

    /// As [`Self::share`], with another weight for each layer than its tint.
    #[inline]
    pub fn share_by(&self, point: Point, weight: impl Fn(Color) -> Color) -> Color {
        let offset = point - self.region.eye();
        let is_star = !self.is_cut && (!self.is_soft || offset == Point::ZERO);
        if is_star && self.region.contains(point) {
            weight(Color::WHITE)
        } else if is_star && self.layers.white.quads.is_empty() {
            Color::BLACK
        } else {
            // At the very eye, every fan has a corner.
            let offset = if offset == Point::ZERO { self.beside_center() } else { offset };
            let shares =
                self.layers.iter().map(|(tint, shapes)| weight(tint) * shapes.share(offset));
            shares.fold(Color::BLACK, Add::add)
        }
    }

    fn beside_center(&self) -> Point {
        let corners = self.layers.iter().flat_map(|(_, shapes)| shapes.triangles());
        let mut at_center = corners.filter(|corners| corners.contains(&Point::ZERO));
        at_center.next().map_or(Point::ZERO, |[a, b, c]| (a + b + c) * 1e-3)
    }

    /// Whether any free ground in `area` may get a share.
    pub fn may_light(&self, area: Rect) -> bool {
        let center = self.region.eye();
        let area_from_center = Rect::new(area.min - center, area.max - center);
        self.region.nears(area, 0.0)
            || self.is_soft && self.layers.iter().any(|(_, it)| it.may_soften(area_from_center))
    }

    fn reshape(
        &mut self,
        scene: &Scene,
        source: &Source,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        self.layers.clear();
        scratch.barriers.clear();
        (self.horizon, self.is_cut) = (0.0, false);
        if self.region.is_empty() {
            return Ok(());
        }
        let (center, range) = (self.region.eye(), self.region.reach());
        let radius = source.source_radius.min(range);
        // A source no larger than the scene's rounding is a point.
        self.is_soft = radius > 16.0 * scene.contact_tolerance();
        self.region.edges_into(&mut scratch.edges);
        let faces = scratch.edges.iter().filter(|edge| soak::is_face(edge, center));
        // A strip may reach past the range, and is right only if all the walls in it are known.
        let soaked = (source.soak > 0.0)
            .then(|| farthest(faces, center) + soak::DEEPEST * source.soak.min(range));
        if self.is_soft {
            self.soften(scene, source, (radius, soaked.unwrap_or(0.0)), scratch)?;
        } else {
            if let Some(horizon) = soaked {
                scratch.walls.collect(scene, &source.eye, center, horizon)?;
                scratch.walls.sort(0.0);
                self.horizon = horizon;
            }
            if Barriers::may_cut(scene, &source.eye, source.is_light) {
                let reach = farthest(scratch.edges.iter(), center);
                scratch.barriers.gather(
                    scene,
                    (&source.eye, &self.region),
                    reach,
                    source.is_light,
                )?;
            }
        }
        self.is_cut = scratch.barriers.cut_the_hull();
        if self.is_cut {
            return self.add_spans(scene, source, radius, scratch);
        }
        self.layers.white.add_fan(&scratch.edges, center);
        self.add_soak(scene, source, Tint::default(), scratch)
    }

    /// Lights the spans that the centre of the source gets to, and softens their ends.
    fn add_spans(
        &mut self,
        scene: &Scene,
        source: &Source,
        radius: f64,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        let (CastScratch { barriers, cutter, .. }, grid) = (&mut *scratch, self.region.grid);
        let (fades, range) =
            (Fades { barriers, scale: grid.scale, radius }, self.region.range_in_units());
        if self.is_soft {
            cutter.cut(barriers, &self.region, |beam, cell, path| {
                let corners = cell.corners(beam).map(|corner| corner / grid.scale);
                fades.add_bands(corners, path, &mut self.layers);
                fades.advance(path, corners);
            });
        } else {
            cutter.cut(barriers, &self.region, Cutter::advance(barriers));
        }
        cutter.spans.sort_unstable_by_key(|span| span.layer);
        let spans = std::mem::take(&mut cutter.spans);
        for own in spans.chunk_by(|a, b| a.layer == b.layer) {
            let CastScratch { cutter, rings, edges, .. } = scratch;
            let tint = cutter.tints[own[0].layer as usize];
            rings.trace(own.iter(), (range, grid.resolution()), &[]);
            self.layers.of(tint).add_spans(own, rings, (range, grid.scale));
            if source.soak > 0.0 {
                let placed = |&Edge { from, to, kind }| Edge {
                    from: grid.to_world(from),
                    to: grid.to_world(to),
                    kind,
                };
                edges.clear();
                edges.extend(rings.edges.iter().map(placed));
                self.add_soak(scene, source, tint, scratch)?;
            }
        }
        scratch.cutter.spans = spans;
        Ok(())
    }

    /// Adds the penumbrae of corners. Walls are gathered out to `least`, or as far as the light
    /// turns out to get: in a closed room, its range costs nothing.
    fn soften(
        &mut self,
        scene: &Scene,
        source: &Source,
        (radius, least): (f64, f64),
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        let CastScratch { edges, all_round, walls, barriers, disc, penumbrae, .. } = scratch;
        let (mut eye, center, range) = (source.eye.clone(), self.region.eye(), self.region.reach());
        eye.position = center;
        let eye = &eye;
        let (mut hull, mut edges) = (&self.region, &*edges);
        // Penumbrae enter a cone from corners outside it.
        if eye.fov < TAU {
            scene.fill_hull(&eye.clone().cone(0.0, TAU), Strictness::ByRules, &mut all_round.0)?;
            all_round.0.edges_into(&mut all_round.1);
            (hull, edges) = (&all_round.0, &all_round.1);
        }
        let mut wanted = least.max(1.25 * farthest(edges.iter(), center) + radius);
        loop {
            self.horizon = if wanted < 0.8 * range { wanted } else { range.max(least) };
            if walls.collect(scene, eye, center, self.horizon)?
                || Barriers::may_cut(scene, eye, true)
            {
                barriers.gather(scene, (eye, hull), self.horizon, true)?;
                walls.add_barriers(barriers, hull.grid);
            }
            walls.sort(radius);
            let near = || {
                walls.within(radius).map(|wall| wall.barrier().map(|it| &barriers.all[it as usize]))
            };
            disc.set_whole(radius);
            if near().any(|it| it.is_none_or(|it| it.is_level_with(eye.height))) {
                disc.cut(scene, eye)?;
            }
            let path_at =
                |offset| barriers.path_at(scene, eye, center + offset).unwrap_or_default();
            let filtering =
                (!barriers.all.is_empty() || barriers.cut_the_hull()).then(|| Filtering {
                    fades: Fades { barriers, scale: hull.grid.scale, radius },
                    path_at: near().flatten().any(|it| it.has_lids()).then_some(&path_at as _),
                });
            let touch = scene.contact_tolerance();
            // Distinct corners are at least a grid unit apart, and the tolerance is at least two grid units.
            let contact = (touch * 1e-2).min(range * 1e-9);
            let underfoot = if eye.mount().is_some() { 0.0 } else { touch };
            let input =
                PenumbraInput { hull, disc, walls, range, touch, underfoot, contact, filtering };
            if penumbrae.build(&input, edges, &mut self.layers)? {
                return Ok(());
            }
            self.layers.clear();
            wanted *= 2.0;
        }
    }

    /// Soaks one layer, whose edges are in the scratch, into the solids.
    fn add_soak(
        &mut self,
        scene: &Scene,
        source: &Source,
        tint: Tint,
        scratch: &mut CastScratch,
    ) -> Result<(), Error> {
        if source.soak == 0.0 {
            return Ok(());
        }
        let CastScratch { edges, walls, soak, .. } = scratch;
        let (center, shapes) = (self.region.eye(), self.layers.of(tint));
        let is_opaque = scene.opaque_to(&source.eye)?;
        let input = SoakInput {
            walls,
            depth: source.soak.min(self.region.reach()),
            contact: scene.contact_tolerance(),
            soft: self.is_soft.then_some(shapes),
            is_opaque: &|offset| is_opaque(center + offset),
        };
        soak.build(&input, center, edges);
        shapes.quads.append(&mut soak.quads);
        Ok(())
    }
}

/// How far from `center` the farthest of these edges ends.
fn farthest<'a>(edges: impl Iterator<Item = &'a Edge>, center: Point) -> f64 {
    let offsets = edges.flat_map(|edge| [edge.from - center, edge.to - center]);
    offsets.fold(0.0, |most, offset| offset.dot(offset).max(most)).sqrt()
}
