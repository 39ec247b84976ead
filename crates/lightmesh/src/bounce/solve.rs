//! Works out the light of some chunks, and of just the faces that it depends on.
//!
//! A probe reads the faces that it sees after the last round, those read their neighbours after the
//! round before, and so on back to a first guess. So an answer is the same whatever else is solved.

use super::chunk::Chunk;
use super::faces::{Face, Faces, Rgb};
use super::links::{Linker, Sample, Station};
use super::{Radiosity, Setup};
use crate::base::{Color, Error, Point, Rect, map_in_parallel};
use crate::light::Lamps;
use crate::scene::Scene;
use crate::sun::SunShadows;

/// The first view of a batch finds most of the walls that the rest will see.
const FIRST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 4096;

fn padded(Color { r, g, b }: Color) -> Rgb {
    [r, g, b, 0.0]
}

impl Faces {
    /// Links these stations on all cores, and makes the faces that they see.
    fn link(
        &mut self,
        scene: &Scene,
        setup: &Setup,
        stations: &[Station],
    ) -> Result<Vec<Sample>, Error> {
        let mut samples = vec![Sample::default(); stations.len()];
        let (mut waiting, mut batch) = (Vec::from_iter((0..stations.len()).rev()), FIRST_BATCH);
        while !waiting.is_empty() {
            let taken = waiting.split_off(waiting.len().saturating_sub(batch));
            let link = |linker: &mut Linker, index: usize| {
                (index, linker.link((scene, setup, self), stations[index]))
            };
            let (count, left) = (taken.len(), waiting.len());
            for (index, outcome) in map_in_parallel(taken, link) {
                match outcome? {
                    Ok(sample) => samples[index] = sample,
                    Err(walls) => {
                        walls.into_iter().for_each(|ends| self.add_wall(scene, setup, ends));
                        waiting.push(index);
                    }
                }
            }
            let is_new_ground = 4 * (waiting.len() - left) > count;
            batch = if is_new_ground {
                (batch / 2).max(4 * FIRST_BATCH)
            } else {
                (2 * batch).min(LARGEST_BATCH)
            };
        }
        Ok(samples)
    }

    fn neighbours_of(&self, samples: &[Sample], seen: &mut Vec<bool>) -> Vec<u32> {
        seen.resize(self.all.len(), false);
        let faces =
            samples.iter().flat_map(|it| &it.links).map(|link| self.owners[link.node as usize]);
        let found = Vec::from_iter(
            faces.filter(|&face| !std::mem::replace(&mut seen[face as usize], true)),
        );
        found.iter().for_each(|&face| seen[face as usize] = false);
        found
    }

    /// Links every patch of these faces that is not linked yet.
    fn link_faces(&mut self, scene: &Scene, setup: &Setup, faces: &[u32]) -> Result<(), Error> {
        let due = Vec::from_iter(
            faces.iter().map(|&it| it as usize).filter(|&it| self.all[it].neighbours.is_none()),
        );
        let (mut places, mut stations) = (Vec::new(), Vec::new());
        for &index in &due {
            let face = &mut self.all[index];
            face.samples.resize(face.count as usize, Sample::default());
            for patch in (0..face.count).filter(|&it| !face.samples[it as usize].is_linked) {
                let [a, b] = face.patch(patch);
                places.push((index, patch as usize));
                stations.push(Station {
                    position: (a + b) * 0.5,
                    outward: face.normal(),
                    is_patch: true,
                });
            }
        }
        for ((face, patch), sample) in places.into_iter().zip(self.link(scene, setup, &stations)?) {
            self.all[face].samples[patch] = sample;
        }
        let mut seen = Vec::new();
        for index in due {
            self.all[index].neighbours =
                Some(self.neighbours_of(&self.all[index].samples, &mut seen));
        }
        Ok(())
    }

    /// Works out one round of a face. Those that it sees must have had the round before.
    fn solve(&mut self, index: u32, round: usize) {
        let face = &self.all[index as usize];
        let (first, count, reflects) =
            (face.first as usize, face.count as usize, padded(face.reflects));
        let (before, [values, ..]) = self.rounds.split_at_mut(round) else { return };
        for (node, sample) in (first + count..).zip(&face.samples) {
            let source = self.sources[node];
            values[node] = match before.last() {
                // As if all that it sees gave off what it does, which is exact in an even room.
                None => {
                    std::array::from_fn(|k| source[k] / (1.0 - sample.returned[k].min(0.999_999)))
                }
                Some(before) => {
                    let gathered = sample.gather(before);
                    std::array::from_fn(|k| source[k] + reflects[k] * gathered[k])
                }
            };
        }
        for node in (1..count).rev() {
            let [a, b] = [values[first + 2 * node], values[first + 2 * node + 1]];
            values[first + node] = std::array::from_fn(|k| (a[k] + b[k]) * 0.5);
        }
    }
}

