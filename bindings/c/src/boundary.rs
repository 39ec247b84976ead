//! The pointers that C passes. All that dereferences them is here.
//!
//! Only a foreign caller can make these types, and the header binds it: a pointer is NULL or valid
//! for the call, an array is as long as the count beside it, text ends in a 0, an output overlaps no
//! other argument, and a handle or owned bytes came from this library and have not been freed. The
//! methods rely on that, and on being given the count that came with the pointer.

use std::any::type_name;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use bytemuck::CheckedBitPattern;

use crate::result::{Failure, LmResult, Outcome};

/// `const T *`: one value, or an array.
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T *`: room for one value, or for an array. It may be uninitialised.
#[repr(transparent)]
pub struct Out<T>(*mut MaybeUninit<T>);

/// `T *`: a value that is read and then written.
#[repr(transparent)]
pub struct InOut<T>(*mut T);

/// `const T *`: a handle to ask.
#[repr(transparent)]
pub struct Ref<T>(*const RwLock<T>);

/// `const T *const *`: an array of handles to ask.
#[repr(transparent)]
pub struct Refs<T>(In<Ref<T>>);

/// `T *`: a handle to change.
#[repr(transparent)]
pub struct Mut<T>(Ref<T>);

/// `T *`: a handle to free.
#[repr(transparent)]
pub struct Owned<T>(Option<Box<RwLock<T>>>);

/// `T **`: where a new handle goes.
#[repr(transparent)]
pub struct New<T>(Out<Owned<T>>);

/// `const char *`: UTF-8 that ends in a 0.
#[repr(transparent)]
pub struct Text(*const c_char);

/// `uint8_t *`: bytes that the caller is given, and gives back to be freed.
#[repr(transparent)]
pub struct OwnedBytes(*mut u8);

/// A 32-bit enum, which C may have filled with any number.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Unchecked<T>(u32, std::marker::PhantomData<T>);

#[cold]
fn failure<T>(result: LmResult, cause: &str) -> Failure {
    let name = type_name::<T>().rsplit("::").next().unwrap_or_default();
    Failure::new(result, format_args!("the {name} {cause}"))
}

fn null<T>() -> Failure {
    failure::<T>(LmResult::BadValue, "pointer is NULL")
}

/// A negative count, once cast to `size_t`, fails here.
fn check_array<T>(is_null: bool, count: usize) -> Outcome {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(failure::<T>(LmResult::BadValue, "count is larger than any array"));
    }
    if is_null { Err(null::<T>()) } else { Ok(()) }
}

// SAFETY: it only reads, like `&T`.
unsafe impl<T: Sync> Sync for In<T> {}

impl<T> In<T> {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn optional(&self) -> Option<&T> {
        // SAFETY: see the module.
        unsafe { self.0.as_ref() }
    }

    pub fn get(&self) -> Outcome<&T> {
        self.optional().ok_or_else(null::<T>)
    }

    pub fn slice(&self, count: usize) -> Outcome<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        check_array::<T>(self.0.is_null(), count)?;
        // SAFETY: see the module.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

impl<T> Out<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn put(self, value: T) -> Outcome {
        self.put_all([value].into_iter())
    }

    /// Writes a value that the caller may not want.
    pub fn offer(self, value: T) -> Outcome {
        if self.is_null() { Ok(()) } else { self.put(value) }
    }

    /// Writes `values`, for which the caller has promised room.
    pub fn put_all(mut self, values: impl ExactSizeIterator<Item = T>) -> Outcome {
        let room = self.room(values.len())?;
        room.iter_mut().zip(values).for_each(|(place, value)| _ = place.write(value));
        Ok(())
    }

    /// Reports how many `values` there are, and writes them if they all fit.
    pub fn fill(
        self,
        capacity: usize,
        count: Out<usize>,
        values: impl ExactSizeIterator<Item = T>,
    ) -> Outcome {
        count.put(values.len())?;
        check_capacity("items", values.len(), capacity)?;
        self.put_all(values)
    }

    pub fn room(&mut self, count: usize) -> Outcome<&mut [MaybeUninit<T>]> {
        if count == 0 {
            return Ok(&mut []);
        }
        check_array::<T>(self.0.is_null(), count)?;
        // SAFETY: see the module.
        Ok(unsafe { std::slice::from_raw_parts_mut(self.0, count) })
    }

    /// The array, zeroed.
    pub fn zeroed(&mut self, count: usize) -> Outcome<&mut [T]>
    where
        T: bytemuck::Zeroable,
    {
        let room = self.room(count)?;
        room.fill_with(MaybeUninit::zeroed);
        // SAFETY: zeroes are a valid `T`.
        Ok(unsafe { room.assume_init_mut() })
    }
}

pub fn check_capacity(what: &str, needed: usize, capacity: usize) -> Outcome {
    if needed <= capacity {
        return Ok(());
    }
    let cause = format_args!("there are {needed} {what}, but the buffer has room for {capacity}");
    Err(Failure::new(LmResult::TooSmall, cause))
}

impl<T> InOut<T> {
    pub fn get(&mut self) -> Outcome<&mut T> {
        // SAFETY: see the module.
        unsafe { self.0.as_mut() }.ok_or_else(null::<T>)
    }
}

fn refusal<T, Guard>(error: TryLockError<Guard>) -> Failure {
    match error {
        TryLockError::WouldBlock => failure::<T>(
            LmResult::Busy,
            "is in use by another thread or a callback; a change needs it to itself",
        ),
        TryLockError::Poisoned(_) => {
            failure::<T>(LmResult::Panic, "was left half changed by an earlier fault; free it")
        }
    }
}

impl<T> Ref<T> {
    fn lock(&self) -> Outcome<&RwLock<T>> {
        // SAFETY: see the module.
        unsafe { self.0.as_ref() }.ok_or_else(null::<T>)
    }

    #[inline]
    pub fn get(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.lock()?.try_read().map_err(refusal::<T, _>)
    }

    pub fn optional(&self) -> Outcome<Option<RwLockReadGuard<'_, T>>> {
        (!self.0.is_null()).then(|| self.get()).transpose()
    }
}

impl<T> Refs<T> {
    pub fn get(&self, count: usize) -> Outcome<Vec<RwLockReadGuard<'_, T>>> {
        self.0.slice(count)?.iter().map(Ref::get).collect()
    }
}

impl<T> Mut<T> {
    #[inline]
    pub fn get(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.lock()?.try_write().map_err(refusal::<T, _>)
    }

    pub fn optional(&self) -> Outcome<Option<RwLockWriteGuard<'_, T>>> {
        (!self.0.0.is_null()).then(|| self.get()).transpose()
    }
}

impl Text {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn optional(&self) -> Outcome<Option<&str>> {
        // SAFETY: see the module.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str());
        text.transpose().map_err(|_| failure::<Self>(LmResult::BadValue, "is not UTF-8"))
    }

    pub fn get(&self) -> Outcome<&str> {
        self.optional()?.ok_or_else(null::<Self>)
    }
}

impl OwnedBytes {
    pub const NULL: Self = Self(std::ptr::null_mut());

    /// The bytes, and then a 0.
    pub fn new(mut bytes: Vec<u8>) -> Self {
        bytes.push(0);
        Self(Box::into_raw(bytes.into_boxed_slice()).cast())
    }

    /// `count` is how many [`Self::new`] was given.
    pub fn free(self, count: usize) {
        if !self.0.is_null() {
            // SAFETY: see the module; this is the box that `new` let go.
            drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(self.0, count + 1)) });
        }
    }
}

impl<T> New<T> {
    /// Hands over what `make` makes. If it fails, the handle is NULL.
    pub fn make(mut self, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        if self.0.is_null() {
            return Err(null::<T>());
        }
        let handle = self.0.room(1)?[0].write(Owned(None));
        handle.0 = Some(Box::new(RwLock::new(make()?)));
        Ok(())
    }
}

impl<T: CheckedBitPattern + bytemuck::NoUninit> Unchecked<T> {
    pub fn new(value: T) -> Self {
        Self(bytemuck::cast(value), std::marker::PhantomData)
    }

    pub fn get(self) -> Outcome<T> {
        let unknown = |_| failure::<T>(LmResult::BadValue, &format!("has no value {}", self.0));
        bytemuck::checked::try_cast(self.0).map_err(unknown)
    }
}
