//! Each type that a record's field can have, to Python and back.

use lightmesh::internals::FewIds;
use lightmesh::{
    Channels, Color, Falloff, OccluderId, Outlines, Point, Rect, Side, Spot, SpriteShadow, ToneMap,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{choice, id_in, id_out, pair, point, rect, sides, value_error};

pub type Object<'py> = Bound<'py, PyAny>;

pub trait Value: Sized {
    fn read(given: &Object) -> PyResult<Self>;

    fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;

    /// As one number, if it can be one: for the columns of a batch, and for pickles.
    fn number(&self) -> Option<f64> {
        None
    }

    fn of_number(_: f64) -> Option<Self> {
        None
    }
}

/// A [`Value`] as an argument or a result.
pub struct Via<T>(pub T);

impl<T: Value> FromPyObject<'_, '_> for Via<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        T::read(&given).map(Self)
    }
}

impl<'py, T: Value> IntoPyObject<'py> for Via<T> {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.write(py)
    }
}

/// Implements [`Value`] from two closures, and any further methods.
macro_rules! value {
    ($kind:ty, |$given:ident| $read:expr, |$it:pat_param| $write:expr $(, $more:item)*) => {
        impl Value for $kind {
            fn read($given: &Object) -> PyResult<Self> {
                $read
            }

            fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                let $it = self;
                $write.into_bound_py_any(py)
            }

            $($more)*
        }
    };
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        value!(
            $kind,
            |given| given.extract(),
            |it| it,
            fn number(&self) -> Option<f64> {
                Some((*self).into())
            },
            #[inline]
            fn of_number(number: f64) -> Option<Self> {
                Some(number as Self)
            }
        );
    )*};
}

/// For an enum whose variants are spelt as words.
macro_rules! words {
    ($kind:ident: $($word:literal => $variant:ident),*) => {
        value!(
            $kind,
            |given| choice("it", given.extract()?, &[$(($word, $kind::$variant)),*]),
            |it| match it { $($kind::$variant => $word),* }
        );
    };
}

numbers!(f64, f32, u8, i32, u32);
words!(Outlines: "exact" => Exact, "hull" => Hull);
words!(ToneMap: "clip" => Clip, "reinhard" => Reinhard, "film" => Film);
value!(Point, |given| point(given), |it| pair(*it));
value!([f64; 2], |given| given.extract(), |&[x, y]| (x, y));
value!([bool; 2], |given| given.extract(), |&[x, y]| (x, y));
value!([u32; 4], |given| given.extract(), |&[x, y, width, height]| (x, y, width, height));
value!(Rect, |given| given.extract::<[f64; 4]>().map(|it| rect(it.into())), |it| sides(*it));
value!(FewIds, |given| read_ids(given), |it| write_ids(it));
value!(Vec<OccluderId>, |given| read_ids(given), |it| write_ids(it));
value!(
    Color,
    |given| match given.extract::<&str>() {
        Ok(text) => text.parse().map_err(value_error),
        Err(_) => Ok(given.extract::<[f32; 3]>()?.into()),
    },
    |it| (it.r, it.g, it.b)
);
value!(
    Spot,
    |given| given.extract().map(|[inner, outer]: [f64; 2]| Self { inner, outer }),
    |it| (it.inner, it.outer),
    fn number(&self) -> Option<f64> {
        Some(self.outer)
    }
);
value!(
    bool,
    |given| given.extract().or_else(|_| from_number(given, "True or False")),
    |it| it,
    fn number(&self) -> Option<f64> {
        Some((*self).into())
    },
    fn of_number(number: f64) -> Option<Self> {
        (number == 0.0 || number == 1.0).then_some(number == 1.0)
    }
);
value!(
    Channels,
    // `True` is all of them, and not the one whose number is 1.
    |given| match given.extract() {
        Ok(is_all) => Ok(if is_all { Self::ALL } else { Self::NONE }),
        Err(_) => from_number(given, "a set of Channels"),
    },
    |it| it.0,
    fn number(&self) -> Option<f64> {
        Some(self.0.into())
    },
    fn of_number(number: f64) -> Option<Self> {
        Some(Self(number as u32)).filter(|it| f64::from(it.0) == number)
    }
);
value!(
    Side,
    |given| choice("it", given.extract()?, &[("left", Self::Left), ("right", Self::Right)]),
    |it| if *it == Self::Left { "left" } else { "right" },
    fn number(&self) -> Option<f64> {
        Some(if *self == Self::Left { 1.0 } else { -1.0 })
    },
    fn of_number(number: f64) -> Option<Self> {
        Some(if number > 0.0 { Self::Left } else { Self::Right })
    }
);

