//! Status codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lightmesh::{BadValue, Error};
use lightmesh_levels::FileError;
use lightmesh_render::RenderError;

/// How a call went. After any but the first, `lm_error_message` gives the cause.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LmResult {
    /// It worked.
    Ok,
    /// A bad number, a size past a limit, or a missing argument.
    BadValue,
    /// The occluder or light was removed.
    StaleId,
    /// A buffer is too small. The count that it needs has been written, and nothing else.
    TooSmall,
    /// A handle was to be changed while another call was using it.
    Busy,
    /// A fault in Lightmesh.
    Panic,
    /// A level or a picture cannot be read, or is not sound. The message names the place.
    BadFile,
    /// The job's progress was told to stop.
    Stopped,
}

/// A result other than `Ok`, with its message.
pub struct Failure(LmResult, Box<str>);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(result: LmResult, cause: impl Display) -> Self {
        Self(result, cause.to_string().into())
    }

    /// The same failure, in one item of a list.
    pub fn of_item(self, item: &str, index: usize) -> Self {
        Self::new(self.0, format_args!("{item} {index}: {}", self.1))
    }

    #[inline]
    pub fn check(is_good: bool, cause: impl Display) -> Outcome {
        if is_good { Ok(()) } else { Err(Self::new(LmResult::BadValue, cause)) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let result = match error {
            Error::StaleId(_) | Error::StaleLight => LmResult::StaleId,
            Error::Stopped => LmResult::Stopped,
            _ => LmResult::BadValue,
        };
        Self::new(result, error)
    }
}

macro_rules! failures {
    ($($error:ty: $result:ident),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(LmResult::$result, error)
            }
        }
    )*};
}
failures!(BadValue: BadValue, RenderError: BadValue, FileError: BadFile, std::io::Error: BadFile);

/// Converts each of a list of `item`s, and names the one that fails.
pub fn each<C, T>(item: &str, all: &[C], convert: impl Fn(&C) -> Outcome<T>) -> Outcome<Vec<T>> {
    let mut converted = Vec::with_capacity(all.len());
    for (index, one) in all.iter().enumerate() {
        converted.push(convert(one).map_err(|failure| failure.of_item(item, index))?);
    }
    Ok(converted)
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// Runs the body of an exported function, so that neither an error nor a panic leaves it.
#[inline]
pub fn guard(body: impl FnOnce() -> Outcome) -> LmResult {
    clear_wide_registers();
    // A handle that a panic leaves half changed is poisoned, and refuses later calls.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref().copied()).unwrap_or_default();
        Err(Failure::new(LmResult::Panic, format_args!("a fault in Lightmesh: {cause}")))
    });
    let Err(Failure(result, message)) = outcome else { return LmResult::Ok };
    let message = CString::new(message.replace('\0', "?")).unwrap_or_default();
    // A thread that is ending may have lost its storage already.
    _ = MESSAGE.try_with(|last| last.replace(message));
    result
}

/// .NET 8 calls with the upper halves of the vector registers in use, which can halve the speed of
/// scalar code until they are cleared.
#[inline]
fn clear_wide_registers() {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has the instruction, and no caller keeps those halves across a call.
        unsafe { std::arch::x86_64::_mm256_zeroupper() }
    }
}

/// The cause of this thread's last failure, in UTF-8. It is valid until the thread's next.
#[unsafe(no_mangle)]
pub extern "C" fn lm_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_result() {
        assert!(matches!(guard(|| panic!("at {}", 7)), LmResult::Panic));
        assert_eq!(MESSAGE.take().as_c_str(), c"a fault in Lightmesh: at 7");
    }
}