/// What each patch of a face gives off before the others' light reaches it.
fn sources_of(
    face: &Face,
    setup: &Setup,
    (lamps, sun): (&Lamps, &SunShadows),
    sources: &mut [Rgb],
) {
    let (normal, length) =
        (face.normal(), (face.ends[1] - face.ends[0]).length() / f64::from(face.count));
    let mut arriving = [Color::BLACK; 16];
    let before = |[a, b]: [Point; 2], share: f64| {
        a + (b - a) * share + normal * (length / 256.0).max(16.0 * setup.contact)
    };
    let near = lamps.counted_in(face.bounds()).into_iter().map(|it| &lamps.all()[it as usize]);
    for lamp in near.filter(|lamp| !lamp.light().darkness) {
        let (shadows, center) = (&lamp.shadows, lamp.light().position);
        let height = normal.dot(center - face.ends[0]);
        let whole = if height <= 0.0 {
            continue;
        } else if shadows.is_cut {
            0.5
        } else {
            shadows.region.share_seen(face.ends)
        };
        for patch in (0..face.count).filter(|_| whole > 0.0) {
            let ends = face.patch(patch);
            let seen = match (shadows.is_cut, whole < 1.0 && face.count > 1) {
                (true, _) => {
                    (shadows.share(before(ends, 0.25)) + shadows.share(before(ends, 0.75))) * 0.5
                }
                (_, true) => Color::grey(shadows.region.share_seen(ends)),
                _ => Color::grey(whole),
            };
            // The cosine changes fast beside a lamp.
            let steps = if (before(ends, 0.5) - center).magnitude() < 2.0 * length { 8 } else { 1 };
            for point in
                (0..steps).map(|step| before(ends, (f64::from(step) + 0.5) / f64::from(steps)))
            {
                let cos = (height / (point - center).length()).min(1.0) / f64::from(steps);
                arriving[patch as usize] = arriving[patch as usize]
                    + lamp.unshaded_at(point, sun.y_down()) * seen * cos as f32;
            }
        }
    }
    let to_sun = sun
        .sun()
        .filter(|it| !it.for_show)
        .map_or(0.0, |it| -normal.dot(Point::from_angle(it.shadow_direction)));
    for (patch, (source, sample)) in (0..).zip(sources.iter_mut().zip(&face.samples)) {
        let mut light = arriving[patch as usize] + setup.sky * sample.sky;
        for share in [0.25, 0.75].into_iter().filter(|_| to_sun > 0.0) {
            light = light
                + sun.sunlight_past_occluders(before(face.patch(patch), share))
                    * (to_sun as f32 / 2.0);
        }
        *source = padded(face.emits + face.reflects * light);
    }
}

