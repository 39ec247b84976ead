//! Values as lists of numbers. `../src/wire.ts` is the other end, and checks the types.
//!
//! A list is its length and then its items; an option is a list of one or none. A record is a list
//! of fields, each its position and then its value, so that absent ones keep the engine's defaults.
//! In a reply it is the values of all its fields.

use std::cell::RefCell;

use lightmesh::internals::{FewIds, Field, Visit};
use lightmesh::{Channels, OccluderId, Point, Rect};
use wasm_bindgen::JsError;

/// The address of a reply, which is good until the next call.
pub type Reply = usize;
pub type Result<T = Reply> = std::result::Result<T, JsError>;

thread_local! {
    static OUTPUT: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

/// The numbers that are still to be read.
pub struct Input<'a>(&'a [f64]);

impl Input<'_> {
    pub fn take<T: Take>(&mut self) -> T {
        T::take(self)
    }

    /// A list of points, borrowed.
    pub fn points(&mut self) -> &[[f64; 2]] {
        let length = self.take::<usize>();
        self.0.split_off(..length).unwrap_or_default().as_chunks().0
    }
}

pub trait Take {
    fn take(input: &mut Input) -> Self;
}

pub trait Put {
    fn put(&self, out: &mut Vec<f64>);
}

/// A record whose fields can be overwritten by those that the input holds.
pub trait Patch {
    /// Overwrites the field at `position` with the next value.
    fn set_field(&mut self, position: usize, input: &mut Input);

    fn patch(&mut self, input: &mut Input) {
        for _ in 0..input.take::<usize>() {
            self.set_field(input.take(), input);
        }
    }

    fn patched(mut self, input: &mut Input) -> Self
    where
        Self: Sized,
    {
        self.patch(input);
        self
    }
}

/// Overwrites the field that lies so many ahead.
pub struct Setter<'a, 'b>(pub usize, pub &'a mut Input<'b>);

impl<T: Take> Visit<T> for Setter<'_, '_> {
    #[inline(always)]
    fn visit(&mut self, _: &Field, value: &mut T) {
        if self.0 == 0 {
            *value = self.1.take();
        }
        self.0 = self.0.wrapping_sub(1);
    }
}

/// Adds each field to a reply.
pub struct Getter<'a>(pub &'a mut Vec<f64>);

impl<T: Put> Visit<T> for Getter<'_> {
    fn visit(&mut self, _: &Field, value: &mut T) {
        value.put(self.0);
    }
}

pub fn input(numbers: &[f64]) -> Input<'_> {
    Input(numbers)
}

pub fn take<T: Take>(numbers: &[f64]) -> T {
    Input(numbers).take()
}

pub fn reply(value: impl Put) -> Reply {
    reply_with(|out| value.put(out))
}

pub fn reply_with(write: impl FnOnce(&mut Vec<f64>)) -> Reply {
    OUTPUT.with_borrow_mut(|out| {
        out.clear();
        write(out);
        out.as_ptr() as Reply
    })
}

/// Sends the engine's records, whose other end is generated.
macro_rules! records {
    ($($name:ident),+) => {$(
        $crate::wire::records!(@without_take $name);

        impl $crate::wire::Take for $name {
            fn take(input: &mut $crate::wire::Input) -> Self {
                $crate::wire::Patch::patched(lightmesh::internals::Record::blank(), input)
            }
        }
    )+};
    (@without_take $name:ident) => {
        impl $crate::wire::Patch for $name {
            #[inline]
            fn set_field(&mut self, position: usize, input: &mut $crate::wire::Input) {
                let setter = &mut $crate::wire::Setter(position, input);
                lightmesh::internals::Fields::visit_fields(self, setter);
            }
        }

        impl $crate::wire::Put for $name {
            fn put(&self, out: &mut Vec<f64>) {
                let getter = &mut $crate::wire::Getter(out);
                lightmesh::internals::Fields::visit_fields(&mut self.clone(), getter);
            }
        }
    };
}
pub(crate) use records;

/// Sends a struct that is not one of the engine's records, with its fields in the order of its
/// codec in TypeScript. All must be named, unless `..` follows them.
macro_rules! fields {
    ($name:ident: $($field:ident),+ $(; $rest:tt)?) => {
        impl $crate::wire::Patch for $name {
            fn set_field(&mut self, position: usize, input: &mut $crate::wire::Input) {
                let (Self { $($field,)+ $($rest)? }, mut positions) = (self, 0..);
                $(if positions.next() == Some(position) {
                    *$field = input.take();
                })+
            }
        }

        impl $crate::wire::Put for $name {
            fn put(&self, out: &mut Vec<f64>) {
                $($crate::wire::Put::put(&self.$field, out);)+
            }
        }
    };
}
pub(crate) use fields;

