//! Changes to a scene. Every query is right at once, and an edit that fails changes nothing.

use super::Scene;
use super::changes::Changes;
use super::occluder::{Body, Occluder};
use super::rules::Rules;
use super::stage::Stage;
use crate::base::{Error, OccluderId, Rect};
use crate::geometry::{Shape, Transform};

/// What an edit needs to know of an occluder that may be gone.
#[derive(Clone, Copy)]
struct Make {
    body: Body,
    corners: usize,
    /// See [`Stage::is_welded`].
    is_welded: bool,
}

impl Make {
    fn of(stage: &Stage, index: usize, occluder: &Occluder) -> Self {
        let is_welded = stage.is_welded(index as u32, occluder);
        Self { body: occluder.body(), corners: occluder.shape().points().len(), is_welded }
    }
}

impl Scene {
    /// Adds an occluder. It may cross any other.
    ///
    /// This and the other edits take time for the occluder's own edges only, except where the scene
    /// must be rebuilt: for a floor, when a scene without bounds outgrows its grid, when a wall that
    /// a weld holds first moves or goes, and once three quarters of what stood has moved or gone.
    ///
    /// # Errors
    /// A bad number, or a place so far from the rest that they would collapse.
    pub fn add(&mut self, occluder: Occluder) -> Result<OccluderId, Error> {
        let index = self.source.occluders.next_index();
        let make = Make::of(&self.stage, index, &occluder);
        occluder.check().map_err(|cause| Error::BadOccluder { index, cause })?;
        let id = self.source.occluders.insert(occluder);
        if let Err(error) = self.follow(id, make, None) {
            self.source.occluders.remove(id)?;
            return Err(error);
        }
        self.activity.arrivals += 1;
        Ok(id)
    }

    /// Adds all the occluders or, on an error, none. However many are floors, it rebuilds only once for them.
    ///
    /// # Errors
    /// As [`Self::add`].
    pub fn add_all(
        &mut self,
        occluders: impl IntoIterator<Item = Occluder>,
    ) -> Result<Vec<OccluderId>, Error> {
        let (occluders, mut ids) = (Vec::from_iter(occluders), Vec::new());
        if occluders.iter().all(|it| it.body() != Body::Floor) {
            let outcome =
                occluders.into_iter().try_for_each(|it| self.add(it).map(|id| ids.push(id)));
            if outcome.is_err() {
                ids.drain(..).rev().try_for_each(|id| self.remove(id).map(drop))?;
            }
            return outcome.map(|()| ids);
        }
        let insert = |occluder: Occluder| {
            let index = self.source.occluders.next_index();
            occluder.check().map_err(|cause| Error::BadOccluder { index, cause })?;
            ids.push(self.source.occluders.insert(occluder));
            Ok(())
        };
        let outcome = occluders.into_iter().try_for_each(insert);
        let outcome =
            outcome.and_then(|()| self.rebuild(|stage, index| stage.movers.contains(index)));
        if outcome.is_err() {
            ids.drain(..).rev().try_for_each(|id| self.source.occluders.remove(id).map(drop))?;
        }
        outcome.map(|()| ids)
    }

    /// Removes an occluder, and gives it back.
    ///
    /// # Errors
    /// [`Error::StaleId`] if it was already removed.
    pub fn remove(&mut self, id: OccluderId) -> Result<Occluder, Error> {
        let occluder = self.source.occluders.remove(id)?;
        let make = Make::of(&self.stage, id.index(), &occluder);
        if let Err(error) = self.follow(id, make, occluder.bounds()) {
            self.source.occluders.restore(id, occluder);
            return Err(error);
        }
        Ok(occluder)
    }

    /// Moves, turns or scales an occluder: `transform` replaces the one that placed its shape.
    ///
    /// # Errors
    /// As [`Self::add`], or a stale id.
    pub fn place(&mut self, id: OccluderId, transform: Transform) -> Result<(), Error> {
        let occluder = self.source.occluders.get_mut(id)?;
        if occluder.transform == transform {
            return Ok(());
        }
        let check = occluder.check_placed(&transform);
        check.map_err(|cause| Error::BadOccluder { index: id.index(), cause })?;
        let (make, before) = (Make::of(&self.stage, id.index(), occluder), occluder.bounds());
        let old = std::mem::replace(&mut occluder.transform, transform);
        if let Err(error) = self.follow(id, make, before) {
            self.source.occluders.get_mut(id)?.transform = old;
            return Err(error);
        }
        Ok(())
    }

