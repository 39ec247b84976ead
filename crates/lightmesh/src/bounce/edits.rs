//! Forgets just the links that edits to the scene have touched.

use super::links::Sample;
use super::{Radiosity, Setup};
use crate::base::{Error, Point, Rect, fresh_revision};
use crate::geometry::BoxIndex;
use crate::scene::Scene;

struct Edited<'a> {
    places: &'a [Rect],
    index: &'a BoxIndex,
    /// The faces that have gone, in order, and the face of each node.
    removed: &'a [u32],
    owners: &'a [u32],
}

impl Edited<'_> {
    /// Unlinks those of the samples in an area that see a change. Returns whether there are any.
    fn unlink(
        &self,
        (area, neighbours): (Rect, &Option<Vec<u32>>),
        samples: &mut [Sample],
        position: impl Fn(usize) -> Point,
    ) -> bool {
        let is_removed = |face: &u32| self.removed.binary_search(face).is_ok();
        let may_link = !self.removed.is_empty()
            && neighbours.as_ref().is_none_or(|all| all.iter().any(is_removed));
        let (mut near, mut is_any) = (Vec::new(), false);
        self.index.for_each_in(
            area.padded(samples.iter().map(Sample::depth).fold(0.0, f64::max)),
            |it| near.push(self.places[it as usize]),
        );
        for (index, sample) in samples.iter_mut().enumerate() {
            if near.iter().any(|&place| sample.may_see(position(index), place))
                || may_link
                    && sample.links.iter().any(|link| is_removed(&self.owners[link.node as usize]))
            {
                (*sample, is_any) = (Sample::default(), true);
            }
        }
        is_any
    }
}

impl Radiosity {
    /// Catches up with the scene.
    pub(super) fn follow(&mut self, scene: &Scene) -> Result<Setup, Error> {
        if let Some((setup, revision)) = self.setup {
            if revision == scene.revision() {
                return Ok(setup);
            } else if let Some(places) = self.changed_walls(scene, &setup, revision) {
                self.unlink(scene, &setup, &places);
                self.setup = Some((setup, scene.revision()));
                return Ok(setup);
            }
        }
        let setup = Setup::new(&self.bounce, scene)?;
        let passing = scene
            .occluders()
            .filter(|(_, it)| !setup.is_wall(it.rules))
            .map(|(id, _)| id.index)
            .collect();
        *self = Self {
            setup: Some((setup, scene.revision())),
            epoch: fresh_revision(),
            passing,
            ..Self::new(self.bounce)
        };
        Ok(setup)
    }

    /// Where walls have changed, or `None` if all must be made anew.
    fn changed_walls(&mut self, scene: &Scene, setup: &Setup, revision: u64) -> Option<Vec<Rect>> {
        let changes = scene.changes();
        let is_wall =
            |index: u32| scene.registry().at(index).is_some_and(|it| setup.is_wall(it.rules));
        let all = changes.since(revision)?.zip(changes.edited_since(revision)?);
        let walls = all.filter(|(place, index)| {
            *place != Rect::NOWHERE && (is_wall(*index) || !self.passing.contains(index))
        });
        let places: Vec<_> = walls.map(|(place, _)| place.padded(32.0 * setup.contact)).collect();
        for index in changes.edited_since(revision)? {
            _ = if is_wall(index) {
                self.passing.remove(&index)
            } else {
                self.passing.insert(index)
            };
        }
        // Whatever has moved may shade the walls.
        self.epoch = fresh_revision();
        let is_within = |place: &Rect| {
            setup.is_bounded || setup.world.union(place.padded(setup.reach)) == setup.world
        };
        (places.iter().all(is_within) && Setup::rounds(setup.reflects, scene) == setup.rounds)
            .then_some(places)
    }

    fn unlink(&mut self, scene: &Scene, setup: &Setup, places: &[Rect]) {
        if places.is_empty() {
            return;
        }
        let mut index = BoxIndex::default();
        (0..).zip(places).for_each(|(key, &place)| index.set(key, Some(place)));
        let is_touched = |area: Rect| {
            let mut is_touched = false;
            index.for_each_in(area, |key| is_touched |= places[key as usize].overlaps(area));
            is_touched
        };
        let removed = self.faces.remove_changed(scene, setup, is_touched);
        let edited =
            Edited { places, index: &index, removed: &removed, owners: &self.faces.owners };
        self.chunks.retain(|_, chunk| !is_touched(chunk.area));
        for chunk in self.chunks.values_mut() {
            if edited.unlink((chunk.area, &chunk.neighbours), &mut chunk.samples, |index| {
                chunk.stations[index].position
            }) {
                chunk.neighbours = None;
            }
        }
        for face in &mut self.faces.all {
            let mut samples = std::mem::take(&mut face.samples);
            let middle = |index: usize| {
                face.patch(index as u32).into_iter().fold(Point::ZERO, |sum, end| sum + end * 0.5)
            };
            if edited.unlink((face.bounds(), &face.neighbours), &mut samples, middle) {
                face.neighbours = None;
            }
            face.samples = samples;
        }
    }
}
