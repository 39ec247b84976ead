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
mod settling;
mod stage;
mod threshold;
mod triangles;
mod wider;
mod winding_grid;

use crate::base::{Error, OccluderId, Point, Rect};
pub use builder::SceneBuilder;
use changes::Changes;
pub(crate) use cover::{Cover, Role, node, snap};
pub(crate) use layout::Layout;
pub(crate) use mesh::{Exit, Mesh};
pub(crate) use movers::Run;
pub use occluder::{Body, Occluder};
pub(crate) use registry::Registry;
pub use rules::{Channels, Rules, Side};
pub(crate) use rules::{Crossings, Effect, Filter, Strictness};
use settling::Activity;
pub(crate) use stage::{Stage, Standing};
pub(crate) use threshold::{REACH_SIDES, reach_of};
pub(crate) use wider::Wider;

/// Walls and solids, ready to answer what can be seen from where.
///
/// Queries take `&self`, so any number of threads can share a scene.
#[derive(Clone, Debug)]
pub struct Scene {
    source: SceneBuilder,
    stage: Stage,
    changes: Changes,
    wider: Wider<Stage>,
    activity: Activity,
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

    /// The occluders that have this [tag](Occluder::tag). It looks at them all.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = OccluderId> {
        self.occluders().filter(move |(_, it)| it.tag.as_deref() == Some(tag)).map(|(id, _)| id)
    }

    /// The finest stage, which holds every occluder.
    pub(crate) fn stage(&self) -> &Stage {
        &self.stage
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
        if self.stage.layout.serves(points) {
            return Ok(&self.stage);
        }
        let SceneBuilder { occluders, weld, .. } = &self.source;
        self.wider.holding(self.stage.layout.area, points, |area| {
            let moves = |index| self.stage.movers.contains(index);
            Stage::new(Layout::new(area, false, *weld, occluders), occluders, moves)
        })
    }
}
