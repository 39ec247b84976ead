//! Long jobs: off the GIL, on all cores, and stopped by Ctrl-C.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use lightmesh::Progress;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// A job shows its progress once it has taken this long.
const PATIENCE: Duration = Duration::from_secs(1);
const FIRST_RUN: usize = 512;
const GROWTH: usize = 4;
const LONGEST_RUN: usize = 1 << 16;

/// Rayon's global pool would hang a forked child, which inherits the pool but not its threads.
struct Pool {
    threads: usize,
    /// With the process that started it.
    started: Option<(u32, Arc<ThreadPool>)>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { threads: 0, started: None });

fn with_pool<T>(visit: impl FnOnce(&mut Pool) -> T) -> T {
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    // Dropping a parent's pool would signal threads that are not here.
    std::mem::forget(pool.started.take_if(|(process, _)| *process != std::process::id()));
    visit(&mut pool)
}

fn started_pool() -> PyResult<Arc<ThreadPool>> {
    with_pool(|Pool { threads, started }| {
        if let Some((_, pool)) = started {
            return Ok(pool.clone());
        }
        let pool = ThreadPoolBuilder::new().num_threads(*threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(started.insert((std::process::id(), pool.into())).1.clone())
    })
}

#[pyfunction]
pub fn set_threads(threads: usize) {
    with_pool(|pool| *pool = Pool { threads, started: None });
}

/// Keeps what is asked outside [`run`] on the caller's thread, which the engine does if the global
/// pool has only one.
pub fn shun_global_pool() {
    ThreadPoolBuilder::new().num_threads(1).build_global().ok();
}

/// Whether a job's result is still wanted.
#[derive(Default)]
pub struct Interrupt(pub Progress);

impl Interrupt {
    /// The items, cut short once a signal handler has raised.
    pub fn until<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> {
        items.into_iter().take_while(|_| !self.0.is_stopped())
    }

    /// `0..count` in runs, cut short likewise. One eye may cost anything from a microsecond to many
    /// milliseconds, so runs grow only for as long as they are quickly done.
    pub fn runs(&self, count: usize) -> impl Iterator<Item = Range<usize>> {
        let (mut end, mut length, mut since) = (0, FIRST_RUN / GROWTH, Instant::now());
        self.until(std::iter::from_fn(move || {
            if std::mem::replace(&mut since, Instant::now()).elapsed() < BETWEEN_SIGNAL_CHECKS {
                length = LONGEST_RUN.min(GROWTH * length);
            }
            let run = end..count.min(end + length);
            end = run.end;
            (!run.is_empty()).then_some(run)
        }))
    }
}

/// Runs `job` in the pool. Only the calling thread can see signals, so it watches for them.
pub fn run<T: Send>(py: Python, job: impl FnOnce(&Interrupt) -> PyResult<T> + Send) -> PyResult<T> {
    let (pool, interrupt) = (started_pool()?, &Interrupt::default());
    let mut waited = Duration::ZERO;
    let show = |py: Python, share: Option<f64>| {
        py.import("lightmesh._progress")?.call_method1("show", (share,)).map(drop)
    };
    let is_shown = |waited| waited > PATIENCE && interrupt.0.share() > 0.0;
    let outcome = py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(job(interrupt))));
            loop {
                match receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| {
                        waited += BETWEEN_SIGNAL_CHECKS;
                        py.check_signals()?;
                        if is_shown(waited) { show(py, Some(interrupt.0.share())) } else { Ok(()) }
                    })
                    .inspect_err(|_| interrupt.0.stop())?,
                    // The scope goes on to raise the job's panic.
                    Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err(())),
                }
            }
        })
    });
    if is_shown(waited) {
        show(py, None)?;
    }
    outcome
}
