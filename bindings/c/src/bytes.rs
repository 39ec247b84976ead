//! Files and text that the library makes, whose size the caller cannot know beforehand.

use crate::boundary::{Out, OwnedBytes};
use crate::result::Outcome;

/// Bytes that you own, and free with `lm_bytes_free`. A 0 follows the last, so text is a C string
/// in UTF-8. A call that fails gives NULL.
#[repr(C)]
pub struct LmBytes {
    pub data: OwnedBytes,
    pub count: usize,
}

impl Out<LmBytes> {
    /// Hands over what `make` makes.
    pub fn give(self, make: impl FnOnce() -> Outcome<Vec<u8>>) -> Outcome {
        self.give_any(|| make().map(Some))
    }

    /// As [`Self::give`], but NULL if it makes nothing.
    pub fn give_any(mut self, make: impl FnOnce() -> Outcome<Option<Vec<u8>>>) -> Outcome {
        let place = self.room(1)?[0].write(LmBytes { data: OwnedBytes::NULL, count: 0 });
        if let Some(bytes) = make()? {
            *place = LmBytes { count: bytes.len(), data: OwnedBytes::new(bytes) };
        }
        Ok(())
    }
}

/// Frees bytes, which must be as a call gave them.
#[unsafe(no_mangle)]
pub extern "C" fn lm_bytes_free(bytes: LmBytes) {
    bytes.data.free(bytes.count);
}