fn from_number<T: Value>(given: &Object, expected: &str) -> PyResult<T> {
    let refuse = || value_error(format_args!("it is {given}; it must be {expected}"));
    T::of_number(given.extract()?).ok_or_else(refuse)
}

fn read_ids<T: FromIterator<OccluderId>>(given: &Object) -> PyResult<T> {
    let read = |id: &Object| match id.extract::<bool>() {
        Ok(_) => Err(PyTypeError::new_err("it takes ids, and not True or False")),
        Err(_) => id.extract().map(id_in),
    };
    match given.try_iter() {
        Ok(ids) => ids.map(|id| read(&id?)).collect(),
        Err(_) => [read(given)].into_iter().collect(),
    }
}

fn write_ids(ids: &[OccluderId]) -> Vec<i64> {
    ids.iter().copied().map(id_out).collect()
}

const FALLOFFS: [(&str, Falloff); 4] = [
    ("none", Falloff::None),
    ("linear", Falloff::Linear),
    ("smooth", Falloff::Smooth),
    ("inverse_square", Falloff::InverseSquare),
];

impl Value for Falloff {
    fn read(given: &Object) -> PyResult<Self> {
        match given.extract::<&str>() {
            Ok(word) => choice("it", word, &FALLOFFS),
            Err(_) => {
                let (word, bright): (String, f64) = given.extract()?;
                choice("it", &word, &[("bright_dim", Self::BrightDim { bright })])
            }
        }
    }

    fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self {
            Self::BrightDim { bright } => ("bright_dim", bright).into_bound_py_any(py),
            Self::None | Self::Linear | Self::Smooth | Self::InverseSquare => {
                FALLOFFS.iter().find(|it| it.1 == *self).map(|it| it.0).into_bound_py_any(py)
            }
        }
    }
}

const SHADOWS: [(&str, SpriteShadow); 4] = [
    ("none", SpriteShadow::None),
    ("turned", SpriteShadow::Turned),
    ("round_foot", SpriteShadow::RoundFoot),
    ("pinned", SpriteShadow::PINNED),
];

impl Value for SpriteShadow {
    fn read(given: &Object) -> PyResult<Self> {
        if let Ok(word) = given.extract::<&str>() {
            return choice("it", word, &SHADOWS);
        }
        let (word, size): (String, Object) = given.extract()?;
        Ok(match choice("it", &word, &[("pinned", 0), ("drop", 1), ("blob", 2)])? {
            0 => Self::Pinned { thickness: size.extract()? },
            1 => Self::Drop { height: size.extract()? },
            _ => Self::Blob { radii: size.extract()? },
        })
    }

    fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match *self {
            Self::Pinned { thickness } => ("pinned", thickness).into_bound_py_any(py),
            Self::Drop { height } => ("drop", height).into_bound_py_any(py),
            Self::Blob { radii: [x, y] } => ("blob", (x, y)).into_bound_py_any(py),
            Self::None | Self::Turned | Self::RoundFoot => {
                SHADOWS.iter().find(|it| it.1 == *self).map(|it| it.0).into_bound_py_any(py)
            }
        }
    }
}

impl<T: Value> Value for Option<T> {
    fn read(given: &Object) -> PyResult<Self> {
        (!given.is_none()).then(|| T::read(given)).transpose()
    }

    fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.as_ref().map_or_else(|| Ok(py.None().into_bound(py)), |it| it.write(py))
    }

    fn number(&self) -> Option<f64> {
        self.as_ref()?.number()
    }

    #[inline]
    fn of_number(number: f64) -> Option<Self> {
        T::of_number(number).map(Some)
    }
}
