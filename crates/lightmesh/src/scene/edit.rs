//! Changes to a scene.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Occluder, OccluderId, Rules, Scene};
use crate::{Error, Region, Transform};

pub(crate) fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Scene {
    fn rebuilt<T>(&mut self, edit: impl FnOnce(&mut super::Registry) -> Result<T, Error>) -> Result<T, Error> {
        let mut source = self.source.clone();
        let result = edit(&mut source.occluders)?;
        *self = source.build()?;
        Ok(result)
    }

    /// Adds an occluder.
    pub fn add(&mut self, occluder: Occluder) -> Result<OccluderId, Error> {
        self.rebuilt(|all| Ok(all.insert(occluder)))
    }

    /// Removes an occluder.
    pub fn remove(&mut self, id: OccluderId) -> Result<Occluder, Error> {
        self.rebuilt(|all| all.remove(id))
    }

    /// Moves an occluder.
    pub fn place(&mut self, id: OccluderId, transform: Transform) -> Result<(), Error> {
        self.rebuilt(|all| all.get_mut(id).map(|occluder| occluder.transform = transform))
    }

    /// Changes what an occluder blocks.
    pub fn set_rules(&mut self, id: OccluderId, rules: Rules) -> Result<(), Error> {
        self.rebuilt(|all| all.get_mut(id).map(|occluder| occluder.rules = rules))
    }

    /// Opens or shuts an occluder.
    pub fn set_open(&mut self, id: OccluderId, open: bool) -> Result<(), Error> {
        self.set_rules(id, Rules { open, ..self.occluder(id)?.rules })
    }

    /// Makes all occluders standing ones.
    pub fn settle(&mut self) -> Result<(), Error> {
        self.rebuilt(|_| Ok(()))
    }

    /// Changes with every edit.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether nothing in view has changed.
    pub fn is_current(&self, region: &Region) -> bool {
        region.revision == self.revision
    }
}
