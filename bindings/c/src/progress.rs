//! Watching and stopping a long job.

use lightmesh::Progress;

use crate::boundary::{New, Out, Owned, Ref};
use crate::result::{LmResult, Outcome, guard};

/// Lets another thread watch a long job, or stop it. Any call that takes one also takes NULL.
pub struct LmProgress(Progress);

/// Runs a job under this progress, or one of its own.
pub fn watched<T>(
    progress: &Ref<LmProgress>,
    job: impl FnOnce(&Progress) -> Result<T, lightmesh::Error>,
) -> Outcome<T> {
    Ok(job(progress.optional()?.as_ref().map_or(&Progress::new(), |it| &it.0))?)
}

/// For a job that has not begun.
#[unsafe(no_mangle)]
pub extern "C" fn lm_progress_new(progress: New<LmProgress>) -> LmResult {
    guard(|| progress.make(|| Ok(LmProgress(Progress::new()))))
}

/// How much of the latest job is done, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn lm_progress_share(progress: Ref<LmProgress>, share: Out<f64>) -> LmResult {
    guard(|| share.put(progress.get()?.0.share()))
}

/// Makes its job, and any later one, end soon with `LM_RESULT_STOPPED`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_progress_stop(progress: Ref<LmProgress>) -> LmResult {
    guard(|| progress.get().map(|it| it.0.stop()))
}

/// Frees a progress.
#[unsafe(no_mangle)]
pub extern "C" fn lm_progress_free(progress: Owned<LmProgress>) {
    drop(progress);
}
