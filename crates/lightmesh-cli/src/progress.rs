//! A progress bar on standard error, if that is a terminal.

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Short jobs never show it.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{prefix}{wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(
            bar.with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn advance(&self, amount: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(500) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(amount);
    }
}

/// Runs one of the engine's long jobs under a bar with this label.
pub fn watch<T>(label: &'static str, job: impl FnOnce(&lightmesh::Progress) -> T) -> T {
    const STEPS: u64 = 10_000;
    let (progress, bar) = (&lightmesh::Progress::new(), Progress::new(STEPS));
    bar.0.set_prefix(label);
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.advance(
                    ((progress.share() * STEPS as f64) as u64).saturating_sub(bar.0.position()),
                );
            }
        });
        let _until_the_end = working;
        job(progress)
    })
}

/// A source that advances a bar by the bytes read.
pub struct Watched<R>(pub R, pub Progress);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
    }
}
