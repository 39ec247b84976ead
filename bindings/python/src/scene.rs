//! A scene, with the rest of its level and what is kept from call to call.

use std::sync::{Mutex, OnceLock};

use lightmesh::{Error, Level, Lighting, Rect, SceneBuilder};
use pyo3::prelude::*;

use crate::convert::{Sides, raise, rect, value_error};

#[pyclass(module = "lightmesh._native")]
pub struct Scene {
    pub scene: lightmesh::Scene,
    /// What a level file held besides occluders.
    pub level: Level,
    /// Ends the views that have no range, if the scene came from a file with no bounds.
    pub frame: Option<Rect>,
    /// The scene within that frame, made when first needed.
    framed: OnceLock<Result<lightmesh::Scene, Error>>,
    /// As the last call left it, with its shadows.
    pub lighting: Mutex<Option<Lighting>>,
}

impl Scene {
    pub fn of(scene: lightmesh::Scene, level: Level, frame: Option<Rect>) -> Self {
        Self { scene, level, frame, framed: OnceLock::new(), lighting: Mutex::default() }
    }

    /// The scene in which to take views.
    pub fn for_views(&self, have_ranges: impl FnOnce() -> bool) -> PyResult<&lightmesh::Scene> {
        let Some(frame) = self.frame.filter(|_| !have_ranges()) else { return Ok(&self.scene) };
        let build = || {
            let slots = self.scene.slots().map(|(generation, it)| (generation, it.cloned()));
            SceneBuilder::from_slots(slots).weld(self.scene.weld()).bounds(frame).build()
        };
        self.framed.get_or_init(build).as_ref().map_err(|error| raise(error.clone()))
    }

    /// The level as it now stands.
    pub fn whole_level(&self) -> Level {
        let occluders = self.scene.occluders().map(|(_, occluder)| occluder.clone()).collect();
        Level { bounds: self.scene.bounds(), occluders, ..self.level.clone() }
    }

    /// The area that was given, or else all of the scene.
    pub fn area(&self, given: Option<Sides>) -> PyResult<Rect> {
        let known = given.map(rect).or(self.scene.bounds()).or(self.frame);
        let area = known.or_else(|| self.whole_level().frame());
        area.ok_or_else(|| value_error("the scene is empty and has no bounds; give an area"))
    }

    /// Makes an edit in the framed scene too, since building that again would take far longer.
    pub fn edit<A: Clone, T: PartialEq>(
        &mut self,
        argument: A,
        edit: impl Fn(&mut lightmesh::Scene, A) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let framed = self.framed.get_mut().and_then(|it| it.as_mut().ok());
        let echo = framed.map(|framed| edit(framed, argument.clone()));
        let outcome = edit(&mut self.scene, argument);
        // The two may reuse vacant ids in different orders.
        if echo.as_ref() != Some(&outcome) {
            self.framed.take();
        }
        outcome
    }

    pub fn rebuild(&mut self) -> Result<(), Error> {
        self.framed.take();
        self.scene.settle()
    }
}
