use std::sync::{Mutex, OnceLock, PoisonError};

/// A value that is brought up to date by the first reader after a change, in the memory of the last
/// one. Whoever never reads it never pays for it.
#[derive(Debug, Default)]
pub(super) struct Lazy<T> {
    ready: OnceLock<T>,
    spare: Mutex<Option<T>>,
}

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.ready.get()
    }

    #[inline]
    pub fn get_or_refresh(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.ready.get_or_init(|| {
            let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut value = spare.unwrap_or_default();
            refresh(&mut value);
            value
        })
    }

    pub fn outdate(&mut self) {
        if let Some(value) = self.ready.take() {
            self.spare = Mutex::new(Some(value));
        }
    }
}

impl<T: Default> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