/// Sends an enum without data as its position in this list.
macro_rules! choice {
    ($name:ty: $($variant:ident),+) => {
        impl $crate::wire::Take for $name {
            fn take(input: &mut $crate::wire::Input) -> Self {
                [$(Self::$variant),+][input.take::<usize>()]
            }
        }

        impl $crate::wire::Put for $name {
            fn put(&self, out: &mut Vec<f64>) {
                let position = [$(Self::$variant),+].iter().position(|it| it == self);
                position.unwrap_or_default().put(out);
            }
        }
    };
}
pub(crate) use choice;

/// Sends a type as another that it converts to and from.
macro_rules! like {
    ($name:ty as $plain:ty, $from:expr, $to:expr) => {
        impl $crate::wire::Take for $name {
            fn take(input: &mut $crate::wire::Input) -> Self {
                ($from as fn($plain) -> Self)(input.take())
            }
        }

        impl $crate::wire::Put for $name {
            fn put(&self, out: &mut Vec<f64>) {
                ($to as fn(&Self) -> $plain)(self).put(out);
            }
        }
    };
}
pub(crate) use like;

impl Take for f64 {
    fn take(input: &mut Input) -> Self {
        input.0.split_off_first().copied().unwrap_or_default()
    }
}

impl Put for f64 {
    fn put(&self, out: &mut Vec<f64>) {
        out.push(*self);
    }
}

macro_rules! numbers {
    ($($name:ty),+) => { $(like!($name as f64, |it| it as _, |it| *it as f64);)+ };
}
numbers!(f32, i32, u8, u32, u64, usize);

like!(bool as u32, |it| it != 0, |it| u32::from(*it));
like!(Point as (f64, f64), |(x, y)| Point::new(x, y), |it| (it.x, it.y));
like!(Rect as (Point, Point), |(min, max)| Rect { min, max }, |it| (it.min, it.max));
like!(Channels as u32, Channels, |it| it.0);
like!(OccluderId as Id, |it| OccluderId::from_bits(it.0), |it| Id(it.to_bits()));

/// An id's 64 bits in the 53 that a JavaScript number holds: 29 for the generation and 24 for the
/// index, which is more slots than fit in WebAssembly's memory.
pub struct Id(pub u64);

like!(Id as u64, |it| Id((it >> 24 << 32) | (it & 0xff_ffff)), |it| (it.0 >> 32 << 24)
    | (it.0 & 0xff_ffff));

impl<T: Take> Take for Option<T> {
    fn take(input: &mut Input) -> Self {
        input.take::<bool>().then(|| input.take())
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, out: &mut Vec<f64>) {
        self.as_slice().put(out);
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(input: &mut Input) -> Self {
        (0..input.take::<usize>()).map(|_| input.take()).collect()
    }
}

impl<T: Put> Put for [T] {
    fn put(&self, out: &mut Vec<f64>) {
        self.len().put(out);
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(&self, out: &mut Vec<f64>) {
        self[..].put(out);
    }
}

impl<T: Take, const N: usize> Take for [T; N] {
    fn take(input: &mut Input) -> Self {
        std::array::from_fn(|_| input.take())
    }
}

impl<T: Put, const N: usize> Put for [T; N] {
    fn put(&self, out: &mut Vec<f64>) {
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Put + ?Sized> Put for &T {
    fn put(&self, out: &mut Vec<f64>) {
        (**self).put(out);
    }
}

like!(FewIds as Vec<OccluderId>, FewIds::from_vec, |it| it.to_vec());
like!(String as Vec<u8>, |it| Self::from_utf8(it).unwrap_or_default(), |it| it.clone().into());
like!(Box<str> as String, Self::from, |it| it.to_string());

/// Points as one list of numbers: x, y, x, y and so on.
pub struct Flat<'a>(pub &'a [Point]);

impl Flat<'_> {
    /// Adds the numbers without their count.
    pub fn put_bare(&self, out: &mut Vec<f64>) {
        out.extend_from_slice(bytemuck::cast_slice(self.0));
    }
}

impl Put for Flat<'_> {
    fn put(&self, out: &mut Vec<f64>) {
        (2 * self.0.len()).put(out);
        self.put_bare(out);
    }
}

macro_rules! tuple {
    ($($name:ident $at:tt),+) => {
        impl<$($name: Take),+> Take for ($($name,)+) {
            fn take(input: &mut Input) -> Self {
                ($(input.take::<$name>(),)+)
            }
        }

        impl<$($name: Put),+> Put for ($($name,)+) {
            fn put(&self, out: &mut Vec<f64>) {
                $(self.$at.put(out);)+
            }
        }
    };
}
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

/// Names the item of a batch that an error is about.
pub fn at_item(index: usize) -> impl Fn(lightmesh::Error) -> JsError {
    move |error| JsError::new(&format!("item {index}: {error}"))
}
