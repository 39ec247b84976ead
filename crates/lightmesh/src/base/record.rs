//! Settings that users fill in, each declared once.
//!
//! [`record!`] makes a struct, its defaults and its checks from one list of fields, and lets the
//! level format and the bindings visit those fields by name. A visitor implements [`Visit`] for each
//! type that a field has, so a new field follows by itself and a new type fails the build.

use std::f64::consts::FRAC_PI_2;

use super::color::{Color, check_brightness};
use super::error::BadValue;
use super::id::OccluderId;
use super::point::Point;
use super::rect::Rect;
use super::texture::Texture;

/// What a field's numbers measure, and so which are allowed and how files spell them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Nothing beyond what its type says.
    Plain,
    /// A point that gives only a direction, and is not zero.
    Direction,
    /// From 0 to 1e15, in the scene's units.
    Length,
    /// A length that may be infinite.
    Limit,
    /// A finite angle: radians in the libraries and degrees in files, as are the next two.
    Angle,
    /// An angle of 0 or more.
    Spread,
    /// An angle within a quarter turn of the horizon.
    Elevation,
    /// From 0 to 1.
    Share,
    /// From 0 to 1e6, where white is 1.
    Brightness,
}

/// One field of a [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its doc comment. Each line starts with a space and ends with a line feed.
    pub doc: &'static str,
    /// What its numbers measure.
    pub unit: Unit,
    /// Whether users must give it. The record's [blank](Record::blank) then holds a stand-in.
    pub is_required: bool,
}

/// A struct that [`record!`] has declared.
pub trait Record: Clone {
    /// Its name in Rust.
    const NAME: &str;
    /// Its doc comment, laid out as [`Field::doc`] is.
    const DOC: &str;
    /// Its fields, in the order in which they are visited.
    const FIELDS: &[Field];

    /// One with every default.
    fn blank() -> Self;

    /// A bit for each field, from the lowest, that is set where the two differ.
    fn differences(&self, other: &Self) -> u64;
}

/// Does something with each field of type `T`.
pub trait Visit<T> {
    /// Reads or changes the field.
    fn visit(&mut self, field: &'static Field, value: &mut T);
}

/// A record that has only fields which `V` can visit.
pub trait Fields<V>: Record {
    /// Visits each field in order.
    fn visit_fields(&mut self, visitor: &mut V);
}

/// A type that a field can have.
pub(crate) trait FieldValue {
    /// Reports a bad number, in a message that calls the field `label`.
    #[inline]
    fn check_as(&self, _label: &str, _unit: Unit) -> Result<(), BadValue> {
        Ok(())
    }
}

/// Declares a [`Record`], with a private `check_fields`. A field is written
/// `name: Type [Unit, "its label in errors"] = default`, with `required` before a stand-in.
macro_rules! record {
    (@required) => { false };
    (@required required) => { true };
    (
        $(#[doc = $doc:literal])*
        #[derive($($derive:path),*)]
        $(#[cfg_attr($($conditional:tt)*)])?
        pub struct $record:ident {$(
            $(#[doc = $field_doc:literal])*
            $visibility:vis $field:ident: $kind:ty [$unit:ident, $label:literal $(, $required:ident)?]
                = $default:expr,
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive($($derive),*)]
        $(#[cfg_attr($($conditional)*)])?
        pub struct $record {$(
            $(#[doc = $field_doc])*
            $visibility $field: $kind,
        )*}

        impl $record {
            #[inline]
            fn check_fields(&self) -> Result<(), $crate::base::BadValue> {
                use $crate::base::{FieldValue, Unit};
                $(self.$field.check_as($label, Unit::$unit)?;)*
                Ok(())
            }
        }

        impl $crate::base::Record for $record {
            const NAME: &str = stringify!($record);
            const DOC: &str = concat!($($doc, "\n"),*);
            const FIELDS: &[$crate::base::Field] = &[$($crate::base::Field {
                name: stringify!($field),
                doc: concat!($($field_doc, "\n"),*),
                unit: $crate::base::Unit::$unit,
                is_required: $crate::base::record!(@required $($required)?),
            }),*];

            #[inline]
            fn blank() -> Self {
                Self { $($field: $default),* }
            }

            #[inline]
            fn differences(&self, other: &Self) -> u64 {
                let differ = [$(self.$field != other.$field),*];
                differ.into_iter().rev().fold(0, |bits, differs| bits << 1 | u64::from(differs))
            }
        }

        impl<V: $($crate::base::Visit<$kind> +)*> $crate::base::Fields<V> for $record {
            #[inline]
            fn visit_fields(&mut self, visitor: &mut V) {
                let mut fields = <Self as $crate::base::Record>::FIELDS.iter();
                $(if let Some(field) = fields.next() {
                    visitor.visit(field, &mut self.$field);
                })*
            }
        }
    };
}
pub(crate) use record;

impl FieldValue for f64 {
    #[inline(always)]
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        match unit {
            Unit::Length => BadValue::check_length(label, *self),
            Unit::Limit | Unit::Spread => BadValue::check(*self >= 0.0, label, *self, "0 or more"),
            Unit::Angle => BadValue::check_angle(label, *self),
            Unit::Elevation => {
                let (is_good, degrees) = (self.abs() <= FRAC_PI_2, self.to_degrees() as f32);
                BadValue::check(is_good, label, degrees, "from -90 to 90")
            }
            Unit::Share => BadValue::check((0.0..=1.0).contains(self), label, *self, "from 0 to 1"),
            Unit::Brightness => check_brightness(label, *self as f32),
            Unit::Plain | Unit::Direction => Ok(()),
        }
    }
}

impl FieldValue for f32 {
    #[inline]
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        match unit {
            // Widened, 1.1 would be reported as 1.100000023841858.
            Unit::Share => BadValue::check((0.0..=1.0).contains(self), label, *self, "from 0 to 1"),
            _ => f64::from(*self).check_as(label, unit),
        }
    }
}

impl FieldValue for Point {
    #[inline(always)]
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        match unit {
            Unit::Direction => BadValue::check_direction(label, *self),
            _ => BadValue::check_point(label, *self),
        }
    }
}

impl FieldValue for Rect {
    fn check_as(&self, label: &str, _: Unit) -> Result<(), BadValue> {
        let corners = [self.min, self.max].map(<[f64; 2]>::from);
        BadValue::check(self.is_usable(), label, corners, "finite and not empty")
    }
}

impl FieldValue for Color {
    #[inline]
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        if unit == Unit::Share {
            <[f32; 3]>::from(*self).check_as(label, unit)
        } else {
            self.check(label)
        }
    }
}

impl<T: FieldValue> FieldValue for Option<T> {
    #[inline(always)]
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        self.as_ref().map_or(Ok(()), |value| value.check_as(label, unit))
    }
}

impl<T: FieldValue, const N: usize> FieldValue for [T; N] {
    fn check_as(&self, label: &str, unit: Unit) -> Result<(), BadValue> {
        self.iter().try_for_each(|value| value.check_as(label, unit))
    }
}

impl FieldValue for bool {}
impl FieldValue for i32 {}
impl FieldValue for u32 {}
impl FieldValue for Texture {}
impl FieldValue for Vec<OccluderId> {}