    /// Gives an occluder another outline. It keeps its id, its transform, its rules and its tag.
    ///
    /// # Errors
    /// As [`Self::place`].
    pub fn reshape(&mut self, id: OccluderId, shape: Shape) -> Result<(), Error> {
        let occluder = self.source.occluders.get_mut(id)?;
        let new = occluder.reshaped(shape);
        new.check().map_err(|cause| Error::BadOccluder { index: id.index(), cause })?;
        let (make, before) = (Make::of(&self.stage, id.index(), occluder), occluder.bounds());
        let old = std::mem::replace(occluder, new);
        self.for_each_stage(|stage, _| stage.movers.forget_shape(id.index));
        if let Err(error) = self.follow(id, make, before) {
            *self.source.occluders.get_mut(id)? = old;
            return Err(error);
        }
        Ok(())
    }

    /// Changes what an occluder blocks. No geometry is touched.
    ///
    /// # Errors
    /// A bad height or tint, or a stale id.
    pub fn set_rules(&mut self, id: OccluderId, rules: Rules) -> Result<(), Error> {
        let occluder = self.source.occluders.get_mut(id)?;
        rules.check().map_err(|cause| Error::BadOccluder { index: id.index(), cause })?;
        if std::mem::replace(&mut occluder.rules, rules) != rules {
            self.changes.note(id.index, occluder.bounds(), None);
            self.source.occluders.note(rules);
            self.for_each_stage(|stage, _| stage.set_rules(id.index, rules));
        }
        Ok(())
    }

    /// Opens or shuts a door, or any other occluder.
    ///
    /// # Errors
    /// A stale id.
    pub fn set_open(&mut self, id: OccluderId, open: bool) -> Result<(), Error> {
        self.set_rules(id, Rules { open, ..self.occluder(id)?.rules })
    }

    /// Rebuilds the scene with every occluder standing where it is now. Answers stay the same, but
    /// come faster: call it when many added or moved occluders have come to rest.
    ///
    /// # Errors
    /// As [`SceneBuilder::build`](super::SceneBuilder::build).
    pub fn settle(&mut self) -> Result<(), Error> {
        self.rebuild(|_, _| false)
    }

    /// A number that changes with every edit, and that no different scene has.
    pub fn revision(&self) -> u64 {
        self.changes.revision()
    }

    /// Brings the stages up to date with an occluder that came, went or moved.
    fn follow(
        &mut self,
        id: OccluderId,
        Make { body, corners, is_welded }: Make,
        before: Option<Rect>,
    ) -> Result<(), Error> {
        self.activity.note_move(id.index());
        let (occluder, layout) = (self.source.occluders.at(id.index), &self.stage.layout);
        let after = occluder.and_then(Occluder::bounds);
        let is_on_grid = layout.bounds.is_some()
            || after.is_none_or(|after| layout.area.union(after) == layout.area);
        let is_sealed = occluder.is_none_or(|it| layout.tolerance_for(it) <= layout.tolerance);
        // A floor changes what is solid everywhere, so it always stands.
        if body == Body::Floor || !is_on_grid || !is_sealed || is_welded {
            let moves = |stage: &Stage, index| {
                stage.movers.contains(index) || (index == id.index && body != Body::Floor)
            };
            return self.rebuild(moves);
        }
        self.changes.note(id.index, before, after);
        self.for_each_stage(|stage, occluders| stage.follow(id, corners, occluders.at(id.index)));
        if self.stage.is_worn_out() {
            let moves = |index| self.stage.movers.contains(index);
            // No answer changes, so the old stage can stay if a new one cannot be made.
            if let Ok(stage) = Stage::new(self.stage.layout, &self.source.occluders, moves) {
                (self.stage, self.wider) = (stage, Default::default());
            }
        }
        Ok(())
    }

    fn rebuild(&mut self, moves: impl Fn(&Stage, u32) -> bool) -> Result<(), Error> {
        let layout = self.source.layout()?;
        self.stage = Stage::new(layout, &self.source.occluders, |index| moves(&self.stage, index))?;
        (self.changes, self.wider) = (Changes::new(self.source.weld), Default::default());
        Ok(())
    }

    fn for_each_stage(&mut self, mut edit: impl FnMut(&mut Stage, &super::Registry)) {
        edit(&mut self.stage, &self.source.occluders);
        self.wider.for_each(|stage| edit(stage, &self.source.occluders));
    }
}