impl Radiosity {
    pub(super) fn solve(
        &mut self,
        scene: &Scene,
        (setup, area): (&Setup, Rect),
        (lamps, sun): (&mut Lamps, &SunShadows),
    ) -> Result<(), Error> {
        let due = Vec::from_iter(
            setup
                .chunks_in(area)
                .filter(|key| self.chunks.get(key).is_none_or(|it| it.epoch != self.epoch)),
        );
        self.link_chunks(scene, setup, &due)?;
        let Self { faces, chunks, epoch, solves, .. } = self;
        // The faces that need every round, then those that need one fewer, and so on.
        let (mut layers, mut is_listed) = (Vec::<Vec<u32>>::new(), Vec::new());
        for rounds in (1..=setup.rounds + 1).rev() {
            is_listed.resize(faces.all.len(), false);
            let mut layer = Vec::new();
            let mut add = |neighbours: &Option<Vec<u32>>| {
                for &index in neighbours.iter().flatten() {
                    let (solved, is_new) = (
                        faces.all[index as usize].solved,
                        !std::mem::replace(&mut is_listed[index as usize], true),
                    );
                    layer.extend(
                        (is_new && (solved.0 != *epoch || solved.1 < rounds)).then_some(index),
                    );
                }
            };
            match layers.last() {
                None => due.iter().for_each(|key| add(&chunks[key].neighbours)),
                Some(last) => {
                    last.iter().for_each(|&index| add(&faces.all[index as usize].neighbours))
                }
            }
            faces.link_faces(scene, setup, &layer)?;
            layers.push(layer);
        }
        faces.sources.resize(faces.owners.len(), [0.0; 4]);
        faces.rounds.resize(setup.rounds + 1, Vec::new());
        faces.rounds.iter_mut().for_each(|values| values.resize(faces.owners.len(), [0.0; 4]));
        let stale = Vec::from_iter(
            layers
                .iter()
                .flatten()
                .map(|&it| it as usize)
                .filter(|&it| faces.all[it].solved.0 != *epoch),
        );
        if let Some(area) = stale.iter().map(|&it| faces.all[it].bounds()).reduce(Rect::union) {
            lamps.refresh(scene, area)?;
        }
        for face in stale {
            let face = &mut faces.all[face];
            sources_of(
                face,
                setup,
                (lamps, sun),
                &mut faces.sources[(face.first + face.count) as usize..][..face.count as usize],
            );
            (face.solved, face.last_solve) = ((*epoch, 0), *solves);
        }
        for round in 0..=setup.rounds {
            for &index in layers[..=setup.rounds - round].iter().flatten() {
                if faces.all[index as usize].solved.1 == round {
                    faces.solve(index, round);
                    faces.all[index as usize].solved.1 += 1;
                }
            }
        }
        for key in due {
            let chunk = chunks.get_mut(&key).expect("it has just been linked");
            for (light, sample) in
                chunk.lights.iter_mut().zip(&chunk.samples).filter(|it| !it.1.is_in_solid)
            {
                let [r, g, b, _] = sample.gather(&faces.rounds[setup.rounds]);
                *light = Color::linear(r, g, b) + setup.sky * sample.sky;
            }
            (chunk.epoch, chunk.last_solve) = (*epoch, *solves);
        }
        Ok(())
    }

    /// Makes those of these chunks that are missing, and links every probe of them all.
    fn link_chunks(
        &mut self,
        scene: &Scene,
        setup: &Setup,
        keys: &[[i64; 2]],
    ) -> Result<(), Error> {
        let missing =
            Vec::from_iter(keys.iter().copied().filter(|key| !self.chunks.contains_key(key)));
        for (key, chunk) in
            map_in_parallel(missing, |(): &mut (), key| (key, Chunk::new(scene, setup, key)))
        {
            self.chunks.insert(key, chunk?);
        }
        let due = Vec::from_iter(keys.iter().filter(|key| self.chunks[*key].neighbours.is_none()));
        let probes = |chunk: &Chunk| {
            Vec::from_iter((0..chunk.samples.len()).filter(|&it| !chunk.samples[it].is_linked))
        };
        let stations = due
            .iter()
            .map(|key| &self.chunks[*key])
            .flat_map(|chunk| probes(chunk).into_iter().map(|it| chunk.stations[it]));
        let (mut samples, mut seen) =
            (self.faces.link(scene, setup, &Vec::from_iter(stations))?.into_iter(), Vec::new());
        for key in due {
            let chunk = self.chunks.get_mut(key).expect("it has just been made");
            for (probe, sample) in probes(chunk).into_iter().zip(&mut samples) {
                if sample.is_in_solid {
                    chunk.lights[probe] =
                        light_on_top(scene, setup, chunk.stations[probe].position);
                }
                chunk.samples[probe] = sample;
            }
            chunk.neighbours = Some(self.faces.neighbours_of(&chunk.samples, &mut seen));
        }
        Ok(())
    }
}

/// A solid shows its own glow, and the sky too if it has a top to be lit.
fn light_on_top(scene: &Scene, setup: &Setup, point: Point) -> Color {
    let (mut glow, mut has_top) = (Color::BLACK, true);
    let mut is_in_any = false;
    scene.for_each_solid_at(point, |_, solid| {
        if setup.is_wall(solid.rules) {
            (glow, is_in_any) = (glow.brighter(solid.rules.emits), true);
            has_top &= solid.rules.lit || solid.rules.height.is_finite();
        }
    });
    glow + setup.sky * f32::from(has_top && is_in_any)
}
