//! Many eyes at once.

use super::eye::Eye;
use super::region::Region;
use crate::base::{Error, map_in_parallel};
use crate::scene::Scene;

/// Eyes taken at a time: enough to hide the cost of waking threads, few enough to stream.
const CHUNK: usize = 4096;

impl Scene {
    /// Views from every eye, and yields what `measure` makes of each region, in the eyes' order.
    ///
    /// Eyes are taken a few thousand at a time as the iterator is driven, so any number can
    /// stream through. The work runs on rayon's current thread pool, and the results are the same
    /// bits on any number of threads.
    ///
    /// ```
    /// use lightmesh::{Rect, Region, Scene};
    ///
    /// let scene = Scene::bounded(Rect::new([0, 0], [4, 3]), [])?;
    /// let areas: Vec<f64> = scene.views([[1, 1], [9, 9]], Region::area).collect::<Result<_, _>>()?;
    /// assert_eq!(areas, [12.0, 0.0]);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    pub fn views<E: Into<Eye> + Send, T: Send>(
        &self,
        eyes: impl IntoIterator<Item = E>,
        measure: impl Fn(&Region) -> T + Sync,
    ) -> impl Iterator<Item = Result<T, Error>> {
        let mut eyes = eyes.into_iter();
        let chunks = std::iter::from_fn(move || {
            let chunk: Vec<E> = eyes.by_ref().take(CHUNK).collect();
            let view =
                |region: &mut Region, eye: E| self.view_into(eye, region).map(|()| measure(region));
            (!chunk.is_empty()).then(|| map_in_parallel(chunk, view))
        });
        chunks.flatten()
    }
}
