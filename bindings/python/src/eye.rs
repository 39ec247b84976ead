//! Eyes, from keyword arguments.

use lightmesh::{Eye, Point};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{Points, channels, id_in, point, points, raise, within_turn};

type Setter = fn(&mut Eye, f64);

/// The options that a batch may vary from eye to eye.
fn setter(name: &str) -> PyResult<Setter> {
    Ok(match name {
        "range" => |eye, range| eye.range = (range != f64::INFINITY).then_some(range),
        "facing" => |eye, facing| eye.facing = facing,
        "fov" => |eye, fov| eye.fov = fov,
        "height" => |eye, height| eye.height = height,
        "arc_tolerance" => |eye, tolerance| eye.arc_tolerance = Some(tolerance),
        _ => return Err(PyTypeError::new_err(format!("an eye has no option '{name}'"))),
    })
}

pub fn eye(position: Point, options: &Bound<PyDict>) -> PyResult<Eye> {
    let mut eye = Eye::at(position);
    for (name, value) in options.iter() {
        let name = name.cast::<PyString>()?.to_str()?;
        let named = |error: PyErr| {
            let py = options.py();
            PyErr::from_type(error.get_type(py), format!("{name}: {}", error.value(py)))
        };
        match name {
            "channels" | "mounted" | "ignoring" if value.is_none() => {}
            "channels" => eye.channels = channels(&value).map_err(named)?,
            "mounted" => eye = eye.mounted(point(&value).map_err(named)?),
            "ignoring" if is_mask(&value) => {
                return Err(PyTypeError::new_err("ignoring takes ids, and not True or False"));
            }
            "ignoring" => {
                let ids = value.extract().map(|id| vec![id]).or_else(|_| value.extract());
                eye = ids.map_err(named)?.into_iter().map(id_in).fold(eye, Eye::ignoring);
            }
            _ => {
                let set = setter(name)?;
                if let Some(number) = value.extract().map_err(named)? {
                    set(&mut eye, number);
                }
            }
        }
    }
    within_turn("fov", eye.fov)?;
    Ok(eye)
}

fn is_mask(given: &Bound<PyAny>) -> bool {
    given.extract::<bool>().is_ok() || given.extract::<Vec<bool>>().is_ok_and(|it| !it.is_empty())
}

/// The eyes of a batch, as Python holds them.
#[derive(FromPyObject)]
pub struct GivenEyes<'py> {
    positions: Points<'py>,
    shared: Bound<'py, PyDict>,
    varied: Vec<(String, PyReadonlyArray1<'py, f64>)>,
}

/// The eyes of a batch, for any thread.
pub struct Eyes<'a> {
    pub positions: &'a [Point],
    shared: Eye,
    varied: Vec<(Setter, &'a [f64])>,
}

impl GivenEyes<'_> {
    pub fn get(&self) -> PyResult<Eyes<'_>> {
        let shared = eye(Point::ZERO, &self.shared)?;
        shared.check().map_err(raise)?;
        for (_, widths) in self.varied.iter().filter(|(name, _)| name == "fov") {
            for (index, &fov) in widths.as_slice()?.iter().enumerate() {
                within_turn(format_args!("eye {index}: fov"), fov)?;
            }
        }
        let varied = self.varied.iter().map(|(name, it)| Ok((setter(name)?, it.as_slice()?)));
        let varied = varied.collect::<PyResult<_>>()?;
        Ok(Eyes { positions: points(&self.positions)?, shared, varied })
    }
}

/// One of them. It becomes an [`Eye`], which is large, only on the thread that uses it.
#[derive(Clone, Copy)]
pub struct NthEye<'a>(&'a Eyes<'a>, usize);

impl Eyes<'_> {
    pub fn nth(&self, index: usize) -> NthEye<'_> {
        NthEye(self, index)
    }

    pub fn iter(&self) -> impl Iterator<Item = NthEye<'_>> {
        (0..self.positions.len()).map(|index| self.nth(index))
    }

    pub fn have_ranges(&self) -> bool {
        self.iter().all(|eye| Eye::from(eye).range.is_some())
    }
}

impl From<NthEye<'_>> for Eye {
    #[inline(always)]
    fn from(NthEye(eyes, index): NthEye) -> Self {
        let mut eye = Self::from(&eyes.shared);
        eye.position = eyes.positions[index];
        eyes.varied.iter().for_each(|(set, values)| set(&mut eye, values[index]));
        eye
    }
}
