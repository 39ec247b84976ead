//! Many lines of sight, answered into the caller's buffer.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::eye::Eye;
use crate::base::{Error, Point};
use crate::scene::Scene;

/// Lines that a thread takes at a time: tens of microseconds' worth.
const RUN: usize = 256;

impl Scene {
    /// Fills `answers` with [`Self::sees_at_height`] for the eye, target and target's height that
    /// `line` gives for each index. It allocates nothing, and runs on rayon's current thread pool.
    ///
    /// ```
    /// use lightmesh::{Eye, Occluder, Point, Scene, Shape};
    ///
    /// let scene = Scene::new([Occluder::wall(Shape::segment([2.5, -1.0], [2.5, 1.0]))])?;
    /// let mut answers = [false; 4];
    /// let line = |index| (Eye::at([0, 0]), Point::new(index as f64, 0.0), 0.0);
    /// assert_eq!(scene.sees_each_into(&mut answers, line), Ok(()));
    /// assert_eq!(answers, [true, true, true, false]);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// The index and the error of the first line that [`Self::sees`] refuses.
    pub fn sees_each_into(
        &self,
        answers: &mut [bool],
        line: impl Fn(usize) -> (Eye, Point, f64) + Sync,
    ) -> Result<(), (usize, Error)> {
        let answer_run = |(run, answers): (usize, &mut [bool])| {
            (run * RUN..).zip(answers).find_map(|(index, answer)| {
                let (eye, target, height) = line(index);
                let sees = self.sees_at_height(eye, target, height);
                sees.map(|sees| *answer = sees).err().map(|error| (index, error))
            })
        };
        #[cfg(feature = "threads")]
        let failure = answers.par_chunks_mut(RUN).enumerate().find_map_first(answer_run);
        #[cfg(not(feature = "threads"))]
        let failure = answers.chunks_mut(RUN).enumerate().find_map(answer_run);
        failure.map_or(Ok(()), Err)
    }
}
