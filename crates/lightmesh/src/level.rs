use crate::{Error, Occluder, Point, Rect, Scene};

/// All that a level file holds, whatever its format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// The edge of the world, if the file gives one.
    pub bounds: Option<Rect>,
    /// Whether y grows downward in pictures.
    pub y_down: bool,
    /// The distance across which wall ends seal; see [`SceneBuilder::weld`](crate::SceneBuilder::weld).
    pub weld: f64,
    /// The side of a tile, if the level is a grid of them with a corner at the origin.
    pub cell: Option<f64>,
    /// The walls and solids. Each keeps its position in this list as its
    /// [index](crate::OccluderId::index) in the scene.
    pub occluders: Vec<Occluder>,
}

impl Level {
    /// The bounds or, without any, a box round the contents with a margin of 5%.
    pub fn frame(&self) -> Option<Rect> {
        self.bounds.or_else(|| {
            let contents =
                self.occluders.iter().filter_map(Occluder::bounds).reduce(Rect::union)?;
            let extent = contents.extent();
            let limit = Point::new(crate::MAX_COORDINATE, crate::MAX_COORDINATE);
            let Rect { min, max } = contents.padded(if extent > 0.0 { extent / 20.0 } else { 1.0 });
            let world = Rect::new(-limit, limit);
            Some(Rect::new(world.clamp(min), world.clamp(max)))
        })
    }

    /// Builds the scene.
    ///
    /// # Errors
    /// As [`SceneBuilder::build`](crate::SceneBuilder::build).
    pub fn scene(&self) -> Result<Scene, Error> {
        let builder = Scene::builder().weld(self.weld).occluders(self.occluders.iter().cloned());
        match self.bounds {
            Some(bounds) => builder.bounds(bounds),
            None => builder,
        }
        .build()
    }
}
