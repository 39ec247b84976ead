//! Without bounds an eye may stand anywhere, so the occluders are laid on ever wider grids.

use std::sync::OnceLock;

use crate::base::{Error, Point, Rect};

/// Each grid is this many times as wide as the one before.
const WIDENING: f64 = 8.0;

/// What has been built on each of the wider grids. Each is made when first needed.
#[derive(Clone, Debug)]
pub(crate) struct Wider<T>(OnceLock<Box<Widening<T>>>);

#[derive(Clone, Debug)]
struct Widening<T> {
    built: OnceLock<Result<T, Error>>,
    next: Wider<T>,
}

impl<T> Default for Wider<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Wider<T> {
    /// What is built on the first widening of `area` that holds all of `points`.
    pub fn holding(
        &self,
        area: Rect,
        points: &[Point],
        build: impl FnOnce(Rect) -> Result<T, Error>,
    ) -> Result<&T, Error> {
        let blank = || Box::new(Widening { built: OnceLock::new(), next: Self::default() });
        let Widening { built, next } = &**self.0.get_or_init(blank);
        let area = area.padded(area.extent() * (WIDENING - 1.0) / 2.0);
        if !points.iter().all(|point| area.contains(point)) {
            return next.holding(area, points, build);
        }
        built.get_or_init(|| build(area)).as_ref().map_err(Error::clone)
    }

    /// Edits all that has been built, and forgets what has failed.
    pub fn for_each(&mut self, mut edit: impl FnMut(&mut T)) {
        let mut wider = self;
        while let Some(widening) = wider.0.get_mut() {
            match widening.built.get_mut() {
                Some(Ok(built)) => edit(built),
                _ => drop(widening.built.take()),
            }
            wider = &mut widening.next;
        }
    }
}
