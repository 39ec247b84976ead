use super::Scene;
use super::changes::Changes;
use super::layout::Layout;
use super::occluder::Occluder;
use super::registry::Registry;
use super::stage::Stage;
use crate::base::{BadValue, Error, OccluderId, Rect};

/// Collects occluders and settings for a [`Scene`].
///
/// ```
/// use lightmesh::{Occluder, Rect, Scene, Shape};
///
/// let mut builder = Scene::builder().bounds(Rect::new([0, 0], [10, 10])).weld(0.01);
/// let fence = builder.add(Occluder::wall(Shape::segment([5.0, 0.005], [5.0, 10.0])));
/// let scene = builder.build()?;
/// assert!(scene.occluder(fence).is_ok());
/// assert_eq!(scene.view([2.0, 0.02])?.area(), 50.0);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SceneBuilder {
    pub(crate) occluders: Registry,
    pub(crate) bounds: Option<Rect>,
    pub(crate) weld: f64,
}

impl SceneBuilder {
    /// Ends the world at `bounds`. Walls may leave them. Without bounds, a view needs a range.
    pub fn bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Seals every gap up to `distance` wide between a wall's end or corner and another wall. That
    /// only ever takes sight and light away.
    pub fn weld(self, distance: f64) -> Self {
        Self { weld: distance, ..self }
    }

    /// Adds occluders whose ids you do not need.
    pub fn occluders(mut self, occluders: impl IntoIterator<Item = Occluder>) -> Self {
        for occluder in occluders {
            self.add(occluder);
        }
        self
    }

    /// Adds an occluder, and gives the id that it will have in the scene.
    pub fn add(&mut self, occluder: Occluder) -> OccluderId {
        self.occluders.insert(occluder)
    }

    /// Builds the scene.
    ///
    /// # Errors
    /// A bad number, empty bounds, more than [`MAX_PIECES`](crate::MAX_PIECES) pieces, or an
    /// outlier so far away that the other walls would collapse. The error names the item.
    pub fn build(mut self) -> Result<Scene, Error> {
        self.occluders.shrink_to_fit();
        let layout = self.layout()?;
        let stage = Stage::new(layout, &self.occluders, |_| false)?;
        let changes = Changes::new(self.weld);
        Ok(Scene { source: self, stage, changes, wider: Default::default() })
    }

    /// Checks every number, and chooses the grid.
    pub(crate) fn layout(&self) -> Result<Layout, Error> {
        BadValue::check_length("the weld distance", self.weld)?;
        for (id, occluder) in self.occluders.iter() {
            occluder.check().map_err(|cause| Error::BadOccluder { index: id.index(), cause })?;
        }
        let area = match self.bounds {
            Some(bounds) if bounds.is_usable() => bounds,
            Some(bounds) => return Err(Error::BadBounds(bounds)),
            None => Layout::area_around(self.contents()),
        };
        let layout = Layout::new(area, self.bounds.is_some(), self.weld, &self.occluders);
        layout.check(&self.occluders)?;
        Ok(layout)
    }

    fn contents(&self) -> Option<Rect> {
        self.occluders.iter().filter_map(|(_, occluder)| occluder.bounds()).reduce(Rect::union)
    }
}
