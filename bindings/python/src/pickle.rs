//! A scene as bytes, with every number and id kept exactly.
//!
//! Users store these. To change the layout, add a version and go on reading the old ones.

use lightmesh::internals::{Field, Fields, Visit, builder_from_slots, slots};
use lightmesh::{Level, Occluder, Point, Rules, Shape, Transform};
use lightmesh_levels::{Options, parse, write::level_json};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::convert::{Sides, raise, rect, sides, value_error};
use crate::occluders::{BODIES, NO_RULE, setter};
use crate::records::{keywords, place, set_number};
use crate::scene::Scene;
use crate::values::Value;
use crate::work;

const VERSION: u8 = 1;

/// By an occluder's index, what the bytes leave to Python: its tag, and rules that are no numbers.
pub type Extras<'py> = Vec<(usize, Bound<'py, PyDict>)>;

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

#[derive(Default)]
struct Numbers(Vec<(&'static str, f64)>);

impl<T: Value> Visit<T> for Numbers {
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        self.0.extend(value.number().map(|number| (field.name, number)));
    }
}

/// The rules that are numbers, and differ from the default.
fn numbers(rules: Rules) -> Vec<(String, f64)> {
    if rules == Rules::default() {
        return Vec::new();
    }
    let [own, defaults] = [rules, Rules::default()].map(|mut rules| {
        let mut numbers = Numbers::default();
        rules.visit_fields(&mut numbers);
        numbers.0
    });
    own.into_iter().filter(|it| !defaults.contains(it)).map(|it| (it.0.into(), it.1)).collect()
}

fn rules(numbers: &[(String, f64)]) -> PyResult<Rules> {
    let mut rules = Rules::default();
    for (name, number) in numbers {
        if !set_number(&mut rules, place::<Rules>(NO_RULE, name)?, *number) {
            return Err(damaged(format_args!("{name} is {number}")));
        }
    }
    Ok(rules)
}

impl From<&Occluder> for SavedOccluder {
    fn from(occluder: &Occluder) -> Self {
        let (shape, Transform { x_axis, y_axis, translation }) =
            (occluder.shape(), occluder.transform);
        Self {
            rings: shape.rings().map(|ring| bytemuck::cast_slice(ring).to_vec()).collect(),
            is_closed: shape.is_closed(),
            is_f32: shape.is_f32(),
            body: BODIES.iter().take_while(|&&body| body != occluder.body()).count(),
            transform: [x_axis, y_axis, translation].map(Into::into),
            rules: numbers(occluder.rules),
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
        occluder.rules = rules(&self.rules)?;
        Ok(occluder)
    }
}

fn damaged(cause: impl std::fmt::Display) -> pyo3::PyErr {
    value_error(format_args!("the pickled scene is damaged: {cause}"))
}

pub fn save<'py>(py: Python<'py>, scene: &Scene) -> PyResult<(Vec<u8>, Extras<'py>)> {
    let Scene { scene, level, frame } = scene;
    let mut saved = Saved {
        bounds: scene.bounds().map(sides),
        frame: frame.map(sides),
        weld: scene.weld(),
        slots: slots(scene).map(|(generation, it)| (generation, it.map(Into::into))).collect(),
        level: Vec::new(),
    };
    level_json(&mut saved.level, level, None)?;
    let mut extras = Vec::new();
    for (index, ((_, occluder), (_, kept))) in slots(scene).zip(&saved.slots).enumerate() {
        if let Some((occluder, kept)) = occluder.zip(kept.as_ref())
            && (occluder.tag.is_some() || occluder.rules != rules(&kept.rules)?)
        {
            let rest = keywords(py, &occluder.rules, true)?;
            rest.set_item("tag", occluder.tag.as_deref())?;
            extras.push((index, rest));
        }
    }
    Ok((postcard::to_extend(&saved, vec![VERSION]).map_err(value_error)?, extras))
}

pub fn load(py: Python, bytes: &[u8], extras: Extras) -> PyResult<Scene> {
    let Some((&VERSION, rest)) = bytes.split_first() else {
        return Err(value_error("the scene was pickled by a later Lightmesh, or is damaged"));
    };
    let saved: Saved = postcard::from_bytes(rest).map_err(damaged)?;
    let slots = saved.slots.into_iter().map(|(generation, occluder)| {
        Ok((generation, occluder.map(SavedOccluder::get).transpose()?))
    });
    let mut slots = slots.collect::<PyResult<Vec<_>>>()?;
    for (index, rest) in extras {
        let occluder = slots.get_mut(index).and_then(|slot| slot.1.as_mut());
        let occluder = occluder.ok_or_else(|| damaged("a missing occluder"))?;
        rest.iter().try_for_each(|(name, value)| setter(name.extract()?)?(occluder, &value))?;
    }
    let mut builder = builder_from_slots(slots);
    if let Some(bounds) = saved.bounds {
        builder = builder.bounds(rect(bounds));
    }
    work::run(py, |_| {
        let scene = builder.weld(saved.weld).build().map_err(raise)?;
        let loaded = parse("level.json".as_ref(), &saved.level, &Options::default());
        let level: Level = loaded.map_err(damaged)?.level;
        Ok(Scene { scene, level, frame: saved.frame.map(rect) })
    })
}
