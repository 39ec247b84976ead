//! A scene, with the rest of its level.

use lightmesh::{Level, Rect, Region};
use lightmesh_render::Plan;
use pyo3::prelude::*;

use crate::convert::{Sides, rect, value_error};

/// The longer side of a picture in a notebook, in pixels.
const NOTEBOOK_SIDE: f64 = 640.0;

#[pyclass(module = "lightmesh._native")]
pub struct Scene {
    pub scene: lightmesh::Scene,
    /// What a level file held besides occluders.
    pub level: Level,
    /// Ends the views that have no range, if the scene came from a file with no bounds.
    pub frame: Option<Rect>,
}

impl From<lightmesh::Scene> for Scene {
    fn from(scene: lightmesh::Scene) -> Self {
        Self { scene, level: Level::default(), frame: None }
    }
}

impl Scene {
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

    /// The walls as a PNG, or the part round `region` if there is one, unless there is nothing to show.
    pub fn plan(&self, region: Option<&Region>) -> PyResult<Option<Vec<u8>>> {
        let seen = region.and_then(Region::bounds).map(|it| it.padded(it.extent() / 8.0));
        let area = seen.filter(|it| it.is_usable()).or_else(|| self.area(None).ok());
        let Some(area) = area else { return Ok(None) };
        let (size, level) = (area.size() * (NOTEBOOK_SIDE / area.extent()), self.whole_level());
        let size = [size.x, size.y].map(|side| side.round().max(1.0) as u32);
        let (mut plan, mut png) = (Plan::new(&level, area, size), Vec::new());
        if let Some(region) = region {
            plan.add_view(region.eye(), &region.outline());
        }
        plan.finish().write_png(&mut png)?;
        Ok(Some(png))
    }
}
