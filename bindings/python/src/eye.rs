//! Eyes and targets, from keyword arguments and columns.

use lightmesh::internals::{Record, Unit};
use lightmesh::{Eye, Point, Rect, Target};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Points, points, raise, within_turn};
use crate::records::{Settings, place, set_number, with_options};

const NO_OPTION: &str = "an eye has no option";

pub fn eye(position: Point, options: &Bound<PyDict>) -> PyResult<Eye> {
    with_options(Eye::at(position), NO_OPTION, options)
}

/// Ends the view of an eye that has no range at the `frame` of a file without bounds.
#[inline]
pub fn frame(eye: &mut Eye, frame: Option<Rect>) {
    if eye.range.is_none() && eye.clip.is_none() {
        eye.clip = frame;
    }
}

/// The eyes or the targets of a batch, as Python holds them.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    positions: Points<'py>,
    shared: Bound<'py, PyDict>,
    varied: Vec<(String, PyReadonlyArray1<'py, f64>)>,
}

/// The place of a field, and its value in each record.
type Column<'a> = (usize, &'a [f64]);

/// The eyes of a batch, for any thread.
pub struct Eyes<'a> {
    pub positions: &'a [Point],
    shared: Eye,
    varied: Vec<Column<'a>>,
    frame: Option<Rect>,
}

impl Batch<'_> {
    fn columns<R: Record>(&self, noun: &str) -> PyResult<Vec<Column<'_>>> {
        let mut columns = Vec::new();
        for (name, values) in &self.varied {
            let (place, values) = (place::<R>(noun, name)?, values.as_slice()?);
            if R::FIELDS[place].unit == Unit::Spread {
                for (index, &angle) in values.iter().enumerate() {
                    within_turn(format_args!("eye {index}: {name}"), angle)?;
                }
            }
            columns.push((place, values));
        }
        Ok(columns)
    }

    /// The eyes, each within the [`frame`] if one is given.
    pub fn eyes(&self, frame: Option<Rect>) -> PyResult<Eyes<'_>> {
        let (shared, varied) = (eye(Point::ZERO, &self.shared)?, self.columns::<Eye>(NO_OPTION)?);
        shared.check().map_err(raise)?;
        Ok(Eyes { positions: points(&self.positions)?, shared, varied, frame })
    }

    pub fn targets(&self) -> PyResult<Vec<Target>> {
        const NO_OPTION: &str = "a target has no option";
        let shared = with_options(Target::blank(), NO_OPTION, &self.shared)?;
        let columns = self.columns::<Target>(NO_OPTION)?;
        let target = |(index, &position)| {
            let mut target = Target { position, ..shared.clone() };
            vary(&mut target, &columns, index);
            target
        };
        Ok(points(&self.positions)?.iter().enumerate().map(target).collect())
    }
}

#[inline(always)]
fn vary(record: &mut impl Settings, columns: &[Column], index: usize) {
    for &(place, values) in columns {
        set_number(record, place, values[index]);
        record.finish(|_| true);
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
}

impl From<NthEye<'_>> for Eye {
    #[inline(always)]
    fn from(NthEye(eyes, index): NthEye) -> Self {
        let mut eye = Self::from(&eyes.shared);
        eye.position = eyes.positions[index];
        vary(&mut eye, &eyes.varied, index);
        if eyes.frame.is_some() {
            frame(&mut eye, eyes.frame);
        }
        eye
    }
}
