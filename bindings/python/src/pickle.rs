//! A scene as bytes, with every number and id kept exactly.
//!
//! Users store these. To change the layout, add a version and go on reading the old ones.

use lightmesh::{Level, Occluder, Point, SceneBuilder, Shape, Transform};
use lightmesh_levels::{Options, parse, write::level_json};
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::convert::{Sides, raise, rect, sides, value_error};
use crate::occluders::{BODIES, rule_values, set_rule};
use crate::scene::Scene;

const VERSION: u8 = 1;

#[derive(Deserialize, Serialize)]
struct Saved {
    bounds: Option<Sides>,
    frame: Option<Sides>,
    weld: f64,
    slots: Vec<(u32, Option<SavedOccluder>)>,
    /// The lights and pictures, as a level file.
    level: Vec<u8>,
}

#[derive(Deserialize, Serialize)]
struct SavedOccluder {
    rings: Vec<Vec<[f64; 2]>>,
    is_closed: bool,
    is_f32: bool,
    body: usize,
    transform: [[f64; 2]; 3],
    /// Those that differ from the default.
    rules: Vec<(String, f64)>,
}

impl From<&Occluder> for SavedOccluder {
    fn from(occluder: &Occluder) -> Self {
        let (shape, Transform { x_axis, y_axis, translation }) =
            (occluder.shape(), occluder.transform);
        let rules = rule_values(occluder.rules).into_iter().zip(rule_values(Default::default()));
        let rules = rules.filter(|(rule, default)| rule != default);
        Self {
            rings: shape.rings().map(|ring| bytemuck::cast_slice(ring).to_vec()).collect(),
            is_closed: shape.is_closed(),
            is_f32: shape.is_f32(),
            body: BODIES.iter().take_while(|&&body| body != occluder.body()).count(),
            transform: [x_axis, y_axis, translation].map(Into::into),
            rules: rules.map(|((name, value), _)| (name.into(), value)).collect(),
        }
    }
}

impl SavedOccluder {
    fn get(self) -> PyResult<Occluder> {
        let shape = match self.is_closed {
            true => Shape::from_rings(self.rings),
            false => Shape::polyline(self.rings.into_iter().flatten()),
        };
        let body = BODIES.get(self.body).ok_or_else(|| damaged("an unknown body"))?;
        let [x_axis, y_axis, translation] = self.transform.map(|[x, y]| Point::new(x, y));
        let mut occluder = Occluder::new(shape.with_f32(self.is_f32), *body);
        occluder.transform = Transform { x_axis, y_axis, translation };
        for (name, value) in self.rules {
            set_rule(&mut occluder.rules, &name, value)?;
        }
        Ok(occluder)
    }
}

fn damaged(cause: impl std::fmt::Display) -> pyo3::PyErr {
    value_error(format_args!("the pickled scene is damaged: {cause}"))
}

pub fn save(Scene { scene, level, frame, .. }: &Scene) -> PyResult<Vec<u8>> {
    let mut saved = Saved {
        bounds: scene.bounds().map(sides),
        frame: frame.map(sides),
        weld: scene.weld(),
        slots: scene.slots().map(|(generation, it)| (generation, it.map(Into::into))).collect(),
        level: Vec::new(),
    };
    level_json(&mut saved.level, level, None)?;
    postcard::to_extend(&saved, vec![VERSION]).map_err(value_error)
}

pub fn load(bytes: &[u8]) -> PyResult<Scene> {
    let Some((&VERSION, rest)) = bytes.split_first() else {
        return Err(value_error("the scene was pickled by a later Lightmesh, or is damaged"));
    };
    let saved: Saved = postcard::from_bytes(rest).map_err(damaged)?;
    let slots = saved.slots.into_iter().map(|(generation, occluder)| {
        Ok((generation, occluder.map(SavedOccluder::get).transpose()?))
    });
    let mut builder = SceneBuilder::from_slots(slots.collect::<PyResult<Vec<_>>>()?);
    if let Some(bounds) = saved.bounds {
        builder = builder.bounds(rect(bounds));
    }
    let scene = builder.weld(saved.weld).build().map_err(raise)?;
    let loaded = parse("level.json".as_ref(), &saved.level, &Options::default());
    let level: Level = loaded.map_err(damaged)?.level;
    Ok(Scene::of(scene, level, saved.frame.map(rect)))
}
