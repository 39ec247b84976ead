//! How far a long job has come, and a way to stop it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::base::Error;

/// Lets another thread watch a job, or stop it. Pass `&Progress::new()` if none will.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Progress {
    /// For a job that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// How much of the latest job is done, from 0 to 1.
    pub fn share(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64).min(1.0)
    }

    /// Makes this job, and any later one, end soon with [`Error::Stopped`].
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether it has been told to stop.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub(super) fn begin(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(super) fn advance(&self, amount: usize) -> Result<(), Error> {
        if amount > 0 {
            self.done.fetch_add(amount, Relaxed);
        }
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// Maps a few large tasks in order, on rayon's current thread pool, until one fails. Scratch space
/// passes from task to task.
pub(super) fn try_map<S: Default + Send, I: Send, T: Send>(
    tasks: Vec<I>,
    map: impl Fn(&mut S, I) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    #[cfg(feature = "threads")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        // `map_init` would make space anew for each of the many splits.
        let shelf = std::sync::Mutex::new(Vec::new());
        let shelf = || shelf.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let run = |task| {
            let mut scratch = shelf().pop().unwrap_or_default();
            map(&mut scratch, task).inspect(|_| shelf().push(scratch))
        };
        let outcomes: Vec<_> = tasks.into_par_iter().with_max_len(1).map(run).collect();
        return outcomes.into_iter().collect();
    }
    let mut scratch = S::default();
    tasks.into_iter().map(|task| map(&mut scratch, task)).collect()
}
