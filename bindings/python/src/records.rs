//! The engine's records, field by field, as keywords and as the classes of `_records.py`.

use lightmesh::internals::{Field, Fields, Record, Unit, Visit};
use lightmesh::{
    Background, Bounce, Eye, FogColors, Light, Look, Rules, Sprite, Sun, Target, Tracer, Viewer,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};

use crate::convert::within_turn;
use crate::values::{Object, Value};

/// A record whose every field is a [`Value`].
pub trait Settings:
    for<'a, 'py> Fields<Set<'a, 'py>> + for<'py> Fields<Write<'py>> + Fields<SetNumber>
{
    /// Mends what the fields cannot say one by one. `is_given` tells whether one was.
    fn finish(&mut self, _is_given: impl Fn(&str) -> bool) {}
}

macro_rules! records {
    ($($record:ident $({ $finish:item })?),*) => {$(
        impl Settings for $record {
            $($finish)?
        }

        impl Value for $record {
            fn read(given: &Object) -> PyResult<Self> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                read(given, CLASS.import(given.py(), "lightmesh._records", Self::NAME)?)
            }

            fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                let keywords = keywords(py, self, false)?;
                CLASS.import(py, "lightmesh", Self::NAME)?.call((), Some(&keywords))
            }
        }
    )*};
}

records!(
    Background,
    Bounce,
    Eye {
        #[inline]
        fn finish(&mut self, _: impl Fn(&str) -> bool) {
            self.range.take_if(|range| *range == f64::INFINITY);
        }
    },
    FogColors,
    Light,
    Look,
    Rules,
    Sprite {
        fn finish(&mut self, is_given: impl Fn(&str) -> bool) {
            if !is_given("frame") {
                self.frame = Self::new(self.texture.clone(), [0, 0], [0, 0]).frame;
            }
        }
    },
    Sun,
    Target,
    Tracer,
    Viewer
);

/// Python names these two as Rust's builders do.
#[inline(always)]
fn name(field: &Field) -> &'static str {
    match field.name {
        "mount" => "mounted",
        "ignored" => "ignoring",
        name => name,
    }
}

/// The place of a field among those of its record. An error is `noun` and then the key.
#[inline]
pub fn place<R: Record>(noun: &str, key: &str) -> PyResult<usize> {
    let place = R::FIELDS.iter().position(|field| name(field) == key);
    place.ok_or_else(|| PyTypeError::new_err(format!("{noun} '{key}'")))
}

pub struct Set<'a, 'py> {
    place: usize,
    given: &'a Object<'py>,
    outcome: PyResult<()>,
}

impl<T: Value> Visit<T> for Set<'_, '_> {
    #[inline]
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        if self.place == 0 {
            self.outcome = read_field(field, self.given).map(|it| *value = it);
        }
        self.place = self.place.wrapping_sub(1);
    }
}

fn read_field<T: Value>(field: &Field, given: &Object) -> PyResult<T> {
    let value = T::read(given).map_err(|error| {
        let py = given.py();
        PyErr::from_type(error.get_type(py), format!("{}: {}", name(field), error.value(py)))
    })?;
    if let (Unit::Spread, Some(angle)) = (field.unit, value.number()) {
        within_turn(name(field), angle)?;
    }
    Ok(value)
}

pub fn set<R: Settings>(record: &mut R, place: usize, given: &Object) -> PyResult<()> {
    let mut visitor = Set { place, given, outcome: Ok(()) };
    record.visit_fields(&mut visitor);
    visitor.outcome
}

/// Sets the fields that `changes` name.
pub fn set_all<R: Settings>(record: &mut R, noun: &str, changes: &Bound<PyDict>) -> PyResult<()> {
    changes.iter().try_for_each(|(key, it)| set(record, place::<R>(noun, key.extract()?)?, &it))
}

/// Sets the fields that `options` name, which are not the required ones. None leaves one as it is.
pub fn with_options<R: Settings>(
    mut record: R,
    noun: &str,
    options: &Bound<PyDict>,
) -> PyResult<R> {
    for (key, given) in options.iter() {
        let key = key.cast::<PyString>()?.to_str()?;
        let place = place::<R>(noun, key)?;
        if R::FIELDS[place].is_required {
            return Err(PyTypeError::new_err(format!("{noun} '{key}'")));
        } else if !given.is_none() {
            set(&mut record, place, &given)?;
        }
    }
    record.finish(|_| true);
    Ok(record)
}

fn read<R: Settings>(given: &Object, class: &Bound<PyType>) -> PyResult<R> {
    if !given.is_instance(class)? {
        let kind = given.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected a {}, not {kind}", R::NAME)));
    }
    let (mut record, py) = (R::blank(), given.py());
    let attributes = given.getattr(pyo3::intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
    for (key, value) in attributes.iter() {
        let key = key.cast::<PyString>()?.to_str()?;
        // A subclass may have attributes of its own.
        let Some(place) = R::FIELDS.iter().position(|field| name(field) == key) else { continue };
        if R::FIELDS[place].is_required || !value.is_none() {
            set(&mut record, place, &value)?;
        }
    }
    record
        .finish(|key| attributes.get_item(key).is_ok_and(|it| it.is_some_and(|it| !it.is_none())));
    Ok(record)
}

pub struct SetNumber {
    place: usize,
    number: f64,
    is_done: bool,
}

impl<T: Value> Visit<T> for SetNumber {
    #[inline(always)]
    fn visit(&mut self, _: &'static Field, value: &mut T) {
        if self.place == 0
            && let Some(new) = T::of_number(self.number)
        {
            (*value, self.is_done) = (new, true);
        }
        self.place = self.place.wrapping_sub(1);
    }
}

/// Sets a field, and returns whether it can be that number.
#[inline(always)]
pub fn set_number<R: Settings>(record: &mut R, place: usize, number: f64) -> bool {
    let mut visitor = SetNumber { place, number, is_done: false };
    record.visit_fields(&mut visitor);
    visitor.is_done
}

pub struct Write<'py> {
    keywords: PyResult<Bound<'py, PyDict>>,
    skips_numbers: bool,
}

impl<T: Value> Visit<T> for Write<'_> {
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        if let Ok(keywords) = &self.keywords
            && !(self.skips_numbers && value.number().is_some())
            && let Err(error) =
                value.write(keywords.py()).and_then(|it| keywords.set_item(name(field), it))
        {
            self.keywords = Err(error);
        }
    }
}

/// The fields by name, all or only those that are not [numbers](Value::number).
pub fn keywords<'py, R: Settings>(
    py: Python<'py>,
    record: &R,
    skips_numbers: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let mut visitor = Write { keywords: Ok(PyDict::new(py)), skips_numbers };
    record.clone().visit_fields(&mut visitor);
    visitor.keywords
}
