//! Work on rayon's current thread pool or, without the `threads` feature, on the caller's thread.

/// Maps `items` in order, giving each thread scratch space of its own.
pub(crate) fn map_in_parallel<S: Default, I: Send, T: Send>(
    items: Vec<I>,
    map: impl Fn(&mut S, I) -> T + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().with_min_len(16).map_init(S::default, &map).collect();
    }
    let mut scratch = S::default();
    items.into_iter().map(|item| map(&mut scratch, item)).collect()
}

/// Does two jobs, side by side if there are threads for it.
pub(crate) fn both<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    if rayon::current_num_threads() > 1 {
        return rayon::join(a, b);
    }
    (a(), b())
}

/// Sorts, on all cores if there are enough items to pay for waking them.
pub(crate) fn sort_in_parallel<T: Ord + Send>(items: &mut [T]) {
    #[cfg(feature = "threads")]
    if items.len() > 4096 && rayon::current_num_threads() > 1 {
        return rayon::slice::ParallelSliceMut::par_sort_unstable(items);
    }
    items.sort_unstable();
}
