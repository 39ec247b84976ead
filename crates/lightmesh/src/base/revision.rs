use std::sync::atomic::{AtomicU64, Ordering};

/// Revisions are unique across scenes, so a region is never taken for another scene's.
pub(crate) fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
