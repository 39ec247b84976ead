//! Occluders, and the structures that queries walk.

mod builder;
mod changes;
mod cover;
mod delaunay;
mod edit;
mod flips;
mod floors;
mod layout;
mod locate;
mod mesh;
mod movers;
mod occluder;
mod portable;
mod registry;
mod rooms;
mod rules;
mod stage;
mod triangles;
mod winding_grid;

use std::sync::OnceLock;

use crate::base::{Error, OccluderId, Point, Rect};
pub use builder::SceneBuilder;
use changes::Changes;
pub(crate) use cover::{Cover, Role, node};
pub(crate) use layout::Layout;
pub(crate) use mesh::{Exit, Mesh};
pub(crate) use movers::Run;
pub use occluder::{Body, Occluder};
pub(crate) use registry::Registry;
pub use rules::{Channels, Rules, Side};
pub(crate) use rules::{Effect, Filter};
pub(crate) use stage::{Stage, Standing};

/// Each wider stage is this many times as wide as the one before.
const WIDENING: f64 = 8.0;

/// Walls and solids, ready to answer what can be seen from where.
///
/// Queries take `&self`, so any number of threads can share a scene.
#[derive(Clone, Debug)]
pub struct Scene {
    source: SceneBuilder,
    stage: Stage,
    changes: Changes,
    /// Without bounds an eye may stand anywhere. These are the same occluders on ever wider
    /// grids, each made when first needed.
    wider: OnceLock<Box<Wider>>,
}

#[derive(Clone, Debug, Default)]
struct Wider {
    stage: OnceLock<Result<Stage, Error>>,
    next: OnceLock<Box<Wider>>,
}

impl Scene {
    /// A scene without bounds, in which a view needs a range.
    ///
    /// # Errors
    /// As [`SceneBuilder::build`].
    pub fn new(occluders: impl IntoIterator<Item = Occluder>) -> Result<Self, Error> {
        Self::builder().occluders(occluders).build()
    }

    /// A scene that ends at `bounds`.
    ///
    /// # Errors
    /// As [`SceneBuilder::build`].
    pub fn bounded(
        bounds: Rect,
        occluders: impl IntoIterator<Item = Occluder>,
    ) -> Result<Self, Error> {
        Self::builder().bounds(bounds).occluders(occluders).build()
    }

    /// Starts a scene, for more settings or to learn each occluder's id.
    pub fn builder() -> SceneBuilder {
        SceneBuilder::default()
    }

    /// The edge of the world, if it has one.
    pub fn bounds(&self) -> Option<Rect> {
        self.source.bounds
    }

    /// The distance within which two things touch: a wall end seals against another wall, and an
    /// eye is on a wall. It only makes up for rounding, and a weld does not widen it.
    pub fn contact_tolerance(&self) -> f64 {
        f64::from(self.stage.layout.tolerance) / self.stage.layout.grid.scale
    }

    /// The occluder with this id.
    ///
    /// # Errors
    /// [`Error::StaleId`] if it was removed.
    pub fn occluder(&self, id: OccluderId) -> Result<&Occluder, Error> {
        self.source.occluders.get(id)
    }

    /// Every occluder, in the order of their indices.
    pub fn occluders(&self) -> impl Iterator<Item = (OccluderId, &Occluder)> {
        self.source.occluders.iter()
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.changes
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.source.occluders
    }

    /// The finest stage that can place all of `points`, which are usable numbers. In a bounded
    /// scene that is the only one, wherever they are.
    #[inline]
    pub(crate) fn stage_for(&self, points: &[Point]) -> Result<&Stage, Error> {
        let holds_all = |area: Rect| points.iter().all(|point| area.contains(point));
        let mut area = self.stage.layout.area;
        if self.source.bounds.is_some() || holds_all(area) {
            return Ok(&self.stage);
        }
        let mut wider = &self.wider;
        loop {
            let Wider { stage, next } = &**wider.get_or_init(Box::default);
            area = area.padded(area.extent() * (WIDENING - 1.0) / 2.0);
            if holds_all(area) {
                let SceneBuilder { occluders, weld, .. } = &self.source;
                let moves = |index| self.stage.movers.contains(index);
                let build =
                    || Stage::new(Layout::new(area, false, *weld, occluders), occluders, moves);
                return stage.get_or_init(build).as_ref().map_err(Error::clone);
            }
            wider = next;
        }
    }
}
